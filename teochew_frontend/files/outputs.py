"""Writing files whole or not at all, and replacing only what we wrote and nobody changed."""

from __future__ import annotations

import io
import os
import stat
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import BinaryIO, TextIO, cast

from teochew_frontend.errors import FileError, OptionError
from teochew_frontend.files.lines import STANDARD_INPUT, FilePath, is_compressed, suffix_of

_TEMPORARY_PREFIX, _TEMPORARY_SUFFIX = ".tcfe-", ".tmp"
_SECONDS_TO_LOCK = 3600
_NOT_TEXT = (
    *(".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers", ".docx", ".doc", ".pdf"),
    *(".parquet", ".arrow", ".feather", ".zip", ".bz2", ".xz", ".zst", ".7z", ".tar"),
)


class Outputs:
    """A command's output and the files beside it, which all appear only if the `with` block succeeds.

    Making one checks the paths, so do that before the work. A path that is never opened loses its earlier file.
    The hidden file `.NAME.tcfe` keeps the hashes of what was written, by which the next run knows its own work.
    """

    def __init__(
        self, path: FilePath, *beside: FilePath, inputs: Iterable[FilePath | None] = (), force: bool = False
    ) -> None:
        self._paths = [os.fspath(each) for each in (path, *beside)]
        self._force = force
        folder, name = os.path.split(os.path.realpath(path))
        self._stamp = os.path.join(folder, f".{name}.tcfe")
        self._staged: dict[str, tuple[str, TextIO]] = {}
        self._temporaries, self._streams = ExitStack(), ExitStack()
        check_targets(self._paths, inputs)
        if suffix_of(path) in _NOT_TEXT:
            raise OptionError(f"{self._paths[0]}: the output is text, not {suffix_of(path)}: name it *.csv or *.tsv")
        if beside and is_special(path):
            raise OptionError(f"{self._paths[0]}: name a regular file to write to")
        self._replaceable()

    def open(self, path: FilePath, encoding: str = "utf-8") -> TextIO:
        """The stream of one of the paths, with LF line ends. It is the same stream each time."""
        path = os.fspath(path)
        if path not in self._staged:
            with writing(path):
                name = path if is_special(path) else self._temporaries.enter_context(temporary_beside(path))
                self._staged[path] = name, self._streams.enter_context(_text_stream(name, path, encoding))
        return self._staged[path][1]

    def __enter__(self) -> Outputs:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        with writing(self._paths[0]), self._temporaries:
            with self._streams:
                if error:
                    raise error
            self._put_in_place()

    def _replaceable(self) -> set[str]:
        """The hashes of the files that are there, if none is somebody's work."""
        present = [path for path in self._paths if os.path.isfile(path) and os.path.getsize(path)]
        for path in self._paths:
            check_writable(path)
        if self._force or not present:
            return set()
        ours: list[str] = []
        with suppress(OSError), open(self._stamp, encoding="ascii", errors="replace") as stamp:
            ours = stamp.read().split()
        hashes = {path: file_hash(path) for path in present}
        for path in present:
            if hashes[path] not in ours:
                cause = "was changed since it was written" if ours else "exists already"
                raise FileError(f"{cause}: name another output, or pass --force to replace it", path)
        return set(hashes.values())

    def _put_in_place(self) -> None:
        staged = {path: name for path, (name, _) in self._staged.items() if name != path}
        if not staged:
            return
        # The files may have been edited during the run. Their hashes stay on, in case it is killed just below.
        hashes = self._replaceable().union(map(file_hash, staged.values()))
        with atomic_write(self._stamp) as stamp:
            stamp.writelines(f"{each}\n" for each in sorted(hashes))
        for path in self._paths:
            if path in staged:
                _replace(staged[path], path)
            elif os.path.isfile(path):
                os.unlink(path)


@contextmanager
def write_output(
    path: FilePath, *, inputs: Iterable[FilePath | None] = (), force: bool = False, encoding: str = "utf-8"
) -> Iterator[TextIO]:
    """The stream of a command's single output. See `Outputs`."""
    with Outputs(path, inputs=inputs, force=force) as outputs:
        yield outputs.open(path, encoding)


@contextmanager
def atomic_write(path: FilePath, encoding: str = "utf-8") -> Iterator[TextIO]:
    """A stream whose text replaces `path` if the block succeeds. It is for a file that the user asked us to edit."""
    check_writable(path)
    with writing(path), temporary_beside(path) as temporary:
        with _text_stream(temporary, path, encoding) as stream:
            yield stream
        _replace(temporary, path)


