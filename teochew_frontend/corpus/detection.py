"""Finding a manifest's layout from its name and its first lines."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from teochew_frontend.corpus.columns import HAN, find_columns, find_field, is_usual_name
from teochew_frontend.corpus.layouts import DelimitedLayout, JsonLayout, KaldiLayout, Layout, cells_of
from teochew_frontend.corpus.rows import Columns
from teochew_frontend.errors import FileError
from teochew_frontend.files import FilePath
from teochew_frontend.files.tables import MOST_TITLE_LINES

_FORMAT_OF_SUFFIX = {".csv": "csv", ".tsv": "tsv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl"}
_FORMAT_OF_DELIMITER = {"\t": "tsv", "|": "pipe", ",": "csv", ";": "csv"}
_KALDI_ID = re.compile(r"\s*(?:(?=\S*[0-9_-])[A-Za-z0-9][A-Za-z0-9_./#+-]*|\w+[_-][A-Za-z_-]*[0-9][\w-]*)(?:\s|$)")
_COLUMN_NAME = re.compile(r"[A-Za-z][A-Za-z_ ()-]+[0-9]?")
# Sentences have commas too, even after a Latin word or inside a number.
_ID_AND_COMMA = re.compile(r'(?![A-Za-z]+[,;]|[0-9]+,[0-9]{3})"?[\w./\\:-]+"?[,;]', re.ASCII)
_ID_OR_SENTENCE = re.compile("[0-9.。？！，]")
_FILE_SUFFIX = re.compile(r"\.\w{3}")
_MOST_DOUBTFUL_TITLE_LINES = 5
_MOST_JSON_DEPTH = 4


def format_of_name(path: FilePath) -> str | None:
    """The format that a file's name suggests."""
    name = os.path.basename(path).lower().removesuffix(".gz")
    return "kaldi" if name == "text" else _FORMAT_OF_SUFFIX.get(os.path.splitext(name)[1])


def detect_layout(head: Sequence[str], path: FilePath, format: str | None, asked: Columns) -> tuple[Layout, int]:
    """The layout, and how many lines come before the first row. Content counts for more than the file's name."""
    lines = [line for line in head if line.strip()]
    hint = format or format_of_name(path)
    if format == "jsonl" or (not format and lines and _looks_like_json(lines, hint)):
        return _json_layout(lines, asked), 0
    if format not in ("kaldi", "lines") and lines:
        delimiters = [d for d, name in _FORMAT_OF_DELIMITER.items() if format in (None, name)]
        if found := _table_with_header(head, delimiters, asked, hint in ("csv", "tsv", "pipe")):
            return found
        if hint != "kaldi" and (delimiter := _delimiter_without_header(lines, delimiters, hint, bool(format))):
            return _table(head, delimiter, None, asked), 0
    if hint == "kaldi" or (not format and _is_most([line for line in lines if _KALDI_ID.match(line)], lines)):
        layout: Layout = KaldiLayout("kaldi", ("id", "text"))
    else:
        layout = Layout()
    return _with_columns(layout, lines, asked, named=True), 0


def _looks_like_json(lines: Sequence[str], hint: str | None) -> bool:
    return hint == "jsonl" or _is_most([line for line in lines if re.match(r'\s*\{\s*"', line)], lines)


def _json_layout(lines: Sequence[str], asked: Columns) -> Layout:
    layout = JsonLayout("jsonl")
    sample: dict[str, list[str]] = {}
    if not lines:
        return layout
    if not lines[0].lstrip().startswith("["):
        for fields in _sound_rows(layout, lines):
            for name, value in _leaves(fields, ""):
                sample.setdefault(name, []).append(value if isinstance(value, str) else "")
    if not sample:
        raise FileError("is not JSON Lines, which has one whole object on each line (`jq -c '.[]'` converts an array)")
    return replace(layout, names=tuple(sample), columns=find_columns(sample, asked, named=True))


