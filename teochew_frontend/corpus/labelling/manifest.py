"""`label_manifest`: a manifest in, and the same manifest with readings out."""

from __future__ import annotations

import json
import os
from array import array
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from teochew_frontend.corpus.labelling.writers import Writer, writer_for
from teochew_frontend.corpus.manifests import BrokenRow, Clip, Corpus, CorpusOptions, Manifest, RowError
from teochew_frontend.corpus.manifests.layouts import format_of_name
from teochew_frontend.corpus.manifests.records import (
    packed,
    record_path,
    rejects_path,
    relative_to,
    row_hash,
    run_record,
)
from teochew_frontend.corpus.wording import MOST_NAMED
from teochew_frontend.errors import FileError
from teochew_frontend.files import FilePath, Outputs
from teochew_frontend.files.json_lines import json_line
from teochew_frontend.files.lines import OnRead
from teochew_frontend.files.outputs import file_hash
from teochew_frontend.files.tables import is_workbook
from teochew_frontend.frontend import Frontend
from teochew_frontend.options import check_script

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass
class LabelSummary:
    """What a run did. Every row of the manifest is either `labelled` or `rejected`."""

    corpus: Corpus = field(compare=False, repr=False)
    output_columns: list[str]
    rejects: str
    """The rejects file, which exists only if a row was rejected."""
    labelled: int = 0
    rejected: int = 0
    incomplete: int = 0
    """Labelled rows with a problem that `errors="keep"` or `"ignore"` let through."""
    examples: list[BrokenRow] = field(default_factory=list)
    """The first few rejected or incomplete rows."""


def label_manifest(
    path: FilePath,
    output: FilePath,
    frontend: Frontend | None = None,
    *,
    output_column: str | int | None = None,
    confidence: bool = False,
    normalized: bool = False,
    standardized: bool = False,
    script: str | None = None,
    rejects: FilePath | None = None,
    force: bool = False,
    jobs: int = 1,
    on_read: OnRead | None = None,
    **options: Unpack[CorpusOptions],
) -> LabelSummary:
    """Write the manifest at `path` to `output` with a reading in each row, and a record of the run beside it.

    The options are those of `tcfe corpus label`, and `errors` takes the place of the front end's. `jobs=0` uses every
    core. `on_read` is told of each block of bytes that is read. If anything is raised, no file has changed.
    """
    check_script(script, standardized)
    corpus = Corpus(path, frontend, on_read=on_read, labels=False, **options)
    manifest, rejects = corpus.manifest, os.fspath(rejects or rejects_path(output))
    outputs = Outputs(output, rejects, record_path(output), inputs=corpus.inputs, force=force)
    column = str(output_column or corpus.frontend.settings.style)
    added = [column, *[f"{column}_confidence"] * confidence, *["normalized"] * normalized]
    added += ["standardized"] * standardized
    format = _output_format(manifest, output)
    writer = writer_for(manifest.layout, format, added, bool(output_column), copy=not is_workbook(path))
    summary, hashes = LabelSummary(corpus, writer.added, rejects), array("Q")
    record = _record(corpus, writer, os.path.dirname(os.path.abspath(output)))

    results = corpus.in_batches(_BatchLabeller(writer, confidence, normalized, standardized, script), jobs)
    with outputs, closing(results):
        stream = outputs.open(output)
        stream.write("" if writer.header is None else writer.header + "\n")
        for batch in results:
            stream.write("".join(batch.lines))
            for row in map(corpus.rejected, batch.rejects):
                outputs.open(rejects).write(json_line(row.to_dict()) + "\n")
            hashes += batch.hashes
            summary.labelled += len(batch.lines)
            summary.rejected += len(batch.rejects)
            summary.incomplete += len(batch.incomplete)
            summary.examples += sorted(batch.rejects + batch.incomplete)[: MOST_NAMED - len(summary.examples)]
        _check_some_labelled(summary, output)
        counts = {name: getattr(summary, name) for name in ("labelled", "rejected", "incomplete")}
        counts |= {"corrected": corpus.counts["decided"], "unlisted_speakers": corpus.counts["unlisted"]}
        json.dump(record | {"rows": counts, "hashes": packed(hashes)}, outputs.open(record_path(output)), indent=2)
    return summary


def _check_some_labelled(summary: LabelSummary, output: FilePath) -> None:
    path = summary.corpus.manifest.path
    if not summary.labelled and os.path.exists(output) and os.path.getsize(output):
        line, reason, _ = summary.examples[0]
        raise FileError(f"{reason}. No row could be labelled, so {os.fspath(output)} stays as it was", path, line)


def _output_format(manifest: Manifest, output: FilePath) -> str:
    """The manifest's own, unless the output is named for another. LJSpeech's pipe list is called metadata.csv."""
    named = format_of_name(output)
    return named if named and named not in ("kaldi", format_of_name(manifest.path)) else manifest.format


def _record(corpus: Corpus, writer: Writer, folder: str) -> dict[str, Any]:
    """All but the counts, taken before the rows are read, since a review may go on meanwhile."""
    manifest, reader = corpus.manifest, corpus.reader
    is_used = corpus.decisions is not None, bool(reader.reviewed_words), bool(reader.heard)
    used = [file if uses and os.path.isfile(file) else None for file, uses in zip(corpus.files, is_used, strict=True)]

    def relative(path: str | None) -> Any:
        return relative_to(folder, os.path.abspath(path)) if path and os.path.exists(path) else None

    return run_record("label", corpus.frontend, corpus.errors, folder) | {
        "brackets": reader.brackets,
        "input": {
            "path": relative(manifest.path),
            "format": manifest.format,
            "columns": manifest.columns._asdict(),
            "audio_folders": [*filter(None, map(relative, manifest.home_folders))],
        },
        "output": {"list_format": writer.list_format, "columns": writer.columns._asdict()},
        "output_columns": writer.added,
        "speakers": relative(corpus.speaker_table),
        "review": corpus.review,
        **dict(zip(("corrections", "review_lexicon", "heard"), map(relative, used), strict=True)),
        "review_hashes": [file and file_hash(file) for file in used],
    }


@dataclass
class _Batch:
    lines: list[str] = field(default_factory=list)
    hashes: array[int] = field(default_factory=lambda: array("Q"))
    rejects: list[BrokenRow] = field(default_factory=list)
    incomplete: list[BrokenRow] = field(default_factory=list)


@dataclass(frozen=True)
class _BatchLabeller:
    """Turns clips into lines of output, which is the work that is sent to other processes."""

    writer: Writer
    confidence: bool
    normalized: bool
    standardized: bool
    script: str | None

    def __call__(self, clips: Iterable[Clip | BrokenRow]) -> _Batch:
        batch = _Batch()
        for clip in clips:
            if isinstance(clip, BrokenRow) or not clip.usable:
                batch.rejects.append(clip if isinstance(clip, BrokenRow) else clip.rejection)
                continue
            try:
                self._add(clip, batch)
            except RowError as error:
                batch.rejects.append(clip.rejection._replace(reason=error.problem))
        return batch

    def _add(self, clip: Clip, batch: _Batch) -> None:
        row = clip.row
        values: list[str | float] = [clip.reading]
        if self.confidence:
            values.append(0.0 if clip.problem else round(clip.confidence, 3))
        if self.normalized:
            values.append(clip.normalized)
        if self.standardized:
            values.append(clip.standardized(self.script))
        batch.lines.append(self.writer.spell(row, clip.text, values) + "\n")
        batch.hashes.append(row_hash(row.id or row.audio, clip.text, clip.reading))
        if clip.problem:
            batch.incomplete.append(clip.rejection)
