"""The bundled words and characters, as the decoder needs them."""

import re
from bisect import bisect, bisect_left
from functools import cache
from itertools import compress
from operator import ne
from typing import NamedTuple

from teochew_frontend import bundled
from teochew_frontend.lexicon.facts import Facts
from teochew_frontend.lexicon.punctuation import pause_of_mark
from teochew_frontend.lexicon.rules import ALWAYS_SPLIT, Rule, RuleBook
from teochew_frontend.lexicon.script import distinct_forms, fold, spellings, standard_forms
from teochew_frontend.lexicon.trie import Trie
from teochew_frontend.memo import Memo

FIRST_CHARACTERS = 32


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
        self._rules = RuleBook()
        words, readings, weights = self.facts.word_columns("word", "pengim", "weight")
        self._characters, self._character_readings = bundled.columns(
            "characters.tsv", "character", "pengim", starting_with=initials
        )
        self.listed = dict(zip(words, readings, strict=True))
        """The reading of each word. A character is listed only if it can stand alone."""
        self.in_compound = dict(zip(reversed(self._characters), reversed(self._character_readings), strict=True))
        """The first-ranked reading of each character, which it has in a compound that is not listed."""

        folded = fold("\n".join(words)).splitlines()
        self._folded_rows = dict(compress(zip(folded, words, strict=True), map(ne, folded, words)))
        undecided = dict.fromkeys([*self._rules.words, *self._folded_rows])
        marks = pause_of_mark()
        nodes = zip(folded, map(int, weights), map(undecided.get, folded, readings), strict=True)
        self.trie = Trie(nodes, self._context_free_characters() | marks, standard_forms(), clustering=marks)
        """A node's value is the reading or pause, or None where the spelling or the context has a say."""
        distinct = "".join(distinct_forms(self.in_compound))
        self.find_distinct_form = re.compile(f"[{distinct}]" if distinct else "(?!)").search
        """Finds a character such as 隻, whose readings are not those of the one that it folds to."""

        self.entries = Memo(self._entry)
        """The entry of any token, as written."""
        self.pos = Memo[str, str](lambda token: self.facts.pos.get(self.headword(token), ""))
        """The part of speech of any token, as written."""
        self.is_bound = Memo(self._is_bound)
        """Whether a token is a character that occurs only as part of a compound."""

    def _context_free_characters(self) -> dict[str, str | None]:
        """The reading of each character and variant, or None where it has rules or reads otherwise alone."""
        alone, ruled = self.listed.get, self._rules.words
        own = {c: None if c in ruled or alone(c, usual) != usual else usual for c, usual in self.in_compound.items()}
        return {variant: own[standard] for variant, standard in standard_forms().items() if standard in own} | own

    def headword(self, token: str) -> str:
        """The word or character whose row a token is read by."""
        # As written first: folding merges characters whose readings differ.
        if token in self.listed or token in self.in_compound:
            return token
        folded = fold(token)
        return folded if folded in self.listed else self._folded_rows.get(folded, folded)

    def _entry(self, word: str) -> Entry:
        headword = self.headword(word)
        reading = self.listed.get(headword) or self.in_compound.get(headword, "")
        if headword != word and len(word) > 1 and not all(map(self._allows, word, headword, reading.split())):
            return Entry(headword, reading, ALWAYS_SPLIT)
        return Entry(headword, reading, self._rules.for_word(headword))

    def _allows(self, character: str, in_headword: str, syllable: str) -> bool:
        """Whether a character as written can be read so. 工儂 folds to 工人, but 儂 is never ring5."""
        if character == in_headword or character not in self.in_compound:
            return True
        first, last = bisect_left(self._characters, character), bisect(self._characters, character)
        return syllable in self._character_readings[first:last]

    def _is_bound(self, token: str) -> bool:
        headword = self.headword(token)
        return headword in self.in_compound and headword not in self.listed


@cache
def whole_lexicon() -> Lexicon:
    """The lexicon that every `Frontend` shares. Nothing changes its readings."""
    return Lexicon()


_characters_read = 0


def lexicon_for(text: str) -> Lexicon:
    """A lexicon that covers the text. The first few characters that a process reads load only their own rows."""
    global _characters_read
    if _characters_read <= FIRST_CHARACTERS:
        _characters_read += len(text) + 1
        if _characters_read <= FIRST_CHARACTERS:
            return Lexicon(spellings(text))
    return whole_lexicon()
