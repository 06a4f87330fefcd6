"""Writing a file whole or not at all."""

import io
import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO, TextIO, cast

from teochew_frontend.errors import FileError, OptionError
from teochew_frontend.files.lines import STANDARD_INPUT, FilePath, is_compressed


@contextmanager
def atomic_write(path: FilePath, encoding: str = "utf-8") -> Iterator[TextIO]:
    """A text stream, with LF line ends, whose content replaces `path` only if the block succeeds.

    An existing file keeps its permissions, and a symbolic link is written through. A device or a named pipe cannot be
    replaced, so it is written directly.
    """
    try:
        with (
            writing(path),
            open(path, "wb") if is_special(path) else _replacing(os.path.realpath(path)) as file,
            io.TextIOWrapper(_compressing(file) if is_compressed(path) else file, encoding, newline="\n") as stream,
        ):
            yield stream
    except UnicodeEncodeError as error:
        character = error.object[error.start]
        raise FileError(f"{os.fspath(path)}: {character!r} cannot be written in {encoding}") from error


def check_targets(targets: Iterable[FilePath | None], sources: Iterable[FilePath | None]) -> None:
    """Refuse to write a file that the same run reads, or to write one twice."""
    taken = set(map(os.path.realpath, filter(None, sources)))
    for target in filter(None, targets):
        if target == STANDARD_INPUT:
            raise OptionError(f"{target}: name a regular file to write to")
        if os.path.realpath(target) in taken:
            raise OptionError(f"{os.fspath(target)}: this run reads or writes that file already, so name another")
        taken.add(os.path.realpath(target))


@contextmanager
def writing(path: FilePath) -> Iterator[None]:
    """Turn the system's errors in a block into a `FileError` that names the file."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FileError(f"{os.fspath(path)}: cannot be written: {error.strerror or error}") from error


def temporary_beside(target: str) -> str:
    """A new name in the same folder, and so on the same file system."""
    return os.path.join(os.path.dirname(target), f".tcfe-{os.urandom(6).hex()}.tmp")


def is_special(path: FilePath) -> bool:
    """Whether a path names something other than a regular file, such as a device or a pipe."""
    return os.path.exists(path) and not os.path.isfile(path)


def _compressing(file: BinaryIO) -> BinaryIO:
    import gzip

    # Without a name and a time, the same text always gives the same bytes.
    return cast(BinaryIO, gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0))


@contextmanager
def _replacing(target: str) -> Iterator[BinaryIO]:
    # Opened by name, because `tempfile` would make a new file private whatever the umask.
    temporary = temporary_beside(target)
    try:
        with open(temporary, "xb", buffering=0) as raw:
            with suppress(FileNotFoundError):
                os.chmod(temporary, stat.S_IMODE(os.stat(target).st_mode))
            # The caller may close this stream; the descriptor stays open to be synced.
            with open(raw.fileno(), "wb", closefd=False) as file:
                yield file
            os.fsync(raw.fileno())
        os.replace(temporary, target)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(temporary)
