"""The working folder. Whatever is finished stays there, so that a run that was interrupted goes on from it."""

from __future__ import annotations

import json
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock, Timeout

from teochew_frontend.corpus import audio
from teochew_frontend.corpus.listening.aligner import RATE, AcousticModel, Alignment, ForcedAligner, OnDone, Trial
from teochew_frontend.errors import FileError
from teochew_frontend.files import FilePath, atomic_write
from teochew_frontend.files.json_lines import VersionedFormat
from teochew_frontend.files.outputs import file_hash, temporary_beside, writing

RECORD = "models.jsonl"
_FORMAT = VersionedFormat("tcfe-listening", 1, "a record of acoustic models")
_CACHED = re.compile(r"[0-9a-f]{32}\.(wav|json|zip)")
"""The files that we name after their content, and so may remove."""


class Part(NamedTuple):
    """A clip's stretch of its recording, in seconds."""

    recording: audio.Recording
    channel: int | None
    start: float
    end: float | None

    @property
    def seconds(self) -> float:
        return (self.end or self.recording.seconds) - self.start


class Training(NamedTuple):
    """What a folder's models were trained on."""

    language: str
    seconds_by_accent: Mapping[str, float]


def read_models(folder: FilePath) -> tuple[Training | None, list[AcousticModel]]:
    """The models that a working folder has, in the order of their training."""
    record = Path(folder, RECORD)
    if not record.is_file():
        raise FileError("is not a working folder of `tcfe corpus listen`", folder)
    trainings: list[Training] = []
    models: list[AcousticModel] = []

    def take(entry: dict[str, Any]) -> None:
        trainings.append(Training(entry["language"], dict(entry["seconds"])))
        models.append(AcousticModel(record.absolute().with_name(entry["file"]), dict(entry["examples"])))

    _FORMAT.load(record, take)
    return (trainings[0], models) if models and all(each.path.is_file() for each in models) else (None, [])


class Workspace:
    """A folder that is ours: it was new or empty, or it has our record."""

    def __init__(self, folder: FilePath) -> None:
        self.folder = Path(folder).absolute()
        self.log = self.folder / "aligner.log"
        self._needed: set[Path] = set()
        if self.folder.exists() and not (self.folder / RECORD).is_file():
            with writing(folder):
                if any(not each.name.startswith(".") for each in self.folder.iterdir()):
                    raise FileError("holds other files: name a new folder with --work", folder)

    @contextmanager
    def opened(self) -> Iterator[None]:
        """Make the folder and hold it. If the block succeeds, the clips' copies and all that is outdated go."""
        with writing(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(self.folder / ".lock").acquire(timeout=0)
        except Timeout:
            raise FileError("is in use by another run", self.folder) from None
        with lock:
            if not (self.folder / RECORD).is_file():
                _FORMAT.save(self.folder / RECORD, [])
            yield
            self._needed.update(model.path for model in read_models(self.folder)[1])
            for path in self.folder.iterdir():
                if _CACHED.fullmatch(path.name) and path not in self._needed:
                    path.unlink()

    def copy_of(self, part: Part) -> Path:
        """Where a clip is kept as the aligner wants it."""
        status = os.stat(part.recording.path)
        return self._named([part.recording.path, status.st_size, status.st_mtime_ns, *part[1:]], ".wav")

    def cut(self, parts: Mapping[Path, Part], on_done: OnDone) -> dict[Path, str]:
        """Make the copies that are missing. Gives the cause for each that cannot be made."""
        missing: dict[tuple[audio.Recording, int | None], list[Path]] = defaultdict(list)
        for path, part in parts.items():
            if not path.exists():
                missing[part.recording, part.channel].append(path)
        on_done(len(parts) - sum(map(len, missing.values())))
        faults = {}
        with temporary_beside(self.log) as drafts:
            os.mkdir(drafts)
            for (recording, channel), paths in missing.items():
                cuts = {audio.Cut(*parts[path][2:], os.path.join(drafts, path.name)): path for path in paths}
                try:
                    failed = audio.cut(recording, cuts, RATE, channel, on_done)
                except FileError as error:
                    failed = dict.fromkeys(cuts, error.cause)
                for cut, path in cuts.items():
                    if cut in failed:
                        faults[path] = failed[cut]
                    else:
                        os.replace(cut.path, path)
        return faults

    def model_path(self, trials: Sequence[Trial]) -> Path:
        return self._named(_identities(trials), ".zip")

    def save_models(self, training: Training, models: Sequence[AcousticModel]) -> None:
        trained = {"language": training.language, "seconds": training.seconds_by_accent}
        entries = [trained | {"file": model.path.name, "examples": model.examples} for model in models]
        _FORMAT.save(self.folder / RECORD, entries)

    def aligned(self, aligner: ForcedAligner, trials: Sequence[Trial], model: AcousticModel) -> list[Alignment | None]:
        """What the aligner gives for these trials, or gave in an earlier run."""
        path = self._named([file_hash(model.path), _identities(trials)], ".json")
        self._needed.add(path)
        with suppress(FileNotFoundError):
            return [
                each and Alignment([sounds and tuple(sounds) for sounds in each[0]], each[1])
                for each in json.loads(path.read_text("utf-8"))
            ]
        alignments = aligner.align(trials, model)
        with atomic_write(path) as stream:
            json.dump(alignments, stream, ensure_ascii=False)
        return alignments

    def _named(self, content: object, suffix: str) -> Path:
        return self.folder / (sha256(json.dumps(content).encode()).hexdigest()[:32] + suffix)


def _identities(trials: Sequence[Trial]) -> list[object]:
    return [(trial.audio.name, trial.speaker, trial.offers) for trial in trials]
