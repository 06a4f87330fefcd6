"""The words beside a number that tell how to read it. A cue has roles, such as `counter` or `ordinal`."""

from functools import cache

from teochew_frontend import bundled
from teochew_frontend.memo import Memo

Roles = frozenset[str]
Cue = tuple[str, Roles]

NO_ROLES: Roles = frozenset()
WORD: Roles = frozenset({"word"})
"""What follows is a word, but no cue."""

LASTING: Roles = frozenset({"code", "dial", "era", "month", "ordinal", "score"})
"""Roles that hold for every number of a list or a range: 第1-2章, 拨打110或119."""

_ACROSS_LINKS: Roles = frozenset({"amount", "code", "dial", "score", "version"})
_SPACE: Roles = frozenset({"link"})
_MOST_LINKS = 3
_MOST_PAIRS = 50_000


def _starting_with(pair: str) -> list[Cue]:
    """The cues that may follow a number when these two characters do, longest first. The last one always fits."""
    cues = [cue for cue in _cues("after").get(pair[:1], ()) if pair.startswith(cue[0][:2])]
    return [*cues, ("", WORD if pair[:1].isalpha() else NO_ROLES)]


def _ending_with(pair: str) -> list[Cue]:
    """Like `_starting_with`, for what comes before a number. A space is a cue that hides no other."""
    cues = [cue for cue in _cues("before").get(pair[-1:], ()) if pair.endswith(cue[0][-2:])]
    return [(pair[-1], _SPACE)] if pair[-1:].isspace() else cues


_AFTER = Memo(_starting_with, _MOST_PAIRS)
_BEFORE = Memo(_ending_with, _MOST_PAIRS)


@cache
def _cues(side: str) -> dict[str, list[Cue]]:
    """The cues of one side, longest first, by the character that touches the number."""
    roles: dict[str, list[str]] = {}
    for word, role in bundled.rows("normalization/cues.tsv", "word", "role", starting_with=[side]):
        roles.setdefault(word, []).append(role)
    by_character: dict[str, list[Cue]] = {}
    for word in sorted(roles, key=len, reverse=True):
        by_character.setdefault(word[0 if side == "after" else -1], []).append((word, frozenset(roles[word])))
    return by_character


def names_a_place(before: Roles, after: Roles) -> bool:
    """Whether a number is a place in an order, even before a counter: 第2日, 3月2日."""
    return "ordinal" in before or ("month" in before and "day" in after)


def cue_after(text: str, offset: int) -> Cue:
    """The longest cue that starts at the offset."""
    for cue in _AFTER[text[offset : offset + 2]]:
        if len(cue[0]) < 3 or text.startswith(cue[0], offset):
            break
    return cue


def roles_before(text: str, offset: int, links: int = _MOST_LINKS) -> Roles:
    """The roles of the longest cue that ends at the offset, or before spaces and links such as the 是 of 电话是."""
    for word, roles in _BEFORE[text[offset - 2 : offset] if offset > 1 else text[:offset]]:
        if len(word) < 3 or text.endswith(word, 0, offset):
            if "link" not in roles or not links:
                return roles
            further = roles_before(text, offset - len(word), links - 1)
            return further if roles is _SPACE else further & _ACROSS_LINKS
    return NO_ROLES
