"""What decides a row's reading beside its text: its accent, and the decisions from review."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from teochew_frontend.corpus.columns import NO_COLUMN
from teochew_frontend.corpus.corrections import (
    Corrections,
    RowKey,
    apply_corrections,
    corrections_path,
    recording_key,
    review_lexicon_path,
)
from teochew_frontend.corpus.label_record import LabelRecord
from teochew_frontend.corpus.limits import check_length
from teochew_frontend.corpus.manifest import Manifest
from teochew_frontend.corpus.rows import Row
from teochew_frontend.corpus.speakers import Accents
from teochew_frontend.errors import FileError
from teochew_frontend.files import FilePath
from teochew_frontend.frontend import Frontend


class SideFiles(NamedTuple):
    """The files that go with a manifest, as far as it has them."""

    speakers: str | None
    corrections: str | None
    review_lexicon: str | None

    @classmethod
    def of(
        cls,
        manifest: FilePath,
        speakers: FilePath | None,
        corrections: FilePath | None,
        review_lexicon: FilePath | None,
        review: bool,
    ) -> SideFiles:
        """The files that are named and, with `review`, those that a review left beside the manifest."""

        def found(named: FilePath | None, beside: str = "") -> str | None:
            if named:
                return os.fspath(named)
            return beside if review and os.path.isfile(beside) else None

        return cls(
            found(speakers),
            found(corrections, corrections_path(manifest)),
            found(review_lexicon, review_lexicon_path(manifest)),
        )

    def with_reviewed_words(self, frontend: Frontend) -> Frontend:
        return frontend.with_options(lexicons=(*frontend.settings.lexicons, *filter(None, [self.review_lexicon])))


@dataclass
class Usage:
    """What came of the side files in a run of rows."""

    unlisted_speakers: int = 0
    corrected: list[tuple[RowKey, RowKey, int]] = field(default_factory=list)
    """For each corrected row: the key of its corrections, that of its recording, and its line."""


class Preparer:
    """Gets a row ready to be read. It pickles for worker processes."""

    def __init__(self, manifest: Manifest, files: SideFiles, earlier_corrections: Iterable[str] = ()) -> None:
        self.corrections = Corrections.load(*earlier_corrections, *filter(None, [files.corrections]))
        self._accents = Accents(manifest, files.speakers)

    def prepare(self, row: Row, frontend: Frontend, usage: Usage) -> tuple[Frontend, str]:
        """The front end in the row's accent, and the row's text with its corrections as markup."""
        usage.unlisted_speakers += self._accents.is_unlisted(row)
        key = self.corrections.key_of(row)
        if key:
            usage.corrected.append((key, recording_key(row), row.line))
        check_length(row.text)
        frontend = self._accents.frontend_for(row, frontend)
        if key:
            return frontend, apply_corrections(row.text, self.corrections[key], frontend.settings.accent)
        return frontend, row.text


@dataclass
class Account:
    """How a manifest was read, for its owner to check."""

    manifest: Manifest = field(compare=False)
    files: SideFiles
    corrections: Corrections = field(compare=False, repr=False)
    record: LabelRecord | None = None
    """That of labelling, if its settings and files were carried over."""
    corrected: int = 0
    """Rows that took a correction."""
    unlisted_speakers: int = 0
    """Rows in the default accent because the speaker table lacks their speaker."""
    _first_use: dict[RowKey, tuple[RowKey, int]] = field(default_factory=dict, init=False, repr=False)

    @property
    def stale_corrections(self) -> list[RowKey]:
        """Corrected rows that have not come with the text that was reviewed."""
        return sorted(key for key in self.corrections if key not in self._first_use)

    @property
    def notes(self) -> list[str]:
        """What decided the readings, perhaps without being asked for."""
        notes = []
        if self.record:
            notes.append(f"Carried over the settings, lexicons and review of labelling from {self.record.path}.")
        if column := self.manifest.columns.accent:
            notes.append(f"Took each row's accent from column {column}; --accent-column {NO_COLUMN} leaves it out.")
        return notes

    def add(self, usage: Usage) -> None:
        """Count some more rows. A correction that fits two recordings raises a `FileError`."""
        self.unlisted_speakers += usage.unlisted_speakers
        self.corrected += len(usage.corrected)
        for key, recording, line in usage.corrected:
            first_recording, first_line = self._first_use.setdefault(key, (recording, line))
            if recording != first_recording:
                raise FileError(
                    f"{self.manifest.name}:{line}: line {first_line} is another recording with the id {key[0]!r} and "
                    f"this text, and {self.files.corrections or 'the review'} does not say which it corrects: "
                    "give each its own id"
                )
