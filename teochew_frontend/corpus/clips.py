"""A manifest's rows as words and syllables, in each row's accent, with every reviewed reading in place."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from teochew_frontend.corpus.labels import SAMPLE_ROWS, Labels, Token, has_spoken_tones, tokens_of
from teochew_frontend.corpus.manifest import Manifest, ManifestOptions
from teochew_frontend.corpus.outputs import record_path
from teochew_frontend.corpus.preparation import Account, Preparer, SideFiles, Usage
from teochew_frontend.corpus.rows import BrokenRow, Row
from teochew_frontend.errors import FileError, OptionError, TeochewError, check_option
from teochew_frontend.files import FilePath, read_lines
from teochew_frontend.frontend import Frontend
from teochew_frontend.phonology import load_accent
from teochew_frontend.settings import Options, Settings
from teochew_frontend.utterance import Unknown, Utterance

if TYPE_CHECKING:
    from typing_extensions import Unpack

READINGS = ("auto", "citation", "spoken", "ignore")

_RECORDED_SETTINGS = ("accent", "source", "orthography", "spoken_digits")


class ClipOptions(ManifestOptions, total=False):
    """What decides how rows are read, beside the front end. They are those of `tcfe corpus export`."""

    readings: str
    speakers: FilePath | None
    corrections: FilePath | None
    review_lexicon: FilePath | None
    review: bool


class Clip(NamedTuple):
    """A row that has been read."""

    row: Row
    settings: Settings
    """Those that it was read with, in the row's accent."""
    utterance: Utterance
    """The analysis, which knows of corrections but not of the manifest's own reading."""
    relabelled: list[Token] | None
    """The words and pauses with the manifest's own reading, if that is not the front end's."""

    @property
    def accent(self) -> str:
        return self.settings.accent

    @property
    def unknown(self) -> list[Unknown]:
        """The text that has no reading, which `tokens` and `cited` lack."""
        return self.utterance.unknown if self.relabelled is None else []

    @property
    def tokens(self) -> list[Token]:
        """Words and pauses, with the reviewed readings. Building them is several times slower than reading."""
        return tokens_of(self.utterance) if self.relabelled is None else self.relabelled

    @property
    def cited(self) -> list[str]:
        """The syllables in their citation tones, and the pause tokens."""
        if self.relabelled is None and not self.settings.sandhi:
            return self.utterance.reading.split()
        return [token for text, parts in self.tokens for token in [pengim for pengim, _ in parts] or [text]]


class Clips:
    """Iterating gives a `Clip` or a `BrokenRow` for every row of a manifest, in order and once.

    A correction or a reviewed word outranks the manifest's own reading, and that outranks the lexicons. `held` says
    that the caller keeps the rows in memory.
    """

    def __init__(
        self,
        path: FilePath,
        frontend: Frontend | None = None,
        on_read: Callable[[int], object] | None = None,
        *,
        held: bool = False,
        **options: Unpack[ClipOptions],
    ) -> None:
        readings, review = options.pop("readings", "auto"), options.pop("review", True)
        check_option("readings", readings, READINGS)
        record = _label_record(path) if readings != "ignore" else None
        speakers = options.pop("speakers", None) or (record and record.speakers)
        if record and record.accent_column and not options.get("accent_column"):
            options["accent_column"] = record.accent_column
        files = SideFiles.of(
            path, speakers, options.pop("corrections", None), options.pop("review_lexicon", None), review
        )
        manifest = Manifest(path, on_read=on_read, **cast(ManifestOptions, options))
        self.manifest = manifest.to_be_held() if held else manifest
        self._preparer = Preparer(manifest, files)
        self.account = Account(manifest, files, self._preparer.corrections)
        frontend = files.with_reviewed_words(frontend or Frontend())
        self.frontend = frontend.with_options(
            style="pengim", superscript=False, sandhi=bool(frontend.settings.sandhi), errors="ignore"
        )

        rows = iter(self.manifest)
        head = list(islice(rows, SAMPLE_ROWS))
        if not head:
            raise FileError(f"{self.manifest.name}: has no rows")
        self._rows = chain(head, rows)
        self._labels: Labels | None = None
        if self.manifest.columns.reading and readings != "ignore":
            self._use_labels(readings, record, [row for row in head if isinstance(row, Row)])

    def _use_labels(self, readings: str, record: _LabelRecord | None, sample: list[Row]) -> None:
        if record:
            self.frontend = _as_labelled(self.frontend, record.settings)
        if readings != "auto":
            spoken = readings == "spoken"
        else:
            spoken = record.settings.sandhi is True if record else has_spoken_tones(sample, self.frontend)
        if spoken:
            self.frontend = self.frontend.with_options(sandhi=True)
        self._labels = Labels(spoken, self.frontend, self.account.files.review_lexicon)

    @property
    def reading_column(self) -> str | None:
        """The column whose readings are used."""
        return self.manifest.columns.reading if self._labels else None

    def __iter__(self) -> Iterator[Clip | BrokenRow]:
        for row in self._rows:
            usage = Usage()
            clip = row if isinstance(row, BrokenRow) else self._clip(row, usage)
            self.account.add(usage)
            yield clip

    def _clip(self, row: Row, usage: Usage) -> Clip | BrokenRow:
        try:
            frontend, text = self._preparer.prepare(row, self.frontend, usage)
            settings, utterance = frontend.settings, frontend.analyze(text)
            if self._labels and row.reading:
                return Clip(row, settings, utterance, self._labels.apply(row.reading, utterance, settings.accent))
        except TeochewError as error:
            return BrokenRow(row.line, str(error), row.raw)
        return Clip(row, settings, utterance, None)


class _LabelRecord(NamedTuple):
    settings: Settings
    speakers: str | None
    accent_column: str | None


def _label_record(manifest: FilePath) -> _LabelRecord | None:
    """How `label_manifest` made this manifest, if it did."""
    path = record_path(manifest)
    if not os.path.isfile(path):
        return None
    text = "\n".join(read_lines(path, "utf-8"))
    try:
        record = json.loads(text)
        settings = Settings(**{name: record["settings"][name] for name in (*_RECORDED_SETTINGS, "sandhi")})
        return _LabelRecord(settings, record["speakers"], record["input"]["columns"]["accent"])
    except (ValueError, KeyError, TypeError, RecursionError):
        raise FileError(f"{path}: this is not the record that `tcfe corpus label` writes: remove it") from None


def _as_labelled(frontend: Frontend, labelled: Settings) -> Frontend:
    """The front end with the settings that the manifest's readings were made with, so that the two pair off."""
    asked, default = frontend.settings, Settings()
    if asked.accent != default.accent and load_accent(asked.accent).name != load_accent(labelled.accent).name:
        raise OptionError(f"the manifest's readings are in the accent {labelled.accent}: pass --readings ignore")
    options: dict[str, Any] = {
        name: getattr(labelled, name) for name in _RECORDED_SETTINGS if getattr(asked, name) == getattr(default, name)
    }
    return frontend.with_options(**cast(Options, options))
