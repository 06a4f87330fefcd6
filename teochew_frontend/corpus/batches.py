"""Labelling a manifest's rows a batch at a time, which is the work that is sent to other processes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from teochew_frontend.corpus.labeller import Label, label_text
from teochew_frontend.corpus.layouts import Layout
from teochew_frontend.corpus.preparation import Preparer, Usage
from teochew_frontend.corpus.rows import BrokenRow, Row
from teochew_frontend.corpus.writers import Writer
from teochew_frontend.errors import TeochewError
from teochew_frontend.files.tables import Record
from teochew_frontend.frontend import Frontend

_BATCH_ROWS = 1000
_BATCH_CHARACTERS = 250_000


def batches(records: Iterable[Record]) -> Iterator[list[Record]]:
    """Runs of records that are small in rows and in characters."""
    batch: list[Record] = []
    size = 0
    for record in records:
        batch.append(record)
        size += len(record.raw)
        if len(batch) == _BATCH_ROWS or size > _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


@dataclass
class LabelledBatch:
    lines: list[str] = field(default_factory=list)
    rejects: list[BrokenRow] = field(default_factory=list)
    incomplete: list[BrokenRow] = field(default_factory=list)
    """Rows among `lines` that have unreadable text."""
    usage: Usage = field(default_factory=Usage)


@dataclass(frozen=True)
class BatchLabeller:
    """Everything that it takes to turn records into lines of output."""

    layout: Layout
    writer: Writer
    frontend: Frontend
    preparer: Preparer
    confidence: bool
    keep_incomplete: bool

    def __call__(self, records: list[Record]) -> LabelledBatch:
        batch = LabelledBatch()
        for row in map(self.layout.parse, records):
            if isinstance(row, BrokenRow):
                batch.rejects.append(row)
                continue
            try:
                frontend, text = self.preparer.prepare(row, self.frontend, batch.usage)
                self._add(row, label_text(frontend, text, self.confidence), batch)
            except TeochewError as error:
                batch.rejects.append(BrokenRow(row.line, str(error), row.raw))
        return batch

    def _add(self, row: Row, label: Label, batch: LabelledBatch) -> None:
        if label.problem and not (self.keep_incomplete and label.reading):
            batch.rejects.append(BrokenRow(row.line, label.problem, row.raw))
            return
        values = (label.reading, label.confidence) if self.confidence else (label.reading,)
        batch.lines.append(self.writer.spell(row, values) + "\n")
        if label.problem:
            batch.incomplete.append(BrokenRow(row.line, label.problem, row.raw))
