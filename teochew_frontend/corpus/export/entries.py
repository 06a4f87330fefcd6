"""From a manifest's records to their lines in a trainer's files. Worker processes do this, so it keeps no state."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from teochew_frontend.corpus.export.items import Conversion, Item, Placer
from teochew_frontend.corpus.export.targets import TARGETS, Target
from teochew_frontend.corpus.manifests import BrokenRow, Clip, Manifest, RowError
from teochew_frontend.corpus.manifests.corpus import Usage
from teochew_frontend.corpus.manifests.reader import ClipReader
from teochew_frontend.errors import FileError
from teochew_frontend.files.tables import Record


class ExportEntry(NamedTuple):
    """A clip that is exported unless an earlier one has its name or its audio, or its cut fails."""

    name: str
    lines: list[str]
    speaker: str
    audio: str
    start: float | None
    seconds: float | None
    recording: str
    """Its audio as it was found, or else as it is written."""
    part: str
    is_found: bool
    place: str
    conversion: Conversion | None
    is_incomplete: bool


@dataclass
class Batch:
    """What came of some records."""

    records: list[Record]
    entries: list[ExportEntry | BrokenRow] = field(default_factory=list)
    collected: set[object] = field(default_factory=set)
    usage: Usage = field(default_factory=Usage)


@dataclass(frozen=True)
class EntryMaker:
    """The choices of one export."""

    to: str
    manifest: Manifest
    reader: ClipReader
    folder: str
    vocabulary: frozenset[str] | None
    max_length: int | None
    max_seconds: float | None
    rate: int | None
    role_tokens: bool
    has_parts: bool
    standardized: bool
    script: str | None

    @property
    def target(self) -> Target:
        return TARGETS[self.to]

    @cached_property
    def _placer(self) -> Placer:
        needs = self.target.audio
        needs = needs if self.max_seconds is None else needs._replace(max_seconds=self.max_seconds)
        return Placer(needs, self.folder, self.rate, self.has_parts)

    def __call__(self, records: list[Record], attempt: int = 0) -> Batch:
        batch = Batch(records)
        for row in map(self.manifest.layout.parse, records):
            clip = batch.usage.read(row, self.reader)
            if isinstance(clip, BrokenRow):
                batch.entries.append(clip)
                continue
            try:
                batch.entries.append(self._entry(clip, attempt, batch.collected) if clip.usable else clip.rejection)
            except (FileError, RowError) as error:
                batch.entries.append(BrokenRow(row.line, str(error), row.raw))
        return batch

    def _entry(self, clip: Clip, attempt: int, collected: set[object]) -> ExportEntry:
        target, times = self.target, self.manifest.times(clip.row)
        item = Item(clip, self.manifest, self.role_tokens, self.standardized, self.script)
        self._placer.place(item, times, attempt)
        most = target.max_length if self.max_length is None else self.max_length
        if most or self.vocabulary is not None:
            self._check(target.tokens(item), most)
        entry = ExportEntry(
            target.name(item),
            [line(item) for line in target.lines.values()],
            target.speaker(item),
            item.audio,
            item.start,
            item.seconds,
            item.found_audio or item.written_audio,
            item.part if times.channel is None else f"{item.part}-{times.channel}",
            bool(item.found_audio),
            item.place,
            item.conversion,
            bool(clip.problem),
        )
        collected.update(target.collect(item))
        return entry

    def _check(self, tokens: Collection[str], most: int) -> None:
        """Refuse tokens that the trainer would lose, or a clip that it would drop for their length."""
        if self.vocabulary is not None and (lacking := set(tokens).difference(self.vocabulary, " ")):
            raise FileError(
                f"the vocabulary file lacks {' '.join(dict.fromkeys(filter(lacking.__contains__, tokens)))}"
            )
        if most and (length := len(tokens if isinstance(tokens, str) else " ".join(tokens))) > most:
            raise FileError(f"the phones take {length} characters, but the --max-length is {most}")
