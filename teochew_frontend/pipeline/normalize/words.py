"""The words that normalization writes."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from teochew_frontend import bundled


class Word(NamedTuple):
    """A word in both scripts. Without `pengim` its reading is left to the lexicon."""

    simplified: str
    traditional: str
    pengim: str = ""
    pos: str = ""
    by_character: bool = False
    """Whether each character stands for one written character, as in a string of digits."""


Speech = list[Word]

TEN, HUNDRED, THOUSAND, MYRIAD, HUNDRED_MILLION = PLACES = "10", "100", "1000", "10000", "100000000"
NUMERAL_KEYS = (*"0123456789", *PLACES, "round-0", "counting-2")
COUNTING = {"1": "counting-1", "2": "counting-2"}
"""The keys of 一 zêg8 and 两 no6, by digit."""
POWERS = {"2": "square", "3": "cubic"}


@cache
def words() -> dict[str, Word]:
    """Numerals and connecting words, by key."""
    table = bundled.rows("normalization/words.tsv", "key", "simplified", "traditional", "pengim")
    return {key: Word(simplified, traditional, pengim) for key, simplified, traditional, pengim in table}


def say(*keys: str) -> Speech:
    """The words that have these keys."""
    return [words()[key] for key in keys]


@cache
def signs(kind: str) -> dict[str, Word]:
    """The words for the signs of a kind: unit, temperature, currency, proportion, operator or address."""
    table = bundled.rows("normalization/signs.tsv", "sign", "simplified", "traditional", starting_with=[kind])
    return {sign: Word(simplified, traditional) for sign, simplified, traditional in table}


def numeral(keys: Iterable[str], by_character: bool = False) -> Word:
    """One number, from the keys of its characters."""
    simplified, traditional, pengim, *_ = zip(*map(words().__getitem__, keys), strict=True)
    return Word("".join(simplified), "".join(traditional), " ".join(pengim), "m", by_character)
