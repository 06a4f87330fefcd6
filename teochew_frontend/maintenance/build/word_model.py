"""A logistic model of which reading a character has in a word, fitted on the listed words."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import log, log10
from typing import Any, NamedTuple

import numpy as np
from pypinyin import Style, lazy_pinyin
from pypinyin.contrib.tone_convert import to_finals, to_initials
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from threadpoolctl import threadpool_limits

from teochew_frontend.language import Language
from teochew_frontend.language.conditions import SURNAMES
from teochew_frontend.language.lexicon import CharacterReading, Entry, Lexicon
from teochew_frontend.language.script import converter
from teochew_frontend.maintenance.build.counts import MandarinWords
from teochew_frontend.memo import Memo
from teochew_frontend.phonology import Phonology
from teochew_frontend.pipeline.read.model import chances

PENALTY = 1.5
OTHER_SOURCES_WEIGHT = 0.4
"""Sources but the standard one give more local, old or exceptional readings, which carry over less well."""
WEIGHT_DIGITS = 3
"""Rounding keeps the last bits of a machine's arithmetic out of the tables."""

STANDARD, SELECTIVE, OTHER = "standard", "selective", "other"
"""Kinds of source. A selective one lists mostly exceptions, so its words are no fair sample."""
LITERARY = "literary"

Features = dict[tuple[object, ...], float]
Clue = tuple[Any, ...]
"""A method that gives the features of one reading, a character, and the method's other arguments.

Many words share a clue, so its features and scores are worked out once.
"""
Place = tuple[str, str]
"""A way to be like another use of a character, and the characters that it takes."""


class TrainingWord(NamedTuple):
    word: str
    syllables: Sequence[str]
    pos: str
    kind: str


def examples_of(language: Language) -> list[TrainingWord]:
    """The listed words of several characters."""
    lexicon = language.part(Lexicon)

    def kind(entry: Entry) -> str:
        named = (kind for kind in (STANDARD, SELECTIVE) if language.facts.get(f"{kind}_source") in entry.source.split())
        return next(named, OTHER)

    return [
        TrainingWord(entry.headword, entry.reading.split(), entry.pos, kind(entry))
        for entry in lexicon.attested_words()
        if len(entry.reading.split()) == len(entry.headword) > 1
        and all(map(lexicon.readings.__getitem__, entry.headword))
    ]


