"""Lines to cells and back, quoted as spreadsheets do it."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

DELIMITERS = "\t,;"
MOST_RECORD_LINES = 100
MOST_QUOTED_CHARACTERS = 1_000_000
"""In a row with quotes. Matching takes memory for each cell, so in a longer one they count as unpaired."""


class Record(NamedTuple):
    """One row of a table. A quoted cell may carry it over several lines."""

    line: int
    raw: str
    cells: list[str]
    fault: str = ""


def read_records(lines: Iterable[str], delimiter: str, width: int, first_line: int = 1) -> Iterator[Record]:
    """Every line, in one record or another. A stray quote spoils its own row only, where `csv` would read on."""
    source = iter(lines)
    ahead: deque[str] = deque()
    number = first_line
    while (line := ahead.popleft() if ahead else next(source, None)) is not None:
        if '"' not in line:
            yield Record(number, line, line.split(delimiter))
        elif (cells := split_cells(line, delimiter)) is not None:
            yield Record(number, line, cells)
        else:
            ahead.extend(islice(source, MOST_RECORD_LINES - 1 - len(ahead)))
            record = _unclosed(number, line, ahead, delimiter, width)
            for _ in range(record.raw.count("\n")):
                ahead.popleft()
                number += 1
            yield record
        number += 1


def _unclosed(number: int, line: str, ahead: deque[str], delimiter: str, width: int) -> Record:
    """The record that starts with a line whose quotes do not pair up."""
    literal = line.split(delimiter)
    next_is_a_row = bool(ahead) and len(literal) == width == ahead[0].count(delimiter) + 1
    if not next_is_a_row:
        text = "\n".join([line, *ahead]) + "\n"
        found = _record_pattern(delimiter).match(text, 0, MOST_QUOTED_CHARACTERS)
        if found and (cells := split_cells(found[0][:-1], delimiter)) and len(cells) <= width:
            return Record(number, found[0][:-1], cells)
    # Most programs write tab-separated text without quoting, so there a quote may be just a character.
    return Record(number, line, literal, "" if delimiter == "\t" else "a quoted cell is not closed properly")


def split_cells(raw: str, delimiter: str) -> list[str] | None:
    """The cells of one record without their quoting, or None if its quotes do not pair up."""
    spelled = split_verbatim(raw, delimiter)
    return spelled and [_unquoted(cell) if '"' in cell else cell for cell in spelled]


def split_verbatim(raw: str, delimiter: str) -> list[str] | None:
    """The cells of one record as they are written, or None if its quotes do not pair up."""
    if len(raw) >= MOST_QUOTED_CHARACTERS or not _record_pattern(delimiter).fullmatch(raw + "\n"):
        return None
    return _cell_pattern(delimiter).findall(raw + delimiter)


def quote(cell: str, delimiter: str) -> str:
    """A cell as it must be written for `split_cells` and spreadsheets to read it back."""
    if delimiter in cell or '"' in cell or "\n" in cell:
        return '"' + cell.replace('"', '""') + '"'
    return cell


def _unquoted(cell: str) -> str:
    bare = cell.strip(" ")
    return bare[1:-1].replace('""', '"') if bare.startswith('"') else cell


def _cell(delimiter: str) -> str:
    return rf' *"[^"]*(?:""[^"]*)*" *|(?! *")[^{delimiter}\n]*'


@cache
def _cell_pattern(delimiter: str) -> re.Pattern[str]:
    return re.compile(f"({_cell(delimiter)})[{delimiter}]")


@cache
def _record_pattern(delimiter: str) -> re.Pattern[str]:
    return re.compile(f"(?:(?:{_cell(delimiter)})[{delimiter}])*(?:{_cell(delimiter)})\n")


def as_text(cell: str) -> str:
    """A cell that a spreadsheet does not run as a formula. Our readers strip the space again."""
    return f" {cell}" if cell.startswith(("=", "+", "-", "@")) else cell
