"""Users' tables, such as lexicons, as people type them and spreadsheets save them."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from teochew_frontend.errors import FileError
from teochew_frontend.files.atomic import atomic_write
from teochew_frontend.files.lines import FilePath, display_name, read_lines
from teochew_frontend.files.records import DELIMITERS, Record, quote, read_records, split_cells

MOST_TITLE_LINES = 200


class Header(NamedTuple):
    """A table's header row, and the lines above it."""

    title: list[str]
    raw: str
    delimiter: str
    names: list[str]
    """In lower case."""

    def records(self, lines: Iterator[str]) -> Iterator[Record]:
        """The rows in the lines that follow the header."""
        return read_records(lines, self.delimiter, len(self.names), len(self.title) + 2)

    def fault_in(self, record: Record) -> str:
        """What is wrong with a row's shape, if anything. Spreadsheets add and drop empty cells at the end."""
        if record.fault or not "".join(record.cells[len(self.names) :]).strip():
            return record.fault
        return (
            f"the row has {len(record.cells)} cells but the header has {len(self.names)}: "
            f"put double quotes round a cell that holds {self.delimiter!r}"
        )


def column_name(cell: str) -> str:
    """A header cell as it is matched: letter case, padding and a comment sign do not count."""
    return cell.strip().lstrip("#").strip().lower()


def find_header(
    lines: Iterator[str], is_header: Callable[[list[str]], bool], delimiters: str = DELIMITERS
) -> Header | None:
    """Read up to the first line whose cells pass as the header."""
    title: list[str] = []
    for line in islice(lines, MOST_TITLE_LINES):
        for delimiter in sorted(delimiters, key=line.count, reverse=True):
            names = [column_name(cell) for cell in split_cells(line, delimiter) or ()]
            if is_header(names):
                return Header(title, line, delimiter, names)
        title.append(line)
    return None


def scan_table(
    path: FilePath, required: Sequence[str], optional: Sequence[str] = (), encoding: str | None = None
) -> Iterator[tuple[int, dict[str, str] | FileError]]:
    """Like `read_table`, but a faulty row yields its error, and reading goes on."""
    name = display_name(path)
    lines = read_lines(path, encoding)
    header = _required_header(name, lines, required, optional)
    names, width = header.names, len(header.names)
    empty = dict.fromkeys([*names, *optional], "")
    for record in header.records(lines):
        if _is_filler(record, header):
            continue
        if (record.fault or len(record.cells) > width) and (fault := header.fault_in(record)):
            yield record.line, FileError(f"{name}:{record.line}: {fault}")
        else:
            cells = empty.copy()
            cells.update(zip(names, map(str.strip, record.cells), strict=False))
            yield record.line, cells


def read_table(
    path: FilePath, required: Sequence[str], optional: Sequence[str] = (), encoding: str | None = None
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's line number and stripped cells, by lower-case column name. An absent optional column is empty.

    Cells are separated by tabs, commas or semicolons. Blank rows, `#` comments and a title are skipped.
    """
    for line, cells in scan_table(path, required, optional, encoding):
        if isinstance(cells, FileError):
            raise cells
        yield line, cells


def _required_header(name: str, lines: Iterator[str], required: Sequence[str], optional: Sequence[str]) -> Header:
    header = find_header(lines, set(required).issubset)
    if header is None:
        raise FileError(
            f"{name}: the header is missing: a line above the rows must name the columns {', '.join(required)}, "
            "separated by tabs, commas or semicolons"
        )
    for column in (*required, *optional):
        if header.names.count(column) > 1:
            raise FileError(f"{name}:{len(header.title) + 1}: two columns are named {column}: rename one")
    return header


def _is_filler(record: Record, header: Header) -> bool:
    """Whether a row is blank, a comment, or the header again, as in files that were joined."""
    first = record.cells[0].strip()
    if not first:
        return not "".join(record.cells).strip()
    return record.raw.lstrip().startswith("#") or record.raw == header.raw


class EditableTable:
    """A whole table in memory. Change, add, drop or sort `rows`; a new key becomes a new column.

    A row that is not changed is written back as it was. A comment stays above the row that it was above, or
    moves to the end if that row is dropped or replaced by another dict.
    """

    def __init__(self, path: FilePath, required: Sequence[str], encoding: str | None = None) -> None:
        name = display_name(path)
        if os.path.exists(path) and any(map(str.strip, read_lines(path, encoding))):
            lines = read_lines(path, encoding)
        else:
            lines = iter([("," if name.lower().endswith(".csv") else "\t").join(required)])
        self._header = header = _required_header(name, lines, required, ())
        self.rows: list[dict[str, str]] = []
        self._originals: dict[int, _Original] = {}
        self._last_lines: list[str] = []
        for record in header.records(lines):
            if _is_filler(record, header):
                self._last_lines.append(record.raw)
                continue
            if fault := header.fault_in(record):
                raise FileError(f"{name}:{record.line}: {fault}")
            row = dict(zip(self._keys(), map(str.strip, record.cells + [""] * len(header.names)), strict=False))
            self.rows.append(row)
            self._originals[id(row)] = _Original(row, row.copy(), record.raw, self._last_lines)
            self._last_lines = []

    def _keys(self) -> list[str]:
        """The column names, with a position for each that is empty or repeated."""
        names = self._header.names
        return [name if name and names.index(name) == at else f"column {at + 1}" for at, name in enumerate(names)]

    @property
    def delimiter(self) -> str:
        return self._header.delimiter

    def lines(self) -> Iterator[str]:
        """The table as it would be saved."""
        delimiter, keys = self.delimiter, self._keys()
        added = [key for key in dict.fromkeys(k for row in self.rows for k in row if row[k]) if key not in keys]
        yield from self._header.title
        yield delimiter.join([self._header.raw, *added])
        unwritten = dict(self._originals)
        for row in self.rows:
            original = unwritten.pop(id(row), None)
            if original:
                yield from original.lines_above
            if original and original.cells == row and not added:
                yield original.raw
            else:
                yield _spelled([row.get(key, "") for key in keys + added], delimiter)
        for original in unwritten.values():
            yield from original.lines_above
        yield from self._last_lines


class _Original(NamedTuple):
    row: dict[str, str]
    """Held so that no other object takes its `id`."""
    cells: dict[str, str]
    raw: str
    lines_above: list[str]


def _spelled(cells: list[str], delimiter: str) -> str:
    first, *others = (quote(cell, delimiter) for cell in cells)
    return delimiter.join([f'"{first}"' if first.startswith("#") else first, *others])


@contextmanager
def edit_table(path: FilePath, required: Sequence[str], encoding: str | None = None) -> Iterator[EditableTable]:
    """Open a table, or start one, and save it atomically if the block succeeds.

    It is saved in `encoding`, or else as UTF-8: with a byte order mark if it is CSV, or Excel would misread it.
    """
    table = EditableTable(path, required, encoding)
    yield table
    with atomic_write(path, encoding or ("utf-8" if table.delimiter == "\t" else "utf-8-sig")) as stream:
        stream.writelines(line + "\n" for line in table.lines())
