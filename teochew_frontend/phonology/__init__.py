"""Syllables, tones, accents and spellings. The functions here are shortcuts to one language's `Phonology`."""

import os

from teochew_frontend.language import DEFAULT_LANGUAGE
from teochew_frontend.phonology.accents import Accent
from teochew_frontend.phonology.conversion import Converter, convert_text
from teochew_frontend.phonology.sounds import Role, Syllable
from teochew_frontend.phonology.system import STORED, AnyLanguage, Phonology, load_phonology

__all__ = [
    "STORED",
    "Accent",
    "AnyLanguage",
    "Converter",
    "Phonology",
    "Role",
    "Syllable",
    "accent_names",
    "all_finals",
    "all_initials",
    "all_syllables",
    "canonical_reading",
    "convert_text",
    "load_accent",
    "load_phonology",
    "parse_reading",
    "parse_syllable",
    "spell",
]


def parse_syllable(text: str, scheme: str = STORED, *, language: AnyLanguage = DEFAULT_LANGUAGE) -> Syllable:
    """One syllable. Capitals, decomposed letters, raised or wide digits and common respellings are accepted.

    >>> parse_syllable("Diêu⁵")
    Syllable(initial='d', final='iou', tone=5)
    >>> str(parse_syllable("chia̍h", "puj"))
    'ziah8'
    """
    return load_phonology(language).parse_syllable(text, scheme)


def parse_reading(text: str, *, language: AnyLanguage = DEFAULT_LANGUAGE) -> tuple[Syllable, ...]:
    """Syllables in the lexicon's scheme, which spaces, hyphens or just their tone numbers separate.

    >>> [str(syllable) for syllable in parse_reading("I1nang5 di7-go3")]
    ['i1', 'nang5', 'di7', 'go3']
    """
    return load_phonology(language).parse_reading(text)


def canonical_reading(typed: str, *, language: AnyLanguage = DEFAULT_LANGUAGE) -> str:
    """A reading in the lexicon's spelling. A faulty one raises a `SyllableError`.

    >>> canonical_reading("Diêu5-ziu¹")
    'diou5 ziu1'
    """
    return load_phonology(language).canonical_reading(typed)


def spell(
    syllable: Syllable,
    style: str,
    accent: Accent,
    role: Role | None = None,
    *,
    superscript: bool = False,
    both: bool = False,
    language: AnyLanguage = DEFAULT_LANGUAGE,
) -> str:
    """Write a syllable that is already in the accent: as cited, or as spoken in a role.

    >>> eat, accent = Syllable("z", "iah", 8), load_accent("chaozhou")
    >>> spell(eat, "puj", accent), spell(eat, "pengim", accent, Role.SANDHI, both=True)
    ('tsia̍h', 'ziah8(4)')
    """
    return load_phonology(language).spell(syllable, style, accent, role, superscript=superscript, both=both)


def load_accent(
    name_or_path: str | os.PathLike[str] | None = None,
    encoding: str | None = None,
    *,
    language: AnyLanguage = DEFAULT_LANGUAGE,
) -> Accent:
    """A bundled accent, by any of its names, or the accent in a user's file.

    >>> load_accent("汕頭").name, load_accent("KY").name
    ('shantou', 'jieyang')
    """
    return load_phonology(language).accent(name_or_path, encoding)


def accent_names(*, language: AnyLanguage = DEFAULT_LANGUAGE) -> tuple[str, ...]:
    """The names of the bundled accents, sorted."""
    return load_phonology(language).accent_names


def all_initials(*, language: AnyLanguage = DEFAULT_LANGUAGE) -> tuple[str, ...]:
    """The consonants that can open a syllable, sorted. The zero initial is not among them."""
    return load_phonology(language).inventory.initials


def all_finals(*, language: AnyLanguage = DEFAULT_LANGUAGE) -> tuple[str, ...]:
    """The finals of every accent, sorted."""
    return load_phonology(language).inventory.finals


def all_syllables(*, language: AnyLanguage = DEFAULT_LANGUAGE) -> tuple[Syllable, ...]:
    """Every well-formed syllable, whether or not a word uses it, sorted by initial, final and tone."""
    return load_phonology(language).inventory.syllables
