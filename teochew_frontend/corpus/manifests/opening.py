"""Settling how a manifest is read, from the options, its label record and its first rows."""

from __future__ import annotations

import os
from collections.abc import Collection
from contextlib import suppress
from typing import Any, NamedTuple, cast

from teochew_frontend.corpus.manifests.labels import Notation
from teochew_frontend.corpus.manifests.layouts import plain_name
from teochew_frontend.corpus.manifests.manifest import Manifest, ManifestOptions
from teochew_frontend.corpus.manifests.reader import LabelForm, agreement
from teochew_frontend.corpus.manifests.records import LabelRecord
from teochew_frontend.corpus.manifests.tags import BRACKETS
from teochew_frontend.errors import FileError, OptionError, TeochewError, check_option
from teochew_frontend.files import FilePath, read_table
from teochew_frontend.files.lines import OnRead
from teochew_frontend.files.outputs import file_hash
from teochew_frontend.frontend import Frontend
from teochew_frontend.language import load_language
from teochew_frontend.options import Options
from teochew_frontend.phonology import STORED, Phonology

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


class OpenedManifest:
    """A manifest, and the settings and side files that go with it. Without `labels`, its own count for nothing."""

    def __init__(
        self, path: FilePath, frontend: Frontend, options: CorpusOptions, on_read: OnRead | None, labels: bool
    ) -> None:
        for option in options:
            check_option("option", option, CorpusOptions.__annotations__)
        self.readings = options.get("readings", "auto")
        """Which tones the manifest's own readings are declared to have."""
        check_option("readings", self.readings, READINGS)
        if options.get("encoding"):
            frontend = frontend.with_options(encoding=options["encoding"])
        self._options, self.review = options, options.get("review", True)
        self.notes: list[str] = []
        self._labels_column: str | None = None
        self.manifest, record = self._open(path, frontend, on_read, labels)
        self.record = record = record if labels else None
        """That of labelling, if its settings and files are carried over."""
        if self.readings == "ignore" or not labels:
            self.manifest.assign(reading=None)
        self.errors = options.get("errors") or ("ignore" if record and record.settings.errors == "ignore" else "reject")
        check_option("errors", self.errors, ERROR_POLICIES)
        self.brackets = options.get("brackets") or (record and record.brackets) or BRACKETS[0]
        check_option("brackets", self.brackets, BRACKETS)
        self.files = self._review_files(path)
        """Where this manifest's decisions are, or would be."""
        self.earlier, form = self._earlier_review(record)
        frontend = self._as_labelled(frontend, record, form) if record else frontend
        self.form = self._label_form(frontend, form, self.readings)
        frontend = frontend.with_options(errors="keep" if self.errors == "keep" else "ignore")
        self.frontend = frontend.with_options(sandhi=True) if self.form.spoken else frontend
        """It lacks the reviewed words."""
        self.speaker_table = self._speaker_table(record)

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
            self.notes.append(f"Warning: {record.path} is the record of another file, so it was not used.")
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

    def uses(self, option: str) -> bool:
        """Whether a file of the review is read: it is if it is named, even with the review switched off."""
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
        self.notes.append(f"Left out column {column}, which is not in {frontend.language.name.title()}.")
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
