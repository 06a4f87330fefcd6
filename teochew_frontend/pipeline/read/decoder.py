"""The one decoder behind `g2p`, `analyze` and `prepare`."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, NamedTuple

from teochew_frontend.language.conditions import Conditions
from teochew_frontend.language.punctuation import PAUSES
from teochew_frontend.pipeline.passage import TYPED, Note, Passage, Pin
from teochew_frontend.pipeline.read.model import Choice, Context
from teochew_frontend.pipeline.read.rules import REACH, SPLIT, ReadingRule
from teochew_frontend.pipeline.read.trie import Node, PinnedNode, best_path
from teochew_frontend.pipeline.read.vocabulary import END, Lexeme, Vocabulary

if TYPE_CHECKING:
    from teochew_frontend.pipeline.read.user_lexicon import UserLexicon

BY_MODEL = Note(reason="model", detail="chosen by its context")
STYLES = ("native", "mandarin")
"""A text has a style where a character of the class `<native-cue>` or `<mandarin-cue>` stands nearby."""
PAUSES_BY_STRENGTH = ("", *PAUSES)
WORD_JOINERS = "'’-_"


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
        classes = vocabulary.language.part(Conditions).class_names
        self._cues = [
            (style, vocabulary.rules.finders[f"<{style}-cue>"]) for style in STYLES if f"{style}-cue" in classes
        ]

    def decode(
        self, passage: Passage, user: UserLexicon | None = None, given: dict[int, Note] | None = None
    ) -> Decoding:
        """`given` holds corrections of single characters, by offset.

        A person's inline readings and corrections rank first, then the user's lexicon, then what was heard.
        """
        text = passage.text
        if not (passage.pins or user or given):
            return self._choose(text, self._path(text), {})
        words, characters = _claims(passage.pins, given or {})
        if user:
            words, characters = user.claim(text, words, characters, self._word_edges)
        lone = user.lone_characters(text) if user else {}
        if characters or lone:
            words += self._unlisted(text, lone | characters, words)
        decoding = self._choose(text, self._path(text, words), {start: note for start, _, note in words})
        if user and lone:
            user.claim_lone_characters(lone, decoding, characters)
        if characters:
            _override(decoding, characters)
        return decoding

    def choices(self, text: str, decoding: Decoding) -> Iterator[tuple[int, Choice, Context]]:
        """For each token in which the model had a say: its index, its readings, and what the model saw."""
        lexemes, tokens, steps = self.vocabulary.lexemes, decoding.tokens, decoding.steps
        for index, (start, end) in enumerate(pairwise(decoding.edges())):
            lexeme = lexemes[text[start:end]]
            if lexeme.choice and not isinstance(steps[start], PinnedNode):
                rule, context = self._surroundings(lexeme, text, tokens, steps, index, start)
                if not (rule and rule.is_final):
                    yield index, lexeme.choice, tuple.__new__(Context, context)

    def _path(self, text: str, pins: Iterable[Pin] = ()) -> list[Node]:
        """The best path, on which each pin is one word that no other crosses."""
        lone = [*map(self.vocabulary.lone_steps.__getitem__, text), END]
        for start, end, note in pins:
            lone[start:end] = [PinnedNode(self.vocabulary.fold(text[start:end]), None, note.pos)] * (end - start)
        steps = best_path(lone)
        if not self.vocabulary.distinct_forms.isdisjoint(text):
            self._open_distinct_forms(text, steps)
        return steps

    def _open_distinct_forms(self, text: str, steps: list[Node]) -> None:
        """A word's reading in the trie is that of standard forms, which may not hold for a character such as 隻."""
        is_standard = self.vocabulary.distinct_forms.isdisjoint
        for start, step in enumerate(steps):
            if step.reading and not is_standard(text[start : start + step.length]):
                steps[start] = Node(step.word, None, step.pos)

    def _word_edges(self, text: str, pins: Sequence[Pin]) -> set[int]:
        return set(self._choose(text, self._path(text, pins), {start: note for start, _, note in pins}).edges())

    def _unlisted(self, text: str, characters: dict[int, Note], words: list[Pin]) -> list[Pin]:
        """A character that has no reading but the given one is a word, not unknown text."""
        unread = [at for at in characters if not self.vocabulary.lexemes[text[at]].entry.reading]
        pinned = {at for start, end, _ in words for at in range(start, end)} if unread else ()
        return [(at, at + 1, characters[at]) for at in unread if at not in pinned]

    def _choose(self, text: str, steps: list[Node], pinned: dict[int, Note]) -> Decoding:
        """Walk the path. Most steps carry their reading with them; the rest ask their context."""
        tokens: list[str] = []
        readings: list[str] = []
        notes: dict[int, Note] = {}
        unknown: dict[int, None] = {}
        lexemes, pauses = self.vocabulary.lexemes, self.vocabulary.pauses
        size = len(text)
        end = 0
        while end < size:
            step = steps[end]
            reading = step.reading
            if reading is not None:
                tokens.append(step.word)
                readings.append(reading)
                end += step.length
                continue
            start = end
            end += step.length
            token = text[start:end]
            if start in pinned:
                note = notes[len(tokens)] = pinned[start]
                reading = note.pengim
            elif token[0] in pauses:
                end = self._read_marks(text, start, pinned, tokens, readings)
                continue
            else:
                lexeme = lexemes[token]
                reading = lexeme.entry.reading
                if lexeme.needs_context:
                    reading = self._in_context(lexeme, text, tokens, steps, start, notes)
                if reading == SPLIT or (not reading and step.length > 1):
                    steps[start], end = self.vocabulary.lone_steps[token[0]], start
                    continue
                if not reading:
                    end = self._end_of_unknown(text, start, pinned)
                    token, unknown[len(tokens)] = text[start:end], None
            tokens.append(token)
            readings.append(reading)
        return tuple.__new__(Decoding, (tokens, readings, notes, {}, unknown, steps))

    def _in_context(
        self, lexeme: Lexeme, text: str, tokens: list[str], steps: list[Node], start: int, notes: dict[int, Note]
    ) -> str:
        """The reading of the token that comes after `tokens`. Its note is entered, if it needs one."""
        rule, context = self._surroundings(lexeme, text, tokens, steps, len(tokens), start)
        choice = lexeme.choice
        if rule and (not choice or rule.is_final or rule.note.pengim == SPLIT):
            reading = rule.note.pengim
        else:
            reading = choice.best(context) if choice else lexeme.entry.reading
        if rule and reading == rule.note.pengim:
            if reading != SPLIT:
                notes[len(tokens)] = rule.note
        elif reading != lexeme.entry.reading:
            notes[len(tokens)] = BY_MODEL
        return reading

    def _surroundings(
        self, lexeme: Lexeme, text: str, tokens: list[str], steps: list[Node], index: int, start: int
    ) -> tuple[ReadingRule | None, tuple[str, ...]]:
        """The rule that holds for a token, and the fields of its `Context`. Both look past spaces."""
        end = start + steps[start].length
        left, right = start, end
        while index and tokens[index - 1] == " ":
            index, left = index - 1, left - 1
        while text[right : right + 1] == " ":
            right += 1
        before, after = steps[left - len(tokens[index - 1])] if index else END, steps[right]
        last, first = before.word[-1], after.word[0]
        rule = self.vocabulary.rules.first_match(lexeme.rules, text, start, end, last, first) if lexeme.rules else None
        style = ""
        for name, find in self._cues:
            if find and (find(text, start - REACH, start) or find(text, end, end + REACH)):
                style += name
        return rule, (
            before.word,
            after.word,
            last,
            first,
            before.pos,
            after.pos,
            style,
            rule.note.pengim if rule else "",
        )

    def _read_marks(
        self, text: str, start: int, pinned: dict[int, Note], tokens: list[str], readings: list[str]
    ) -> int:
        """Enter a run of marks, with the strongest pause for the first and nothing for the rest, and give its end."""
        pauses = self.vocabulary.pauses
        end = start + 1
        while text[end : end + 1] in pauses and end not in pinned:
            end += 1
        marks = text[start:end]
        tokens += marks
        readings += [max(map(pauses.__getitem__, marks), key=PAUSES_BY_STRENGTH.index), *[""] * (len(marks) - 1)]
        return end

    def _end_of_unknown(self, text: str, start: int, pinned: dict[int, Note]) -> int:
        """Unknown text runs on to the next space, mark or readable character, but over the joiners in "don't"."""

        def is_unknown(offset: int) -> bool:
            if offset >= len(text) or offset in pinned or text[offset] in self.vocabulary.pauses:
                return False
            return not self.vocabulary.lexemes[text[offset]].entry.reading

        end = start + 1
        while is_unknown(end) or (is_unknown(end + 1) and text[end] in WORD_JOINERS and end not in pinned):
            end += 1
        return end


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
