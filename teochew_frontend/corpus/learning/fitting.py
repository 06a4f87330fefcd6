"""Fits the rows that make a model read examples as they are labelled."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import log
from typing import NamedTuple

from teochew_frontend.corpus.learning.evaluation import Evaluation, evaluate_examples, verdicts
from teochew_frontend.corpus.learning.examples import HELD_OUT_SHARE, Example, tokens_with_labels
from teochew_frontend.corpus.learning.regression import Regression
from teochew_frontend.language.lexicon import INFERRED
from teochew_frontend.memo import Memo
from teochew_frontend.pipeline.read import Decoder
from teochew_frontend.pipeline.read.confidence import Confidence
from teochew_frontend.pipeline.read.model import BIAS, CONFIDENCE, EVERY_WORD, IN_WORDS, NEW_WORD, Context, ModelRow
from teochew_frontend.pipeline.read.trie import PinnedNode

CHOICE_PENALTY = 0.5
CONFIDENCE_PENALTY = 2.0
BIAS_VALUE = 3.0
"""A larger value than the other features have, so that a reading is first taken to hold in every context."""
LEAST_WEIGHT = 0.15
FEWEST_SHIFTED_WORDS = 2
FEWEST_NEW_WORD_USES = 2
NEW_WORD_WEIGHT = 20
NEIGHBOURS = ("before", "after", "character_before", "character_after")

RowKey = tuple[str, str, str, str]


class Trust(NamedTuple):
    """How far labels outweigh the lexicon."""

    fewest_uses: int
    """How often a character or an inferred word must have a reading that the lexicon lacks, to gain it."""
    fewest_uses_against_row: int
    """The same for a word that has a row of its own."""
    adds_words: bool
    shared_features: tuple[str, ...]
    """Those that are weighed for a trait of readings, such as being literary, in every word at once."""


USERS_LABELS = Trust(1, 1, adds_words=True, shared_features=("style", "pos_before", "pos_after"))
BUNDLED_LABELS = Trust(3, 10, adds_words=False, shared_features=("style",))
"""A language's own words and readings belong in its lexicon, where people can see them."""


class Fit(NamedTuple):
    """The rows fitted on all examples, and what fitting on the other four fifths did for the held-out one."""

    rows: list[ModelRow]
    before: Evaluation
    after: Evaluation


def fit(decoder: Decoder, examples: Sequence[Example], trust: Trust) -> Fit:
    """The rows to put on top of the decoder's model, sorted."""
    trial, held_out = next(trials(decoder, examples, trust))
    rows = summed(fit_readings(decoder, examples, trust) + fit_confidence([(trial, held_out)]))
    return Fit(rows, evaluate_examples(decoder, held_out), evaluate_examples(trial, held_out))


def trials(decoder: Decoder, examples: Sequence[Example], trust: Trust) -> Iterator[tuple[Decoder, list[Example]]]:
    """Each fifth of the examples, the held-out one first, with the decoder as fitted on the rest."""
    for fifth in range(HELD_OUT_SHARE):
        rest = [example for example in examples if example.fifth != fifth]
        yield with_rows(decoder, fit_readings(decoder, rest, trust)), [each for each in examples if each.fifth == fifth]


def summed(rows: Iterable[ModelRow]) -> list[ModelRow]:
    """The rows in order, with those that differ only in their weight as one."""
    totals: defaultdict[RowKey, float] = defaultdict(float)
    for row in rows:
        totals[row.word, row.pengim, row.feature, row.value] += row.weight
    # Adding zero turns -0.0 into 0.0.
    return sorted(ModelRow(*key, round(weight, 1) + 0.0) for key, weight in totals.items())


def with_rows(decoder: Decoder, rows: Sequence[ModelRow]) -> Decoder:
    """The decoder with more rows on top of its model."""
    return Decoder(decoder.vocabulary.plus(rows)) if rows else decoder


def fit_readings(decoder: Decoder, examples: Sequence[Example], trust: Trust) -> list[ModelRow]:
    """The rows for new words and readings, and then the weights that choose among all readings."""
    rows: list[ModelRow] = []
    if trust.adds_words:
        rows += _shifts(decoder, examples)
        rows += _new_words(with_rows(decoder, rows), examples)
    rows += _new_readings(with_rows(decoder, rows), examples, trust)
    return rows + _choices(with_rows(decoder, rows), examples, trust.shared_features)


def fit_confidence(tried: Iterable[tuple[Decoder, Sequence[Example]]]) -> list[ModelRow]:
    """The rows that calibrate confidences, from decoders and examples that they were not fitted on."""
    regression = Regression[tuple[str, str, str]](CONFIDENCE_PENALTY)
    for decoder, examples in tried:
        confidence = Confidence(decoder)
        for character, ours, label, grounds, _ in verdicts(confidence, decoder, examples):
            if grounds:
                measures = confidence.measures(character, ours, grounds.kind, grounds.chance)
                regression.add([(confidence.log_odds(measures), measures), (0.0, {})], ours != label)
    weights = regression.weights().items()
    return _rows(((word, reading, CONFIDENCE, name), weight) for (word, reading, name), weight in weights)


def _labelled_words(decoder: Decoder, example: Example) -> Iterator[tuple[int, str, list[str], list[str]]]:
    """The offset, the text, our syllables and the label's, for each labelled word that no earlier stage has read."""
    decoding = decoder.decode(example.passage)
    for _, start, ours, labels in tokens_with_labels(example, decoding):
        if not isinstance(decoding.steps[start], PinnedNode):
            yield start, example.passage.text[start : start + len(ours)], ours, labels


