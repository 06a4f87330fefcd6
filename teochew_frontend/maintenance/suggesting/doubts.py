"""The unknown text and the uncertain words of a corpus, ranked by how many errors a decision would prevent."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from teochew_frontend.lexicon.script import is_han
from teochew_frontend.maintenance.sentences import Sentence
from teochew_frontend.utterance import Utterance, Word

WORTH_RANKING_BELOW = 0.95
"""A confidence that is good enough for one occurrence still costs many errors in a frequent word."""
EXAMPLE_REACH = 8


class Doubt(NamedTuple):
    """Unknown text, or a word with a reading that may be wrong."""

    kind: str
    """`unknown` or `uncertain`."""
    word: str
    pengim: str
    occurrences: int
    expected_errors: float
    """In syllables, over the whole corpus. The ranking goes by this."""
    alternatives: str
    """The other readings of its least certain character."""
    line: int
    example: str


class Doubts:
    """Gathers the doubts of one sentence after another."""

    def __init__(self) -> None:
        self._first: dict[tuple[str, str], Doubt] = {}
        self._totals: dict[tuple[str, str], tuple[int, float]] = {}

    def add(self, sentence: Sentence, utterance: Utterance) -> None:
        for text, start in _unknown_pieces(utterance):
            self._count(("unknown", text, "", 1.0, ""), sentence, start)
        for word in _uncertain_words(utterance):
            pengim = " ".join(syllable.pengim for syllable in word.syllables)
            errors = sum(1 - syllable.confidence for syllable in word.syllables)
            weakest = min(word.syllables, key=lambda syllable: syllable.confidence)
            others = " ".join(weakest.candidates[1:])
            self._count(
                ("uncertain", word.text, pengim, errors, others and f"{weakest.text} {others}"), sentence, word.start
            )

    def ranked(self) -> list[Doubt]:
        doubts = (
            self._first[key]._replace(occurrences=count, expected_errors=round(errors, 2))
            for key, (count, errors) in self._totals.items()
        )
        return sorted(doubts, key=lambda doubt: (-doubt.expected_errors, doubt.line))

    def _count(self, found: tuple[str, str, str, float, str], sentence: Sentence, start: int) -> None:
        kind, word, pengim, errors, alternatives = found
        key = word, pengim
        if key not in self._first:
            self._first[key] = Doubt(kind, word, pengim, 0, 0, alternatives, sentence.line, example(sentence, start))
        count, total = self._totals.get(key, (0, 0.0))
        self._totals[key] = count + sentence.rows, total + errors * sentence.rows


def example(sentence: Sentence, offset: int) -> str:
    """The part of a sentence around an offset."""
    return sentence.text[max(offset - EXAMPLE_REACH, 0) : offset + 2 * EXAMPLE_REACH]


def _unknown_pieces(utterance: Utterance) -> Iterator[tuple[str, int]]:
    """Each Han character needs a row of its own, and a foreign word needs one in all."""
    for span in utterance.unknown:
        for han, group in groupby(enumerate(span.text, span.start), key=lambda each: is_han(each[1])):
            offsets, characters = zip(*group, strict=True)
            yield from zip(characters, offsets, strict=True) if han else [("".join(characters), offsets[0])]


def _uncertain_words(utterance: Utterance) -> Iterable[Word]:
    if all(syllable.confidence >= WORTH_RANKING_BELOW for syllable in utterance.syllables):
        return ()
    return [word for word in utterance.words if any(s.confidence < WORTH_RANKING_BELOW for s in word.syllables)]
