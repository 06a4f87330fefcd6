"""Word boundaries and parts of speech, as the mappings need them."""

from collections.abc import Mapping
from typing import NamedTuple

from teochew_frontend.language import Language
from teochew_frontend.language.conditions import EDGE, EDGE_POS, Conditions, Step
from teochew_frontend.language.script import Script
from teochew_frontend.memo import Memo
from teochew_frontend.pipeline.translate.dictionary import Dictionary

SPLITS = "source/translation/splits.tsv"
CUTS = "source/translation/cuts.tsv"
FIXED_TAGS = ("i", "ns", "nt")
"""Idioms, places and organizations. jieba gives these tags to many shorter phrases by mistake."""
IDIOM_CHARACTERS = 4
MOST_RUN_CHARACTERS = 200
"""Real text stays far below this. It bounds what one remembered run can weigh."""


class _Split(NamedTuple):
    """A word falls into these two parts, unless it is frequent enough or short enough to be a fixed compound."""

    firsts: Step
    rests: Step
    most_frequency: float
    shortest: int


class Corrections:
    """Where a language's tables disagree with jieba about what a word is."""

    def __init__(self, language: Language) -> None:
        fold, step = language.part(Script).fold, language.part(Conditions).step
        self.cuts: dict[str, tuple[str, ...]] = {}
        """How some strings are always cut, or that they are one word."""
        self.parts_of_speech: dict[str, str] = {}
        for words, pos in language.rows(CUTS, "words", "pos"):
            string = fold(words).replace(" ", "")
            self.cuts[string], self.parts_of_speech[string] = tuple(fold(words).split()), pos
        self.splits_by_first: dict[str, tuple[_Split, ...]] = {}
        self.splits_by_rest: dict[str, tuple[_Split, ...]] = {}
        for first, rest, most, shortest in language.rows(SPLITS, "first", "rest", "most_frequency", "shortest"):
            split = _Split(step(first), step(rest), float(most or "inf"), int(shortest or 0))
            by_rest = bool(split.firsts.parts_of_speech)
            index, part = (self.splits_by_rest, split.rests) if by_rest else (self.splits_by_first, split.firsts)
            for word in part.words:
                index[word] = (*index.get(word, ()), split)


class Segmenter:
    """Finds jieba's words and the added ones, without its guesses at unknown ones, which would glue 我 to 要."""

    def __init__(self, language: Language, added: Mapping[str, str]) -> None:
        self._corrections = language.part(Corrections)
        self._dictionary = Dictionary(language, {**self._corrections.parts_of_speech, **added})
        self._words_of_run = Memo(self._cut_run)
        self._parts_of_word = Memo(self._parts)

    def cut(self, folded: str) -> list[str]:
        """The words of a text, and then `EDGE`.

        No word spans two characters that no word joins. So the text falls into short runs, most of which are one
        word or have been seen before, and only the rest need a search.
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
            known = followers_of(character)
            followers = self._dictionary.load(character) if known is None else known
        return [*words, *words_of_run[run], EDGE]

    def pos_of(self, word: str) -> str:
        """jieba's tag. A digit is a numeral, and punctuation or a space is the edge of a clause."""
        if not word.isalnum():
            return EDGE_POS
        return "m" if word.isdigit() else self._dictionary.parts_of_speech.get(word, "x")

    def _cut_run(self, run: str) -> tuple[str, ...]:
        """A tuple, because the garbage collector soon stops tracking one, unlike a list."""
        if len(run) < 2 or run in self._dictionary.parts_of_speech:
            return self._parts(run)
        return sum(map(self._parts_of_word.__getitem__, self._dictionary.cut(run)), ())

    def _parts(self, word: str) -> tuple[str, ...]:
        """jieba lists phrases such as 不大 and 吃完 as words, which would hide their parts from the mappings."""
        corrections = self._corrections
        if word in corrections.cuts:
            return corrections.cuts[word]
        if len(word) >= IDIOM_CHARACTERS and self.pos_of(word) in FIXED_TAGS:
            return (word,)
        by_first, by_rest = corrections.splits_by_first, corrections.splits_by_rest
        for length in range(1, len(word)):
            first, rest = word[:length], word[length:]
            if first not in by_first and rest not in by_rest:
                continue
            for firsts, rests, most_frequency, shortest in by_first.get(first, ()) + by_rest.get(rest, ()):
                if (
                    self._dictionary.frequencies.get(word, 0) <= most_frequency
                    and len(word) >= shortest
                    and firsts.holds(first, self.pos_of(first))
                    and rests.holds(rest, self.pos_of(rest))
                ):
                    return self._parts(first) + self._parts(rest)
        return (word,) if word else ()
