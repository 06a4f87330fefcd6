"""What only the review page needs to remember: the accepted rows, and how to undo the latest decisions."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from teochew_frontend.corpus import Correction
from teochew_frontend.corpus.corrections import RowKey
from teochew_frontend.errors import FileError
from teochew_frontend.files import atomic_write, read_lines

FORMAT_VERSION = 1
MOST_STEPS = 1000

_FORMAT = {"format": "tcfe-review", "version": FORMAT_VERSION}


class Step(NamedTuple):
    """A decision, with what it replaced: the state of its row, and the lexicon's cells for its word."""

    id: str
    summary: str
    key: RowKey | None
    corrections: tuple[Correction, ...]
    accepted: str | None
    word: str | None
    cells: dict[str, str] | None


@dataclass
class History:
    accepted: dict[RowKey, str] = field(default_factory=dict)
    """The reading that each accepted row had. The row is open again if it comes to be read otherwise."""
    steps: list[Step] = field(default_factory=list)

    @classmethod
    def load(cls, path: str) -> History:
        """Read a file that `save` wrote."""
        lines = [line for line in read_lines(path, "utf-8") if line.strip()]
        history = cls()
        try:
            if (found := json.loads(lines[0])) != _FORMAT:
                raise ValueError(f"its format is {found}, but this release reads {_FORMAT}")
            for entry in map(json.loads, lines[1:]):
                if "step" in entry:
                    history.steps.append(_step(entry["step"]))
                else:
                    history.accepted[entry["id"], entry["text"]] = entry["accepted"]
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            raise FileError(f"{path}: cannot be read as a review history: {error}") from None
        return history

    def save(self, path: str) -> None:
        """Write the accepted rows and the latest steps, atomically."""
        del self.steps[:-MOST_STEPS]
        accepted = ({"id": id_, "text": text, "accepted": pengim} for (id_, text), pengim in self.accepted.items())
        steps = ({"step": step._asdict()} for step in self.steps)
        encode = json.JSONEncoder(ensure_ascii=False).encode
        with atomic_write(path) as stream:
            stream.writelines(f"{encode(entry)}\n" for entry in (_FORMAT, *accepted, *steps))


def _step(entry: dict[str, Any]) -> Step:
    step = Step(**entry)
    return step._replace(
        key=step.key and (step.key[0], step.key[1]),
        corrections=tuple(Correction(*fields) for fields in step.corrections),
    )
