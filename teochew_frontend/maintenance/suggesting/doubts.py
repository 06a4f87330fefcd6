"""The unknown text and the uncertain words of a corpus, ranked by how many errors a decision would prevent."""

from operator import attrgetter
from typing import NamedTuple

from teochew_frontend.corpus.doubt import UNCERTAIN_BELOW, lowest_confidence, unknown_pieces
from teochew_frontend.maintenance.sentences import Sentence
from teochew_frontend.results import Utterance, Word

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


_Found = tuple[str, str, str, float, str]
"""One occurrence: its kind, text, reading, expected errors and alternatives."""


class Doubts:
    """Gathers the doubts of one sentence after another."""

    def __init__(self) -> None:
        self._first: dict[tuple[str, str], Doubt] = {}
        self._totals: dict[tuple[str, str], tuple[int, float]] = {}

    def add(self, sentence: Sentence, utterance: Utterance) -> None:
        for span in utterance.unknown:
            for text, start, _ in unknown_pieces(span):
                self._count(("unknown", text, "", 1.0, ""), sentence, start)
        if lowest_confidence(utterance.syllables) >= UNCERTAIN_BELOW:
            return
        for word in utterance.words:
            if lowest_confidence(word.syllables) < UNCERTAIN_BELOW:
                self._count(_uncertain(word), sentence, word.start)

    def ranked(self) -> list[Doubt]:
        doubts = (
            self._first[key]._replace(occurrences=count, expected_errors=round(errors, 2))
            for key, (count, errors) in self._totals.items()
        )
        return sorted(doubts, key=lambda doubt: (-doubt.expected_errors, doubt.line))

    def _count(self, found: _Found, sentence: Sentence, start: int) -> None:
        kind, word, pengim, errors, alternatives = found
        key = word, pengim
        if key not in self._first:
            self._first[key] = Doubt(kind, word, pengim, 0, 0, alternatives, sentence.line, example(sentence, start))
        count, total = self._totals.get(key, (0, 0.0))
        self._totals[key] = count + sentence.rows, total + errors * sentence.rows


def example(sentence: Sentence, offset: int) -> str:
    """The part of a sentence around an offset."""
    return sentence.text[max(offset - EXAMPLE_REACH, 0) : offset + 2 * EXAMPLE_REACH]


def _uncertain(word: Word) -> _Found:
    syllables = [syllable.description for syllable in word.syllables]
    pengim = " ".join([syllable.pengim for syllable in syllables])
    errors = sum([1 - syllable.confidence for syllable in syllables])
    weakest = min(syllables, key=attrgetter("confidence"))
    others = " ".join(weakest.candidates[1:])
    return "uncertain", word.text, pengim, errors, others and f"{weakest.text} {others}"
