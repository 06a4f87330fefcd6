"""A trie of weighted words, and the best path through a text."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import repeat
from sys import intern
from typing import Any

Node = tuple[int, dict[str, Any] | None, int, str | None]
"""A word's weight, the nodes that follow it, its length and its value. A prefix that is no word weighs nothing."""

LONE: Node = (0, None, 1, None)
"""A character that stands alone and has no value."""

Branch = tuple[str, dict[str, Node], Node]
"""What one look-up tells of a character: its standard form, the nodes that follow it, and its node when alone."""

_NO_BRANCH: Branch = ("", {}, LONE)


class Trie:
    """Nested dictionaries of plain tuples, which are the fastest trie in Python."""

    __slots__ = ("_branches",)

    def __init__(
        self,
        words: Iterable[tuple[str, int, str | None]],
        characters: Mapping[str, str | None],
        standard_forms: Mapping[str, str],
    ) -> None:
        """Hold each `(word, weight, value)`, and the value that each character has alone. Variants match too."""
        root: defaultdict[str, dict[str, Node]] = defaultdict(dict)
        for word, weight, value in words:
            length = len(word)
            if length == 1:
                continue
            nodes = root[word[0]]
            for character in word[1:-1] if length > 2 else ():
                own_weight, following, own_length, own_value = nodes.get(character, LONE)
                if following is None:
                    following = {}
                    nodes[intern(character)] = own_weight, following, own_length, own_value
                nodes = following
            # Shared keys keep the trie small enough for the processor's cache.
            last = intern(word[-1])
            nodes[last] = weight, nodes[last][1] if last in nodes else None, length, value
        self._branches: dict[str, Branch] = {}
        for character, value in characters.items():
            standard = intern(standard_forms.get(character, character))
            self._branches[intern(character)] = standard, root.get(standard, _NO_BRANCH[1]), (0, None, 1, value)

    def best_path(self, text: str) -> list[Node]:
        """For each offset, the first word or lone character on the heaviest path from there."""
        branches = [*map(self._branches.get, text, repeat(_NO_BRANCH))]
        backwards = reversed(branches)
        branches.append(_NO_BRANCH)
        start = len(text)
        steps = [LONE] * start
        totals = [0] * (start + 1)
        best = 0
        second = ""
        for first, after_first, step in backwards:
            start -= 1
            if second in after_first:
                node = after_first[second]
                end = start + 2
                while True:
                    weight, following, _, _ = node
                    if weight and weight + totals[end] >= best:
                        best = weight + totals[end]
                        step = node
                    if not following or branches[end][0] not in following:
                        break
                    node = following[branches[end][0]]
                    end += 1
            steps[start] = step
            totals[start] = best
            second = first
        return steps
