"""Han characters: telling them from other text, and folding their traditional and variant forms."""

from collections.abc import Iterable
from functools import cache, cached_property
from typing import Any

from teochew_frontend.language.folder import Language
from teochew_frontend.memo import Memo

HAN = r"[\p{Ideographic}\p{Private_Use}]"
"""A Han character, for the `regex` library. Fonts for Min keep rare ones in the private-use area."""


class Script:
    """Folds every way to write a word into one, so that one row serves them all."""

    def __init__(self, language: Language) -> None:
        self.standard_forms = language.mapping("source/variants.tsv", "variant", "standard")
        """The simplified character that each traditional or variant character folds to."""
        # `str.translate` is three times slower on a character that its table lacks.
        self._folded_codes = Memo[int, int](lambda code: ord(self.standard_forms.get(chr(code), chr(code))))

    def fold(self, text: str) -> str:
        """The text in simplified characters, one for one, so that offsets hold."""
        return text.translate(self._folded_codes)

    def spellings(self, characters: Iterable[str]) -> set[str]:
        """Every character that folds to the same one as any of these."""
        return {form for folded in map(self.fold, characters) for form in self._variants.get(folded, "") + folded}

    @cached_property
    def _variants(self) -> dict[str, str]:
        variants: dict[str, str] = {}
        for variant, standard in self.standard_forms.items():
            variants[standard] = variants.get(standard, "") + variant
        return variants


def is_han(text: str) -> bool:
    """Whether the text is all Han characters."""
    return bool(text) and all(map(_IS_HAN.__getitem__, text))


def is_traditional(text: str) -> bool:
    """Whether more of the text's characters are only traditional than only simplified.

    >>> is_traditional("後代有"), is_traditional("后代有")
    (True, False)
    """
    return sum(map(_SCRIPT_VOTES.__getitem__, text)) > 0


@cache
def converter(name: str) -> Any:
    """One of OpenCC's converters, such as `t2s`."""
    import opencc

    return opencc.OpenCC(name)


def _is_han(character: str) -> bool:
    import regex

    return regex.match(HAN, character) is not None


def _script_vote(character: str) -> int:
    if character.isascii():
        return 0
    if converter("t2s").convert(character) != character:
        return 1
    # Big5 has the characters that both scripts use, such as 只 and 后, which OpenCC would also convert.
    return -(converter("s2tw").convert(character) != character and not character.encode("big5", "ignore"))


_IS_HAN = Memo(_is_han)
_SCRIPT_VOTES = Memo(_script_vote)
