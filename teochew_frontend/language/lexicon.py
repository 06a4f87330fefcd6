"""A language's words and characters. The rows that start with a character are read when a text first has it."""

from bisect import bisect_left
from collections.abc import Iterator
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

_COLUMNS = {
    WORDS: ("word", "pengim", "pos", "source"),
    CHARACTERS: ("character", "rank", "pengim", "register", "source"),
    INFERRED_WORDS: ("word", "pengim", "pos", "weight", "confidence"),
    WEIGHTS: ("word", "weight"),
    SHARES: ("character", "pengim", "share"),
}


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
        self._tables = Memo[str, list[Table]](lambda table: language.tables(table, *_COLUMNS[table]))
        self.words_from = Memo(self._words_from)
        """For a folded character, the sorted lines of the words that start with it.

        A line starts with the folded word, its reading, part of speech and weight, as those of inferred words do. A
        text meets few of a character's words, so they stay whole until it does.
        """
        self.twins: dict[str, dict[str, str]] = {}
        """Where several words fold to one, their lines by their own spelling."""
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
        counted = {cells[1]: cells[2] for cells in self._rows(SHARES, listed + "\t")}
        usual = 0 if counted else 100 // max(len(self.readings[character]), 1)
        return {reading.pengim: int(counted.get(reading.pengim, usual)) for reading in self.readings[character]}

    def chances(self, inferred_word: str) -> list[int]:
        """The percent chance that inference gave to each syllable of a word."""
        return [int(chance) for chance in self.line(inferred_word).split("\t")[4].split()]

    def attested_words(self) -> Iterator[Entry]:
        """Every row of `words.tsv`."""
        return map(Entry._make, self._language.rows(WORDS, "word", "pengim", "pos", "source"))

    def best_attested_words(self) -> list[Entry]:
        """The same, with those of the most sources first, and among equals the shortest."""
        return sorted(self.attested_words(), key=lambda entry: (-entry.source.count(" "), len(entry.headword)))

    def line(self, folded: str) -> str:
        """That of `words_from` for a folded word, or nothing if it is not listed."""
        lines, key = self.words_from[folded[0]], folded + "\t"
        at = bisect_left(lines, key)
        return lines[at] if at < len(lines) and lines[at].startswith(key) else ""

    def _words_from(self, first: str) -> tuple[str, ...]:
        attested = self._attested_from(first)
        # The build infers only folded words.
        inferred = [line for table in self._tables[INFERRED_WORDS] for line in table.lines(first)]
        return (*sorted([*attested.values(), *[line for line in inferred if line.partition("\t")[0] not in attested]]),)

    def _attested_from(self, first: str) -> dict[str, str]:
        """By folded word, the line of the one that is spelled so, or else of the first."""
        attested: dict[str, str] = {}
        for form in sorted(self._script.forms(first)):
            if not (rows := self._rows(WORDS, form)):
                continue
            weights = {cells[0]: cells[1] for cells in self._rows(WEIGHTS, form)}
            words = self._script.fold("\n".join([cells[0] for cells in rows])).split("\n")
            for word, cells in zip(words, rows, strict=True):
                headword = cells[0]
                weight = weights.get(headword, NEW_WORD_WEIGHT)
                line = f"{word}\t{cells[1]}\t{cells[2]}\t{weight}\t{cells[3]}\t{headword}"
                if word in attested:
                    earlier = {_entry_in(attested[word]).headword: attested[word]}
                    self.twins.setdefault(word, earlier)[headword] = line
                if word == headword or word not in attested:
                    attested[word] = line
        return attested

    def _entry(self, text: str) -> Entry:
        folded = self._script.fold(text)
        line = self.line(folded) if text else ""
        if folded in self.twins:
            line = self.twins[folded].get(text, line)
        entry = _entry_in(line) if line else None
        if len(text) == 1 and (readings := self.readings[text]):
            # Folding merges characters whose readings differ, so a form that has its own shares no row.
            listed = text if self.own_readings[text] else folded
            if not entry or (entry.headword != listed and self.own_readings[entry.headword]):
                return Entry(listed, readings[0].pengim)
        return entry or Entry(folded, "")

    def _own_readings(self, character: str) -> tuple[CharacterReading, ...]:
        rows = self._rows(CHARACTERS, character + "\t")
        return (*[CharacterReading(cells[2], cells[3], cells[4]) for cells in rows],)

    def _readings(self, character: str) -> tuple[CharacterReading, ...]:
        return self.own_readings[character] or self.own_readings[self._script.fold(character)]

    def _rows(self, table: str, prefix: str) -> list[list[str]]:
        """The cells of the rows that start with a prefix."""
        return [line.split("\t") for file in self._tables[table] for line in file.lines(prefix)]


def _entry_in(line: str) -> Entry:
    """An attested word's line ends with its source and its spelling."""
    word, reading, pos, _, source, *spelling = line.split("\t")
    return Entry(spelling[0], reading, pos, source) if spelling else Entry(word, reading, pos, INFERRED)
