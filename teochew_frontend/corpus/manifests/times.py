"""Which part of its recording a row is."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from teochew_frontend.corpus.audio import TOLERANCE
from teochew_frontend.corpus.manifests.layouts import plain_name
from teochew_frontend.corpus.manifests.problems import Problem, RowError
from teochew_frontend.corpus.manifests.rows import field_value
from teochew_frontend.language import Language

TIME_NAMES = "source/corpus/times.tsv"

_IN_CUT = "supervisions.0."
_CHANNELS = (f"{_IN_CUT}channel", "channel")
_SPEECHBRAIN = ({"wav", "start", "stop", "duration"}, {"wav.file", "wav.start", "wav.stop"})


class Times(NamedTuple):
    """What a manifest says of a row's times, in seconds. With neither a start nor an end, the row is a whole file."""

    start: float | None = None
    end: float | None = None
    duration: float | None = None
    channel: int | None = None

    def within(self, seconds: float) -> tuple[float, float] | None:
        """The row's stretch of a recording of this length, or None if it is all of it."""
        start, end = self.start or 0.0, self.end or seconds
        # A file that has been cut already may keep the times that it had in its source.
        if abs(end - start - seconds) <= TOLERANCE:
            return None
        if start >= seconds or end > seconds + TOLERANCE:
            raise RowError(Problem("time-past-end", end=max(start, end), seconds=seconds))
        return start, min(end, seconds)


def _time_names(language: Language) -> dict[str, tuple[str, float]]:
    """For a name such as `Start (ms)`, the time that it gives and the seconds in its unit."""
    rows = [(kind, name) for kind, names in language.rows(TIME_NAMES, "kind", "names") for name in names.split()]
    words = {kind: ["", *(name for each, name in rows if each == kind)] for kind in ("time", "seconds", "milliseconds")}
    return {
        name + time + unit: (kind, size)
        for kind, name in rows
        if kind in Times._fields
        for time in words["time"]
        for units, size in ((words["milliseconds"], 0.001), (words["seconds"], 1.0))
        for unit in units
    }


class TimeColumns:
    """The fields of one manifest that hold times."""

    def __init__(self, names: Iterable[str], language: Language) -> None:
        self._meanings = language.part(_time_names)
        self._found: dict[str, tuple[str, float]] = {}
        self._seen: set[str] = set()
        self._note(names := list(names))
        self._may_count_samples = any(map({*names}.issuperset, _SPEECHBRAIN))
        self._is_lhotse = "recording_id" in names or f"{_IN_CUT}text" in names

    def _note(self, names: Iterable[str]) -> None:
        for name in names:
            self._seen.add(name)
            # Whisper-Finetune and SpeechBrain have the times beside the audio's path.
            if meaning := self._meanings.get(plain_name(name.removeprefix("audio.").removeprefix("wav."))):
                self._found.setdefault(meaning[0], (name, meaning[1]))

    def times(self, fields: Mapping[str, Any], rate: Callable[[], int]) -> Times:
        """A row's times. Faulty ones raise a `RowError`. `rate` is asked where they count samples."""
        if not self._seen.issuperset(fields):
            self._note(fields)
        if not self._found:
            return Times()
        start, end, duration = (self._seconds(fields, *self._found.get(kind, ("", 1))) for kind in Times._fields[:3])
        if self._may_count_samples and end and end > 2 * (duration or 0) and end.is_integer() and end > 1000:
            samples = rate()
            start, end = (start or 0) / samples, end / samples
        channel = None
        if self._is_lhotse:
            if (inner := self._seconds(fields, f"{_IN_CUT}duration", 1)) is not None:
                start, duration = round((start or 0) + (self._seconds(fields, f"{_IN_CUT}start", 1) or 0), 6), inner
            given = next((each for name in _CHANNELS if (each := field_value(fields, name)) is not None), None)
            given = given[0] if isinstance(given, list) and len(given) == 1 else given
            channel = given if isinstance(given, int) else None
        if end is None and start is not None and duration is not None:
            end = round(start + duration, 6)
        if end is not None and end <= (start or 0):
            raise RowError(Problem("time-order", start=start or 0, end=end))
        return Times(start, end, duration if end is None else round(end - (start or 0), 6), channel)

    @staticmethod
    def _seconds(fields: Mapping[str, Any], name: str, unit: float) -> float | None:
        """A number of units, or a time such as 1:02.5. A decimal comma is taken too."""
        value = field_value(fields, name) if name else None
        if value is None or not (cell := str(value).strip()):
            return None
        with suppress(ValueError, OverflowError):
            parts = [*map(float, cell.replace(",", ".").split(":"))]
            seconds = math.fsum(part * 60**place for place, part in enumerate(reversed(parts)))
            # In a count of milliseconds, 1,500 has no decimal comma.
            if 0 <= min(parts) <= seconds < math.inf and len(parts) < 4 and (unit == 1 or "," not in cell):
                return round(seconds * (1 if parts[1:] else unit), 6)
        raise RowError(Problem("time", name=name, text=cell[:40]))
