"""Opening a manifest with everything that goes with it: its labels, label record, speakers and decisions."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Collection, Generator, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from teochew_frontend.corpus.manifests.clips import Clip
from teochew_frontend.corpus.manifests.decisions import Decision, Decisions, RowKey, file_stamp, recording_key
from teochew_frontend.corpus.manifests.labels import Notation
from teochew_frontend.corpus.manifests.layouts import NO_COLUMN, plain_name
from teochew_frontend.corpus.manifests.manifest import Manifest, ManifestOptions
from teochew_frontend.corpus.manifests.reader import ClipReader, LabelForm, agreement
from teochew_frontend.corpus.manifests.records import LabelRecord, Origin, record_path
from teochew_frontend.corpus.manifests.rows import BrokenRow, Layout, Row
from teochew_frontend.corpus.manifests.tags import BRACKETS
from teochew_frontend.corpus.parallel import batches, ordered_map
from teochew_frontend.corpus.wording import counted, some_of
from teochew_frontend.errors import FileError, OptionError, TeochewError, check_option
from teochew_frontend.files import FilePath, read_table
from teochew_frontend.files.lines import OnRead
from teochew_frontend.files.outputs import file_hash
from teochew_frontend.files.tables import Record
from teochew_frontend.frontend import Frontend
from teochew_frontend.language import load_language
from teochew_frontend.options import Options
from teochew_frontend.phonology import STORED, Phonology

if TYPE_CHECKING:
    from typing_extensions import Unpack

Result = TypeVar("Result")

READINGS = ("auto", "citation", "spoken", "ignore")
ERROR_POLICIES = ("reject", "keep", "ignore", "raise")

_OF_OUTPUT = ("style", "sandhi", "superscript", "hyphens", "errors")
"""The settings that say how a reading is written, and not what it is."""
_MANIFEST_OPTIONS = frozenset(ManifestOptions.__annotations__)
_FILE_LISTS = {"lexicons": "--lexicon", "mappings": "--mapping"}
_OURS_ABOVE, _FOREIGN_BELOW = 0.85, 0.5
"""The share of a column's syllables that their characters have in this language."""


class CorpusOptions(ManifestOptions, total=False):
    """What decides how rows are read, beside the front end. They have the names of the commands' options."""

    readings: str
    errors: str | None
    brackets: str | None
    speakers: FilePath | None
    corrections: FilePath | None
    review_lexicon: FilePath | None
    review: bool
    chosen: Collection[str]
    """The front end's settings that are meant although they are the defaults, so that no label record changes them."""


class ReviewFiles(NamedTuple):
    """Where a manifest's decisions are kept."""

    corrections: str
    lexicon: str
    heard: str

    @classmethod
    def beside(cls, manifest: FilePath) -> ReviewFiles:
        return cls._make(os.fspath(manifest) + end for end in (".corrections.jsonl", ".lexicon.tsv", ".heard.jsonl"))


@dataclass
class Usage:
    """What came of the side files in a run of rows. A worker process sends one back."""

    counts: Counter[str] = field(default_factory=Counter)
    decided: list[tuple[str, RowKey, RowKey, int]] = field(default_factory=list)
    """For each decided row: the file, the key of its decisions, that of its recording, and its line."""

    def read(self, row: Row | BrokenRow, reader: ClipReader) -> Clip | BrokenRow:
        """Read a row, and count it."""
        if isinstance(row, BrokenRow):
            return row
        clip = reader.read(row)
        if clip.decided:
            self.counts["decided"] += 1
            self.decided += [(file, key, recording_key(row), row.line) for file, key in clip.decided]
        if reader.speakers and not row.accent and row.speaker not in reader.speakers:
            self.counts["unlisted"] += 1
        if clip.origin is Origin.STALE and clip.overlaid is None and clip.reading != row.reading:
            self.counts["stale"] += 1
        return clip


