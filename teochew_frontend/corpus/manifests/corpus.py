"""Going through a manifest's rows as clips, and counting what came of its decisions and speakers."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from teochew_frontend.corpus.manifests.clips import Clip
from teochew_frontend.corpus.manifests.decisions import Decision, Decisions, RowKey, file_stamp, recording_key
from teochew_frontend.corpus.manifests.layouts import NO_COLUMN
from teochew_frontend.corpus.manifests.opening import CorpusOptions, OpenedManifest, read_speakers
from teochew_frontend.corpus.manifests.reader import ClipReader
from teochew_frontend.corpus.manifests.records import Origin, record_path
from teochew_frontend.corpus.manifests.rows import BrokenRow, Layout, Row
from teochew_frontend.corpus.parallel import batches, ordered_map
from teochew_frontend.corpus.wording import counted, some_of
from teochew_frontend.errors import FileError
from teochew_frontend.files import FilePath
from teochew_frontend.files.lines import OnRead
from teochew_frontend.files.tables import Record, is_workbook
from teochew_frontend.frontend import Frontend

if TYPE_CHECKING:
    from typing_extensions import Unpack

Result = TypeVar("Result")


@dataclass
class Usage:
    """What came of the side files in a run of rows. A worker process sends one back."""

    counts: Counter[str] = field(default_factory=Counter)
    decided: list[tuple[str, RowKey, RowKey, int]] = field(default_factory=list)
    """For each decided row: the file, the key of its decisions, that of its recording, and its line."""

    def read(self, row: Row | BrokenRow, reader: ClipReader) -> Clip | BrokenRow:
        """Read a row, and count it."""
        if isinstance(row, BrokenRow):
            return row
        clip = reader.read(row)
        if clip.decided:
            self.counts["decided"] += 1
            self.decided += [(file, key, recording_key(row), row.line) for file, key in clip.decided]
        if reader.speakers and not row.accent and row.speaker not in reader.speakers:
            self.counts["unlisted"] += 1
        if clip.origin is Origin.STALE and clip.overlaid is None and clip.reading != row.reading:
            self.counts["stale"] += 1
        return clip


class Corpus:
    """Iterating gives a usable `Clip` or a `BrokenRow` for every row of a manifest, in order.

    `held` says that the caller keeps the rows in memory. Without `labels`, the manifest's own readings and its label
    record count for nothing, as in labelling it afresh.
    """

    def __init__(
        self,
        path: FilePath,
        frontend: Frontend | None = None,
        *,
        on_read: OnRead | None = None,
        held: bool = False,
        labels: bool = True,
        **options: Unpack[CorpusOptions],
    ) -> None:
        self._opened = opened = OpenedManifest(path, frontend or Frontend(), options, on_read, labels)
        self.manifest, self.record, self.files = opened.manifest, opened.record, opened.files
        self.review, self.readings, self.errors = opened.review, opened.readings, opened.errors
        self.speaker_table = opened.speaker_table
        if held:
            self.manifest.to_be_held()
        frontend, earlier = opened.frontend, opened.earlier
        self.decisions = Decisions(self.files.corrections, frontend) if opened.uses("corrections") else None
        """Those of this manifest, to which a review adds. There are none if the review is switched off."""
        heard = [earlier and earlier.heard, self.review and self.files.heard]
        self.reader = ClipReader(
            frontend,
            self.errors in ("keep", "ignore"),
            opened.brackets,
            read_speakers(self.speaker_table, frontend) if self.speaker_table else {},
            self.decisions,
            Decisions(earlier.corrections, frontend) if earlier and os.path.isfile(earlier.corrections) else None,
            [Decisions(file, frontend) for file in heard if isinstance(file, str) and os.path.isfile(file)],
            record=self.record,
            form=opened.form,
        )
        self._usage = Usage()
        self._first_use: dict[tuple[str, RowKey], tuple[RowKey, int]] = {}
        self._words_stamp: tuple[int, ...] | None = None
        self.refresh()

    @property
    def frontend(self) -> Frontend:
        """With the settings of labelling and the reviewed words, in the default accent."""
        return self.reader.frontend

    @property
    def inputs(self) -> list[str]:
        """Every file that is read, or that holds decisions, and so may not be written over."""
        own = [self.manifest.path, record_path(self.manifest.path), *filter(None, [self.speaker_table])]
        return [*own, *self.files, *(self._opened.earlier or ()), *self.frontend.settings.files]

    def refresh(self) -> bool:
        """Take in changes to this manifest's decisions and reviewed words, and say whether the files had any."""
        changed = self.decisions is not None and self.decisions.refresh()
        if (stamp := file_stamp(self.files.lexicon)) == self._words_stamp:
            return changed
        opened = self._opened
        files = [opened.earlier and opened.earlier.lexicon, opened.uses("review_lexicon") and self.files.lexicon]
        words = tuple(os.path.abspath(file) for file in files if isinstance(file, str) and os.path.isfile(file))
        settings = opened.frontend.settings
        settings = settings._replace(lexicons=(*(file for file in settings.lexicons if file not in words), *words))
        # A new one, since `with_options` would remember the words that the file had before.
        self.reader.frontend = Frontend(**settings._asdict()) if words else opened.frontend
        self.reader.reviewed_words, self._words_stamp = words, stamp
        return True

    def clip(self, row: Row, decision: Decision | None = None) -> Clip:
        """One row as it reads now, usable or not. A `decision` stands in for the one on file, as a preview."""
        return self.reader.read(row, decision)

    def clips(self) -> Iterator[Clip | BrokenRow]:
        """Like iterating, but a row that has a text is a `Clip` even if it is not usable."""
        row, usage = None, Usage()
        for row in self.manifest:
            clip = usage.read(row, self.reader)
            if usage.counts:
                self.count(usage)
                usage = Usage()
            yield clip
        if row is None:
            raise FileError("has no rows", self.manifest.path)

    def __iter__(self) -> Iterator[Clip | BrokenRow]:
        for clip in self.clips():
            if isinstance(clip, Clip) and clip.usable:
                yield clip
            else:
                yield self.rejected(clip.rejection if isinstance(clip, Clip) else clip)

    def in_batches(
        self, work: Callable[[Iterator[Clip | BrokenRow]], Result], jobs: int
    ) -> Generator[Result, None, None]:
        """What `work`, which must pickle, makes of each run of `clips`. It runs in `jobs` processes, or all for 0."""
        records = batches(self.manifest.records(), lambda record: len(record.raw))
        usage = None
        with closing(ordered_map(partial(_work_on, self.manifest.layout, self.reader, work), records, jobs)) as results:
            for result, usage in results:
                self.count(usage)
                yield result
        if usage is None:
            raise FileError("has no rows", self.manifest.path)

    def rejected(self, row: BrokenRow) -> BrokenRow:
        """Give back a row that cannot be used, or stop the run at it if that was asked for."""
        if self.errors == "raise" and getattr(row.reason, "code", "") != "excluded":
            raise FileError(row.reason, self.manifest.path, row.line)
        return row

    def count(self, usage: Usage) -> None:
        """Take note of some more rows. A decision that fits two recordings raises a `FileError`."""
        self._usage.counts.update(usage.counts)
        for file, key, recording, line in usage.decided:
            first_recording, first_line = self._first_use.setdefault((file, key), (recording, line))
            if recording[0] != first_recording[0]:
                raise FileError(
                    f"line {first_line} is another recording with the id {key[0]!r} and this text, "
                    f"and {file} does not say which it corrects: give each its own id",
                    self.manifest.path,
                    line,
                )

    @property
    def counts(self) -> Counter[str]:
        """Of the rows so far: `decided`, with an `unlisted` speaker, and with a `stale` label."""
        return self._usage.counts

    @property
    def unused_decisions(self) -> list[RowKey]:
        """Those of this manifest whose row has not come with the text that was reviewed."""
        return sorted(key for key in self.decisions or () if (self.files.corrections, key) not in self._first_use)

    def notes(self) -> list[str]:
        """What decided the readings and what deserves a look, for the user, once the rows have been read."""
        manifest, columns, counts, unused = self.manifest, self.manifest.columns, self.counts, self.unused_decisions
        rows = {name: counted(counts[name], "row") for name in ("decided", "unlisted", "stale")}
        files = " and ".join(dict.fromkeys(file for file, _ in self._first_use))
        kind = "a workbook" if is_workbook(manifest.path) else manifest.format
        notes = [
            f"Read {manifest.name} as {kind}, with the text in column {columns.text}.",
            manifest.title
            and f"Left out {counted(len(manifest.title), 'line')} above the header, from {manifest.title[0][:40]!r}.",
            *self._opened.notes,
            self.record and f"Carried over the settings, lexicons and review of labelling from {self.record.path}.",
            columns.reading and f"Used the readings in column {columns.reading}.",
            columns.accent
            and f"Took each row's accent from column {columns.accent}; --accent-column {NO_COLUMN} leaves it out.",
            *(f"Used the reviewed words in {os.path.relpath(file)}." for file in self.reader.reviewed_words),
            *(f"Used what was heard, from {file.path}." for file in self.reader.heard),
            counts["decided"] and f"Followed the review of {rows['decided']}, from {files}.",
            counts["stale"] and f"Read {rows['stale']} again, whose text has changed since labelling.",
            unused
            and f"Warning: the review is unused for {counted(len(unused), 'row')}, now changed or gone: "
            f"{some_of([name or text for name, text in unused])}.",
            counts["unlisted"]
            and f"Warning: {self.speaker_table} lacks the speaker of {rows['unlisted']}, read in the default accent.",
        ]
        return [note for note in notes if isinstance(note, str) and note]


def _work_on(
    layout: Layout, reader: ClipReader, work: Callable[[Iterator[Clip | BrokenRow]], Result], records: list[Record]
) -> tuple[Result, Usage]:
    usage = Usage()
    return work(usage.read(row, reader) for row in map(layout.parse, records)), usage
