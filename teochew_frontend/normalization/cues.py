"""The words beside a number that tell how to read it. A cue has roles, such as `counter` or `ordinal`."""

from functools import cache

from teochew_frontend import bundled

Roles = frozenset[str]
Cue = tuple[str, Roles]

NO_ROLES: Roles = frozenset()
WORD: Roles = frozenset({"word"})
"""What follows is a word, but no cue."""

LASTING: Roles = frozenset({"code", "dial", "era", "month", "ordinal", "score"})
"""Roles that hold for every number of a list or a range: 第1-2章, 拨打110或119."""

_ACROSS_LINKS: Roles = frozenset({"amount", "code", "dial", "score", "version"})
_MOST_LINKS = 3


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
    character = text[offset : offset + 1]
    for cue in _cues("after").get(character, ()):
        if text.startswith(cue[0], offset):
            return cue
    return "", WORD if character.isalpha() else NO_ROLES


def roles_before(text: str, offset: int, links: int = _MOST_LINKS) -> Roles:
    """The roles of the longest cue that ends at the offset, or before a link such as the 是 of 电话是."""
    character = text[offset - 1 : offset]
    for word, roles in _cues("before").get(character, ()):
        if text.endswith(word, 0, offset):
            if "link" in roles and links:
                return roles_before(text, offset - len(word), links - 1) & _ACROSS_LINKS
            return roles
    return roles_before(text, offset - 1, links - 1) if links and character.isspace() else NO_ROLES
