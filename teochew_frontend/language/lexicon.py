"""A language's words and characters. The rows that start with a character are read when a text first has it."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from teochew_frontend.language.folder import Language, Table
from teochew_frontend.language.script import Script
from teochew_frontend.memo import Memo

WORDS = "source/words.tsv"
CHARACTERS = "source/characters.tsv"
INFERRED_WORDS = "generated/inferred_words.tsv"
WEIGHTS = "generated/weights.tsv"
SHARES = "generated/shares.tsv"

INFERRED = "inferred"
"""The source of a row that was computed from others."""
NEW_WORD_WEIGHT = "20"
"""A word has this weight until the next build works out its own."""

_WORD_COLUMNS = ("word", "pengim", "pos", "source")
_INFERRED_COLUMNS = ("word", "pengim", "pos", "weight", "confidence")


class Entry(NamedTuple):
    """The row that a word or a lone character is read by."""

    headword: str
    reading: str
    """What it has unless its context says otherwise. It is empty for text that is not listed."""
    pos: str = ""
    source: str = ""
    """Where the row is attested. It is empty for a bound character, which has no row among the words."""


class CharacterReading(NamedTuple):
    """A row of `characters.tsv`."""

    pengim: str
    register: str
    source: str


class Lexicon:
    """Finds a word or a character in any of its spellings.

    >>> from teochew_frontend.language import load_language
    >>> lexicon = load_language().part(Lexicon)
    >>> lexicon.entries["銀行"][:2], lexicon.readings["隻"][0].pengim
    (('银行', 'ngeng5 hang5'), 'ziah4')
    """

    def __init__(self, language: Language) -> None:
        self._language = language
        self._script = language.part(Script)
        self._tables = Memo[str, list[Table]](partial(language.part, Language.tables))
        self.words_from = Memo(self._words_from)
        """The lines of the words that start with a folded character, by their folded spelling."""
        self.twins: dict[str, dict[str, str]] = {}
        """Where several of those lines fold to one word, each by its own spelling."""
        self._attested_weights: dict[str, str] = {}
        self.entries = Memo(self._entry)
        """The entry of any text."""
        self.own_readings = Memo(self._own_readings)
        """The ranked readings that are listed for a character in that very form."""
        self.readings = Memo(self._readings)
        """A character's own readings, or else those of its standard form."""

    def is_distinct_form(self, character: str) -> bool:
        """Whether a character, such as 隻, has readings of its own although it folds to another."""
        return character in self._script.standard_forms and bool(self.own_readings[character])

    def fits(self, word: str) -> bool:
        """Whether a word as written can be its entry. 工儂 folds to 工人, but 儂 is never ring5."""
        entry = self.entries[word]
        return word == entry.headword or all(
            written == listed
            or not self.is_distinct_form(written)
            or any(reading.pengim == syllable for reading in self.own_readings[written])
            for written, listed, syllable in zip(word, entry.headword, entry.reading.split(), strict=False)
        )

    def shares(self, character: str) -> dict[str, int]:
        """The percentage of a character's attested uses that have each reading."""
        listed = character if self.own_readings[character] else self._script.fold(character)
        counted = {cells[1]: cells[2] for cells in self._rows(SHARES, f"{listed}\t", "character", "pengim", "share")}
        usual = 0 if counted else 100 // max(len(self.readings[character]), 1)
        return {reading.pengim: int(counted.get(reading.pengim, usual)) for reading in self.readings[character]}

    def chances(self, inferred_word: str) -> list[int]:
        """The percent chance that inference gave to each syllable of a word."""
        rows = self._rows(INFERRED_WORDS, f"{inferred_word}\t", *_INFERRED_COLUMNS)
        return [int(chance) for cells in rows for chance in cells[4].split()]

    def attested_words(self) -> Iterator[Entry]:
        """Every row of `words.tsv`."""
        return map(Entry._make, self._language.rows(WORDS, "word", "pengim", "pos", "source"))

    def best_attested_words(self) -> list[Entry]:
        """The same, with those of the most sources first, and among equals the shortest."""
        return sorted(self.attested_words(), key=lambda entry: (-entry.source.count(" "), len(entry.headword)))

    def row(self, line: str) -> tuple[str, str, str, str, str]:
        """The spelling, reading, part of speech, source and weight in one of the lines of `words_from`."""
        word, reading, pos, last = line.split("\t")[:4]
        weight = self._attested_weights.get(word)
        return (word, reading, pos, last, weight) if weight else (word, reading, pos, INFERRED, last)

    def _words_from(self, first: str) -> dict[str, str]:
        # A text meets few of a character's words, so their lines stay whole until it does.
        by_headword: dict[str, str] = {}
        for form in sorted(self._script.spellings(first)):
            for table in self._tables[INFERRED_WORDS]:
                for line in table.lines(_INFERRED_COLUMNS, form):
                    by_headword[line.partition("\t")[0]] = line
            for table in self._tables[WORDS]:
                if lines := table.lines(_WORD_COLUMNS, form):
                    weights = {cells[0]: cells[1] for cells in self._rows(WEIGHTS, form, "word", "weight")}
                    for line in lines:
                        by_headword[word := line.partition("\t")[0]] = line
                        self._attested_weights[word] = weights.get(word, NEW_WORD_WEIGHT)
        written = "\n".join(by_headword)
        if (folded := self._script.fold(written)) == written:
            return by_headword
        by_folded: dict[str, str] = {}
        for word, (headword, line) in zip(folded.split("\n"), by_headword.items(), strict=True):
            if by_folded.setdefault(word, by_headword.get(word, line)) is not line:
                self.twins.setdefault(word, {})[headword] = line
        return by_folded

    def _entry(self, text: str) -> Entry:
        folded = self._script.fold(text)
        line = self.words_from[folded[0]].get(folded) if text else None
        if folded in self.twins:
            line = self.twins[folded].get(text, line)
        row = self.row(line) if line else None
        if len(text) == 1 and (readings := self.readings[text]):
            # Folding merges characters whose readings differ, so a form that has its own shares no row.
            listed = text if self.own_readings[text] else folded
            if not row or (row[0] != listed and self.own_readings[row[0]]):
                return Entry(listed, readings[0].pengim)
        return Entry._make(row[:4]) if row else Entry(folded, "")

    def _own_readings(self, character: str) -> tuple[CharacterReading, ...]:
        rows = self._rows(CHARACTERS, f"{character}\t", "character", "rank", *CharacterReading._fields)
        return tuple([CharacterReading(cells[2], cells[3], cells[4]) for cells in rows])

    def _readings(self, character: str) -> tuple[CharacterReading, ...]:
        return self.own_readings[character] or self.own_readings[self._script.fold(character)]

    def _rows(self, table: str, prefix: str, *columns: str) -> list[list[str]]:
        """The cells of the rows that start with a prefix, in a table that starts with these columns."""
        return [line.split("\t") for file in self._tables[table] for line in file.lines(columns, prefix)]
