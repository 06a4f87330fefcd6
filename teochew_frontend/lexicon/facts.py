"""What the lexicon knows beyond readings. Plain `g2p` never loads it."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

from teochew_frontend import bundled
from teochew_frontend.lexicon.script import fold
from teochew_frontend.memo import Memo

WORD_TABLES = ("inferred_words.tsv", "words.tsv")


class CharacterReading(NamedTuple):
    """A row of `characters.tsv`."""

    pengim: str
    register: str
    share: int
    """The percentage of the character's attested uses that have this reading."""
    source: str


class Facts:
    """Columns that are read when first needed, of every row or of those that start with certain characters."""

    def __init__(self, initials: set[str] | None) -> None:
        self._initials = initials
        self.readings = Memo(self._readings)
        """The ranked readings of a character as written."""

    def word_columns(self, *names: str) -> list[list[str]]:
        """Columns of the inferred and the attested words together."""
        inferred = bundled.columns(WORD_TABLES[0], *names, starting_with=self._initials)
        stored = [name for name in names if name != "weight"]
        attested = bundled.columns(WORD_TABLES[1], *stored, starting_with=self._initials)
        if "weight" in names:
            weights = bundled.mapping("weights.tsv", "word", "weight", self._initials)
            attested.append([weights.get(word, "20") for word in attested[0]])
        return [first + second for first, second in zip(inferred, attested, strict=True)]

    @cached_property
    def pos(self) -> dict[str, str]:
        """The part of speech of each headword."""
        return dict(zip(*self.word_columns("word", "pos"), strict=True))

    @cached_property
    def source(self) -> dict[str, str]:
        """Where each headword of `words.tsv` is attested."""
        return bundled.mapping("words.tsv", "word", "source", self._initials)

    @cached_property
    def uses(self) -> Counter[str]:
        """How often each character occurs in `words.tsv`, in any row."""
        return Counter("".join(bundled.columns("words.tsv", "word")[0]))

    @cached_property
    def inferred_confidence(self) -> dict[str, str]:
        """For each inferred word, the percent chance that the model gave to each syllable."""
        return bundled.mapping("inferred_words.tsv", "word", "confidence", self._initials)

    @cached_property
    def _character_rows(self) -> dict[str, list[tuple[str, ...]]]:
        rows: dict[str, list[tuple[str, ...]]] = {}
        shares = {(character, pengim): share for character, pengim, share in bundled.rows("shares.tsv")}
        for character, _, pengim, register, source in bundled.rows("characters.tsv", starting_with=self._initials):
            share = shares.get((character, pengim), "100")
            rows.setdefault(character, []).append((character, pengim, register, share, source))
        return rows

    def _readings(self, character: str) -> tuple[CharacterReading, ...]:
        rows = self._character_rows.get(character) or self._character_rows.get(fold(character), [])
        return tuple(
            CharacterReading(pengim, register, int(share), source) for _, pengim, register, share, source in rows
        )
