"""A trie of weighted words, and the heaviest path through a text."""

from __future__ import annotations

from sys import intern

NO_BRANCHES: dict[str, Node] = {}


class Node:
    """A node of the trie: a word, a lone character, or a prefix that weighs nothing because it is no word."""

    __slots__ = ("branches", "first", "length", "pos", "reading", "weight", "word")

    def __init__(self, word: str, reading: str | None = None, pos: str = "", weight: int = 0, first: str = "") -> None:
        self.word = word
        """In standard forms."""
        self.length = len(word)
        self.reading = reading
        """Its reading or pause, or None where its spelling or its context has a say."""
        self.pos = pos
        self.weight = weight
        self.first = first
        """What the trie knows a lone character by. No word can take in a step that has none."""
        self.branches = NO_BRANCHES


class PinnedNode(Node):
    """A word whose reading an earlier stage, or the user, has settled."""

    __slots__ = ()


def grow(branches: dict[str, Node], step: Node) -> None:
    """Put a word among the branches of its first character."""
    word = step.word
    for character in word[1:-1] if step.length > 2 else ():
        prefix = branches.get(character) or branches.setdefault(intern(character), Node(""))
        if prefix.branches is NO_BRANCHES:
            prefix.branches = {}
        branches = prefix.branches
    # Shared keys keep the trie small enough for the processor's cache.
    last = intern(word[-1])
    if last in branches:
        step.branches = branches[last].branches
    branches[last] = step


def best_path(lone: list[Node]) -> list[Node]:
    """For each offset, the first word or lone character on the heaviest path from there.

    `lone` has a step for each character of a text, and then one that stands for its end.
    """
    steps = lone.copy()
    start = len(lone)
    totals = [0] * (start + 1)
    best = 0
    second = ""
    for step in reversed(lone):
        start -= 1
        if second in step.branches:
            word = step.branches[second]
            end = start + 2
            while True:
                if word.weight and word.weight + totals[end] >= best:
                    best = word.weight + totals[end]
                    steps[start] = word
                if lone[end].first not in word.branches:
                    break
                word = word.branches[lone[end].first]
                end += 1
        totals[start] = best
        second = step.first
    return steps
