"""Streaming the rows of a manifest: CSV, TSV, a workbook, JSON Lines, a pipe list, Kaldi's `text` or plain lines."""

from __future__ import annotations

import os
import shlex
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice
from typing import TYPE_CHECKING, TypedDict

from teochew_frontend.corpus.audio import probe
from teochew_frontend.corpus.importing.transcripts import is_transcript
from teochew_frontend.corpus.manifests.layouts import FORMATS, LayoutFinder, format_of_name
from teochew_frontend.corpus.manifests.problems import Problem, RowError
from teochew_frontend.corpus.manifests.rows import BrokenRow, Columns, Row
from teochew_frontend.corpus.manifests.times import TimeColumns, Times
from teochew_frontend.errors import FileError, check_option
from teochew_frontend.files import FilePath, display_name, table_lines
from teochew_frontend.files.lines import OnRead
from teochew_frontend.files.tables import Record, is_workbook
from teochew_frontend.language import DEFAULT_LANGUAGE, Language, load_language

if TYPE_CHECKING:
    from typing_extensions import Unpack

SAMPLE_LINES = 1000
SAMPLE_CHARACTERS = 10_000_000
MOST_HELD_LINES = 2_000_000
MOST_HELD_CHARACTERS = 400_000_000

_COLUMN_OPTIONS = [f"{role}_column" for role in Columns._fields]
_AUDIO_FOLDERS = ("", "wavs", "clips", "audios")  # LJSpeech's, and those of Common Voice


class ManifestOptions(TypedDict, total=False):
    """What to name when it is not known. A column is a name, or a position from 1."""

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
        self,
        path: FilePath,
        *,
        language: FilePath | Language = DEFAULT_LANGUAGE,
        on_read: OnRead | None = None,
        **options: Unpack[ManifestOptions],
    ) -> None:
        for option in options:
            check_option("option", option, ["format", "encoding", *_COLUMN_OPTIONS])
        if format := options.get("format") or None:
            check_option("format", format, FORMATS)
        self.path, self.name = os.fspath(path), display_name(path)
        if os.path.isdir(path) or (is_transcript(self.path) and not format):
            command = f"tcfe corpus import {shlex.quote(self.path)} -o clips.csv"
            raise FileError(f"is not a manifest: make one with `{command}`", path)
        self._encoding = options.get("encoding")
        lines = table_lines(path, self._encoding, on_read=on_read)
        self._head = _first_lines(lines)
        self._unread: Iterator[str] | None = chain(self._head, lines)
        asked = Columns(*(None if (column := options.get(o)) is None else str(column) for o in _COLUMN_OPTIONS))
        format = "tsv" if is_workbook(path) else format
        finder = LayoutFinder(self._head, format, format_of_name(path), asked, load_language(language))
        try:
            self.layout, self._skipped = finder.find()
        except FileError as error:
            raise FileError(error.cause, path) from None
        self.first_line, self.lines_read = self._skipped + 1, 0
        self.title = [line for line in self._head[: max(self._skipped - 1, 0)] if line.strip(" \t,;")]
        """The lines above the header."""
        self.home_folders = [os.path.dirname(os.path.abspath(path))]
        """What audio paths start from."""
        self._time_columns = TimeColumns(self.layout.names, load_language(language))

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
        if not os.path.isfile(self.path):
            self._unread = self._few_enough(self._unread or ())
        elif not is_workbook(self.path):
            deque(self._few_enough(table_lines(self.path, self._encoding)), maxlen=0)
        return self

    def _few_enough(self, lines: Iterable[str]) -> Iterator[str]:
        characters = 0
        for count, line in enumerate(lines, 1):
            characters += len(line)
            if count > MOST_HELD_LINES or characters > MOST_HELD_CHARACTERS:
                raise FileError(
                    f"this command holds the rows in memory, so it takes at most {MOST_HELD_LINES:,} lines "
                    f"and {MOST_HELD_CHARACTERS:,} characters: split the manifest, or take a sample",
                    self.path,
                )
            yield line

    def sample(self, count: int = 200) -> list[Row]:
        """The first sound rows. Looking at them does not use up standard input."""
        rows = map(self.layout.parse, self.layout.records(self._head[self._skipped :], self.first_line))
        return [*islice((row for row in rows if isinstance(row, Row)), count)]

    def records(self) -> Iterator[Record]:
        """The rows before `layout.parse`, which a worker process can do."""
        lines, self._unread = self._unread or table_lines(self.path, self._encoding), None
        return self.layout.records(islice(self._counted(lines), self._skipped, None), self.first_line)

    def _counted(self, lines: Iterable[str]) -> Iterator[str]:
        for self.lines_read, line in enumerate(lines, 1):
            yield line

    def __getstate__(self) -> dict[str, object]:
        """A worker process parses rows and looks at their times, but reads no lines."""
        return vars(self) | {"_head": [], "_unread": None}

    def __iter__(self) -> Iterator[Row | BrokenRow]:
        return map(self.layout.parse, self.records())

    def rows(self) -> Iterator[Row]:
        """The rows, for a caller that cannot do without any: a broken one raises a `FileError`."""
        for row in self:
            if isinstance(row, BrokenRow):
                raise FileError(row.reason, self.path, row.line)
            yield row

    def audio_name(self, row: Row) -> str:
        """The row's audio as it is written, or else as LJSpeech and Lhotse's supervisions imply it."""
        stem = row.fields.get("recording_id") or row.id
        return row.audio or (stem and f"{stem}.wav")

    def audio_path(self, row: Row) -> str | None:
        """The row's audio file, if it exists: beside the manifest, in a usual folder there, or in the current one."""
        # A manifest that was made on Windows has backslashes.
        names = [row.audio, row.audio.replace("\\", "/")] if row.audio else [row.id and f"{row.id}.wav"]
        for name in filter(None, dict.fromkeys([*names, self.audio_name(row)])):
            for folder in ("",) if os.path.isabs(name) else self._audio_folders:
                if os.path.isfile(folder + name):
                    return os.path.abspath(folder + name)
        return None

    def times(self, row: Row) -> Times:
        """The row's start, end, duration and channel, as far as it has them. Faulty ones raise a `RowError`."""
        return self._time_columns.times(row.fields, lambda: _rate_of(self.audio_path(row)))

    @cached_property
    def _audio_folders(self) -> list[str]:
        """Those that exist, each once and with a separator at its end."""
        folders = [os.path.join(home, inner) for home in self.home_folders for inner in _AUDIO_FOLDERS]
        distinct = dict.fromkeys(map(os.path.abspath, [*folders, ""]))
        return [os.path.join(folder, "") for folder in distinct if os.path.isdir(folder)]


def _first_lines(lines: Iterator[str]) -> list[str]:
    """Enough to know the layout by, but not a thousand of the longest."""
    head, characters = [], 0
    for line in islice(lines, SAMPLE_LINES):
        head.append(line)
        if (characters := characters + len(line)) > SAMPLE_CHARACTERS:
            break
    return head


def _rate_of(audio: str | None) -> int:
    if not audio:
        raise RowError(Problem("time-samples"))
    return probe(audio).rate