class Corpus:
    """Iterating gives a usable `Clip` or a `BrokenRow` for every row of a manifest, in order.

    `held` says that the caller keeps the rows in memory. Without `labels`, the manifest's own readings and its label
    record count for nothing, as in labelling it afresh.
    """

    def __init__(
        self,
        path: FilePath,
        frontend: Frontend | None = None,
        *,
        on_read: OnRead | None = None,
        held: bool = False,
        labels: bool = True,
        **options: Unpack[CorpusOptions],
    ) -> None:
        for option in options:
            check_option("option", option, CorpusOptions.__annotations__)
        check_option("readings", readings := options.get("readings", "auto"), READINGS)
        frontend = frontend or Frontend()
        if options.get("encoding"):
            frontend = frontend.with_options(encoding=options["encoding"])
        self._options, self.review = options, options.get("review", True)
        self._notes: list[str] = []
        self._labels_column: str | None = None
        self._usage = Usage()
        self._first_use: dict[tuple[str, RowKey], tuple[RowKey, int]] = {}
        self.manifest, record = self._open(path, frontend, on_read, labels)
        self.record = record = record if labels else None
        """That of labelling, if its settings and files are carried over."""
        if held:
            self.manifest.to_be_held()
        if readings == "ignore" or not labels:
            self.manifest.assign(reading=None)
        self.errors = options.get("errors") or ("ignore" if record and record.settings.errors == "ignore" else "reject")
        check_option("errors", self.errors, ERROR_POLICIES)
        brackets = options.get("brackets") or (record and record.brackets) or BRACKETS[0]
        check_option("brackets", brackets, BRACKETS)
        self.files = self._review_files(path)
        """Where this manifest's decisions are, or would be."""
        earlier, form = self._earlier_review(record)
        frontend = self._as_labelled(frontend, record, form) if record else frontend
        form = self._label_form(frontend, form, readings)
        self.readings = readings
        """Which tones the manifest's own readings are declared to have."""
        frontend = frontend.with_options(errors="keep" if self.errors == "keep" else "ignore")
        self._unreviewed = frontend.with_options(sandhi=True) if form.spoken else frontend
        self.speaker_table = self._speaker_table(record)
        self._earlier = earlier
        self.decisions = Decisions(self.files.corrections, frontend) if self._uses("corrections") else None
        """Those of this manifest, to which a review adds. There are none if the review is switched off."""
        heard = [earlier and earlier.heard, self.review and self.files.heard]
        self.reader = ClipReader(
            self._unreviewed,
            self.errors in ("keep", "ignore"),
            brackets,
            read_speakers(self.speaker_table, frontend) if self.speaker_table else {},
            self.decisions,
            Decisions(earlier.corrections, frontend) if earlier and os.path.isfile(earlier.corrections) else None,
            [Decisions(file, frontend) for file in heard if isinstance(file, str) and os.path.isfile(file)],
            record=record,
            form=form,
        )
        self._words_stamp: tuple[int, ...] | None = None
        self.refresh()

    @property
    def frontend(self) -> Frontend:
        """With the settings of labelling and the reviewed words, in the default accent."""
        return self.reader.frontend

    @property
    def inputs(self) -> list[str]:
        """Every file that is read, or that holds decisions, and so may not be written over."""
        own = [self.manifest.path, record_path(self.manifest.path), *filter(None, [self.speaker_table])]
        return [*own, *self.files, *(self._earlier or ()), *self.frontend.settings.files]

    def refresh(self) -> bool:
        """Take in changes to this manifest's decisions and reviewed words, and say whether the files had any."""
        changed = self.decisions is not None and self.decisions.refresh()
        if (stamp := file_stamp(self.files.lexicon)) == self._words_stamp:
            return changed
        files = [self._earlier and self._earlier.lexicon, self._uses("review_lexicon") and self.files.lexicon]
        words = tuple(os.path.abspath(file) for file in files if isinstance(file, str) and os.path.isfile(file))
        settings = self._unreviewed.settings
        settings = settings._replace(lexicons=(*(file for file in settings.lexicons if file not in words), *words))
        # A new one, since `with_options` would remember the words that the file had before.
        self.reader.frontend = Frontend(**settings._asdict()) if words else self._unreviewed
        self.reader.reviewed_words, self._words_stamp = words, stamp
        return True

    def clip(self, row: Row, decision: Decision | None = None) -> Clip:
        """One row as it reads now, usable or not. A `decision` stands in for the one on file, as a preview."""
        return self.reader.read(row, decision)

    def clips(self) -> Iterator[Clip | BrokenRow]:
        """Like iterating, but a row that has a text is a `Clip` even if it is not usable."""
        row, usage = None, Usage()
        for row in self.manifest:
            clip = usage.read(row, self.reader)
            if usage.counts:
                self.count(usage)
                usage = Usage()
            yield clip
        if row is None:
            raise FileError("has no rows", self.manifest.path)

    def __iter__(self) -> Iterator[Clip | BrokenRow]:
        for clip in self.clips():
            if isinstance(clip, Clip) and clip.usable:
                yield clip
            else:
                yield self.rejected(clip.rejection if isinstance(clip, Clip) else clip)

    def in_batches(
        self, work: Callable[[Iterator[Clip | BrokenRow]], Result], jobs: int
    ) -> Generator[Result, None, None]:
        """What `work`, which must pickle, makes of each run of `clips`. It runs in `jobs` processes, or all for 0."""
        records = batches(self.manifest.records(), lambda record: len(record.raw))
        usage = None
        with closing(ordered_map(partial(_work_on, self.manifest.layout, self.reader, work), records, jobs)) as results:
            for result, usage in results:
                self.count(usage)
                yield result
        if usage is None:
            raise FileError("has no rows", self.manifest.path)

    def rejected(self, row: BrokenRow) -> BrokenRow:
        """Give back a row that cannot be used, or stop the run at it if that was asked for."""
        if self.errors == "raise" and getattr(row.reason, "code", "") != "excluded":
            raise FileError(row.reason, self.manifest.path, row.line)
        return row

    def count(self, usage: Usage) -> None:
        """Take note of some more rows. A decision that fits two recordings raises a `FileError`."""
        self._usage.counts.update(usage.counts)
        for file, key, recording, line in usage.decided:
            first_recording, first_line = self._first_use.setdefault((file, key), (recording, line))
            if recording[0] != first_recording[0]:
                raise FileError(
                    f"line {first_line} is another recording with the id {key[0]!r} and this text, "
                    f"and {file} does not say which it corrects: give each its own id",
                    self.manifest.path,
                    line,
                )

    @property
    def counts(self) -> Counter[str]:
        """Of the rows so far: `decided`, with an `unlisted` speaker, and with a `stale` label."""
        return self._usage.counts

    @property
    def unused_decisions(self) -> list[RowKey]:
        """Those of this manifest whose row has not come with the text that was reviewed."""
        return sorted(key for key in self.decisions or () if (self.files.corrections, key) not in self._first_use)

    def notes(self) -> list[str]:
        """What decided the readings and what deserves a look, for the user, once the rows have been read."""
        manifest, columns, counts, unused = self.manifest, self.manifest.columns, self.counts, self.unused_decisions
        rows = {name: counted(counts[name], "row") for name in ("decided", "unlisted", "stale")}
        files = " and ".join(dict.fromkeys(file for file, _ in self._first_use))
        notes = [
            f"Read {manifest.name} as {manifest.format}, with the text in column {columns.text}.",
            manifest.title
            and f"Left out {counted(len(manifest.title), 'line')} above the header, from {manifest.title[0][:40]!r}.",
            *self._notes,
            self.record and f"Carried over the settings, lexicons and review of labelling from {self.record.path}.",
            columns.reading and f"Used the readings in column {columns.reading}.",
            columns.accent
            and f"Took each row's accent from column {columns.accent}; --accent-column {NO_COLUMN} leaves it out.",
            *(f"Used the reviewed words in {os.path.relpath(file)}." for file in self.reader.reviewed_words),
            *(f"Used what was heard, from {file.path}." for file in self.reader.heard),
            counts["decided"] and f"Followed the review of {rows['decided']}, from {files}.",
            counts["stale"] and f"Read {rows['stale']} again, whose text has changed since labelling.",
            unused
            and f"Warning: the review is unused for {counted(len(unused), 'row')}, now changed or gone: "
            f"{some_of([name or text for name, text in unused])}.",
            counts["unlisted"]
            and f"Warning: {self.speaker_table} lacks the speaker of {rows['unlisted']}, read in the default accent.",
        ]
        return [note for note in notes if isinstance(note, str) and note]

    def _open(
        self, path: FilePath, frontend: Frontend, on_read: OnRead | None, labels: bool
    ) -> tuple[Manifest, LabelRecord | None]:
        """The manifest, and the record beside it if that is of these rows."""
        given: dict[str, Any] = {"encoding": frontend.settings.encoding, "language": frontend.language}
        given |= {name: value for name, value in self._options.items() if value and name in _MANIFEST_OPTIONS}
        if record := LabelRecord.beside(path):
            # A list without a header is declared by its record. A header may have been edited, so it is read again.
            declared: dict[str, Any] = {"format": record.list_format, "text_column": record.columns.text}
            for layout in declared, {}:
                with suppress(FileError):
                    manifest = Manifest(path, on_read=on_read, **(layout | given))
                    found = manifest.columns
                    if _take_columns(manifest, record) and record.is_of(manifest.sample()):
                        self._keep_asked_columns(manifest, record, found._asdict(), labels)
                        manifest.home_folders[:0] = record.audio_folders
                        return manifest, record
            self._notes.append(f"Warning: {record.path} is the record of another file, so it was not used.")
        return Manifest(path, on_read=on_read, **given), None

    def _keep_asked_columns(self, manifest: Manifest, record: LabelRecord, found: dict[str, Any], labels: bool) -> None:
        asked = {role: name for role, name in found.items() if self._options.get(f"{role}_column")}
        other, own = found["reading"], manifest.columns.reading
        is_unsettled = labels and "reading" not in asked and self._options.get("readings") != "ignore"
        if is_unsettled and other not in (None, own) and _is_named_as_ours(other):
            raise OptionError(
                f"{manifest.name} has readings in {other} and labels in {own}: pass --reading-column {other} "
                f"to use the former, or --reading-column {own} to use the labels"
            )
        self._labels_column = own
        manifest.assign(**asked)

    def _uses(self, option: str) -> bool:
        return self.review or bool(self._options.get(option))

    def _review_files(self, path: FilePath) -> ReviewFiles:
        beside = ReviewFiles.beside(path)
        corrections, lexicon = self._options.get("corrections"), self._options.get("review_lexicon")
        return beside._replace(
            corrections=os.fspath(corrections or beside.corrections), lexicon=os.fspath(lexicon or beside.lexicon)
        )

    def _earlier_review(self, record: LabelRecord | None) -> tuple[ReviewFiles | None, LabelForm | None]:
        """The review of the manifest that this one was labelled from, even one made since; and our labels' form."""
        if not record:
            return None, None
        has_labels = self.manifest.columns.reading == self._labels_column
        sandhi = record.settings.sandhi
        form = LabelForm(record.settings.style, sandhi is True, sandhi == "both") if has_labels else None
        if not (self.review and record.source):
            return None, form
        beside = ReviewFiles.beside(record.source) if record.review else ("",) * 3
        files = ReviewFiles._make(used or usual for used, usual in zip(record.review_files, beside, strict=True))
        hashes = [file_hash(file) if os.path.isfile(file) else None for file in files]
        is_outdated = any(
            now not in (None, then) for now, then in zip(hashes, record.review_hashes or hashes, strict=True)
        )
        form = form and form._replace(outdated=is_outdated)
        record.present(record.review_files, "--no-review", needed=not self._has_labels_to_keep(form))
        return files, form

    def _has_labels_to_keep(self, form: LabelForm | None) -> bool:
        """Labels that are kept have the lexicons and decisions in them, so they can do without a file that is gone."""
        return bool(form and form.style in (STORED, "phonemes") and not form.outdated)

    def _as_labelled(self, frontend: Frontend, record: LabelRecord, form: LabelForm | None) -> Frontend:
        """The front end with the settings and files of labelling. What is chosen, or is not the default, stays."""
        asked, labelled = frontend.settings._asdict(), record.settings._asdict()
        default = frontend.settings.defaults._asdict()
        is_chosen = "language" in self._options.get("chosen", ()) or asked["language"] != default["language"]
        if is_chosen and (name := load_language(labelled["language"]).name) != frontend.language.name:
            raise FileError(f"was labelled in {name.title()}: pass --language {name}", self.manifest.path)
        carried = {
            name: value
            for name, value in labelled.items()
            if name not in (*_OF_OUTPUT, *self._options.get("chosen", ())) and asked[name] == default[name]
        }
        for name, option in _FILE_LISTS.items():
            files = record.present(labelled[name], option, needed=not (self._has_labels_to_keep(form) or asked[name]))
            carried[name] = (*(file for file in files if file not in asked[name]), *asked[name])
        if carried.get("model"):
            kept = record.present([carried["model"]], "--model", needed=not self._has_labels_to_keep(form))
            carried["model"] = next(iter(kept), None)
        frontend = frontend.with_options(**cast(Options, carried))
        if form and frontend.settings.accent != record.settings.accent:
            accent, encoding = frontend.language.part(Phonology).accent, frontend.settings.encoding
            if accent(frontend.settings.accent, encoding).name != accent(record.settings.accent, encoding).name:
                raise OptionError(
                    f"the manifest's readings are in the accent {record.settings.accent}: pass --readings ignore"
                )
        return frontend

    def _label_form(self, frontend: Frontend, recorded: LabelForm | None, readings: str) -> LabelForm:
        """How the readings are written: as is declared, or recorded, or else as the first rows agree with ours."""
        column = self.manifest.columns.reading
        if not column:
            return LabelForm(spoken=bool(self.record and self.record.settings.sandhi is True))
        form = recorded or LabelForm()
        if not recorded:
            notation = frontend.language.part(Notation)
            both = any(any(notation.spoken_tones(row.reading)) for row in self.manifest.sample())
            form = LabelForm(spoken=self._judge_readings(column, frontend) and not both, both=both)
        return form._replace(spoken=readings == "spoken") if readings in ("citation", "spoken") else form

    def _judge_readings(self, column: str, frontend: Frontend) -> bool:
        """Whether a column has spoken tones. One that may be Mandarin's pinyin has to show that it is not."""
        fit, lead = agreement(self.manifest.sample(), frontend)
        if fit >= _OURS_ABOVE or self._options.get("reading_column") or _is_named_as_ours(column):
            return lead > 0
        if fit >= _FOREIGN_BELOW:
            raise FileError(
                f"column {column} may be in another language, such as Mandarin: "
                f"pass --reading-column {column} to use it, or --readings ignore",
                self.manifest.path,
            )
        self.manifest.assign(reading=None)
        self._notes.append(f"Left out column {column}, which is not in {frontend.language.name.title()}.")
        return False

    def _speaker_table(self, record: LabelRecord | None) -> str | None:
        named = self._options.get("speakers")
        # Labels do not tell their accent, so the table of labelling is always needed.
        tables = (
            [os.fspath(named)] if named else record.present([record.speakers], "--speakers", True) if record else []
        )
        if tables and not self.manifest.columns.speaker:
            raise FileError("the speaker table needs speakers: name the --speaker-column", self.manifest.path)
        return next(iter(tables), None)


