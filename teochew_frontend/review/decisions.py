"""A reviewer's decisions, each saved before it is confirmed. The files are the truth, whoever changes them."""

import os
import shutil
import tempfile
import threading
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from teochew_frontend.corpus.corrections import Correction, Corrections, RowKey
from teochew_frontend.frontend import Frontend
from teochew_frontend.language import load_language
from teochew_frontend.maintenance.editing import add_word, locked, refuse_installed, restore_word
from teochew_frontend.options import Settings
from teochew_frontend.pipeline.read.user_rows import UserWord, check_row
from teochew_frontend.review.history import History, Step
from teochew_frontend.review.refusal import StaleError


class Files(NamedTuple):
    """Where decisions go. Without a manifest there are no corrections."""

    lexicon: str
    history: str
    corrections: str | None = None


class Decisions:
    """The files' content in memory. Nothing is written, or locked, until there is a decision."""

    def __init__(self, files: Files, settings: Settings) -> None:
        refuse_installed(files.lexicon)
        self.files = files
        self.frontend: Frontend
        """Reads with the reviewed words."""
        self.corrections = Corrections()
        self.history: History
        self.on_change: Callable[[Step | None], None] = lambda step: None
        """Told of each step that is taken or undone, and with None when anything may have changed."""
        self._settings = settings
        self._lock = threading.RLock()
        self._stamps: dict[str, object] = {}
        self.refresh()

    @property
    def revision(self) -> str:
        """Changes whenever a file does."""
        return str(hash(tuple(self._stamps.values())))

    @property
    def last_step(self) -> Step | None:
        return next(iter(self.history.steps[-1:]), None)

    def refresh(self) -> None:
        """Take in what another program has written."""
        with self._lock:
            stamps = self._read_stamps()
            changed = {path for path in stamps if stamps[path] != self._stamps.get(path)}
            lexicon, history, corrections = self.files
            if lexicon in changed:
                self.frontend = self._frontend_with(lexicon)
            if history in changed:
                self.history = History.load(history) if os.path.exists(history) else History()
            if corrections in changed:
                self.corrections = Corrections.load(corrections) if os.path.exists(corrections) else Corrections()
                self.corrections.check_source(self._settings.source, corrections)
            self._stamps = stamps
            if changed:
                self.on_change(None)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Keep other tabs and programs out while a decision is worked out and then recorded or undone."""
        with self._lock, locked(self.files.history):
            self.refresh()
            yield

    def record(
        self,
        summary: str,
        key: RowKey | None = None,
        corrections: Sequence[Correction] = (),
        *,
        accepted: str | None = None,
        word: UserWord | None = None,
    ) -> None:
        """Add corrections to a row, accept its reading, or give a word its lexicon row, as one step."""
        replaced = self.corrections[key] if key else ()
        was_accepted = self.history.accepted.get(key) if key else None
        step = Step(uuid.uuid4().hex, summary, key, replaced, was_accepted, word.word if word else None, None)
        if word:
            check_row(word._asdict(), load_language())
        with self._saving(step):
            if key:
                self.corrections[key] = (*replaced, *corrections)
                self._set_accepted(key, was_accepted if accepted is None else accepted)
            if word:
                with self._trial_lexicon(word) as (_, cells):
                    step = step._replace(cells=cells)
            # The way back is saved first, so that whatever a kill leaves half done can be undone.
            self.history.steps.append(step)
            self.history.save(self.files.history)
            if word:
                add_word(word.word, word.pengim, self.files.lexicon, scope=word.scope)
            if corrections or (key and not self.corrections.source):
                self._save_corrections()

    def undo(self, step_id: str) -> Step:
        """Take back the latest step, which must be the one that the page showed."""
        step = self.last_step
        if step is None or step.id != step_id:
            raise StaleError
        with self._saving(step):
            if step.word:
                restore_word(step.word, step.cells, self.files.lexicon)
            if step.key:
                self.corrections[step.key] = step.corrections
                self._set_accepted(step.key, step.accepted)
                self._save_corrections()
            self.history.steps.pop()
            self.history.save(self.files.history)
        return step

    def frontend_if(self, word: UserWord) -> Frontend:
        """What `frontend` would be if this word were decided."""
        with self._trial_lexicon(word) as (path, _):
            return self._frontend_with(path)

    @contextmanager
    def _trial_lexicon(self, word: UserWord) -> Iterator[tuple[str, dict[str, str] | None]]:
        """A passing copy of the lexicon with the word in it, and the cells that the word replaced."""
        with tempfile.TemporaryDirectory() as folder:
            path = os.path.join(folder, Path(self.files.lexicon).name)
            if os.path.exists(self.files.lexicon):
                shutil.copyfile(self.files.lexicon, path)
            yield path, add_word(word.word, word.pengim, path, scope=word.scope)[1]

    @contextmanager
    def _saving(self, step: Step) -> Iterator[None]:
        try:
            yield
            if step.word:
                self.frontend = self._frontend_with(self.files.lexicon)
        except BaseException:
            self._stamps = {}  # memory may be ahead of the files, so the next refresh reads them all
            raise
        self._stamps = self._read_stamps()
        self.on_change(step)

    def _set_accepted(self, key: RowKey, pengim: str | None) -> None:
        if pengim is None:
            self.history.accepted.pop(key, None)
        else:
            self.history.accepted[key] = pengim

    def _save_corrections(self) -> None:
        if self.files.corrections:
            self.corrections.source = self._settings.source if self.corrections or self.history.accepted else None
            self.corrections.save(self.files.corrections)

    def _frontend_with(self, lexicon: str) -> Frontend:
        lexicons = (*self._settings.lexicons, *filter(os.path.exists, [lexicon]))
        return Frontend(**self._settings._replace(lexicons=lexicons)._asdict())

    def _read_stamps(self) -> dict[str, object]:
        return {path: _stamp(path) for path in self.files if path}


def _stamp(path: str) -> tuple[int, ...]:
    try:
        status = os.stat(path)
    except FileNotFoundError:
        return ()
    return status.st_ino, status.st_mtime_ns, status.st_size
