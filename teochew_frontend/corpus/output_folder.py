"""An output folder that appears whole or not at all, and that replaces only files that we wrote and nobody changed."""

import filecmp
import json
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from hashlib import sha256
from itertools import count
from typing import Any, TextIO

from teochew_frontend.corpus.wording import some_of
from teochew_frontend.errors import FileError, OptionError
from teochew_frontend.files import FilePath
from teochew_frontend.files.outputs import file_hash, temporary_beside, writing
from teochew_frontend.memo import Memo

_MOST_NAME_CHARACTERS = 70
_NOT_IN_A_NAME = re.compile(r'^[.=+@-]|[\s/\\:*?"<>|\x00-\x1f\ud800-\udfff]')


class OutputFolder:
    """The folder while it is written. Files are named by their path in it, and text is UTF-8 with LF line ends."""

    def __init__(self, path: str, draft: str, record: str, force: bool, streams: ExitStack) -> None:
        self.name = path
        self.target = os.path.realpath(path)
        self.record: dict[str, Any] = {}
        """What the record says, besides the digest of each file."""
        self.set_aside: str | None = None
        """Where the earlier folder went, if its record was too old to show that nobody had changed it."""
        self._draft = draft
        self._record_name = record
        self._force = force
        self._existed = os.path.exists(path)
        self._streams = streams
        self._open: dict[str, TextIO] = {}
        self._digests: dict[str, str] = {}
        self._folders: set[str] = set()
        self._real_paths = Memo[str, str](os.path.realpath)

    def final_path(self, name: str) -> str:
        """Where a file will be once the folder is whole."""
        return os.path.join(self.target, *name.split("/"))

    def draft_path(self, name: str) -> str:
        """Where a file is written. Its own folder is made."""
        path = self._draft + os.sep + name.replace("/", os.sep)
        if (folder := path.rpartition(os.sep)[0]) not in self._folders:
            os.makedirs(folder, exist_ok=True)
            self._folders.add(folder)
        return path

    def add(self, name: str, line: str) -> None:
        """Add a line to a file that stays open to the end."""
        if name not in self._open:
            stream = open(self.draft_path(name), "x", encoding="utf-8", errors="backslashreplace", newline="\n")  # noqa: SIM115
            self._open[name] = self._streams.enter_context(stream)
        self._open[name].write(line + "\n")

    def write(self, name: str, lines: Iterable[str]) -> None:
        """Write a whole file."""
        content = "".join([line + "\n" for line in lines]).encode(errors="backslashreplace")
        with open(self.draft_path(name), "xb") as file:
            file.write(content)
        self._digests[name] = sha256(content).hexdigest()

    def write_json(self, name: str, value: object) -> None:
        self.write(name, [json.dumps(value, ensure_ascii=False, indent=2)])

    def holds(self, path: FilePath) -> bool:
        """Whether a path, or what it links to, lies in the folder."""
        folder, name = os.path.split(os.path.abspath(path))
        places = [os.path.join(self._real_paths[folder], name), os.path.realpath(path) if os.path.islink(path) else ""]
        return any((place + os.sep).startswith(self.target + os.sep) for place in places)

    def check_outside(self, *inputs: FilePath) -> None:
        """Refuse to replace a folder that holds something that the run reads."""
        for path in inputs if self._existed else ():
            if self.holds(path):
                raise OptionError(f"{self.name}: holds {os.fspath(path)}, which this run reads: name another folder")

    def _check_replaceable(self) -> list[str]:
        """The files of the present folder that are not ours as we left them. Without `force` there may be none."""
        if not os.path.exists(self.target):
            return []
        if not os.path.isdir(self.target) or (os.getcwd() + os.sep).startswith(self.target + os.sep):
            raise FileError("the output is a folder of its own: name a new one", path=self.name)
        others = _not_ours(self.target, self._record_name)
        if others and not self._force:
            raise FileError(
                f"holds {some_of(others)}, which tcfe did not write or somebody has changed: name a new folder, or "
                "pass --force to replace the files that this run writes and keep the others",
                path=self.name,
            )
        return others

    def _finish(self) -> None:
        digests = {name: self._digests.get(name) or _digest(self.draft_path(name)) for name in _files_in(self._draft)}
        self.write_json(self._record_name, self.record | {"files": len(digests) + 1, "digests": digests})
        others = self._check_replaceable()
        if not os.path.exists(self.target):
            os.rename(self._draft, self.target)
            return
        for name in others:
            if not os.path.lexists(kept := self.draft_path(name)):
                shutil.copy2(self.final_path(name), kept, follow_symlinks=False)
        if "digests" not in _read_record(self.target, self._record_name) and not self._force and self._loses_files():
            names = (f"{self.target}.{number}.old" for number in count(1))
            self.set_aside = next(name for name in names if not os.path.lexists(name))
        earlier = self.set_aside or f"{self._draft}.earlier"
        shutil.copymode(self.target, self._draft)
        try:
            os.rename(self.target, earlier)
            os.rename(self._draft, self.target)
        finally:
            if not os.path.exists(self.target):
                os.rename(earlier, self.target)

    def _loses_files(self) -> bool:
        names = [name for name in _files_in(self.target) if name != self._record_name]
        return filecmp.cmpfiles(self.target, self._draft, names, shallow=False)[0] != names


@contextmanager
def output_folder(path: str, record: str, force: bool, inputs: Iterable[FilePath]) -> Iterator[OutputFolder]:
    """A folder that takes the place of `path` if the block succeeds, with the digests of its files in `record`."""
    with writing(path):
        os.makedirs(os.path.dirname(os.path.realpath(path)), exist_ok=True)
        with temporary_beside(path) as draft:
            with ExitStack() as streams:
                folder = OutputFolder(path, draft, record, force, streams)
                folder.check_outside(*inputs)
                folder._check_replaceable()
                os.mkdir(draft)
                yield folder
            folder._finish()


def file_name(name: str) -> str:
    """A name that every file system, list and spreadsheet takes as it is. Of a long one, the end is kept."""
    return _NOT_IN_A_NAME.sub("_", name[-_MOST_NAME_CHARACTERS:]) or "_"


def _files_in(root: str) -> list[str]:
    """Every file and link, with `/` between the parts of its name."""
    found, prefixes = [], [""]
    for prefix in prefixes:
        with os.scandir(os.path.join(root, prefix)) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    prefixes.append(f"{prefix}{entry.name}/")
                else:
                    found.append(prefix + entry.name)
    return sorted(found)


def _digest(path: str) -> str:
    return f"link to {os.readlink(path)}" if os.path.islink(path) else file_hash(path)


def _read_record(root: str, name: str) -> dict[str, Any]:
    try:
        with open(os.path.join(root, name), encoding="utf-8") as file:
            record = json.load(file)
    except (OSError, ValueError):
        return {}
    return record if isinstance(record, dict) and isinstance(record.get("files"), int) else {}


def _not_ours(root: str, record_name: str) -> list[str]:
    names, record = _files_in(root), _read_record(root, record_name)
    if not record:
        return names
    paths = {name: os.path.join(root, name) for name in names if name != record_name}
    if isinstance(digests := record.get("digests"), dict):
        return [name for name, path in paths.items() if name not in digests or digests[name] != _digest(path)]
    # The first release kept only the number of files, and wrote its record after them.
    written = os.stat(os.path.join(root, record_name)).st_mtime_ns
    later = [name for name, path in paths.items() if os.lstat(path).st_mtime_ns > written]
    return later or ([] if len(names) == record["files"] else list(paths))
