"""Puts each syllable into an accent, gives it its spoken tone, and spells it."""

from collections.abc import Iterable, Sequence
from itertools import chain, pairwise, repeat

from teochew_frontend.language import Language
from teochew_frontend.language.punctuation import PAUSES
from teochew_frontend.language.script import Script
from teochew_frontend.memo import Memo
from teochew_frontend.options import Settings
from teochew_frontend.phonology import STORED, Accent, Phonology, Role, Syllable
from teochew_frontend.phonology.schemes import IPA, PHONEMES, Scheme
from teochew_frontend.phonology.sounds import ROLE_OF_LETTER
from teochew_frontend.pipeline.passage import AS_HEARD
from teochew_frontend.pipeline.read import Decoding
from teochew_frontend.pipeline.sandhi import ToneGroups

LETTER_OF_ROLE = {role: letter for letter, role in ROLE_OF_LETTER.items()}
AS_TYPED = "\0"
"""Stands for a character whose reading says what was heard, so that no accent changes it."""


class Voice:
    """A language's words in one accent."""

    def __init__(self, language: Language, accent: Accent) -> None:
        self.accent = accent
        self.phonology = language.part(Phonology)
        self.is_stored = accent is self.phonology.accent()
        """Whether this is the accent that the lexicon is written in."""
        self._in_word_rules = _in_word_rules(accent)
        self._fold = language.part(Script).fold
        self.syllables = Memo(self._syllable)
        """By character and stored reading, the accent's form of it."""
        self.readings = Memo[tuple[str, str], str](self._reading)
        """By token and stored reading, the accent's form of it. A pause token stays as it is."""

    def roles(self, token: str, syllables: Sequence[Syllable], letters: str) -> Sequence[Role]:
        """A word's roles, with the variants that its tones and characters call for."""
        return self.phonology.word_roles(token, syllables, letters)

    def can_change(self, pengim: str) -> bool:
        """Whether a syllable of this accent has another tone number in sandhi."""
        syllable = self.phonology.parsed[pengim]
        return self.accent.spoken(syllable, Role.SANDHI).tone != syllable.tone

    def stored_form(self, character: str, heard: str, candidates: Iterable[str]) -> str:
        """The stored reading that this accent says as `heard`: one of the candidates, or else `heard` itself."""
        return next((each for each in candidates if str(self.syllables[character, each]) == heard), heard)

    def _syllable(self, key: tuple[str, str]) -> Syllable:
        character, pengim = key
        syllable = self.phonology.parsed[pengim]
        return syllable if character == AS_TYPED else self.accent.convert(syllable, self._fold(character))

    def sounds(self, token: str, reading: str) -> tuple[Syllable, ...]:
        """The accent's form of each syllable of a token's stored reading."""
        stored = reading.split()
        if self.is_stored:
            return tuple(map(self.phonology.parsed.__getitem__, stored))
        word, texts = self._fold(token), characters(token, len(stored))
        if self._in_word_rules.isdisjoint(word):
            return tuple(map(self.syllables.__getitem__, zip(texts, stored, strict=True)))
        return tuple(
            syllable if text == AS_TYPED else self.accent.convert(syllable, self._fold(text), word, offset)
            for offset, (text, syllable) in enumerate(
                zip(texts, map(self.phonology.parsed.__getitem__, stored), strict=True)
            )
        )

    def _reading(self, key: tuple[str, str]) -> str:
        return key[1] if key[1] in PAUSES else " ".join(map(str, self.sounds(*key)))


