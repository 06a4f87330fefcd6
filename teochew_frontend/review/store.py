"""A review's files. A decision is saved before it is confirmed. The files are the truth, whoever changes them."""

from __future__ import annotations

import os
import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from teochew_frontend.corpus.manifests import Corpus, Decision, RowKey
from teochew_frontend.corpus.manifests.decisions import NO_DECISION, file_stamp
from teochew_frontend.files import read_table
from teochew_frontend.files.outputs import check_writable
from teochew_frontend.frontend import Frontend
from teochew_frontend.maintenance.editing import add_word, locked, refuse_installed, remove_word
from teochew_frontend.phonology import Phonology
from teochew_frontend.pipeline.read.user_rows import EVERYWHERE, OPTIONAL_COLUMNS, REQUIRED_COLUMNS, UserWord
from teochew_frontend.review.history import History, UndoStep
from teochew_frontend.review.refusal import RefusalError


class Store:
    """The lexicon and the history and, given a corpus, the decisions about its rows."""

    def __init__(self, frontend: Frontend, lexicon: str, corpus: Corpus | None = None) -> None:
        refuse_installed(lexicon)
        self.frontend = frontend
        """Reads with the reviewed words."""
        self.lexicon = lexicon
        self.files = [corpus.files.corrections, lexicon] if corpus else [lexicon]
        """Those that other commands read."""
        self.on_change: Callable[[UndoStep | None], None] = lambda step: None
        """Told of each step that is taken or undone, and with None when anything may have changed."""
        self.history: History
        self._history_path = f"{corpus.manifest.path if corpus else lexicon}.review.jsonl"
        self._corpus, self._settings = corpus, frontend.settings
        self._lock = threading.RLock()
        self._stamps: dict[str, object] = {}
        self.refresh()

    @property
    def revision(self) -> str:
        """Changes whenever a file does."""
        return str(hash(tuple(self._stamps.values())))

    @property
    def last_step(self) -> UndoStep | None:
        return next(iter(self.history.steps[-1:]), None)

    def refresh(self) -> None:
        """Take in what another program has written."""
        with self._lock:
            if (stamps := self._read_stamps()) != self._stamps:
                self.history = History(self._history_path, self.frontend.language.part(Phonology).stored_accent)
                self._reload_words()
                self._stamps = stamps
                self.on_change(None)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Keep other tabs and programs out while a decision is worked out and then recorded or undone."""
        with self._lock, locked(self._history_path):
            self.refresh()
            yield

    def record(
        self,
        kind: str,
        summary: str,
        key: RowKey | None = None,
        decision: Decision = NO_DECISION,
        word: UserWord | None = None,
    ) -> None:
        """Replace a row's decision, give a word its lexicon row, or both, as one step."""
        decisions = self._corpus.decisions if self._corpus else None
        earlier = decisions[key] if key and decisions else NO_DECISION
        if decision == earlier and not word:
            return
        for path in self.files if word else self.files[:1]:
            check_writable(path)
        cells = self._cells_of(word.word) if word else None
        step = UndoStep(uuid.uuid4().hex, kind, summary, key, earlier, word.word if word else None, cells)
        with self._saving(step):
            # The way back is saved first, so that whatever a kill leaves half done can be undone.
            self.history.steps.append(step)
            self.history.save()
            self._write(step, decision, word._asdict() if word else None)

    def undo(self, step_id: str) -> UndoStep:
        """Take back the latest step, which must be the one that the page showed."""
        step = self.last_step
        if step is None or step.id != step_id:
            raise RefusalError("stale")
        with self._saving(step):
            self._write(step, step.earlier, step.cells)
            self.history.steps.pop()
            self.history.save()
        return step

    def _write(self, step: UndoStep, decision: Decision, cells: dict[str, str] | None) -> None:
        language, encoding = self.frontend.language, self._settings.encoding
        if step.word and cells:
            scope = cells.get("scope") or EVERYWHERE
            add_word(step.word, cells["pengim"], self.lexicon, scope=scope, encoding=encoding, language=language)
        elif step.word:
            remove_word(step.word, self.lexicon, encoding=encoding, language=language)
        decisions = self._corpus.decisions if self._corpus else None
        if step.key and decisions is not None and decision != decisions[step.key]:
            decisions.decide(step.key, decision)

    @contextmanager
    def _saving(self, step: UndoStep) -> Iterator[None]:
        self._stamps = {}  # if saving fails, memory may be ahead of the files, so the next refresh reads them all
        if step.key:
            self.history.accepted.pop(step.key, None)
        yield
        self._stamps = self._read_stamps()
        if step.word:
            self._reload_words()
        self.on_change(step)

    def _cells_of(self, word: str) -> dict[str, str] | None:
        if not (os.path.exists(self.lexicon) and os.path.getsize(self.lexicon)):
            return None
        rows = read_table(self.lexicon, REQUIRED_COLUMNS, OPTIONAL_COLUMNS, self._settings.encoding)
        return next((dict(cells) for _, cells in rows if cells["word"].lower() == word.lower()), None)

    def _reload_words(self) -> None:
        if self._corpus:
            self._corpus.refresh()
            self.frontend = self._corpus.frontend
        else:
            lexicons = (*self._settings.lexicons, *filter(os.path.exists, [self.lexicon]))
            self.frontend = Frontend(**self._settings._replace(lexicons=lexicons)._asdict())

    def _read_stamps(self) -> dict[str, object]:
        return {path: file_stamp(path) for path in (*self.files, self._history_path)}
