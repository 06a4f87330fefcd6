"""Running text, from one romanization to another."""

import os
import re
import unicodedata

from teochew_frontend.errors import SyllableError, check_option
from teochew_frontend.memo import Memo
from teochew_frontend.phonology.accent_files import STORED_ACCENT, load_accent
from teochew_frontend.phonology.parsing import JOINERS, TYPED_DIGITS, parse_syllable
from teochew_frontend.phonology.roles import Role
from teochew_frontend.phonology.schemes import MARKED_SCHEMES, SCHEMES, plain_form
from teochew_frontend.phonology.spelling import STYLES, spell

_DIGIT = f"[{TYPED_DIGITS}]"
# A look-alike from another alphabet counts as a letter, so that it is reported and does not split a syllable.
_LETTER = r"[A-Za-zÀ-ÖØ-öø-\u052f\u1d00-\u1effⁿＡ-Ｚａ-ｚ]"
_SYLLABLE = rf"({_LETTER}+{_DIGIT}*)(?:[(（]({_DIGIT})[)）])?"


class Converter:
    """Respells romanized text. It keeps what it has spelled, so use one for many lines.

    The accent gives IPA its pitches. It changes no syllable.
    """

    def __init__(
        self,
        source_scheme: str,
        target_scheme: str,
        *,
        accent: str | os.PathLike[str] = STORED_ACCENT,
        superscript: bool = False,
    ) -> None:
        check_option("source scheme", source_scheme, SCHEMES)
        check_option("target scheme", target_scheme, STYLES)
        self._source = source_scheme
        self._target = target_scheme
        self._accent = load_accent(accent)
        self._superscript = superscript
        self._pattern = re.compile(_SYLLABLE)
        self._spellings = Memo(self._spelling)
        # Without tone numbers, nothing but a separator shows where a syllable ends.
        self._separator = " " if target_scheme == "phonemes" else "-" if target_scheme in MARKED_SCHEMES else ""

    def convert(self, text: str) -> str:
        """The text with each syllable respelled. Whatever is not letters and their tone stays as it is."""
        parts: list[str] = []
        end = 0
        for match in self._pattern.finditer(text):
            between = text[end : match.start()]
            if parts and not (between.strip(JOINERS) if self._target == "phonemes" else between):
                between = self._separator
            try:
                parts += between, self._spellings[match[1], match[2]]
            except SyllableError as fault:
                raise SyllableError(f"{_place(text, match.start())}: {fault}") from None
            end = match.end()
        return "".join(parts) + text[end:]

    def _spelling(self, key: tuple[str, str | None]) -> str:
        typed, bracketed = key
        syllable = parse_syllable(typed, self._source)
        if self._target != "ipa":
            spelled = spell(syllable, self._target, self._accent, superscript=self._superscript)
            spelled = spelled if self._target == "phonemes" else _in_case_of(typed, spelled)
            return f"{spelled}({bracketed})" if bracketed else spelled
        sandhi_tone = self._accent.spoken(syllable, Role.SANDHI).tone
        if bracketed and plain_form(bracketed) != str(sandhi_tone):
            raise SyllableError(
                f"{typed}({bracketed}) has no pitch in the accent {self._accent.name}, "
                f"where tone {syllable.tone} is spoken as tone {sandhi_tone}"
            )
        role = Role.SANDHI if bracketed else None
        return spell(syllable, "ipa", self._accent, role, superscript=self._superscript, both=True)


def convert_text(
    text: str,
    source_scheme: str,
    target_scheme: str,
    *,
    accent: str | os.PathLike[str] = STORED_ACCENT,
    superscript: bool = False,
) -> str:
    """Respell romanized text, and keep its punctuation, layout and capitals. A faulty syllable is an error.

    >>> convert_text("Diê5ziu1 uê7, ho2!", "pengim", "puj")
    'Tiê-tsiu ūe, hó!'
    """
    return Converter(source_scheme, target_scheme, accent=accent, superscript=superscript).convert(text)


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
