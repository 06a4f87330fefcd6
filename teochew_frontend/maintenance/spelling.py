"""Readings as the lexicons store them."""

from teochew_frontend.memo import Memo
from teochew_frontend.phonology import parse_reading

_SYLLABLES = Memo[str, list[str]](lambda typed: [str(syllable) for syllable in parse_reading(typed)])


def canonical_reading(typed: str) -> str:
    """A reading in the lexicons' spelling. A faulty one raises a `SyllableError`.

    >>> canonical_reading("Diêu5-ziu¹")
    'diou5 ziu1'
    """
    return " ".join([syllable for piece in typed.split() for syllable in _SYLLABLES[piece]])
