"""An output folder that appears whole or not at all."""

import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TextIO

from teochew_frontend.errors import FileError
from teochew_frontend.files.outputs import writing

RECORD = "export.json"


class Folder:
    """The folder while it is written. Text is UTF-8 with LF line ends."""

    def __init__(self, root: str, streams: ExitStack) -> None:
        self._root = root
        self._streams = streams
        self._open: dict[str, TextIO] = {}

    def path(self, name: str) -> str:
        """Where a file goes. Its own folder is made."""
        path = os.path.join(self._root, name)
        if not os.path.isdir(os.path.dirname(path)):
            os.makedirs(os.path.dirname(path))
        return path

    def add(self, name: str, line: str) -> None:
        """Add a line to a file that stays open to the end."""
        if name not in self._open:
            self._open[name] = self._streams.enter_context(self._create(name))
        self._open[name].write(line + "\n")

    def write(self, name: str, lines: Iterable[str]) -> None:
        """Write a whole file."""
        with self._create(name) as stream:
            stream.writelines(line + "\n" for line in lines)

    def write_json(self, name: str, value: object) -> None:
        self.write(name, [json.dumps(value, ensure_ascii=False, indent=2)])

    def write_record(self, record: dict[str, Any]) -> None:
        """Write the last file, which lets a later export know that it may replace this one."""
        self.write_json(RECORD, record | {"files": _count_files(self._root) + 1})

    def _create(self, name: str) -> TextIO:
        return open(self.path(name), "x", encoding="utf-8", errors="backslashreplace", newline="\n")


@contextmanager
def atomic_folder(path: str) -> Iterator[Folder]:
    """A folder that takes the place of `path` if the block succeeds. Only an earlier export is ever replaced."""
    target = os.path.realpath(path)
    _check_replaceable(path, target)
    new, old = (f"{target}.{os.urandom(6).hex()}.tmp" for _ in range(2))
    try:
        with writing(path):
            os.makedirs(new)
            with ExitStack() as streams:
                yield Folder(new, streams)
            _check_replaceable(path, target)
            if os.path.exists(target):
                shutil.copymode(target, new)
                os.rename(target, old)
            os.rename(new, target)
    finally:
        if os.path.exists(old) and not os.path.exists(target):
            os.rename(old, target)
        for leftover in new, old:
            shutil.rmtree(leftover, ignore_errors=True)


def _check_replaceable(path: str, target: str) -> None:
    if not os.path.exists(target):
        return
    if not os.path.isdir(target) or os.path.samefile(target, os.curdir):
        raise FileError(f"{path}: the export is a folder of its own: name a new one")
    if _count_files(target) not in (0, _recorded_files(target)):
        raise FileError(f"{path}: holds files that no export wrote, which would be lost: name a new folder")


def _count_files(root: str) -> int:
    return sum(len(files) for _, _, files in os.walk(root))


def _recorded_files(root: str) -> object:
    try:
        with open(os.path.join(root, RECORD), encoding="utf-8") as file:
            return json.load(file)["files"]
    except (OSError, ValueError, KeyError, TypeError):
        return None
