"""A clip as a trainer's lists name it, and where its audio has to be for the trainer to read it."""

import os
import posixpath
import re
from functools import cached_property
from typing import NamedTuple

from teochew_frontend.corpus import audio
from teochew_frontend.corpus.export.speech import Speech
from teochew_frontend.corpus.importing.cues import joined
from teochew_frontend.corpus.manifests import Clip, Manifest, Times
from teochew_frontend.corpus.output_folder import file_name
from teochew_frontend.errors import FileError
from teochew_frontend.memo import Memo

_EXTENSION = re.compile(r"\.[A-Za-z][A-Za-z0-9]{1,3}$")
_MOST_RECORDINGS = 1000


class AudioNeeds(NamedTuple):
    """The audio that a trainer reads. Any other is cut or converted into the export's folder."""

    suffixes: tuple[str, ...] = ()
    """There are none if its lists name no audio."""
    plain: bool = False
    """Whether it has to be a mono 16-bit WAV file, with its suffix in lower case."""
    takes_parts: bool = False
    """Whether a clip may be a part of its file."""
    takes_spaces: bool = True
    """Whether a path may hold white space."""
    gathered: bool = False
    """Whether the trainer looks in one folder, so that audio which suits it is linked there."""
    copied: bool = False
    """Whether that folder has to stand alone."""
    folder: str = "wavs"
    min_seconds: float = 0
    max_seconds: float | None = None
    """0 is no limit. With None the trainer needs no length, and a whole file that suits it is not even opened."""


class Conversion(NamedTuple):
    """The stretch of a recording that becomes a clip's WAV file."""

    recording: audio.Recording
    channel: int | None
    start: float
    end: float | None


class Item:
    """One clip to be exported. `Placer.place` settles its audio."""

    audio = ""
    """The path that the lists give."""
    place = ""
    """Its audio's name in the export's folder, without a suffix, if the audio goes there."""
    conversion: Conversion | None = None
    source_start: float | None = None
    """Where it starts in its recording, if it is only a part of that."""
    seconds: float | None = None

    def __init__(
        self, clip: Clip, manifest: Manifest, role_tokens: bool, standardized: bool, script: str | None
    ) -> None:
        self._clip, self._row = clip, clip.row
        self._role_tokens, self._standardized, self._script = role_tokens, standardized, script
        self.speaker = clip.row.speaker or "speaker"
        self.has_speakers = bool(manifest.columns.speaker)
        self.written_audio = manifest.audio_name(clip.row) or f"{clip.row.name}.wav"
        self.found_audio = manifest.audio_path(clip.row)

    @cached_property
    def speech(self) -> Speech:
        frontend = self._clip.frontend
        return Speech(self._clip.spoken(roles=bool(frontend.settings.sandhi)), frontend, self._role_tokens)

    @cached_property
    def transcript(self) -> str:
        """The text of every trainer that takes characters: normalized, with its punctuation and no word spaces."""
        text = self._clip.standardized(self._script) if self._standardized else self._clip.normalized
        return joined(text.replace("|", " ").replace("｜", " ").split())

    @property
    def written(self) -> str:
        """The row's text on one line and without the separator of lists, which is not heard."""
        return " ".join(self._clip.text.replace("|", " ").split())

    @property
    def start(self) -> float | None:
        """Where it starts in `audio`, if it is only a part of that."""
        return None if self.conversion else self.source_start

    @property
    def part(self) -> str:
        """What tells a part from the others of its recording: its start in milliseconds."""
        return "" if self.source_start is None else f"-{round(1000 * self.source_start):08}"

    @property
    def stem(self) -> str:
        """The recording's name, without its folder and extension."""
        return _EXTENSION.sub("", self.written_audio.replace("\\", "/").rpartition("/")[2])

    @property
    def id(self) -> str:
        """The row's id, or else a name made from its audio's."""
        return self._row.id if self._row.id and self._row.id != self._row.audio else self.stem + self.part

    @property
    def id_or_path(self) -> str:
        """For lists that take any name. Recordings in different folders may share a stem."""
        return field(self._row.id or self._row.name + self.part)

    @cached_property
    def kaldi_speaker(self) -> str:
        """Kaldi takes a clip of no known speaker for a speaker of its own."""
        return "_".join(field(self._row.speaker or self.id).split())

    @cached_property
    def kaldi_id(self) -> str:
        """Kaldi wants one order by id and by speaker, which holds if a sign that sorts first follows the speaker."""
        id_, prefix = "_".join(field(self.id).split()), f"{self.kaldi_speaker}-" if self._row.speaker else ""
        return id_ if id_.startswith(prefix) else prefix + id_

    @property
    def file_name(self) -> str:
        return os.path.basename(self.audio)

    @property
    def name_in_folder(self) -> str:
        return posixpath.basename(self.place)

    @property
    def file_in_folder(self) -> str:
        self._need_audio(self.found_audio)
        return self.place + os.path.splitext(self.audio)[1]

    @property
    def known_seconds(self) -> float:
        self._need_audio(self.seconds)
        return self.seconds or 0

    def _need_audio(self, known: object) -> None:
        if not known:
            raise FileError(f"the audio {self.written_audio} was not found")


