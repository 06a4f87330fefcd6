"""Working through a manifest: its rows in order of need, and the decisions about them."""

import os
from collections.abc import Mapping
from typing import Any, NamedTuple

from teochew_frontend.corpus import BrokenRow, Correction, Manifest, Row, row_key
from teochew_frontend.corpus.corrections import RowKey
from teochew_frontend.errors import TeochewError
from teochew_frontend.frontend import Frontend
from teochew_frontend.lexicon.script import is_han
from teochew_frontend.lexicon.user import UserWord
from teochew_frontend.review.choices import Choices
from teochew_frontend.review.decisions import Decisions
from teochew_frontend.review.history import Step
from teochew_frontend.review.ranking import Ranking, Standing
from teochew_frontend.review.refusal import RefusalError, StaleError
from teochew_frontend.review.sentence import Sentence, citation_reading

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
    """A manifest under review. A row is known by its index among the rows that are not broken."""

    def __init__(self, manifest: Manifest, decisions: Decisions, accent_of_speaker: Mapping[str, str]) -> None:
        self.manifest = manifest
        self.rows: list[Row] = []
        self.broken: list[BrokenRow] = []
        self._decisions = decisions
        self._accent_of_speaker = accent_of_speaker
        for row in manifest:
            if isinstance(row, BrokenRow):
                self.broken.append(row)
            elif len(row.text) > MOST_ROW_CHARACTERS:
                self.broken.append(BrokenRow(row.line, f"the text is over {MOST_ROW_CHARACTERS:,} characters", ""))
            else:
                self.rows.append(row._replace(fields={}, raw=""))  # the rest would only take memory
        self.ranking = Ranking([row.text for row in self.rows], self._assess)
        decisions.on_change = self._rank_again
        self._rank_again(None)

    def sentence(self, index: int) -> Sentence:
        row = self.rows[index]
        frontend = self._in_accent_of(row, self._decisions.frontend)
        return Sentence(frontend, row.text, self._decisions.corrections[row_key(row)])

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
        accepted = self._is_accepted(row, sentence.pengim)
        return facts | sentence.to_dict() | {"accepted": accepted, "accent": sentence.frontend.settings.accent}

    def audio(self, index: int) -> tuple[str, str] | None:
        """The path and media type of a row's recording. A manifest cannot have any other kind of file served."""
        path = self.manifest.audio_path(self.rows[index]) or ""
        media_type = AUDIO_TYPES.get(_suffix(path))
        # Download caches keep audio behind links, in files with no suffix.
        return (path, media_type) if media_type and _suffix(os.path.realpath(path)) in ("", *AUDIO_TYPES) else None

    def indexes_of(self, key: RowKey) -> list[int]:
        """The rows that share corrections: several, where a line with no id is repeated."""
        return [at for at, row in enumerate(self.rows) if row.text == key[1] and row_key(row) == key]

    def choose(self, index: int, start: int, typed: str, everywhere: bool) -> None:
        """Give a cell a reading."""
        with self._decisions.changing():
            choices = Choices(self.sentence(index), start)
            corrections, word = choices.decision(typed, everywhere)
            summary = f"{word.word} {word.pengim}" if word else f"{choices.cell.spoken} {typed}"
            self._decisions.record(summary, row_key(self.rows[index]), corrections, word=word)

    def accept(self, index: int, shown: str) -> None:
        """Accept the reading that the page showed. Its uncertain characters are settled by corrections."""
        with self._decisions.changing():
            row, sentence = self.rows[index], self.sentence(index)
            if sentence.pengim != shown:
                raise StaleError
            if any(cell.state == "unknown" for cell in sentence.cells):
                raise RefusalError("unknown", "some of the text has no reading yet")
            if self._is_accepted(row, shown):
                return
            self._decisions.record(f"✓ {row.name}", row_key(row), _settling(sentence), accepted=shown)

    def effect(self, word: UserWord, apart_from: int | None) -> Effect:
        """Read the rows that hold a word with and without a lexicon row for it."""
        holding = [index for index in self.ranking.holding(word.word) if index != apart_from]
        if not holding:
            return Effect(0)
        count = min(len(holding), MOST_ROWS_TRIED)
        tried = [self.rows[holding[at * len(holding) // count]] for at in range(count)]
        before, after = self._decisions.frontend, self._decisions.frontend_if(word)
        changed = sum(self._reading(row, before) != self._reading(row, after) for row in tried)
        return Effect(round(changed * len(holding) / count), exact=count == len(holding))

    def _rank_again(self, step: Step | None) -> None:
        if step is None:
            self.ranking.update(range(len(self.rows)))
        if step and step.word:
            self.ranking.update(self.ranking.holding(step.word))
        if step and step.key:
            self.ranking.update(self.indexes_of(step.key))

    def _assess(self, index: int) -> Standing:
        row = self.rows[index]
        try:
            frontend, text = self._prepared(row, self._decisions.frontend)
            utterance = frontend.analyze(text)
        except TeochewError:
            return Standing(0.0, False, "")
        lowest = 0.0 if utterance.unknown else min([each.confidence for each in utterance.syllables], default=1.0)
        return Standing(lowest, self._is_accepted(row, citation_reading(utterance)), utterance.normalized)

    def _is_accepted(self, row: Row, pengim: str) -> bool:
        return self._decisions.history.accepted.get(row_key(row)) == pengim

    def _reading(self, row: Row, frontend: Frontend) -> str | None:
        try:
            frontend, text = self._prepared(row, frontend)
            return frontend.g2p(text)
        except TeochewError:
            return None

    def _prepared(self, row: Row, frontend: Frontend) -> tuple[Frontend, str]:
        frontend = self._in_accent_of(row, frontend)
        return frontend, self._decisions.corrections.apply(row, frontend.settings.accent)

    def _in_accent_of(self, row: Row, frontend: Frontend) -> Frontend:
        accent = row.accent or self._accent_of_speaker.get(row.speaker)
        return frontend.with_options(accent=accent) if accent else frontend


def _settling(sentence: Sentence) -> list[Correction]:
    """Corrections that hold the uncertain characters to their readings, unless those would disturb the rest."""
    corrections = [
        Choices(sentence, cell.start).correction(cell.pengim[0])
        for cell in sentence.cells
        if cell.state == "uncertain" and [cell.written] == cell.characters and is_han(cell.written)
    ]
    try:
        return corrections if sentence.corrected(corrections).pengim == sentence.pengim else []
    except TeochewError:
        return []


def _suffix(path: str) -> str:
    return os.path.splitext(path)[1].lower()
