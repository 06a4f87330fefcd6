"""Which part of its audio file a row is, by NeMo's `offset`, Lhotse's `start` or columns such as `start` and `end`."""

import math
import wave
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from teochew_frontend.corpus.columns import plain_name
from teochew_frontend.corpus.manifest import Manifest
from teochew_frontend.corpus.rows import Row
from teochew_frontend.errors import FileError
from teochew_frontend.memo import Memo

TOLERANCE = 0.05
"""Seconds by which a manifest's rounded times may miss the end of a file."""

_NAMES = {
    "start": ("offset", "start", "begin"),
    "end": ("end", "stop"),
    "duration": ("duration",),
}
_SECONDS_IN_UNIT = {"": 1.0, "time": 1.0, "s": 1.0, "sec": 1.0, "seconds": 1.0, "ms": 0.001, "timems": 0.001}


class Segment(NamedTuple):
    """A part of a recording, in seconds. Without an `end` it runs to the recording's."""

    start: float
    end: float | None


class Segments:
    """The segments of one manifest's rows, of which `sample` has the first."""

    def __init__(self, manifest: Manifest, sample: Iterable[Row]) -> None:
        self._manifest = manifest
        self._lengths = Memo(_length_of)
        self._time_of_field = Memo(_time_of_field)
        self._cuts_recordings = False
        for row in sample:
            with suppress(FileError):
                self._cuts_recordings |= self._times(row).get("start", 0) > 0

    def with_recording(self, row: Row) -> Row:
        """The row with its audio named, if like Lhotse's supervisions it has only the id of a recording."""
        recording = row.fields.get("recording_id")
        if row.audio or not recording or self._manifest.audio_path(row):
            return row
        return row._replace(audio=f"{recording}.wav")

    def of(self, row: Row) -> Segment | None:
        """The row's part of its audio, or None for the whole file. Faulty times raise a `FileError`."""
        times = self._times(row)
        if times.keys() <= {"duration"}:
            return None
        start = times.get("start", 0.0)
        end = times.get("end", round(start + times["duration"], 6) if "duration" in times else None)
        if end is not None and end <= start:
            raise FileError(f"the clip ends at {end:g} s, which is not after its start at {start:g} s")
        length = self._length(row)
        if length is None:
            return Segment(start, end) if start or (end and self._cuts_recordings) else None
        # A file that has been cut already may keep the times that it had in its source.
        if abs((end or length) - start - length) <= TOLERANCE:
            return None
        if (end or start) > length + TOLERANCE:
            raise FileError(f"the clip reaches {end or start:g} s, but its audio lasts {length:g} s")
        return Segment(start, end)

    def _times(self, row: Row) -> dict[str, float]:
        found = {meaning: name for name in row.fields if (meaning := self._time_of_field[name])}
        if all(time == "duration" for time, _ in found):
            return {}
        cells = {meaning: str(row.fields[name]).strip() for meaning, name in found.items()}
        return {time: _seconds(time, cell, unit) for (time, unit), cell in cells.items() if cell not in ("", "None")}

    def _length(self, row: Row) -> float | None:
        """That of the row's recording, if it is a WAV file or Lhotse's cut tells."""
        recording = row.fields.get("recording")
        if isinstance(recording, dict) and isinstance(length := recording.get("duration"), int | float):
            return length
        path = self._manifest.audio_path(row)
        return self._lengths[path] if path else None


def _time_of_field(name: str) -> tuple[str, float] | None:
    """Which time a field such as `Start (ms)` gives, and the seconds in its unit."""
    plain = plain_name(name).replace("(", "").replace(")", "")
    for time, stems in _NAMES.items():
        for stem in stems:
            if plain.startswith(stem) and (unit := _SECONDS_IN_UNIT.get(plain.removeprefix(stem))):
                return time, unit
    return None


def _seconds(time: str, cell: str, unit: float) -> float:
    """A number of units, or a time such as 1:02.5. A decimal comma is taken too."""
    with suppress(ValueError, OverflowError):
        parts = [*map(float, cell.replace(",", ".").split(":"))]
        seconds = unit * math.fsum(part * 60**place for place, part in enumerate(reversed(parts)))
        if 0 <= seconds < math.inf:
            return round(seconds, 6)
    raise FileError(f"the clip's {time} {cell[:40]!r} is not a time")


def _length_of(path: str) -> float | None:
    with suppress(OSError, EOFError, RuntimeError, ZeroDivisionError, wave.Error), wave.open(path) as file:
        return float(file.getnframes() / file.getframerate())
    return None
