"""Word boundaries and parts of speech, as the mappings need them."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from teochew_frontend import bundled
from teochew_frontend.language import load_language
from teochew_frontend.language.conditions import EDGE, EDGE_POS, Conditions, Step
from teochew_frontend.memo import Memo

if TYPE_CHECKING:
    from teochew_frontend.pipeline.translate.dictionary import Dictionary

MOST_RUN_CHARACTERS = 200
"""Real text stays far below this. It bounds what one remembered run can weigh."""


class Segmenter:
    """Finds jieba's words without its guesses at unknown ones, which would glue 我 to 要."""

    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self._words_of_run = Memo(self._cut_run)
        self._parts_of_word = Memo(self._parts)

    def cut(self, folded: str) -> list[str]:
        """The words of a text, and then `EDGE`.

        No word spans two characters that no word joins. So the text falls into short runs, most of which are one
        word or have been seen before, and jieba has only the rest to cut.
        """
        followers_of, words_of_run = self._dictionary.followers.get, self._words_of_run
        words: list[str] = []
        run = followers = ""
        for character in folded:
            if character in followers and len(run) < MOST_RUN_CHARACTERS:
                run += character
            else:
                words += words_of_run[run]
                run = character
            followers = followers_of(character, "")
        return [*words, *words_of_run[run], EDGE]

    def pos_of(self, word: str) -> str:
        """jieba's tag. A digit is a numeral, and punctuation or a space is the edge of a clause."""
        if not word.isalnum():
            return EDGE_POS
        return "m" if word.isdigit() else self._dictionary.parts_of_speech.get(word, "x")

    def _cut_run(self, run: str) -> tuple[str, ...]:
        """A tuple, because the garbage collector soon stops tracking one, unlike a list."""
        # A listed word stays whole even where jieba would prefer its commoner parts, which keeps rare compounds.
        if len(run) < 2 or run in self._dictionary.parts_of_speech:
            return self._parts(run)
        return sum(map(self._parts_of_word.__getitem__, self._dictionary.cut(run)), ())

    def _parts(self, word: str) -> tuple[str, ...]:
        """jieba lists phrases such as 不大 and 吃完 as words, which would hide their parts from the mappings."""
        by_first, by_rest = _splits()
        for length in range(1, len(word)):
            first, rest = word[:length], word[length:]
            if first not in by_first and rest not in by_rest:
                continue
            for firsts, rests, most_frequency in by_first.get(first, ()) + by_rest.get(rest, ()):
                if (
                    self._dictionary.frequencies.get(word, 0) <= most_frequency
                    and firsts.holds(first, self.pos_of(first))
                    and rests.holds(rest, self.pos_of(rest))
                ):
                    return self._parts(first) + self._parts(rest)
        return (word,) if word else ()


class _Split(NamedTuple):
    """A word falls into these two parts, unless it is frequent enough to be a fixed compound."""

    firsts: Step
    rests: Step
    most_frequency: float


_Splits = dict[str, tuple[_Split, ...]]


@cache
def _splits() -> tuple[_Splits, _Splits]:
    """The rows of `splits.tsv` by their first word, or by the rest where the first is a part of speech."""
    by_first: _Splits = {}
    by_rest: _Splits = {}
    for first, rest, most_frequency in bundled.rows("translation/splits.tsv", "first", "rest", "most_frequency"):
        split = _Split(
            load_language().part(Conditions).step(first),
            load_language().part(Conditions).step(rest),
            float(most_frequency or "inf"),
        )
        index, part = (by_rest, split.rests) if split.firsts.parts_of_speech else (by_first, split.firsts)
        for word in part.words:
            index[word] = (*index.get(word, ()), split)
    return by_first, by_rest
