"""Context rules: the one syntax for conditions on a word's neighbours, and the classes of words that they name.

A condition is steps joined by `+`, one for each word, in the order of the text. A step lists words, `<classes>` and
`/parts of speech`, after `!` if the word must be none of them. The step `...` is a gap within the clause.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from teochew_frontend.errors import FileError, check_option
from teochew_frontend.language.folder import Language
from teochew_frontend.language.script import Script, is_han
from teochew_frontend.memo import Memo

CLASSES = "source/classes.tsv"
SURNAMES = "source/surnames.tsv"
EDGE_CLASS, SURNAME_CLASS = "edge", "surname"
EDGE = "\n"
"""Ends every list of words, so that it is also what comes before the first word."""
EDGE_POS = "w"
GAP = "..."
BEFORE, AFTER = -1, 1
MOST_GAP_WORDS = 24
MOST_STEPS = 8
REMEMBERED_STEPS = 4096


class Step(NamedTuple):
    """The folded words that are listed or have one of these parts of speech, or else all the others."""

    words: frozenset[str]
    parts_of_speech: tuple[str, ...]
    negated: bool

    @property
    def has_edge(self) -> bool:
        """Whether it lists `<edge>`: punctuation, a space, or the start or end of the text."""
        return EDGE_POS in self.parts_of_speech

    def holds(self, word: str, pos: str) -> bool:
        return (word in self.words or pos.startswith(self.parts_of_speech)) != self.negated


Condition = tuple[Step | None, ...]
"""Steps in the order of the text, with None for a gap."""


class Conditions:
    """Loads, parses and checks one language's context rules. A class is read only when it is asked for.

    >>> from teochew_frontend.language import load_language
    >>> [step] = load_language().part(Conditions).parse("<speaker> /n")
    >>> step.holds("我", "r"), step.holds("茶", "n"), step.holds("去", "v")
    (True, True, False)
    """

    def __init__(self, language: Language) -> None:
        self._language = language
        self._tables = language.tables(CLASSES)
        self._steps = Memo(self._parse_step, REMEMBERED_STEPS)

    @cached_property
    def class_names(self) -> list[str]:
        return sorted({EDGE_CLASS, SURNAME_CLASS, *self._language.columns(CLASSES, "class")[0]})

    def has_class(self, name: str) -> bool:
        return any(table.columns("member", starting_with=f"{name}\t")[0] for table in self._tables)

    def members(self, name: str, *, inside: tuple[str, ...] = ()) -> list[str]:
        """A class's words, unfolded, and its `/parts of speech`. The classes that it names are expanded."""
        if name in inside:
            raise FileError(f"the class <{name}> contains itself")
        listed = [member for table in self._tables for member in table.columns("member", starting_with=f"{name}\t")[0]]
        if name == EDGE_CLASS:
            listed.append(f"/{EDGE_POS}")
        elif name == SURNAME_CLASS:
            listed += self._language.columns(SURNAMES, "word")[0]
        elif not listed:
            check_option("class", f"<{name}>", [f"<{known}>" for known in self.class_names])
        return self._expanded(listed, (*inside, name))

    def step(self, text: str) -> Step:
        """One step, such as `! 买 <verb> /n`."""
        return self._steps[text.strip()]

    def parse(self, condition: str) -> Condition:
        """A condition's steps, of which an empty cell has none."""
        return tuple(None if text == GAP else self._steps[text] for text in _step_texts(condition))

    def rules(self, table: str, key: str, *columns: str) -> dict[str, list[tuple[str, ...]]]:
        """Some columns of a table of rules, by its `key` column and in the order of its `priority`, lowest first."""
        rules: dict[str, list[tuple[str, ...]]] = {}
        for row in sorted(self._language.rows(table, "priority", key, *columns), key=lambda row: int(row[0])):
            rules.setdefault(row[1], []).append(row[2:])
        return rules

    def check(self, condition: str) -> Condition:
        """Parse a condition that a person wrote. Anything that cannot be meant raises a `TeochewError`."""
        texts = _step_texts(condition)
        if len(texts) > MOST_STEPS or texts.count(GAP) > 1:
            raise FileError(f"a condition has at most {MOST_STEPS} steps and one gap, unlike {condition!r}")
        for name in (name for text in texts if text != GAP for name in text.removeprefix("!").split()):
            if not (_is_class(name) or _is_pos(name) or is_han(name) or (len(name) == 1 and name != "/")):
                raise FileError(f"{name!r} in a condition is not a Han word, one sign, a <class> or a /part of speech")
        return self.parse(condition)

    def _parse_step(self, text: str) -> Step:
        members = self._expanded(text.removeprefix("!").split(), ())
        if not members:
            raise FileError("a condition has an empty step")
        words = self._language.part(Script).fold("\t".join(member for member in members if not _is_pos(member)))
        parts_of_speech = sorted({member[1:].lower() for member in members if _is_pos(member)})
        return Step(frozenset(words.split("\t") if words else ()), tuple(parts_of_speech), text.startswith("!"))

    def _expanded(self, names: Iterable[str], inside: tuple[str, ...]) -> list[str]:
        members: list[str] = []
        for name in names:
            members += self.members(name[1:].removesuffix(">"), inside=inside) if _is_class(name) else [name]
        return members


def _step_texts(condition: str) -> list[str]:
    return [text.strip() for text in condition.split("+")] if condition else []


def _is_class(name: str) -> bool:
    return name[0] == "<" and name[-1] == ">"


def _is_pos(name: str) -> bool:
    return name[0] == "/" and name.isascii() and name[1:].replace("-", "").isalpha()


Fits = Callable[[str], bool]
Tests = tuple[Fits | None, ...]
"""Whether a word fits each step, nearest first."""


class WordMatcher:
    """Tests conditions on a text that is cut into folded words and ends in `EDGE`."""

    def __init__(self, pos_of: Callable[[str], str]) -> None:
        self._pos_of = pos_of
        self._is_edge = Memo[str, bool](lambda word: pos_of(word) == EDGE_POS)
        self._fits = Memo(self._compile_step)

    def test(self, step: Step) -> Fits:
        return self._fits[step]

    def compile(self, condition: Condition, direction: int) -> Tests:
        """`direction` is `BEFORE` or `AFTER`: the side of a word that the condition is on."""
        return tuple(step and self._fits[step] for step in condition[::direction])

    def hold(self, tests: Tests, words: Sequence[str], at: int, direction: int) -> bool:
        """Whether the words from `at` onwards pass the tests. A gap stays inside its clause."""
        for done, fits in enumerate(tests, 1):
            if fits is None:
                return self._hold_after_gap(tests[done:], words, at, direction)
            if not fits(words[at]):
                return False
            if -1 < at < len(words) - 1:
                at += direction
        return True

    def _compile_step(self, step: Step) -> Fits:
        if not step.parts_of_speech and not step.negated:
            return step.words.__contains__
        return Memo[str, bool](lambda word: step.holds(word, self._pos_of(word))).__getitem__

    def _hold_after_gap(self, tests: Tests, words: Sequence[str], first: int, direction: int) -> bool:
        for at in range(first, first + direction * MOST_GAP_WORDS, direction):
            if self.hold(tests, words, at, direction):
                return True
            if self._is_edge[words[at]]:
                break
        return False
