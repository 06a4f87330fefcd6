"""A manifest's rows, and how each format cuts lines into rows and rows into fields."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from teochew_frontend.corpus.manifests.problems import Problem, RowError
from teochew_frontend.files.tables import Record, read_records, split_cells

CUT_TEXT = "supervisions.0.text"
"""Where a Lhotse cut has its text."""
KALDI_ID = re.compile(r"(?=\S*[0-9_])[A-Za-z0-9][A-Za-z0-9_./#+-]*|(?!.{256})\w+[_-][A-Za-z_-]*[0-9][A-Za-z0-9_-]*")


class Row(NamedTuple):
    """One clip or sentence. What the manifest does not give is an empty string, and the text may be empty too."""

    line: int
    id: str
    text: str
    audio: str
    """The path as it is written. `Manifest.audio_path` finds the file."""
    speaker: str
    reading: str
    """A reading that the manifest already has."""
    accent: str
    fields: Mapping[str, Any]
    """Every field, by its name as written, or by its position from "1" where there is no header."""
    raw: str

    @property
    def name(self) -> str:
        """What to call the row: its id, or else its audio path, or else its line number."""
        return self.id or self.audio or str(self.line)


class BrokenRow(NamedTuple):
    """A row that cannot be used, as it was written, and why. The reader's reasons are each a `Problem`."""

    line: int
    reason: str
    raw: str

    def to_dict(self) -> dict[str, object]:
        """The row as a rejects file has it."""
        return {"line": self.line, "reason": self.reason, "row": self.raw}


class Columns(NamedTuple):
    """Which field has which role. A nested JSON field is named with dots, as in `custom.pengim`."""

    id: str | None = None
    text: str | None = None
    audio: str | None = None
    speaker: str | None = None
    reading: str | None = None
    accent: str | None = None


@dataclass(frozen=True)
class Layout:
    """Plain lines, and the base of the other shapes. A layout is small, and pickles for worker processes."""

    format: str = "lines"
    names: tuple[str, ...] = ("text",)
    """The fields: those of the first rows, in JSON Lines."""
    columns: Columns = Columns(text="text")  # noqa: RUF009 (it is immutable)
    header: str | None = None

    def records(self, lines: Iterable[str], first_line: int) -> Iterator[Record]:
        """The rows as they are written. Blank lines are not rows."""
        return (Record(number, line, []) for number, line in enumerate(lines, first_line) if line.strip())

    def parse(self, record: Record) -> Row | BrokenRow:
        """The row in a record, or what is wrong with it."""
        try:
            fields = self.fields(record)
            id_, text, audio, speaker, reading, accent = self._values(fields)
        except RowError as error:
            return BrokenRow(record.line, error.problem, record.raw)
        return Row(record.line, id_, text, audio, speaker, reading, accent, fields, record.raw)

    def fields(self, record: Record) -> dict[str, Any]:
        """A record's fields by name. A broken one raises a `RowError`."""
        return {"text": record.raw}

    def _values(self, fields: dict[str, Any]) -> list[str]:
        return [fields[column].strip() if column else "" for column in self.columns]


@dataclass(frozen=True)
class KaldiLayout(Layout):
    """An id, white space, and the text."""

    any_id: bool = True
    """Whether the format is certain, so that the first word is an id whatever it looks like."""

    def fields(self, record: Record) -> dict[str, Any]:
        id_, *text = record.raw.split(maxsplit=1)
        if not ((text or id_.isascii()) and (self.any_id or KALDI_ID.fullmatch(id_))):
            raise RowError(Problem("no-id"))
        return {"id": id_, "text": "".join(text)}


@dataclass(frozen=True)
class TableLayout(Layout):
    """Cells between delimiters."""

    delimiter: str = ","

    def records(self, lines: Iterable[str], first_line: int) -> Iterator[Record]:
        records: Iterator[Record]
        if self.format == "pipe":
            records = (Record(number, line, cells_of(line, "|")) for number, line in enumerate(lines, first_line))
        else:
            records = read_records(lines, self.delimiter, len(self.names), first_line)
        # The header comes again where files were joined.
        return (record for record in records if record.raw != self.header and any(map(str.strip, record.cells)))

    def fields(self, record: Record) -> dict[str, Any]:
        cells, width = record.cells, len(self.names)
        if record.fault:
            raise RowError(Problem("quote", detail=record.fault))
        if len(cells) != width and (len(cells) < width or any(map(str.strip, cells[width:]))):
            if width > 1 or self.format != "csv":
                raise RowError(Problem("fields", count=len(cells), expected=width))
            cells = [self.delimiter.join(cells)]  # where there is one column, a comma is part of the sentence
        return dict(zip(self.names, cells, strict=False))


@dataclass(frozen=True)
class JsonLayout(Layout):
    """One JSON object a line."""

    def fields(self, record: Record) -> dict[str, Any]:
        try:
            fields = json.loads(record.raw)
        except (ValueError, RecursionError) as error:
            raise RowError(Problem("json", detail=str(error))) from None
        if not isinstance(fields, dict):
            raise RowError(Problem("json", detail="it does not start with {"))
        return fields

    @cached_property
    def _is_of_cuts(self) -> bool:
        return self.columns.text == CUT_TEXT

    def _values(self, fields: dict[str, Any]) -> list[str]:
        values = [field_value(fields, column) if column else None for column in self.columns]
        if not isinstance(Columns._make(values).text, str):
            raise RowError(Problem("no-text", column=self.columns.text))
        if self._is_of_cuts and field_value(fields, "supervisions.1"):
            raise RowError(Problem("supervisions"))
        return ["" if value is None else str(value).strip() for value in values]


def cells_of(line: str, delimiter: str) -> list[str]:
    """The cells of one line. Most pipe lists know no quoting, so there it counts only if the first cell has it."""
    is_quoted = delimiter != "|" or line.startswith('"')
    return (is_quoted and split_cells(line, delimiter)) or line.split(delimiter)


def field_value(fields: Any, name: str) -> Any:
    """A field by its name, which may be a dotted path of JSON keys and list indexes. An absent one is None."""
    if isinstance(fields, dict) and name in fields:
        return fields[name]
    for step in name.split("."):
        if isinstance(fields, list) and step.isdecimal() and int(step) < len(fields):
            fields = fields[int(step)]
        elif isinstance(fields, dict):
            fields = fields.get(step)
        else:
            return None
    return fields
