"""A clip as the page shows it: cut into cells, each of which can be given a reading."""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from teochew_frontend.corpus.manifests import LABEL, UNCERTAIN_BELOW, Clip, Decision, Row, unknown_pieces
from teochew_frontend.corpus.manifests.reader import ClipReader
from teochew_frontend.language.punctuation import PAUSES
from teochew_frontend.language.script import is_han
from teochew_frontend.phonology.schemes import PHONEMES
from teochew_frontend.pipeline.passage import HEARD, USERS_OWN
from teochew_frontend.results import Syllable, Unknown, Word
from teochew_frontend.review.refusal import Json, RefusalError, cause_of


class TextCell(NamedTuple):
    """The least text that has a reading of its own: a character, the number 12, or unknown text with no syllables."""

    start: int
    end: int
    word: int
    """Cells of one word share this number."""
    written: str
    syllables: tuple[Syllable, ...] = ()

    @property
    def spoken(self) -> str:
        """What is read: 十二 where 12 is written."""
        characters = "".join([syllable.text for syllable in self.syllables])
        return characters if is_han(characters) else self.written

    @property
    def pengim(self) -> list[str]:
        return [syllable.pengim for syllable in self.syllables]

    @property
    def reasons(self) -> set[str]:
        return {syllable.reason for syllable in self.syllables}

    @property
    def is_decided(self) -> bool:
        return bool(self.syllables) and self.reasons.issubset(USERS_OWN)


class ShownSentence:
    """A row as the one reader gives it, with a decision in place of the one on file if that is given."""

    def __init__(self, reader: ClipReader, row: Row, decision: Decision | None = None) -> None:
        self.reader = reader
        self.clip = clip = reader.read(row, decision)
        self.decision = clip.decision._replace(edited=None if clip.text == row.text else clip.text)
        """What a further decision adds to."""

    def given(self, decision: Decision) -> ShownSentence:
        """What this would be with another decision."""
        return ShownSentence(self.reader, self.clip.row, decision)

    @cached_property
    def cells(self) -> list[TextCell]:
        merged: list[TextCell] = []
        for cell in _pieces(self.clip):
            while merged and _belong_together(merged[-1], cell):
                last = merged.pop()
                start, end = min(last.start, cell.start), max(last.end, cell.end)
                cell = TextCell(start, end, last.word, self.clip.text[start:end], last.syllables + cell.syllables)
            merged.append(cell)
        return merged

    def cell_at(self, start: int) -> TextCell:
        for cell in self.cells:
            if cell.start == start:
                return cell
        raise RefusalError("stale")

    def pengim_between(self, start: int, end: int) -> list[str]:
        return [own.pengim for own in self.clip.syllables if start <= own.start < end]

    @property
    def version(self) -> int:
        """Changes with anything that a decision may have been based on."""
        return zlib.crc32(ascii((self.clip.text, self.clip.pengim, self.clip.accent, self.decision)).encode())

    def state(self, cell: TextCell) -> str:
        if not cell.syllables:
            return "unknown"
        if cell.is_decided or (self.clip.accepted and LABEL in cell.reasons):
            return "decided"
        if self.clip.accepted:
            return "sure"
        if cell.start in self.clip.changed_by_listening:
            return HEARD
        if LABEL in cell.reasons:
            return "disputed"
        return "uncertain" if min(own.confidence for own in cell.syllables) < UNCERTAIN_BELOW else "sure"

    def to_dict(self) -> Json:
        """The cells, with the text that is not spoken as `before` and `after`."""
        clip, cells, reached = self.clip, [], 0
        group_ends = _group_ends(clip.syllables)
        for cell, spelled in zip(self.cells, self._spellings(), strict=True):
            weakest = min(cell.syllables, key=lambda own: own.confidence, default=None)
            ours = [own.detail if own.reason == LABEL else own.pengim for own in cell.syllables]
            cells.append(
                {
                    "before": clip.text[reached : cell.start],
                    **{name: getattr(cell, name) for name in ("start", "word", "written", "spoken")},
                    "pengim": " ".join(cell.pengim),
                    "surface": " ".join([own.surface for own in cell.syllables]),
                    "spelled": spelled,
                    "ours": " ".join(filter(None, ours)),
                    "state": self.state(cell),
                    "confidence": weakest.confidence if weakest else 0.0,
                    "reason": weakest.reason if weakest else "unknown",
                    "role": weakest and cell.syllables[-1].role,
                    "endsGroup": bool(weakest) and id(cell.syllables[-1]) in group_ends,
                }
            )
            reached = cell.end
        problem = clip.problem and cause_of(clip.problem, clip.frontend.language)
        return {"text": clip.text, "cells": cells, "after": clip.text[reached:], "problem": problem}

    def _spellings(self) -> Iterator[str]:
        """Each cell in the front end's style."""
        written = [token for token in self.clip.reading.split() if token not in PAUSES]
        if self.clip.frontend.settings.style == PHONEMES:  # the one style with spaces inside a syllable
            written = [own.phonemes for own in self.clip.syllables]
        unread = iter(written)
        return (" ".join([next(unread, "") for _ in cell.syllables]) for cell in self.cells)


def _pieces(clip: Clip) -> Iterator[TextCell]:
    """A cell for each syllable, each unknown character and each run of other unknown text."""
    for number, token in enumerate(clip.tokens):
        if isinstance(token, Word):
            yield from (TextCell(s.start, s.end, number, clip.text[s.start : s.end], (s,)) for s in token.syllables)
        elif isinstance(token, Unknown):
            yield from (TextCell(start, end, -1 - start, text) for text, start, end in unknown_pieces(token))


def _belong_together(left: TextCell, right: TextCell) -> bool:
    """Whether two cells come from the same characters, or from one run of digits, signs or letters, as in 10:30."""
    if right.start != left.end:
        return right.start < left.end
    are_alike = bool(left.syllables and right.syllables) and left.is_decided == right.is_decided
    return are_alike and not (is_han(left.written[-1:]) or is_han(right.written[:1]))


def _group_ends(syllables: list[Syllable]) -> set[int]:
    """The ids of the syllables after which another tone group starts."""
    pairs = pairwise(syllables)
    return {id(own) for own, following in pairs if own.role != "sandhi" and following.role != "neutral"}
