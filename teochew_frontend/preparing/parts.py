"""Cuts a decoded sentence into parts that are short enough for a voice."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, compress, count, pairwise
from typing import TypeVar

from teochew_frontend.language.punctuation import PAUSES
from teochew_frontend.pipeline.passage import Note
from teochew_frontend.pipeline.read import Decoding

AT_PAUSE, AT_GROUP_END, AT_WORD_END, INSIDE_WORD = 4, 3, 2, 1
"""How good a place is for a cut."""

Value = TypeVar("Value")
Roles = Callable[[Decoding], list[str]]

_is_pause = frozenset(PAUSES).__contains__


def syllables_in(reading: str) -> int:
    return 0 if _is_pause(reading) else len(reading.split())


def parts_of(whole: Decoding, sizes: list[int], roles_of: Roles, most: int) -> list[tuple[Sequence[int], Decoding]]:
    """Each part, with the indexes that its tokens have in the whole. `sizes` counts the tokens' syllables."""
    indexes: Sequence[int] = range(len(sizes))
    if max(sizes, default=0) > most:
        indexes, whole = _with_long_words_split(whole, sizes, most)
        sizes = [*map(syllables_in, whole.readings)]
    cuts = [_before_opening_marks(whole, at) for at in _cuts(whole, indexes, sizes, roles_of, most)]
    return [(indexes[first:last], _slice(whole, first, last)) for first, last in pairwise([0, *cuts, len(sizes)])]


def _cuts(whole: Decoding, indexes: Sequence[int], sizes: list[int], roles_of: Roles, most: int) -> Iterator[int]:
    """Cut at each sentence's end, and wherever the next word would not fit, at the best place so far.

    Among equals the latest is best, and a place that leaves a very short part loses a grade.
    """
    said = [0, *accumulate(sizes)]
    pauses: dict[int, str] = {}  # by the word that follows
    for at in compress(count(), map(_is_pause, whole.readings)):
        pauses.setdefault(bisect_right(said, said[at]) - 1, whole.readings[at])
    places = [at for at in pauses if 0 < said[at] < said[-1]]
    roles: list[str] = []

    def worth(at: int) -> int:
        if at in pauses or indexes[at] == indexes[at - 1]:
            return AT_PAUSE if at in pauses else INSIDE_WORD
        joins = roles[at][0] == "n" or roles[bisect_left(said, said[at]) - 1][-1] == "s"
        return AT_WORD_END if joins else AT_GROUP_END

    first = 0
    while True:
        least, last = said[first] + most // 6, bisect_right(said, said[first] + most) - 1
        near = places[bisect_right(places, first) : bisect_right(places, last)]
        if stops := [at for at in near if pauses[at] != PAUSES[0]]:
            first = stops[0]
        elif last == len(sizes):
            return
        elif near and said[near[-1]] >= least:
            first = near[-1]
        else:
            roles = roles or roles_of(whole)
            words = (at for at in range(first + 1, last + 1) if sizes[at] and said[at] > said[first])
            first = max(words, key=lambda at: (worth(at) - (said[at] < least), at))
        yield first


def _before_opening_marks(whole: Decoding, at: int) -> int:
    while not whole.readings[at - 1] and unicodedata.category(whole.tokens[at - 1][0]) in ("Ps", "Pi"):
        at -= 1
    return at


def _slice(whole: Decoding, first: int, last: int) -> Decoding:
    def own(by_token: dict[int, Value]) -> dict[int, Value]:
        return {at - first: by_token[at] for at in by_token.keys() & range(first, last)} if by_token else {}

    tokens, readings = whole.tokens[first:last], whole.readings[first:last]
    return Decoding(tokens, readings, own(whole.notes), own(whole.overrides), own(whole.unknown), [])


def _with_long_words_split(whole: Decoding, sizes: list[int], most: int) -> tuple[list[int], Decoding]:
    """A word that is too long for any part becomes a token for each syllable, which all keep its index."""
    indexes: list[int] = []
    split = Decoding([], [], {}, {}, {}, [])
    for index, (token, reading) in enumerate(zip(whole.tokens, whole.readings, strict=True)):
        place = len(indexes)
        if sizes[index] > most:
            for at, syllable in enumerate(reading.split()):
                split.notes[place + at] = (whole.note_at(index, at) or Note())._replace(pengim=syllable)
                split.tokens.append(token[min(at, len(token) - 1)])
                split.readings.append(syllable)
        else:
            if index in whole.notes:
                split.notes[place] = whole.notes[index]
            if index in whole.overrides:
                split.overrides[place] = whole.overrides[index]
            if index in whole.unknown:
                split.unknown[place] = None
            split.tokens.append(token)
            split.readings.append(reading)
        indexes += [index] * (len(split.tokens) - place)
    return indexes, split
