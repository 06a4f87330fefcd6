"""What an exporter is given for each row: its names, and its words as they sound."""

import posixpath
import re
from typing import NamedTuple

from teochew_frontend.corpus.clips import Clip
from teochew_frontend.corpus.labels import Token
from teochew_frontend.corpus.rows import Row
from teochew_frontend.errors import FileError
from teochew_frontend.memo import Memo
from teochew_frontend.phonology import Role, Syllable, load_accent, parse_syllable, refine_roles

MOST_WORDS = 50_000

_EXTENSION = re.compile(r"\.[A-Za-z][A-Za-z0-9]{1,3}$")


class Sound(NamedTuple):
    """A syllable with the tone number and the pitch that it is written in."""

    syllable: Syllable
    pitch: str
    neutral: bool


class Word(NamedTuple):
    """A word, or a pause token, which has no sounds."""

    text: str
    sounds: tuple[Sound, ...]


class Item(NamedTuple):
    """One clip to be exported."""

    row: Row
    words: list[Word]

    @property
    def sounds(self) -> list[Sound]:
        return [sound for word in self.words for sound in word.sounds]

    @property
    def text(self) -> str:
        """The text that is heard: words and pause tokens."""
        return "".join([word.text for word in self.words])

    @property
    def audio(self) -> str:
        """The audio path as the manifest writes it, or else a name made from the id."""
        return self.row.audio or f"{self.row.name}.wav"

    @property
    def stem(self) -> str:
        """The audio file's name, without its folder and extension."""
        return _EXTENSION.sub("", posixpath.basename(self.audio.replace("\\", "/")))

    @property
    def id(self) -> str:
        """The row's id, unless that is only its audio path."""
        return self.stem if self.row.name == self.row.audio else self.row.name

    @property
    def speaker(self) -> str:
        return self.row.speaker or "speaker"


class Pronouncer:
    """Turns clips into items. Each distinct word is worked out once."""

    def __init__(self, sandhi: bool) -> None:
        self._sandhi = sandhi
        self._accents = Memo(load_accent)
        self._syllables = Memo(parse_syllable)
        self._words = Memo(self._word, MOST_WORDS)

    def item(self, clip: Clip) -> Item:
        """A clip that cannot be read in full raises a `FileError`."""
        if clip.unknown:
            raise FileError(f"no reading for {', '.join(map(repr, dict.fromkeys(clip.unknown)))}")
        if not any(token.parts for token in clip.tokens):
            raise FileError("the text has nothing to read")
        return Item(clip.row, [self._words[token, clip.accent] for token in clip.tokens])

    def _word(self, key: tuple[Token, str]) -> Word:
        (text, parts), accent = key[0], self._accents[key[1]]
        syllables = [self._syllables[pengim] for pengim, _ in parts]
        roles = [Role(role) if self._sandhi else Role.CITATION for _, role in parts]
        refined = refine_roles([syllable.tone for syllable in syllables], roles)
        sounds = (
            Sound(accent.spoken(syllable, role), accent.pitch(syllable.tone, role), role is Role.NEUTRAL)
            for syllable, role in zip(syllables, refined, strict=True)
        )
        # A foreign word in a user's lexicon may hold spaces and signs, which lists take for separators.
        return Word(re.sub(r"[\s|<>#]", "_", text), tuple(sounds))
