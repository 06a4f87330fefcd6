"""A manifest's rows as words and syllables, in each row's accent, with every reviewed reading in place."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from teochew_frontend.corpus.corrections import Corrections, corrections_path, review_lexicon_path, row_key
from teochew_frontend.corpus.labeller import MOST_TEXT_CHARACTERS
from teochew_frontend.corpus.labelling import _for_labelling, _named_or_beside
from teochew_frontend.corpus.labels import Labels, Token, has_spoken_tones, tokens_of
from teochew_frontend.corpus.manifest import Manifest, ManifestOptions
from teochew_frontend.corpus.rows import BrokenRow, Row
from teochew_frontend.corpus.speakers import read_speakers
from teochew_frontend.errors import FileError, OptionError, TeochewError, check_option
from teochew_frontend.files import FilePath, read_lines
from teochew_frontend.frontend import Frontend
from teochew_frontend.phonology import load_accent
from teochew_frontend.settings import Options, Settings
from teochew_frontend.utterance import Utterance

if TYPE_CHECKING:
    from typing_extensions import Unpack

READINGS = ("auto", "citation", "spoken", "ignore")

_SAMPLE_ROWS = 200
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
    accent: str
    tokens: list[Token]
    """Words and pauses, with the reviewed readings."""
    unknown: list[str]
    """The text that has no reading, which `tokens` lacks."""
    utterance: Utterance
    """The analysis, which knows of corrections but not of the manifest's own reading."""


class Clips:
    """Iterating gives a `Clip` or a `BrokenRow` for every row of a manifest, in order and once.

    A correction or a reviewed word outranks the manifest's own reading, and that outranks the lexicons.
    """

    def __init__(
        self,
        path: FilePath,
        frontend: Frontend | None = None,
        on_read: Callable[[int], object] | None = None,
        **options: Unpack[ClipOptions],
    ) -> None:
        readings, review = options.pop("readings", "auto"), options.pop("review", True)
        check_option("readings", readings, READINGS)
        self.corrections = _named_or_beside(options.pop("corrections", None), corrections_path(path), review)
        self.review_lexicon = _named_or_beside(options.pop("review_lexicon", None), review_lexicon_path(path), review)
        record = _label_record(path) if readings != "ignore" else None
        speakers = options.pop("speakers", None) or (record and record.speakers)
        if record and record.accent_column and not options.get("accent_column"):
            options["accent_column"] = record.accent_column
        self.manifest = Manifest(path, on_read=on_read, **cast(ManifestOptions, options))
        if speakers and not self.manifest.columns.speaker:
            raise FileError(f"{self.manifest.name}: the speaker table needs speakers: name the --speaker-column")

        self.frontend = _for_labelling(frontend or Frontend(), "keep", self.review_lexicon)
        self._corrections = Corrections.load(self.corrections) if self.corrections else Corrections()
        self._accent_of_speaker = read_speakers(speakers) if speakers else None
        self.stale_corrections = set(self._corrections)
        """Corrected rows that have not come yet with the text that was reviewed."""
        self.unlisted_speakers = 0
        """Rows so far in the default accent because the speaker table lacks their speaker."""

        rows = iter(self.manifest)
        head = list(islice(rows, _SAMPLE_ROWS))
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
        self._labels = Labels(spoken, self.review_lexicon)

    @property
    def reading_column(self) -> str | None:
        """The column whose readings are used."""
        return self.manifest.columns.reading if self._labels else None

    def __iter__(self) -> Iterator[Clip | BrokenRow]:
        for row in self._rows:
            try:
                yield row if isinstance(row, BrokenRow) else self._clip(row)
            except TeochewError as error:
                yield BrokenRow(row.line, str(error), row.raw)

    def _clip(self, row: Row) -> Clip:
        if len(row.text) > MOST_TEXT_CHARACTERS:
            raise FileError(f"the text is longer than {MOST_TEXT_CHARACTERS:,} characters")
        own = row.accent
        if not own and self._accent_of_speaker is not None:
            own = self._accent_of_speaker.get(row.speaker, "")
            self.unlisted_speakers += not own
        frontend = self.frontend.with_options(accent=own) if own else self.frontend
        accent = frontend.settings.accent
        self.stale_corrections.discard(row_key(row))
        utterance = frontend.analyze(self._corrections.apply(row, accent))
        if self._labels and row.reading:
            return Clip(row, accent, self._labels.apply(row.reading, utterance, accent), [], utterance)
        return Clip(row, accent, tokens_of(utterance), [span.text for span in utterance.unknown], utterance)


class _LabelRecord(NamedTuple):
    settings: Settings
    speakers: str | None
    accent_column: str | None


def _label_record(manifest: FilePath) -> _LabelRecord | None:
    """How `label_manifest` made this manifest, if it did."""
    path = f"{os.fspath(manifest)}.meta.json"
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
