"""A small logistic model of which reading a character has in a word, fitted on the attested words."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from math import exp, log, log10
from typing import NamedTuple

import numpy as np
import opencc
from pypinyin import Style, lazy_pinyin
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from teochew_frontend import bundled
from teochew_frontend.language.lexicon import Lexicon

PENALTY = 1.5
SELECTIVE_SOURCE = "pypengim"
"""It lists mostly the words that its character table would misread, so its words are no fair sample."""
STANDARD_SOURCE = "wiktionary"
OTHER_SOURCES_WEIGHT = 0.4
"""The other sources give more local, old or exceptional readings, which carry over less well to a word list."""

Feature = tuple[object, ...]
Features = dict[Feature, float]


class Example(NamedTuple):
    """An attested word."""

    syllables: list[str]
    pos: str
    source: str


class ReadingModel:
    """Scores each reading of a character by its neighbours, its Mandarin reading and the kind of word."""

    def __init__(self, lexicon: Lexicon, examples: Mapping[str, Example], counts: Mapping[str, int]) -> None:
        self._lexicon = lexicon
        self._counts = counts
        self._surnames = bundled.mapping("surnames.tsv", "word", "pengim")
        self._traditional = opencc.OpenCC("s2t").convert
        self._uses: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for word, example in examples.items():
            for at, syllable in enumerate(example.syllables):
                for context in _contexts(word, at, example.source):
                    self._uses[context][syllable] += 1
        self._weights = self._fit(examples)

    def predict(self, word: str, pos: str) -> list[dict[str, float]]:
        """For each character, the probability of each of its readings."""
        weight = self._weights.get
        predictions = []
        for choices in self._choices(word, pos):
            odds = {s: exp(sum(weight(f, 0.0) * value for f, value in fs.items())) for s, fs in choices.items()}
            predictions.append({syllable: value / sum(odds.values()) for syllable, value in odds.items()})
        return predictions

    def _fit(self, examples: Mapping[str, Example]) -> dict[Feature, float]:
        """Conditional logistic regression: a matrix row for each reading that a character might have had."""
        columns: dict[Feature, int] = {}
        values, indices, row_starts = [], [], [0]
        firsts, rights, importance = [], [], []
        for word, example in examples.items():
            for choices, right in zip(self._choices(word, example.pos, example), example.syllables, strict=True):
                if len(choices) == 1 or right not in choices:
                    continue
                firsts.append(len(row_starts) - 1)
                rights.append(firsts[-1] + list(choices).index(right))
                importance.append(1 if STANDARD_SOURCE in example.source else OTHER_SOURCES_WEIGHT)
                for features in choices.values():
                    indices += [columns.setdefault(feature, len(columns)) for feature in features]
                    values += features.values()
                    row_starts.append(len(values))
        matrix = csr_matrix((values, indices, row_starts))
        sizes = np.diff([*firsts, len(row_starts) - 1])

        def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
            scores = matrix @ weights
            totals = np.add.reduceat(np.exp(scores), firsts)
            errors = np.exp(scores) / np.repeat(totals, sizes)
            errors[rights] -= 1
            loss = np.dot(importance, np.log(totals) - scores[rights]) + PENALTY / 2 * np.dot(weights, weights)
            return loss, matrix.T @ (errors * np.repeat(importance, sizes)) + PENALTY * weights

        fitted = minimize(loss_and_gradient, np.zeros(len(columns)), jac=True, method="L-BFGS-B", tol=1e-7)
        return dict(zip(columns, fitted.x.tolist(), strict=True))

    def _choices(self, word: str, pos: str, example: Example | None = None) -> Iterator[dict[str, Features]]:
        """For each character, the features of each of its readings."""
        mandarin = lazy_pinyin(word, Style.TONE3, neutral_tone_with_five=True, errors=list)
        traditional = self._traditional(word)
        for at, character in enumerate(word):
            readings = self._lexicon.facts.readings[character]
            if len(readings) == 1:
                yield {readings[0].pengim: {}}
                continue
            place = "first" if at == 0 else "last" if at == len(word) - 1 else "inside"
            sense = mandarin[at], traditional[at : at + 1]
            yield {
                row.pengim: self._sense_features(character, row.pengim, place, pos, *sense)
                | self._register_features(word, at, row.pengim, row.register, place, pos)
                | self._use_features(word, at, row.pengim, example)
                | {("attested by", source): 1.0 for source in row.source.split()}
                | {("first-ranked", row is readings[0]): 0.5}
                for row in readings
            }

    def _sense_features(
        self, character: str, syllable: str, place: str, pos: str, mandarin: str, traditional: str
    ) -> Features:
        own_rows = traditional != character and traditional in self._lexicon.in_compound
        fits_form = own_rows and any(row.pengim == syllable for row in self._lexicon.facts.readings[traditional])
        return dict.fromkeys(
            [
                ("place", character, syllable, place),
                ("part of speech", character, syllable, pos),
                ("Mandarin", character, syllable, mandarin),
                ("traditional", character, syllable, traditional),
                ("reading of the traditional form", fits_form),
                ("tones", mandarin[-1], syllable[-1]),
                ("initials", mandarin[0], syllable[0]),
                ("surname", self._surnames.get(character) == syllable, place, pos),
            ],
            1.0,
        )

    def _register_features(self, word: str, at: int, syllable: str, register: str, place: str, pos: str) -> Features:
        alone = self._lexicon.listed.get(word[at]) == syllable
        features: Features = {("register", register, pos, len(word)): 1.0, ("as alone", alone, pos, place): 1.0}
        # A word that Mandarin lacks is Teochew's own, and reads more as its characters do alone.
        in_mandarin = word in self._counts
        features["frequency", register, int(log10(self._counts.get(word, 0) + 1))] = 1.0
        features["in Mandarin, as alone", in_mandarin, alone] = 1.0
        features["in Mandarin", in_mandarin, word[at], syllable] = 1.0
        for neighbour in word[max(at - 1, 0) : at] + word[at + 1 : at + 2]:
            usual = self._lexicon.facts.readings[neighbour][0].register
            free = neighbour in self._lexicon.listed
            features["in step", register, usual, free] = features["alone beside", alone, free] = 1.0
            features["register beside", register, neighbour] = 1.0
        return features

    def _use_features(self, word: str, at: int, syllable: str, example: Example | None) -> Features:
        """How often other words have this reading in the same context. A word is no evidence for itself."""
        source = example.source if example else STANDARD_SOURCE
        own_contexts = set(_contexts(word, at, source)) if example else set()
        kind = "standard" if STANDARD_SOURCE in source else "selective" if SELECTIVE_SOURCE in source else "other"
        features: Features = {("kind of source", kind, word[at], syllable): float(kind != "standard")}
        for context in _contexts(word, at, STANDARD_SOURCE):
            uses = self._uses.get(context, Counter())
            count, total = uses[syllable], uses.total()
            if example and context in own_contexts:
                count, total = count - (example.syllables[at] == syllable), total - 1
            if total:
                features["seen", context[0], kind] = log((count + 0.3) / (total + 0.6)) / 2
                features["share", context[0], kind] = count / (total + 1)
        return features


def _contexts(word: str, at: int, source: str) -> Iterator[tuple[str, str]]:
    place = "first" if at == 0 else "later"
    yield "anywhere", word[at]
    yield place, word[at]
    if SELECTIVE_SOURCE not in source:
        yield "in a fair sample", word[at]
    if STANDARD_SOURCE in source:
        yield "in the standard source", word[at]
        yield f"{place} in the standard source", word[at]
    if at:
        yield "same left neighbour", word[at - 1 : at + 1]
    if at + 1 < len(word):
        yield "same right neighbour", word[at : at + 2]
