"""The rows of the bundled table and of users' mapping files, and their checks."""

import os
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from teochew_frontend import bundled
from teochew_frontend.errors import FileError, TeochewError, check_option
from teochew_frontend.language import load_language
from teochew_frontend.language.conditions import Conditions
from teochew_frontend.lexicon.script import fold, is_han
from teochew_frontend.lexicon.user_rows import MOST_WORD_CHARACTERS, check_row

TABLE = "translation/mappings.tsv"
REQUIRED_COLUMNS = ("mandarin", "teochew")
OPTIONAL_COLUMNS = ("pengim", "pos", "use", "before", "after", "priority")
USES = BOTH, TO_TEOCHEW, TO_MANDARIN, OFFER, DROP, INSERT, SWAP, OFF = (
    "both", "to-teochew", "to-mandarin", "offer", "drop", "insert", "swap", "off",
)  # fmt: skip
PRIORITIES = range(100)
CONDITIONAL_PRIORITY = 50


class Row(NamedTuple):
    """A checked mapping. The conditions are on the text that is being translated."""

    mandarin: str
    teochew: str
    pengim: str
    pos: str
    use: str
    before: str
    after: str
    priority: int
    place: str = ""
    """The file and line of a user's row."""

    @property
    def conditions(self) -> tuple[str, str]:
        return self.before, self.after


@cache
def bundled_rows() -> list[Row]:
    """The bundled table, in the order in which its rows are tried."""
    rows = [
        Row(mandarin, teochew, pengim, pos, use, before, after, _priority(priority, before, after))
        for mandarin, teochew, pengim, pos, use, before, after, priority in bundled.rows(
            TABLE, *REQUIRED_COLUMNS, *OPTIONAL_COLUMNS
        )
    ]
    return sorted(rows, key=lambda row: row.priority)


def user_rows(path: str, encoding: str | None = None) -> list[Row]:
    """A user's file, in the order in which its rows are tried. The first fault raises a `FileError`."""
    rows = []
    for row in _checked_rows(path, encoding):
        if isinstance(row, FileError):
            raise row
        rows.append(row)
    return sorted(rows, key=lambda row: row.priority)


def check_mappings(path: str | os.PathLike[str], encoding: str | None = None) -> list[str]:
    """Every fault of a mapping file's rows, as `file:line: cause`. A file that cannot be read raises a `FileError`."""
    return [str(row) for row in _checked_rows(os.fspath(path), encoding) if isinstance(row, FileError)]


def _checked_rows(path: str, encoding: str | None) -> Iterator[Row | FileError]:
    """Each row, or what is wrong with it. A row may repeat an earlier one but not contradict it."""
    from teochew_frontend.files import scan_table

    name = os.path.basename(path)
    earlier: dict[tuple[str, str, str, bool], tuple[int, Row]] = {}
    for line, cells in scan_table(path, REQUIRED_COLUMNS, OPTIONAL_COLUMNS, encoding):
        if isinstance(cells, FileError):
            yield cells
            continue
        try:
            row = _parsed(cells)
            if row.use not in (OFFER, OFF):
                backwards = row.use == TO_MANDARIN
                word = row.teochew if backwards else row.mandarin
                first_line, first = earlier.setdefault((fold(word), row.before, row.after, backwards), (line, row))
                if _outcome(first) != _outcome(row):
                    raise FileError(f"{word} is already mapped differently on line {first_line}")
        except TeochewError as error:
            yield FileError(f"{path}:{line}: {error}")
        else:
            yield row._replace(place=f"{name}:{line}")


def _outcome(row: Row) -> tuple[str, str, str]:
    return fold(row.mandarin), fold(row.teochew), row.pengim


def _parsed(cells: Mapping[str, str]) -> Row:
    mandarin, teochew, pengim, pos, use, before, after, priority = (
        cells[column] for column in REQUIRED_COLUMNS + OPTIONAL_COLUMNS
    )
    use = use.lower() or (OFF if not teochew else TO_TEOCHEW if before or after else BOTH)
    check_option("use", use, USES)
    if use != INSERT or len(mandarin) != 1:  # a word can be inserted before a punctuation mark
        _check_word("Mandarin", mandarin)
    if teochew or pengim or use not in (DROP, OFF):
        _check_word("Teochew", teochew)
    if use == DROP and teochew:
        raise FileError(f"a dropped word has no translation, but {mandarin} has {teochew}")
    if use == BOTH and (before or after):
        raise FileError(f"a condition is on one language, so the use is {TO_TEOCHEW} or {TO_MANDARIN}, not {BOTH}")
    if use == SWAP and len(load_language().part(Conditions).check(after)) < 2:
        raise FileError(f"the use {SWAP} needs an `after` condition of two steps or more")
    load_language().part(Conditions).check(before)
    load_language().part(Conditions).check(after)
    pengim = pengim and check_row({"word": teochew, "pengim": pengim}).pengim
    return Row(mandarin, teochew, pengim, pos.lower(), use, before, after, _priority(priority, before, after))


def _check_word(language: str, word: str) -> None:
    if not word:
        raise FileError(f"the {language} word is missing")
    if len(word) > MOST_WORD_CHARACTERS:
        raise FileError(f"the {language} word is longer than {MOST_WORD_CHARACTERS} characters")
    if not any(map(is_han, word)):
        raise FileError(f"the {language} word {word!r} has no Han character")
    if not word.isprintable() and not is_han(word):
        raise FileError(f"the {language} word {word!r} holds a line break or an invisible character")


def _priority(cell: str, before: str, after: str) -> int:
    if not cell:
        return CONDITIONAL_PRIORITY if before or after else PRIORITIES[-1]
    if cell not in map(str, PRIORITIES):
        raise FileError(f"the priority is a whole number from 0 to {PRIORITIES[-1]}, not {cell!r}")
    return int(cell)
