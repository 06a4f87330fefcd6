"""What only the review page needs to remember: the accepted rows, and how to undo the latest decisions."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from teochew_frontend.corpus.corrections import Correction, RowKey
from teochew_frontend.files.json_lines import VersionedFormat

MOST_STEPS = 1000

_FORMAT = VersionedFormat("tcfe-review", 1, "a review history")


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
        history = cls()
        _FORMAT.load(path, history._add_entry)
        return history

    def _add_entry(self, entry: dict[str, Any]) -> None:
        if "step" in entry:
            self.steps.append(_step(entry["step"]))
        else:
            self.accepted[entry["id"], entry["text"]] = entry["accepted"]

    def save(self, path: str) -> None:
        """Write the accepted rows and the latest steps, atomically."""
        del self.steps[:-MOST_STEPS]
        accepted = ({"id": id_, "text": text, "accepted": pengim} for (id_, text), pengim in self.accepted.items())
        steps = ({"step": step._asdict()} for step in self.steps)
        _FORMAT.save(path, (*accepted, *steps))


def _step(entry: dict[str, Any]) -> Step:
    step = Step(**entry)
    return step._replace(
        key=step.key and (step.key[0], step.key[1]),
        corrections=tuple(Correction(*fields) for fields in step.corrections),
    )
