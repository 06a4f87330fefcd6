"""The ordered rules of `tone_groups/rules.tsv`, compiled so that a word is tried against all of them at once.

Each rule is one bit, and an earlier rule a higher one. A word has the bits of the rules that allow it in each place,
so the highest bit that a word and its neighbours share is the first rule that they match.
"""

from collections.abc import Iterable

from teochew_frontend.language import Language

PLACES = ("before", "word", "after", "later")


class RuleBits:
    """The rules, by the word classes that they name."""

    def __init__(self, language: Language) -> None:
        rows = sorted(
            language.rows("source/tone_groups/rules.tsv", "priority", "role", *PLACES), key=lambda row: -int(row[0])
        )
        self.letters = "c" + "".join(row[1][0] for row in rows)
        """The role that is given, by the bit length of the match. A word that matches no rule closes its group."""
        self._bits: dict[tuple[str, str], int] = {}
        for index, (_, _, *cells) in enumerate(rows):
            for place, cell in zip(PLACES, cells, strict=True):
                for name in cell.split() or [""]:
                    self._bits[place, name] = self._bits.get((place, name), 0) | 1 << index

    def allowing(self, place: str, classes: Iterable[str]) -> int:
        """The rules whose cell for the place is empty or names one of the classes."""
        bits = 0
        for name in ("", *classes):
            bits |= self._bits.get((place, name), 0)
        return bits
