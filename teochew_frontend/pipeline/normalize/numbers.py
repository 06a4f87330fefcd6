"""Digits to numerals, with the right word for one and two. A numeral is built from the keys of `words.tsv`."""

from teochew_frontend.pipeline.normalize.words import (
    COUNTING,
    HUNDRED,
    HUNDRED_MILLION,
    MYRIAD,
    PLACES,
    TEN,
    THOUSAND,
    Speech,
    numeral,
    say,
)

MOST_DIGITS = 16
"""Thousands of 万亿. Longer numbers are read digit by digit."""

_SPOKEN = {"0": "spoken-0", "1": "spoken-1"}


def digits(number: str, spoken: bool = False) -> Speech:
    """Digit by digit; `spoken` says 幺 and 空."""
    return [numeral((_SPOKEN.get(digit, digit) for digit in number) if spoken else number, by_character=True)]


def cardinal(number: str, counting: bool = False) -> Speech:
    """A whole number or a decimal, with or without thousands separators. `counting` is for 一个 and 两个.

    >>> [cardinal(number)[0].simplified for number in ("10010", "2,200", "0.25")]
    ['一万零一十', '两千二百', '零点二五']
    """
    whole, _, fraction = number.replace(",", "").partition(".")
    whole = whole.lstrip("0") or "0"
    keys = _whole_number(whole)
    if fraction:
        return [numeral([*keys, "point", *fraction])]
    return [numeral([COUNTING.get(whole, whole)] if counting and len(whole) == 1 else keys)]


def over(numerator: str, denominator: str) -> Speech:
    """A fraction, which is said from the bottom up."""
    return cardinal(denominator) + say("parts-of") + cardinal(numerator)


def counts_place(keys: list[str], index: int) -> bool:
    """Whether a digit counts the place after it (一百, 两万) rather than filling the tens or units (一十, 十一万)."""
    following = keys[index + 1] if index + 1 < len(keys) else ""
    if following in (MYRIAD, HUNDRED_MILLION):
        return index == 0 or keys[index - 1] not in (TEN, "0")
    return following in (HUNDRED, THOUSAND)


def _whole_number(number: str) -> list[str]:
    if len(number) == 1 or len(number) > MOST_DIGITS:
        return list(number)
    keys = _by_place(number)
    if keys[:2] == ["1", TEN]:
        del keys[0]
    for index, key in enumerate(keys):
        if key in COUNTING and counts_place(keys, index):
            is_inner_two_hundred = index > 0 and key == "2" and keys[index + 1] == HUNDRED
            keys[index] = "counting-formal-2" if is_inner_two_hundred else COUNTING[key]
    return keys


def _by_place(number: str) -> list[str]:
    """Split at the highest place. One 零 stands for all the empty places between two full ones."""
    for place in reversed(PLACES):
        if len(number) >= len(place):
            high, low = number[: 1 - len(place)], number[1 - len(place) :]
            rest = low.lstrip("0")
            return [*_by_place(high), place, *(["0"] if rest and rest != low else []), *_by_place(rest)]
    return list(number)
