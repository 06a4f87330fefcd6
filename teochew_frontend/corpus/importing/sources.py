"""Finding the utterances of a source, and the recording of each."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from teochew_frontend.corpus import audio
from teochew_frontend.corpus.importing.captions import Captions
from teochew_frontend.corpus.importing.cues import Cue, Transcript, joined
from teochew_frontend.corpus.importing.transcripts import check_size, is_transcript, read_transcript
from teochew_frontend.corpus.wording import some_of
from teochew_frontend.errors import FileError, OptionError
from teochew_frontend.files import read_lines
from teochew_frontend.memo import Memo

TEXT_SUFFIXES = (".txt", ".lab")

_NO_TEXT = "the recording has no transcript of its name: if a manifest has the text, name that"
_LANGUAGE_TAG = re.compile(r"\.[a-z]{2,3}([-_][a-z]+)*$")


@dataclass(slots=True)
class ImportedClip:
    """A row of the manifest, while it is checked."""

    source: str
    id: str
    audio: str | None
    text: str
    speaker: str = ""
    start: float | None = None
    """None for a whole recording."""
    end: float | None = None
    line: int | None = None
    fault: str = ""
    """Why it is left out."""


class Sources:
    """Reads the sources of one import."""

    def __init__(self, recording: str | None, tiers: Collection[str], captions: Captions, encoding: str | None) -> None:
        self.notes: list[str] = []
        self.tiers_seen: dict[str, None] = {}
        self._recording = recording
        self._tiers = tiers
        self._captions = captions
        self._encoding = encoding
        self._recordings_in = Memo(_recordings_in)
        self._transcript_of: dict[str, str] = {}
        self._passed_over: list[str] = []
        self._dependent_tiers: set[str] = set()

    def entries(self, source: str) -> Iterator[ImportedClip]:
        if os.path.isdir(source):
            if self._recording:
                raise OptionError(f"--audio names the recording of a transcript, but {source} is a folder")
            yield from self._folder(source)
        elif not os.path.exists(source):
            raise FileError("there is no such file or folder", source)
        elif is_transcript(source):
            yield from self._timed(source, "")
        elif source.lower().endswith(audio.SUFFIXES):
            raise FileError("is a recording: name its transcript, or the folder that holds both", source)
        else:
            yield from self._manifest(source)

    def finish(self) -> None:
        """Refuse a tier or a name that no file has, and note what was not read."""
        if unknown := [tier for tier in self._tiers if tier not in self.tiers_seen]:
            known = ", ".join(filter(None, self.tiers_seen))
            raise OptionError(f"no source has speech in a tier {unknown[0]!r}: the tiers are {known or 'unnamed'}")
        if unseen := self._captions.unseen_names:
            raise OptionError(f"no subtitle opens with the name {min(unseen)!r}: spell it as the file does")
        if self._passed_over:
            self.notes.append(f"Left out text files that have no recording: {some_of(self._passed_over)}.")
        if self._dependent_tiers:
            names = some_of(sorted(self._dependent_tiers))
            self.notes.append(f"Left out the tiers that depend on another: {names}. --tier reads one.")

    def _folder(self, root: str) -> Iterator[ImportedClip]:
        visited = set()
        for folder, subfolders, names in os.walk(root, onerror=_raise, followlinks=True):
            if os.path.realpath(folder) in visited:
                subfolders.clear()
                continue
            visited.add(os.path.realpath(folder))
            subfolders[:] = sorted(name for name in subfolders if not name.startswith(".") and name != "__MACOSX")
            if folder != root and ("import.json" in names or "export.json" in names):  # our own copies of the clips
                subfolders.clear()
            elif "wav.scp" in names:
                subfolders.clear()  # Kaldi splits a folder into copies of its parts
                yield from self._kaldi(folder)
            else:
                paths = [os.path.join(folder, name) for name in sorted(names) if not name.startswith(".")]
                place = "-".join(Path(folder).relative_to(root).parts)
                for path in filter(is_transcript, paths):
                    yield from self._timed(path, place)
                yield from self._whole_recordings(folder, paths, place)

    def _whole_recordings(self, folder: str, paths: list[str], speaker: str) -> Iterator[ImportedClip]:
        texts = defaultdict(list)
        for path in paths:
            if path.lower().endswith(TEXT_SUFFIXES):
                texts[_stem(path).casefold()].append(path)
        for stem, recording in self._recordings_in[folder].items():
            own = texts.pop(stem, [])
            if os.path.realpath(recording) not in self._transcript_of:
                entry = ImportedClip(own[0] if own else recording, _stem(recording), recording, "", speaker)
                try:
                    entry.text = self._one_text(own)
                except FileError as error:
                    entry.fault, entry.line = error.cause, error.line
                yield entry
        self._passed_over += [path for own in texts.values() for path in own]

    def _one_text(self, paths: list[str]) -> str:
        for path in paths:
            check_size(path)
        texts = {joined(read_lines(path, self._encoding)) for path in paths}
        if len(texts) > 1:
            raise FileError(f"{' and '.join(map(os.path.basename, paths))} differ: remove one")
        if not any(texts):
            raise FileError("the transcript is empty" if paths else _NO_TEXT)
        return texts.pop()

    def _timed(self, path: str, place: str) -> Iterator[ImportedClip]:
        transcript = read_transcript(path, self._encoding, self._captions)
        cues = self._chosen(transcript)
        recording = self._recording or self._recording_of(path, transcript)
        if recording and (other := self._transcript_of.setdefault(os.path.realpath(recording), path)) != path:
            raise FileError(f"describes {recording}, as {other} does: name the files to import, one for each", path)
        if not transcript.cues:
            self.notes.append(f"Warning: {path} has no speech.")
        name = os.path.basename(recording or "").casefold()
        origin = next((at for media, at in transcript.media.items() if Path(media).name.casefold() == name), 0.0)
        lacking = "" if recording else f"no recording is named {_stem(path)}.*: put it beside the file, or pass --audio"
        prefix = "-".join(filter(None, (place, _stem(recording or path))))
        for cue in sorted(cues, key=lambda cue: cue.start):
            start, end = cue.start + origin, None if cue.end is None else cue.end + origin
            id_ = f"{prefix}-{1000 * start:08.0f}"
            yield ImportedClip(path, id_, recording, cue.text, cue.speaker, start, end, cue.line, lacking or cue.fault)

    def _chosen(self, transcript: Transcript) -> list[Cue]:
        self.tiers_seen |= dict.fromkeys(cue.tier for cue in transcript.cues)
        if self._tiers:
            return [cue for cue in transcript.cues if cue.tier in self._tiers or not cue.tier]
        self._dependent_tiers |= transcript.dependent_tiers.intersection(self.tiers_seen)
        return [cue for cue in transcript.cues if cue.tier not in transcript.dependent_tiers]

    def _recording_of(self, path: str, transcript: Transcript) -> str | None:
        folder, stem = os.path.dirname(path), _stem(path).casefold()
        beside = self._recordings_in[folder]
        named = (os.path.join(folder, media) for media in transcript.media)
        return beside.get(stem) or beside.get(_LANGUAGE_TAG.sub("", stem)) or next(filter(os.path.isfile, named), None)

    def _manifest(self, path: str) -> Iterator[ImportedClip]:
        """A manifest is a source for those who want its clips cut, or its columns under our names."""
        # The reader of manifests imports this package, to know a transcript when it is given one.
        from teochew_frontend.corpus.manifests import BrokenRow, Manifest, RowError

        manifest = Manifest(path, encoding=self._encoding)
        for row in manifest:
            if isinstance(row, BrokenRow):
                yield ImportedClip(path, str(row.line), None, row.raw, line=row.line, fault=row.reason)
                continue
            recording = self._recording or manifest.audio_path(row)
            name = row.id or _stem(recording or row.name)
            entry = ImportedClip(path, name, recording, joined(row.text.splitlines()), row.speaker, line=row.line)
            try:
                start, entry.end, _, channel = manifest.times(row)
            except RowError as error:
                entry.fault = error.problem
            else:
                entry.start = start or (None if entry.end is None else 0.0)
                entry.fault = (
                    "" if not channel else "the clip is one channel of its audio: export the manifest as it is"
                )
            if not recording:
                entry.fault = f"the recording {manifest.audio_name(row) or 'of the row'} was not found"
            yield entry

    def _kaldi(self, folder: str) -> Iterator[ImportedClip]:
        texts, recordings, segments, speakers = (
            self._kaldi_table(os.path.join(folder, name)) for name in ("text", "wav.scp", "segments", "utt2spk")
        )
        source = os.path.join(folder, "text")
        if not texts:
            raise FileError("a Kaldi folder needs this file of transcripts", source)
        # Paths are relative to the recipe, which lies somewhere above the data.
        roots = [folder, *map(str, Path(folder).absolute().parents), os.curdir]
        for id_ in texts | (segments or recordings):
            line, text = texts.get(id_, (None, ""))
            entry = ImportedClip(source, id_, None, joined([text]), speakers.get(id_, (0, ""))[1], line=line)
            try:
                recording = _place_segment(entry, segments) if segments else id_
                entry.audio = _kaldi_recording(recordings.get(recording, (0, ""))[1], roots)
            except FileError as error:
                entry.fault = f"{id_}: {error.cause}"
            entry.fault = entry.fault or ("" if text else f"{id_} has no transcript")
            yield entry

    def _kaldi_table(self, path: str) -> dict[str, tuple[int, str]]:
        """The line and the rest of it, for each id."""
        table: dict[str, tuple[int, str]] = {}
        for line, text in enumerate(read_lines(path, self._encoding) if os.path.isfile(path) else (), 1):
            if cells := text.strip().split(None, 1):
                if cells[0] in table:
                    raise FileError(f"line {table[cells[0]][0]} has the id {cells[0]!r} too", path, line)
                table[cells[0]] = line, "".join(cells[1:])
        return table


def _place_segment(entry: ImportedClip, segments: dict[str, tuple[int, str]]) -> str:
    """Give an entry its times, and name its recording."""
    try:
        recording, start, end = segments[entry.id][1].split()
        entry.start, entry.end = float(start), None if float(end) == -1 else float(end)
    except (KeyError, ValueError):
        raise FileError("segments has no line of its id, recording, start and end") from None
    return recording


def _kaldi_recording(written: str, roots: list[str]) -> str:
    if written.endswith("|"):
        raise FileError("wav.scp gives a command, and none is ever run: write the audio file's path in its place")
    if not written:
        raise FileError("wav.scp lacks its recording")
    found = next(filter(os.path.isfile, (os.path.join(root, written) for root in roots)), None)
    if found is None:
        raise FileError(f"the recording {written} was not found")
    return found


def _recordings_in(folder: str) -> dict[str, str]:
    """The recording of each stem, in any letter case."""
    rank = {suffix: at for at, suffix in enumerate(audio.SUFFIXES)}
    names = (name for name in os.listdir(folder or os.curdir) if not name.startswith("."))
    ranked = (
        (stem.casefold(), rank.get(suffix.lower()), stem + suffix) for stem, suffix in map(os.path.splitext, names)
    )
    recordings: dict[str, str] = {}
    for stem, _, name in sorted(each for each in ranked if each[1] is not None):
        recordings.setdefault(stem, os.path.join(folder, name))
    return recordings


def _stem(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]


def _raise(error: OSError) -> None:
    raise FileError(error.strerror or str(error), error.filename)