def check_targets(targets: Iterable[FilePath | None], sources: Iterable[FilePath | None]) -> None:
    """Refuse to write a file that the same run reads, or to write one twice."""
    taken = set(map(_identity, filter(None, sources)))
    for target in filter(None, targets):
        if target == STANDARD_INPUT:
            raise OptionError(f"{target}: name a regular file to write to")
        if _identity(target) in taken:
            raise OptionError(f"{os.fspath(target)}: this run reads or writes that file already, so name another")
        taken.add(_identity(target))


def _identity(path: FilePath) -> object:
    """What two names of one file share, also where letter case does not count."""
    with suppress(OSError):
        status = os.fstat(sys.stdin.fileno()) if path == STANDARD_INPUT else os.stat(path)
        return status.st_dev, status.st_ino
    return os.path.realpath(path)


def check_writable(path: FilePath) -> None:
    """Refuse a folder or a read-only file, which renaming another over it would not notice."""
    if os.path.isdir(path):
        raise FileError("is a folder: name a file to write to", path)
    if os.path.isfile(path) and not (os.stat(path).st_mode & 0o222 and os.access(path, os.W_OK)):
        raise FileError("is read-only: make it writable, or name another file", path)


def is_special(path: FilePath) -> bool:
    """Whether a path names something other than a regular file, such as a device or a pipe."""
    return os.path.exists(path) and not os.path.isfile(path)


def file_hash(path: FilePath) -> str:
    """The SHA-256 of a file's bytes."""
    from hashlib import sha256

    digest = sha256()
    with open(path, "rb") as file:
        while block := file.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()


@contextmanager
def writing(path: FilePath) -> Iterator[None]:
    """Turn the errors of writing into a `FileError` that names the file."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FileError(f"cannot be written: {error.strerror or error}", path) from error
    except UnicodeEncodeError as error:
        raise FileError(f"{error.object[error.start]!r} cannot be written in {error.encoding}", path) from error


@contextmanager
def temporary_beside(target: FilePath) -> Iterator[str]:
    """An unused path on the target's file system, for a file or a folder. Whatever stays there is removed.

    It lies in a locked folder of its own. Such a folder that nobody holds was left by a kill, and is cleared.
    """
    from shutil import rmtree
    from tempfile import mkdtemp

    from filelock import FileLock

    parent = os.path.dirname(os.path.realpath(target))
    for name in os.listdir(parent):
        if name.startswith(_TEMPORARY_PREFIX) and name.endswith(_TEMPORARY_SUFFIX):
            with suppress(OSError):  # a lock's timeout is one too
                _clear_if_abandoned(os.path.join(parent, name))
    folder = mkdtemp(_TEMPORARY_SUFFIX, _TEMPORARY_PREFIX, parent)
    try:
        with FileLock(os.path.join(folder, "lock")):
            os.mkdir(os.path.join(folder, "work"))
            yield os.path.join(folder, "work", "new")
    finally:
        rmtree(folder, ignore_errors=True)


def _clear_if_abandoned(path: str) -> None:
    from shutil import rmtree

    from filelock import FileLock

    work = os.path.join(path, "work")  # made once its owner has the lock
    if os.path.isdir(work):
        with FileLock(os.path.join(path, "lock"), timeout=0):
            rmtree(work)
    elif time.time() - os.path.getmtime(path) < _SECONDS_TO_LOCK:
        return
    (rmtree if os.path.isdir(path) else os.unlink)(path)


@contextmanager
def _text_stream(temporary: str, target: FilePath, encoding: str) -> Iterator[TextIO]:
    with open(temporary, "wb", buffering=0) as raw:
        # Closing the text stream flushes everything, and leaves the descriptor open to be synced.
        with open(raw.fileno(), "wb", closefd=False) as file:
            binary = _compressing(file) if is_compressed(target) else file
            with io.TextIOWrapper(binary, encoding, newline="\n") as stream:
                yield stream
        if not is_special(temporary):
            os.fsync(raw.fileno())


def _compressing(file: BinaryIO) -> BinaryIO:
    import gzip

    # Without a name and a time, the same text always gives the same bytes.
    return cast(BinaryIO, gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0))


def _replace(temporary: str, path: FilePath) -> None:
    """An existing file keeps its permissions, and a symbolic link is written through."""
    with suppress(FileNotFoundError):
        os.chmod(temporary, stat.S_IMODE(os.stat(path).st_mode))
    os.replace(temporary, os.path.realpath(path))
