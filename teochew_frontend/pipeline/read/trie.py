"""A trie of weighted words, and the heaviest path through a text."""

from __future__ import annotations

from collections.abc import Callable

NO_BRANCHES: dict[str, Node] = {}
NO_CHARACTER = "\1\0"
"""It is in no node's `next_characters`, which are in order."""


class Node:
    """A node of the trie: a word, a lone character, or a prefix that weighs nothing because it is no word."""

    __slots__ = ("branches", "first", "length", "longer", "next_characters", "pos", "reading", "weight", "word")

    def __init__(
        self, word: str, reading: str | None = None, pos: str = "", weight: int = 0, first: str = NO_CHARACTER
    ) -> None:
        self.word = word
        """In standard forms."""
        self.length = len(word)
        self.reading = reading
        """Its reading or pause, or None where its spelling or its context may have a say."""
        self.pos = pos
        self.weight = weight
        self.first = first
        """What the trie knows a lone character by. No word can take in a step that has none."""
        self.longer: tuple[str, ...] = ()
        """The sorted lines of the longer words that start with it. A tab ends the word in a line."""
        self.next_characters = ""
        """The character that follows it in each of those."""
        self.branches = NO_BRANCHES
        """The nodes for those of the next characters that a text has had. Most never come."""

    def lead_to(self, lines: tuple[str, ...]) -> None:
        """Take the sorted lines of the words that start with it, among which may be its own."""
        self.next_characters = "".join([line[self.length] for line in lines]).lstrip("\t")
        if self.next_characters:
            self.longer, self.branches = lines[-len(self.next_characters) :], {}

    def grow(self, character: str, step_of: StepOf) -> Node:
        """Add the branch for one of the next characters."""
        lines = self.longer[self.next_characters.index(character) : self.next_characters.rindex(character) + 1]
        is_word = lines[0][self.length + 1] == "\t"
        step = step_of(lines[0]) if is_word else Node(self.word + character)
        if len(lines) > is_word:
            step.lead_to(lines)
        self.branches[character] = step
        return step


class PinnedNode(Node):
    """A word whose reading an earlier stage, or the user, has settled."""

    __slots__ = ()


StepOf = Callable[[str], Node]
"""Makes the node of the word in a line."""


def best_path(lone: list[Node], step_of: StepOf) -> list[Node]:
    """For each offset, the first word or lone character on the heaviest path from there.

    `lone` has a step for each character of a text, and then one that stands for its end.
    """
    steps = lone.copy()
    start = len(lone)
    totals = [0] * (start + 1)
    best = 0
    second = NO_CHARACTER
    for step in reversed(lone):
        start -= 1
        if second in step.next_characters:
            word = step.branches.get(second) or step.grow(second, step_of)
            end = start + 2
            while True:
                if word.weight and word.weight + totals[end] >= best:
                    best = word.weight + totals[end]
                    steps[start] = word
                if not word.next_characters or (following := lone[end].first) not in word.next_characters:
                    break
                word = word.branches.get(following) or word.grow(following, step_of)
                end += 1
        totals[start] = best
        second = step.first
    return steps
