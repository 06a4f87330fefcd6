"""The one decoder behind `g2p`, `analyze` and `prepare`."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, NamedTuple

from teochew_frontend.pipeline.passage import TYPED, Note, Passage, Pin
from teochew_frontend.pipeline.read.model import Choice, Context
from teochew_frontend.pipeline.read.trie import Node, PinnedNode, best_path
from teochew_frontend.pipeline.read.vocabulary import END, Vocabulary
from teochew_frontend.pipeline.read.walk import Walk

if TYPE_CHECKING:
    from teochew_frontend.pipeline.read.user_lexicon import UserLexicon


class Decoding(NamedTuple):
    """A passage cut into tokens: words, punctuation, spaces and unknown text."""

    tokens: list[str]
    """Joined, they give its text, except that a variant whose spelling has no say may be in its standard form."""
    readings: list[str]
    """For each token: its syllables in the lexicon's accent and citation tones, a pause token, or nothing."""
    notes: dict[int, Note]
    """By token, why its reading is not simply the lexicon's."""
    overrides: dict[int, dict[int, Note]]
    """By token and character, readings that were given from outside. `readings` already has them."""
    unknown: dict[int, None]
    """The tokens that cannot be read, as an ordered set."""
    steps: list[Node]
    """By offset in the text, the step of the token that starts there."""

    def edges(self) -> list[int]:
        """Where each token starts in the passage's text, and then where the last one ends."""
        return list(accumulate(map(len, self.tokens), initial=0))

    def as_written(self, text: str) -> list[str]:
        """The tokens as the passage's text spells them."""
        if "".join(self.tokens) == text:
            return self.tokens
        return [text[start:end] for start, end in pairwise(self.edges())]

    def note_at(self, index: int, offset: int) -> Note | None:
        """Why one character of a token has its reading."""
        return self.overrides.get(index, {}).get(offset) or self.notes.get(index)


class Decoder:
    """Cuts a passage into words along the heaviest path, and chooses a reading for each."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary

    def decode(
        self, passage: Passage, user: UserLexicon | None = None, given: dict[int, Note] | None = None
    ) -> Decoding:
        """`given` holds corrections of single characters, by offset.

        A person's inline readings and corrections rank first, then the user's lexicon, then what was heard.
        """
        text = passage.text
        if not (passage.pins or user or given):
            return self._choose(text, ())
        words, characters = _claims(passage.pins, given or {})
        if user:
            words, characters = user.claim(text, words, characters, self._word_edges)
        lone = user.lone_characters(text) if user else {}
        if characters or lone:
            words += self._unlisted(text, lone | characters, words)
        decoding = self._choose(text, words)
        if user and lone:
            user.claim_lone_characters(lone, decoding, characters)
        if characters:
            _override(decoding, characters)
        return decoding

    def choices(self, text: str, decoding: Decoding) -> Iterator[tuple[int, Choice, Context]]:
        """For each token in which the model had a say: its index, its readings, and what the model saw."""
        lexemes, steps = self.vocabulary.lexemes, decoding.steps
        walk = Walk(self.vocabulary, text, steps, decoding.tokens)
        end = 0
        for index, token in enumerate(decoding.tokens):
            start, step = end, steps[end]
            end += len(token)
            # A longer word whose step has a reading has no other.
            if (step.length > 1 and step.reading) or type(step) is PinnedNode:
                continue
            if (lexeme := lexemes[text[start:end]]).choice:
                rule, context = walk.surroundings(lexeme, index, start, end)
                if not (rule and rule.is_final):
                    yield index, lexeme.choice, tuple.__new__(Context, context)

    def _path(self, text: str, pins: Iterable[Pin]) -> list[Node]:
        """The best path, on which each pin is one word that no other crosses."""
        characters = [*text]
        lone = [*map(self.vocabulary.lone_steps.__getitem__, characters), END]
        for start, end, note in pins:
            lone[start:end] = [self.vocabulary.pinned_steps[text[start:end], note.pos]] * (end - start)
        steps = best_path(lone, self.vocabulary.step_of)
        if not self.vocabulary.distinct_forms.isdisjoint(characters):
            self._open_distinct_forms(text, steps)
        return steps

    def _open_distinct_forms(self, text: str, steps: list[Node]) -> None:
        """A word's reading in the trie is that of standard forms, which may not hold for a character such as 隻."""
        is_standard = self.vocabulary.distinct_forms.isdisjoint
        for start, step in enumerate(steps):
            if step.reading and not is_standard(text[start : start + step.length]):
                steps[start] = Node(step.word, None, step.pos)

    def _word_edges(self, text: str, pins: Sequence[Pin]) -> set[int]:
        return set(self._choose(text, pins).edges())

    def _unlisted(self, text: str, characters: dict[int, Note], words: list[Pin]) -> list[Pin]:
        """A character that has no reading but the given one is a word, not unknown text."""
        unread = [at for at in characters if not self.vocabulary.lexemes[text[at]].entry.reading]
        pinned = {at for start, end, _ in words for at in range(start, end)} if unread else ()
        return [(at, at + 1, characters[at]) for at in unread if at not in pinned]

    def _choose(self, text: str, pins: Sequence[Pin]) -> Decoding:
        walk = Walk(self.vocabulary, text, self._path(text, pins), [])
        walk.read({start: note for start, _, note in pins} if pins else {})
        return tuple.__new__(Decoding, (walk.tokens, walk.readings, walk.notes, {}, walk.unknown, walk.steps))


def _claims(pins: Sequence[Pin], given: dict[int, Note]) -> tuple[list[Pin], dict[int, Note]]:
    """The pinned words, which no other word may cross, and the readings of characters, which leave a word whole."""
    words: list[Pin] = []
    characters: dict[int, Note] = {}
    for pin in pins:
        start, end, note = pin
        if note.reason == TYPED and end - start == 1 and " " not in note.pengim:
            characters[start] = note
        elif note.pengim:
            words.append(pin)
    for offset, note in given.items():
        if note.reason == TYPED or offset not in characters:
            characters[offset] = note
    return words, characters


def _override(decoding: Decoding, characters: dict[int, Note]) -> None:
    """Put the readings of single characters into the words that hold them."""
    starts = decoding.edges()
    for offset, note in characters.items():
        index = bisect(starts, offset) - 1
        syllables = decoding.readings[index].split()
        if len(syllables) == len(decoding.tokens[index]):
            syllables[offset - starts[index]] = note.pengim
            decoding.readings[index] = " ".join(syllables)
            decoding.overrides.setdefault(index, {})[offset - starts[index]] = note