class Placer:
    """Leaves audio where it is if the trainer can read it there, and otherwise names its place in `folder`.

    `has_parts` says that the manifest cuts its recordings, which counts where those cannot be opened.
    """

    def __init__(self, needs: AudioNeeds, folder: str, rate: int | None, has_parts: bool) -> None:
        self._needs = needs
        self._folder = os.path.join(folder, "")
        self._rate = rate
        self._has_parts = has_parts
        self._opens_all = bool(needs.suffixes and (needs.plain or rate or needs.max_seconds is not None))
        self._recordings = Memo(_probed, _MOST_RECORDINGS)

    def place(self, item: Item, times: Times, attempt: int = 0) -> None:
        """Settle an item's audio, or raise an error. Each further `attempt` gives it another name in the folder."""
        needs, path = self._needs, item.found_audio
        suffix = "." + (path or item.written_audio).rpartition(".")[2]
        fits = not needs.suffixes or (suffix if needs.plain else suffix.lower()) in needs.suffixes
        is_timed = times.start is not None or times.end is not None or times.channel is not None
        recording = self._recordings[path] if path and (self._opens_all or is_timed or not fits) else None
        if isinstance(recording, str):
            raise FileError(recording)
        self._measure(item, times, recording)
        if not needs.suffixes:
            return
        if recording and not (fits and self._suits(recording, item)):
            end = None if item.source_start is None else item.source_start + item.known_seconds
            item.conversion = Conversion(recording, times.channel, item.source_start or 0, end)
            self._name(item, ".wav", attempt)
        elif (needs.plain and not fits) or (item.start is not None and not needs.takes_parts):
            raise FileError(f"the audio {item.written_audio} has to be cut or converted, but was not found")
        elif needs.gathered or (path and self._has_bad_space(path)):
            self._name(item, suffix.lower(), attempt)
        else:
            item.audio = path or item.written_audio
        # The path of audio that is nowhere is the user's to mend, and they are warned of it.
        if not needs.gathered and self._has_bad_space(field(item.audio)) and path:
            raise FileError(f"this trainer cannot read a path with a space, such as {item.audio}")

    def _measure(self, item: Item, times: Times, recording: audio.Recording | None) -> None:
        if recording is None:
            is_part = times.start or (times.end and self._has_parts)
            item.source_start, seconds = (times.start or 0.0) if is_part else None, times.duration
        elif stretch := times.within(recording.seconds):
            item.source_start, seconds = stretch[0], stretch[1] - stretch[0]
        else:
            seconds = recording.seconds
        if seconds:
            item.seconds = seconds = round(seconds, 3)
            least, most = self._needs.min_seconds, self._needs.max_seconds
            if seconds < least:
                raise FileError(f"the clip lasts {seconds:g} s, and this trainer drops any under {least:g} s")
            if most and seconds > most:
                raise FileError(f"the clip lasts {seconds:g} s, but the --max-seconds is {most:g}")

    def _suits(self, recording: audio.Recording, item: Item) -> bool:
        can_be_part = self._needs.takes_parts and not self._has_bad_space(recording.path)
        return (
            (recording.is_plain if self._needs.plain else recording.channels == 1)
            and self._rate in (None, recording.rate)
            and (item.source_start is None or can_be_part)
        )

    def _has_bad_space(self, path: str) -> bool:
        return not self._needs.takes_spaces and len(path.split()) > 1

    def _name(self, item: Item, suffix: str, attempt: int) -> None:
        """Recordings in different folders may share a stem, and rows an id."""
        if attempt == 0 and item.source_start is None:
            stem = item.stem
        else:
            stem = item.id if attempt < 2 else f"{item.id}-{attempt}"
        item.place = f"{self._needs.folder.format(speaker=file_name(item.speaker))}/{file_name(stem)}"
        item.audio = self._folder + item.place.replace("/", os.sep) + suffix


def _probed(path: str) -> audio.Recording | str:
    """A fault is remembered too, since many clips may share the recording."""
    try:
        return audio.probe(path)
    except FileError as error:
        return str(error)


def field(name: str) -> str:
    """A name or a path for a list that has no quoting. Changing it would lose the audio, so a bad one is refused."""
    if not name.strip() or "|" in name or not name.replace("\u3000", " ").isprintable():
        raise FileError(f"the name {name!r} is empty, or holds a character that a list cannot")
    return name
