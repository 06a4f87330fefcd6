"""A small logistic model of which reading a character has in a word, fitted on the attested words."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from math import exp, log

import opencc
from pypinyin import Style, lazy_pinyin

from teochew_frontend import bundled
from teochew_frontend.lexicon.words import Lexicon

EPOCHS = 6
LEARNING_RATE = 0.25
DECAY = 0.02

Features = dict[tuple[object, ...], float]


class ReadingModel:
    """Scores each reading of a character by its neighbours, its Mandarin reading and the kind of word."""

    def __init__(self, lexicon: Lexicon, words: Mapping[str, tuple[list[str], str]]) -> None:
        """Fit on `{word: (syllables, part of speech)}`."""
        self._lexicon = lexicon
        self._words = words
        self._surnames = dict(bundled.rows("surnames.tsv", "word", "pengim"))
        self._traditional = opencc.OpenCC("s2t").convert
        self._weights: defaultdict[tuple[object, ...], float] = defaultdict(float)
        self._uses: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for word, (syllables, _) in words.items():
            for at, syllable in enumerate(syllables):
                for context in _contexts(word, at):
                    self._uses[context][syllable] += 1
        self._fit()

    def predict(self, word: str, pos: str) -> list[tuple[str, float]]:
        """The likeliest reading of each character, and its probability."""
        return [
            max(self._probabilities(choices).items(), key=lambda item: item[1]) for choices in self._choices(word, pos)
        ]

    def _fit(self) -> None:
        examples = [
            (choices, syllable)
            for word, (syllables, pos) in self._words.items()
            for choices, syllable in zip(self._choices(word, pos, syllables), syllables, strict=True)
            if len(choices) > 1 and syllable in choices
        ]
        squares: defaultdict[tuple[object, ...], float] = defaultdict(lambda: 0.5)
        shuffler = random.Random(0)
        for _ in range(EPOCHS):
            shuffler.shuffle(examples)
            for choices, right in examples:
                for syllable, probability in self._probabilities(choices).items():
                    error = (syllable == right) - probability
                    if abs(error) < 0.002:
                        continue
                    for feature, value in choices[syllable].items():
                        step = error * value - DECAY * abs(error) * self._weights[feature]
                        squares[feature] += step * step
                        self._weights[feature] += LEARNING_RATE * step / squares[feature] ** 0.5

    def _probabilities(self, choices: Mapping[str, Features]) -> dict[str, float]:
        weight = self._weights.get
        odds = {s: exp(sum(weight(f, 0.0) * value for f, value in features.items())) for s, features in choices.items()}
        total = sum(odds.values())
        return {syllable: value / total for syllable, value in odds.items()}

    def _choices(self, word: str, pos: str, known: list[str] | None = None) -> Iterator[dict[str, Features]]:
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
                | self._use_features(word, at, row.pengim, known[at] if known else None)
                | {("sources",): row.source.count(" ") / 2}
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
        for neighbour in word[max(at - 1, 0) : at] + word[at + 1 : at + 2]:
            usual = self._lexicon.facts.readings[neighbour][0].register
            free = neighbour in self._lexicon.listed
            features["in step", register, usual, free] = features["alone beside", alone, free] = 1.0
            features["register beside", register, neighbour] = 1.0
        return features

    def _use_features(self, word: str, at: int, syllable: str, own: str | None) -> Features:
        """How often other words have this reading in the same context. A word is no evidence for itself."""
        features: Features = {}
        for context in _contexts(word, at):
            uses = self._uses.get(context, Counter())
            count, total = uses[syllable] - (own == syllable), uses.total() - (own is not None)
            if total:
                features["seen", context[0]] = log((count + 0.3) / (total + 0.6)) / 2
                features["ever seen", context[0]] = float(count > 0)
        return features


def _contexts(word: str, at: int) -> Iterator[tuple[str, str]]:
    yield "anywhere", word[at]
    yield "first" if at == 0 else "later", word[at]
    if at:
        yield "same left neighbour", word[at - 1 : at + 1]
    if at + 1 < len(word):
        yield "same right neighbour", word[at : at + 2]
