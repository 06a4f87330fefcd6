"""`label_manifest`: a manifest in, and the same manifest with readings out."""

from __future__ import annotations

import json
import os
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from teochew_frontend.corpus.batches import BatchLabeller, LabelledBatch, batches
from teochew_frontend.corpus.detection import format_of_name
from teochew_frontend.corpus.manifest import Manifest, ManifestOptions
from teochew_frontend.corpus.outputs import output_files, record_path, reject_line, rejects_path, run_record
from teochew_frontend.corpus.parallel import ordered_map
from teochew_frontend.corpus.preparation import Account, Preparer, SideFiles
from teochew_frontend.corpus.rows import BrokenRow
from teochew_frontend.corpus.wording import MOST_NAMED
from teochew_frontend.corpus.writers import writer_for
from teochew_frontend.errors import FileError, check_option
from teochew_frontend.files import FilePath, check_targets
from teochew_frontend.frontend import Frontend

if TYPE_CHECKING:
    from typing_extensions import Unpack

ERROR_POLICIES = ("reject", "keep", "ignore", "raise")


@dataclass
class LabelSummary:
    """What a run did. Every row of the manifest is either `labelled` or `rejected`."""

    account: Account
    output_columns: list[str]
    rejects: str
    """The rejects file, which exists only if a row was rejected."""
    labelled: int = 0
    rejected: int = 0
    incomplete: int = 0
    """Labelled rows with unreadable text, which `errors="keep"` and `"ignore"` let through."""
    examples: list[BrokenRow] = field(default_factory=list)
    """The first few rejected or incomplete rows."""

    def add(self, batch: LabelledBatch) -> None:
        self.labelled += len(batch.lines)
        self.rejected += len(batch.rejects)
        self.incomplete += len(batch.incomplete)
        self.account.add(batch.usage)
        self.examples += sorted(batch.rejects + batch.incomplete)[: MOST_NAMED - len(self.examples)]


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
    files = SideFiles.of(path, speakers, corrections, review_lexicon, review)
    frontend = files.with_reviewed_words(frontend or Frontend())
    frontend = frontend.with_options(errors="ignore" if errors == "ignore" else "keep")
    rejects = os.fspath(rejects or rejects_path(output))
    check_targets([output, rejects, record_path(output)], [path, *files, *frontend.settings.files])

    manifest = Manifest(path, on_read=on_read, **options)
    column = str(output_column or frontend.settings.style)
    columns = [column, f"{column}_confidence"] if confidence else [column]
    writer = writer_for(manifest.layout, _output_format(manifest, output), columns, replace=bool(output_column))
    preparer = Preparer(manifest, files)
    preparer.corrections.check_source(frontend.settings.source, manifest.name)
    work = BatchLabeller(manifest.layout, writer, frontend, preparer, confidence, errors in ("keep", "ignore"))
    summary = LabelSummary(Account(manifest, files, preparer.corrections), writer.columns, rejects)

    results = ordered_map(work, batches(manifest.records()), jobs)
    with output_files(output, writer.header, rejects) as (stream, beside), closing(results):
        for batch in results:
            stream.write("".join(batch.lines))
            for row in batch.rejects:
                if errors == "raise":
                    raise FileError(f"{manifest.name}:{row.line}: {row.reason}")
                beside.add(rejects, reject_line(row))
            summary.add(batch)
        if not summary.labelled + summary.rejected:
            raise FileError(f"{manifest.name}: has no rows")
        beside.add(record_path(output), json.dumps(_record(frontend, errors, summary, output), indent=2))
    return summary


def _output_format(manifest: Manifest, output: FilePath) -> str:
    """The manifest's own, unless the output is named for another. LJSpeech's pipe list is called metadata.csv."""
    named = format_of_name(output)
    return named if named and named not in ("kaldi", format_of_name(manifest.path)) else manifest.format


def _record(frontend: Frontend, errors: str, summary: LabelSummary, output: FilePath) -> dict[str, Any]:
    account, manifest = summary.account, summary.account.manifest
    return run_record("label", frontend, errors) | {
        "folder": os.path.dirname(os.path.abspath(output)),
        "input": {
            "path": manifest.name,
            "format": manifest.format,
            "columns": manifest.columns._asdict(),
            "audio_folders": manifest.home_folders,
        },
        **{name: file and os.path.abspath(file) for name, file in account.files._asdict().items()},
        "output_columns": summary.output_columns,
        "rows": {
            "labelled": summary.labelled,
            "rejected": summary.rejected,
            "incomplete": summary.incomplete,
            "corrected": account.corrected,
            "unlisted_speakers": account.unlisted_speakers,
        },
    }
