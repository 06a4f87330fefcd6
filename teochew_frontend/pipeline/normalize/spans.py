"""From spoken words to the edits of a passage."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from teochew_frontend.pipeline.normalize.words import Speech
from teochew_frontend.pipeline.passage import Edit, Note

Span = tuple[int, int, str, str, Note | None]
"""An edit with its text in both scripts."""


class Rewrite(NamedTuple):
    """The edits of one run, with offsets from its start."""

    simplified: list[Edit]
    traditional: list[Edit] | None
    """None when the scripts agree."""


def spans_of(start: int, end: int, speech: Speech, detail: str) -> Iterator[Span]:
    """The words stand together for the text, unless they spell it character by character."""
    if not speech:
        yield start, end, "", "", None
    is_spelled = (
        all(word.by_character for word in speech) and sum(len(word.simplified) for word in speech) == end - start
    )
    for word in speech:
        stop = start + len(word.simplified) if is_spelled else end
        note = Note(word.pengim, detail=detail, pos=word.pos, whole=not is_spelled)
        yield start, stop, word.simplified, word.traditional, note
        start = stop


def rewrite_of(spans: Iterable[Span]) -> Rewrite:
    """Part the two scripts."""
    simplified: list[Edit] = []
    traditional: list[Edit] = []
    for start, end, in_simplified, in_traditional, note in spans:
        simplified.append((start, end, in_simplified, note))
        traditional.append((start, end, in_traditional, note))
    return Rewrite(simplified, None if traditional == simplified else traditional)
