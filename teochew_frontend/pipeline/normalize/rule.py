"""What a rule is, and what it may know about its surroundings."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from teochew_frontend.pipeline.normalize.cues import Roles
from teochew_frontend.pipeline.normalize.words import Speech

NUMBER = r"(?:[1-9]\d{0,2}(?:,\d{3}){1,6}(?!\d)|\d+)(?:\.\d+)?"
DASH = "(?:--|[-~])"
"""Rules see every dash as a hyphen and every wave as a tilde."""

LETTERS = "a"
"""Among a rule's marks, any letter or any sign outside ASCII."""


class Context(NamedTuple):
    """The surroundings of a match inside a run of digits, letters and signs.

    Besides the roles in `cues.tsv`, `before` may hold `number` (one has just ended), `rate` (with a counter, as in
    5元), `letter` (one touches the match) and `sum` (the run is an equation).
    `after` also holds `date` when a month follows the year.
    """

    before: Roles
    beyond: Roles
    """The roles of the cue after the whole run."""
    run_end: int
    """Where the run ends, without trailing spaces."""
    written: str
    """The run as the user wrote it; rules match a copy in ASCII."""
    spoken_digits: bool

    def after(self, offset: int) -> Roles:
        """The roles of the cue that follows an offset."""
        return self.beyond if offset >= self.run_end else frozenset()


Found = re.Match[str]
Spoken = Sequence[Speech] | None
"""What replaces each group of the pattern, or None when the rule does not apply. Text outside the groups stays."""


class Rule:
    """A pattern, and a function that speaks its matches. The function's name is the rule's."""

    def __init__(self, speak: Callable[[Found, Context], Spoken], source: str, marks: str, leaves: str) -> None:
        self.name = speak.__name__.replace("_", " ")
        self.speak = speak
        self.marks = frozenset(marks)
        self.leaves: Roles = frozenset(leaves.split())
        self._source = source

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Compiled only once a text needs the rule."""
        return re.compile(self._source)


def rule(pattern: str, marks: str = "", leaves: str = "number") -> Callable[[Callable[[Found, Context], Spoken]], Rule]:
    """Make a rule. It is tried only on runs that have one of the `marks`, and `leaves` roles for the next token.

    So that time stays linear, a pattern that can fail must not look further than a bounded number of tokens.
    """
    return lambda speak: Rule(speak, pattern, marks, leaves)
