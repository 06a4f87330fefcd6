"""The wording that reports share."""

from collections.abc import Sequence

MOST_NAMED = 5
"""How many examples a message gives."""


def counted(count: int, noun: str) -> str:
    """A number and its noun.

    >>> counted(1, "row"), counted(2000, "row")
    ('1 row', '2,000 rows')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def some_of(names: Sequence[str]) -> str:
    """The first few names.

    >>> some_of("abcdefg")
    'a, b, c, d, e and more'
    """
    return ", ".join(names[:MOST_NAMED]) + (" and more" if len(names) > MOST_NAMED else "")
