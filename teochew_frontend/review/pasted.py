"""Pasted text, which is read line by line. It is saved nowhere: the page keeps its decision, and sends it along."""

from __future__ import annotations

from dataclasses import replace
from itertools import accumulate

from teochew_frontend.corpus.manifests import Decision, Row
from teochew_frontend.corpus.manifests.reader import ClipReader
from teochew_frontend.frontend import Frontend
from teochew_frontend.review.refusal import Json, RefusalError
from teochew_frontend.review.sentence import ShownSentence

_NO_FAULTS = ("empty", "silent", "unreadable")
"""What keeps a row out of a corpus, but needs no word under a pasted line."""


class Pasted:
    """The decision's offsets are in the whole text, so that identical lines are told apart."""

    def __init__(self, frontend: Frontend, text: str, decision: Decision) -> None:
        self._reader = ClipReader(frontend.with_options(errors="ignore"), lenient=True, brackets="spoken")
        self._lines = text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._lines)]
        self._decision = decision

    def sentence(self, line: int) -> ShownSentence:
        if not 0 <= line < len(self._lines):
            raise RefusalError("stale")
        start, end = self._starts[line : line + 2]
        row = Row(line + 1, "", self._lines[line], "", "", "", "", {}, "")
        return ShownSentence(self._reader, row, _part(self._decision, start, end - 1, -start))

    def decided(self, line: int, decision: Decision) -> Json:
        """What the page is to keep, once a line has another decision."""
        start, end = self._starts[line : line + 2]
        whole, last = self._decision, self._starts[-1]
        parts = _part(whole, 0, start, 0), _part(decision, 0, last, start), _part(whole, end, last, 0)
        return {
            "corrections": [each[:4] for part in parts for each in part.corrections],
            "roles": [each for part in parts for each in part.roles],
        }

    def lines(self) -> list[Json]:
        """Each as the page shows it, with the reading to copy, in which unknown text stays."""
        keeping = replace(self._reader, frontend=self._reader.frontend.with_options(errors="keep"))
        lines = []
        for sentence in map(self.sentence, range(len(self._lines))):
            clip = keeping.read(sentence.clip.row, sentence.decision) if sentence.clip.unknown else sentence.clip
            is_faulty = clip.problem and clip.problem.code not in _NO_FAULTS
            reading = clip.reading or (clip.text if is_faulty else "")
            lines.append(sentence.to_dict() | {"reading": reading} | ({} if is_faulty else {"problem": None}))
        return lines


def _part(decision: Decision, start: int, end: int, shift: int) -> Decision:
    """The corrections and roles between two offsets, moved."""
    inside = (each for each in decision.corrections if start <= each.start and each.end <= end)
    return Decision(
        corrections=tuple(each._replace(start=each.start + shift, end=each.end + shift) for each in inside),
        roles=tuple((at + shift, role) for at, role in decision.roles if start < at <= end),
    )
