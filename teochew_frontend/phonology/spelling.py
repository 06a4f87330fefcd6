"""A syllable, written in each style."""

import unicodedata
from functools import cache

from teochew_frontend import bundled
from teochew_frontend.errors import check_option
from teochew_frontend.phonology.accent import Accent
from teochew_frontend.phonology.roles import Role
from teochew_frontend.phonology.syllable import FINALS, INITIALS, TONES, Syllable

STYLES = ("pengim", "phonemes", "ipa", "puj", "tielo", "gaginang", "ascii")
MARKED_STYLES = ("puj", "tielo")
ACUTE = "\u0301"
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
    """Write a syllable that is already in the accent."""
    check_option("style", style, STYLES)
    citation = _tone(syllable, style, accent, Role.CITATION, superscript)
    spoken = _tone(syllable, style, accent, role or Role.CITATION, superscript)
    suffix = f"({spoken})" if both and spoken != citation else ""
    if style in ("pengim", "phonemes"):
        letters = (" " if style == "phonemes" and syllable.initial else "").join(syllable[:2])
    else:
        letters = (
            _column(INITIALS, "initial", style).get(syllable.initial, "")
            + _column(FINALS, "final", style)[syllable.final]
        )
    if style in MARKED_STYLES:
        tone = syllable.tone if both else accent.spoken(syllable, role or Role.CITATION).tone
        mark = unicodedata.normalize("NFD", _column(TONES, "tone", style)[str(tone)])[1:]
        return unicodedata.normalize("NFC", unicodedata.normalize("NFD", letters).replace(ACUTE, mark)) + suffix
    return letters + (citation if both else spoken) + suffix


def _tone(syllable: Syllable, style: str, accent: Accent, role: Role, superscript: bool) -> str:
    digits = accent.pitch(syllable.tone, role) if style == "ipa" else str(accent.spoken(syllable, role).tone)
    if superscript:
        return digits.translate(SUPERSCRIPTS)
    if style == "ipa":
        return "".join(_column("phonology/pitch_levels.tsv", "level", "letter")[level] for level in digits)
    return digits


@cache
def _column(table: str, key: str, value: str) -> dict[str, str]:
    return dict(zip(*bundled.columns(table, key, value), strict=True))
