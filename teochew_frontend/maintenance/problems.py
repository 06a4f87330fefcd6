"""What is wrong with a row, and where it is."""

import re
from typing import NamedTuple

ERROR, WARNING = "error", "warning"


class Problem(NamedTuple):
    """An error stops a file from being used. A warning marks a row that is probably not what was meant."""

    path: str
    line: int
    """0 where the whole file is meant."""
    cause: str
    severity: str = ERROR

    def __str__(self) -> str:
        place = f"{self.path}:{self.line}" if self.line else self.path
        return f"{place}: {'' if self.severity == ERROR else f'{self.severity}: '}{self.cause}"


def problem_from(path: str, error: Exception | str) -> Problem:
    """The problem for a reader's error, which starts with `path:line:` or `path:` if it names a place."""
    place = re.match(rf"{re.escape(path)}:(\d*):? ", str(error))
    return Problem(path, int(place[1] or 0), str(error)[place.end() :]) if place else Problem(path, 0, str(error))
