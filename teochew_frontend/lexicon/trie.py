"""A trie of weighted words, and the best path through a text."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from operator import itemgetter
from sys import intern, maxunicode
from typing import Any, Final

Node = tuple[str, dict[str, Any], int, int, str | None, str]
"""A word's first character, the nodes that follow it, its weight, length and value, and the word in standard forms.

A lone character, and a prefix that is no word, weigh nothing.
"""

LENGTH: Final = 3
FIRST_PLANES = 0x40000
"""They hold every Han character. The table grows only for a text that goes past them."""

_NO_NODES: dict[str, Node] = {}


LONE: Node = ("", _NO_NODES, 0, 1, None, "")
"""A character that stands alone and has no value."""


class Trie:
    """Nested dictionaries of plain tuples, which are the fastest trie in Python."""

    __slots__ = ("_by_code_point",)

    def __init__(
        self,
        words: Iterable[tuple[str, int, str | None]],
        characters: Mapping[str, str | None],
        standard_forms: Mapping[str, str],
        clustering: Iterable[str] = (),
    ) -> None:
        """Hold each `(word, weight, value)`, and the value that each character has alone. Variants match too.

        Any two of the `clustering` characters form a word that has no value.
        """
        pairs: dict[str, Node] = dict.fromkeys(map(intern, clustering), ("", _NO_NODES, 1, 2, None, ""))
        root: defaultdict[str, dict[str, Node]] = defaultdict(dict, dict.fromkeys(pairs, pairs))
        for word, weight, value in words:
            length = len(word)
            if length == 1:
                continue
            # Shared strings keep the trie small enough for the processor's cache.
            first, last = intern(word[0]), intern(word[-1])
            nodes = root[first]
            for character in word[1:-1] if length > 2 else ():
                node = nodes.get(character, LONE)
                if node[1] is _NO_NODES:
                    node = nodes[intern(character)] = first, {}, *node[2:]
                nodes = node[1]
            nodes[last] = first, nodes.get(last, LONE)[1], weight, length, value, word
        self._by_code_point = [LONE] * max(FIRST_PLANES, ord(max(characters, default="\0")) + 1)
        for character, value in characters.items():
            standard = intern(standard_forms.get(character, character))
            self._by_code_point[ord(character)] = standard, root.get(standard, _NO_NODES), 0, 1, value, standard

    def best_path(self, text: str, fixed: Iterable[tuple[int, int, object]] = ()) -> list[Node]:
        """For each offset, the first word or lone character on the heaviest path from there; then one more step.

        Each `fixed` span is one word that has no value, and no other word crosses it.
        """
        # One item getter over the code points is the fastest way to look up every character.
        look_up = itemgetter(*memoryview((text + "\0").encode("utf-32", "surrogatepass")).cast("I"))
        try:
            found = look_up(self._by_code_point)
        except IndexError:
            self._by_code_point += [LONE] * (maxunicode + 1 - len(self._by_code_point))
            found = look_up(self._by_code_point)
        steps: list[Node] = list(found)
        del steps[0]  # the byte order mark's
        for start, end, _ in fixed:
            steps[start:end] = [("", _NO_NODES, 0, end - start, None, "")] * (end - start)
        backwards = reversed(steps)
        next(backwards)
        start = len(text)
        totals = [0] * (start + 1)
        best = 0
        second, no_nodes = "", _NO_NODES
        # This is the hot loop, where indexing a node is much faster than unpacking it.
        for step in backwards:
            start -= 1
            if second in step[1]:
                node = step[1][second]
                end = start + 2
                while True:
                    if node[2] and node[2] + totals[end] >= best:
                        best = node[2] + totals[end]
                        steps[start] = node
                    if node[1] is no_nodes or steps[end][0] not in node[1]:
                        break
                    node = node[1][steps[end][0]]
                    end += 1
            totals[start] = best
            second = step[0]
        return steps
