"""The errors that a user's input can cause. Each message names the place and the cause."""

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager


class TeochewError(ValueError):
    """The base of every error that bad input causes."""


class OptionError(TeochewError):
    """An option has a value that does not exist."""


class ChoiceError(OptionError):
    """A value is none of a fixed few. One in a file or in markup is reported as the fault of that."""


class SyllableError(TeochewError):
    """Romanized text is not a Teochew syllable."""


class MarkupError(TeochewError):
    """An inline reading or SSML is malformed."""


class FileError(TeochewError):
    """A file cannot be read or written, or its content is faulty. It prints as `path:line: cause`."""

    def __init__(self, cause: str, path: str | os.PathLike[str] | None = None, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.path = None if path is None else os.fspath(path)
        self.line = line

    def __str__(self) -> str:
        if self.path is None:
            return self.cause
        name = "<stdin>" if self.path == "-" else self.path
        return f"{name}:{self.line}: {self.cause}" if self.line else f"{name}: {self.cause}"


class UnknownTextError(TeochewError):
    """Some text has no reading, and `errors="raise"` was asked for."""


class MissingExtraError(TeochewError):
    """A library of one of the package's extras is not installed."""


@contextmanager
def needing_extra(extra: str, purpose: str) -> Iterator[None]:
    """Turn a failed import in a block into an error that gives the install command."""
    try:
        yield
    except ImportError as error:
        command = f'pip install ".[{extra}]"'
        raise MissingExtraError(f"{purpose} needs {error.name}: in the project's folder, run {command}") from error


def check_option(name: str, value: object, choices: Collection[object]) -> None:
    """Refuse a value that is not among the choices, and list the right ones."""
    if value not in list(choices):
        raise ChoiceError(f"unknown {name} {value!r}: choose from {', '.join(map(str, choices))}")
