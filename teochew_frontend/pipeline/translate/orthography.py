"""How a word is spelled: in which orthography, in which script, and how else people write it."""

from collections.abc import Mapping
from functools import cache
from itertools import islice, product
from typing import Any

from teochew_frontend import bundled
from teochew_frontend.lexicon.script import fold, is_han
from teochew_frontend.memo import Memo

TRADITIONAL = "traditional"
MOST_SPELLINGS = 256
"""Of one word. They multiply with its length, and a user's word can be long."""


def in_orthography(word: str, pengim: str, pos: str, orthography: str) -> str:
    """A word of the standard orthography as another one writes it."""
    return _respelled(word, word, pengim, pos, orthography)


def in_script(word: str, pengim: str, traditional: bool) -> str:
    """A word in one script. The reading settles what OpenCC cannot know, such as 只 zi2 and 隻 ziah4."""
    if traditional:
        return _respelled(word, _converter("s2tw").convert(word), pengim, "", TRADITIONAL)
    return word if fold(word) == word else str(_converter("t2s").convert(word))


def is_traditional(text: str, folded: str) -> bool:
    """Whether more of the text's characters are only traditional than only simplified."""
    return text != folded and sum(map(_SCRIPT_VOTES.__getitem__, text)) > 0


def _script_vote(character: str) -> int:
    if not is_han(character):
        return 0
    if _converter("t2s").convert(character) != character:
        return 1
    # Big5 has the characters that both scripts use, such as 只 and 后, which OpenCC would also convert.
    return -(_converter("s2tw").convert(character) != character and not character.encode("big5", "ignore"))


_SCRIPT_VOTES = Memo(_script_vote)


def common_spellings(word: str, pengim: str, pos: str) -> set[str]:
    """Every way that people write a word of the standard orthography, folded."""
    if pengim.count(" ") + 1 != len(word):
        return {fold(word)}
    choices = [
        [character, *(spelling for _, spelling in _spellings_of(character, syllable, pos))]
        for character, syllable in zip(word, pengim.split(" "), strict=True)
    ]
    return {fold("".join(characters)) for characters in islice(product(*choices), MOST_SPELLINGS)}


def _respelled(word: str, otherwise: str, pengim: str, pos: str, orthography: str) -> str:
    if not pengim.count(" ") + 1 == len(word) == len(otherwise):
        return otherwise
    return "".join(
        dict(_spellings_of(character, syllable, pos)).get(orthography, default)
        for character, syllable, default in zip(word, pengim.split(" "), otherwise, strict=True)
    )


def _spellings_of(character: str, syllable: str, pos: str) -> list[tuple[str, str]]:
    rows = _spellings().get((character, syllable), ())
    return [(orthography, spelling) for only_pos, orthography, spelling in rows if only_pos in ("", pos)]


@cache
def _spellings() -> Mapping[tuple[str, str], list[tuple[str, str, str]]]:
    table: dict[tuple[str, str], list[tuple[str, str, str]]] = {}
    columns = "character", "pengim", "pos", "orthography", "spelling"
    for character, syllable, pos, orthography, spelling in bundled.rows("translation/spellings.tsv", *columns):
        table.setdefault((character, syllable), []).append((pos, orthography, spelling))
    return table


@cache
def _converter(name: str) -> Any:
    import opencc

    return opencc.OpenCC(name)
