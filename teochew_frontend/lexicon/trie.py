"""A trie of weighted words, and the best path through a text."""

from collections.abc import Collection, Iterable
from operator import add


class Trie:
    """Words of two characters or more. It is a flat dictionary of prefixes, the fastest trie in Python."""

    __slots__ = ("_weights",)

    def __init__(self, words: Collection[str], weights: Iterable[int]) -> None:
        # A prefix that is no word weighs nothing.
        self._weights = {word[:end]: 0 for word in words if len(word) > 2 for end in range(2, len(word))}
        self._weights.update(zip(words, weights, strict=True))

    def best_path(self, text: str) -> list[int]:
        """For each offset, the length of the first word on the heaviest path from there, or 1 for a lone character."""
        weight_of = self._weights.get
        start = size = len(text)
        lengths = [1] * size
        totals = [0] * (size + 1)
        best = 0
        start -= 1
        for weight in reversed([*map(weight_of, map(add, text, text[1:]))]):
            start -= 1
            if weight is not None:
                end = start + 2
                while weight is not None:
                    if weight and weight + totals[end] > best:
                        best = weight + totals[end]
                        lengths[start] = end - start
                    end += 1
                    weight = weight_of(text[start:end]) if end <= size else None
            totals[start] = best
        return lengths
