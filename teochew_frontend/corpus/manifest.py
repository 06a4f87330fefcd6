"""Streaming the rows of a manifest: CSV, TSV, JSON Lines, a pipe list, Kaldi's `text` or plain lines."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice
from typing import TYPE_CHECKING, TypedDict

from teochew_frontend.corpus.detection import detect_layout
from teochew_frontend.corpus.label_record import LabelRecord
from teochew_frontend.corpus.layouts import FORMATS
from teochew_frontend.corpus.limits import few_enough_to_hold
from teochew_frontend.corpus.rows import BrokenRow, Columns, Row
from teochew_frontend.errors import FileError, check_option
from teochew_frontend.files import FilePath, display_name, read_lines
from teochew_frontend.files.tables import Record

if TYPE_CHECKING:
    from typing_extensions import Unpack

SAMPLE_LINES = 1000

_COLUMN_OPTIONS = [f"{role}_column" for role in Columns._fields]


class ManifestOptions(TypedDict, total=False):
    """What to name when it is not found, or is found wrongly. A column is a name, or a position from 1."""

    format: str | None
    encoding: str | None
    id_column: str | int | None
    text_column: str | int | None
    audio_column: str | int | None
    speaker_column: str | int | None
    reading_column: str | int | None
    accent_column: str | int | None


class Manifest:
    """A manifest whose layout is known. Iterating gives a `Row` or a `BrokenRow` for every row, in order.

    A file can be gone through again; standard input, the path `-`, only once.
    """

    def __init__(
        self, path: FilePath, *, on_read: Callable[[int], object] | None = None, **options: Unpack[ManifestOptions]
    ) -> None:
        for option in options:
            check_option("option", option, ["format", "encoding", *_COLUMN_OPTIONS])
        if format := options.get("format"):
            check_option("format", format, FORMATS)
        self.path = os.fspath(path)
        self.name = display_name(path)
        self._encoding = options.get("encoding")
        lines = read_lines(path, self._encoding, on_read=on_read)
        head = list(islice(lines, SAMPLE_LINES))
        asked = Columns(*(None if (column := options.get(o)) is None else str(column) for o in _COLUMN_OPTIONS))
        try:
            self.layout, self._skipped = detect_layout(head, path, format, asked)
        except FileError as error:
            raise FileError(f"{self.name}: {error}") from None
        self.title = [line for line in head[: max(self._skipped - 1, 0)] if line.strip(" \t,;")]
        """The lines above the header."""
        self._unread: Iterator[str] | None = chain(head, lines)

    @property
    def format(self) -> str:
        return self.layout.format

    @property
    def columns(self) -> Columns:
        return self.layout.columns

    def assign(self, **columns: str | None) -> None:
        """Give roles to other fields, or to none, before any row is read."""
        self.layout = replace(self.layout, columns=self.columns._replace(**columns))

    def to_be_held(self) -> Manifest:
        """This manifest, for a caller that keeps its rows in memory. A file that is too large is refused at once."""
        if os.path.isfile(self.path):
            deque(few_enough_to_hold(read_lines(self.path, self._encoding), self.name), maxlen=0)
        elif self._unread:
            self._unread = few_enough_to_hold(self._unread, self.name)
        return self

    def records(self) -> Iterator[Record]:
        """The rows before `layout.parse`, which a worker process can do."""
        lines, self._unread = self._unread or read_lines(self.path, self._encoding), None
        return self.layout.records(islice(lines, self._skipped, None), self._skipped + 1)

    def __iter__(self) -> Iterator[Row | BrokenRow]:
        return map(self.layout.parse, self.records())

    def rows(self) -> Iterator[Row]:
        """The rows, for a caller that cannot do without any: a broken one raises a `FileError`."""
        for row in self:
            if isinstance(row, BrokenRow):
                raise FileError(f"{self.name}:{row.line}: {row.reason}")
            yield row

    def audio_path(self, row: Row) -> str | None:
        """The row's audio file, if it exists: beside the manifest, in LJSpeech's or Common Voice's folder, or here."""
        written = row.audio or (row.id and f"{row.id}.wav")
        # A manifest that was made on Windows has backslashes.
        for name in dict.fromkeys([written, written.replace("\\", "/")]) if written else ():
            for folder in self._audio_folders:
                if os.path.isfile(path := name if os.path.isabs(name) else folder + name):
                    return os.path.abspath(path)
        return None

    @cached_property
    def home_folders(self) -> list[str]:
        """What audio paths start from: the folder of the manifest that this one was labelled from, and its own."""
        earlier: list[str] = []
        with suppress(FileError):  # a damaged record is reported where readings depend on it
            earlier = record.audio_folders if (record := LabelRecord.beside(self.path)) else []
        return [*dict.fromkeys([*earlier, os.path.dirname(os.path.abspath(self.path))])]

    @cached_property
    def _audio_folders(self) -> list[str]:
        """Those that exist, each once and with a separator at its end."""
        folders = [os.path.join(home, inner) for home in self.home_folders for inner in ("", "wavs", "clips")]
        distinct = dict.fromkeys(map(os.path.abspath, [*folders, ""]))
        return [os.path.join(folder, "") for folder in distinct if os.path.isdir(folder)]
