"""How a word behaves in a tone group: its kinds and its shape, and which rules allow it in each place.

Each rule is one bit, and an earlier rule a higher one. So the highest bit that a word shares with its neighbours is
the first rule that they match, and a word is tried against every rule at once.
"""

from collections.abc import Sequence
from typing import TypeVar

from teochew_frontend.language import Language
from teochew_frontend.language.conditions import Conditions, Step
from teochew_frontend.language.script import Script
from teochew_frontend.memo import Memo

KINDS, SHAPES, RULES = (f"source/tone_groups/{name}.tsv" for name in ("kinds", "shapes", "rules"))
PAUSE = "pause"
"""The kind of a pause, of text with no reading and of the edge of the text."""
ANY_TEXT = "*"
ANY_CHARACTER = "?"
DIGIT_STRING = "<digits>"
"""Stands in the tables for any year, telephone number or other word of nothing but digits. Its shape repeats."""
FEWEST_DIGITS = 3

Fact = TypeVar("Fact")


class Position:
    """What the rules ask of the word in one place: before the word, at it, after it, or the one after that."""

    def __init__(self, steps: Sequence[Step | None]) -> None:
        self._bits: dict[str, int] = {}
        self._negated = 0
        for index, step in enumerate(steps):
            # A rule that asks nothing of this place is one that refuses nothing.
            self._negated |= (step is None or step.negated) << index
            for name in (*step.words, *(f"/{kind}" for kind in step.parts_of_speech)) if step else ():
                self._bits[name] = self._bits.get(name, 0) | 1 << index
        self.words = {name for name in self._bits if not name.startswith("/")}

    def allowing(self, word: str, kinds: Sequence[str]) -> int:
        """The rules that allow a word of these kinds here."""
        bits = self._bits.get(word, 0)
        for kind in kinds:
            bits |= self._bits.get(f"/{kind}", 0)
        return bits ^ self._negated


class Habit:
    """The rules that allow a word in each place, and its syllables' roles for each role of the whole word."""

    __slots__ = ("as_after", "as_before", "as_later", "as_word", "roles")

    def __init__(self, places: Sequence[Position], word: str, start: list[str], end: list[str], closing: str) -> None:
        """The words before it see the kinds of its `start`, and those after it the kinds of its `end`."""
        kinds = end, end, start, start
        self.as_before, self.as_word, self.as_after, self.as_later = (
            place.allowing(word, each) for place, each in zip(places, kinds, strict=True)
        )
        leaning = closing[: closing.rfind("c")].ljust(len(closing), "s")
        self.roles = {"c": closing, "s": leaning, "n": "n" * len(closing)}


class Habits:
    """The tables of kinds, shapes and rules. Words that they do not tell apart share one `Habit`."""

    def __init__(self, language: Language) -> None:
        self._fold = language.part(Script).fold
        conditions = language.part(Conditions)
        rules = conditions.rules(RULES, "priority", "role", "before", "word", "after")
        rows = [row for same_priority in rules.values() for row in same_priority][::-1]
        self.letters = "c" + "".join(row[0][0] for row in rows)
        """The role that is given, by the bit length of the match. A word that matches no rule closes its group."""
        parsed = [[(*conditions.parse(cell), None, None) for cell in row[1:]] for row in rows]
        steps = [(before[0], word[0], *after[:2]) for before, word, after in parsed]
        self._places = [Position([each[at] for each in steps]) for at in range(4)]

        self._kinds: dict[tuple[str, str], list[str]] = {}
        for word, pos, kind in language.rows(KINDS, "word", "pos", "kind"):
            self._kinds.setdefault((word, pos), []).append(kind)
        self._shapes = {(word, pos): roles for word, pos, roles in language.rows(SHAPES, "word", "pos", "roles")}
        self._named = {word for word, _ in (*self._kinds, *self._shapes)}.union(*(each.words for each in self._places))
        self._starts = {word[:-1]: word for word in self._named if word.endswith(ANY_TEXT)}
        self._ends = {word[1:]: word for word in self._named if word.startswith(ANY_TEXT)}
        self._digits = "".join(word for (word, _), kinds in self._kinds.items() if "digit" in kinds)
        self._shared = Memo(self._habit)

    def of(self, word: str, reading: str, pos: str) -> Habit:
        """The habit of a word as written. A row may name a word's reading in place of its part of speech."""
        syllables = reading.count(" ") + 1 if reading else len(word)
        if word not in self._named:
            word = self._fold(word)
        if (word, reading) in self._kinds and reading:
            pos = reading
        if syllables >= FEWEST_DIGITS and not word.strip(self._digits):
            word = DIGIT_STRING
        start = end = ""
        if len(word) > 1:
            start = self._starts.get(word[0], "")
            end = self._ends.get(word[1:][-2:]) or self._ends.get(word[-1], "")
        return self._shared[word if word in self._named else "", start, end, pos, syllables]

    def of_pause(self, pause: str) -> Habit:
        """A pause, or with no token the edge of the text. Rules may name either its kind or its token."""
        return Habit(self._places, pause, [PAUSE], [PAUSE], "")

    def _habit(self, key: tuple[str, str, str, str, int]) -> Habit:
        word, start, end, pos, syllables = key
        rest = ANY_CHARACTER if syllables == 1 else ANY_TEXT
        end_kinds = _first(self._kinds, pos, word, end, rest) or []
        start_kinds = _first(self._kinds, pos, word, start) or end_kinds
        shape = _first(self._shapes, pos, word, start, end, rest) or "c"
        if word == DIGIT_STRING:
            shape = (shape * syllables)[-syllables:]
        elif len(shape) > syllables:
            shape = "c"[:syllables]
        return Habit(self._places, word, start_kinds, end_kinds, shape.rjust(syllables, "s"))


def _first(table: dict[tuple[str, str], Fact], pos: str, *patterns: str) -> Fact | None:
    """What the table says of the first pattern that it lists, for this part of speech or else for any."""
    for pattern in patterns:
        if fact := table.get((pattern, pos)) or table.get((pattern, "")):
            return fact
    return None
