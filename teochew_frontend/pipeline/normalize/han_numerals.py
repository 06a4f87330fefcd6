"""Numerals already in characters keep their text, and get the same 一 and 二 as numbers in digits."""

import re
from collections.abc import Iterator
from functools import cache

from teochew_frontend.pipeline.normalize.cues import Roles, names_a_place
from teochew_frontend.pipeline.normalize.numbers import counts_place
from teochew_frontend.pipeline.normalize.spans import Span, spans_of
from teochew_frontend.pipeline.normalize.words import COUNTING, NUMERAL_KEYS, PLACES, Word, numeral, words

_SHAPES = {**dict(zip(PLACES, "tppmm", strict=True)), "0": "0", "round-0": "0", "counting-2": "c", "point": "."}

# Shapes: d a digit, c 两, 0 a zero, t ten, p hundred or thousand, m 万 or 亿. Idioms (一五一十, 万一) fit none.
_CARDINAL = r"(?=.{2})(?:t|[dc][tpm])(?:[pm]|0?[dc][tpm]|0?t)*(?:0?d)?"
_DIGIT_STRING = "[d0]{3,}|0d"
_DECIMAL = rf"(?:[d0]|t|{_CARDINAL})\.[d0]+m*"


@cache
def _keys() -> dict[str, str]:
    keys = (*NUMERAL_KEYS, "point")
    return {character: key for key in keys for character in words()[key][:2]}


def read_numerals(before: Roles, written: str, after: Roles) -> Iterator[Span]:
    """Pin the numbers in a run of numerals and 点 that have a 一 or a 二."""
    keys = [_keys()[character] for character in written]
    shape = "".join(_SHAPES.get(key, "d") for key in keys)
    # 一点一滴 and 三点一刻 are no decimals.
    if re.fullmatch(_DECIMAL, shape) and not ("not-decimal" in after and shape[-2] == "."):
        point = shape.index(".")
        yield from _pinned(0, written, _counted(keys[:point]) + keys[point:], "decimal")
        return
    for part in re.finditer(r"[^.]+", shape):
        start, end = part.span()
        if re.fullmatch(_CARDINAL, part[0]):
            yield from _pinned(start, written[start:end], _counted(keys[start:end]), "number")
        elif re.fullmatch(_DIGIT_STRING, part[0]):
            yield from _pinned(start, written[start:end], keys[start:end], "digit string")
        elif start == 0 and names_a_place(before, after):
            yield from _pinned(0, written[0], keys[:1], "ordinal")


def _counted(keys: list[str]) -> list[str]:
    return [COUNTING.get(key, key) if counts_place(keys, index) else key for index, key in enumerate(keys)]


def _pinned(start: int, written: str, keys: list[str], detail: str) -> Iterator[Span]:
    """The lexicon reads other numerals right, and knows the words that are made of them."""
    if any(_keys()[character] in COUNTING for character in written):
        word = Word(written, written, numeral(keys).pengim, "m", by_character=True)
        yield from spans_of(start, start + len(written), [word], detail)
