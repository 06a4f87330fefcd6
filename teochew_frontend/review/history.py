"""How to undo the latest decisions."""

from __future__ import annotations

import os
from typing import Any, NamedTuple

from teochew_frontend.corpus.manifests import Decision, RowKey
from teochew_frontend.files.json_lines import VersionedFormat, check_strings
from teochew_frontend.results import Correction

MOST_STEPS = 1000

_FORMAT = VersionedFormat("tcfe-review", 2, "a review history")


class UndoStep(NamedTuple):
    """A decision, with what it replaced: its row's earlier decision, and the lexicon's cells for its word."""

    id: str
    kind: str
    """A key of `steps` in `static/english.js`."""
    summary: str
    key: RowKey | None
    earlier: Decision
    word: str | None
    cells: dict[str, str] | None


class History:
    """The steps in a file, which need not exist yet."""

    def __init__(self, path: str, stored_accent: str) -> None:
        self.path = path
        self.steps: list[UndoStep] = []
        self.accepted: dict[RowKey, str] = {}
        """Version 1 kept acceptances here, with no accent. Each stays until it has become a `Decision`."""
        self._stored_accent = stored_accent
        if os.path.exists(path):
            _FORMAT.load(path, self._take)

    def save(self) -> None:
        """Write the latest steps, atomically."""
        del self.steps[:-MOST_STEPS]
        accepted = ({"id": id_, "text": text, "accepted": pengim} for (id_, text), pengim in self.accepted.items())
        steps = (
            {"step": step._asdict() | {"earlier": step.earlier._asdict() if step.earlier else {}}}
            for step in self.steps
        )
        _FORMAT.save(self.path, (*accepted, *steps))

    def _take(self, entry: dict[str, Any]) -> None:
        if "step" not in entry:
            self.accepted[entry["id"], entry["text"]] = entry["accepted"]
            check_strings(entry["id"], entry["text"], entry["accepted"])
            return
        fields = entry["step"]
        if "earlier" not in fields:  # version 1
            earlier = {name: fields.pop(name) for name in ("corrections", "accepted")}
            accents = [accent for *_, accent in earlier["corrections"] if accent != self._stored_accent]
            fields |= {"kind": "choose", "earlier": earlier | {"accent": next(iter(accents), "")}}
        step, decision = UndoStep(**fields), Decision(**fields["earlier"])
        decision = decision._replace(
            corrections=tuple(Correction(*each) for each in decision.corrections),
            roles=tuple((end, role) for end, role in decision.roles),
        )
        key = None if step.key is None else (step.key[0], step.key[1])
        texts = *(key or ()), *(step.cells or {}).values(), *(each.pengim for each in decision.corrections)
        check_strings(step.id, step.kind, step.summary, *texts, or_null=(step.word, decision.accepted))
        self.steps.append(step._replace(key=key, earlier=decision))
