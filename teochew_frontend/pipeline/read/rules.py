"""The context rules of `rules.tsv`: what a word reads as, or that it is no word, beside certain text.

They test the characters on either side and not words, since a rule may decide where the words are.
"""

import re
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from teochew_frontend.language import Language
from teochew_frontend.language.conditions import AFTER, BEFORE, EDGE, SURNAMES, Conditions, Step
from teochew_frontend.language.punctuation import pause_of_mark
from teochew_frontend.language.script import Script
from teochew_frontend.memo import Memo
from teochew_frontend.pipeline.passage import Note
from teochew_frontend.pipeline.read.trie import Node

RULES = "source/rules.tsv"
SURNAME = "<surname>"
SPLIT = "<split>"
ANY_TEXT = "*"
"""After a class, as in `<address-part>*`, it stands for every longer word that starts with a member."""
REACH = 12
"""How many characters a rule can see on either side of its word."""


class Phrases:
    """One step of a condition, ready to test text that runs away from the word."""

    def __init__(self, step: Step, direction: int, edges: Iterable[str]) -> None:
        self._step = step
        self._by_first: dict[str, list[str]] = {}
        for word in (*step.words, *(edges if step.has_edge else ())):
            self._by_first.setdefault(word[::direction][0], []).append(word[::direction])
        lists_all = not step.negated and len(step.parts_of_speech) == step.has_edge
        self.first_characters = frozenset(self._by_first) if lists_all else None
        """What the text must start with, where that is known."""

    def lengths(self, text: str, pos: str) -> list[int]:
        """How much of the text the step can take. `pos` is that of the adjoining word, which only a first step has."""
        found = [len(phrase) for phrase in self._by_first.get(text[0], ()) if text.startswith(phrase)]
        if self.first_characters is None and pos.startswith(self._step.parts_of_speech):
            found.append(1)
        return found if not self._step.negated else [] if found else [1]


Side = tuple[Phrases | None, ...]
"""A condition's steps, nearest first, with None for a gap."""


class ReadingRule(NamedTuple):
    """Where every condition holds, the word takes the note's reading, or is no word if that is `SPLIT`."""

    note: Note
    last_before: frozenset[str] | None
    first_after: frozenset[str] | None
    before: Side
    after: Side
    nearby: Callable[[str, int, int], object] | None
    is_final: bool
    """A rule that an option switched on outranks the model."""


class RuleBook:
    """A language's rules, compiled when a text first has their word."""

    def __init__(self, language: Language) -> None:
        self._conditions = language.part(Conditions)
        self._script = language.part(Script)
        self._edges = (EDGE, *language.part(pause_of_mark))
        self._rows = self._conditions.rules(RULES, "word", "when", "before", "after", "nearby", "pengim", "pos", "name")
        self._surnames = language.mapping(SURNAMES, "word", "pengim")
        self.words = self._rows.keys() | self._surnames.keys()
        self._by_first = {
            self._script.fold(first): rows
            for key, rows in self._rows.items()
            if key.endswith(ANY_TEXT)
            for first in self._conditions.step(key.removesuffix(ANY_TEXT)).words
        }
        self.first_characters = self._by_first.keys()
        """Every longer word that starts with one of these has rules."""
        self._sides = Memo(self._side)
        self.finders = Memo(self._finder)
        """For a step such as `<classifier>`, a search for any of its characters in any spelling."""

    def for_word(self, headword: str, options: Collection[str]) -> list[ReadingRule]:
        """A word's rules in the order in which they are tried, given the values of the options in force."""
        rows = self._rows.get(headword, []) + (self._rows.get(SURNAME, []) if headword in self._surnames else [])
        rows += self._by_first.get(self._script.fold(headword[0]), []) if len(headword) > 1 else []
        rules = []
        for when, before, after, nearby, pengim, pos, name in rows:
            if not when or any(value in options for value in when.split()):
                note = Note(self._surnames[headword] if pengim == SURNAME else pengim, "rule", name, pos)
                sides = self._sides[before, BEFORE], self._sides[after, AFTER]
                left, right = (side[0].first_characters if side and side[0] else None for side in sides)
                rules.append(ReadingRule(note, left, right, *sides, self.finders[nearby], bool(when)))
        return rules

    def first_match(
        self, rules: Iterable[ReadingRule], text: str, start: int, end: int, left: Node, right: Node
    ) -> ReadingRule | None:
        """The first rule that holds for `text[start:end]`, which stands between the words `left` and `right`."""
        last, first = left.word[-1], right.word[0]
        for rule in rules:
            _, last_before, first_after, before, after, nearby, _ = rule
            if (last_before and last not in last_before) or (first_after and first not in first_after):
                continue
            if nearby and not nearby(text, *_within_line(text, start, end)):
                continue
            if before and not _holds(before, self._seen(text[max(start - REACH, 0) : start][::-1]), left.pos):
                continue
            if not after or _holds(after, self._seen(text[end : end + REACH]), right.pos):
                return rule
        return None

    def _seen(self, text: str) -> str:
        # Rules look past spaces, so that text that is already cut into words reads the same.
        return self._script.fold(text.replace(" ", "")) + EDGE

    def _side(self, key: tuple[str, int]) -> Side:
        condition, direction = key
        steps = self._conditions.parse(condition)[::direction]
        return tuple(step and Phrases(step, direction, self._edges) for step in steps)

    def _finder(self, step: str) -> Callable[[str, int, int], object] | None:
        if not step:
            return None
        characters = self._script.spellings(word for word in self._conditions.step(step).words if len(word) == 1)
        return re.compile(f"[{re.escape(''.join(sorted(characters)))}]").search


def _within_line(text: str, start: int, end: int) -> tuple[int, int]:
    """What a rule sees around a word. A line reads the same whatever lines are beside it."""
    first, line_end = max(start - REACH, 0), text.find("\n", end, end + REACH)
    return max(first, text.rfind("\n", first, start)), line_end if line_end >= 0 else end + REACH


def _holds(side: Side, text: str, pos: str = "") -> bool:
    if not side:
        return True
    lengths = side[0].lengths(text, pos) if side[0] else range(len(text))
    return any(_holds(side[1:], text[length:] or EDGE) for length in lengths)