class WordModel:
    """Scores each reading of a character by its neighbours, its Mandarin reading and the kind of word."""

    def __init__(self, language: Language, examples: Sequence[TrainingWord]) -> None:
        self._lexicon = language.part(Lexicon)
        self._syllables = language.part(Phonology).parsed
        self._mandarin_counts = language.part(MandarinWords).counts
        self._surnames = language.mapping(SURNAMES, "word", "pengim")
        self._uses: defaultdict[Place, Counter[str]] = defaultdict(Counter)
        for word, syllables, _, kind in examples:
            for at, syllable in enumerate(syllables):
                for place in _places(word, at, kind):
                    self._uses[place][syllable] += 1
        self._weights = self._fit(examples)
        self._scores = Memo(self._clue_scores)

    def predict(self, word: str, pos: str, offsets: Sequence[int]) -> list[dict[str, float]]:
        """For the characters at some offsets, the probability of each reading."""
        predictions = []
        for at, clues in zip(offsets, self._clues(TrainingWord(word, (), pos, STANDARD), offsets), strict=True):
            scores = [sum(each) for each in zip(*map(self._scores.__getitem__, clues), strict=True)] or [0.0]
            readings = (reading.pengim for reading in self._lexicon.readings[word[at]])
            predictions.append(dict(zip(readings, chances(scores), strict=True)))
        return predictions

    def _clue_scores(self, clue: Clue) -> list[float]:
        weight = self._weights.get
        return [sum([weight(name, 0.0) * value for name, value in each.items()]) for each in self._features(clue)]

    def _features(self, clue: Clue) -> list[Features]:
        method, character, *arguments = clue
        return [method(self, character, reading, *arguments) for reading in self._lexicon.readings[character]]

    def _fit(self, examples: Sequence[TrainingWord]) -> Features:
        """Conditional logistic regression, with a row for each reading that a character might have had."""
        features_of_clues, clues_of_rows = _SparseRows(), _SparseRows()
        firsts, rights, importance = [], [], []
        for example in examples:
            word = example.word
            for at, clues in enumerate(self._clues(example, range(len(word)))):
                readings = [reading.pengim for reading in self._lexicon.readings[word[at]]]
                if not clues or example.syllables[at] not in readings:
                    continue
                firsts.append(clues_of_rows.size)
                rights.append(firsts[-1] + readings.index(example.syllables[at]))
                importance.append(1 if example.kind == STANDARD else OTHER_SOURCES_WEIGHT)
                for rank in range(len(readings)):
                    clues_of_rows.add({(clue, rank): 1.0 for clue in clues})
        if not firsts:
            return {}
        features = Memo(self._features)
        for clue, rank in clues_of_rows.columns:
            features_of_clues.add(features[clue][rank])
        matrix = clues_of_rows.matrix() @ features_of_clues.matrix()
        weights = _best_weights(matrix, np.array(firsts), np.array(rights), np.array(importance))
        return dict(zip(features_of_clues.columns, weights, strict=True))

    def _clues(self, example: TrainingWord, offsets: Sequence[int]) -> Iterator[list[Clue]]:
        """The clues for the character at each offset. One that has a single reading needs none."""
        word, syllables, pos, kind = example
        mandarin: list[str] = []
        for at in offsets:
            character = word[at]
            if len(self._lexicon.readings[character]) == 1:
                yield []
                continue
            if not mandarin:
                mandarin = lazy_pinyin(word, Style.TONE3, neutral_tone_with_five=True, errors=list)  # type: ignore[arg-type]
                traditional = converter("s2t").convert(word)
            position = "first" if at == 0 else "last" if at == len(word) - 1 else "inside"
            magnitude = int(log10(self._mandarin_counts[word])) + 1 if word in self._mandarin_counts else 0
            # A word is no evidence for itself.
            own = dict.fromkeys(_places(word, at, kind), syllables[at]) if syllables else {}
            neighbours = word[max(at - 1, 0) : at] + word[at + 1 : at + 2]
            yield [
                (WordModel._listing, character, kind),
                (WordModel._position, character, position, pos, len(word)),
                (WordModel._frequency, character, magnitude),
                (WordModel._mandarin, character, mandarin[at]),
                (WordModel._traditional, character, traditional[at : at + 1]),
                *((WordModel._neighbour, character, neighbour) for neighbour in neighbours),
                *(
                    (WordModel._likeness, character, place, kind, own.get(place))
                    for place in _places(word, at, STANDARD)
                    if place in self._uses
                ),
            ]

    def _is_alone(self, character: str, reading: CharacterReading) -> bool:
        entry = self._lexicon.entries[character]
        return bool(entry.source) and entry.reading == reading.pengim

    def _listing(self, character: str, reading: CharacterReading, kind: str) -> Features:
        return {("attested by", source): 1.0 for source in reading.source.split()} | {
            ("first-ranked", reading is self._lexicon.readings[character][0]): 0.5,
            ("kind of source", kind, character, reading.pengim): float(kind != STANDARD),
        }

    def _position(self, character: str, reading: CharacterReading, position: str, pos: str, length: int) -> Features:
        return {
            ("position", character, reading.pengim, position): 1.0,
            ("part of speech", character, reading.pengim, pos): 1.0,
            ("surname", self._surnames.get(character) == reading.pengim, position, pos): 1.0,
            ("register", reading.register, pos, length): 1.0,
            ("as alone", self._is_alone(character, reading), pos, position): 1.0,
        }

    def _frequency(self, character: str, reading: CharacterReading, magnitude: int) -> Features:
        """A word that Mandarin lacks is the language's own, and reads more as its characters do alone."""
        return {
            ("frequency", reading.register, magnitude): 1.0,
            ("in Mandarin, as alone", magnitude > 0, self._is_alone(character, reading)): 1.0,
            ("in Mandarin", magnitude > 0, character, reading.pengim): 1.0,
        }

    def _mandarin(self, character: str, reading: CharacterReading, pinyin: str) -> Features:
        """Readings of one sense correspond in sound."""
        syllable = self._syllables[reading.pengim]
        return {
            ("Mandarin", character, reading.pengim, pinyin): 1.0,
            ("tones", pinyin[-1], syllable.tone): 1.0,
            ("initials", to_initials(pinyin), syllable.initial): 1.0,
            ("finals", to_finals(pinyin), syllable.final): 1.0,
        }

    def _traditional(self, character: str, reading: CharacterReading, form: str) -> Features:
        fits = form != character and any(own.pengim == reading.pengim for own in self._lexicon.own_readings[form])
        return {("traditional", character, reading.pengim, form): 1.0, ("reading of the traditional form", fits): 1.0}

    def _neighbour(self, character: str, reading: CharacterReading, neighbour: str) -> Features:
        usual, is_free = self._lexicon.readings[neighbour][0].register, bool(self._lexicon.entries[neighbour].source)
        return {
            ("in step", reading.register, usual, is_free): 1.0,
            ("alone beside", self._is_alone(character, reading), is_free): 1.0,
            ("register beside", reading.register, neighbour): 1.0,
        }

    def _likeness(self, _: str, reading: CharacterReading, place: Place, kind: str, own: str | None) -> Features:
        """How often other words have this reading in a like place."""
        uses = self._uses[place]
        count, total = uses[reading.pengim] - (own == reading.pengim), uses.total() - bool(own)
        if not total:
            return {}
        return {
            ("seen", place[0], kind): log((count + 0.3) / (total + 0.6)) / 2,
            ("share", place[0], kind): count / (total + 1),
        }


