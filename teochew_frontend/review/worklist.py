"""Working through a manifest: its rows in order of need, and the decisions about them."""

import os
from typing import Any, NamedTuple

from teochew_frontend.corpus import BrokenRow, Manifest, Row
from teochew_frontend.corpus.corrections import (
    Correction,
    Corrections,
    RowKey,
    apply_corrections,
    recording_key,
    row_key,
)
from teochew_frontend.corpus.doubt import lowest_confidence
from teochew_frontend.corpus.labels import Labels
from teochew_frontend.corpus.limits import check_length
from teochew_frontend.corpus.speakers import Accents
from teochew_frontend.errors import TeochewError
from teochew_frontend.frontend import Frontend
from teochew_frontend.lexicon.script import is_han
from teochew_frontend.pipeline.read.user_rows import UserWord
from teochew_frontend.results import Unknown
from teochew_frontend.review.choices import Choices
from teochew_frontend.review.decisions import Decisions
from teochew_frontend.review.history import Step
from teochew_frontend.review.labelled import Reading, RowLabel, reading_of
from teochew_frontend.review.ranking import Ranking, Standing
from teochew_frontend.review.refusal import RefusalError, StaleError
from teochew_frontend.review.sentence import Sentence

MOST_ROW_CHARACTERS = 20_000
MOST_ROWS_TRIED = 2000
AUDIO_TYPES = {
    ".aac": "audio/aac",
    ".flac": "audio/flac",
    ".m4a": "audio/mp4",
    ".mp3": "audio/mpeg",
    ".oga": "audio/ogg",
    ".ogg": "audio/ogg",
    ".opus": "audio/ogg",
    ".wav": "audio/wav",
    ".webm": "audio/webm",
}


class Effect(NamedTuple):
    """How many other rows a lexicon row changes. For a very common word it is estimated from an even sample."""

    rows: int
    exact: bool = True


