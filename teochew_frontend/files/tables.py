"""Users' tables, as people type them and spreadsheets save them."""

import csv
import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from typing import NamedTuple

from teochew_frontend.errors import FileError
from teochew_frontend.files.lines import FilePath, OnRead, encoding_of, read_lines, suffix_of
from teochew_frontend.files.outputs import atomic_write

DELIMITERS = "\t,;"
MOST_TITLE_LINES = 200
MOST_RECORD_LINES = 100


class Record(NamedTuple):
    """One row of a table. A quoted cell may carry it over several lines."""

    line: int
    raw: str
    cells: list[str]
    fault: str = ""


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


def is_workbook(path: FilePath) -> bool:
    """Whether a file is read as an Excel workbook."""
    return os.fspath(path).lower().endswith((".xlsx", ".xlsm")) and os.path.isfile(path)


def table_lines(path: FilePath, encoding: str | None = None, *, on_read: OnRead | None = None) -> Iterator[str]:
    """Like `read_lines`, but a workbook's rows come as tab-separated lines, one for each."""
    if not is_workbook(path):
        return read_lines(path, encoding, on_read=on_read)
    if sys.version_info < (3, 11):
        raise FileError("reading a workbook needs Python 3.11 or later: save the sheet as CSV (UTF-8)", path)
    from teochew_frontend.files.workbooks import workbook_rows

    return ("\t".join(quote(" ".join(cell.splitlines()), "\t") for cell in row) for row in workbook_rows(path))


def split_cells(line: str, delimiter: str) -> list[str] | None:
    """The cells of one line, or None if it leaves a quote open."""
    if '"' not in line:
        return line.split(delimiter)
    reader = csv.reader([line, ""], delimiter=delimiter, skipinitialspace=True)
    with suppress(csv.Error):
        cells = next(reader)
        return cells if reader.line_num == 1 else None
    return None


def read_records(lines: Iterable[str], delimiter: str, width: int, first_line: int = 1) -> Iterator[Record]:
    """Every line, in one record or another. A stray quote never joins rows in silence."""
    source = iter(lines)
    ahead: deque[str] = deque()
    number = first_line
    while (line := ahead.popleft() if ahead else next(source, None)) is not None:
        if (cells := split_cells(line, delimiter)) is not None:
            yield Record(number, line, cells)
        else:
            ahead.extend(islice(source, MOST_RECORD_LINES - 1 - len(ahead)))
            record = _record_with_open_quote(number, [line, *ahead], delimiter, width)
            for _ in range(record.raw.count("\n")):
                ahead.popleft()
                number += 1
            yield record
        number += 1


def _record_with_open_quote(number: int, lines: list[str], delimiter: str, width: int) -> Record:
    reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True, strict=True)
    with suppress(csv.Error):
        cells, taken = next(reader), lines[: reader.line_num]
        # Two stray quotes swallow the delimiters of at least one whole row.
        if len(cells) <= width and not any(cell.count(delimiter) >= width - 1 for cell in cells if "\n" in cell):
            return Record(number, "\n".join(taken), cells)
        if delimiter != "\t":
            fault = f"a quote joins lines {number} to {number + len(taken) - 1}, which look like rows of their own"
            return Record(number, "\n".join(taken), cells, fault)
    # Most programs write tab-separated text without quoting, so there a quote may be just a character.
    limits = f"{MOST_RECORD_LINES} lines and {csv.field_size_limit():,} characters"
    fault = "" if delimiter == "\t" else f"a quoted cell is not closed properly within {limits}"
    return Record(number, lines[0], lines[0].split(delimiter), fault)


def quote(cell: str, delimiter: str) -> str:
    """A cell as it must be written for `csv` and spreadsheets to read it back."""
    if delimiter in cell or '"' in cell or "\n" in cell:
        return '"' + cell.replace('"', '""') + '"'
    return cell


def as_text(cell: str) -> str:
    """A cell that a spreadsheet does not run as a formula. Our readers strip the space again."""
    return f" {cell}" if cell.startswith(("=", "+", "-", "@")) else cell


def table_line(cells: Iterable[object], delimiter: str = "\t") -> str:
    """Cells as a row of a table that we write, without a line end."""
    return delimiter.join(quote(as_text(str(cell)), delimiter) for cell in cells)


