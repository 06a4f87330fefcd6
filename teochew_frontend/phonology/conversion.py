"""Running text, from one romanization to another."""

import os
import unicodedata
from contextlib import suppress

from teochew_frontend.errors import SyllableError
from teochew_frontend.language import DEFAULT_LANGUAGE
from teochew_frontend.memo import Memo
from teochew_frontend.phonology.schemes import IPA, JOINERS, PHONEMES, Scheme, plain_form
from teochew_frontend.phonology.sounds import Role, Syllable
from teochew_frontend.phonology.system import AnyLanguage, load_phonology

# These two are for the `regex` library in its version 1 mode, which has operations on sets.
TYPED_DIGIT = r"[\d[\p{No}&&[\p{Decomposition_Type=Super}\p{Decomposition_Type=Sub}]]]"
# A look-alike from another alphabet counts as a letter, so that it is reported and does not split a syllable.
TYPED_LETTERS = r"(?:[\p{L}&&[\p{Latin}\p{Greek}\p{Cyrillic}]]\p{Mn}*)+"


class Converter:
    """Respells romanized text. It keeps what it has spelled, so use one for many lines.

    The accent gives IPA its pitches. It changes no syllable.
    """

    def __init__(
        self,
        source_scheme: str,
        target_scheme: str,
        *,
        accent: str | os.PathLike[str] | None = None,
        superscript: bool = False,
        language: AnyLanguage = DEFAULT_LANGUAGE,
    ) -> None:
        import regex

        self._phonology = phonology = load_phonology(language)
        self._source = phonology.scheme(source_scheme, "source scheme")
        self._target = phonology.language.part(Scheme, phonology.style_name(target_scheme, "target scheme"))
        self._accent = phonology.accent(accent)
        self._superscript = superscript
        self._pattern = regex.compile(rf"(?V1)({TYPED_LETTERS}{TYPED_DIGIT}*)(?:[(（]({TYPED_DIGIT})[)）])?")
        self._spellings = Memo(self._spelling)
        # Without tone numbers, nothing but a separator shows where a syllable ends.
        self._separator = " " if self._target.name == PHONEMES else "-" if self._target.has_marks else ""

    def convert(self, text: str) -> str:
        """The text with each syllable respelled. Whatever is not letters and their tone stays as it is."""
        parts: list[str] = []
        end = 0
        for match in self._pattern.finditer(text):
            between = text[end : match.start()]
            is_neutral = bool(self._source.neutral_sign) and between.endswith(self._source.neutral_sign)
            if parts and not (between.strip(JOINERS) if self._target.name == PHONEMES else between):
                between = self._separator
            try:
                parts += between, self._spellings[match[1], match[2], is_neutral]
            except SyllableError as fault:
                raise SyllableError(f"{_place(text, match.start())}: {fault}{self._hint(match[1])}") from None
            end = match.end()
        return "".join(parts) + text[end:]

    def _hint(self, typed: str) -> str:
        """Which scheme the syllable is in, if it is in another."""
        for name in self._phonology.schemes:
            with suppress(SyllableError):
                if name != self._source.name and not typed.isascii() and self._phonology.parse_syllable(typed, name):
                    return f"; if the text is in {name}, give that as its scheme"
        return ""

    def _spelling(self, key: tuple[str, str | None, bool]) -> str:
        typed, bracketed, is_neutral = key
        syllable = self._source.parse(typed)
        if self._target.name == IPA and bracketed:
            return self._spell(syllable, self._role_with_tone(syllable, typed, bracketed), both=True)
        # These two styles have no sign for the neutral tone, so they write the tone itself.
        if self._target.name in (IPA, PHONEMES):
            spelled = self._spell(syllable, Role.NEUTRAL if is_neutral and not bracketed else None)
        else:
            spelled = _in_case_of(typed, self._spell(syllable))
        return f"{spelled}({bracketed})" if bracketed else spelled

    def _spell(self, syllable: Syllable, role: Role | None = None, both: bool = False) -> str:
        style = self._target.name
        return self._phonology.spell(syllable, style, self._accent, role, superscript=self._superscript, both=both)

    def _role_with_tone(self, syllable: Syllable, typed: str, bracketed: str) -> Role:
        tones = {role: self._accent.spoken(syllable, role).tone for role in Role}
        changing = [role for role in Role if role is Role.SANDHI or tones[role] != syllable.tone]
        for role in changing:
            if str(tones[role]) == plain_form(bracketed):
                return role
        raise SyllableError(
            f"{typed}({bracketed}) has no pitch in the accent {self._accent.name}, "
            f"where tone {syllable.tone} is spoken as tone {tones[Role.SANDHI]}"
        )


def convert_text(
    text: str,
    source_scheme: str,
    target_scheme: str,
    *,
    accent: str | os.PathLike[str] | None = None,
    superscript: bool = False,
    language: AnyLanguage = DEFAULT_LANGUAGE,
) -> str:
    """Respell romanized text, and keep its punctuation, layout and capitals. A faulty syllable is an error.

    >>> convert_text("Diê5ziu1 uê7, ho2!", "pengim", "puj")
    'Tiê-tsiu ūe, hó!'
    """
    converter = Converter(source_scheme, target_scheme, accent=accent, superscript=superscript, language=language)
    return converter.convert(text)


def _in_case_of(typed: str, spelled: str) -> str:
    capitals = sum(map(str.isupper, typed))
    if capitals > 1:
        spelled = spelled.upper()
    elif capitals:
        spelled = spelled.capitalize()
    return unicodedata.normalize("NFC", spelled)


def _place(text: str, offset: int) -> str:
    column = offset - text.rfind("\n", 0, offset)
    line = text.count("\n", 0, offset) + 1
    return f"line {line}, column {column}" if "\n" in text else f"column {column}"
