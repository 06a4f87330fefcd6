"""`export_corpus`: a manifest in, and a folder of one trainer's files out."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

from teochew_frontend import bundled
from teochew_frontend.corpus.clips import Clip, ClipOptions, Clips
from teochew_frontend.corpus.export import diamoe, kaldi, lists, mfa, singing, word2ph
from teochew_frontend.corpus.export.exporter import Exporter
from teochew_frontend.corpus.export.folder import atomic_folder
from teochew_frontend.corpus.export.items import Pronouncer
from teochew_frontend.corpus.labelling import _write_rejects
from teochew_frontend.corpus.rows import BrokenRow
from teochew_frontend.errors import FileError, check_option
from teochew_frontend.files import FilePath, read_lines
from teochew_frontend.frontend import Frontend
from teochew_frontend.memo import Memo
from teochew_frontend.version import __version__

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
RECORD_VERSION = 1

_MOST_EXAMPLES = 5


@dataclass
class ExportSummary:
    """What a run did. Every row of the manifest is either `exported` or `rejected`."""

    clips: Clips
    """The manifest, and the reviewed readings that were used."""
    rejects: str
    """The rejects file, which exists only if a row was rejected."""
    exported: int = 0
    rejected: int = 0
    missing_audio: int = 0
    """Audio files that the export links to or names, but that were not found."""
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
    pronouncers = Memo(partial(Pronouncer, sandhi=bool(clips.frontend.settings.sandhi)))
    summary = ExportSummary(clips, os.path.join(output, REJECTS))
    try:
        with (
            atomic_folder(os.fspath(output)) as folder,
            closing(TARGETS[to](folder, clips.manifest, vocabulary, max_length)) as exporter,
        ):
            for clip in clips:
                if reject := clip if isinstance(clip, BrokenRow) else _export(clip, pronouncers, exporter):
                    _write_rejects(folder.stream(REJECTS), [reject])
                    summary.rejected += 1
                    summary.examples += [reject][: _MOST_EXAMPLES - len(summary.examples)]
                else:
                    summary.exported += 1
            if not summary.exported:
                line, reason, _ = summary.examples[0]
                raise FileError(f"no row can be exported, starting with {clips.manifest.name}:{line}: {reason}")
            exporter.finish()
            summary.missing_audio = exporter.missing_audio
            folder.write_record(_record(to, summary))
    except sqlite3.OperationalError as error:
        raise FileError(f"the clips' names cannot be kept in a temporary file: {error}") from error
    return summary


def _export(clip: Clip, pronouncers: Mapping[str, Pronouncer], exporter: Exporter) -> BrokenRow | None:
    try:
        exporter.add(pronouncers[clip.accent].item(clip))
    except FileError as error:
        return BrokenRow(clip.row.line, str(error), clip.row.raw)
    return None


def _record(target: str, summary: ExportSummary) -> dict[str, Any]:
    clips = summary.clips
    return {
        "format": "tcfe-export-record",
        "version": RECORD_VERSION,
        "target": target,
        "package_version": __version__,
        "data_version": bundled.manifest()["data_version"],
        "fingerprint": clips.frontend.fingerprint,
        "settings": clips.frontend.settings._asdict(),
        "input": {"path": clips.manifest.name, "reading_column": clips.reading_column},
        "corrections": clips.corrections,
        "rows": {"exported": summary.exported, "rejected": summary.rejected},
    }
