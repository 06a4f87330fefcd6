"""What earlier stages and the user have settled before the decoder chooses anything."""

from __future__ import annotations

from typing import TYPE_CHECKING

from teochew_frontend.lexicon.trie import LENGTH, LONE, Node
from teochew_frontend.pipeline.passage import USERS_OWN, Note, Passage, Pin, coverage, uncovered

if TYPE_CHECKING:
    from teochew_frontend.lexicon.user import UserLexicon


def settle(passage: Passage, user: UserLexicon | None) -> tuple[list[Pin], dict[int, Note], bool]:
    """Rank the claims on the text: inline readings, then the user's lexicon, then what the stages pinned.

    It gives the pinned words, which no other word may cross; the readings of single characters, which leave a word
    whole; and whether any reading is inline.
    """
    words: list[Pin] = []
    inline: dict[int, Note] = {}
    has_inline = False
    for pin in passage.pins:
        note = pin[2]
        if note.reason == "inline":
            has_inline = True
            if pin[1] - pin[0] == 1 and " " not in note.pengim:
                inline[pin[0]] = note
                continue
        if note.pengim:
            words.append(pin)
    if user is None:
        return words, inline, has_inline

    size = len(passage.text)
    typed = [pin for pin in words if pin[2].reason in USERS_OWN]
    typed = _layered(typed, user.words_in(passage.text), size)
    characters = user.characters_in(passage.text, "everywhere")
    for start, end, _ in typed if characters else ():
        for offset in range(start, end):
            characters.pop(offset, None)
    return _layered(typed, words, size), characters | inline, has_inline


def _layered(upper: list[Pin], lower: list[Pin], size: int) -> list[Pin]:
    """The upper pins, and the parts of the lower ones that they leave uncovered."""
    if not upper or not lower:
        return upper or lower
    covered = coverage(upper, size)
    return sorted(upper + [part for pin in lower for part in uncovered(pin, covered)], key=lambda pin: pin[0])


def pin_lone_characters(characters: dict[int, Note], steps: list[Node], pinned: dict[int, Note]) -> None:
    """Pin those of the characters that are no part of a word on the path."""
    offset = 0
    while characters and offset < len(steps):
        length = steps[offset][LENGTH]
        if length == 1 and offset in characters and offset not in pinned:
            steps[offset], pinned[offset] = LONE, characters[offset]
        offset += length
