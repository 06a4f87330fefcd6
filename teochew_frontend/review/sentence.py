"""A text as the page shows it: cut into cells, each of which can be given a reading."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from teochew_frontend.corpus.corrections import Correction, apply_corrections, marked_up, merged_corrections
from teochew_frontend.corpus.doubt import UNCERTAIN_BELOW, lowest_confidence, unknown_pieces
from teochew_frontend.frontend import Frontend
from teochew_frontend.language import load_language
from teochew_frontend.language.punctuation import PAUSES, pause_of_mark
from teochew_frontend.lexicon.script import is_han
from teochew_frontend.results import Syllable, Unknown, Word
from teochew_frontend.review.labelled import DISPUTED, Reading, RowLabel, reading_of
from teochew_frontend.review.refusal import StaleError

_DECIDED = ("inline", "user word")
_TAG = re.compile("<[^<>]*>")


@dataclass
class Cell:
    """The least text that has a reading of its own: a character, the number 12, or unknown text with no syllables."""

    start: int
    end: int
    word: int
    """Cells of one word share this number."""
    written: str = ""
    syllables: list[Syllable] = field(default_factory=list)

    @property
    def characters(self) -> list[str]:
        return [syllable.text for syllable in self.syllables]

    @property
    def spoken(self) -> str:
        """What is read: 十二 where 12 is written."""
        characters = "".join(self.characters)
        return characters if is_han(characters) else self.written

    @property
    def pengim(self) -> list[str]:
        return [syllable.pengim for syllable in self.syllables]

    @property
    def ours(self) -> list[str]:
        """What `pengim` would be without the manifest's label."""
        return [each.detail if each.reason == DISPUTED else each.pengim for each in self.syllables]

    @property
    def confidence(self) -> float:
        return lowest_confidence(self.syllables, default=0.0)

    @property
    def state(self) -> str:
        if not self.syllables:
            return "unknown"
        if self.ours != self.pengim:
            return "disputed"
        if all(syllable.reason in _DECIDED for syllable in self.syllables):
            return "decided"
        return "uncertain" if self.confidence < UNCERTAIN_BELOW else "sure"


class Sentence:
    """A text read with its label and corrections, as export would read it. Offsets are into the plain text."""

    def __init__(
        self, frontend: Frontend, text: str, corrections: Sequence[Correction] = (), label: RowLabel | None = None
    ) -> None:
        self.frontend = frontend
        self.text = text
        self._corrections = corrections
        self._label = label
        accent = frontend.settings.accent
        self.marked = apply_corrections(text, corrections, accent)
        """The text with its corrections as markup."""
        reading = reading_of(frontend.analyze(self.marked), accent, label)
        self.pengim = reading.pengim
        self.label_problem = reading.label_problem
        self.cells = _merged(_cells(reading), text, _origins(text, corrections, accent))
        for cell in self.cells:
            cell.written = text[cell.start : cell.end]

    def cell_at(self, start: int) -> Cell:
        for cell in self.cells:
            if cell.start == start:
                return cell
        raise StaleError

    def corrected(self, corrections: Sequence[Correction]) -> "Sentence":
        """This sentence with more corrections. A faulty one raises a `TeochewError`."""
        merged = merged_corrections(self.text, (*self._corrections, *corrections))
        return Sentence(self.frontend, self.text, merged, self._label)

    def to_dict(self) -> dict[str, Any]:
        """The cells, spelled as the front end's settings ask, with the punctuation between them as `before`."""
        spellings = iter(self._spellings())
        cells = []
        reached = 0
        for cell in self.cells:
            cells.append(
                {
                    "before": _punctuation(self.text[reached : cell.start]),
                    "start": cell.start,
                    "word": cell.word,
                    "written": cell.written,
                    "spoken": cell.spoken,
                    "reading": " ".join(next(spellings) for _ in cell.syllables),
                    "ours": " ".join(filter(None, cell.ours)),
                    "state": cell.state,
                    "confidence": cell.confidence,
                }
            )
            reached = cell.end
        return {"text": self.text, "pengim": self.pengim, "cells": cells, "after": _punctuation(self.text[reached:])}

    def _spellings(self) -> list[str]:
        if self._label:
            return self.pengim.split()
        if self.frontend.settings.style == "phonemes":  # the one style with spaces inside a syllable
            return [syllable.phonemes for cell in self.cells for syllable in cell.syllables]
        return [token for token in self.frontend.g2p(self.marked, errors="ignore").split() if token not in PAUSES]


def _punctuation(between: str) -> str:
    """The marks in the text between two cells, which may also hold markup."""
    return "".join(filter(load_language().part(pause_of_mark).__contains__, _TAG.sub("", between)))


def _cells(reading: Reading) -> Iterator[Cell]:
    """A cell for each syllable, each unknown character and each run of other unknown text."""
    for token in reading.tokens:
        if isinstance(token, Word):
            yield from (Cell(each.start, each.end, token.start, syllables=[each]) for each in token.syllables)
        elif isinstance(token, Unknown):
            yield from (Cell(start, end, start) for _, start, end in unknown_pieces(token))


def _origins(text: str, corrections: Iterable[Correction], accent: str) -> list[tuple[int, int]]:
    """For each character of the text with inline readings, the span of the plain text that it stands for."""
    origins = [(offset, offset + 1) for offset in range(len(text))]
    for correction in sorted(corrections, reverse=True):
        start, end = correction.start, correction.end
        origins[start:end] = [(start, end)] * len(marked_up(text, correction, accent))
    return origins


def _merged(cells: Iterable[Cell], text: str, origins: Sequence[tuple[int, int]]) -> list[Cell]:
    """The cells at their places in the plain text, joined where one cannot be corrected without the other."""
    merged: list[Cell] = []
    for cell in cells:
        cell.start, cell.end = origins[cell.start][0], origins[cell.end - 1][1]
        while merged and _belong_together(merged[-1], cell, text):
            last = merged.pop()
            span = min(last.start, cell.start), max(last.end, cell.end)
            cell = Cell(*span, last.word, syllables=last.syllables + cell.syllables)
        merged.append(cell)
    return merged


def _belong_together(left: Cell, right: Cell, text: str) -> bool:
    """Whether two cells come from the same characters, or from one run of digits, signs or letters, as in 10:30."""
    if right.start != left.end:
        return right.start < left.end
    is_read_by_rule = {left.state, right.state} <= {"sure", "uncertain", "disputed"}
    return is_read_by_rule and not any(map(is_han, text[left.end - 1 : left.end + 1]))