def column_name(cell: str) -> str:
    """A header cell as it is matched: letter case, padding and a comment sign do not count."""
    return cell.strip().lstrip("#").strip().lower()


def distinct_names(names: Sequence[str], prefix: str = "") -> list[str]:
    """Column names, with the prefix and a position from 1 for each that is empty or repeated."""
    first = {name: at for at, name in reversed([*enumerate(names, 1)]) if name}
    return [name if first.get(name) == at else f"{prefix}{at}" for at, name in enumerate(names, 1)]


def find_header(
    lines: Iterator[str], is_header: Callable[[list[str]], bool], delimiters: str = DELIMITERS
) -> Header | None:
    """Read up to the header: the first line that names the columns which are needed. What is above it is a title."""
    title: list[str] = []
    for line in islice(lines, MOST_TITLE_LINES + 1):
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
    lines = table_lines(path, encoding)
    header = _required_header(path, lines, required, optional)
    names, width = header.names, len(header.names)
    empty = dict.fromkeys([*names, *optional], "")
    for record in header.records(lines):
        if _is_filler(record, header):
            continue
        if (record.fault or len(record.cells) > width) and (fault := header.fault_in(record)):
            yield record.line, FileError(fault, path, record.line)
        else:
            cells = empty.copy()
            cells.update(zip(names, map(str.strip, record.cells), strict=False))
            yield record.line, cells


def read_table(
    path: FilePath, required: Sequence[str], optional: Sequence[str] = (), encoding: str | None = None
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's line number and stripped cells, by lower-case column name. An absent optional column is empty.

    Cells are separated by tabs, commas or semicolons, or are a workbook's.
    Blank rows, `#` comments and a title are skipped.
    """
    for line, cells in scan_table(path, required, optional, encoding):
        if isinstance(cells, FileError):
            raise cells
        yield line, cells


def _required_header(path: FilePath, lines: Iterator[str], required: Sequence[str], optional: Sequence[str]) -> Header:
    header = find_header(lines, set(required).issubset)
    if header is None:
        raise FileError(
            f"the header is missing: a line above the rows must name the columns {', '.join(required)}, "
            f"separated by tabs, commas or semicolons, under at most {MOST_TITLE_LINES} other lines",
            path,
        )
    for column in (*required, *optional):
        if header.names.count(column) > 1:
            raise FileError(f"two columns are named {column}: rename one", path, len(header.title) + 1)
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
        if os.path.exists(path) and any(map(str.strip, table_lines(path, encoding))):
            lines = table_lines(path, encoding)
        else:
            lines = iter([("," if suffix_of(path) == ".csv" else "\t").join(required)])
        self._header = header = _required_header(path, lines, required, ())
        self._keys = distinct_names(header.names, "column ")
        self.rows: list[dict[str, str]] = []
        self._originals: dict[int, _Original] = {}
        self._last_lines: list[str] = []
        for record in header.records(lines):
            if _is_filler(record, header):
                self._last_lines.append(record.raw)
                continue
            if fault := header.fault_in(record):
                raise FileError(fault, path, record.line)
            row = dict(zip(self._keys, map(str.strip, record.cells + [""] * len(header.names)), strict=False))
            self.rows.append(row)
            self._originals[id(row)] = _Original(row, row.copy(), record.raw, self._last_lines)
            self._last_lines = []

    @property
    def title(self) -> list[str]:
        """The lines above the header, which may be changed too."""
        return self._header.title

    @property
    def delimiter(self) -> str:
        return self._header.delimiter

    def lines(self) -> Iterator[str]:
        """The table as it would be saved."""
        delimiter, keys = self.delimiter, self._keys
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

    It keeps its encoding, so the other rows keep their bytes. CSV in UTF-8 gets a byte order mark, for Excel.
    """
    if suffix_of(path) in (".xlsx", ".xlsm"):
        raise FileError("a workbook is only read, never changed: save it as CSV (UTF-8) and name that", path)
    table = EditableTable(path, required, encoding)
    saved_in = encoding_of(path, encoding) if os.path.exists(path) else "utf-8"
    yield table
    with atomic_write(path, "utf-8-sig" if saved_in == "utf-8" and table.delimiter != "\t" else saved_in) as stream:
        stream.writelines(line + "\n" for line in table.lines())
