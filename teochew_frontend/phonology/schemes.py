"""How each romanization spells initials, finals and tones."""

import unicodedata
from functools import cache

from teochew_frontend import bundled
from teochew_frontend.phonology.syllable import FINALS, INITIALS, TONES

SCHEMES = ("pengim", "puj", "tielo", "gaginang", "ascii")
MARKED_SCHEMES = ("puj", "tielo")
"""These put a mark on a letter where the others write a tone number."""

MARK_IN_TABLE = "\u0301"
"""The table of finals spells a marked scheme in tone 2, to show which letter takes the mark."""


@cache
def initial_spellings(style: str) -> dict[str, str]:
    """How a style writes each initial, the zero initial included."""
    return {"": "", **_spellings(INITIALS, "initial", style)}


@cache
def final_spellings(style: str) -> dict[str, str]:
    """How a style writes each final."""
    return _spellings(FINALS, "final", style)


@cache
def tone_marks(scheme: str) -> dict[int, list[str]]:
    """The combining marks that stand for each tone, the standard one first. A tone with no mark has `""`."""
    if scheme not in MARKED_SCHEMES:
        return {}
    # The table shows each mark on the letter a.
    return {
        int(tone): [unicodedata.normalize("NFD", letter)[1:] for letter in letters.split()]
        for tone, letters in bundled.rows(TONES, "tone", scheme)
    }


@cache
def typed_initials(scheme: str) -> dict[str, str]:
    """The initial that each accepted spelling stands for."""
    initials = {spelling: initial for initial, spelling in initial_spellings(scheme).items()}
    return initials | {typed: initials[standard] for typed, standard in _respellings(scheme, "initial")}


@cache
def typed_finals(scheme: str) -> dict[str, str]:
    """The final that each accepted spelling stands for, by its `plain_form`."""
    finals = {
        plain_form(spelling).replace(MARK_IN_TABLE, ""): final for final, spelling in final_spellings(scheme).items()
    }
    vowels, codas = _respellings(scheme, "vowel"), _respellings(scheme, "coda")
    finals = {
        typed + spelling.removeprefix(standard): final
        for spelling, final in finals.items()
        for typed, standard in vowels
        if spelling.startswith(standard)
    } | finals
    return {
        spelling.removesuffix(standard) + typed: final
        for spelling, final in finals.items()
        for typed, standard in codas
        if spelling[1:].endswith(standard)
    } | finals


def plain_form(text: str) -> str:
    """Text as it is matched: lower case, marks apart from their letters, and no wide or raised forms."""
    # A raised n marks a nasal vowel, and some schemes keep the plain n for a consonant.
    text = text.replace("ⁿ", "nn").replace("ᴺ", "nn")
    # Some type a dotless i, to leave room for the tone mark.
    return unicodedata.normalize("NFKD", text).lower().replace("ı", "i")


def _spellings(table: str, part: str, style: str) -> dict[str, str]:
    return bundled.mapping(table, part, part if style in ("pengim", "phonemes") else style)


def _respellings(scheme: str, part: str) -> list[tuple[str, str]]:
    rows = bundled.rows("phonology/respellings.tsv", "typed", "standard", starting_with=[f"{scheme}\t{part}\t"])
    return [(plain_form(typed), plain_form(standard)) for typed, standard in rows]
