"""The rows of a corpus that can be listened to, and why the others cannot."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from teochew_frontend.corpus import audio
from teochew_frontend.corpus.listening.choices import Slot, SlotMaker, SoundChoice
from teochew_frontend.corpus.listening.workspace import Part
from teochew_frontend.corpus.manifests import (
    BrokenRow,
    Clip,
    Corpus,
    Decision,
    RowError,
    RowKey,
    recording_key,
    row_key,
)
from teochew_frontend.errors import FileError

MOST_SECONDS = 60
SKIPPED = "skipped"


class ReportRow(NamedTuple):
    """A row of the report: a syllable `changed` or `confirmed`, or a clip `misfit`, `unaligned` or `skipped`."""

    line: int
    id: str
    text: str
    kind: str
    detail: str = ""
    character: str = ""
    ours: str = ""
    heard: str = ""


@dataclass(eq=False, slots=True)
class Take:
    """A clip, as far as listening needs it. Its `speaker` is a number for one voice in one accent."""

    line: int
    name: str
    key: RowKey
    speaker: int
    speaker_name: str
    accent: str
    slots: list[Slot]
    part: Part
    audio: Path

    @property
    def choices(self) -> list[SoundChoice]:
        return [slot.choice for slot in self.slots]

    def finding(self, kind: str, *details: str) -> ReportRow:
        return ReportRow(self.line, self.name, self.key[1], kind, *details)


class Takes:
    """Each row of a corpus is either among the `usable` takes or in the `findings`."""

    def __init__(self, corpus: Corpus, copy_of: Callable[[Part], Path]) -> None:
        self.usable: list[Take] = []
        self.findings: list[ReportRow] = []
        self._corpus, self._copy_of = corpus, copy_of
        self._slot_maker = SlotMaker(corpus.frontend.language)
        self._probe = cache(audio.probe)
        self._speakers: dict[tuple[str, str], int] = {}
        rows_with_key: Counter[RowKey] = Counter()
        keyed = []
        for clip in corpus.clips():
            if isinstance(clip, BrokenRow):
                self._skip(clip, "", "")
                continue
            row = clip.row._replace(text=clip.text)
            keys = row_key(row), recording_key(row)
            rows_with_key.update(set(keys))
            try:
                keyed.append((self._take(clip, keys[0]), keys))
            except (RowError, FileError) as error:
                self._skip(
                    BrokenRow(row.line, str(error), row.raw) if not clip.problem else clip.rejection, row.name, row.text
                )
        for take, keys in keyed:
            # What was heard in one recording must not reach another row with its id and text.
            if key := next((key for key in keys if rows_with_key[key] == 1), None):
                take.key = key
                self.usable.append(take)
            else:
                self.findings.append(take.finding(SKIPPED, "another row has this id and text: give each its own id"))

    def drop(self, faults: Mapping[Path, str]) -> None:
        """Leave out the takes whose audio turned out to be faulty."""
        for take in self.usable:
            if take.audio in faults:
                self._skip(BrokenRow(take.line, faults[take.audio], ""), take.name, take.key[1])
        self.usable = [take for take in self.usable if take.audio not in faults]

    def _skip(self, row: BrokenRow, name: str, text: str) -> None:
        self.findings.append(ReportRow(row.line, name, text, SKIPPED, self._corpus.rejected(row).reason))

    def _take(self, clip: Clip, key: RowKey) -> Take:
        if clip.problem and (clip.unknown or not clip.usable):
            raise RowError(clip.problem)
        manifest, row = self._corpus.manifest, clip.row
        if not (path := manifest.audio_path(row)):
            name = manifest.audio_name(row)
            raise FileError(
                f"the audio {name} was not found" if name else "the row names no audio: pass --audio-column"
            )
        recording, times = self._probe(path), manifest.times(row)
        part = Part(recording, times.channel, *(times.within(recording.seconds) or (0.0, None)))
        if part.seconds > MOST_SECONDS:
            raise FileError(f"the clip lasts {part.seconds:.0f} s, and the limit is {MOST_SECONDS}: split it")
        accent = clip.stamped(Decision()).accent
        speaker = self._speakers.setdefault((row.speaker, accent), len(self._speakers))
        slots = self._slot_maker.slots(clip)
        return Take(row.line, row.name, key, speaker, row.speaker, accent, slots, part, self._copy_of(part))
