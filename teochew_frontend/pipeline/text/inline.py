"""Readings typed after a character: 行@hang5."""

import re
from functools import cache

from teochew_frontend import bundled
from teochew_frontend.errors import SyllableError
from teochew_frontend.lexicon.script import fold, is_han
from teochew_frontend.phonology import parse_syllable
from teochew_frontend.pipeline.passage import Edit, Note, Passage
from teochew_frontend.pipeline.text.faults import fault

PLACEHOLDERS = "□〓"
"""Transcribers write these for a syllable that has no character."""

_SYLLABLE = r"([A-Za-zＡ-Ｚａ-ｚÀ-ÖØ-öø-ɏ\u0300-\u036f]{1,8}[\d¹²³⁴-⁹])"
_MAIL_DOMAIN = r"[A-Za-z0-9-]{1,63}(?:\.[A-Za-z0-9-]{1,63}){0,4}\.[A-Za-z]{2}"
_FIRST = re.compile(f"[@＠](?!{_MAIL_DOMAIN}){_SYLLABLE}")
_NEXT = re.compile(f"-?{_SYLLABLE}")


def read_inline(passage: Passage) -> Passage:
    """Pin each typed reading to the characters before it, and remove it from the text."""
    text = passage.text
    edits: list[Edit] = []
    done = 0
    for found in _FIRST.finditer(text):
        at = found.start()
        if not _takes_reading(text, at - 1, done) or not (first := _first_syllable(passage, found)):
            continue
        syllables, end = [first], found.end()
        while _takes_reading(text, at - len(syllables) - 1, done) and (more := _NEXT.match(text, end)):
            try:
                syllables.append(str(parse_syllable(more[1])))
            except SyllableError:
                break
            end = more.end()
        start = at - len(syllables)
        if edits and start == done + 1 and text[done] == " ":
            # In 伊@i1 人@nang5 the space only ends a reading, and must not split the word.
            edits.append((done, start, "", None))
        edits += [
            (offset, offset + 1, text[offset], Note(syllable, "inline"))
            for offset, syllable in enumerate(syllables, start)
        ]
        edits.append((at, end, "", None))
        done = end
    return passage.edited(edits)


def _takes_reading(text: str, offset: int, earliest: int) -> bool:
    return offset >= earliest and (is_han(text[offset]) or text[offset] in PLACEHOLDERS)


def _first_syllable(passage: Passage, found: re.Match[str]) -> str:
    """The syllable in its standard spelling, or nothing for a chat name such as @tom123."""
    following = passage.text[found.end() : found.end() + 1]
    try:
        syllable = str(parse_syllable(found[1]))
    except SyllableError as error:
        if re.match("[0-9A-Za-z_]", following):
            return ""
        raise fault(passage, found.start(), str(error)) from None
    # More digits make it a name, unless the character is known to sound so: 共@gang7100元.
    is_name = following.isdecimal() and syllable[:-1] not in _toneless_readings(passage.text[found.start() - 1])
    return "" if is_name else syllable


@cache
def _toneless_readings(character: str) -> set[str]:
    rows = bundled.rows("characters.tsv", "pengim", starting_with={character, fold(character)})
    return {pengim[:-1] for (pengim,) in rows}
