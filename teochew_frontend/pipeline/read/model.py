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
    """The rows of a language's model and of the files on top of it, read when a text first has their word."""

    def __init__(self, tables: Sequence[Table], extra: Iterable[ModelRow] = ()) -> None:
        self._tables = tables
        self._extra: dict[str, list[ModelRow]] = {}
        for row in extra:
            self._extra.setdefault(row.word, []).append(row)
        self.words = set(self._extra).union(*(table.keys for table in tables))
        """Those that have rows."""
        self.weights = Memo(self._weights)
        """A word's own weights, by reading."""
        self.new_words: dict[str, dict[str, float]] = {}
        """The weights of the words that the model itself lists, by their first character."""
        listing = [row.word for row in chain(*self._extra.values()) if row.feature == NEW_WORD]
        for word in {*listing, *(self.words if any(table.has_cell(NEW_WORD) for table in tables) else ())}:
            for weights in self.weights[word].values():
                if NEW_WORD in weights:
                    self.new_words.setdefault(word[0], {})[word] = sum(weights[NEW_WORD].values())
        self._shared_leads = Memo(self._shared_lead)

    def plus(self, rows: Iterable[ModelRow]) -> "Model":
        """This model with more rows on top."""
        return Model(self._tables, chain(*self._extra.values(), rows))

    @cached_property
    def shifts(self) -> dict[tuple[str, str], str]:
        """By character and the lexicon's syllable, what a user's model says in listed words instead."""
        rows = (row for rows in self._extra.values() for row in rows if row.feature == IN_WORDS)
        return {(row.word, row.value): row.pengim for row in rows}

    def leads(self, keys: Sequence[str], traits: dict[str, tuple[str, ...]]) -> dict[str, Weights]:
        """For each reading but the first, by how much its weights exceed the first one's.

        The rows of each of the word's spellings count, and the shared rows of each reading's traits.
        """
        usual, *rivals = traits
        own = [self.weights[key] for key in keys]
        by_rule = self.weights[EVERY_WORD].get(RULED, {}).get(BIAS, {}).get("", 0.0) + 10 * TIE
        leads = {}
        for reading in rivals:
            lead = self._shared_leads[traits[reading], traits[usual]].copy()
            _add(lead, {"rule": {reading: by_rule, usual: -by_rule}}, 1)
            for weights in own:
                _add(lead, weights.get(reading, {}), 1)
                _add(lead, weights.get(usual, {}), -1)
            leads[reading] = lead
        return leads

    def _shared_lead(self, key: tuple[tuple[str, ...], tuple[str, ...]]) -> Weights:
        lead: Weights = {}
        for traits, sign in zip(key, (1, -1), strict=True):
            for trait in traits:
                _add(lead, self.weights[EVERY_WORD].get(trait, {}), sign)
        return lead

    def _weights(self, word: str) -> dict[str, Weights]:
        readings: dict[str, Weights] = {}
        if word in self.words:
            listed = [line.split("\t") for table in self._tables for line in table.lines(f"{word}\t")]
            for _, reading, feature, value, weight, *_ in (*listed, *self._extra.get(word, ())):
                values = readings.setdefault(reading, {}).setdefault(feature, {})
                values[value] = values.get(value, 0.0) + float(weight)
        return readings


def bundled_model(language: Language) -> Model:
    """The model that a language comes with."""
    tables = PRIOR_TABLE, REFERENCE_TABLE, FITTED_TABLE
    return Model([file for table in tables for file in language.tables(table, *ModelRow._fields)])


def _add(total: Weights, weights: Weights, sign: int) -> None:
    """Replaces the tables that it changes, since others share them."""
    for feature, values in weights.items():
        table = total[feature] = total.get(feature, _NO_WEIGHTS).copy()
        for value, weight in values.items():
            table[value] = table.get(value, 0.0) + sign * weight


Rival = tuple[str, float, Sequence[dict[str, float]]]
"""A reading, and by how much its bias and its weights for each feature of a `Context` exceed the usual reading's."""

Triggers = tuple[set[str], set[str]]
"""Characters and parts of speech before a word, and those after it."""

TIE = 1e-9
"""A lead no greater than this is rounding error, and the earlier reading stands unless a rule gives the other."""

_NO_WEIGHTS: dict[str, float] = {}
_NOTHING = repeat(0.0)
_MOST_LEAD = 600.0
"""Keeps a user's outsize weight from overflowing `exp`."""
_look_up: Callable[[dict[str, float], str, float], float] = dict.get


class Choice:
    """The readings of one word, the usual one first, and how to choose among them."""

    __slots__ = ("_rivals", "contenders", "usual")

    def __init__(self, leads: dict[str, Weights], usual: str, ruled: Iterable[str] = ()) -> None:
        self.usual = usual
        self._rivals = [_rival(reading, lead) for reading, lead in leads.items()]
        self.contenders = [rival for rival in self._rivals if rival[0] in ruled or _can_win(rival)]
        """The rivals that some context prefers. Most words have none, and need no context."""

    def best(self, context: Sequence[str]) -> str:
        """The likeliest reading."""
        chosen, most = self.usual, TIE
        for reading, bias, tables in self.contenders:
            if (lead := sum(map(_look_up, tables, context, _NOTHING), bias)) > most:
                chosen, most = reading, lead + TIE
        return chosen

    def triggers(self, style: str) -> Triggers | None:
        """What must adjoin the word for a rival to win with no rule's help, or None if one can win anywhere."""
        before: set[str] = set()
        after: set[str] = set()
        for _, bias, tables in self.contenders:
            words_before, words_after, lasts, firsts, pos_before, pos_after, styles, ruled = tables
            lead = bias + styles.get(style, 0.0) + ruled.get("", 0.0)
            if lead > 0:
                return None
            before.update([text[-1:] for text in (*_above(words_before, 0), *_above(lasts, 0))])
            after.update([text[:1] for text in (*_above(words_after, 0), *_above(firsts, 0))])
            before.update(_above(pos_before, max(-lead - _most(pos_after), 0)))
            after.update(_above(pos_after, max(-lead - _most(pos_before), 0)))
        return before, after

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


def _rival(reading: str, lead: Weights) -> Rival:
    return reading, lead.get(BIAS, _NO_WEIGHTS).get("", 0.0), (*map(lead.get, Context._fields, repeat(_NO_WEIGHTS)),)


def _can_win(rival: Rival) -> bool:
    """Whether a reading that no rule gives could lead, if every feature were at its best for it."""
    _, bias, tables = rival
    return sum([_most(table) for table in tables[:-1] if table], bias) > TIE


def _most(table: dict[str, float]) -> float:
    return max([0.0, *table.values()])


def _above(table: dict[str, float], least: float) -> list[str]:
    return [value for value, weight in table.items() if weight > least]
