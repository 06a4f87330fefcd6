"""Fits the rows that make a model read examples as they are labelled."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import log
from typing import NamedTuple

from teochew_frontend.corpus.learning.examples import Example, tokens_with_labels
from teochew_frontend.corpus.learning.regression import Regression
from teochew_frontend.memo import Memo
from teochew_frontend.pipeline.read import Decoder
from teochew_frontend.pipeline.read.confidence import Confidence
from teochew_frontend.pipeline.read.model import BIAS, CONFIDENCE, EVERY_WORD, IN_WORDS, NEW_WORD, Context, ModelRow
from teochew_frontend.pipeline.read.trie import PinnedNode

CHOICE_PENALTY = 0.5
CONFIDENCE_PENALTY = 2.0
BIAS_VALUE = 2.0
"""A larger value than the other features have, so that a reading is first taken to hold in every context."""
LEAST_WEIGHT = 0.15
FEWEST_SHIFTED_WORDS = 3
FEWEST_NEW_WORD_USES = 2
NEW_WORD_WEIGHT = 20
SHARED_FEATURES = ("style", "pos_before", "pos_after")

RowKey = tuple[str, str, str, str]


class Trust(NamedTuple):
    """How far labels outweigh the lexicon."""

    fewest_uses: int
    """How often a word must have a reading that the lexicon lacks, to gain it."""
    adds_words: bool


USERS_LABELS = Trust(1, adds_words=True)
BUNDLED_LABELS = Trust(3, adds_words=False)
"""A language's own words and readings belong in its lexicon, where people can see them."""


def with_rows(decoder: Decoder, rows: Iterable[ModelRow]) -> Decoder:
    """The decoder with more rows on top of its model."""
    return Decoder(decoder.vocabulary.plus(rows))


def fit_readings(decoder: Decoder, examples: Sequence[Example], trust: Trust) -> list[ModelRow]:
    """The rows for new words and readings, and then the weights that choose among all readings."""
    rows: list[ModelRow] = []
    if trust.adds_words:
        rows += _shifts(decoder, examples)
        rows += _new_words(with_rows(decoder, rows), examples)
    rows += _new_readings(with_rows(decoder, rows), examples, trust.fewest_uses)
    return rows + _choices(with_rows(decoder, rows), examples)


def fit_confidence(decoder: Decoder, examples: Sequence[Example]) -> list[ModelRow]:
    """The rows that calibrate confidences. The decoder must not have been fitted on these examples."""
    confidence = Confidence(decoder)
    regression = Regression[tuple[str, str, str]](CONFIDENCE_PENALTY)
    for example in examples:
        text = example.passage.text
        decoding = decoder.decode(example.passage)
        chances = confidence.chances(text, decoding)
        for index, start, ours, labels in tokens_with_labels(example, decoding):
            token = text[start : start + len(ours)]
            grounds = confidence.grounds(token, len(ours), decoding.notes.get(index), chances[index]) if ours[0] else ()
            for at, (said, label, each) in enumerate(zip(ours, labels, grounds, strict=False), start):
                if at in example.readings:
                    measures = confidence.measures(text[at], said, each.kind, each.chance)
                    regression.add([(confidence.log_odds(measures), measures), (0.0, {})], said != label)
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


def _new_readings(decoder: Decoder, examples: Sequence[Example], fewest_uses: int) -> Iterator[ModelRow]:
    vocabulary = decoder.vocabulary
    uses: Counter[tuple[str, str]] = Counter()
    for example in examples:
        for _, word, ours, labels in _labelled_words(decoder, example):
            if not ours[0]:
                uses.update(each for each in zip(word, labels, strict=True) if each[1])
            elif ours != labels and " ".join(labels) not in vocabulary.readings(word):
                uses[word, " ".join(labels)] += 1
    for (word, reading), count in uses.items():
        if count >= fewest_uses:
            yield ModelRow(vocabulary.model_keys(word)[-1], reading, BIAS, "", round(log(count), 2))


def _choices(decoder: Decoder, examples: Sequence[Example]) -> list[ModelRow]:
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
                features = (_features([] if each == choice.usual else keys, each, traits[each], context) for each in leads)
                regression.add(zip(leads.values(), features, strict=True), list(leads).index(label))
    weights = regression.weights().items()
    return _rows((key, weight * BIAS_VALUE if key[2] == BIAS else weight) for key, weight in weights)


def _features(words: list[str], reading: str, traits: tuple[str, ...], context: Context) -> dict[RowKey, float]:
    """Only a word's other readings have weights of their own, which say by how much they lead the usual one."""
    features = {(word, reading, BIAS, ""): BIAS_VALUE for word in words}
    for word in words[:1]:
        features |= {(word, reading, name, value): 1.0 for name, value in zip(Context._fields, context, strict=True) if value or name == "style"}
    for trait in traits:
        features[EVERY_WORD, trait, BIAS, ""] = BIAS_VALUE
        features |= {(EVERY_WORD, trait, name, getattr(context, name)): SHARED_VALUE for name in SHARED_FEATURES}
    return features

SHARED_VALUE = 1.0

def _rows(weights: Iterable[tuple[RowKey, float]]) -> list[ModelRow]:
    return [ModelRow(*key, round(weight, 1)) for key, weight in weights if abs(weight) >= LEAST_WEIGHT]