class Renderer:
    """Writes decoded text as the settings ask. Each distinct word and syllable is spelled once."""

    def __init__(self, settings: Settings, language: Language, voice: Voice) -> None:
        self.settings = settings
        self.voice = voice
        self._language = language
        self._sandhi = settings.sandhi
        phonology = voice.phonology
        is_stored_style = phonology.style_name(settings.style) == phonology.stored_scheme
        self._is_stored_spelling = is_stored_style and not (settings.superscript or settings.hyphens)
        self._hyphens = settings.hyphens and phonology.style_name(settings.style) != PHONEMES
        # A reading alone is the cheapest key, and enough where neither its characters nor its roles have a say.
        self._by_reading = Memo[str, str](lambda reading: self._word(AS_TYPED, reading)).__getitem__
        self._by_token = Memo[tuple[str, ...], str](lambda key: self._word(*key)).__getitem__
        self._texts = Memo[tuple[str, str], Sequence[str]](lambda key: phonology.syllable_texts(key[0], key[1].split()))
        self._spellings = Memo[tuple[Syllable, Role | None], str](lambda key: self.spell(settings.style, *key))
        self.notations = Memo(self._notations)
        """By syllable and role: its spoken Peng'im, its phonemes, its IPA, and how the settings write it."""
        self.word_notations = Memo(self._word_notations)
        """The same for each syllable, by a word, its reading in the accent and its role letters."""

    def render(self, decoding: Decoding, roles: list[str] | None = None) -> str:
        """The tokens' readings and pauses, separated by spaces. Pass the `roles` if they are known."""
        parts: Iterable[str] = decoding.readings
        if self._sandhi:
            parts = map(self._by_token, zip(self.tokens(decoding), parts, roles or self.roles(decoding), strict=True))
        elif not self.voice.is_stored:
            parts = map(self._by_token, zip(self.tokens(decoding), parts, strict=True))
        elif not self._is_stored_spelling:
            parts = map(self._by_reading, parts)
        if decoding.unknown and self.settings.errors == "keep":
            parts = [*parts]
            for index in decoding.unknown:
                parts[index] = decoding.tokens[index]
        return self.joined(decoding.tokens, decoding.readings, parts)

    def roles(self, decoding: Decoding) -> list[str]:
        """For each token, a letter for each of its syllables: `s` sandhi, `c` citation, `n` neutral, or a variant's."""
        roles = self._language.part(ToneGroups).roles(decoding)
        return self.across_words(decoding.tokens, decoding.readings, roles)

    def cited(self, decoding: Decoding) -> list[str]:
        """For each token, its reading in the accent with citation tones, or its pause token, or nothing."""
        if self.voice.is_stored:
            return decoding.readings
        return [*map(self.voice.readings.__getitem__, zip(self.tokens(decoding), decoding.readings, strict=True))]

    def tokens(self, decoding: Decoding) -> list[str]:
        """The tokens, with `AS_TYPED` for each character that the accent must leave alone."""
        if self.voice.is_stored:
            return decoding.tokens
        tokens = decoding.tokens.copy()
        heard = [index for index, note in decoding.notes.items() if note.reason in AS_HEARD]
        for index in {*heard, *decoding.overrides}:
            notes = (decoding.note_at(index, offset) for offset in range(len(tokens[index])))
            typed = (note is not None and note.reason in AS_HEARD for note in notes)
            tokens[index] = "".join(
                AS_TYPED if is_typed else each for each, is_typed in zip(tokens[index], typed, strict=True)
            )
        return tokens

    def spell(self, style: str, syllable: Syllable, role: Role | None) -> str:
        """A syllable in a style, with the tone notation that the settings ask for."""
        spoken, superscript = role if self._sandhi else None, self.settings.superscript
        spell = self.voice.phonology.spell
        return spell(syllable, style, self.voice.accent, spoken, superscript=superscript, both=self._sandhi == "both")

    def _notations(self, key: tuple[Syllable, Role]) -> tuple[str, ...]:
        surface = self.voice.phonology.spell(key[0], STORED, self.voice.accent, key[1])
        return surface, self.spell(PHONEMES, *key), self.spell(IPA, *key), self._spellings[key]

    def _word_notations(self, key: tuple[str, str, str]) -> list[tuple[str, ...]]:
        word, reading, letters = key
        sounds = [*map(self.voice.phonology.parsed.__getitem__, reading.split())]
        return [*map(self.notations.__getitem__, zip(sounds, self.voice.roles(word, sounds, letters), strict=True))]

    def _word(self, token: str, reading: str, letters: str = "") -> str:
        if not reading or reading in PAUSES:
            return reading
        syllables = self.voice.sounds(token, reading)
        roles = self.voice.roles(token, syllables, letters) if letters else repeat(None)
        return " ".join(map(self._spellings.__getitem__, zip(syllables, roles, strict=False)))

    def across_words(self, tokens: Sequence[str], readings: Sequence[str], roles: list[str]) -> list[str]:
        """The roles with the variants that reach over a word's end, since no lexicon lists every word with a suffix."""
        variants = self.voice.phonology.variants
        if not variants.need_characters:
            return roles
        spoken = [index for index, letters in enumerate(roles) if letters]
        texts = [self._texts[tokens[index], readings[index]] for index in spoken]
        for place, (own, following) in enumerate(pairwise(texts)):
            if following[0] in variants.suffixes or following[0] == own[-1]:
                # A variant looks two syllables ahead, so only a word's last two can see past its end.
                index, tail = spoken[place], own[-2:]
                ahead = [*tail, *chain.from_iterable(each[:2] for each in texts[place + 1 : place + 3])]
                letters = [*roles[index]]
                for at, syllable in enumerate(readings[index].split()[-2:], -len(tail)):
                    role = variants.by_text(int(syllable[-1]), ahead[len(tail) + at :])
                    if role and letters[at] == "s" and not variants.by_text(int(syllable[-1]), tail[at:]):
                        letters[at] = LETTER_OF_ROLE[role]
                roles[index] = "".join(letters)
        return roles

    def joined(self, tokens: Sequence[str], readings: Sequence[str], parts: Iterable[str]) -> str:
        """The tokens' spellings as a line. Any hyphens join a word's syllables, its suffix and its neutral tail."""
        if not self._hyphens:
            return " ".join(filter(None, parts))
        phonology = self.voice.phonology
        line: list[str] = []
        can_join = False
        for token, reading, part in zip(tokens, readings, parts, strict=True):
            is_word = bool(reading) and reading not in PAUSES
            if part:
                is_suffix = (
                    can_join
                    and is_word
                    and any(text in phonology.variants.suffixes for text in self._texts[token, reading][:1])
                )
                line += "-" if is_suffix else " ", part.replace(" ", "-") if is_word else part
                can_join = is_word
        text = "".join(line[1:])
        sign = self._language.part(Scheme, phonology.style_name(self.settings.style)).neutral_sign
        return text.replace(f"-{sign}", sign).replace(f" {sign}", sign) if sign and self._sandhi is True else text


def _in_word_rules(accent: Accent | None) -> set[str]:
    """The characters that an accent changes in some words alone."""
    return {*accent.words, *_in_word_rules(accent.base)} if accent else set()


def characters(token: str, count: int) -> Sequence[str]:
    """The text of each syllable: a character, or the whole token where they do not pair off, as in the letter W."""
    return token if len(token) == count else [AS_TYPED if token[0] == AS_TYPED else token] * count
