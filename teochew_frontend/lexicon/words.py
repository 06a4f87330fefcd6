"""The bundled words and characters, as the decoder needs them."""

from bisect import bisect, bisect_left
from functools import cache
from typing import NamedTuple

from teochew_frontend import bundled
from teochew_frontend.lexicon.facts import Facts
from teochew_frontend.lexicon.rules import ALWAYS_SPLIT, Rule, RuleBook
from teochew_frontend.lexicon.script import fold, spellings
from teochew_frontend.lexicon.trie import Trie
from teochew_frontend.memo import Memo


class Entry(NamedTuple):
    """The row that a token is read by."""

    headword: str
    reading: str
    """What it has unless its context says otherwise. It is empty for unknown text."""
    rules: tuple[Rule, ...]


class Lexicon:
    """The whole lexicon, or only the rows that start with certain characters."""

    def __init__(self, initials: set[str] | None = None) -> None:
        self.facts = Facts(initials)
        words, readings, weights = self.facts.word_columns("word", "pengim", "weight")
        folded = fold("\n".join(words)).splitlines()
        self.trie = Trie(folded, map(int, weights))
        self.rules = RuleBook()

        self.listed = dict(zip(words, readings, strict=True))
        """The reading of each word. A character is listed only if it can stand alone."""
        self._folded_rows = {key: word for key, word in zip(folded, words, strict=True) if key != word}

        self._characters, self._character_readings = bundled.columns(
            "characters.tsv", "character", "pengim", starting_with=initials
        )
        self.in_compound = dict(zip(reversed(self._characters), reversed(self._character_readings), strict=True))
        """The first-ranked reading of each character, which it has in a compound that is not listed."""

        self.context_free = Memo(self._context_free)
        """The reading of a word as written, or None where the text around it has a say."""
        self.context_free.update(self.listed)
        for word in self.rules.words | {c for c, r in self.in_compound.items() if self.listed.get(c, r) != r}:
            self.context_free[word] = None
        for word in self._folded_rows.values():
            del self.context_free[word]

        self.entries = Memo(self._entry)
        """The entry of any token, as written."""
        self.is_bound = Memo(self._is_bound)
        """Whether a token is a character that occurs only as part of a compound."""

    def _is_bound(self, token: str) -> bool:
        headword = self.entries[token].headword
        return headword in self.in_compound and headword not in self.listed

    def _context_free(self, word: str) -> str | None:
        headword, reading, rules = self.entries[word]
        if not reading or rules or self.in_compound.get(headword, reading) != reading:
            return None
        return reading

    def _entry(self, word: str) -> Entry:
        # As written first: folding merges characters whose readings differ, such as 隻 and 只.
        headword = word
        if word not in self.listed and word not in self.in_compound:
            headword = fold(word)
            if headword not in self.listed and len(word) > 1:
                headword = self._folded_rows.get(headword, headword)
        reading = self.listed.get(headword) or self.in_compound.get(headword, "")
        if headword != word and len(word) > 1 and not all(map(self._allows, word, headword, reading.split())):
            return Entry(headword, reading, ALWAYS_SPLIT)
        return Entry(headword, reading, self.rules.for_word(headword))

    def _allows(self, character: str, in_headword: str, syllable: str) -> bool:
        """Whether a character as written can be read so. 工儂 folds to 工人, but 儂 is never ring5."""
        if character == in_headword or character not in self.in_compound:
            return True
        first, last = bisect_left(self._characters, character), bisect(self._characters, character)
        return syllable in self._character_readings[first:last]


@cache
def whole_lexicon() -> Lexicon:
    """The lexicon that every `Frontend` shares. Nothing changes its readings."""
    return Lexicon()


def lexicon_for(text: str) -> Lexicon:
    """Enough of the lexicon to read one text. For a short text it loads in a tenth of the time."""
    return Lexicon(spellings(text))
