"""Readings typed after a character or a number: 行@hang5, 2@no6."""

import regex

from teochew_frontend.errors import SyllableError
from teochew_frontend.language import Language
from teochew_frontend.language.lexicon import Lexicon
from teochew_frontend.language.script import is_han
from teochew_frontend.phonology import Phonology
from teochew_frontend.pipeline.passage import TYPED, Edit, Note, Passage

PLACEHOLDERS = "□〓"
"""Transcribers write these for a syllable that has no character."""

_SYLLABLE = r"([\p{Latin}\p{Mark}]{1,8}[\d¹²³⁰⁴-⁹])"
_MAIL_DOMAIN = r"[A-Za-z0-9-]{1,63}(?:\.[A-Za-z0-9-]{1,63}){0,4}\.[A-Za-z]{2}"
_FIRST = regex.compile(f"[@＠](?!{_MAIL_DOMAIN}){_SYLLABLE}")
_NEXT = regex.compile(f"-?{_SYLLABLE}")
_NUMBER_BEFORE = regex.compile(r"(?r)(?<![\p{Latin}\d_.])\d{1,20}(?:\.\d{1,20})?")


def read_inline(passage: Passage, language: Language) -> Passage:
    """Pin each typed reading to the text before it, and remove it from the text."""
    text, phonology = passage.text, language.part(Phonology)
    edits: list[Edit] = []
    done = 0
    for found in _FIRST.finditer(text):
        at = found.start()
        number = _NUMBER_BEFORE.match(text, done, at) if done < at else None
        if not (number or _takes_reading(text, at - 1, done)) or not (first := _first(passage, found, language)):
            continue
        syllables, end = [first], found.end()
        while (number or _takes_reading(text, at - len(syllables) - 1, done)) and (more := _NEXT.match(text, end)):
            try:
                syllables.append(str(phonology.parsed[more[1]]))
            except SyllableError:
                break
            end = more.end()
        start = number.start() if number else at - len(syllables)
        if edits and start == done + 1 and text[done] == " ":
            # In 伊@i1 人@nang5 the space only ends a reading, and must not split the word.
            edits.append((done, start, "", None))
        if number:
            edits.append((start, at, number[0], Note(" ".join(syllables), TYPED, pos="m")))
        else:
            edits += [(place, place + 1, text[place], Note(each, TYPED)) for place, each in enumerate(syllables, start)]
        edits.append((at, end, "", None))
        done = end
    return passage.edited(edits)


def _takes_reading(text: str, offset: int, earliest: int) -> bool:
    return offset >= earliest and (is_han(text[offset]) or text[offset] in PLACEHOLDERS)


def _first(passage: Passage, found: regex.Match[str], language: Language) -> str:
    """The first syllable in its standard spelling, or nothing for a chat name such as @tom123."""
    before, following = passage.text[found.start() - 1], passage.text[found.end() : found.end() + 1]
    try:
        syllable = str(language.part(Phonology).parsed[found[1]])
    except SyllableError as error:
        if before.isdecimal() or regex.match("[0-9A-Za-z_]", following):
            return ""
        raise passage.fault(found.start(), str(error)) from None
    # More digits make it a name, unless the character is known to sound so: 共@gang7100元.
    sounds = {listed.pengim[:-1] for listed in language.part(Lexicon).readings[before]}
    return "" if following.isdecimal() and syllable[:-1] not in sounds else syllable
