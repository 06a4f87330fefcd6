"""A form is one way to write a number or a sign: a pattern, and a function that says its matches."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from teochew_frontend.pipeline.normalize.cues import NO_ROLES, Roles
from teochew_frontend.pipeline.normalize.vocabulary import NumberVocabulary, Speech

NUMBER = r"(?:[1-9]\d{0,2}(?:,\d{3}){1,6}(?!\d)|\d+)(?:\.\d+)?"
DASH = "(?:--|[-~])"
"""Forms see every dash as a hyphen and every wave as a tilde."""
POWERS = {"2": "square", "3": "cubic"}

LETTERS = "a"
"""Among a form's marks, any letter or any sign outside ASCII."""


class RunContext(NamedTuple):
    """The surroundings of a match inside a run of digits, letters and signs.

    Besides the roles in `cues.tsv`, `before` may hold `number` (one has just ended), `rate` (with a unit, as in 5元),
    `letter` (one touches the match), `latin` (a space parts them), `joined` (a word touches a dash), `sign` (a minus)
    and `sum` (the run is an equation). Either side has `range` where a dash spans one, and `after` has `date` when a
    month follows the year.
    """

    before: Roles
    beyond: Roles
    """The roles of the cue after the whole run."""
    run_end: int
    """Where the run ends, without trailing spaces or an opening bracket."""
    written: str
    """The run as the user wrote it; forms match a copy in ASCII."""
    spoken_digits: bool

    def after(self, offset: int) -> Roles:
        """The roles of the cue that follows an offset."""
        return self.beyond if offset >= self.run_end else NO_ROLES


Found = re.Match[str]
Spoken = Sequence[Speech | None] | None
"""What replaces each group of the pattern, or None when the form does not apply. Any other text stays."""
Speak = Callable[[Found, RunContext, NumberVocabulary], Spoken]


class Form:
    """A pattern, and a function that says its matches. The function's name is the form's."""

    def __init__(self, speak: Speak, pattern: str, marks: str, leaves: str) -> None:
        self.name = speak.__name__.replace("_", " ")
        self.speak = speak
        self.pattern = pattern
        self.marks = frozenset(marks)
        self.leaves: Roles = frozenset(leaves.split())


def form(pattern: str, marks: str = "", leaves: str = "number") -> Callable[[Speak], Form]:
    """Make a form. It is tried only on runs that have one of the `marks`, and `leaves` roles for the next token.

    `{phone}` in a pattern stands for the language's phone numbers. So that time stays linear, a pattern that can fail
    must not look further than a bounded number of tokens.
    """
    return lambda speak: Form(speak, pattern, marks, leaves)