def _work_on(
    layout: Layout, reader: ClipReader, work: Callable[[Iterator[Clip | BrokenRow]], Result], records: list[Record]
) -> tuple[Result, Usage]:
    usage = Usage()
    return work(usage.read(row, reader) for row in map(layout.parse, records)), usage


def _is_named_as_ours(column: str) -> bool:
    return plain_name(column).endswith(STORED)


def _take_columns(manifest: Manifest, record: LabelRecord) -> bool:
    """Give the columns the roles that they had in labelling. Says whether the labels' column is there."""
    names = {plain_name(name): name for name in manifest.layout.names}
    roles = {role: names.get(plain_name(name)) for role, name in record.columns._asdict().items() if name}
    manifest.assign(**({"accent": None} | {role: name for role, name in roles.items() if name}))
    return bool(roles["reading"])


def read_speakers(path: FilePath, frontend: Frontend) -> dict[str, str]:
    """The accent of each speaker that has one, from the columns `speaker` and `accent`."""
    load, encoding = frontend.language.part(Phonology).accent, frontend.settings.encoding
    accents: dict[str, str] = {}
    for line, cells in read_table(path, ("speaker", "accent"), encoding=encoding):
        speaker, accent = cells["speaker"], cells["accent"]
        if not accent:
            continue
        try:
            name = load(accent, encoding).name
        except TeochewError as error:
            raise FileError(str(error), path, line) from None
        if not speaker:
            raise FileError("the speaker is missing", path, line)
        if load(earlier := accents.setdefault(speaker, accent), encoding).name != name:
            raise FileError(f"{speaker} has the accent {accent} here but {earlier} above", path, line)
    if not accents:
        raise FileError("gives no speaker an accent", path)
    return accents
