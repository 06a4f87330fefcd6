"""Abbreviations in Latin letters. They stay as written, and get a reading."""

import re
from functools import cache

from teochew_frontend import bundled
from teochew_frontend.pipeline.normalize.rule import Context, Found, Spoken, rule
from teochew_frontend.pipeline.normalize.words import Speech, Word, say

LONGEST_ABBREVIATION = 6
SHORTEST_WORD_IN_CAPITALS = 4

_LETTER = "[A-Za-zÀ-ÖØ-öø-ɏ\u0300-\u036f]"
_ONSET = "(?:[BCFGPS]L|[BCDFGPTW]R|[CPSTW]H|S[CKMNPTW]|S[CPT]R|SCH|THR|TW|KN|[B-DF-HJ-NP-TV-Z])"
_CODA = "(?:[LNR][CDGKT]H?|[LR][FLMNP]|CK|[CST]H|GHT?|[CFPSX]T|MP|SK|FF|SS|TCH|[BCDFGKLMNPRSTWXZ])"
_ENGLISH_WORD = f"(?:{_ONSET}?(?:[AEIOUY]|[AEO][AEIOUY]|I[EO]|U[AEI])(?![AEIOU]){_CODA}?){{1,3}}S?"


@cache
def _letters() -> dict[str, str]:
    return bundled.mapping("normalization/letters.tsv", "letter", "pengim")


@cache
def _listed() -> dict[str, tuple[str, str]]:
    table = bundled.rows("normalization/abbreviations.tsv", "abbreviation", "said_as", "pengim")
    return {name: (said_as, pengim) for name, said_as, pengim in table}


def spelled(letters: str, written: str) -> Speech:
    """ASCII letters one by one, each as the user wrote it."""
    return [
        Word(shown, shown, _letters()[letter], "n", by_character=True)
        for letter, shown in zip(letters.upper(), written, strict=True)
    ]


def read_letters(letters: str, written: str) -> Speech | None:
    """The reading of an abbreviation, or None for what looks like an ordinary word."""
    if not (letters.isascii() and letters.isalpha()):
        return None
    said_as, pengim = _listed().get(letters.upper(), ("", ""))
    if said_as == "word":
        return [Word(written, written, pengim, "n", by_character=True)]
    return spelled(letters, written) if said_as == "letters" or (not said_as and _looks_spelled(letters)) else None


def _looks_spelled(letters: str) -> bool:
    """One letter, a few without a vowel, or a few capitals that could not be an English word."""
    if len(letters) > LONGEST_ABBREVIATION:
        return False
    if len(letters) == 1 or set(letters.upper()).isdisjoint("AEIOUY"):
        return True
    return letters.isupper() and (len(letters) < SHORTEST_WORD_IN_CAPITALS or not re.fullmatch(_ENGLISH_WORD, letters))


def _is_inside_english(found: Found) -> bool:
    """Whether the a or I of a phrase, or the e of e-mail, has a word beside it."""
    text, (start, end) = found.string, found.span()
    return bool(
        re.match("[ -][A-Za-z]{2}", text[end : end + 3]) or re.match("[a-z]{2} ", text[max(start - 3, 0) : start])
    )


@rule(r"([BCGOP])(2)([BCGOP])(?![A-Za-z\d])", leaves="letter")
def two_for_to(found: Found, context: Context) -> Spoken:
    """B2B, O2O."""
    first, last = (spelled(found[group], context.written[found.start(group)]) for group in (1, 3))
    return first, say("english-to"), last


@rule(rf"({_LETTER}+(?:['’]{_LETTER}+)*)", leaves="letter")
def abbreviation(found: Found, context: Context) -> Spoken:
    """CCTV, APP, T恤, ktv. An ordinary word is passed over whole."""
    letters, written = found[1], context.written[found.start() : found.end()]
    speech = None if letters in ("a", "I", "i", "e") and _is_inside_english(found) else read_letters(letters, written)
    return [speech] if speech else []
