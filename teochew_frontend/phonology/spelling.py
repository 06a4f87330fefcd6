"""A syllable, written in each style."""

import unicodedata
from functools import cache

from teochew_frontend import bundled
from teochew_frontend.errors import check_option
from teochew_frontend.phonology.accent import Accent
from teochew_frontend.phonology.roles import Role
from teochew_frontend.phonology.schemes import (
    MARK_IN_TABLE,
    MARKED_SCHEMES,
    final_spellings,
    initial_spellings,
    tone_marks,
)
from teochew_frontend.phonology.syllable import Syllable

STYLES = ("pengim", "phonemes", "ipa", "puj", "tielo", "gaginang", "ascii")
SUPERSCRIPTS = str.maketrans("12345678", "¹²³⁴⁵⁶⁷⁸")


def spell(
    syllable: Syllable,
    style: str,
    accent: Accent,
    role: Role | None = None,
    *,
    superscript: bool = False,
    both: bool = False,
) -> str:
    """Write a syllable that is already in the accent: as cited, or as spoken in a role.

    With `both`, the spoken tone follows the cited one in brackets, if they differ.

    >>> from teochew_frontend.phonology import load_accent
    >>> eat, accent = Syllable("z", "iah", 8), load_accent("chaozhou")
    >>> spell(eat, "puj", accent), spell(eat, "ipa", accent, Role.SANDHI)
    ('tsia̍h', 'tsiaʔ˨')
    >>> spell(eat, "pengim", accent, Role.SANDHI, both=True)
    'ziah8(4)'
    """
    check_option("style", style, STYLES)
    role = role or Role.CITATION
    cited, spoken = (_tone(syllable, style, accent, each, superscript) for each in (Role.CITATION, role))
    bracket = f"({spoken})" if both and spoken != cited else ""
    initial, final = initial_spellings(style)[syllable.initial], final_spellings(style)[syllable.final]
    if style in MARKED_SCHEMES:
        mark = tone_marks(style)[syllable.tone if both else accent.spoken(syllable, role).tone][0]
        marked = unicodedata.normalize("NFD", final).replace(MARK_IN_TABLE, mark)
        return initial + unicodedata.normalize("NFC", marked) + bracket
    space = " " if style == "phonemes" and initial else ""
    return initial + space + final + (cited if both else spoken) + bracket


def _tone(syllable: Syllable, style: str, accent: Accent, role: Role, superscript: bool) -> str:
    """The pitch in IPA, and the tone number in every other style."""
    digits = accent.pitch(syllable.tone, role) if style == "ipa" else str(accent.spoken(syllable, role).tone)
    if superscript and style != "ascii":
        return digits.translate(SUPERSCRIPTS)
    return digits.translate(_tone_letters()) if style == "ipa" else digits


@cache
def _tone_letters() -> dict[int, str]:
    return {ord(level): letter for level, letter in bundled.rows("phonology/pitch_levels.tsv", "level", "letter")}
