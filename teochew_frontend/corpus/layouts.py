"""The shapes of manifests: how each cuts lines into rows, and rows into fields."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from teochew_frontend.corpus.rows import BrokenRow, Columns, Row
from teochew_frontend.errors import FileError
from teochew_frontend.files.tables import Record, read_records, split_cells

FORMATS = ("csv", "tsv", "jsonl", "pipe", "kaldi", "lines")


@dataclass(frozen=True)
class Layout:
    """Plain lines, and the base of the other shapes. A layout is small, and pickles for worker processes."""

    format: str = "lines"
    names: tuple[str, ...] = ("text",)
    """The fields: those of the first rows, in JSON Lines."""
    columns: Columns = Columns(text="text")  # noqa: RUF009 (it is immutable)

    def records(self, lines: Iterable[str], first_line: int) -> Iterator[Record]:
        """The rows as they are written. Blank lines are not rows."""
        return (Record(number, line, []) for number, line in enumerate(lines, first_line) if line.strip())

    def parse(self, record: Record) -> Row | BrokenRow:
        """The row in a record, or what is wrong with it."""
        try:
            fields = self.fields(record)
            id_, text, audio, speaker, reading, accent = self._values(fields)
        except FileError as error:
            return BrokenRow(record.line, str(error), record.raw)
        return Row(record.line, id_, text, audio, speaker, reading, accent, fields, record.raw)

    def fields(self, record: Record) -> dict[str, Any]:
        """A record's fields by name. A broken one raises a `FileError`."""
        return {"text": record.raw}

    def _values(self, fields: dict[str, Any]) -> list[str]:
        return [fields[column].strip() if column else "" for column in self.columns]


@dataclass(frozen=True)
class KaldiLayout(Layout):
    """An id, white space, and the text."""

    def fields(self, record: Record) -> dict[str, Any]:
        id_, *text = record.raw.split(maxsplit=1)
        if not text and not id_.isascii():
            raise FileError("the row needs an id, a space and the text")
        return {"id": id_, "text": "".join(text)}


@dataclass(frozen=True)
class DelimitedLayout(Layout):
    """Cells between delimiters."""

    delimiter: str = ","
    header: str | None = None

    def records(self, lines: Iterable[str], first_line: int) -> Iterator[Record]:
        if self.format == "pipe":
            records: Iterator[Record] = (
                Record(n, line, cells_of(line, "|")) for n, line in enumerate(lines, first_line)
            )
        else:
            records = read_records(lines, self.delimiter, len(self.names), first_line)
        # The header comes again where files were joined.
        return (record for record in records if record.raw != self.header and any(map(str.strip, record.cells)))

    def fields(self, record: Record) -> dict[str, Any]:
        cells, width = record.cells, len(self.names)
        if record.fault:
            raise FileError(record.fault)
        if len(cells) != width and (len(cells) < width or any(map(str.strip, cells[width:]))):
            raise FileError(f"the row has {len(cells)} fields, not {width}")
        return dict(zip(self.names, cells, strict=False))


@dataclass(frozen=True)
class JsonLayout(Layout):
    """One JSON object a line."""

    def fields(self, record: Record) -> dict[str, Any]:
        try:
            fields = json.loads(record.raw)
        except (ValueError, RecursionError) as error:
            raise FileError(f"the row is not JSON: {error}") from None
        if not isinstance(fields, dict):
            raise FileError("the row is not a JSON object")
        return fields

    @cached_property
    def _paths(self) -> list[list[str]]:
        return [column.split(".") if column else [] for column in self.columns]

    def _values(self, fields: dict[str, Any]) -> list[str]:
        values = [
            fields[column] if column in fields else nested_value(fields, path) if path else None
            for column, path in zip(self.columns, self._paths, strict=True)
        ]
        if not isinstance(values[Columns._fields.index("text")], str):
            raise FileError(f"the row has no string under {self.columns.text!r}")
        if self.columns.text == "supervisions.0.text" and nested_value(fields, ["supervisions", "1"]):
            raise FileError("the cut has several supervisions: use the supervisions' own manifest")
        return ["" if value is None else str(value).strip() for value in values]


def cells_of(line: str, delimiter: str) -> list[str]:
    """The cells of one line. Most pipe lists know no quoting, so there it counts only if the first cell has it."""
    bare = line.split(delimiter)
    if '"' not in line or (delimiter == "|" and not line.startswith('"')):
        return bare
    return split_cells(line, delimiter) or bare


def nested_value(value: Any, path: Iterable[str]) -> Any:
    """What lies at a path of keys and list indexes in JSON, or None."""
    for step in path:
        if isinstance(value, list) and step.isdecimal() and int(step) < len(value):
            value = value[int(step)]
        elif isinstance(value, dict):
            value = value.get(step)
        else:
            return None
    return value
