"""A manifest's rows as words and syllables, in each row's accent, with every reviewed reading in place."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import chain, islice
from typing import TYPE_CHECKING, NamedTuple, cast

from teochew_frontend.corpus.label_record import LabelRecord
from teochew_frontend.corpus.labels import SAMPLE_ROWS, Labels, Token, has_spoken_tones, tokens_of
from teochew_frontend.corpus.manifest import Manifest, ManifestOptions
from teochew_frontend.corpus.preparation import Account, Preparer, SideFiles, Usage
from teochew_frontend.corpus.rows import BrokenRow, Row
from teochew_frontend.corpus.tags import tag_problem, without_tags
from teochew_frontend.errors import FileError, OptionError, TeochewError, check_option
from teochew_frontend.files import FilePath
from teochew_frontend.frontend import Frontend
from teochew_frontend.options import Settings
from teochew_frontend.results import Unknown, Utterance

if TYPE_CHECKING:
    from typing_extensions import Unpack

READINGS = ("auto", "citation", "spoken", "ignore")
ERROR_POLICIES = ("reject", "ignore", "raise")


class ClipOptions(ManifestOptions, total=False):
    """What decides how rows are read, beside the front end. They are those of `tcfe corpus export`."""

    readings: str
    errors: str | None
    speakers: FilePath | None
    corrections: FilePath | None
    review_lexicon: FilePath | None
    review: bool
    chosen: Collection[str]
    """The front end's settings that are meant although they are the defaults, so that no label record changes them."""


class Clip(NamedTuple):
    """A row that has been read."""

    row: Row
    settings: Settings
    """Those that it was read with, in the row's accent."""
    utterance: Utterance
    """The analysis, which knows of corrections but not of the manifest's own reading."""
    relabelled: list[Token] | None
    """The words and pauses with the manifest's own reading, if that is not the front end's."""
    tags: list[str]
    """Those that were left out of its text."""

    @property
    def accent(self) -> str:
        return self.settings.accent

    @property
    def unknown(self) -> list[Unknown]:
        """The text that has no reading, which `tokens` and `cited` lack."""
        filled_in = self.relabelled is not None and len(self.relabelled) == len(self.utterance.tokens)
        return [] if filled_in else self.utterance.unknown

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
        chosen, errors = options.pop("chosen", ()), options.pop("errors", None)
        named = options.pop("speakers", None), options.pop("corrections", None), options.pop("review_lexicon", None)
        files = SideFiles.of(path, *named, review)
        manifest = Manifest(path, on_read=on_read, **cast(ManifestOptions, options))
        if readings == "ignore":
            manifest.assign(reading=None)
        frontend = frontend or Frontend()
        earlier_corrections: list[str] = []
        if record := LabelRecord.beside(path):
            _assign_columns(manifest, record, options, readings)
            labels_used = bool(manifest.columns.reading)
            frontend = record.settle(frontend, chosen, labels_used, review)
            files = files._replace(speakers=files.speakers or record.speaker_table())
            earlier_corrections = record.correction_files(labels_used) if review else []
        self.errors = errors or ("ignore" if record and record.settings.errors == "ignore" else "reject")
        check_option("errors", self.errors, ERROR_POLICIES)
        self.manifest = manifest.to_be_held() if held else manifest
        self._preparer = Preparer(manifest, files, earlier_corrections)
        self._preparer.corrections.check_source(frontend.settings.source, manifest.name)
        self.account = Account(manifest, files, self._preparer.corrections, record)
        frontend = files.with_reviewed_words(frontend)
        self.frontend = frontend.with_options(
            style="pengim", superscript=False, sandhi=bool(frontend.settings.sandhi), errors="ignore"
        )

        rows = iter(self.manifest)
        head = list(islice(rows, SAMPLE_ROWS))
        if not head:
            raise FileError(f"{self.manifest.name}: has no rows")
        self._rows = chain(head, rows)
        self.sample = [row for row in head if isinstance(row, Row)]
        if spoken := self._is_spoken(readings, record):
            self.frontend = self.frontend.with_options(sandhi=True)
        self._labels = Labels(spoken, self.frontend, files.review_lexicon, may_skip=self.errors == "ignore")

    def _is_spoken(self, readings: str, record: LabelRecord | None) -> bool:
        """Whether the manifest's readings have the tones after sandhi."""
        if readings in ("citation", "spoken"):
            return readings == "spoken"
        # In a list without a header, the labels have lost their name.
        names = self.manifest.layout.names
        if record and (self.reading_column in (None, record.columns.reading) or record.columns.reading not in names):
            return record.settings.sandhi is True
        return bool(self.reading_column) and has_spoken_tones(self.sample, self.frontend)

    @property
    def reading_column(self) -> str | None:
        """The column whose readings are used."""
        return self.manifest.columns.reading

    def __iter__(self) -> Iterator[Clip | BrokenRow]:
        for row in self._rows:
            usage = Usage()
            clip = row if isinstance(row, BrokenRow) else self._clip(row, usage)
            self.account.add(usage)
            if isinstance(clip, BrokenRow):
                self.check(clip)
            yield clip

    def check(self, row: BrokenRow) -> None:
        """Stop the run at a row that cannot be used, if that was asked for."""
        if self.errors == "raise":
            raise FileError(f"{self.manifest.name}:{row.line}: {row.reason}")

    def _clip(self, row: Row, usage: Usage) -> Clip | BrokenRow:
        try:
            frontend, text = self._preparer.prepare(row, self.frontend, usage)
            text, tags = without_tags(text)
            if tags and not (text and self.errors == "ignore"):
                return BrokenRow(row.line, tag_problem(tags), row.raw)
            settings, utterance = frontend.settings, frontend.analyze(text)
            relabelled = self._labels.apply(row.reading, utterance, settings.accent) if row.reading else None
        except TeochewError as error:
            return BrokenRow(row.line, str(error), row.raw)
        return Clip(row, settings, utterance, relabelled, tags)


def _assign_columns(manifest: Manifest, record: LabelRecord, asked: Mapping[str, object], readings: str) -> None:
    """Give the columns the roles that they had in labelling, unless others are asked for."""
    names, found = manifest.layout.names, manifest.columns.reading
    roles = {"accent": None} | {role: name for role, name in record.columns._asdict().items() if name in names}
    if (
        found
        and record.columns.reading in names
        and found != record.columns.reading
        and not asked.get("reading_column")
    ):
        raise OptionError(
            f"{manifest.name} has readings in {found} and labels in {record.columns.reading}: "
            f"pass --reading-column {found} to use the former, or --readings ignore to read the text as it was labelled"
        )
    if readings == "ignore" or not record.has_pengim:
        roles["reading"] = None
    manifest.assign(**{role: name for role, name in roles.items() if not asked.get(f"{role}_column")})
