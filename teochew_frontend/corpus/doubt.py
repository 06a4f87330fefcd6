"""What in a reading needs a person's attention: uncertain syllables, and text that has no reading."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from teochew_frontend.corpus.wording import some_of
from teochew_frontend.language.punctuation import PAUSES
from teochew_frontend.lexicon.script import is_han
from teochew_frontend.results import Syllable, Unknown

UNCERTAIN_BELOW = 0.85
"""The confidence under which a syllable is uncertain. It is set to flag about one in eight of those in speech."""

_NOT_SPEECH = " " + "".join(PAUSES)
_confidence_of = attrgetter("description.confidence")


def lowest_confidence(syllables: Iterable[Syllable], default: float = 1.0) -> float:
    """That of the least certain syllable."""
    return min(map(_confidence_of, syllables), default=default)


def unknown_pieces(span: Unknown) -> Iterator[Unknown]:
    """The parts of unknown text that each need a reading: every Han character, and every run of anything else.

    >>> [piece.text for piece in unknown_pieces(Unknown("𱁬𱁬OK", 0, 4))]
    ['𱁬', '𱁬', 'OK']
    """
    start = span.start
    for han, run in groupby(span.text, is_han):
        for text in run if han else ["".join(run)]:
            yield Unknown(text, start, start + len(text))
            start += len(text)


def problem_with(text: str, reading: str, unknown: Sequence[Unknown]) -> str:
    """Why a text with this reading is not fit for training, if it is not."""
    if unknown:
        return f"no reading for {some_of([*dict.fromkeys(repr(span.text) for span in unknown)])}"
    if not reading.strip(_NOT_SPEECH):
        return "the text has nothing to read" if text else "the text is empty"
    return ""
