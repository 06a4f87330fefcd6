"""Conditions on a word's neighbours: the language of the `before` and `after` columns."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from teochew_frontend import bundled
from teochew_frontend.errors import FileError, check_option
from teochew_frontend.lexicon.script import fold, is_han
from teochew_frontend.memo import Memo

EDGE = "\n"
"""Ends every list of words, so that it is also what comes before the first word."""
EDGE_POS = "w"
GAP = "..."
MOST_GAP_WORDS = 24
MOST_STEPS = 8
REMEMBERED_STEPS = 2048


class WordSet(NamedTuple):
    """The words that are listed or have one of these parts of speech, or else all the others."""

    words: frozenset[str]
    parts_of_speech: tuple[str, ...]
    negated: bool

    def holds(self, word: str, pos: str) -> bool:
        return (word in self.words or pos.startswith(self.parts_of_speech)) != self.negated


def parse_condition(condition: str) -> list[WordSet | None]:
    """The steps of a condition in the order of the text, with None for a gap. A faulty one raises a `TeochewError`."""
    steps = [None if step.strip() == GAP else word_set(step) for step in condition.split("+")] if condition else []
    if len(steps) > MOST_STEPS or steps.count(None) > 1:
        raise FileError(f"a condition has at most {MOST_STEPS} steps and one gap, unlike {condition!r}")
    return steps


@lru_cache(REMEMBERED_STEPS)
def word_set(step: str) -> WordSet:
    """One step: words, `<classes>` and `/parts of speech`, after `!` if the word must be none of them."""
    negated = step.lstrip().startswith("!")
    members = _expanded(step.strip().removeprefix("!").split())
    if not members:
        raise FileError("a condition has an empty step")
    words = frozenset(fold(" ".join(member for member in members if member[0] != "/")).split())
    return WordSet(words, tuple(sorted({member[1:].lower() for member in members if member[0] == "/"})), negated)


def _expanded(names: Sequence[str]) -> list[str]:
    members: list[str] = []
    for name in names:
        if name.startswith("<"):
            check_option("class", name, _classes())
            members += _members_of(name)
        elif is_han(name) or len(name) == 1 != name.count("/") or (name[0] == "/" and _is_pos(name[1:])):
            members.append(name)
        else:
            raise FileError(f"{name!r} in a condition is not a Han word, one sign, a <class> or a /part of speech")
    return members


@cache
def _members_of(name: str) -> list[str]:
    return _expanded(_classes()[name])


def _is_pos(name: str) -> bool:
    return name.isascii() and name.isalpha()


@cache
def _classes() -> Mapping[str, list[str]]:
    classes = {"<edge>": [f"/{EDGE_POS}"], "<surname>": bundled.columns("surnames.tsv", "word")[0]}
    for name, member in bundled.rows("translation/classes.tsv", "class", "member"):
        classes.setdefault(f"<{name}>", []).append(member)
    return classes


Fits = Callable[[str], bool]
Steps = tuple[Fits | None, ...]
"""Whether a word fits each step, nearest first."""


class Conditions:
    """Compiles and tests conditions for one language, whose words have the given parts of speech."""

    def __init__(self, pos_of: Callable[[str], str]) -> None:
        self._pos_of = pos_of
        self._is_edge = Memo[str, bool](lambda word: pos_of(word) == EDGE_POS)
        self._fits = Memo(self._compile_step)

    def compile(self, condition: str, direction: int) -> Steps:
        """`direction` is -1 for what stands before a word, and 1 for what stands after it."""
        return tuple(step and self._fits[step] for step in parse_condition(condition)[::direction])

    def _compile_step(self, step: WordSet) -> Fits:
        if not step.parts_of_speech and not step.negated:
            return step.words.__contains__
        return Memo[str, bool](lambda word: step.holds(word, self._pos_of(word))).__getitem__

    def hold(self, steps: Steps, words: Sequence[str], at: int, direction: int) -> bool:
        """Whether the words from `at` onwards fit the steps. A gap stays inside its clause."""
        for done, fits in enumerate(steps, 1):
            if fits is None:
                return self._hold_after_gap(steps[done:], words, at, direction)
            if not fits(words[at]):
                return False
            if -1 < at < len(words) - 1:
                at += direction
        return True

    def _hold_after_gap(self, steps: Steps, words: Sequence[str], first: int, direction: int) -> bool:
        for at in range(first, first + direction * MOST_GAP_WORDS, direction):
            if self.hold(steps, words, at, direction):
                return True
            if self._is_edge[words[at]]:
                break
        return False