def _places(word: str, at: int, kind: str) -> Iterator[Place]:
    position = "first" if at == 0 else "later"
    yield "anywhere", word[at]
    yield position, word[at]
    if kind != SELECTIVE:
        yield "in a fair sample", word[at]
    if kind == STANDARD:
        yield "in the standard source", word[at]
        yield f"{position} in the standard source", word[at]
    if at:
        yield "same left neighbour", word[at - 1 : at + 1]
    if at + 1 < len(word):
        yield "same right neighbour", word[at : at + 2]


class _SparseRows:
    """A matrix that grows by rows, whose columns are numbered as they are first named."""

    def __init__(self) -> None:
        self.columns: dict[Any, int] = {}
        self.size = 0
        self._values: list[float] = []
        self._indices: list[int] = []
        self._starts = [0]

    def add(self, row: dict[Any, float]) -> None:
        self._indices += [self.columns.setdefault(name, len(self.columns)) for name in row]
        self._values += row.values()
        self._starts.append(len(self._values))
        self.size += 1

    def matrix(self) -> csr_matrix:
        return csr_matrix((self._values, self._indices, self._starts))


def _best_weights(matrix: csr_matrix, firsts: np.ndarray, rights: np.ndarray, importance: np.ndarray) -> list[float]:
    """`firsts` are the rows at which each choice's alternatives start, and `rights` those that were chosen."""
    sizes = np.diff([*firsts, matrix.shape[0]])
    row_importance, transposed = np.repeat(importance, sizes), matrix.T.tocsr()

    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = matrix @ weights
        odds = np.exp(scores)
        totals = np.add.reduceat(odds, firsts)
        errors = odds / np.repeat(totals, sizes)
        errors[rights] -= 1
        loss = np.sum(importance * (np.log(totals) - scores[rights])) + PENALTY / 2 * np.sum(weights**2)
        return loss, transposed @ (errors * row_importance) + PENALTY * weights

    # Threads add up in another order, so their number would change the last digits.
    with threadpool_limits(1):
        fitted = minimize(loss_and_gradient, np.zeros(matrix.shape[1]), jac=True, method="L-BFGS-B", tol=1e-7)
    weights: list[float] = fitted.x.round(WEIGHT_DIGITS).tolist()
    return weights
