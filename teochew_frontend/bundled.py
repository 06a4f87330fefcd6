"""The Teochew tables, for the modules that do not take a `Language` yet."""

import os
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, BinaryIO

from teochew_frontend.language import load_language

FOLDER_VARIABLE = "TCFE_DATA"
BLOCK_BYTES = 1 << 15


def folder() -> str:
    return load_language().folder


def path(name: str) -> str:
    language = load_language()
    places = [language.path(f"{part}{name}") for part in ("source/", "generated/", "")]
    places.append(os.path.join(language.common_folder, "source", name))
    return next(filter(os.path.exists, places), places[0])


def columns(name: str, *wanted: str, starting_with: Iterable[str] | None = None) -> list[list[str]]:
    """The wanted columns of a table, or all of them; of every row, or of the rows that start with some prefixes."""
    with open(path(name), "rb") as file:
        header = file.readline().decode().rstrip("\n").split("\t")
        positions = [header.index(column) for column in wanted or header]
        table: list[list[str]] = [[] for _ in positions]
        for block in _blocks(file) if starting_with is None else _blocks_starting_with(file.read(), starting_with):
            # One split for many rows is several times faster than one for each.
            cells = block.decode().replace("\n", "\t").split("\t")
            for column, position in zip(table, positions, strict=True):
                column += cells[position : -1 : len(header)]
    return table


def rows(name: str, *wanted: str, starting_with: Iterable[str] | None = None) -> Iterator[tuple[str, ...]]:
    """Like `columns`, row by row."""
    return zip(*columns(name, *wanted, starting_with=starting_with), strict=True)


def mapping(name: str, key: str, value: str, starting_with: Iterable[str] | None = None) -> dict[str, str]:
    """One column of a table by another."""
    return dict(zip(*columns(name, key, value, starting_with=starting_with), strict=True))


def _blocks(file: BinaryIO) -> Iterator[bytes]:
    while block := file.read(BLOCK_BYTES):
        yield block + file.readline()


def _blocks_starting_with(body: bytes, prefixes: Iterable[str]) -> Iterator[bytes]:
    """Bisect the sorted rows without splitting them. UTF-8 sorts as its code points do."""

    def row_at(offset: int) -> bytes:
        return body[body.rfind(b"\n", 0, offset) + 1 : body.index(b"\n", offset)]

    offsets = range(len(body))
    for prefix in sorted(prefixes):
        first = prefix.encode(errors="surrogatepass")
        yield body[bisect_left(offsets, first, key=row_at) : bisect_left(offsets, first + b"\xff", key=row_at)]


@cache
def manifest() -> dict[str, Any]:
    """The data version, the format version and the credits."""
    import json

    with open(path("manifest.json"), encoding="utf-8") as file:
        content: dict[str, Any] = json.load(file)
    return content
