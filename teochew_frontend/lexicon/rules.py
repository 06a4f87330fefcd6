"""Context rules: readings that depend on the text around a word."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from teochew_frontend import bundled
from teochew_frontend.lexicon.punctuation import pause_of_mark
from teochew_frontend.lexicon.script import fold, spellings
from teochew_frontend.pipeline.passage import Note

LONGEST_PHRASE = 4
NEARBY_REACH = 12
SURNAME = "<surname>"
SPLIT = "<split>"


Context = tuple[frozenset[str], dict[str, tuple[str, ...]]]
"""What may stand on one side of a word: single characters, and phrases by the character that touches the word."""

Conditions = tuple[Context | None, Context | None, re.Pattern[str] | None, bool]
"""Before, after, nearby, and whether the source must be Mandarin."""


class Rule(NamedTuple):
    """Where every condition that is set holds, the word takes the note's reading, or is no word if that is `SPLIT`."""

    conditions: Conditions
    note: Note


ALWAYS_SPLIT = (Rule((None, None, None, False), Note(SPLIT)),)


def first_match(rules: Iterable[Rule], text: str, start: int, end: int, mandarin: bool) -> Note | None:
    """The note of the first rule that holds for `text[start:end]`."""
    left, right = text[start - 1 : start], text[end : end + 1]
    # Rules look past spaces, so that text that is already cut into words reads the same.
    while left == " ":
        start -= 1
        left = text[start - 1 : start]
    while right == " ":
        end += 1
        right = text[end : end + 1]
    for rule in rules:
        before, after, nearby, mandarin_only = rule.conditions
        if after and right not in after[0]:
            phrases = after[1].get(right)
            if not phrases or not fold(text[end : end + LONGEST_PHRASE]).startswith(phrases):
                continue
        if before and left not in before[0]:
            phrases = before[1].get(left)
            if not phrases or not fold(text[max(start - LONGEST_PHRASE, 0) : start]).endswith(phrases):
                continue
        if nearby and not nearby.search(text, start - NEARBY_REACH, end + NEARBY_REACH):
            continue
        if mandarin or not mandarin_only:
            return rule.note
    return None


class RuleBook:
    """The rules of `rules.tsv` and `surnames.tsv`."""

    def __init__(self) -> None:
        self._rows: dict[str, list[tuple[str, ...]]] = {}
        columns = "word", "priority", "before", "after", "nearby", "input", "pengim", "pos", "name"
        for row in bundled.rows("rules.tsv", *columns):
            self._rows.setdefault(row[0], []).append(row[1:])
        self._surnames = bundled.mapping("surnames.tsv", "word", "pengim")
        self.words = self._rows.keys() | self._surnames.keys()

    def for_word(self, word: str) -> tuple[Rule, ...]:
        """A headword's rules, in the order in which they are tried."""
        if word not in self.words:
            return ()
        rows = self._rows.get(word, []) + (self._rows[SURNAME] if word in self._surnames else [])
        return tuple(
            Rule(
                (_context(before, -1), _context(after, 0), _any_of(nearby), source == "mandarin"),
                Note(self._surnames[word] if pengim == SURNAME else pengim, "rule", name, pos),
            )
            for _, before, after, nearby, source, pengim, pos, name in sorted(rows, key=lambda row: int(row[0]))
        )


@cache
def word_classes() -> Mapping[str, list[str]]:
    """The members of each class that a rule can name, such as `<numeral>`."""
    classes = {"<edge>": ["", *pause_of_mark()]}
    for name, member in bundled.rows("classes.tsv", "class", "member"):
        classes.setdefault(f"<{name}>", []).append(member)
    return classes


def members_of(alternatives: str) -> list[str]:
    """The folded characters and phrases that a rule's cell stands for."""
    return [fold(member) for name in alternatives.split() for member in word_classes().get(name, [name])]


@cache
def _characters(alternatives: str) -> frozenset[str]:
    """The alternatives of one character in every spelling, and the empty one that is the edge of the text."""
    members = members_of(alternatives)
    return frozenset(spellings(member for member in members if len(member) == 1) | ({""} & set(members)))


@cache
def _any_of(alternatives: str) -> re.Pattern[str] | None:
    characters = "".join(sorted(_characters(alternatives)))
    return re.compile(f"[{re.escape(characters)}]") if characters else None


@cache
def _context(alternatives: str, touching: int) -> Context | None:
    phrases: dict[str, tuple[str, ...]] = {}
    for member in members_of(alternatives):
        for character in spellings(member[touching]) if len(member) > 1 else ():
            phrases[character] = (*phrases.get(character, ()), member)
    return (_characters(alternatives), phrases) if alternatives else None
