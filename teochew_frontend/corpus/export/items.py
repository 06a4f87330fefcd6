"""What an exporter is given for each row: its names, and its words as they sound."""

import posixpath
import re
from collections.abc import Callable
from functools import cached_property
from itertools import repeat
from typing import NamedTuple

from teochew_frontend.corpus.clips import Clip
from teochew_frontend.corpus.coverage import syllables_of
from teochew_frontend.corpus.export.segments import Segment, Segments
from teochew_frontend.corpus.labels import Token
from teochew_frontend.corpus.rows import Row
from teochew_frontend.memo import Memo
from teochew_frontend.phonology import Role, Syllable, load_accent, parse_syllable

MOST_WORDS = 50_000

_EXTENSION = re.compile(r"\.[A-Za-z][A-Za-z0-9]{1,3}$")
# A foreign word in a user's lexicon may hold spaces and signs that lists take for separators.
_SEPARATOR = re.compile(r"[\s|<>#]")


class Sound(NamedTuple):
    """A syllable with the tone number and the pitch that it is written in."""

    syllable: Syllable
    pitch: str
    neutral: bool


class Word(NamedTuple):
    """A word, or a pause token, which has no sounds."""

    text: str
    sounds: tuple[Sound, ...]
    syllables: tuple[str, ...]
    """Those of its sounds, in Peng'im."""


class Item:
    """One clip to be exported. Its words are built only for a trainer that needs them."""

    def __init__(self, clip: Clip, row: Row, segment: Segment | None, word_of: Callable[[Token], Word]) -> None:
        self.row = row
        self.segment = segment
        """Its part of the audio file, unless that is the whole."""
        self._clip = clip
        self._word_of = word_of
        if clip.relabelled is None:
            self.reading = clip.utterance.reading.split()
            """The syllables in Peng'im, with the tones that are written, and the pause tokens."""
        else:
            self.reading = [token for word in self.words for token in word.syllables or [word.text]]

    @property
    def syllables(self) -> list[str]:
        return syllables_of(self.reading)

    @cached_property
    def words(self) -> list[Word]:
        return [*map(self._word_of, self._clip.tokens)]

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
        return self.stem + self.suffix if self.row.name == self.row.audio else self.row.name

    @property
    def suffix(self) -> str:
        """What tells a segment from the others of its recording: its start in milliseconds."""
        return f"-{round(1000 * self.segment.start):08}" if self.segment else ""

    @property
    def speaker(self) -> str:
        return self.row.speaker or "speaker"


class Pronouncer:
    """Turns clips of one accent into items. Each distinct word and sound is worked out once."""

    def __init__(self, accent: str, sandhi: bool, segments: Segments) -> None:
        self._segments = segments
        self._accent = load_accent(accent)
        self._sandhi = sandhi
        self._words = Memo(self._word, MOST_WORDS)
        self._sounds = Memo(self._sound)

    def item(self, clip: Clip) -> Item:
        """A clip with faulty times raises a `FileError`."""
        row = self._segments.with_recording(clip.row)
        return Item(clip, row, self._segments.of(row), self._words.__getitem__)

    def _word(self, token: Token) -> Word:
        text, parts = token
        syllables = [pengim for pengim, _ in parts]
        letters = "".join([role[0] for _, role in parts])
        roles = _word_roles(syllables, letters) if self._sandhi else repeat(Role.CITATION)
        sounds = (*map(self._sounds.__getitem__, zip(syllables, roles, strict=False)),)
        return Word(_SEPARATOR.sub("_", text), sounds, tuple(str(sound.syllable) for sound in sounds))

    def _sound(self, key: tuple[str, Role]) -> Sound:
        cited, role = parse_syllable(key[0]), key[1]
        return Sound(self._accent.spoken(cited, role), self._accent.pitch(cited, role), role is Role.NEUTRAL)


def _word_roles(syllables: list[str], letters: str) -> tuple[Role, ...]:
    from teochew_frontend.phonology import load_phonology
    from teochew_frontend.pipeline.render.renderer import ROLE_OF_LETTER

    return load_phonology().refine_roles([int(each[-1]) for each in syllables], [ROLE_OF_LETTER[x] for x in letters])
