"""One language's sound system, as the stages use it."""

import os
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from teochew_frontend.errors import SyllableError, check_option
from teochew_frontend.language import DEFAULT_LANGUAGE, Language, load_language
from teochew_frontend.language.script import Script, is_han
from teochew_frontend.memo import Memo
from teochew_frontend.phonology.accents import Accent, Accents
from teochew_frontend.phonology.schemes import DIGITS, IPA, PHONEMES, SCHEMES, Scheme, plain_form, split_reading
from teochew_frontend.phonology.sounds import ROLE_OF_LETTER, Inventory, Role, Syllable, ToneVariants

STORED = "pengim"
"""In any language, this names the spelling of the lexicon, as it does in fields and columns."""
SUPERSCRIPTS = str.maketrans(DIGITS, "⁰¹²³⁴⁵⁶⁷⁸⁹")

AnyLanguage = str | os.PathLike[str] | Language


class Phonology:
    """The syllables, spellings and accents of a language. Each table is read when it is first needed."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.stored_accent = language.facts["accent"]
        self.stored_scheme = language.facts["scheme"]
        other_names = language.mapping(SCHEMES, "scheme", "also")
        self.schemes = tuple(dict.fromkeys((self.stored_scheme, *other_names)))
        """The romanizations, which can be read and written. The stored one is first."""
        self.styles = (self.stored_scheme, PHONEMES, IPA, *self.schemes[1:])
        self._main_names = {name: scheme for scheme, names in other_names.items() for name in names.split()}
        self._main_names[STORED] = self.stored_scheme
        self._romanized = language.facts.get("romanized", "").split()
        self.parsed = Memo[str, Syllable](self.parse_syllable)
        """`parsed[text]` is `parse_syllable(text)`, for hot loops."""
        self._roles_by_tones = Memo(self._refined)
        self._canonical = Memo[str, str](lambda typed: " ".join(map(str, self.parse_reading(typed))))

    @property
    def inventory(self) -> Inventory:
        """The initials, finals, tones and syllables."""
        return self.language.part(Inventory)

    @property
    def accents(self) -> Accents:
        """The reader and checker of accent tables."""
        return self.language.part(Accents)

    @property
    def variants(self) -> ToneVariants:
        """Where tones take a variant role."""
        return self.language.part(ToneVariants)

    @property
    def accent_names(self) -> tuple[str, ...]:
        """The names of the bundled accents, sorted."""
        return self.accents.names

    def accent(self, name_or_path: str | os.PathLike[str] | None = None, encoding: str | None = None) -> Accent:
        """A bundled accent, by any of its names, or the accent in a user's file. The default is the stored one."""
        return self.accents.load(name_or_path, encoding)

    def style_name(self, style: str, option: str = "style") -> str:
        """The main name of a style. An unknown one is an error that names the option and lists the choices."""
        return self._main_name(style, option, self.styles)

    def scheme(self, name: str = STORED, option: str = "scheme") -> Scheme:
        """A romanization, by any of its names."""
        return self.language.part(Scheme, self._main_name(name, option, self.schemes))

    def parse_syllable(self, text: str, scheme: str = STORED) -> Syllable:
        """One syllable, as people type it. A faulty one raises a `SyllableError`."""
        return self.scheme(scheme).parse(text)

    def parse_reading(self, text: str) -> tuple[Syllable, ...]:
        """Syllables in the stored scheme, which spaces, hyphens or just their tone numbers separate.

        Where the language's text mixes in romanized words, a reading with a tone mark may be in any of their schemes.
        """
        parse = self.parse_romanized if self.has_marks(text) else self.parsed.__getitem__
        return tuple(map(parse, split_reading(text)))

    def parse_romanized(self, text: str) -> Syllable:
        """One syllable, in any scheme of the fact `romanized`. An error is that of the first."""
        first, *others = self._romanized
        for scheme in others:
            with suppress(SyllableError):
                return self.parse_syllable(text, scheme)
        return self.parse_syllable(text, first)

    def canonical_reading(self, typed: str) -> str:
        """A reading in the lexicon's spelling. A faulty one raises a `SyllableError`."""
        if self.has_marks(typed):
            return self._canonical[typed]
        return " ".join(filter(None, map(self._canonical.__getitem__, typed.split())))

    def word_roles(self, word: str, syllables: Sequence[Syllable], letters: str) -> tuple[Role, ...]:
        """The roles of a word as written, from its role letters, with the variants that it calls for."""
        tones = tuple([syllable.tone for syllable in syllables])
        if len(tones) > 1 and self.variants.need_characters:
            return self._refined((tones, letters), self.syllable_texts(word, [*map(str, syllables)]))
        return self._roles_by_tones[tones, letters]

    def _refined(self, key: tuple[tuple[int, ...], str], texts: Sequence[str] = "") -> tuple[Role, ...]:
        tones, letters = key
        return self.variants.refine(tones, [ROLE_OF_LETTER[letter] for letter in letters], texts)

    def syllable_texts(self, word: str, syllables: Sequence[str]) -> Sequence[str]:
        """What tone variants see of a word: its folded characters, or its syllables where it is not in characters."""
        if not self.variants.need_characters:
            return ""
        return self.language.part(Script).fold(word) if len(word) == len(syllables) and is_han(word) else syllables

    def spell(
        self,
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
        """
        scheme = self.language.part(Scheme, self.style_name(style))
        role = role or Role.CITATION
        spoken = accent.spoken(syllable, role)
        if scheme.name == IPA:
            tones = accent.pitch(syllable), accent.pitch(syllable, role)
        else:
            tones = str(syllable.tone), str(spoken.tone)
        cited_tone, spoken_tone = (self._tone_signs(tone, scheme, superscript) for tone in tones)
        bracket = f"({spoken_tone})" if both and spoken_tone != cited_tone else ""
        written = syllable if both else spoken
        if scheme.has_marks:
            if scheme.neutral_sign and role is Role.NEUTRAL and not both:
                return scheme.neutral_sign + scheme.marked(syllable)
            return scheme.marked(written) + bracket
        initial = scheme.initials[written.initial]
        space = " " if scheme.name == PHONEMES and initial else ""
        return initial + space + scheme.finals[written.final] + (cited_tone if both else spoken_tone) + bracket

    def has_marks(self, reading: str) -> bool:
        """Whether a reading has a tone mark, in a language whose text mixes in romanized words."""
        return bool(self._romanized) and any(map(unicodedata.combining, plain_form(reading)))

    def _tone_signs(self, digits: str, scheme: Scheme, superscript: bool) -> str:
        if superscript and scheme.can_raise_tones:
            return digits.translate(SUPERSCRIPTS)
        return digits.translate(self._tone_letters) if scheme.name == IPA else digits

    @cached_property
    def _tone_letters(self) -> dict[int, str]:
        return str.maketrans(self.language.mapping("source/phonology/pitch_levels.tsv", "level", "letter"))

    def _main_name(self, name: str, option: str, choices: Sequence[str]) -> str:
        main = self._main_names.get(name, name) if isinstance(name, str) else name
        check_option(option, main, choices)
        return main


def load_phonology(language: AnyLanguage = DEFAULT_LANGUAGE) -> Phonology:
    """The phonology of a language, given by its name, its folder or itself."""
    return load_language(language).part(Phonology)
