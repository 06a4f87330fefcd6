"""Telling when transcripts spell one Teochew word in different ways."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from teochew_frontend import bundled
from teochew_frontend.lexicon.script import fold
from teochew_frontend.shortcuts import analyze


class _Word(NamedTuple):
    standard: str
    pengim: str
    spellings: frozenset[str]
    """Folded, with the standard one among them."""


def standard_spellings(texts: Sequence[str]) -> dict[str, str]:
    """The standard spelling for each folded character that transcripts of one clip use for the same word.

    Two characters count as one word only if some transcript reads one of them as that word.

    >>> sorted(standard_spellings(["我个书", "我其书"]).items()), standard_spellings(["珠宝", "诸宝"])
    ([('个', '个'), ('介', '个'), ('其', '个')], {})
    """
    folded = {*map(fold, texts)}
    characters = set("".join(folded))
    words = {word for character in filter(_words().__contains__, characters) for word in _words()[character]}
    contested = sorted(word for word in words if len(word.spellings & characters) > 1)
    if not contested or len(folded) == 1:
        return {}
    heard = {(fold(syllable.text), syllable.pengim) for text in set(texts) for syllable in analyze(text).syllables}
    return {
        spelling: word.standard
        for word in contested
        if any((spelling, word.pengim) in heard for spelling in word.spellings)
        for spelling in word.spellings
    }


def unify_spellings(texts: Sequence[str]) -> list[str]:
    """The transcripts in those standard spellings. Other characters are not folded: script can decide a reading."""
    standard = standard_spellings(texts)
    return ["".join(map(standard.get, fold(text), text)) for text in texts]


@cache
def _words() -> dict[str, list[_Word]]:
    """The words that each folded character can spell."""
    spellings: dict[tuple[str, str], set[str]] = {}
    for character, pengim, spelling in bundled.rows("translation/spellings.tsv", "character", "pengim", "spelling"):
        spellings.setdefault((character, pengim), {fold(character)}).add(fold(spelling))
    words: dict[str, list[_Word]] = {}
    for (character, pengim), forms in spellings.items():
        for form in forms if len(forms) > 1 else ():
            words.setdefault(form, []).append(_Word(character, pengim, frozenset(forms)))
    return words
