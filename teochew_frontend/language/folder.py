"""Finding a language's folder and reading its tables. `tcfe lexicon check` checks them, so reading does not."""

from __future__ import annotations

import os
import re
from _thread import RLock
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from itertools import chain
from typing import Any, TypeVar

from teochew_frontend.errors import FileError, OptionError
from teochew_frontend.memo import Memo

DEFAULT_LANGUAGE = "teochew"
DATA_VARIABLE = "TCFE_DATA"
COMMON = "common"
"""The folder of rows that every language shares."""
MANIFEST = "manifest.json"
_PAGE_BYTES = 2048
_LAST_CHARACTER = "\U0010ffff"

Part = TypeVar("Part")


class Language:
    """One language's tables, and everything that the stages build from them.

    A table is named by its path in the folder, such as `source/words.tsv`. Its rows are those of the common folder and
    then the language's own, and a table that neither has is empty.
    """

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.folder = os.path.abspath(folder)
        beside = os.path.join(os.path.dirname(self.folder), COMMON)
        self.common_folder = beside if os.path.isdir(beside) else os.path.join(data_folder(), COMMON)
        self._parts: dict[tuple[object, ...], Any] = {}
        self._building = RLock()

    def __repr__(self) -> str:
        return f"<Language {self.folder}>"

    def __reduce__(self) -> tuple[Callable[[str], Language], tuple[str]]:
        return load_language, (self.folder,)

    def part(self, build: Callable[..., Part], *arguments: object) -> Part:
        """`build(self, *arguments)`, made once and shared by every thread. This is the only cache of tables."""
        key = (build, *arguments)
        if key not in self._parts:
            with self._building:
                if key not in self._parts:
                    self._parts[key] = build(self, *arguments)
        made: Part = self._parts[key]
        return made

    @cached_property
    def manifest(self) -> dict[str, Any]:
        """The language's name, the data version, the format version and the credits."""
        import json

        with open(self.path(MANIFEST), encoding="utf-8") as file:
            try:
                content: dict[str, Any] = json.load(file)
            except ValueError as fault:
                raise FileError(f"{file.name}: {fault}") from None
        return content

    @cached_property
    def facts(self) -> dict[str, str]:
        """The single facts of `source/language.tsv`, such as the name of the accent that the lexicon is in."""
        return self.mapping("source/language.tsv", "fact", "value")

    @property
    def name(self) -> str:
        """What users' lexicons, models and decisions call the language."""
        return self.facts["name"]

    def path(self, table: str) -> str:
        """Where the language's own copy of a table is, or would be."""
        return os.path.join(self.folder, table)

    def tables(self, table: str, *first_columns: str) -> list[Table]:
        """The files that hold a table's rows. Code that splits their lines names the columns that it expects."""
        paths = os.path.join(self.common_folder, table), self.path(table)
        return [Table(path, table.startswith("generated/"), first_columns) for path in paths if os.path.isfile(path)]

    def columns(self, table: str, *wanted: str) -> list[list[str]]:
        """Some columns of a table, each as a list."""
        columns: list[list[str]] = [[] for _ in wanted]
        for file in self.tables(table):
            for column, cells in zip(columns, file.columns(*wanted), strict=True):
                column += cells
        return columns

    def rows(self, table: str, *wanted: str) -> Iterator[tuple[str, ...]]:
        """Some columns of a table, row by row."""
        return zip(*self.columns(table, *wanted), strict=True)

    def mapping(self, table: str, key: str, value: str) -> dict[str, str]:
        """One column of a table by another. A language's own row replaces a common one."""
        return dict(zip(*self.columns(table, key, value), strict=True))


