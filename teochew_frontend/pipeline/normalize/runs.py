"""Reading one run of digits, letters and signs, given the cues on either side of it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from teochew_frontend.memo import Memo
from teochew_frontend.pipeline.normalize import rules
from teochew_frontend.pipeline.normalize.cues import LASTING, NO_ROLES, Roles, roles_before
from teochew_frontend.pipeline.normalize.rule import LETTERS, Context, Found, Rule
from teochew_frontend.pipeline.normalize.spans import Span, spans_of
from teochew_frontend.pipeline.normalize.words import Speech

_ASCII_TWINS = {**dict.fromkeys("‐‑‒–—―−", "-"), "〜": "~", "∼": "~", "∶": ":", "⁄": "/", "✕": "×", "✖": "×"}
_KEPT_ACROSS = {"/": LASTING, ":": LASTING, "·": frozenset({"letter"})}
_EQUATION = re.compile(r"[\w)] ?[=≈≠] ?[-\w(?]|[\d)] ?[+×÷*] ?[\d(]")


def _narrow(code: int) -> str:
    character = chr(code)
    if character.isdecimal():
        return str(int(character))
    if character >= "\ufe50" or character.isspace():
        character = unicodedata.normalize("NFKC", character)
    return _ASCII_TWINS.get(character, character)


_NARROW = Memo(_narrow)
_MARK = Memo[int, str](lambda code: LETTERS if code > 127 or chr(code).isalpha() else chr(code).strip("0123456789"))


def _rules_for(marks: frozenset[str]) -> list[list[Rule]]:
    kinds = rules.AT_DIGIT, rules.AT_LETTER, rules.AT_SIGN
    return [[rule for rule in kind if not rule.marks or rule.marks & marks] for kind in kinds]


_RULES = Memo(_rules_for, 1000)


def narrow(written: str) -> str:
    """Digits, letters and signs in ASCII where it has them, one for one."""
    return written if written.isascii() else written.translate(_NARROW)


def _spans(rule: Rule, found: Found, spoken: Sequence[Speech], before: Roles) -> Iterator[Span]:
    """The spans of a match. An operator takes the space before it along, so that 1 + 2 is one phrase."""
    start = found.start()
    is_operator = "amount" in rule.leaves and "number" in before and not found[0][0].isdigit()
    if is_operator and found.string.endswith(" ", 0, start):
        yield from spans_of(start - 1, start, [], rule.name)
    for group, speech in enumerate(spoken, 1):
        if found[group] is not None:
            yield from spans_of(*found.span(group), speech, rule.name)


def read_run(before: Roles, written: str, tail: str, after: Roles, spoken_digits: bool) -> Iterator[Span]:
    """Try the rules that suit each token. The tail is a word such as 万, which a sum of money takes in."""
    run = narrow(written)
    marks = frozenset(run.translate(_MARK))
    at_digit, at_letter, at_sign = _RULES[marks]
    whole_run = frozenset({"sum"} if marks and _EQUATION.search(run) else ())
    size, text = len(run.rstrip()), run + tail
    offset = 0
    while offset < size:
        character = run[offset]
        if character == " ":
            offset += 1
            before -= {"letter"}
            continue
        context = Context(before | whole_run, after, size, written, spoken_digits)
        candidates = at_digit if character in "0123456789" else at_letter if character.isalpha() else at_sign
        for rule in candidates:
            if (found := rule.pattern.match(text, offset)) and (spoken := rule.speak(found, context)) is not None:
                yield from _spans(rule, found, spoken, before)
                offset = found.end()
                before = (before & LASTING) | rule.leaves | roles_before(run, offset)
                break
        else:
            offset += 1
            before = (before & _KEPT_ACROSS.get(character, NO_ROLES)) | roles_before(run, offset)
