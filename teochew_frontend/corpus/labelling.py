"""`label_manifest`: a manifest in, and the same manifest with readings out."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, TextIO

from teochew_frontend import bundled
from teochew_frontend.corpus.batches import BatchLabeller, LabelledBatch, batches
from teochew_frontend.corpus.corrections import Corrections, RowKey, corrections_path, review_lexicon_path
from teochew_frontend.corpus.detection import format_of_name
from teochew_frontend.corpus.manifest import Manifest, ManifestOptions
from teochew_frontend.corpus.parallel import ordered_map, usable_cores
from teochew_frontend.corpus.rows import BrokenRow, Columns
from teochew_frontend.corpus.speakers import read_speakers
from teochew_frontend.corpus.writers import json_line, writer_for
from teochew_frontend.errors import FileError, OptionError, check_option
from teochew_frontend.files import STANDARD_INPUT, FilePath, atomic_write
from teochew_frontend.files.atomic import is_special
from teochew_frontend.frontend import Frontend
from teochew_frontend.version import __version__

if TYPE_CHECKING:
    from typing_extensions import Unpack

ERROR_POLICIES = ("reject", "keep", "ignore", "raise")
RECORD_VERSION = 1

_MOST_EXAMPLES = 5


@dataclass
class LabelSummary:
    """What a run did. Every row of the manifest is either `labelled` or `rejected`."""

    format: str
    columns: Columns
    output_columns: list[str]
    title: list[str]
    """Lines above the header, which are left out."""
    rejects: str
    """The rejects file, which exists only if a row was rejected."""
    corrections: str | None
    review_lexicon: str | None
    speakers: str | None
    labelled: int = 0
    rejected: int = 0
    incomplete: int = 0
    """Labelled rows with unreadable text, which `errors="keep"` and `"ignore"` let through."""
    corrected: int = 0
    unlisted_speakers: int = 0
    """Rows read in the default accent because the speaker table lacks their speaker."""
    examples: list[BrokenRow] = field(default_factory=list)
    """The first few rejected or incomplete rows."""
    stale_corrections: list[RowKey] = field(default_factory=list)
    """Corrected rows that the manifest no longer has with that text."""

    def _count(self, batch: LabelledBatch) -> None:
        self.labelled += len(batch.lines)
        self.rejected += len(batch.rejects)
        self.incomplete += len(batch.incomplete)
        self.corrected += len(batch.corrected)
        self.unlisted_speakers += batch.unlisted_speakers
        self.examples += sorted(batch.rejects + batch.incomplete)[: _MOST_EXAMPLES - len(self.examples)]


def label_manifest(
    path: FilePath,
    output: FilePath,
    frontend: Frontend | None = None,
    *,
    output_column: str | int | None = None,
    confidence: bool = False,
    errors: str = "reject",
    rejects: FilePath | None = None,
    speakers: FilePath | None = None,
    corrections: FilePath | None = None,
    review_lexicon: FilePath | None = None,
    review: bool = True,
    jobs: int = 1,
    on_read: Callable[[int], object] | None = None,
    **options: Unpack[ManifestOptions],
) -> LabelSummary:
    """Write the manifest at `path` to `output` with a reading in each row, and a record of the run beside it.

    The options are those of `tcfe corpus label`, and `errors` takes the place of the front end's. With `review`, the
    corrections and the lexicon beside the manifest are used unless others are named. `jobs=0` uses every core.
    `on_read` is told of each block of bytes that is read. If anything is raised, no file has changed.
    """
    check_option("errors", errors, ERROR_POLICIES)
    if jobs < 0:
        raise OptionError(f"jobs must be 0, for every core, or more, not {jobs}")
    corrections = _named_or_beside(corrections, corrections_path(path), review)
    review_lexicon = _named_or_beside(review_lexicon, review_lexicon_path(path), review)
    frontend = _for_labelling(frontend or Frontend(), errors, review_lexicon)
    output = os.fspath(output)
    rejects = os.fspath(rejects or f"{output}.rejects.jsonl")
    record = f"{output}.meta.json"
    _check_targets([output, rejects, record], [path, speakers, corrections, *frontend.settings.files])

    manifest = Manifest(path, on_read=on_read, **options)
    if speakers and not manifest.columns.speaker:
        raise FileError(f"{manifest.name}: the speaker table needs a speaker in each row: name the --speaker-column")
    column = str(output_column or frontend.settings.style)
    columns = [column, f"{column}_confidence"] if confidence else [column]
    work = BatchLabeller(
        manifest.layout,
        writer_for(manifest.layout, _output_format(manifest, output), columns, replace=bool(output_column)),
        frontend,
        Corrections.load(corrections) if corrections else Corrections(),
        read_speakers(speakers) if speakers else None,
        confidence,
        keep_incomplete=errors in ("keep", "ignore"),
    )
    used_files = corrections, review_lexicon, os.fspath(speakers) if speakers else None
    summary = LabelSummary(manifest.format, manifest.columns, work.writer.columns, manifest.title, rejects, *used_files)

    # The output is put in place first, and only once every file's content has reached the disk.
    with ExitStack() as side_files, atomic_write(output) as stream:
        open_beside = cache(lambda side_path: side_files.enter_context(atomic_write(side_path)))
        if work.writer.header is not None:
            stream.write(work.writer.header + "\n")
        unused = set(work.corrections)
        with closing(ordered_map(work, batches(manifest.records()), jobs or usable_cores())) as results:
            for batch in results:
                if batch.rejects and errors == "raise":
                    raise FileError(f"{manifest.name}:{batch.rejects[0].line}: {batch.rejects[0].reason}")
                stream.write("".join(batch.lines))
                if batch.rejects:
                    _write_rejects(open_beside(rejects), batch.rejects)
                unused.difference_update(batch.corrected)
                summary._count(batch)
        if not summary.labelled + summary.rejected:
            raise FileError(f"{manifest.name}: has no rows")
        summary.stale_corrections = sorted(unused)
        _write_record(open_beside(record), manifest, frontend, errors, summary)
    if not summary.rejected and os.path.isfile(rejects):
        os.unlink(rejects)
    return summary


def _named_or_beside(named: FilePath | None, beside: str, look: bool) -> str | None:
    if named:
        return os.fspath(named)
    return beside if look and os.path.isfile(beside) else None


def _for_labelling(frontend: Frontend, errors: str, review_lexicon: str | None) -> Frontend:
    lexicons = (*frontend.settings.lexicons, *filter(None, [review_lexicon]))
    return frontend.with_options(errors="ignore" if errors == "ignore" else "keep", lexicons=lexicons)


def _check_targets(targets: list[str], sources: Iterable[FilePath | None]) -> None:
    taken = {os.path.realpath(source) for source in sources if source}
    for target in targets:
        if target == STANDARD_INPUT or is_special(target):
            raise OptionError(f"{target}: name a regular file to write to")
        if os.path.realpath(target) in taken:
            raise OptionError(f"{target}: this run reads or writes that file already, so name another")
        taken.add(os.path.realpath(target))


def _output_format(manifest: Manifest, output: str) -> str:
    """The manifest's own, unless the output is named for another. LJSpeech's pipe list is called metadata.csv."""
    named = format_of_name(output)
    return named if named and named not in ("kaldi", format_of_name(manifest.path)) else manifest.format


def _write_rejects(stream: TextIO, rows: Iterable[BrokenRow]) -> None:
    stream.writelines(json_line({"line": row.line, "reason": row.reason, "row": row.raw}) + "\n" for row in rows)
    stream.flush()


def _write_record(stream: TextIO, manifest: Manifest, frontend: Frontend, errors: str, summary: LabelSummary) -> None:
    counts = "labelled", "rejected", "incomplete", "corrected", "unlisted_speakers"
    record = {
        "format": "tcfe-label-record",
        "version": RECORD_VERSION,
        "package_version": __version__,
        "data_version": bundled.manifest()["data_version"],
        "fingerprint": frontend.fingerprint,
        "settings": frontend.settings._asdict() | {"errors": errors},
        "input": {"path": manifest.name, "format": manifest.format, "columns": manifest.columns._asdict()},
        "speakers": summary.speakers,
        "corrections": summary.corrections,
        "output_columns": summary.output_columns,
        "rows": {name: getattr(summary, name) for name in counts},
    }
    stream.write(json.dumps(record, indent=2) + "\n")
    stream.flush()
