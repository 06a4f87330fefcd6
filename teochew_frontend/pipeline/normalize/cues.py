"""The words beside a number that tell how to read it. A cue has roles, such as `counter` or `ordinal`."""

from typing import Any

from teochew_frontend.language import Language
from teochew_frontend.language.script import Script
from teochew_frontend.pipeline.normalize.vocabulary import TABLES

Roles = frozenset[str]
Cue = tuple[int, Roles]
"""A cue's length and its roles."""

NO_ROLES: Roles = frozenset()
LASTING: Roles = frozenset({"code", "dial", "era", "month", "ordinal", "score"})
"""Roles that hold for every number of a list or a range: 第1-2章, 拨打110或119."""

_NO_CUE: Cue = 0, NO_ROLES
_PLAIN_WORD: Cue = 0, frozenset({"word"})
_ACROSS_LINKS: Roles = frozenset({"amount", "code", "dial", "score", "version"})
_MOST_LINKS = 3
_LONGEST_CUE = 6


def names_a_place(before: Roles, after: Roles) -> bool:
    """Whether a number is a place in an order, even before a counter: 第2日, 3月2日."""
    return "ordinal" in before or ("month" in before and "day" in after)


class Cues:
    """The cues of `cues.tsv`, which match in either script. On each side of a number the longest wins."""

    def __init__(self, language: Language) -> None:
        script = language.part(Script)
        self._standard_form = script.standard_forms.get
        self._tries: dict[str, dict[str, Any]] = {"before": {}, "after": {}}
        sides, words, roles = language.columns(TABLES + "cues.tsv", "side", "word", "roles")
        shared = {names: frozenset(names.split()) for names in set(roles)}
        ends = set()
        for side, word, names in zip(sides, script.fold("\t".join(words)).split("\t"), roles, strict=True):
            node = self._tries[side]
            for character in word[::-1] if side == "before" else word:
                node = node.setdefault(character, {})
            node[""] = len(word), shared[names] | node[""][1] if "" in node else shared[names]
            if side == "before" and ("ordinal" in names or "month" in names):
                ends.add(word[-1])
        self.ordinal_ends = "".join(script.spellings(ends))
        """The characters after which a lone numeral may be a place in an order."""

    def after(self, text: str, offset: int) -> Cue:
        """The longest cue that starts at the offset. Any other word has the role `word`, and no length."""
        cue = self._longest("after", text[offset : offset + _LONGEST_CUE])
        return cue or (_PLAIN_WORD if text[offset : offset + 1].isalpha() else _NO_CUE)

    def before(self, text: str, offset: int, links: int = _MOST_LINKS) -> Roles:
        """The roles of the longest cue that ends at the offset, or before spaces and links such as the 是 of 电话是."""
        backwards = text[offset - _LONGEST_CUE if offset > _LONGEST_CUE else 0 : offset][::-1]
        if backwards[:1].isspace() and links:
            return self.before(text, offset - 1, links - 1)
        length, roles = self._longest("before", backwards) or _NO_CUE
        return self.before(text, offset - length, links - 1) & _ACROSS_LINKS if links and "link" in roles else roles

    def _longest(self, side: str, characters: str) -> Cue | None:
        node: Any = self._tries[side]
        cue = None
        for character in characters:
            node = node.get(self._standard_form(character, character))
            if node is None:
                break
            cue = node.get("", cue)
        return cue
