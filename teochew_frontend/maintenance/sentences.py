"""A corpus as the lexicon tools need it: its distinct sentences, their labels, and how a reading compares."""

import sys
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from operator import add, attrgetter
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from teochew_frontend import Frontend
from teochew_frontend.corpus import BrokenRow, Manifest, Row
from teochew_frontend.corpus.doubt import unknown_pieces
from teochew_frontend.corpus.label_record import LabelRecord
from teochew_frontend.corpus.labels import SAMPLE_ROWS, has_spoken_tones
from teochew_frontend.corpus.limits import check_length
from teochew_frontend.corpus.speakers import Accents
from teochew_frontend.corpus.transcripts import syllables_in
from teochew_frontend.errors import OptionError, SyllableError, TeochewError
from teochew_frontend.files import FilePath
from teochew_frontend.lexicon.script import fold, is_han
from teochew_frontend.maintenance.problems import WARNING, Problem
from teochew_frontend.memo import Memo
from teochew_frontend.phonology import parse_syllable
from teochew_frontend.pipeline.passage import Passage
from teochew_frontend.language import load_language
from teochew_frontend.pipeline.text import read_markup
from teochew_frontend.results import Unknown, Utterance, Word

NO_LABEL = ""
GAP_IN_LABEL = "_"
UNREAD = "?"

Label = tuple[str, ...]
"""A sentence's syllables. One that is not labelled, or not in Peng'im, is `NO_LABEL`."""


class Sentence(NamedTuple):
    """A text with one label or none in one accent, and how many rows have all three."""

    text: str
    label: Label
    accent: str
    line: int
    """Of the first of those rows."""
    rows: int

    def analyzed_by(self, frontend: Frontend) -> Utterance:
        return frontend.with_options(accent=self.accent).analyze(self.text)


class Corpus(NamedTuple):
    """The distinct sentences of a manifest, and a warning for each row that is left out."""

    sentences: list[Sentence]
    skipped: list[Problem]
    spoken_tones: bool
    """Whether the labels have the tones after sandhi."""
    frontend: Frontend
    """With the settings that the labels were made with, if there is a record of them."""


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


def read_sentences(manifest: Manifest, frontend: Frontend) -> Corpus:
    """Labels come from the column of readings, or else from inline readings.

    Those are taken out of the text, where they would outrank the lexicon that is being judged.
    """
    record = LabelRecord.beside(manifest.path)
    if record:
        frontend = _as_labelled(manifest, frontend, record)
    accents = Accents(manifest, record.speakers if record else None)
    seen: dict[tuple[str, Label, str], list[int]] = {}
    problems = []
    sample: list[Row] = []
    for row in manifest.to_be_held():
        try:
            if isinstance(row, BrokenRow):
                raise TeochewError(row.reason)
            check_length(row.text)
            if row.text.strip():
                own = accents.frontend_for(row, frontend)
                seen.setdefault((*_text_and_label(row, own), own.settings.accent), [row.line, 0])[1] += 1
            if row.reading and len(sample) < SAMPLE_ROWS:
                sample.append(row)
        except TeochewError as error:
            problems.append(Problem(manifest.name, row.line, f"the row is left out: {error}", WARNING))
    sentences = [Sentence(*key, *where) for key, where in seen.items()]
    if record and manifest.columns.reading == record.columns.reading:
        return Corpus(sentences, problems, record.settings.sandhi is True, frontend)
    return Corpus(sentences, problems, has_spoken_tones(sample, frontend), frontend)


def _as_labelled(manifest: Manifest, frontend: Frontend, record: LabelRecord) -> Frontend:
    """Find the columns that labelling used, and give the front end that it used."""
    labels = record.columns.reading if record.has_pengim else None
    roles = {
        "speaker": record.columns.speaker,
        "accent": record.columns.accent,
        "reading": manifest.columns.reading or labels,
    }
    manifest.assign(**{role: name for role, name in roles.items() if name in manifest.layout.names})
    try:
        return record.settle(frontend, (), manifest.columns.reading == record.columns.reading, review=True)
    except OptionError:
        raise OptionError(
            f"{record.path}: the labels are in the accent {record.settings.accent}: leave out --accent"
        ) from None


def _text_and_label(row: Row, frontend: Frontend) -> tuple[str, Label]:
    label = _column_label(row.reading) if row.reading else ()
    passage = read_markup(Passage(row.text), load_language())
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


def _column_label(reading: str) -> Label:
    first, *others = (syllables_in(piece, strict=False) for piece in reading.split(GAP_IN_LABEL))
    tokens = first + [token for piece in others for token in (GAP_IN_LABEL, *piece)]
    return tuple(chain.from_iterable(map(_SLOTS.__getitem__, tokens)))


def _slots(token: str) -> Label:
    """What a token of a label stands for: a syllable, an illegible one, or nothing if it is a foreign word."""
    try:
        return (str(parse_syllable(token)),)
    except SyllableError:
        return (NO_LABEL,) if token == GAP_IN_LABEL or is_han(token) or token[-1:].isdigit() else ()


_SLOTS = Memo(_slots)
_pengim_of, _surface_of = attrgetter("description.pengim"), attrgetter("description.surface")


def reading_of(utterance: Utterance, *, spoken: bool = False) -> Reading:
    """An analysis in little memory, with citation tones or with tones as spoken."""
    pengim_of = _surface_of if spoken else _pengim_of
    words: list[tuple[str, int, int, int]] = []
    syllables: list[str] = []
    for token in utterance.tokens:
        if isinstance(token, Word):
            words.append((sys.intern(token.text), len(token.syllables), token.start, token.end))
            syllables += map(pengim_of, token.syllables)
        elif isinstance(token, Unknown):
            unread = [(text, 1, start, end) for text, start, end in unknown_pieces(token) if is_han(text)]
            words += unread
            syllables += [UNREAD] * len(unread)
    texts, sizes, starts, ends = zip(*words, strict=True) if words else ((),) * 4
    return Reading(texts, tuple(syllables), sizes, starts, ends)


def holds_any(words: Iterable[str]) -> Callable[[str], bool]:
    """A quick test of whether a text holds one of these words, in any script."""
    by_beginning: dict[str, list[str]] = {}
    for word in map(fold, words):
        by_beginning.setdefault(word[:2], []).append(word)

    def test(text: str) -> bool:
        folded = fold(text)
        beginnings = by_beginning.keys() & {*folded, *map(add, folded, folded[1:])}
        return any(word in folded for beginning in beginnings for word in by_beginning[beginning])

    return test


def agreements(label: Label, syllables: Sequence[str]) -> set[int]:
    """The positions in a label that a reading gets right."""
    if len(label) == len(syllables):
        return {at for at, syllable in enumerate(syllables) if syllable == label[at]}
    blocks = Levenshtein.editops(label, syllables).as_matching_blocks()
    return {at for block in blocks for at in range(block.a, block.a + block.size)}
