"""Why a row is not fit for training."""

from __future__ import annotations

from typing import Any

from teochew_frontend.errors import TeochewError

_MEND_LABEL = "correct it, or pass --readings ignore to read the text instead"

MESSAGES = {
    "quote": "{detail}",
    "fields": "the row has {count} fields, not {expected}",
    "no-id": "the row needs an id, a space and the text",
    "json": "the row is not a JSON object: {detail}",
    "no-text": "the row has no string under {column!r}",
    "supervisions": "the cut has several supervisions: use the supervisions' own manifest",
    "too-long": "the text is longer than {most:,} characters",
    "empty": "the text is empty",
    "silent": "the text has nothing to read",
    "excluded": "excluded in review: {reason}",
    "accent": "{detail}; --accent-column none leaves that column out",
    "reviewed-accent": "the row was reviewed in the accent {reviewed}, not {accent}: use that accent, or --no-review",
    "markup": "{detail}",
    "tag": "not speech: {texts}",
    "aside": "perhaps not speech: {texts}; pass --brackets spoken or --brackets silent to say which",
    "unreadable": "no reading for {texts}",
    "inline": "{character} is not read {pengim} in any accent: mend the text, or pass --errors ignore if it is so",
    "label-syllable": "in the row's reading, {detail}: " + _MEND_LABEL,
    "label-length": "the row's reading has {count} syllables but its text has {expected}: " + _MEND_LABEL,
    "label-foreign": "most of the row's reading is no reading of its text, as if rows were shifted: " + _MEND_LABEL,
    "label-strange": "{character} is not read {pengim} in any accent, as if the text had changed: correct the row's "
    "reading, accept it in review, or pass --errors ignore if it is right",
    "label-gap": "the row's reading does not show how {text!r} is read: correct it, or pass --errors ignore",
    "label-style": "the row's reading was edited, but {style} cannot be read back: make the change in `tcfe review`",
    "time": "the clip's {name} {text!r} is not a time",
    "time-order": "the clip ends at {end:g} s, which is not after its start at {start:g} s",
    "time-past-end": "the clip reaches {end:g} s, but its audio lasts {seconds:g} s",
    "time-samples": "the clip's times count samples, and its audio, which has the rate, was not found",
    "column": "{detail}",
}


class Problem(str):
    """An English message that keeps its `code` and `fields`, so that a program or a page need not parse it.

    >>> problem = Problem("fields", count=2, expected=3)
    >>> problem, problem.code, problem.fields
    ('the row has 2 fields, not 3', 'fields', {'count': 2, 'expected': 3})
    """

    code: str
    fields: dict[str, Any]

    def __new__(cls, code: str, **fields: Any) -> Problem:
        problem = super().__new__(cls, MESSAGES[code].format(**fields))
        problem.code, problem.fields = code, fields
        return problem

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, Any]]:
        return (self.code,), self.fields


class RowError(TeochewError):
    """A fault that spoils one row and no other."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem
