"""Folding of traditional and variant characters, so that one row serves every way to write a word."""

from collections.abc import Iterable
from functools import cache

from teochew_frontend import bundled
from teochew_frontend.memo import Memo

HAN_RANGES = (("\u3007", "\u3007"), ("\u3400", "\u9fff"), ("\ue000", "\ufaff"), ("\U00020000", "\U0003ffff"))
_IS_HAN = Memo[str, bool](lambda character: any(first <= character <= last for first, last in HAN_RANGES))


@cache
def standard_forms() -> dict[str, str]:
    """The simplified character that each traditional or variant character folds to."""
    return bundled.mapping("variants.tsv", "variant", "standard")


def _folded_code(code: int) -> int:
    return ord(standard_forms().get(chr(code), chr(code)))


# `str.translate` is three times slower on a character that its table lacks.
_FOLDED_CODES = Memo(_folded_code)


def fold(text: str) -> str:
    """The text in simplified characters, one for one, so that offsets hold.

    >>> fold("潮州儂學習")
    '潮州人学习'
    """
    return text.translate(_FOLDED_CODES)


def spellings(characters: Iterable[str]) -> set[str]:
    """Every character that folds to the same one as any of these."""
    return {spelling for character in map(fold, characters) for spelling in _variants().get(character, "") + character}


@cache
def _variants() -> dict[str, str]:
    variants: dict[str, str] = {}
    for variant, standard in standard_forms().items():
        variants[standard] = variants.get(standard, "") + variant
    return variants


def distinct_forms(listed: Iterable[str]) -> set[str]:
    """Of the characters that have readings of their own, those such as 隻 that also fold to another."""
    return standard_forms().keys() & listed


def is_han(text: str) -> bool:
    """Whether the text is all Han characters, private-use ones included: fonts for Teochew keep rare ones there."""
    return bool(text) and all(map(_IS_HAN.__getitem__, text))
