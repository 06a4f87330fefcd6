"""Romanizations: reading syllables as people type them, and writing them."""

import unicodedata
from functools import cached_property

from teochew_frontend.errors import SyllableError
from teochew_frontend.language import Language
from teochew_frontend.phonology.sounds import FINALS, INITIALS, TONES, Inventory, Syllable

SCHEMES = "source/phonology/schemes.tsv"
RESPELLINGS = "source/phonology/respellings.tsv"
PHONEMES, IPA = "phonemes", "ipa"

DIGITS = "0123456789"
JOINERS = "-\N{HYPHEN}\N{NON-BREAKING HYPHEN}\N{EN DASH}\N{FULLWIDTH HYPHEN-MINUS}'\N{RIGHT SINGLE QUOTATION MARK}"
"""Hyphens and apostrophes, which join the syllables of a word."""
MARK_IN_TABLE = "\N{COMBINING ACUTE ACCENT}"
"""The table of finals spells a marked scheme with this mark, to show which letter takes the tone."""
LONGEST_SYLLABLE = 24


class Scheme:
    """How one style spells initials, finals and tones. Phonemes and IPA are written, but not read."""

    def __init__(self, language: Language, name: str) -> None:
        self.name = name
        self._language = language
        self._inventory = language.part(Inventory)
        traits = {row[0]: row[1:] for row in language.rows(SCHEMES, "scheme", "tones", "neutral")}
        tones, neutral = traits.get(name, ("", ""))
        self.has_marks = tones == "marks"
        """Whether a mark on a letter stands for the tone number."""
        self.can_raise_tones = tones != "plain digits"
        self.neutral_sign = neutral
        """What stands before a syllable in the neutral tone."""
        is_stored = name in (language.facts["scheme"], PHONEMES)
        self.initials = {"": "", **language.mapping(INITIALS, "initial", "initial" if is_stored else name)}
        self.finals = language.mapping(FINALS, "final", "final" if is_stored else name)
        # The table shows each mark on the letter a, the standard one first.
        self._marks = {
            int(tone): [unicodedata.normalize("NFD", letter)[1:] for letter in letters.split()]
            for tone, letters in (language.rows(TONES, "tone", name) if self.has_marks else ())
        }

    def marked(self, syllable: Syllable) -> str:
        """A syllable with its tone mark. A tone that has none, as the neutral one, leaves the letters bare."""
        mark = "".join(self._marks[syllable.tone][:1])
        final = unicodedata.normalize("NFD", self.finals[syllable.final]).replace(MARK_IN_TABLE, mark)
        return self.initials[syllable.initial] + unicodedata.normalize("NFC", final)

    def parse(self, text: str) -> Syllable:
        """One syllable. Capitals, decomposed letters, raised or wide digits and common respellings are accepted."""
        text = text.strip()
        if len(text) > LONGEST_SYLLABLE:
            raise SyllableError(f"{text[:LONGEST_SYLLABLE]!r}… is too long to be a syllable")
        typed = plain_form(text)
        letters = typed.rstrip(DIGITS)
        number = typed[len(letters) :]
        try:
            letters, mark = self._lift_mark(letters) if self.has_marks else (letters, "")
            initial, final = self.parse_letters(letters)
            return Syllable(initial, final, self._tone(final, number, mark))
        except SyllableError as fault:
            raise SyllableError(f"{text!r} is not a syllable: {fault}") from None

    def parse_letters(self, letters: str) -> tuple[str, str]:
        """The initial and the final of a toneless syllable in its `plain_form`."""
        for length in range(min(len(letters), LONGEST_SYLLABLE)):
            initial, final = self.typed_initials.get(letters[:length]), self.typed_finals.get(letters[length:])
            if initial is not None and final and self._inventory.can_follow(initial, final):
                return initial, final
        raise SyllableError(self._fault_in(letters))

    @cached_property
    def typed_initials(self) -> dict[str, str]:
        """The initial that each accepted spelling stands for."""
        initials = {spelling: initial for initial, spelling in self.initials.items()}
        return initials | {typed: initials[standard] for typed, standard in self._respellings("initial")}

    @cached_property
    def typed_finals(self) -> dict[str, str]:
        """The final that each accepted spelling stands for, by its `plain_form`."""
        finals = {plain_form(spelling).replace(MARK_IN_TABLE, ""): final for final, spelling in self.finals.items()}
        finals = {
            typed + spelling.removeprefix(standard): final
            for typed, standard in self._respellings("vowel")
            for spelling, final in finals.items()
            if spelling.startswith(standard)
        } | finals
        return {
            spelling.removesuffix(standard) + typed: final
            for typed, standard in self._respellings("coda")
            for spelling, final in finals.items()
            if spelling[1:].endswith(standard)
        } | finals

    def _respellings(self, wanted: str) -> list[tuple[str, str]]:
        return [
            (plain_form(typed), plain_form(standard))
            for scheme, part, typed, standard in self._language.rows(RESPELLINGS, "scheme", "part", "typed", "standard")
            if (scheme, part) == (self.name, wanted)
        ]

    def _lift_mark(self, letters: str) -> tuple[str, str]:
        """The letters without their tone mark, and the mark, on whichever letter it stood."""
        found = [character for character in letters if any(character in marks for marks in self._marks.values())]
        if len(found) > 1:
            raise SyllableError("it has more than one tone mark")
        return (letters.replace(found[0], ""), found[0]) if found else (letters, "")

    def _tone(self, final: str, number: str, mark: str) -> int:
        possible = self._inventory.tones_of(final)
        if number and mark:
            raise SyllableError("it has both a tone mark and a tone number")
        if not number and not self.has_marks:
            raise SyllableError("it has no tone number")
        for tone in possible:
            if (number == str(tone)) if number else (mark in self._marks[tone]):
                return tone
        written = f"tone {number}" if number else "this tone mark"
        raise SyllableError(f"the final {final!r} cannot have {written}, only tones {', '.join(map(str, possible))}")

    def _fault_in(self, letters: str) -> str:
        """Why letters are no initial and final."""
        if any(character in DIGITS + JOINERS or character.isspace() for character in letters):
            return "it has a separator or a digit in the middle"
        initial = max((spelling for spelling in self.typed_initials if letters.startswith(spelling)), key=len)
        final = letters[len(initial) :]
        first_vowel = next((place for place, letter in enumerate(letters) if letter in "aeiou"), None)
        if final in self.typed_finals:
            return f"the final {_quoted(final)} cannot follow the initial {_quoted(initial)}"
        if first_vowel is not None and letters[:first_vowel] not in self.typed_initials:
            return f"unknown initial {_quoted(letters[:first_vowel])}"
        return f"unknown final {_quoted(final)}" if final else "it has no final"


def split_reading(text: str) -> list[str]:
    """The typed syllables of a reading, which spaces, hyphens or just their tone numbers separate."""
    pieces, after_digit = [""], False
    for character in text:
        is_separator = character in JOINERS or character.isspace()
        if is_separator or (after_digit and not character.isdigit()):
            pieces.append("")
        if not is_separator:
            pieces[-1] += character
        after_digit = character.isdigit()
    return [piece for piece in pieces if piece]


def plain_form(text: str) -> str:
    """Text as it is matched: lower case, marks apart from their letters, and no wide or raised forms."""
    # A raised n marks a nasal vowel, and some schemes keep the plain n for a consonant.
    text = text.replace("ⁿ", "nn").replace("ᴺ", "nn")
    # Some type a dotless i, to leave room for the tone mark.
    return unicodedata.normalize("NFKD", text).lower().replace("ı", "i")


def _quoted(letters: str) -> str:
    return repr(unicodedata.normalize("NFC", letters))
