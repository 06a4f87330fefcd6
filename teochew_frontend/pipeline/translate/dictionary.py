"""jieba's dictionary, loaded privately: nothing is logged, no cache file is used and jieba's own state is untouched."""

import sys
import warnings
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import pairwise
from math import log
from typing import NamedTuple

from teochew_frontend.lexicon.script import fold

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # jieba imports pkg_resources, and has escapes that Python 3.12 warns of
    import jieba

ADDED_WORD_FREQUENCY = 3000
"""That of a common word, so that an added word beats the rare ones that overlap it."""


class Dictionary(NamedTuple):
    """Words in folded characters."""

    frequencies: Mapping[str, int]
    """Each beginning of a word is there too, as zero."""
    word_cost: float
    """The logarithm of all the frequencies together."""
    parts_of_speech: Mapping[str, str]
    followers: Mapping[str, str]
    """The characters that follow each character inside a word. A set of pairs would not fit the processor's cache."""

    def cut(self, text: str) -> list[str]:
        """The likeliest words, scored as jieba scores them.

        Its own `cut` would split Teochew words at every rare character, and its search is slower.
        """
        frequency_of, cost, size = self.frequencies.get, self.word_cost, len(text)
        scores = [0.0] * (size + 1)
        ends = [size] * size
        for start in range(size - 1, -1, -1):
            best_end = end = start + 1
            best = log(frequency_of(text[start]) or 1) + scores[end]
            while end < size and (frequency := frequency_of(text[start : (end := end + 1)])) is not None:
                if frequency and (score := log(frequency) + scores[end]) >= best:
                    best, best_end = score, end
            scores[start], ends[start] = best - cost, best_end
        words = []
        start = 0
        while start < size:
            words.append(text[start : ends[start]])
            start = ends[start]
        return words

    def with_words(self, added: Mapping[str, str]) -> "Dictionary":
        """A copy that also has these words, each with its part of speech if one is given."""
        if not added:
            return self
        frequencies = {word: max(self.frequencies.get(word, 0), ADDED_WORD_FREQUENCY) for word in added}
        return Dictionary(
            {**_prefixes(added), **self.frequencies, **frequencies},
            self.word_cost,
            {**self.parts_of_speech, **{word: pos for word, pos in added.items() if pos}},
            _followers(added, self.followers),
        )


@cache
def mandarin_dictionary() -> Dictionary:
    """The words, frequencies and parts of speech that jieba ships."""
    with jieba.Tokenizer().get_dict_file() as file:
        cells = file.read().decode().split()
    frequencies: dict[str, int] = {}
    parts_of_speech: dict[str, str] = {}
    words = fold(" ".join(cells[::3])).split()
    for word, frequency, pos in zip(words, map(int, cells[1::3]), map(sys.intern, cells[2::3]), strict=True):
        if frequency > frequencies.get(word, 0):  # folding merges rows, such as 著 and 着
            frequencies[word], parts_of_speech[word] = frequency, pos
    word_cost = log(sum(frequencies.values()))
    return Dictionary(_prefixes(words) | frequencies, word_cost, parts_of_speech, _followers(words, {}))


def _prefixes(words: Iterable[str]) -> dict[str, int]:
    return {word[:length]: 0 for word in words for length in range(1, len(word))}


def _followers(words: Iterable[str], known: Mapping[str, str]) -> dict[str, str]:
    followers: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for word in words:
        for character, follower in pairwise(word):
            followers[character][follower] = None
    return {**known, **{character: known.get(character, "") + "".join(found) for character, found in followers.items()}}