class Worklist:
    """A manifest under review. A row is known by its index among the rows that are not broken.

    `label_tones` is `citation` or `spoken` if the manifest's own readings are used.
    """

    def __init__(self, manifest: Manifest, decisions: Decisions, accents: Accents, label_tones: str | None) -> None:
        self.manifest = manifest
        self.rows: list[Row] = []
        self.broken: list[BrokenRow] = []
        self._decisions = decisions
        self._accents = accents
        self._spoken = label_tones == "spoken"
        self._labels = Labels(self._spoken, decisions.frontend, decisions.files.lexicon) if label_tones else None
        recordings: list[RowKey] = []
        for row in manifest:
            try:
                if isinstance(row, BrokenRow):
                    raise TeochewError(row.reason)
                check_length(row.text, MOST_ROW_CHARACTERS)
                recordings.append(recording_key(row))
                self.rows.append(row._replace(fields={}, raw=""))  # the rest would only take memory
            except TeochewError as error:
                self.broken.append(BrokenRow(row.line, str(error), ""))
        self._keys = _keys(self.rows, recordings, decisions.corrections)
        self.ranking = Ranking([row.text for row in self.rows], self._assess)
        decisions.on_change = self._rank_again
        self._rank_again(None)

    def sentence(self, index: int) -> Sentence:
        row = self.rows[index]
        frontend = self._accents.frontend_for(row, self._decisions.frontend)
        return Sentence(frontend, row.text, self._decisions.corrections[self._keys[index]], self._label(index))

    def describe(self, index: int) -> dict[str, Any]:
        """Everything that the page shows of a row."""
        row = self.rows[index]
        facts = {"index": index, "name": row.name, "speaker": row.speaker, "label": row.reading}
        facts["audio"] = self.audio(index) is not None
        facts["audio_named"] = bool(row.audio)
        try:
            sentence = self.sentence(index)
        except TeochewError as error:
            return facts | {"text": row.text, "cells": [], "after": row.text, "problem": str(error)}
        accepted = self._is_accepted(index, sentence.pengim)
        facts["label_problem"] = sentence.label_problem
        return facts | sentence.to_dict() | {"accepted": accepted, "accent": sentence.frontend.settings.accent}

    def audio(self, index: int) -> tuple[str, str] | None:
        """The path and media type of a row's recording. A manifest cannot have any other kind of file served."""
        path = self.manifest.audio_path(self.rows[index]) or ""
        media_type = AUDIO_TYPES.get(_suffix(path))
        # Download caches keep audio behind links, in files with no suffix.
        return (path, media_type) if media_type and _suffix(os.path.realpath(path)) in ("", *AUDIO_TYPES) else None

    def indexes_of(self, key: RowKey) -> list[int]:
        """The rows that share corrections: several, where a line with no id is repeated."""
        return [at for at, own in enumerate(self._keys) if own == key]

    def choose(self, index: int, start: int, typed: str, everywhere: bool) -> None:
        """Give a cell a reading."""
        with self._decisions.changing():
            choices = Choices(self.sentence(index), start)
            corrections, word = choices.decision(typed, everywhere)
            summary = f"{word.word} {word.pengim}" if word else f"{choices.cell.spoken} {typed}"
            self._decisions.record(summary, self._keys[index], corrections, word=word)

    def accept(self, index: int, shown: str) -> None:
        """Accept the reading that the page showed. Its doubtful characters are settled by corrections."""
        with self._decisions.changing():
            row, sentence = self.rows[index], self.sentence(index)
            if sentence.pengim != shown:
                raise StaleError
            if any(cell.state == "unknown" for cell in sentence.cells):
                raise RefusalError("unknown", "some of the text has no reading yet")
            if self._is_accepted(index, shown):
                return
            # A correction takes the sandhi that we predict, which would replace a label's spoken tone.
            corrections = [] if self._spoken and row.reading else _settling(sentence)
            self._decisions.record(f"✓ {row.name}", self._keys[index], corrections, accepted=shown)

    def effect(self, word: UserWord, apart_from: int | None) -> Effect:
        """Read the rows that hold a word with and without a lexicon row for it."""
        holding = [index for index in self.ranking.holding(word.word) if index != apart_from]
        if not holding:
            return Effect(0)
        count = min(len(holding), MOST_ROWS_TRIED)
        tried = [holding[at * len(holding) // count] for at in range(count)]
        before, after = self._decisions.frontend, self._decisions.frontend_if(word)
        changed = sum(self._pengim(index, before) != self._pengim(index, after) for index in tried)
        return Effect(round(changed * len(holding) / count), exact=count == len(holding))

    def _rank_again(self, step: Step | None) -> None:
        if step is None:
            self.ranking.update(range(len(self.rows)))
        if step and step.word:
            self.ranking.update(self.ranking.holding(step.word))
        if step and step.key:
            self.ranking.update(self.indexes_of(step.key))

    def _assess(self, index: int) -> Standing:
        try:
            reading, normalized = self._read(index, self._decisions.frontend)
        except TeochewError:
            return Standing(0.0, False, "")
        lowest = (
            0.0
            if reading.label_problem or Unknown in map(type, reading.tokens)
            else lowest_confidence(reading.syllables)
        )
        return Standing(lowest, self._is_accepted(index, reading.pengim), normalized)

    def _is_accepted(self, index: int, pengim: str) -> bool:
        return self._decisions.history.accepted.get(self._keys[index]) == pengim

    def _pengim(self, index: int, frontend: Frontend) -> str | None:
        try:
            return self._read(index, frontend)[0].pengim
        except TeochewError:
            return None

    def _read(self, index: int, frontend: Frontend) -> tuple[Reading, str]:
        """A row's reading and its normalized text, without the cost of cutting it into cells."""
        row, corrections = self.rows[index], self._decisions.corrections[self._keys[index]]
        frontend = self._accents.frontend_for(row, frontend)
        accent = frontend.settings.accent
        utterance = frontend.analyze(apply_corrections(row.text, corrections, accent))
        return reading_of(utterance, accent, self._label(index)), utterance.normalized

    def _label(self, index: int) -> RowLabel | None:
        written = self.rows[index].reading
        return RowLabel(self._labels, written) if self._labels and written else None


def _keys(rows: list[Row], recordings: list[RowKey], corrections: Corrections) -> list[RowKey]:
    """The key of each row's decisions: the usual one, unless that is, or once was, another recording's too."""
    usual = [*map(row_key, rows)]
    last = dict(zip(usual, recordings, strict=True))
    shared = {key for key, own in zip(usual, recordings, strict=True) if last[key] != own}
    return [own if key in shared or own in corrections else key for key, own in zip(usual, recordings, strict=True)]


def _settling(sentence: Sentence) -> list[Correction]:
    """Corrections that hold the doubtful characters to their readings, unless those would disturb the rest."""
    corrections = [
        Choices(sentence, cell.start).correction(cell.pengim[0])
        for cell in sentence.cells
        if cell.state in ("uncertain", "disputed") and [cell.written] == cell.characters and is_han(cell.written)
    ]
    try:
        return corrections if sentence.corrected(corrections).pengim == sentence.pengim else []
    except TeochewError:
        return []


def _suffix(path: str) -> str:
    return os.path.splitext(path)[1].lower()