def _shifts(decoder: Decoder, examples: Sequence[Example]) -> Iterator[ModelRow]:
    """A character that most of its labelled words read in one other way is read so in the rest too."""
    fold = decoder.vocabulary.fold
    words: defaultdict[tuple[str, str], defaultdict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for example in examples:
        for _, word, ours, labels in _labelled_words(decoder, example):
            listed = decoder.vocabulary.lexicon.entries[word].reading.split() if len(ours) > 1 else ()
            for character, said, label in zip(fold(word), listed, labels, strict=False):
                words[character, said][label].add(fold(word))
    for (character, said), by_label in words.items():
        counts = {label: len(each) for label, each in by_label.items()}
        label = max(counts, key=counts.__getitem__)
        if label != said and counts[label] >= max(FEWEST_SHIFTED_WORDS, 2 * (sum(counts.values()) - counts[label])):
            yield ModelRow(character, label, IN_WORDS, said, 1.0)


def _new_words(decoder: Decoder, examples: Sequence[Example]) -> Iterator[ModelRow]:
    """Two lone characters are a word if we misread them together, and neither has that reading much elsewhere."""
    fold = decoder.vocabulary.fold
    pairs: defaultdict[str, Counter[str]] = defaultdict(Counter)
    misread: Counter[tuple[str, str]] = Counter()
    uses: Counter[tuple[str, str]] = Counter()
    for example in examples:
        lone = [each for each in _labelled_words(decoder, example) if len(each[1]) == 1]
        uses.update((fold(character), labels[0]) for _, character, _, labels in lone)
        for first, second in pairwise(lone):
            if first[0] + 1 == second[0]:
                word, label = fold(first[1] + second[1]), " ".join(first[3] + second[3])
                pairs[word][label] += 1
                misread[word, label] += first[2] + second[2] != first[3] + second[3]
    for (word, label), count in misread.items():
        is_settled = count >= FEWEST_NEW_WORD_USES and len(pairs[word]) == 1
        if is_settled and 2 * count > min(uses[each] for each in zip(word, label.split(), strict=True)):
            yield ModelRow(word, label, NEW_WORD, "", NEW_WORD_WEIGHT)


def _new_readings(decoder: Decoder, examples: Sequence[Example], trust: Trust) -> Iterator[ModelRow]:
    vocabulary = decoder.vocabulary
    uses: Counter[tuple[str, str]] = Counter()
    for example in examples:
        for _, word, ours, labels in _labelled_words(decoder, example):
            if not ours[0]:
                uses.update(each for each in zip(word, labels, strict=True) if each[1])
            elif ours != labels and " ".join(labels) not in vocabulary.readings(word):
                uses[word, " ".join(labels)] += 1
    for (word, reading), count in uses.items():
        has_row = len(word) > 1 and vocabulary.lexicon.entries[word].source != INFERRED
        if count >= (trust.fewest_uses_against_row if has_row else trust.fewest_uses):
            yield ModelRow(vocabulary.model_keys(word)[-1], reading, BIAS, "", round(log(count), 2))


def _choices(decoder: Decoder, examples: Sequence[Example], shared: tuple[str, ...]) -> list[ModelRow]:
    vocabulary = decoder.vocabulary
    traits_of = Memo(vocabulary.readings)
    regression = Regression[RowKey](CHOICE_PENALTY)
    for example in examples:
        text = example.passage.text
        decoding = decoder.decode(example.passage)
        labelled = {index: (start, labels) for index, start, _, labels in tokens_with_labels(example, decoding)}
        for index, choice, context in decoder.choices(text, decoding):
            start, labels = labelled.get(index, (0, []))
            word, label, leads = text[start : start + len(labels)], " ".join(labels), choice.leads(context)
            if label in leads:
                keys, traits = vocabulary.model_keys(word), traits_of[word]
                features = (
                    _features([] if each == choice.usual else keys, each, traits[each], shared, context)
                    for each in leads
                )
                regression.add(zip(leads.values(), features, strict=True), list(leads).index(label))
    weights = regression.weights().items()
    return _rows((key, weight * BIAS_VALUE if key[2] == BIAS else weight) for key, weight in weights)


def _features(
    words: list[str], reading: str, traits: tuple[str, ...], shared: tuple[str, ...], context: Context
) -> dict[RowKey, float]:
    """Only a word's other readings have weights of their own, which say by how much they lead the usual one."""
    features = {(word, reading, BIAS, ""): BIAS_VALUE for word in words}
    for name, value in zip(Context._fields, context, strict=True) if words else ():
        # A neighbour that is no word is known by its part of speech, so that the table holds no quotes or line ends.
        if name == "style" or (value and (name not in NEIGHBOURS or not (value.isascii() or value.isspace()))):
            features[words[0], reading, name, value] = 1.0
    for trait in traits:
        features |= {(EVERY_WORD, trait, name, getattr(context, name)): 1.0 for name in shared}
    return features


def _rows(weights: Iterable[tuple[RowKey, float]]) -> list[ModelRow]:
    return [ModelRow(*key, round(weight, 1)) for key, weight in weights if abs(weight) >= LEAST_WEIGHT]
