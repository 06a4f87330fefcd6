"""Writing a file whole or not at all."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from teochew_frontend.errors import FileError
from teochew_frontend.files.lines import FilePath


@contextmanager
def atomic_write(path: FilePath, encoding: str = "utf-8") -> Iterator[TextIO]:
    """A text stream, with LF line ends, whose content replaces `path` only if the block succeeds.

    An existing file keeps its permissions, and a symbolic link is written through. A device or a named pipe cannot be
    replaced, so it is written directly.
    """
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "w", encoding=encoding, newline="\n") as stream:
                yield stream
        else:
            with _replacing(os.path.realpath(path), encoding) as stream:
                yield stream
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FileError(f"{os.fspath(path)}: cannot be written: {error.strerror or error}") from error
    except UnicodeEncodeError as error:
        character = error.object[error.start]
        raise FileError(f"{os.fspath(path)}: {character!r} cannot be written in {encoding}") from error


@contextmanager
def _replacing(target: str, encoding: str) -> Iterator[TextIO]:
    # Opened by name, because `tempfile` would make a new file private whatever the umask.
    temporary = os.path.join(os.path.dirname(target), f".tcfe-{os.urandom(6).hex()}.tmp")
    try:
        with open(temporary, "x", encoding=encoding, newline="\n") as stream:
            with suppress(FileNotFoundError):
                os.chmod(temporary, stat.S_IMODE(os.stat(target).st_mode))
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(temporary, target)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(temporary)
