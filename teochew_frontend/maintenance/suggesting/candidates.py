"""Rows that might bring our readings closer to the labels, found by counting."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from teochew_frontend.lexicon.script import fold, is_han
from teochew_frontend.maintenance.sentences import UNREAD, Label, Reading, Sentence
from teochew_frontend.memo import Memo
from teochew_frontend.pipeline.read.user_rows import MOST_WORD_CHARACTERS

Span = tuple[str, int, int]
"""Han text that could be a row, and where its syllables start and end in a reading."""
Spans = Callable[[Reading], Iterator[Span]]

_FOLDED = Memo[str, str](lambda text: fold(text) if is_han(text) and len(text) <= MOST_WORD_CHARACTERS else "")


class Candidate(NamedTuple):
    """A word as it is first written where we disagree with a label, and the reading that the labels favour."""

    word: str
    syllables: Label
    sentence: Sentence


def words(reading: Reading) -> Iterator[Span]:
    """Each word as it was matched."""
    edges = pairwise(accumulate(reading.sizes, initial=0))
    return ((word, start, end) for word, (start, end) in zip(reading.words, edges, strict=True))


def pairs(reading: Reading) -> Iterator[Span]:
    """Each two words with nothing between them. They settle a word whose reading depends on its neighbour."""
    gaps = zip(reading.ends, reading.starts[1:], strict=False)
    for ((first, start, _), (second, _, end)), (left, right) in zip(pairwise(words(reading)), gaps, strict=True):
        if left >= right:
            yield first + second, start, end


def find_candidates(
    sentences: Sequence[Sentence], readings: Sequence[Reading], spans: Spans, least_gain: int
) -> dict[str, Candidate]:
    """By folded word, the most promising row for each syllable that we get wrong."""
    wrong = [
        (sentence, text, start, end)
        for sentence, reading in zip(sentences, readings, strict=True)
        if reading.syllables != sentence.label
        for text, start, end in spans(reading)
        if mistakes(sentence.label[start:end], reading.syllables[start:end])
        and _FOLDED[text]
        and len(text) == end - start
    ]
    if not wrong:
        return {}
    uses: dict[str, Counter[tuple[Label, Label]]] = {_FOLDED[text]: Counter() for _, text, _, _ in wrong}
    for sentence, reading in zip(sentences, readings, strict=True):
        for text, start, end in spans(reading):
            if (counts := uses.get(_FOLDED[text])) is not None and len(text) == end - start:
                counts[sentence.label[start:end], reading.syllables[start:end]] += sentence.rows
    best = {key: _best_reading(counts) for key, counts in uses.items()}
    return _cover([each for each in wrong if best[_FOLDED[each[1]]][1] >= least_gain], best)


def mistakes(label: Label, syllables: Label) -> int:
    """How many labelled syllables a reading of the same length gets wrong."""
    return 0 if label == syllables else sum(bool(a) and a != b for a, b in zip(label, syllables, strict=True))


def _best_reading(uses: Mapping[tuple[Label, Label], int]) -> tuple[Label, int]:
    """The label that the most uses have, and how many mistakes fewer there would be if all were read so."""
    votes: Counter[Label] = Counter()
    for (label, ours), count in uses.items():
        completed = tuple(labelled or syllable for labelled, syllable in zip(label, ours, strict=True))
        if any(label) and UNREAD not in completed:
            votes[completed] += count
    if not votes:
        return (), 0
    best = votes.most_common(1)[0][0]
    return best, sum(count * (mistakes(label, ours) - mistakes(label, best)) for (label, ours), count in uses.items())


def _cover(wrong: list[tuple[Sentence, str, int, int]], best: Mapping[str, tuple[Label, int]]) -> dict[str, Candidate]:
    """Of the candidates that overlap in a sentence, only one could apply: keep the one that gains most."""
    chosen: dict[str, Candidate] = {}
    taken: set[tuple[int, int]] = set()
    for sentence, text, start, end in sorted(wrong, key=lambda each: (-best[_FOLDED[each[1]]][1], len(each[1]))):
        places = [(sentence.line, at) for at in range(start, end)]
        syllables = best[_FOLDED[text]][0]
        if taken.isdisjoint(places) and not mistakes(sentence.label[start:end], syllables):
            taken.update(places)
            chosen.setdefault(_FOLDED[text], Candidate(text, syllables, sentence))
    return chosen
