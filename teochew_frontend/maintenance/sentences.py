"""A corpus as the lexicon tools need it: its distinct sentences, their labels, and how a reading compares."""

import re
import sys
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from teochew_frontend import Frontend
from teochew_frontend.corpus import BrokenRow, Manifest, Row
from teochew_frontend.errors import SyllableError, TeochewError
from teochew_frontend.files import FilePath
from teochew_frontend.lexicon.script import is_han
from teochew_frontend.maintenance.problems import WARNING, Problem
from teochew_frontend.markup import read_markup
from teochew_frontend.memo import Memo
from teochew_frontend.passage import Passage
from teochew_frontend.phonology import parse_reading
from teochew_frontend.utterance import Unknown, Utterance, Word

NO_LABEL = ""
UNREAD = "?"

Label = tuple[str, ...]
"""A sentence's syllables. One that is not labelled, or not in Peng'im, is `NO_LABEL`."""


class Sentence(NamedTuple):
    """A text with one label or none, and how many rows have both."""

    text: str
    label: Label
    line: int
    """Of the first of those rows."""
    rows: int


class Reading(NamedTuple):
    """A sentence's words and their syllables. A Han character with no reading is a word, and is read `UNREAD`."""

    words: tuple[str, ...]
    syllables: tuple[str, ...]
    sizes: tuple[int, ...]
    """The number of syllables in each word."""
    starts: tuple[int, ...]
    ends: tuple[int, ...]
    """Each word's offsets in the sentence."""


def open_corpus(corpus: FilePath | Manifest, frontend: Frontend) -> Manifest:
    """A manifest, which a caller opens first only to name its format or columns."""
    return corpus if isinstance(corpus, Manifest) else Manifest(corpus, encoding=frontend.settings.encoding)


def read_sentences(manifest: Manifest, frontend: Frontend) -> tuple[list[Sentence], list[Problem]]:
    """The distinct sentences, and a warning for each row that is left out.

    Labels come from the column of readings, or else from inline readings. Those are taken out of the text, where
    they would outrank the lexicon that is being judged.
    """
    seen: dict[tuple[str, Label], list[int]] = {}
    problems = []
    for row in manifest:
        try:
            if isinstance(row, BrokenRow):
                raise TeochewError(row.reason)
            if row.text.strip():
                seen.setdefault(_text_and_label(row, frontend), [row.line, 0])[1] += 1
        except TeochewError as error:
            problems.append(Problem(manifest.name, row.line, f"the row is left out: {error}", WARNING))
    return [Sentence(*key, *where) for key, where in seen.items()], problems


def _text_and_label(row: Row, frontend: Frontend) -> tuple[str, Label]:
    label = tuple([syllable for token in row.reading.split() for syllable in _LABEL_SYLLABLES[token]])
    passage = read_markup(Passage(row.text))
    if not any(note.reason == "inline" for _, _, note in passage.pins):
        return row.text, label if any(label) else ()
    return passage.text, label if any(label) else _inline_label(frontend.analyze(row.text))


def _inline_label(utterance: Utterance) -> Label:
    label: list[str] = []
    for token in utterance.tokens:
        if isinstance(token, Word):
            label += [syllable.pengim if syllable.reason == "inline" else NO_LABEL for syllable in token.syllables]
        elif isinstance(token, Unknown):
            label += [NO_LABEL] * sum(map(is_han, token.text))
    return tuple(label)


def _label_syllables(token: str) -> list[str]:
    """The syllables in a piece of a label: none for a pause or a foreign word, and a slot for what is illegible."""
    syllables = []
    # A tone in brackets is the spoken one, which follows the cited one.
    for piece in re.findall(r"(?:[^\W\d_]|[\u0300-\u036f])+\d?|_", re.sub(r"\(\d+\)", "", token)):
        try:
            syllables += [sys.intern(str(syllable)) for syllable in parse_reading(piece)] or [NO_LABEL]
        except SyllableError:
            syllables += [NO_LABEL] * (sum(map(is_han, piece)) or piece[-1].isdigit() or piece == "_")
    return syllables


_LABEL_SYLLABLES = Memo(_label_syllables)


def reading_of(utterance: Utterance, *, spoken: bool = False) -> Reading:
    """An analysis in little memory, with citation tones or with tones as spoken."""
    words: list[tuple[str, int, int, int]] = []
    syllables: list[str] = []
    for token in utterance.tokens:
        if isinstance(token, Word):
            words.append((sys.intern(token.text), len(token.syllables), token.start, token.end))
            syllables += [syllable.surface if spoken else syllable.pengim for syllable in token.syllables]
        elif isinstance(token, Unknown):
            unread = [(text, 1, at, at + 1) for at, text in enumerate(token.text, token.start) if is_han(text)]
            words += unread
            syllables += [UNREAD] * len(unread)
    texts, sizes, starts, ends = zip(*words, strict=True) if words else ((),) * 4
    return Reading(texts, tuple(syllables), sizes, starts, ends)


def agreements(label: Label, syllables: Sequence[str]) -> set[int]:
    """The positions in a label that a reading gets right."""
    if len(label) == len(syllables):
        return {at for at, syllable in enumerate(syllables) if syllable == label[at]}
    blocks = Levenshtein.editops(label, syllables).as_matching_blocks()
    return {at for block in blocks for at in range(block.a, block.a + block.size)}
