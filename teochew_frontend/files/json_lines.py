"""JSON Lines, and the files of ours whose first line names their format and its version."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from teochew_frontend.errors import FileError, TeochewError
from teochew_frontend.files.lines import FilePath, read_lines
from teochew_frontend.files.outputs import atomic_write

_ITEMS_IN_PIECE = 1000
_to_json = json.JSONEncoder(ensure_ascii=False).encode


def json_line(value: object) -> str:
    """A value as one line of JSON. Half a surrogate pair, which JSON input may hold, is escaped again."""
    return _to_json(value).encode("utf-8", "backslashreplace").decode("utf-8")


def json_pieces(fields: Mapping[str, object]) -> Iterator[str]:
    """`json_line` of an object, piece by piece. A value that is an iterator becomes an array, and is never held."""
    for at, (name, value) in enumerate(fields.items()):
        yield f"{', ' if at else '{'}{json_line(name)}: "
        if not isinstance(value, Iterator):
            yield json_line(value)
            continue
        yield json_line(list(islice(value, _ITEMS_IN_PIECE)))[:-1]
        while items := list(islice(value, _ITEMS_IN_PIECE)):
            yield ", " + json_line(items)[1:-1]
        yield "]"
    yield "}"


def check_strings(*values: object, or_null: Iterable[object] = ()) -> None:
    """Raise a `TypeError` unless a file's values are strings. As a path, a number would pass for an open file."""
    if not all(isinstance(value, str) for value in (*values, *(each for each in or_null if each is not None))):
        raise TypeError(values)


class VersionedFormat(NamedTuple):
    """A kind of JSON Lines file, read in any version up to this one. `noun` is what messages call one."""

    name: str
    version: int
    noun: str

    @property
    def first_line(self) -> str:
        return json_line({"format": self.name, "version": self.version})

    def save(self, path: FilePath, entries: Iterable[object]) -> None:
        """Write the format's line and then the entries, atomically."""
        with atomic_write(path) as stream:
            stream.write(self.first_line + "\n")
            stream.writelines(json_line(entry) + "\n" for entry in entries)

    def load(self, path: FilePath, take: Callable[[Any], object], *, is_log: bool = False) -> None:
        """Give each entry to `take`. One that it cannot use raises a `FileError` that names the line.

        A log is appended to, so a kill may have cut its last line short. That line was never confirmed, and is dropped.
        """
        lines = whole_lines(path) if is_log else read_lines(path)
        for count, (number, line) in enumerate(pair for pair in enumerate(lines, 1) if pair[1].strip()):
            try:
                (take if count else self._check)(json.loads(line))
            except TeochewError as error:
                raise FileError(str(error), path, number) from None
            except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
                raise FileError(f"this is not a line of {self.noun}", path, number) from None

    def _check(self, first: dict[str, object]) -> None:
        if first.get("format") != self.name:
            raise FileError(f"this is not {self.noun}")
        if first.get("version") not in range(1, self.version + 1):
            raise FileError(f"the format version is {first.get('version')}, but this release reads {self.version}")


def whole_lines(path: FilePath) -> list[str]:
    """The lines of a log, without a last one that is cut short."""
    with open(path, "rb") as file:
        *lines, last = file.read().split(b"\n")
    with suppress(ValueError, RecursionError):
        json.loads(last)
        lines.append(last)
    try:
        return [line.decode("utf-8-sig") for line in lines]
    except UnicodeDecodeError:
        return list(read_lines(path))  # somebody has saved it in another encoding
