"""`export_corpus`: a manifest in, and a folder of one trainer's files out."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

from teochew_frontend.corpus.clips import Clip, ClipOptions, Clips
from teochew_frontend.corpus.doubt import problem_with
from teochew_frontend.corpus.export import diamoe, kaldi, lists, mfa, singing, word2ph
from teochew_frontend.corpus.export.exporter import Exporter
from teochew_frontend.corpus.export.folder import atomic_folder
from teochew_frontend.corpus.export.items import Pronouncer
from teochew_frontend.corpus.export.segments import Segments
from teochew_frontend.corpus.outputs import reject_line, run_record
from teochew_frontend.corpus.preparation import Account
from teochew_frontend.corpus.rows import BrokenRow
from teochew_frontend.corpus.wording import MOST_NAMED
from teochew_frontend.errors import FileError, check_option
from teochew_frontend.files import FilePath, read_lines
from teochew_frontend.frontend import Frontend
from teochew_frontend.memo import Memo

if TYPE_CHECKING:
    from typing_extensions import Unpack

TARGETS: dict[str, type[Exporter]] = {
    "mfa": mfa.Mfa,
    "kaldi": kaldi.Kaldi,
    "icefall": kaldi.Kaldi,
    "icefall-tts": lists.IcefallTts,
    "diamoe": diamoe.DiaMoe,
    "diffsinger": singing.DiffSinger,
    "opencpop": singing.DiffSinger,
    "gpt-sovits": word2ph.GptSovits,
    "bert-vits2": word2ph.BertVits2,
    "piper": lists.Piper,
    "ctc": lists.Ctc,
    "ljspeech": lists.LjSpeech,
    "vits": lists.Vits,
}
REJECTS = "rejects.jsonl"


@dataclass
class ExportSummary:
    """What a run did. Every row of the manifest is either `exported` or `rejected`."""

    account: Account
    reading_column: str | None
    """The column whose readings were used."""
    rejects: str
    """The rejects file, which exists only if a row was rejected."""
    exported: int = 0
    rejected: int = 0
    incomplete: int = 0
    """Exported rows that lack their unreadable text, which `errors="ignore"` lets through."""
    missing_audio: int = 0
    """Audio files that the export links to or names, but that were not found."""
    missing_examples: list[str] = field(default_factory=list)
    """The lines and paths of the first few."""
    examples: list[BrokenRow] = field(default_factory=list)
    """The first few rejected rows."""


def export_corpus(
    path: FilePath,
    output: FilePath,
    to: str,
    frontend: Frontend | None = None,
    *,
    vocab: FilePath | None = None,
    max_length: int | None = None,
    on_read: Callable[[int], object] | None = None,
    **options: Unpack[ClipOptions],
) -> ExportSummary:
    """Write the files that the trainer `to` takes into the folder `output`, with a record of the run.

    The options are those of `tcfe corpus export`. `on_read` is told of each block of bytes that is read. If anything is
    raised, no file has changed.
    """
    check_option("target", to, TARGETS)
    vocabulary = {token for line in read_lines(vocab) for token in line.split()[:1]} if vocab else None
    clips = Clips(path, frontend, on_read, **options)
    segments = Segments(clips.manifest, clips.sample)
    pronouncers = Memo(partial(Pronouncer, sandhi=bool(clips.frontend.settings.sandhi), segments=segments))
    summary = ExportSummary(clips.account, clips.reading_column, os.path.join(output, REJECTS))
    try:
        with (
            atomic_folder(os.fspath(output)) as folder,
            closing(TARGETS[to](folder, clips.manifest, vocabulary, max_length)) as exporter,
        ):
            for clip in clips:
                if (
                    reject := clip
                    if isinstance(clip, BrokenRow)
                    else _export(clip, pronouncers, exporter, clips.errors)
                ):
                    clips.check(reject)
                    folder.add(REJECTS, reject_line(reject))
                    summary.rejected += 1
                    summary.examples += [reject][: MOST_NAMED - len(summary.examples)]
                else:
                    summary.exported += 1
                    summary.incomplete += isinstance(clip, Clip) and bool(clip.unknown or clip.tags)
            if not summary.exported:
                line, reason, _ = summary.examples[0]
                raise FileError(f"no row can be exported, starting with {clips.manifest.name}:{line}: {reason}")
            exporter.finish()
            summary.missing_audio, summary.missing_examples = exporter.missing_audio, exporter.missing_examples
            folder.write_record(_record(to, clips, summary))
    except sqlite3.OperationalError as error:
        raise FileError(f"the clips' names cannot be kept in a temporary file: {error}") from error
    return summary


def _export(clip: Clip, pronouncers: Mapping[str, Pronouncer], exporter: Exporter, errors: str) -> BrokenRow | None:
    try:
        item = pronouncers[clip.accent].item(clip)
        if problem := problem_with(clip.row.text, "".join(item.reading), [] if errors == "ignore" else clip.unknown):
            raise FileError(problem)
        if item.segment and not exporter.takes_segments:
            raise FileError(
                f"the clip is a part of {item.audio}, from {item.segment.start:g} s, but this trainer takes whole "
                "files: cut the audio first, or export to kaldi or ctc"
            )
        exporter.add(item)
    except FileError as error:
        return BrokenRow(clip.row.line, str(error), clip.row.raw)
    return None


def _record(target: str, clips: Clips, summary: ExportSummary) -> dict[str, Any]:
    return run_record("export", clips.frontend, clips.errors) | {
        "target": target,
        "input": {"path": summary.account.manifest.name, "reading_column": summary.reading_column},
        "corrections": summary.account.files.corrections,
        "rows": {"exported": summary.exported, "rejected": summary.rejected, "incomplete": summary.incomplete},
    }
