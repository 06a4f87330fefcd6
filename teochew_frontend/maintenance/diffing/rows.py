"""The rows in which two sides differ."""

from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from teochew_frontend.errors import FileError
from teochew_frontend.files import read_lines, read_table
from teochew_frontend.language import load_language
from teochew_frontend.maintenance.checks.tables import key_columns
from teochew_frontend.maintenance.diffing.sides import Side
from teochew_frontend.maintenance.editing import cells_of
from teochew_frontend.maintenance.folders import table_names
from teochew_frontend.pipeline.read.user_rows import OPTIONAL_COLUMNS, REQUIRED_COLUMNS, check_format, check_rows

USER_LEXICON = "user lexicon"

Cells = tuple[str, ...]
RowsByKey = dict[Cells, list[Cells]]


class RowChange(NamedTuple):
    """A row's cells before and after. An added row has none before, and a removed one none after."""

    table: str
    before: Cells | None
    after: Cells | None


def changed_rows(old: Side, new: Side, encoding: str | None) -> Iterator[RowChange]:
    """By table and key. In a user lexicon, row order and the spelling of a reading do not count."""
    yield from _changes(USER_LEXICON, _lexicon_rows(old, encoding), _lexicon_rows(new, encoding))
    if old.folder != new.folder:
        for name in sorted({*table_names(old.folder), *table_names(new.folder)}):
            before, after = _lines(old.folder / name), _lines(new.folder / name)
            yield from _changes(name, _rows_not_in(after, before, name), _rows_not_in(before, after, name))


def _changes(table: str, before: RowsByKey, after: RowsByKey) -> Iterator[RowChange]:
    for key in sorted(key for key in before.keys() | after.keys() if before.get(key) != after.get(key)):
        for pair in zip_longest(before.get(key, ()), after.get(key, ())):
            yield RowChange(table, *pair)


def _lines(path: Path) -> list[str]:
    return list(read_lines(path, "utf-8")) if path.is_file() else []


def _rows_not_in(others: list[str], lines: list[str], name: str) -> RowsByKey:
    header = lines[0].split("\t") if lines else []
    key = [header.index(column) for column in key_columns(name, header)]
    rows: RowsByKey = {}
    for line in sorted(set(lines[1:]).difference(others)):
        cells = tuple(line.split("\t"))
        rows.setdefault(tuple(cells[at] for at in key if at < len(cells)), []).append(cells)
    return rows


def _lexicon_rows(side: Side, encoding: str | None) -> RowsByKey:
    rows: RowsByKey = {}
    if side.lexicon:
        check_format(side.lexicon, "lexicon", load_language(), encoding)
        for _, row in check_rows(
            side.name, read_table(side.lexicon, REQUIRED_COLUMNS, OPTIONAL_COLUMNS, encoding), load_language()
        ):
            if isinstance(row, FileError):
                raise row
            rows[row.word, row.scope] = [tuple(cell.strip() for cell in cells_of(row).values() if cell)]
    return rows
