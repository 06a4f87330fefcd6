"""How a word behaves in a tone group, from its spelling and its part of speech."""

from typing import TypeVar

from teochew_frontend.language import Language
from teochew_frontend.language.script import Script
from teochew_frontend.memo import Memo
from teochew_frontend.pipeline.sandhi.rules import RuleBits

ANY_TEXT = "*"
ANY_CHARACTER = "?"
DIGIT_STRING = "<digits>"
"""Stands in the tables for any year, telephone number or other word of nothing but digits. Its shape repeats."""
FEWEST_DIGITS = 3

Fact = TypeVar("Fact")


class Habit:
    """The rules that allow a word in each place, and its syllables' roles for each role of the whole word."""

    __slots__ = ("as_after", "as_before", "as_later", "as_word", "roles")

    def __init__(self, rules: RuleBits, start_classes: list[str], end_classes: list[str], closing: str) -> None:
        allowing = rules.allowing
        self.as_before = allowing("before", end_classes)
        self.as_word = allowing("word", end_classes)
        self.as_after = allowing("after", start_classes)
        self.as_later = allowing("later", start_classes)
        leaning = closing[: closing.rfind("c")].ljust(len(closing), "s")
        self.roles = {"c": closing, "s": leaning, "n": "n" * len(closing)}


class Habits:
    """The tables of word classes and shapes. Words that they do not tell apart share one `Habit`."""

    def __init__(self, language: Language) -> None:
        self._rules = language.part(RuleBits)
        self._fold = language.part(Script).fold
        self._classes: dict[tuple[str, str], list[str]] = {}
        for word, pos, name in language.rows("source/tone_groups/classes.tsv", "word", "pos", "class"):
            self._classes.setdefault((word, pos), []).append(name)
        shapes = language.rows("source/tone_groups/shapes.tsv", "word", "pos", "roles")
        self._shapes = {(word, pos): roles for word, pos, roles in shapes}
        self._named = {word for word, _ in (*self._classes, *self._shapes)}
        self._starts = {word[:-1]: word for word in self._named if word.endswith(ANY_TEXT)}
        self._ends = {word[1:]: word for word in self._named if word.startswith(ANY_TEXT)}
        self._digits = "".join(word for (word, _), classes in self._classes.items() if "digit" in classes)
        self._shared = Memo(self._habit)

    def of(self, word: str, pos: str, syllables: int) -> Habit:
        """The habit of a word as written."""
        if word not in self._named:
            word = self._fold(word)
        if syllables >= FEWEST_DIGITS and not word.strip(self._digits):
            word = DIGIT_STRING
        start = end = ""
        if len(word) > 1:
            start = self._starts.get(word[0], "")
            end = self._ends.get(word[1:][-2:]) or self._ends.get(word[-1], "")
        return self._shared[word if word in self._named else "", start, end, pos, syllables]

    def of_pause(self, pause: str) -> Habit:
        """A pause, or with no token the edge of the text. Rules may name either its class or its token."""
        return Habit(self._rules, ["pause", pause], ["pause", pause], "")

    def _habit(self, key: tuple[str, str, str, str, int]) -> Habit:
        word, start, end, pos, syllables = key
        rest = ANY_CHARACTER if syllables == 1 else ANY_TEXT
        end_classes = _first(self._classes, pos, word, end, rest) or []
        start_classes = _first(self._classes, pos, word, start) or end_classes
        shape = _first(self._shapes, pos, word, start, end, rest) or "c"
        if word == DIGIT_STRING:
            shape = (shape * syllables)[-syllables:]
        elif len(shape) > syllables:
            shape = "c"[:syllables]
        return Habit(self._rules, start_classes, end_classes, shape.rjust(syllables, "s"))


def _first(table: dict[tuple[str, str], Fact], pos: str, *patterns: str) -> Fact | None:
    """What the table says of the first pattern that it lists, for this part of speech or else for any."""
    for pattern in patterns:
        if fact := table.get((pattern, pos)) or table.get((pattern, "")):
            return fact
    return None
