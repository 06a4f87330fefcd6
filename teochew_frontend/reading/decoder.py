"""The one decoder behind `g2p` and `analyze`."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from teochew_frontend.lexicon.punctuation import PAUSES, pause_of_mark
from teochew_frontend.lexicon.rules import EDGE, SPLIT, first_match
from teochew_frontend.lexicon.script import fold
from teochew_frontend.lexicon.user import UserLexicon
from teochew_frontend.lexicon.words import Lexicon
from teochew_frontend.passage import Note, Passage, Pin
from teochew_frontend.reading.pins import settle

IN_COMPOUND = Note(reason="default", detail="in an unlisted compound")
STRENGTH = ("", *PAUSES)
WORD_JOINERS = "'’-_"


class Decoding(NamedTuple):
    """A passage cut into tokens: words, punctuation, spaces and unknown text. Joined, they give its text."""

    tokens: list[str]
    readings: list[str]
    """For each token: Chaozhou Peng'im in citation tones, a pause token, or nothing."""
    notes: dict[int, Note]
    """By token, why its reading is not simply the lexicon's."""
    overrides: dict[int, dict[int, Note]]
    """By token and character, the user's own readings. `readings` already has them."""
    unknown: dict[int, None]
    """The tokens that cannot be read, as an ordered set."""

    @property
    def has_inline(self) -> bool:
        """Whether the user may have typed any of the readings into the text."""
        return bool(self.overrides) or any(note.reason == "inline" for note in self.notes.values())


def decode(passage: Passage, lexicon: Lexicon, user: UserLexicon | None = None, mandarin: bool = False) -> Decoding:
    """Find the best path through the passage, and choose a reading for each word on it."""
    text = passage.text
    folded = fold(text)
    if not passage.pins and user is None:
        return _choose(text, folded + EDGE, lexicon.trie.best_path(folded), {}, lexicon, mandarin)
    words, characters = settle(passage, folded, user)
    lengths = _path_around(words, folded, lexicon)
    pinned = {start: note for start, _, note in words}
    if user:
        pinned = _alone(user.characters_in(text, folded, "alone"), lengths) | pinned
    if not characters:
        return _choose(text, folded + EDGE, lengths, pinned, lexicon, mandarin)
    # A character that only the user can read is a word, not unknown text.
    pinned = {at: note for at, note in characters.items() if not lexicon.entries[text[at]].reading} | pinned
    return _overridden(_choose(text, folded + EDGE, lengths, pinned, lexicon, mandarin), characters)


def _path_around(pins: Sequence[Pin], folded: str, lexicon: Lexicon) -> list[int]:
    """The best path on which each pin is one word."""
    masked = list(folded)
    for start, end, _ in pins:
        masked[start:end] = EDGE * (end - start)
    lengths = lexicon.trie.best_path("".join(masked))
    for start, end, _ in pins:
        lengths[start] = end - start
    return lengths


def _alone(characters: dict[int, Note], lengths: list[int]) -> dict[int, Note]:
    """Those of the characters that are no part of a longer word on the path."""
    lone: dict[int, Note] = {}
    offset = 0
    while characters and offset < len(lengths):
        if lengths[offset] == 1 and offset in characters:
            lone[offset] = characters[offset]
        offset += lengths[offset]
    return lone


def _choose(
    text: str, context: str, lengths: list[int], pinned: dict[int, Note], lexicon: Lexicon, mandarin: bool
) -> Decoding:
    """Walk the path. This is the hot loop: most words cost one look-up."""
    tokens: list[str] = []
    readings: list[str] = []
    notes: dict[int, Note] = {}
    unknown: dict[int, None] = {}
    context_free, pauses = lexicon.context_free, pause_of_mark()
    size = len(text)
    end = 0
    last_pause = -1, -1  # its token, and the offset that its run of marks has reached
    while end < size:
        start = end
        end += lengths[start]
        token = text[start:end]
        if start in pinned:
            note = notes[len(tokens)] = pinned[start]
            reading = note.pengim
        elif (reading := context_free[token]) is not None:
            pass
        elif token in pauses or token.isspace():
            reading = pauses.get(token, "")
            index, reached = last_pause
            if reached == start:
                readings[index] = max(readings[index], reading, key=STRENGTH.index)
                reading = ""
            last_pause = (index if reached == start else len(tokens)), end
        else:
            headword, reading, rules = lexicon.entries[token]
            if not reading:
                end = _end_of_unknown(text, start, pinned, lexicon)
                token = text[start:end]
                unknown[len(tokens)] = None
            elif rules and (found := first_match(rules, context, start, end, mandarin)):
                if found.pengim == SPLIT:
                    lengths[start], end = 1, start
                    continue
                notes[len(tokens)], reading = found, found.pengim
            elif end - start == 1 and _in_unlisted_compound(text, start, tokens, lengths, pinned, lexicon):
                notes[len(tokens)], reading = IN_COMPOUND, lexicon.in_compound[headword]
        tokens.append(token)
        readings.append(reading)
    return Decoding(tokens, readings, notes, {}, unknown)


def _in_unlisted_compound(
    text: str, offset: int, earlier: list[str], lengths: list[int], pinned: dict[int, Note], lexicon: Lexicon
) -> bool:
    """Whether a character has a neighbour that cannot stand alone, yet belongs to no listed word."""
    is_bound = lexicon.is_bound
    if earlier and is_bound[earlier[-1]] and offset - 1 not in pinned:
        return True
    after = offset + 1
    return after < len(text) and lengths[after] == 1 and is_bound[text[after]] and after not in pinned


def _end_of_unknown(text: str, start: int, pinned: dict[int, Note], lexicon: Lexicon) -> int:
    """Unknown text runs on to the next space, mark or readable character, but over the joiners in "don't"."""
    pauses = pause_of_mark()

    def is_unknown(offset: int) -> bool:
        character = text[offset : offset + 1].strip()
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


def _overridden(decoding: Decoding, characters: dict[int, Note]) -> Decoding:
    """Put the user's readings of single characters into the words that hold them."""
    starts = list(accumulate(map(len, decoding.tokens), initial=0))
    for offset, note in characters.items():
        index = bisect(starts, offset) - 1
        syllables = decoding.readings[index].split()
        if len(syllables) == len(decoding.tokens[index]):
            syllables[offset - starts[index]] = note.pengim
            decoding.readings[index] = " ".join(syllables)
            decoding.overrides.setdefault(index, {})[offset - starts[index]] = note
    return decoding
