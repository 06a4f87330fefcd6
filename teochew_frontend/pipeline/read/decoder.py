"""The one decoder behind `g2p` and `analyze`."""

from __future__ import annotations

from bisect import bisect
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, NamedTuple

from teochew_frontend.lexicon.punctuation import PAUSES, pause_of_mark
from teochew_frontend.lexicon.rules import SPLIT, first_match
from teochew_frontend.lexicon.trie import LENGTH, LONE, Node
from teochew_frontend.lexicon.words import Lexicon
from teochew_frontend.pipeline.passage import Note, Passage
from teochew_frontend.pipeline.read.pins import pin_lone_characters, settle

if TYPE_CHECKING:
    from teochew_frontend.lexicon.user import UserLexicon

IN_COMPOUND = Note(reason="default", detail="in an unlisted compound")
STRENGTH = ("", *PAUSES)
WORD_JOINERS = "'’-_"


class Decoding(NamedTuple):
    """A passage cut into tokens: words, punctuation, spaces and unknown text."""

    tokens: list[str]
    """Joined, they give its text, except that a variant whose spelling has no say may be in its standard form."""
    readings: list[str]
    """For each token: Chaozhou Peng'im in citation tones, a pause token, or nothing."""
    notes: dict[int, Note]
    """By token, why its reading is not simply the lexicon's."""
    overrides: dict[int, dict[int, Note]]
    """By token and character, the user's own readings. `readings` already has them."""
    unknown: dict[int, None]
    """The tokens that cannot be read, as an ordered set."""
    has_inline: bool
    """Whether the user typed any of the readings into the text."""

    def edges(self) -> list[int]:
        """Where each token starts in the passage's text, and then where the last one ends."""
        return list(accumulate(map(len, self.tokens), initial=0))

    def as_written(self, text: str) -> list[str]:
        """The tokens as the passage's text spells them."""
        if "".join(self.tokens) == text:
            return self.tokens
        return [text[start:end] for start, end in pairwise(self.edges())]


def decode(passage: Passage, lexicon: Lexicon, user: UserLexicon | None = None, mandarin: bool = False) -> Decoding:
    """Find the best path through the passage, and choose a reading for each word on it."""
    text = passage.text
    if not passage.pins and user is None:
        return _choose(text, lexicon.trie.best_path(text), {}, lexicon, mandarin)
    words, characters, has_inline = settle(passage, user)
    steps = lexicon.trie.best_path(text, words)
    pinned = {start: note for start, _, note in words}
    if user:
        pin_lone_characters(user.characters_in(text, "alone"), steps, pinned)
    if characters:
        # A character that only the user can read is a word, not unknown text.
        unlisted = {at: note for at, note in characters.items() if not lexicon.entries[text[at]].reading}
        pin_lone_characters(unlisted, steps, pinned)
    decoding = _choose(text, steps, pinned, lexicon, mandarin)
    if characters:
        _override(decoding, characters)
    return decoding._replace(has_inline=True) if has_inline else decoding


def _choose(text: str, steps: list[Node], pinned: dict[int, Note], lexicon: Lexicon, mandarin: bool) -> Decoding:
    """Walk the path. Most steps carry their reading with them; the rest ask their context."""
    tokens: list[str] = []
    readings: list[str] = []
    notes: dict[int, Note] = {}
    unknown: dict[int, None] = {}
    entries, pauses = lexicon.entries, pause_of_mark()
    _leave_open_where_spelling_matters(text, steps, lexicon)
    size = len(text)
    end = 0
    while end < size:
        step = steps[end]
        reading = step[4]
        if reading is not None:
            tokens.append(step[5])
            readings.append(reading)
            end += step[3]
            continue
        start, length = end, step[3]
        end += length
        token = text[start:end]
        if start in pinned:
            note = notes[len(tokens)] = pinned[start]
            reading = note.pengim
        elif token[0] in pauses:
            while end < size and text[end] in pauses and end not in pinned:
                end += 1
            tokens += text[start:end]
            readings += _one_pause(text[start:end])
            continue
        else:
            entry = entries.get(token) or entries[token]
            reading = entry.reading
            if not reading:
                end = _end_of_unknown(text, start, pinned, lexicon)
                token = text[start:end]
                unknown[len(tokens)] = None
            elif entry.rules and (found := first_match(entry.rules, text, start, end, mandarin)):
                if found.pengim == SPLIT:
                    steps[start], end = LONE, start
                    continue
                notes[len(tokens)], reading = found, found.pengim
            elif (
                length == 1
                and reading != (in_compound := lexicon.in_compound[entry.headword])
                and _beside_bound_character(text, start, tokens, steps, pinned, lexicon)
            ):
                notes[len(tokens)], reading = IN_COMPOUND, in_compound
        tokens.append(token)
        readings.append(reading)
    return tuple.__new__(Decoding, (tokens, readings, notes, {}, unknown, False))


def _leave_open_where_spelling_matters(text: str, steps: list[Node], lexicon: Lexicon) -> None:
    """A step's reading is that of standard forms, which may not hold for a character such as 隻."""
    for start, step in enumerate(steps) if lexicon.find_distinct_form(text) else ():
        if lexicon.find_distinct_form(text, start, start + step[LENGTH]):
            steps[start] = (*step[:4], None, "")


def _one_pause(marks: str) -> list[str]:
    """The readings of a run of marks: the strongest pause for the first, and nothing for the rest."""
    return [max(map(pause_of_mark().__getitem__, marks), key=STRENGTH.index), *[""] * (len(marks) - 1)]


def _beside_bound_character(
    text: str, offset: int, earlier: list[str], steps: list[Node], pinned: dict[int, Note], lexicon: Lexicon
) -> bool:
    """Whether a character has a neighbour that cannot stand alone, yet belongs to no listed or pinned word."""
    if earlier and len(earlier[-1]) == 1 and lexicon.is_bound[earlier[-1]] and offset - 1 not in pinned:
        return True
    after = offset + 1
    return after < len(text) and steps[after][LENGTH] == 1 and lexicon.is_bound[text[after]] and after not in pinned


def _end_of_unknown(text: str, start: int, pinned: dict[int, Note], lexicon: Lexicon) -> int:
    """Unknown text runs on to the next space, mark or readable character, but over the joiners in "don't"."""
    pauses = pause_of_mark()

    def is_unknown(offset: int) -> bool:
        character = text[offset : offset + 1]
        return (
            bool(character)
            and offset not in pinned
            and character not in pauses
            and not lexicon.entries[character].reading
        )

    end = start + 1
    while is_unknown(end) or (is_unknown(end + 1) and text[end] in WORD_JOINERS and end not in pinned):
        end += 1
    return end


def _override(decoding: Decoding, characters: dict[int, Note]) -> None:
    """Put the user's readings of single characters into the words that hold them."""
    starts = decoding.edges()
    for offset, note in characters.items():
        index = bisect(starts, offset) - 1
        syllables = decoding.readings[index].split()
        if len(syllables) == len(decoding.tokens[index]):
            syllables[offset - starts[index]] = note.pengim
            decoding.readings[index] = " ".join(syllables)
            decoding.overrides.setdefault(index, {})[offset - starts[index]] = note
