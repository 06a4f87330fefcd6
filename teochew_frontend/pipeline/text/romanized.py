"""Romanized words among characters, in the schemes that the fact `romanized` names."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import regex

from teochew_frontend.errors import SyllableError
from teochew_frontend.language import Language
from teochew_frontend.language.lexicon import CHARACTERS, WORDS
from teochew_frontend.memo import Memo
from teochew_frontend.phonology import Phonology
from teochew_frontend.phonology.conversion import TYPED_DIGIT
from teochew_frontend.phonology.schemes import plain_form
from teochew_frontend.pipeline.passage import CLASSIFIER, TYPED, Edit, Note, Passage

ROMANIZED = "romanized in the text"
NEUTRAL_POS = "neutral"
"""What tone groups see as the part of speech of a word that is written as neutral."""

_HYPHEN = "[-\N{HYPHEN}\N{NON-BREAKING HYPHEN}]"
_SYLLABLE = rf"(?:[\p{{L}}&&\p{{Latin}}]\p{{Mn}}*+)++{TYPED_DIGIT}*+"
_find_letter = regex.compile(r"\p{Latin}").search
_find_syllables = regex.compile(f"(?V1){_SYLLABLE}").findall
_find_words = regex.compile(rf"(?V1)({_HYPHEN}{{2}})?((?:{_SYLLABLE}(?:{_HYPHEN}(?=\p{{Latin}}))?)++)").finditer
_follows_number = regex.compile(r"(?<=\d ?)").match
# A word in plain letters that touches one of these is part of an address, a file name, a code or a quantity.
_is_glued_before = regex.compile(r"(?<=[\d_@/\\=#&]|[\p{Latin}\d][.'’:])").match
_is_glued_after = regex.compile(r"[_@/\\=&]|[.'’:][\p{Latin}\d/]").match


class Spelled(NamedTuple):
    """A run of letters that can be read as a word of the language."""

    pengim: str
    shows_tone: bool
    """It has a tone mark, or a tone digit after small letters, so it is no English word and no product's name."""
    is_habitual: bool
    """Even without that, it is more likely ours than foreign."""


class RomanizedWords:
    """Pins the reading of each romanized word. Letters that may be foreign, such as `song`, need evidence nearby."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._parse = language.part(Phonology).parse_romanized
        self._spelled = Memo(self._read)

    def pin(self, passage: Passage) -> Passage:
        """The passage with its romanized words pinned as written, so that no accent changes them."""
        text = passage.text
        if not _find_letter(text):
            return passage
        found = [
            (match, None if _is_glued(text, *match.span(2)) else self._spelled[match[2]]) for match in _find_words(text)
        ]
        is_romanizing = any(spelled and spelled.shows_tone for _, spelled in found)
        edits: list[Edit] = []
        for phrase in _phrases(text, found):
            readable = [spelled for _, spelled in phrase if spelled]
            has_tones = any(spelled.shows_tone for spelled in readable)
            is_foreign = not has_tones and len(readable) < len(phrase)
            for match, spelled in phrase if not is_foreign else ():
                is_capital = len(match[0]) == 1 and match[0].isupper()
                if spelled and (spelled.is_habitual or match[1] or (has_tones if is_capital else is_romanizing)):
                    pos = NEUTRAL_POS if match[1] else self._pos(spelled.pengim, text, match.start())
                    note = Note(spelled.pengim, TYPED, ROMANIZED, pos)
                    edits.append((*match.span(), match[0], note))
        return passage.edited(edits)

    def _pos(self, pengim: str, text: str, start: int) -> str:
        """That of the commonest word with the reading. After a number, a classifier is likelier."""
        kinds = self._parts_of_speech.get(pengim, ["n"])
        return CLASSIFIER if CLASSIFIER in kinds and _follows_number(text, start) else kinds[-1]

    def _read(self, word: str) -> Spelled | None:
        typed = _find_syllables(word)
        try:
            syllables = [str(self._parse(each)) for each in typed]
        except SyllableError:
            return None
        pengim = " ".join(syllables)
        has_mark = not plain_form(word).isascii() or "ⁿ" in word
        if has_mark:
            return Spelled(pengim, True, True)
        if len(typed) == 1 and len(word) > 1 and (word.isupper() or any(map(str.isupper, word[1:]))):
            return None
        if not self._used_syllables.issuperset(syllable for syllable in syllables if syllable[-1] not in "09"):
            return None
        has_digit = any(each[-1].isdigit() for each in typed)
        # One letter and a digit, as in i7 or m2, more often names a product or a unit.
        shows_tone = has_digit and len(word) > 2
        return Spelled(
            pengim,
            shows_tone,
            shows_tone or len(typed) > 1 or (word.islower() and plain_form(word) in self._bare_words),
        )

    @cached_property
    def _bare_words(self) -> set[str]:
        """The words with no sign of their tone that people romanize even where they romanize nothing else."""
        return set(self._language.facts.get("romanized_words", "").split())

    @cached_property
    def _used_syllables(self) -> set[str]:
        return set(self._language.columns(CHARACTERS, "pengim")[0])

    @cached_property
    def _parts_of_speech(self) -> dict[str, list[str]]:
        """For each reading, those of its words, the commonest last."""
        counts = self._language.mapping("source/frequencies.tsv", "word", "count")
        rows = sorted(self._language.rows(WORDS, "word", "pengim", "pos"), key=lambda row: int(counts.get(row[0], 0)))
        kinds: dict[str, list[str]] = {}
        for _, pengim, pos in rows:
            kinds.setdefault(pengim, []).append(pos)
        return kinds


Found = tuple["regex.Match[str]", Spelled | None]


def _is_glued(text: str, start: int, end: int) -> bool:
    return text[start:end].isascii() and bool(_is_glued_before(text, start) or _is_glued_after(text, end))


def _phrases(text: str, found: list[Found]) -> Iterator[list[Found]]:
    """The runs of words that nothing but spaces separate."""
    phrase: list[Found] = []
    for each in found:
        if phrase and text[phrase[-1][0].end() : each[0].start()].strip(" "):
            yield phrase
            phrase = []
        phrase.append(each)
    yield phrase