def _leaves(value: Any, prefix: str) -> Iterator[tuple[str, Any]]:
    """The dotted name and the value of each field. Of a list of objects, only the first is looked into."""
    for key, item in value.items():
        inner = {"0": item[0]} if isinstance(item, list) and item and isinstance(item[0], dict) else item
        if isinstance(inner, dict) and prefix.count(".") < _MOST_JSON_DEPTH:
            yield from _leaves(inner, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", item


def _table_with_header(
    head: Sequence[str], delimiters: list[str], asked: Columns, is_table: bool
) -> tuple[Layout, int] | None:
    """The table under the first line that passes as a header. Lines above it are a title."""
    wanted = [name for name in asked if name and not name.isdecimal()]
    above = 0
    for at, line in enumerate(head[:MOST_TITLE_LINES]):
        delimiter = max(delimiters, key=lambda d: (line.count(d), _FORMAT_OF_DELIMITER[d] == "csv"))
        cells = [cell.strip() for cell in cells_of(line, delimiter) if cell.strip()]
        known = sum(is_usual_name(cell) or find_field(cell, wanted) is not None for cell in cells)
        # A sentence in a plain file, or a row further down, may happen to be a column's name.
        if len(cells) == 1 and not line.isascii():
            may_be_header = is_table and not above
        else:
            may_be_header = not above or (is_table and above <= _MOST_DOUBTFUL_TITLE_LINES)
        below = head[at + 1 :]
        if known > 1 or (cells and may_be_header and _is_header(cells, known, _width(below, delimiter), above)):
            return _table(below, delimiter, line, asked), at + 1
        above += bool(cells)
    return None


def _is_header(cells: list[str], known: int, width_below: int, lines_above: int) -> bool:
    """Whether a line with at most one usual column name in it is a header."""
    if len(cells) == 1:
        return known == 1 and width_below <= 1
    if known:
        line = " ".join(cells)
        return not (_ID_OR_SENTENCE if HAN.search(line) else _FILE_SUFFIX).search(line)
    return not lines_above and width_below == len(cells) and all(map(_COLUMN_NAME.fullmatch, cells))


def _delimiter_without_header(lines: list[str], delimiters: list[str], hint: str | None, named: bool) -> str | None:
    for delimiter in delimiters:
        rows = [line for line in lines if delimiter in line]
        if delimiter in ",;" and hint != "csv":
            rows = [line for line in rows if _ID_AND_COMMA.match(line)]
        if _is_most(rows, lines) or (rows and 2 * len(rows) == len(lines) and delimiter in "\t|"):
            return delimiter
    if named or hint in ("csv", "tsv"):
        return next(d for d in delimiters if _FORMAT_OF_DELIMITER[d] == hint)
    return None


def _table(lines: Sequence[str], delimiter: str, header: str | None, asked: Columns) -> Layout:
    if header is None:
        cells = [""] * max(1, _width(lines, delimiter))
    else:
        cells = [cell.strip() for cell in cells_of(header, delimiter)]
        # Spreadsheets pad the header with empty cells, which name a column only if the rows have it.
        while not cells[-1] and len(cells) > _width(lines, delimiter):
            cells.pop()
    names = tuple(cell if cell and cells.index(cell) == at else str(at + 1) for at, cell in enumerate(cells))
    shape = DelimitedLayout(_FORMAT_OF_DELIMITER[delimiter], names, delimiter=delimiter, header=header)
    layout = _with_columns(shape, lines, asked, named=header is not None)
    if header and not asked.text and cells.count(str(layout.columns.text)) > 1:
        raise FileError(f"two columns are named {layout.columns.text}: give the position of one with --text-column")
    return layout


def _with_columns(layout: Layout, lines: Sequence[str], asked: Columns, *, named: bool) -> Layout:
    rows = list(_sound_rows(layout, lines))
    sample = {name: [fields[name].strip() for fields in rows] for name in layout.names}
    return replace(layout, columns=find_columns(sample, asked, named=named))


def _sound_rows(layout: Layout, lines: Sequence[str]) -> Iterator[dict[str, Any]]:
    for record in layout.records(lines, 1):
        with suppress(FileError):
            yield layout.fields(record)


def _width(lines: Sequence[str], delimiter: str) -> int:
    """The commonest number of cells in a line."""
    widths = Counter(len(cells_of(line, delimiter)) for line in lines[:MOST_TITLE_LINES] if line.strip(delimiter + " "))
    return max(widths, key=lambda width: (widths[width], width > 1), default=0)


def _is_most(some: Sequence[object], lines: Sequence[str]) -> bool:
    return 2 * len(some) > len(lines)
