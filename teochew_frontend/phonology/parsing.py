"""Romanized syllables, as people type them, to `Syllable` objects."""

import re
import unicodedata

from teochew_frontend.errors import SyllableError, check_option
from teochew_frontend.memo import Memo
from teochew_frontend.phonology.schemes import SCHEMES, plain_form, tone_marks, typed_finals, typed_initials
from teochew_frontend.phonology.syllable import Syllable, can_follow, tones_of

DIGITS = "0123456789"
TYPED_DIGITS = r"\d⁰¹²³⁴-⁹₀-₉"
"""The inside of a character class: digits of any width and height."""

JOINERS = "-\u2010\u2011\u2013\uff0d'\u2019"
"""Hyphens and apostrophes, which join the syllables of a word."""

LONGEST_INITIAL = 3
LONGEST_SYLLABLE = 24


def parse_syllable(text: str, scheme: str = "pengim") -> Syllable:
    """One syllable. Capitals, decomposed letters, raised or wide digits and common respellings are accepted.

    >>> parse_syllable("Diêu⁵")
    Syllable(initial='d', final='iou', tone=5)
    >>> str(parse_syllable("chia̍h", "puj"))
    'ziah8'
    """
    check_option("scheme", scheme, SCHEMES)
    text = text.strip()
    if len(text) > LONGEST_SYLLABLE:
        raise SyllableError(f"{text[:LONGEST_SYLLABLE]!r}… is too long to be a syllable")
    typed = plain_form(text)
    letters = typed.rstrip(DIGITS)
    number = typed[len(letters) :]
    try:
        letters, mark = _lift_mark(letters, scheme)
        initial, final = parse_letters(letters, scheme)
        return Syllable(initial, final, _tone(final, number, mark, scheme))
    except SyllableError as fault:
        raise SyllableError(f"{text!r} is not a syllable: {fault}") from None


def parse_reading(text: str) -> tuple[Syllable, ...]:
    """Peng'im syllables, which spaces, hyphens or just their tone numbers separate.

    >>> [str(syllable) for syllable in parse_reading("I1nang5 di7-go3")]
    ['i1', 'nang5', 'di7', 'go3']
    """
    letter = rf"[^{JOINERS}\s{TYPED_DIGITS}]"
    return tuple(map(parse_syllable, re.findall(f"{letter}*[{TYPED_DIGITS}]+|{letter}+", text)))


def parse_letters(letters: str, scheme: str = "pengim") -> tuple[str, str]:
    """The initial and the final of a toneless syllable in its `plain_form`."""
    initials, finals = typed_initials(scheme), typed_finals(scheme)
    for length in range(LONGEST_INITIAL + 1):
        initial, final = initials.get(letters[:length]), finals.get(letters[length:])
        if initial is not None and final and can_follow(initial, final):
            return initial, final
    raise SyllableError(_fault_in(letters, scheme))


def _fault_in(letters: str, scheme: str) -> str:
    """Why letters are no initial and final."""
    if any(character in DIGITS + JOINERS or character.isspace() for character in letters):
        return "it has a separator or a digit in the middle"
    initials = typed_initials(scheme)
    initial = max((spelling for spelling in initials if letters.startswith(spelling)), key=len)
    final = letters[len(initial) :]
    consonants, *from_first_vowel = re.split("[aeiou]", letters, maxsplit=1)
    if final in typed_finals(scheme):
        return f"the final {_quoted(final)} cannot follow the initial {_quoted(initial)}"
    if from_first_vowel and consonants not in initials:
        return f"unknown initial {_quoted(consonants)}"
    return f"unknown final {_quoted(final)}" if final else "it has no final"


def _lift_mark(letters: str, scheme: str) -> tuple[str, str]:
    """The letters without their tone mark, and the mark, on whichever letter it stood."""
    known = {mark for marks in tone_marks(scheme).values() for mark in marks}
    found = [character for character in letters if character in known]
    if len(found) > 1:
        raise SyllableError("it has more than one tone mark")
    return (letters.replace(found[0], ""), found[0]) if found else (letters, "")


def _tone(final: str, number: str, mark: str, scheme: str) -> int:
    possible, marks = tones_of(final), tone_marks(scheme)
    if number and mark:
        raise SyllableError("it has both a tone mark and a tone number")
    if not number and not marks:
        raise SyllableError("it has no tone number")
    for tone in possible:
        if (number == str(tone)) if number else (mark in marks[tone]):
            return tone
    written = f"tone {number}" if number else "this tone mark"
    raise SyllableError(f"the final {final!r} cannot have {written}, only tones {', '.join(map(str, possible))}")


def _quoted(letters: str) -> str:
    return repr(unicodedata.normalize("NFC", letters))


_SYLLABLES = Memo[str, list[str]](lambda typed: [str(syllable) for syllable in parse_reading(typed)])


def canonical_reading(typed: str) -> str:
    """A reading in the lexicons' spelling. A faulty one raises a `SyllableError`.

    >>> canonical_reading("Diêu5-ziu¹")
    'diou5 ziu1'
    """
    return " ".join([syllable for piece in typed.split() for syllable in _SYLLABLES[piece]])
