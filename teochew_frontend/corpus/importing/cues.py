"""What every kind of timed transcript is read into."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

TWO_SPEAKERS = "the cue has the lines of two speakers"


class Cue(NamedTuple):
    """A stretch of speech, in seconds. Without an `end` it runs to the end of its recording."""

    text: str
    start: float
    end: float | None
    speaker: str = ""
    tier: str = ""
    line: int | None = None
    fault: str = ""
    """Why it cannot be a clip."""


@dataclass
class Transcript:
    """The cues of a file, from all of its tiers."""

    cues: list[Cue]
    dependent_tiers: set[str] = field(default_factory=set)
    """Those that annotate another tier, as a translation does, and so are read only if they are named."""
    media: dict[str, float] = field(default_factory=dict)
    """The recordings that the file names, each with its time at the transcript's 0."""


def joined(lines: Iterable[str]) -> str:
    """Lines as one. Characters need no space between them, but Latin words and numbers do.

    >>> joined(["伊去", "买 2", "4G", ""])
    '伊去买 2 4G'
    """
    parts = [part for line in lines if (part := " ".join(line.split()))]
    glued = (after if _is_wide(before[-1]) or _is_wide(after[0]) else f" {after}" for before, after in pairwise(parts))
    return "".join([*parts[:1], *glued])


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"
