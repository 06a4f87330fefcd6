"""The rows of a user's lexicon, and the checks that loading and `tcfe lexicon check` share."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from teochew_frontend.errors import FileError, TeochewError, check_option
from teochew_frontend.files import FilePath, read_lines, read_table
from teochew_frontend.lexicon.punctuation import pause_of_mark
from teochew_frontend.lexicon.script import is_han
from teochew_frontend.phonology import canonical_reading

REQUIRED_COLUMNS = ("word", "pengim")
OPTIONAL_COLUMNS = ("pos", "scope")
SCOPES = ("everywhere", "alone")
MOST_WORD_CHARACTERS = 64
FORMAT_VERSION = 1
_FORMAT_MARK = "# tcfe lexicon format "
FORMAT_LINE = f"{_FORMAT_MARK}{FORMAT_VERSION}"


class UserWord(NamedTuple):
    """A checked row. With the scope `alone`, a character keeps its readings inside listed words."""

    word: str
    pengim: str
    pos: str = ""
    scope: str = SCOPES[0]


def check_format(path: FilePath, encoding: str | None = None) -> None:
    """Refuse a file whose first line names a later format. A pipe can be read only once, so it is trusted."""
    first_line = next(read_lines(path, encoding), "") if os.path.isfile(path) else ""
    found = re.search(_FORMAT_MARK + "([0-9]{1,9})", first_line, re.IGNORECASE)
    if found and int(found[1]) > FORMAT_VERSION:
        raise FileError(
            f"{os.fspath(path)}:1: the lexicon is in format {found[1]}, and this version reads format "
            f"{FORMAT_VERSION}: upgrade teochew_frontend"
        )


def check_row(cells: Mapping[str, str]) -> UserWord:
    """The row in canonical spelling. A faulty one raises a `TeochewError` that names the cause."""
    word = cells["word"]
    if not word:
        raise FileError("the word is missing")
    if len(word) > MOST_WORD_CHARACTERS:
        raise FileError(f"the word is longer than {MOST_WORD_CHARACTERS} characters")
    syllables = canonical_reading(cells["pengim"])
    if not syllables:
        raise FileError(f"{word} has no reading")
    count = syllables.count(" ") + 1
    if not is_han(word):
        characters = [character for character in word if character not in pause_of_mark()]
        if is_han("".join(characters)):
            raise FileError(f"{word} holds a space or punctuation, where a word would end: give each part its own row")
    elif count != len(word):
        raise FileError(f"{word} has {len(word)} characters but {count} syllables ({syllables})")
    scope = cells.get("scope", "").lower() or SCOPES[0]
    check_option("scope", scope, SCOPES)
    if scope == "alone" and len(word) > 1:
        raise FileError(f"the scope 'alone' is for single characters, not {word}")
    return UserWord(word, syllables, cells.get("pos", "").lower(), scope)


def check_rows(path: str, rows: Iterable[tuple[int, Mapping[str, str]]]) -> Iterator[tuple[int, UserWord | FileError]]:
    """Each numbered row, checked, or what is wrong with it. A row may repeat an earlier one but not contradict it."""
    earlier: dict[tuple[str, str], tuple[int, str]] = {}
    for line, cells in rows:
        try:
            row = check_row(cells)
        except TeochewError as error:
            yield line, FileError(f"{path}:{line}: {error}")
            continue
        first_line, pengim = earlier.setdefault((row.word.lower(), row.scope), (line, row.pengim))
        if pengim == row.pengim:
            yield line, row
        else:
            yield line, FileError(f"{path}:{line}: {row.word} is {row.pengim} here but {pengim} on line {first_line}")


def read_rows(path: str, encoding: str | None = None) -> Iterator[tuple[int, UserWord]]:
    """Each row of a file with its line. The first faulty one raises a `FileError`."""
    check_format(path, encoding)
    for line, row in check_rows(path, read_table(path, REQUIRED_COLUMNS, OPTIONAL_COLUMNS, encoding)):
        if isinstance(row, FileError):
            raise row
        yield line, row
