"""jieba's dictionary, loaded privately: nothing is logged, no cache file is used and jieba's own state is untouched."""

import sys
import warnings
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from teochew_frontend.lexicon.script import fold

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # jieba imports pkg_resources, and has escapes that Python 3.12 warns of
    import jieba

ADDED_WORD_FREQUENCY = 3000
"""That of a common word, so that an added word beats the rare ones that overlap it."""


class Dictionary(NamedTuple):
    """Words in folded characters."""

    tokenizer: jieba.Tokenizer
    parts_of_speech: Mapping[str, str]
    followers: Mapping[str, str]
    """The characters that follow each character inside a word. A set of pairs would not fit the processor's cache."""

    def frequency(self, word: str) -> int:
        return int(self.tokenizer.FREQ.get(word, 0))

    def cut(self, text: str) -> list[str]:
        """jieba's likeliest words. Its own `cut` would split Teochew words at every rare character."""
        route: dict[int, tuple[float, int]] = {}
        self.tokenizer.calc(text, self.tokenizer.get_DAG(text), route)
        words = []
        start = 0
        while start < len(text):
            end = route[start][1] + 1
            words.append(text[start:end])
            start = end
        return words

    def with_words(self, added: Mapping[str, str]) -> "Dictionary":
        """A copy that also has these words, each with its part of speech if one is given."""
        if not added:
            return self
        frequencies = {word: max(self.frequency(word), ADDED_WORD_FREQUENCY) for word in added}
        return Dictionary(
            _tokenizer(_prefixes(added) | self.tokenizer.FREQ | frequencies, self.tokenizer.total),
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
    tokenizer = _tokenizer(_prefixes(words) | frequencies, sum(frequencies.values()))
    return Dictionary(tokenizer, parts_of_speech, _followers(words, {}))


def _tokenizer(frequencies: dict[str, int], total: int) -> jieba.Tokenizer:
    tokenizer = jieba.Tokenizer()
    tokenizer.FREQ, tokenizer.total, tokenizer.initialized = frequencies, total, True
    return tokenizer


def _prefixes(words: Iterable[str]) -> dict[str, int]:
    """jieba expects each beginning of a word among its frequencies, as zero."""
    return {word[:length]: 0 for word in words for length in range(1, len(word))}


def _followers(words: Iterable[str], known: Mapping[str, str]) -> dict[str, str]:
    followers: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for word in words:
        for character, follower in pairwise(word):
            followers[character][follower] = None
    return {**known, **{character: known.get(character, "") + "".join(found) for character, found in followers.items()}}
