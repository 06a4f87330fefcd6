"""Mappings with slots, such as 比NA to A过N: one row for every word that can stand in a slot."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from teochew_frontend.errors import FileError
from teochew_frontend.language.conditions import (
    AFTER,
    BEFORE,
    EDGE_CLASS,
    GAP,
    MOST_GAP_WORDS,
    MOST_STEPS,
    Conditions,
    Fits,
    Tests,
    WordMatcher,
)

SLOT = re.compile(r"\s*([A-Z])\s*=(.*)")


class PatternPiece(NamedTuple):
    """Part of a phrase: words that are written out, a slot, or both for words that are matched and then kept."""

    text: str
    slot: str = ""
    pengim: str = ""


class Pattern(NamedTuple):
    """A source of pieces, of which one at least is written out, and what it becomes."""

    source: Sequence[PatternPiece]
    target: Sequence[PatternPiece]
    slots: Mapping[str, str]
    """The condition that each slot's words must fit."""

    @property
    def head(self) -> int:
        """The first piece that is written out, from which the others are sought on both sides."""
        return next(index for index, piece in enumerate(self.source) if piece.text)

    @property
    def echoes(self) -> bool:
        """Whether one slot stands on both sides of the head, as in V不V."""
        around = self.source[self.head - 1 : self.head + 2 : 2] if self.head else ()
        return len(around) == 2 and around[0] == around[1]

    def source_of(self, slot: str) -> int:
        """The piece that fills a slot. Of an echo it is the second, since the first may be cut short: 喜不喜欢."""
        return max(index for index, piece in enumerate(self.source) if piece.slot == slot)

    def staying(self) -> list[tuple[int, int]]:
        """The source and target index of the most slots that keep their order. The other slots move."""
        pairs = [(self.source_of(piece.slot), index) for index, piece in enumerate(self.target) if piece.slot]
        choices = (list(some) for count in range(len(pairs) + 1) for some in combinations(pairs, count))

        def worth(choice: list[tuple[int, int]]) -> tuple[int, int, int]:
            gaps = sum(GAP in self.slots.get(self.source[index].slot, "") for index, _ in choice)
            return gaps, len(choice), -sum(index for index, _ in choice)

        return max((choice for choice in choices if choice == sorted(choice)), key=worth)


def slots_of(cell: str) -> dict[str, str]:
    """The conditions of a cell such as `V=<verb>; X=...`, by their letters."""
    slots: dict[str, str] = {}
    for declaration in filter(str.strip, cell.split(";")):
        found = SLOT.fullmatch(declaration)
        if not found or not found[2].strip() or found[1] in slots:
            raise FileError(f"each slot is one capital letter, `=` and a condition, unlike {declaration.strip()!r}")
        slots[found[1]] = found[2].strip()
    return slots


def pieces_of(phrase: str, slots: Mapping[str, str], syllables: Sequence[str] = ()) -> list[PatternPiece]:
    """A phrase in pieces. `syllables` has one for each character, or none."""
    letters = "".join(slots)
    return [
        PatternPiece("", found[0])
        if found[0] in slots
        else PatternPiece(found[0], "", " ".join(syllables[slice(*found.span())]))
        for found in re.finditer(f"[{letters}]|[^{letters}]+", phrase)
    ]


def check_pattern(conditions: Conditions, source: str, target: str, cell: str) -> None:
    """Refuse a row with slots that cannot be meant."""
    slots = slots_of(cell)
    if not slots:
        raise FileError(f"{cell!r} names no slot")
    steps = [step for condition in slots.values() for step in conditions.check(condition)]
    if len(steps) > MOST_STEPS or steps.count(None) > 2:
        raise FileError(f"the slots of a row have at most {MOST_STEPS} steps and two gaps")
    if not source.strip("".join(slots)):
        raise FileError(f"{source} is only slots: write out one of its words")
    pattern = Pattern(pieces_of(source, slots), (), slots)
    echo = pattern.source[pattern.head - 1].slot if pattern.echoes else ""
    for letter, condition in slots.items():
        if source.count(letter) != 1 + (letter == echo) or target.count(letter) > 1:
            raise FileError(f"the slot {letter} must stand once in {source} or as in V不V, and not twice in {target}")
        if letter == echo and [step is None for step in conditions.parse(condition)] != [False]:
            raise FileError(f"the slot {letter} stands twice, so it is one word")


class _PatternElement(NamedTuple):
    """One step of a search. With neither text nor a test, it is a gap."""

    text: str
    fits: Fits | None
    ends_piece: bool


class Finder:
    """Finds one pattern among words, from its head outwards."""

    def __init__(self, pattern: Pattern, before: str, after: str, conditions: Conditions, matcher: WordMatcher) -> None:
        self._matcher = matcher
        self._is_edge = matcher.test(conditions.step(f"<{EDGE_CLASS}>"))
        self._echoes = pattern.echoes

        def elements(pieces: Sequence[PatternPiece], direction: int) -> Iterator[_PatternElement]:
            for piece in pieces[::direction]:
                slot = () if piece.text else conditions.parse(pattern.slots[piece.slot])
                tests = matcher.compile(slot, direction) or (None,)
                yield from (
                    _PatternElement(piece.text, fits, count == len(tests)) for count, fits in enumerate(tests, 1)
                )

        self._sides: dict[int, tuple[list[_PatternElement], Tests]] = {
            direction: (list(elements(pieces, direction)), matcher.compile(conditions.parse(condition), direction))
            for direction, pieces, condition in (
                (BEFORE, pattern.source[: pattern.head - self._echoes], before),
                (AFTER, pattern.source[pattern.head :], after),
            )
        }

    def find(self, words: Sequence[str], head: int) -> list[int] | None:
        """The word at which each piece starts, and then the word after the last; or None if it is not here."""
        if self._echoes and not (0 < head < len(words) - 2 and words[head + 1].startswith(words[head - 1])):
            return None
        ends = self._search(words, head, AFTER, 0)
        first = head - self._echoes
        starts = ends and self._search(words, first - 1, BEFORE, 0)
        if ends is None or starts is None:
            return None
        return [*(at + 1 for at in reversed(starts)), *range(first, head + 1), *ends]

    def _search(self, words: Sequence[str], at: int, direction: int, done: int) -> list[int] | None:
        """The word that follows each piece that is left on one side."""
        elements, condition = self._sides[direction]
        if done == len(elements):
            return [] if self._matcher.hold(condition, words, at, direction) else None
        element = elements[done]
        for following in self._ways_past(element, words, at, direction):
            if (rest := self._search(words, following, direction, done + 1)) is not None:
                return [following, *rest] if element.ends_piece else rest
        return None

    def _ways_past(self, element: _PatternElement, words: Sequence[str], at: int, direction: int) -> Sequence[int]:
        """Where an element that starts at a word can end. A gap is as short as it can be, and stays in its clause."""
        last = len(words) - 1
        if element.fits:
            return (at + direction,) if -1 < at < last and element.fits(words[at]) else ()
        if element.text:
            left = element.text
            while left and at < last and left.startswith(words[at]):
                left, at = left[len(words[at]) :], at + 1
            return () if left else (at,)
        end = at
        while abs(end - at) < MOST_GAP_WORDS - 1 and not self._is_edge(words[end]):
            end += direction
        return range(at, end + direction, direction)
