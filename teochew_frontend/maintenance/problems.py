"""What is wrong with a row, and where it is."""

from collections.abc import Sequence
from typing import NamedTuple

from teochew_frontend.corpus.wording import counted
from teochew_frontend.errors import FileError

ERROR, WARNING = "error", "warning"


class Finding(NamedTuple):
    """An error stops a file from being used. A warning marks a row that is probably not what was meant."""

    path: str
    line: int
    """0 where the whole file is meant."""
    cause: str
    severity: str = ERROR

    @classmethod
    def of(cls, error: Exception, path: str, line: int = 0) -> "Finding":
        """An error as a problem, at its own place if it names one."""
        if isinstance(error, FileError) and error.path:
            return cls(error.path, error.line or 0, error.cause)
        return cls(path, line, str(error))

    def __str__(self) -> str:
        return str(FileError(self.cause if self.severity == ERROR else f"{self.severity}: {self.cause}", *self[:2]))


def tally(problems: Sequence[Finding]) -> str:
    """How many there are of each severity."""
    return ", ".join(counted(sum(p.severity == kind for p in problems), kind) for kind in (ERROR, WARNING))
