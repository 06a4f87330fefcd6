"""Peng'im as people type it, to syllables."""

import re
import unicodedata
from functools import cache

from teochew_frontend import bundled
from teochew_frontend.errors import SyllableError
from teochew_frontend.phonology.syllable import Syllable, all_finals, all_initials, can_follow, tones_of


def parse_syllable(text: str) -> Syllable:
    """One Peng'im syllable."""
    typed = unicodedata.normalize("NFKC", text).strip().lower()
    letters, tone = typed[:-1], typed[-1:]
    if not tone.isdecimal():
        raise SyllableError(f"{text!r} has no tone number")
    initial, final = split_letters(letters)
    if int(tone) not in tones_of(final):
        raise SyllableError(f"{text!r}: the final {final!r} cannot have tone {tone}")
    return Syllable(initial, final, int(tone))


def split_letters(letters: str) -> tuple[str, str]:
    """The initial and the final."""
    for typed, standard in _respellings():
        letters = letters.replace(typed, standard)
    for length in (2, 1, 0):
        initial, final = letters[:length], letters[length:]
        if (not initial or initial in all_initials()) and final in all_finals() and can_follow(initial, final):
            return initial, final
    raise SyllableError(f"{letters!r} has an unknown initial or final")


def parse_reading(text: str) -> tuple[Syllable, ...]:
    """Peng'im syllables."""
    return tuple(map(parse_syllable, re.findall(r"[^\s\d-]*\d+|[^\s\d-]+", unicodedata.normalize("NFKC", text))))


@cache
def _respellings() -> list[tuple[str, ...]]:
    return list(bundled.rows("phonology/respellings.tsv", "typed", "standard"))