class Table:
    """The bytes of one file, from which a few rows can be taken without decoding the rest."""

    def __init__(self, path: str, is_sorted: bool = False, first_columns: tuple[str, ...] = ()) -> None:
        self.path = path
        self._is_sorted = is_sorted
        with open(path, "rb") as file:
            body = file.read()
        body = body.replace(b"\r", b"") if b"\r" in body else body
        self._body = body if body.endswith(b"\n") else body + b"\n"
        self._header_end = self._body.index(b"\n")
        self._header = tuple(body[: self._header_end].decode(errors="replace").lstrip("\ufeff").split("\t"))
        if first_columns != self._header[: len(first_columns)]:
            raise self._fault(first_columns)
        self._pages = Memo(self._page)

    def columns(self, *wanted: str, starting_with: str = "") -> list[list[str]]:
        """Some columns of every row, or of the rows that start with a prefix."""
        # One split for many rows is several times faster than one for each.
        if starting_with:
            text = "\t".join(self.lines(starting_with))
        else:
            text = self._decoded(self._body[self._header_end + 1 : -1]).replace("\n", "\t")
        cells, header = text.split("\t") if text else [], self._header
        try:
            return [cells[header.index(name) :: len(header)] for name in wanted]
        except ValueError:
            raise self._fault(wanted) from None

    def lines(self, prefix: str) -> tuple[str, ...]:
        """The rows that start with a prefix, in order and not yet split."""
        firsts, past = self._index[2], prefix + _LAST_CHARACTER
        page = bisect_left(firsts, prefix)
        lines = self._pages[page]
        if page < len(firsts) and firsts[page] < past:
            lines = (*chain.from_iterable(map(self._pages.__getitem__, range(page, bisect_left(firsts, past) + 1))),)
        start = bisect_left(lines, prefix)
        return lines[start : bisect_left(lines, past, start)]

    @cached_property
    def keys(self) -> set[str]:
        """The cells of the first column."""
        keys = set(re.compile(rb"\n([^\t\n]*)\t").findall(self._body, self._header_end))
        return {key.decode(errors="replace") for key in keys}

    def has_cell(self, text: str) -> bool:
        """Whether some row has this cell, between two others."""
        return f"\t{text}\t".encode() in self._body

    def _page(self, number: int) -> tuple[str, ...]:
        """Some neighbouring rows. A long text needs most pages, and a short one few."""
        body, offsets, _ = self._index
        return (*self._decoded(body[offsets[number] + 1 : offsets[number + 1]]).split("\n"),)

    @cached_property
    def _index(self) -> tuple[bytes, list[int], list[str]]:
        """The rows in order, the offsets of the line ends around each page, and the first row of each later page."""
        body, start = self._body, self._header_end
        if not self._is_sorted:
            # A row that someone has just added takes effect, wherever they put it. UTF-8 sorts as its code points do.
            body, start = b"\n".join([b"", *sorted(filter(None, body[start:].split(b"\n"))), b""]), 0
        ends = {body.rindex(b"\n", 0, at) for at in range(start + _PAGE_BYTES, len(body), _PAGE_BYTES)}
        cuts = sorted(ends - {start})
        firsts = [body[at + 1 : body.index(b"\n", at + 1)].decode(errors="replace") for at in cuts]
        return body, [start, *cuts, len(body) - 1], firsts

    def _decoded(self, rows: bytes) -> str:
        try:
            if not rows or rows.count(b"\t") == (rows.count(b"\n") + 1) * (len(self._header) - 1):
                return rows.decode()
        except UnicodeDecodeError:
            pass
        raise self._fault(self._header)

    def _fault(self, wanted: tuple[str, ...]) -> FileError:
        return FileError(
            f"{self.path} is not a UTF-8 table with the columns {', '.join(wanted)} in every row: "
            "run `tcfe lexicon check` on its folder"
        )


def data_folder() -> str:
    """The folder of the bundled languages: the one that `TCFE_DATA` names, or the wheel's, or the checkout's."""
    package = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    in_wheel = os.path.join(package, "data")
    in_checkout = os.path.join(os.path.dirname(package), "data")
    return os.environ.get(DATA_VARIABLE) or (in_wheel if os.path.isdir(in_wheel) else in_checkout)


def language_names() -> list[str]:
    """The bundled languages, sorted."""
    return sorted(name for name in os.listdir(data_folder()) if _is_language(os.path.join(data_folder(), name)))


def load_language(language: str | os.PathLike[str] | Language = DEFAULT_LANGUAGE) -> Language:
    """A bundled language by its name, or the one in a folder. Each is loaded once in a process.

    >>> load_language("teochew").name
    'teochew'
    """
    if isinstance(language, Language):
        return language
    given = os.fspath(language)
    bundled = os.path.join(data_folder(), given.lower())
    for folder in (bundled, given) if given.isalpha() else (given,):
        if _is_language(folder):
            with _loading:
                return _language_in(os.path.abspath(folder))
    if not (os.path.isdir(data_folder()) and language_names()):
        raise FileError(f"{DATA_VARIABLE} must name a folder that has a folder for each language", data_folder())
    raise OptionError(
        f"unknown language {given!r}: choose from {', '.join(language_names())}, or give a folder with a {MANIFEST}"
    )


def _is_language(folder: str) -> bool:
    return os.path.isfile(os.path.join(folder, MANIFEST))


_language_in = cache(Language)
_loading = RLock()
