"""What every kind of dictionary is read into."""

from typing import NamedTuple


class Entry(NamedTuple):
    """A word and one reading of it, in Chaozhou Peng'im that has yet to be checked."""

    path: str
    line: int
    word: str
    pengim: str
    rank: float = 0
    """The dictionary prefers the lowest. Readings of one rank are in no order."""
