"""Text on its way through the stages that rewrite it, with the way back to the caller's string."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter
from typing import NamedTuple

from teochew_frontend.errors import MarkupError

TYPED, USER_WORD, HEARD = "inline", "user word", "heard"
USERS_OWN = (TYPED, USER_WORD)
"""The reasons of readings that the user gave."""
AS_HEARD = (TYPED, HEARD)
"""The reasons of readings that are already in the speaker's accent."""
CLASSIFIER = "q"
"""The part of speech of a word that a number counts."""


class Note(NamedTuple):
    """What a stage knows about the text that it wrote."""

    pengim: str = ""
    """Syllables as the lexicon writes them, separated by spaces. Empty leaves the reading to the lexicon."""
    reason: str = "rule"
    """`inline` for a reading that the user typed, which nothing outranks."""
    detail: str = ""
    """Which rule or mapping applied, for `tcfe explain`."""
    pos: str = ""
    alternatives: tuple[str, ...] = ()
    """Other words that a translator might write here."""
    whole: bool = False
    """Each character stands for all that the edit replaced or, if it only inserts, all that the edit before it did."""
    confidence: float | None = None
    """At most this chance that the reading is right, where the stage had to guess what the text means."""


Edit = tuple[int, int, str, Note | None]
"""Replace `text[start:end]` with a string, and optionally pin a note to that string."""

Pin = tuple[int, int, Note]
"""A note about `text[start:end]`. Later stages do not rewrite pinned text."""


def coverage(pins: Iterable[Pin], size: int) -> bytearray:
    """For each character of a text, 1 if a pin covers it."""
    covered = bytearray(size)
    for start, end, _ in pins:
        covered[start:end] = b"\1" * (end - start)
    return covered


def uncovered(pin: Pin, covered: bytearray) -> list[Pin]:
    """What is left of a pin under stronger ones: all of it, or a pin for each free character that has a syllable."""
    start, end, note = pin
    if 1 not in covered[start:end]:
        return [pin]
    syllables = note.pengim.split()
    if len(syllables) != end - start:
        return []
    return [(at, at + 1, note._replace(pengim=said)) for at, said in enumerate(syllables, start) if not covered[at]]


class Passage:
    """A text and its pins, which are in order and never overlap."""

    __slots__ = ("_earlier", "_edits", "pins", "text")

    def __init__(self, text: str) -> None:
        if not isinstance(text, str):
            raise TypeError(f"the text must be a str, not {type(text).__name__}")
        self.text = text
        self.pins: Sequence[Pin] = ()
        self._earlier: Passage | None = None
        self._edits: Sequence[Edit] = ()

    def edited(self, edits: Sequence[Edit]) -> Passage:
        """Apply edits that are in order and do not overlap. One that would rewrite pinned text is left out."""
        if not edits:
            return self
        old = self.text
        if self.pins:
            edits = self._around_pins(edits)
        parts: list[str] = []
        pins: list[Pin] = []
        done = length = 0
        for start, end, text, note in edits:
            parts += old[done:start], text
            new_start = length + start - done
            length = new_start + len(text)
            done = end
            if note and text:
                pins.append((new_start, length, note))
        parts.append(old[done:])
        passage = Passage("".join(parts))
        passage.pins, passage._earlier, passage._edits = pins, self, edits
        return passage

    def unpinned(self, is_dropped: Callable[[Note], bool]) -> Passage:
        """The same text without some of its pins, so that a stage can rewrite what they held."""
        passage = Passage(self.text)
        passage.pins, passage._earlier = [pin for pin in self.pins if not is_dropped(pin[2])], self
        return passage

    def _around_pins(self, edits: Sequence[Edit]) -> list[Edit]:
        """The edits that touch no pin, merged with edits that carry each pin over unchanged."""
        text = self.text
        pinned = coverage(self.pins, len(text))
        kept: list[Edit] = [(start, end, text[start:end], note) for start, end, note in self.pins]
        for edit in edits:
            start, end, written, note = edit
            if 1 not in pinned[start:end]:
                kept.append(edit)
            elif note and written == text[start:end]:
                kept += [(at, to, text[at:to], part) for at, to, part in uncovered((start, end, note), pinned)]
        return sorted(kept, key=itemgetter(0, 1))

    def fault(self, offset: int, cause: str) -> MarkupError:
        """The error for faulty markup at an offset, or at the end, which it places in the caller's string."""
        starts, ends = self.origins()
        return MarkupError(f"faulty markup at offset {starts[offset] if offset < len(starts) else ends[-1]}: {cause}")

    def origins(self) -> tuple[Sequence[int], Sequence[int]]:
        """For each character, where what it stands for starts and ends in the caller's string.

        An edit that keeps the length maps character to character; otherwise each new character spans all of the old.
        One that only inserts stands for the character after it, or at the end for the one before it.
        """
        if self._earlier is None:
            return range(len(self.text)), range(1, len(self.text) + 1)
        old_starts, old_ends = self._earlier.origins()
        starts: list[int] = []
        ends: list[int] = []
        done = first = 0
        for start, end, text, note in self._edits:
            whole = note is not None and note.whole
            if len(text) == end - start and not whole:
                continue
            last = old_ends[end - 1] if end else 0
            if end > start:
                first = old_starts[start]
            elif not whole and old_starts:
                beside = min(start, len(old_starts) - 1)
                first, last = old_starts[beside], old_ends[beside]
            starts += old_starts[done:start]
            starts += [first] * len(text)
            ends += old_ends[done:start]
            ends += [last] * len(text)
            done = end
        starts += old_starts[done:]
        ends += old_ends[done:]
        return starts, ends
