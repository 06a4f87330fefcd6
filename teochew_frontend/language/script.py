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
        self._language = language
        self.standard_forms = language.mapping("source/variants.tsv", "variant", "standard")
        """The simplified character that each traditional or variant character folds to."""
        # `str.translate` is three times slower on a character that its table lacks.
        self._folded_codes = Memo[int, int](lambda code: ord(self.standard_forms.get(chr(code), chr(code))))
        self._votes = Memo(self._vote)

    def fold(self, text: str) -> str:
        """The text in simplified characters, one for one, so that offsets hold."""
        return self.standard_forms.get(text, text) if len(text) == 1 else text.translate(self._folded_codes)

    def forms(self, folded: str) -> str:
        """Every character that folds to this one, itself first."""
        return self._forms.get(folded, folded)

    def spellings(self, characters: Iterable[str]) -> set[str]:
        """Every character that folds to the same one as any of these."""
        return {form for character in characters for form in self.forms(self.fold(character))}

    def is_traditional(self, text: str) -> bool:
        """Whether more of the text's characters are only traditional than only simplified.

        A tie goes to the script that the language is mostly written in.

        >>> from teochew_frontend.language import load_language
        >>> [*map(load_language().part(Script).is_traditional, ["後代有", "后代有", "毋是"])]
        [True, False, False]
        """
        if self._language.facts.get("script") == "traditional":
            return sum(map(self._votes.__getitem__, text)) >= 0
        return not self.standard_forms.keys().isdisjoint(text) and sum(map(self._votes.__getitem__, text)) > 0

    def _vote(self, character: str) -> int:
        if character in self._language.facts.get("in_both_scripts", ""):
            return 0
        # Big5 also has the characters that both scripts use, such as 只 and 后.
        if not character.encode("big5", "ignore"):
            return -(character in self._forms)
        # Everyday simplified text keeps 著 and 乾.
        is_variant = character in self.standard_forms and not is_everyday(character)
        return int(is_variant and character in self._traditional_forms)

    @cached_property
    def _traditional_forms(self) -> set[str]:
        """Those that OpenCC simplifies, which takes 60 ms to ask. Other variants, such as 毋, suit either script."""
        rows = self._language.rows("source/variants.tsv", "variant", "source")
        return {variant for variant, source in rows if source == "opencc"}

    @cached_property
    def _forms(self) -> dict[str, str]:
        forms: dict[str, str] = {}
        for variant, standard in self.standard_forms.items():
            forms[standard] = forms.get(standard, standard) + variant
        return forms


def is_han(text: str) -> bool:
    """Whether the text is all Han characters."""
    return bool(text) and all(map(_IS_HAN.__getitem__, text))


def is_everyday(character: str) -> bool:
    """Whether a character is among the 3,755 of everyday simplified writing: the first level of GB 2312."""
    return b"" < character.encode("gb2312", "ignore") < b"\xd8"


@cache
def converter(name: str) -> Any:
    """One of OpenCC's converters, such as `t2s`."""
    import opencc

    return opencc.OpenCC(name)


def _is_han(character: str) -> bool:
    import regex

    return regex.match(HAN, character) is not None


_IS_HAN = Memo(_is_han)
