"""The tables in `data/`. They are checked by `tcfe lexicon check`, so reading them does no checking."""

import os
from collections.abc import Iterator
from functools import cache
from typing import Any

FOLDER_VARIABLE = "TCFE_DATA"


@cache
def folder() -> str:
    """The data folder: the one that `TCFE_DATA` names, or the wheel's, or the checkout's."""
    package = os.path.dirname(os.path.abspath(__file__))
    in_wheel = os.path.join(package, "data")
    in_checkout = os.path.join(os.path.dirname(package), "data")
    return os.environ.get(FOLDER_VARIABLE) or (in_wheel if os.path.isdir(in_wheel) else in_checkout)


def text(name: str) -> str:
    """The content of a file, named by its path inside the data folder."""
    with open(os.path.join(folder(), name), encoding="utf-8") as file:
        return file.read()


def columns(name: str) -> list[list[str]]:
    """The columns of a table, without the header. One split of the whole file keeps start-up short."""
    header, _, body = text(name).partition("\n")
    cells = body.replace("\n", "\t").split("\t")
    width = header.count("\t") + 1
    return [cells[column:-1:width] for column in range(width)]


def rows(name: str) -> Iterator[tuple[str, ...]]:
    """The rows of a table, without the header."""
    return zip(*columns(name), strict=True)


@cache
def manifest() -> dict[str, Any]:
    """The data version, the format version and the credits."""
    import json

    content: dict[str, Any] = json.loads(text("manifest.json"))
    return content
