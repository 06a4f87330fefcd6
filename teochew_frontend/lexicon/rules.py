"""Context rules: readings that depend on the text around a word."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from teochew_frontend import bundled
from teochew_frontend.lexicon.script import fold
from teochew_frontend.passage import Note

EDGE = "\n"
"""Stands after the text that rules see, so that it is also what comes before offset 0."""
NEARBY_REACH = 12
SURNAME = "<surname>"
SPLIT = "<split>"


class Context(NamedTuple):
    """Alternatives for what stands on one side of a word."""

    characters: frozenset[str]
    phrases: tuple[str, ...]


class Rule(NamedTuple):
    """Where every condition that is set holds, the word takes the note's reading, or is no word if that is `SPLIT`."""

    before: Context | None
    after: Context | None
    nearby: frozenset[str] | None
    mandarin_only: bool
    note: Note


ALWAYS_SPLIT = (Rule(None, None, None, False, Note(SPLIT)),)


def first_match(rules: Iterable[Rule], text: str, start: int, end: int, mandarin: bool) -> Note | None:
    """The note of the first rule that holds for `text[start:end]`. The text is folded, and ends with `EDGE`."""
    left, right = text[start - 1], text[end]
    for before, after, nearby, mandarin_only, note in rules:
        if after and right not in after[0] and not (after[1] and text.startswith(after[1], end)):
            continue
        if before and left not in before[0] and not (before[1] and text.endswith(before[1], 0, start)):
            continue
        if nearby and nearby.isdisjoint(text[max(start - NEARBY_REACH, 0) : end + NEARBY_REACH]):
            continue
        if mandarin or not mandarin_only:
            return note
    return None


class RuleBook:
    """The rules of `rules.tsv` and `surnames.tsv`."""

    def __init__(self) -> None:
        self._rows: dict[str, list[tuple[str, ...]]] = {}
        columns = "word", "priority", "before", "after", "nearby", "input", "pengim", "pos", "name"
        for row in bundled.rows("rules.tsv", *columns):
            self._rows.setdefault(row[0], []).append(row[1:])
        self._surnames = dict(bundled.rows("surnames.tsv", "word", "pengim"))
        self.words = self._rows.keys() | self._surnames.keys()

    def for_word(self, word: str) -> tuple[Rule, ...]:
        """A headword's rules, in the order in which they are tried."""
        if word not in self.words:
            return ()
        rows = self._rows.get(word, []) + (self._rows[SURNAME] if word in self._surnames else [])
        return tuple(
            Rule(
                _context(before),
                _context(after),
                context.characters if (context := _context(nearby)) else None,
                source == "mandarin",
                Note(self._surnames[word] if pengim == SURNAME else pengim, "rule", name, pos),
            )
            for _, before, after, nearby, source, pengim, pos, name in sorted(rows, key=lambda row: int(row[0]))
        )


@cache
def word_classes() -> Mapping[str, list[str]]:
    """The members of each class that a rule can name, such as `<numeral>`."""
    classes = {"<edge>": [EDGE, " ", *bundled.columns("punctuation.tsv", "mark")[0]]}
    for name, member in bundled.rows("classes.tsv", "class", "word"):
        classes.setdefault(f"<{name}>", []).append(member)
    return classes


@cache
def _context(alternatives: str) -> Context | None:
    members = [fold(member) for name in alternatives.split() for member in word_classes().get(name, [name])]
    if not members:
        return None
    return Context(frozenset(m for m in members if len(m) == 1), tuple(m for m in members if len(m) > 1))
