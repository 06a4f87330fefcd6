"""The last stages: put each syllable into an accent, give it its spoken tone, and spell it."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat

from teochew_frontend.lexicon.punctuation import PAUSES
from teochew_frontend.lexicon.script import fold
from teochew_frontend.lexicon.words import Lexicon
from teochew_frontend.memo import Memo
from teochew_frontend.options import Settings
from teochew_frontend.phonology import Accent, Role, Syllable, load_phonology, parse_syllable, spell
from teochew_frontend.pipeline.read import Decoding
from teochew_frontend.pipeline.sandhi import predict_roles

ROLE_OF_LETTER = {"s": Role.SANDHI, "c": Role.CITATION, "n": Role.NEUTRAL}
STORED = Settings()
"""The lexicon is written as the default settings write it."""
AS_TYPED = "\0"
"""Stands for a character with an inline reading. That says what was heard, so no accent changes it."""

_parsed = Memo(parse_syllable)


class Voice:
    """Syllables in one accent."""

    def __init__(self, accent: Accent) -> None:
        self.accent = accent
        self.syllables = Memo(self._syllable)
        """The accent's form of a character's stored reading."""

    def _syllable(self, key: tuple[str, str]) -> Syllable:
        character, pengim = key
        syllable = _parsed[pengim]
        return syllable if character == AS_TYPED else self.accent.convert(syllable, fold(character))


class Renderer:
    """Writes decoded text as the settings ask. Each distinct word and syllable is spelled once."""

    def __init__(self, settings: Settings, voice: Voice) -> None:
        self._settings = settings
        self._sandhi = settings.sandhi
        self.voice = voice
        self._in_stored_accent = voice.accent.name == STORED.accent and not os.path.isabs(settings.accent)
        self._in_stored_spelling = settings.style == STORED.style and not settings.superscript
        # A reading alone is the cheapest key, and enough where neither its characters nor its roles have a say.
        self._by_reading = Memo[str, str](lambda reading: self._word(AS_TYPED, reading)).__getitem__
        self._by_roles = Memo[tuple[str, str], str](lambda key: self._word(AS_TYPED, *key)).__getitem__
        self._by_token = Memo[tuple[str, ...], str](lambda key: self._word(*key)).__getitem__
        self._spellings = Memo(self._spelling)

    def render(self, decoding: Decoding, lexicon: Lexicon) -> str:
        """The tokens' readings and pauses, separated by spaces."""
        parts: Iterable[str] = decoding.readings
        if not self._in_stored_accent:
            tokens = mark_inline(decoding) if decoding.has_inline else decoding.tokens
            roles = (predict_roles(decoding, lexicon),) if self._sandhi else ()
            parts = map(self._by_token, zip(tokens, parts, *roles))  # noqa: B905 - the keyword is slow
        elif self._sandhi:
            parts = map(self._by_roles, zip(parts, predict_roles(decoding, lexicon), strict=True))
        elif not self._in_stored_spelling:
            parts = map(self._by_reading, parts)
        if decoding.unknown and self._settings.errors == "keep":
            parts = [*parts]
            for index in decoding.unknown:
                parts[index] = decoding.tokens[index]
        return " ".join(filter(None, parts))

    def _word(self, token: str, reading: str, letters: str = "") -> str:
        if not reading or reading in PAUSES:
            return reading
        stored = reading.split()
        syllables = map(self.voice.syllables.__getitem__, zip(characters(token, len(stored)), stored, strict=True))
        roles = word_roles(stored, letters) if letters else repeat(None)
        return " ".join(map(self._spellings.__getitem__, zip(syllables, roles, strict=False)))

    def _spelling(self, key: tuple[Syllable, Role | None]) -> str:
        return spell_as(self._settings, self._settings.style, self.voice.accent, *key)


def spell_as(settings: Settings, style: str, accent: Accent, syllable: Syllable, role: Role | None) -> str:
    """Spell a syllable in a style, with the tone notation that the settings ask for."""
    spoken = role if settings.sandhi else None
    return spell(syllable, style, accent, spoken, superscript=settings.superscript, both=settings.sandhi == "both")


def word_roles(syllables: list[str], letters: str) -> Sequence[Role]:
    """A word's roles, with the variants that depend on the next tone."""
    return _refined["".join([syllable[-1] for syllable in syllables]), letters]


_refined = Memo[tuple[str, str], Sequence[Role]](
    lambda key: load_phonology().refine_roles(
        [int(tone) for tone in key[0]], [ROLE_OF_LETTER[letter] for letter in key[1]]
    )
)


def characters(token: str, count: int) -> Sequence[str]:
    """The text of each syllable: a character, or the whole token where they do not pair off, as in the letter W."""
    return token if len(token) == count else [AS_TYPED if token[0] == AS_TYPED else token] * count


def mark_inline(decoding: Decoding) -> list[str]:
    """The tokens, with `AS_TYPED` for each character that has an inline reading."""
    return ["".join(_marked(decoding, index)) for index in range(len(decoding.tokens))]


def _marked(decoding: Decoding, index: int) -> Iterator[str]:
    for offset, character in enumerate(decoding.tokens[index]):
        note = decoding.overrides.get(index, {}).get(offset) or decoding.notes.get(index)
        yield AS_TYPED if note and note.reason == "inline" else character
