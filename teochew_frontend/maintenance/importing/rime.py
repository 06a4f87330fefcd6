"""Rime's `.dict.yaml`: a YAML header that ends in `...`, then tab-separated rows."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

from teochew_frontend.errors import FileError, SyllableError
from teochew_frontend.files import read_lines
from teochew_frontend.language import load_language
from teochew_frontend.language.lexicon import Lexicon
from teochew_frontend.maintenance.importing.entries import Entry
from teochew_frontend.maintenance.importing.yaml_nodes import child, compose, texts
from teochew_frontend.maintenance.problems import WARNING, Problem
from teochew_frontend.memo import Memo
from teochew_frontend.phonology import load_phonology, parse_syllable

SUFFIX = ".dict.yaml"
END_OF_HEADER = "..."
END_OF_COMMENTS = "# no comment"
DEFAULT_COLUMNS = ["text", "code", "weight"]
SAMPLE_ROWS = 2000


class _Row(NamedTuple):
    line: int
    word: str
    syllables: list[str]
    weight: str


def read_rime(path: str, encoding: str | None, scheme: str | None) -> Iterator[Entry | Problem]:
    """The entries of a dictionary whose codes are in a scheme, or in the one that fits them best."""
    lines = [line.rstrip() for line in read_lines(path, encoding)]
    start = lines.index(END_OF_HEADER) + 1 if END_OF_HEADER in lines else 0
    header = compose("\n".join(lines[:start]), path)
    if others := texts(child(header, "import_tables")):
        yield Problem(path, 0, f"it imports {', '.join(others)}: name those files, or their folder, too", WARNING)
    columns = texts(child(header, "columns")) or DEFAULT_COLUMNS
    if not {"text", "code"} <= set(columns):
        raise FileError(f"{path}: the columns must include text and code")
    rows = list(_rows(lines, start, columns))
    if scheme is None:
        scheme = max(load_phonology().schemes, key=partial(_fit, rows[:: len(rows) // SAMPLE_ROWS + 1]))
        if scheme != load_phonology().schemes[0]:
            yield Problem(path, 0, f"its codes are read as {scheme}: name another with --scheme", WARNING)
    pengim = Memo[str, str](lambda syllable: str(parse_syllable(syllable, scheme)))
    for line, word, syllables, weight in rows:
        try:
            yield Entry(path, line, word, " ".join(map(pengim.__getitem__, syllables)), -_weight(weight))
        except (SyllableError, FileError) as error:
            yield Problem(path, line, str(error))


def _rows(lines: list[str], start: int, columns: list[str]) -> Iterator[_Row]:
    comments = True
    for line, text in islice(enumerate(lines, 1), start, None):
        if comments and text.startswith("#"):
            comments = text != END_OF_COMMENTS
        elif text:
            cells = dict(zip(columns, map(str.strip, text.split("\t")), strict=False))
            syllables = re.findall(r"[^-\s\d]+\d*|\d+", cells.get("code", ""))
            yield _Row(line, cells.get("text", ""), syllables, cells.get("weight", ""))


def _weight(cell: str) -> float:
    """A count or a percentage. Beside percentages, a reading with no weight has the word's whole weight."""
    if not re.fullmatch(r"([0-9]+(\.[0-9]*)?%?)?", cell):
        raise FileError(f"the weight is a number or a percentage, not {cell!r}")
    return float(cell[:-1]) / 100 if cell.endswith("%") else float(cell or 1)


def _fit(rows: list[_Row], scheme: str) -> int:
    """How many syllables are readings of their characters. The schemes share too many spellings to go by validity."""
    readings = load_language().part(Lexicon).readings
    count = 0
    for row in rows:
        for character, syllable in zip(row.word, row.syllables, strict=False):
            with suppress(SyllableError):
                count += str(parse_syllable(syllable, scheme)) in (known.pengim for known in readings[character])
    return count
