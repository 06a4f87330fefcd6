"""Working through a manifest: its rows in order of need, and the decisions about whole rows."""

from __future__ import annotations

import heapq
import os
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from operator import ne

from teochew_frontend.corpus.manifests import (
    LABEL,
    BrokenRow,
    Clip,
    Corpus,
    Decision,
    Problem,
    Row,
    RowError,
    RowKey,
    recording_key,
    row_key,
)
from teochew_frontend.errors import FileError, TeochewError
from teochew_frontend.language.script import Script
from teochew_frontend.phonology import Phonology
from teochew_frontend.pipeline.read.user_rows import UserWord
from teochew_frontend.review.choices import Choices, with_word
from teochew_frontend.review.history import UndoStep
from teochew_frontend.review.ranking import WAITING, Ranking, Standing
from teochew_frontend.review.refusal import Json, RefusalError, cause_of
from teochew_frontend.review.sentence import ShownSentence
from teochew_frontend.review.store import Store

MOST_CHARACTERS = 20_000
MOST_ROWS_TRIED = 100
MOST_LISTED_CELLS = 40
OPEN, ACCEPTED, EXCLUDED, ALL = "open", "accepted", "excluded", "all"
AUDIO_TYPES = {
    ".aac": "audio/aac",
    ".flac": "audio/flac",
    ".m4a": "audio/mp4",
    ".mkv": "video/x-matroska",
    ".mov": "video/quicktime",
    ".mp3": "audio/mpeg",
    ".mp4": "video/mp4",
    ".oga": "audio/ogg",
    ".ogg": "audio/ogg",
    ".opus": "audio/ogg",
    ".wav": "audio/wav",
    ".webm": "audio/webm",
}

Place = tuple[float, int]
"""A row's rank and index, by which rows are sorted."""
_NAMED_RANK, _HEARD_RANK = -2.0, -1.0
"""Other ranks are confidences, from 0 up."""


