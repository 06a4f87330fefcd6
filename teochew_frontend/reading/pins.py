"""What earlier stages and the user have settled before the decoder chooses anything."""

from collections.abc import Sequence
from typing import NamedTuple

from teochew_frontend.lexicon.user import UserLexicon
from teochew_frontend.passage import Note, Passage, Pin


class Settled(NamedTuple):
    """Pinned words, which no other word may cross, and readings of single characters, which leave their word whole."""

    words: Sequence[Pin]
    characters: dict[int, Note]


def settle(passage: Passage, folded: str, user: UserLexicon | None) -> Settled:
    """Rank the claims on the text: inline readings, then the user's lexicon, then what the stages pinned."""
    words: list[Pin] = []
    inline: dict[int, Note] = {}
    for pin in passage.pins:
        start, end, note = pin
        if note.reason == "inline" and end - start == 1 and " " not in note.pengim:
            inline[start] = note
        elif note.pengim:
            words.append(pin)
    if user is None:
        return Settled(words, inline)

    size = len(folded)
    typed = [pin for pin in words if pin[2].reason in ("inline", "user word")]
    typed = _layered(typed, user.words_in(passage.text, folded), size)
    characters = user.characters_in(passage.text, folded, "everywhere")
    for start, end, _ in typed if characters else ():
        for offset in range(start, end):
            characters.pop(offset, None)
    return Settled(_layered(typed, words, size), characters | inline)


def _layered(upper: list[Pin], lower: list[Pin], size: int) -> list[Pin]:
    """The upper pins, and the parts of the lower ones that they leave uncovered."""
    if not upper or not lower:
        return upper or lower
    covered = bytearray(size)
    for start, end, _ in upper:
        covered[start:end] = b"\1" * (end - start)
    pins = list(upper)
    for start, end, note in lower:
        syllables = note.pengim.split()
        if 1 not in covered[start:end]:
            pins.append((start, end, note))
        elif len(syllables) == end - start:
            pins += [
                (at, at + 1, note._replace(pengim=syllable))
                for at, syllable in enumerate(syllables, start)
                if not covered[at]
            ]
    return pins
