"""The linear model that chooses among a word's readings.

A row adds its weight to one reading of one word wherever a feature has the row's value. Rows of several files add up.
Rows for the word `*` are shared: they name a trait of a reading, such as `<literary>`, in place of the reading.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain, repeat
from math import exp
from typing import NamedTuple

from teochew_frontend.language import Language
from teochew_frontend.language.folder import Table
from teochew_frontend.memo import Memo

PRIOR_TABLE = "source/model.tsv"
REFERENCE_TABLE = "source/reference_model.tsv"
FITTED_TABLE = "generated/model.tsv"
EVERY_WORD = "*"


class Context(NamedTuple):
    """The features of one occurrence of a word. Text is folded."""

    before: str
    after: str
    character_before: str
    character_after: str
    pos_before: str
    pos_after: str
    style: str
    """Which kinds of cue its sentence has: `native`, `mandarin`, both or neither."""
    rule: str
    """The reading that a context rule gives."""


BIAS = "bias"
"""The feature that is always there."""
NEW_WORD = "word"
"""A row with this feature lists a word, and its weight is the word's in the lexicon."""
IN_WORDS = "in_words"
"""A row with this feature gives a character its reading in the words where the lexicon has the row's value."""
CONFIDENCE = "confidence"
"""Rows with this feature weigh how likely a choice is to be right, and choose nothing."""
FEATURES = (BIAS, *Context._fields, NEW_WORD, IN_WORDS, CONFIDENCE)

USUAL, FIRST, RULED = "<usual>", "<first>", "<ruled>"
"""Traits: the lexicon's reading of the word, a character's first-ranked reading, and the one that a rule gives."""


class ModelRow(NamedTuple):
    word: str
    pengim: str
    feature: str
    value: str
    weight: float


Weights = dict[str, dict[str, float]]
"""One reading's weights, by feature and value."""


class Model:
    """The rows of a language's model and of the files on top of it, read when a text first has their character."""

    def __init__(self, tables: Sequence[Table], extra: Iterable[ModelRow] = ()) -> None:
        self._tables = tables
        self._extra: dict[str, list[ModelRow]] = {}
        for row in extra:
            self._extra.setdefault(row.word[0], []).append(row)
        self.words_from = Memo(self._words_from)
        """The weights of the words that start with a character, by word and reading."""
        self._shared = Memo(self._shared_weights)

    def plus(self, rows: Iterable[ModelRow]) -> "Model":
        """This model with more rows on top."""
        return Model(self._tables, chain(*self._extra.values(), rows))

    def weights(self, word: str) -> dict[str, Weights]:
        """A word's own weights, by reading."""
        return self.words_from[word[0]].get(word, {})

    @cached_property
    def shifts(self) -> dict[tuple[str, str], str]:
        """By character and the lexicon's syllable, what a user's model says in listed words instead."""
        rows = (row for rows in self._extra.values() for row in rows if row.feature == IN_WORDS)
        return {(row.word, row.value): row.pengim for row in rows}

    def weights_of_reading(self, keys: Iterable[str], reading: str, traits: tuple[str, ...]) -> Weights:
        """All that counts for one reading: the rows of the word's spellings, and the shared rows of its traits."""
        own = [self.weights(key).get(reading, {}) for key in keys]
        by_rule = {"rule": {reading: self._shared[RULED,].get(BIAS, {}).get("", 0.0)}}
        return _sum([self._shared[traits], by_rule, *own])

    def _shared_weights(self, traits: tuple[str, ...]) -> Weights:
        return _sum(self.weights(EVERY_WORD).get(trait, {}) for trait in traits)

    def _words_from(self, first: str) -> dict[str, dict[str, Weights]]:
        words: dict[str, dict[str, Weights]] = {}
        tables = (zip(*table.columns(*ModelRow._fields, starting_with=first), strict=True) for table in self._tables)
        for rows in (*tables, self._extra.get(first, ())):
            for word, reading, feature, value, weight in rows:
                values = words.setdefault(word, {}).setdefault(reading, {}).setdefault(feature, {})
                values[value] = values.get(value, 0.0) + float(weight)
        return words


def bundled_model(language: Language) -> Model:
    """The model that a language comes with."""
    return Model([file for table in (PRIOR_TABLE, REFERENCE_TABLE, FITTED_TABLE) for file in language.tables(table)])


def _sum(addends: Iterable[Weights]) -> Weights:
    total: Weights = {}
    for weights in addends:
        for feature, values in weights.items():
            if earlier := total.get(feature):
                total[feature] = earlier | {value: earlier.get(value, 0.0) + each for value, each in values.items()}
            else:
                total[feature] = values
    return total


Rival = tuple[str, float, Sequence[dict[str, float]]]
"""A reading, and by how much its bias and its weights for each feature of a `Context` exceed the usual reading's."""

_NOTHING = repeat(0.0)
_MOST_LEAD = 600.0
"""Keeps a user's outsize weight from overflowing `exp`."""
_look_up: Callable[[dict[str, float], str, float], float] = dict.get


class Choice:
    """The readings of one word, the usual one first, and how to choose among them."""

    def __init__(self, weights: dict[str, Weights], ruled: Iterable[str] = ()) -> None:
        (self.usual, usual_weights), *others = weights.items()
        self._rivals = [_rival(reading, own, usual_weights) for reading, own in others]
        self.contenders = [rival for rival in self._rivals if rival[0] in ruled or _can_win(rival)]
        """The rivals that some context prefers. Most words have none, and need no context."""

    def best(self, context: Sequence[str]) -> str:
        """The likeliest reading."""
        chosen, most = self.usual, 0.0
        for reading, bias, tables in self.contenders:
            if (lead := sum(map(_look_up, tables, context, _NOTHING), bias)) > most:
                chosen, most = reading, lead
        return chosen

    def leads(self, context: Sequence[str]) -> dict[str, float]:
        """By how much each reading's score exceeds the usual one's."""
        leads = {reading: sum(map(_look_up, tables, context, _NOTHING), bias) for reading, bias, tables in self._rivals}
        return {self.usual: 0.0} | leads

    def chance(self, reading: str, context: Sequence[str]) -> float:
        """The probability of one reading."""
        own, total = 1.0 if reading == self.usual else None, 1.0
        for rival, bias, tables in self._rivals:
            total += (odds := exp(min(sum(map(_look_up, tables, context, _NOTHING), bias), _MOST_LEAD)))
            if rival == reading:
                own = odds
        return 1 / (1 + total) if own is None else own / total


def chances(scores: Sequence[float]) -> list[float]:
    """The probabilities that scores stand for."""
    most = max(scores)
    odds = [exp(score - most) for score in scores]
    total = sum(odds)
    return [each / total for each in odds]


def _rival(reading: str, own: Weights, usual: Weights) -> Rival:
    def lead(feature: str) -> dict[str, float]:
        mine, other = own.get(feature, {}), usual.get(feature)
        return mine | {value: mine.get(value, 0.0) - each for value, each in other.items()} if other else mine

    return reading, lead(BIAS).get("", 0.0), [*map(lead, Context._fields)]


def _can_win(rival: Rival) -> bool:
    """Whether a reading that no rule gives could lead, if every feature were at its best for it."""
    _, bias, tables = rival
    return sum((max(0.0, *table.values()) for table in tables[:-1] if table), bias) > 0