class Worklist:
    """A manifest under review. A row is known by its index among the rows that are not broken."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.rows: list[Row] = []
        self.broken: list[BrokenRow] = []
        for row in corpus.manifest:
            if isinstance(row, Row) and len(row.text) > MOST_CHARACTERS:
                row = BrokenRow(row.line, Problem("too-long", most=MOST_CHARACTERS), "")
            self.rows.append(row) if isinstance(row, Row) else self.broken.append(row)
        if not self.rows:
            cause = f": line {self.broken[0].line}: {self.broken[0].reason}" if self.broken else ""
            raise FileError(f"there is no row to review{cause}", corpus.manifest.path)
        self._fold = corpus.frontend.language.part(Script).fold
        self._keys = self._find_keys()
        self._indexes: dict[RowKey, list[int]] = {}
        """The rows that share a decision: several, where a line with no id is repeated."""
        for index, key in enumerate(self._keys):
            self._indexes.setdefault(key, []).append(index)
        self._names = [self._searchable(row.name) for row in self.rows]
        self.store = Store(corpus.frontend, corpus.files.lexicon, corpus)
        if self.store.history.accepted:
            self._carry_over_acceptances()
        self.ranking = Ranking((self._searchable(row.text) for row in self.rows), self._assess)
        self.store.on_change = self._rank_again
        self._rank_again(None)

    def sentence(self, index: int) -> ShownSentence:
        return ShownSentence(self.corpus.reader, self.rows[index])

    def index_of(self, key: RowKey | None) -> int | None:
        return self._indexes[key][0] if key in self._indexes else None

    def find(self, show: str, search: str, after: Place, count: int) -> tuple[list[Place], Counter[str]]:
        """The first rows past a place that are in a state and have a word or a name, and the matches in each state."""
        key, places, counts = self._searchable(search), [], Counter[str]()
        for index, (name, (state, rank, text)) in enumerate(zip(self._names, self.ranking.standings, strict=True)):
            if key in text or key in name:
                counts[state] += 1
                if show == state or (show == ALL and (key or state != WAITING)):
                    places.append((_NAMED_RANK if name == key else rank, index))
        return heapq.nsmallest(count, filter(after.__lt__, places)), counts

    def listed(self, index: int) -> Json:
        """What the list shows of a row."""
        sentence, parts, reached = self.sentence(index), [], 0
        text = sentence.clip.text
        for cell in sentence.cells[:MOST_LISTED_CELLS]:
            if (state := sentence.state(cell)) != "sure":
                parts += [(text[reached : cell.start], ""), (cell.written, state)]
                reached = cell.end
        parts.append((text[reached : reached + 2 * MOST_LISTED_CELLS], ""))
        return {"index": index, "state": _state(sentence.clip), "faulty": not sentence.clip.usable, "parts": parts}

    def describe(self, index: int) -> Json:
        """Everything that the page shows of a row."""
        row, sentence = self.rows[index], self.sentence(index)
        return sentence.to_dict() | {
            "index": index,
            "version": sentence.version,
            "state": _state(sentence.clip),
            "name": row.name,
            "speaker": row.speaker,
            "accent": sentence.clip.stamped(sentence.decision).accent,
            "label": row.reading,
            "original": None if sentence.clip.text == row.text else row.text,
            "audio": self._stretch(index),
        }

    def audio(self, index: int) -> tuple[str, str] | None:
        """The path and media type of a row's recording. A manifest cannot have any other kind of file served."""
        path = self.corpus.manifest.audio_path(self.rows[index]) or ""
        media_type = AUDIO_TYPES.get(_suffix(path))
        # Download caches keep audio behind links, in files with no suffix.
        return (path, media_type) if media_type and _suffix(os.path.realpath(path)) in ("", *AUDIO_TYPES) else None

    def record(self, index: int, kind: str, summary: str, decision: Decision, word: UserWord | None = None) -> None:
        self.store.record(kind, summary, self._keys[index], decision, word)

    def effect(self, word: UserWord, apart_from: int | None) -> Json:
        """How many other rows a lexicon row would change. For a common word it is estimated from an even sample."""
        holding = [index for index in self._holding(word.word) if index != apart_from]
        count = min(len(holding), MOST_ROWS_TRIED)
        tried = [self.rows[holding[at * len(holding) // count]] for at in range(count)]
        before, after = self.corpus.reader, with_word(self.corpus.reader, word)
        rows = self.ranking.precedence.giving_way(tried)
        changed = sum(before.read(row).reading != after.read(row).reading for row in rows)
        return {"rows": round(changed * len(holding) / max(count, 1)), "exact": count == len(holding)}

    def _stretch(self, index: int) -> Json | None:
        """The row's part of its recording, or why it cannot be played."""
        row = self.rows[index]
        try:
            times = self.corpus.manifest.times(row)
            if self.audio(index):
                return {"start": times.start or 0, "end": times.end}
            return {"problem": {"code": "no-audio"}} if row.audio else None
        except TeochewError as error:
            return {"problem": cause_of(error, self.corpus.frontend.language)}

    def _searchable(self, text: str) -> str:
        return unicodedata.normalize("NFKC", self._fold(text)).lower()

    def _holding(self, word: str) -> list[int]:
        key = self._searchable(word)
        return [index for index, standing in enumerate(self.ranking.standings) if key in standing.searched]

    def _rank_again(self, step: UndoStep | None) -> None:
        if step is None:
            self.ranking.update(range(len(self.rows)))
        if step and step.word:
            self.ranking.update(self._holding(step.word))
        if step and step.key:
            self.ranking.update(self._indexes.get(step.key, ()))

    def _assess(self, index: int) -> Standing:
        try:
            clip = self.corpus.clip(self.rows[index])
        except FileError:  # every row is ranked again once the file is mended
            return self.ranking.standings[index]
        is_heard = bool(self.corpus.reader.heard) and bool(clip.changed_by_listening)
        rank = _HEARD_RANK if is_heard and not clip.accepted else 0.0 if clip.problem else clip.confidence
        read = clip.normalized
        return Standing(
            _state(clip), rank, self._searchable(clip.text if read in clip.text else f"{clip.text}\n{read}")
        )

    def _find_keys(self) -> list[RowKey]:
        """The key of each row's decisions: the usual one, unless that is, or once was, another recording's too."""
        pairs = [(row_key(row), recording_key(row)) for row in self.rows]
        last, decided = dict(pairs), set(self.corpus.decisions or ())
        shared = {key for key, own in pairs if last[key] != own}
        return [own if key in shared or own in decided else key for key, own in pairs]

    def _carry_over_acceptances(self) -> None:
        """Make decisions of the acceptances in a history of version 1."""
        with self.store.changing():
            history = self.store.history
            if carried := dict(self._fitting_acceptances(history.accepted)):
                assert self.corpus.decisions is not None
                self.corpus.decisions.decide_all(carried.items())
                history.accepted = {key: pengim for key, pengim in history.accepted.items() if key not in carried}
                history.save()

    def _fitting_acceptances(self, accepted: dict[RowKey, str]) -> Iterator[tuple[RowKey, Decision]]:
        """They name no accent, so one that another accent fits better waits until the rows are opened in that."""
        reader = self.corpus.reader
        names = reader.frontend.language.part(Phonology).accent_names
        for key, pengim in accepted.items():
            if (index := self.index_of(key)) is None:
                continue
            sentence = self.sentence(index)
            if distance := _distance(sentence.clip, pengim):
                others = (replace(reader, speakers={}).read(self.rows[index]._replace(accent=name)) for name in names)
                if any(_distance(other, pengim) < distance for other in others):
                    continue
            yield key, sentence.clip.accepting(sentence.decision)._replace(accepted=pengim)


def accepted(sentence: ShownSentence, _: str) -> Decision:
    """A row is accepted only if every corpus command would then take it."""
    trial = sentence.given(decision := sentence.clip.accepting(sentence.decision)).clip
    if trial.problem and not trial.usable:
        raise RowError(trial.problem)
    return decision


def excluded(sentence: ShownSentence, reason: str) -> Decision:
    return sentence.decision._replace(excluded=" ".join(reason.split()))


def reopened(sentence: ShownSentence, _: str) -> Decision:
    """Without the exclusion, or else without the acceptance."""
    decision = sentence.decision
    decision = decision._replace(accepted=None) if decision.excluded is None else decision._replace(excluded=None)
    if _state(trial := sentence.given(decision).clip) == _state(sentence.clip) != OPEN:
        raise RefusalError("decided-earlier", path=trial.decided[-1][0])
    return decision


def edited(sentence: ShownSentence, text: str) -> Decision:
    """With another text. A label does not outlast that, so what it gave the characters becomes corrections."""
    if not (text := " ".join(text.replace("\t", " ").splitlines()).strip()):
        raise RefusalError("no-edit")
    if text == sentence.clip.text:
        return sentence.decision
    labelled = [cell for cell in sentence.cells if LABEL in cell.reasons]
    kept = [next(Choices(sentence, cell.start).corrections(cell.pengim)) for cell in labelled]
    decision = sentence.clip.stamped(sentence.decision) if kept else sentence.decision
    return decision.corrected(*kept).with_text(sentence.clip.row.text, text)


ROW_DECISIONS = {"accept": accepted, "exclude": excluded, "reopen": reopened, "edit": edited}


def _state(clip: Clip) -> str:
    return EXCLUDED if clip.decision.excluded is not None else ACCEPTED if clip.accepted and clip.usable else OPEN


def _distance(clip: Clip, pengim: str) -> int:
    ours, theirs = clip.pengim.split(), pengim.split()
    return sum(map(ne, ours, theirs)) + abs(len(ours) - len(theirs))


def _suffix(path: str) -> str:
    return os.path.splitext(path)[1].lower()
