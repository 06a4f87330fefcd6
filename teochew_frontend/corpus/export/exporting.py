"""`export_corpus`: a manifest in, and a folder of one trainer's files out."""

from __future__ import annotations

import json
import marshal
import os
import shutil
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import count
from typing import TYPE_CHECKING

from teochew_frontend.corpus import audio
from teochew_frontend.corpus.export import tables
from teochew_frontend.corpus.export.entries import Batch, EntryMaker, ExportEntry
from teochew_frontend.corpus.export.speech import Spellings
from teochew_frontend.corpus.export.targets import SPEAKER_NUMBER, TARGETS
from teochew_frontend.corpus.manifests import BrokenRow, Corpus, CorpusOptions, Manifest, RowError
from teochew_frontend.corpus.manifests.records import relative_to, run_record
from teochew_frontend.corpus.output_folder import OutputFolder, output_folder
from teochew_frontend.corpus.parallel import batches, ordered_map
from teochew_frontend.corpus.wording import MOST_NAMED
from teochew_frontend.errors import FileError, check_option
from teochew_frontend.files import FilePath, read_lines
from teochew_frontend.files.json_lines import json_line
from teochew_frontend.files.lines import OnRead, suffix_of
from teochew_frontend.files.tables import Record
from teochew_frontend.frontend import Frontend
from teochew_frontend.options import check_script

if TYPE_CHECKING:
    from typing_extensions import Unpack

RECORD, REJECTS = "export.json", "rejects.jsonl"

OnCut = Callable[[int, int], object]


@dataclass
class ExportSummary:
    """What a run did. Every row of the manifest is either `exported` or `rejected`."""

    corpus: Corpus
    rejects: str
    """The rejects file, which exists only if a row was rejected."""
    exported: int = 0
    rejected: int = 0
    incomplete: int = 0
    """Exported rows whose reading lacks their unreadable text, which `errors="ignore"` lets through."""
    converted: int = 0
    """Clips that were cut or converted into the folder."""
    missing_audio: int = 0
    """Audio files that the export names, but that were not found."""
    missing_examples: list[str] = field(default_factory=list)
    """The lines and paths of the first few."""
    examples: list[BrokenRow] = field(default_factory=list)
    """The first few rejected rows."""
    set_aside: str | None = None
    """Where an export of release 0.1.0 went, since its record cannot show that nobody changed it."""


def export_corpus(
    path: FilePath,
    output: FilePath,
    to: str,
    frontend: Frontend | None = None,
    *,
    vocab: FilePath | None = None,
    max_length: int | None = None,
    max_seconds: float | None = None,
    rate: int | None = None,
    role_tokens: bool = True,
    standardized: bool = False,
    script: str | None = None,
    force: bool = False,
    jobs: int = 1,
    on_read: OnRead | None = None,
    on_cut: OnCut | None = None,
    **options: Unpack[CorpusOptions],
) -> ExportSummary:
    """Write the files that the trainer `to` takes into the folder `output`, with a record of the run.

    The options are those of `tcfe corpus export`. `on_read` is told of each block of bytes that is read, and `on_cut`
    of how many more clips are cut, and of how many. If anything is raised, no file has changed.
    """
    check_option("target", to, TARGETS)
    audio.check_rate(rate)
    check_script(script, standardized)
    corpus = Corpus(path, frontend, on_read=on_read, **options)
    manifest, summary = corpus.manifest, ExportSummary(corpus, os.path.join(output, REJECTS))
    vocabulary = _read_vocabulary(vocab, options.get("encoding")) if vocab else None
    limits = vocabulary, max_length, max_seconds, rate, role_tokens, _has_parts(manifest)
    maker = EntryMaker(to, manifest, corpus.reader, os.path.realpath(output), *limits, standardized, script)
    try:
        with (
            output_folder(os.fspath(output), RECORD, force, filter(None, [*corpus.inputs, vocab])) as folder,
            closing(_Export(maker, folder, summary)) as export,
            closing(ordered_map(maker, batches(manifest.records(), lambda row: len(row.raw)), jobs)) as results,
        ):
            for batch in results:
                corpus.count(batch.usage)
                export.add(batch)
            export.finish(on_cut)
            folder.record = run_record("export", corpus.frontend, corpus.errors, folder.target) | {
                "target": to,
                "input": {
                    "path": relative_to(folder.target, os.path.abspath(path)) if os.path.isfile(path) else None,
                    "reading_column": manifest.columns.reading,
                },
                "options": {"max_length": max_length, "max_seconds": max_seconds, "rate": rate},
                "role_tokens": role_tokens,
                "standardized": standardized,
                "script": script,
                "rows": {name: getattr(summary, name) for name in ("exported", "rejected", "incomplete")},
            }
    except sqlite3.OperationalError as error:
        raise FileError(f"the clips cannot be kept in a temporary file: {error}") from error
    summary.set_aside = folder.set_aside
    return summary


def _read_vocabulary(path: FilePath, encoding: str | None) -> frozenset[str]:
    """The first word of each line, or the keys or items of a JSON file."""
    lines = read_lines(path, encoding)
    if suffix_of(path) != ".json":
        return frozenset(token for line in lines for token in line.split()[:1])
    text = "\n".join(lines)
    try:
        content = json.loads(text)
        return frozenset(content.get("phoneme_id_map", content) if isinstance(content, dict) else content)
    except (ValueError, TypeError, RecursionError) as error:
        raise FileError(f"is not a JSON list of tokens, or a map from them: {error}", path) from None


def _has_parts(manifest: Manifest) -> bool:
    for row in manifest.sample():
        with suppress(RowError, FileError):
            if manifest.times(row).start:
                return True
    return False


class _Export:
    """One run. A clip's lines wait until the audio is cut, since that can still fail."""

    def __init__(self, maker: EntryMaker, folder: OutputFolder, summary: ExportSummary) -> None:
        self._maker, self._target, self._folder, self._summary = maker, maker.target, folder, summary
        self._line_of: dict[str, int] = {}
        """The row that has each name, recording and place."""
        self._collected: set[object] = set()
        self._cuts: dict[tuple[audio.Recording, int | None], dict[audio.Cut, int]] = defaultdict(dict)
        self._has_parts = False
        # A database with no name lives in a temporary file, so the lines take no memory.
        self._waiting = sqlite3.connect("")
        self._waiting.execute("CREATE TABLE clips (line INTEGER PRIMARY KEY, name, content)")

    def close(self) -> None:
        self._waiting.close()

    def add(self, batch: Batch) -> None:
        self._collected |= batch.collected
        rows = []
        for record, made in zip(batch.records, batch.entries, strict=True):
            entry = made if isinstance(made, BrokenRow) else self._claimed(record, made)
            if isinstance(entry, BrokenRow):
                self._reject(entry)
                continue
            self._take_audio(entry, record.line)
            listed = entry.speaker, entry.audio, entry.start, entry.seconds
            content = listed, entry.lines, entry.place, entry.is_incomplete, record.raw
            rows.append((record.line, entry.name, marshal.dumps(content)))
        self._waiting.executemany("INSERT INTO clips VALUES (?, ?, ?)", rows)

    def _claimed(self, record: Record, entry: ExportEntry) -> ExportEntry | BrokenRow:
        """An entry with a name, a recording and a place that no earlier row has."""
        line_of = self._line_of
        heard = f"audio {entry.recording}{entry.part}" if self._target.audio.suffixes else ""
        for attempt in (1, *range(record.line, record.line + 100)) if entry.is_found and heard not in line_of else ():
            # Some file systems ignore letter case.
            if f"place {entry.place.casefold()}" not in line_of:
                break
            [again] = self._maker([record], attempt).entries
            if isinstance(again, BrokenRow):
                return again
            entry = again
        keys = [f"name {entry.name}", *filter(None, [heard, entry.place and f"place {entry.place.casefold()}"])]
        for key in keys:
            if key in line_of:
                shared = f"audio {entry.recording!r}" if key is heard else f"name {entry.name!r}"
                return BrokenRow(record.line, f"line {line_of[key]} has the {shared} too", record.raw)
        line_of.update(dict.fromkeys(keys, record.line))
        return entry

    def _take_audio(self, entry: ExportEntry, line: int) -> None:
        self._has_parts |= entry.start is not None
        if not self._target.audio.suffixes:
            return
        if not entry.is_found:
            self._summary.missing_audio += 1
            if len(self._summary.missing_examples) <= MOST_NAMED:
                self._summary.missing_examples.append(f"line {line} ({entry.recording})")
            return
        self._folder.check_outside(entry.recording)
        path = entry.place and self._folder.draft_path(entry.place + os.path.splitext(entry.audio)[1])
        if entry.conversion:
            recording, channel, start, end = entry.conversion
            self._cuts[recording, channel][audio.Cut(start, end, path)] = line
        elif path:
            # Windows lets only privileged users make links.
            (shutil.copyfile if self._target.audio.copied or os.name == "nt" else os.symlink)(entry.recording, path)

    def _reject(self, row: BrokenRow) -> None:
        summary = self._summary
        self._folder.add(REJECTS, json_line(summary.corpus.rejected(row).to_dict()))
        summary.rejected += 1
        summary.examples += [row][: MOST_NAMED - len(summary.examples)]

    def finish(self, on_cut: OnCut | None) -> None:
        summary = self._summary
        self._line_of.clear()
        faults = self._cut(on_cut)
        speakers = self._write_lines(faults)
        if not summary.exported:
            path = summary.corpus.manifest.path
            if not summary.examples:
                raise FileError("has no rows", path)
            raise FileError(f"{summary.examples[0].reason}. No row can be exported", path, summary.examples[0].line)

        def clips() -> Iterator[tables.Listed]:
            rows = self._waiting.execute("SELECT line, name, content FROM clips ORDER BY name")
            return (tables.Listed(name, *marshal.loads(each)[0]) for line, name, each in rows if line not in faults)

        spellings = summary.corpus.frontend.language.part(Spellings)
        for write in self._target.tables:
            write(tables.Exported(self._folder, spellings, self._collected, speakers, self._has_parts, clips))

    def _cut(self, on_cut: OnCut | None) -> dict[int, str]:
        """Decode each recording once. Gives the cause for the line of each clip that failed."""
        total, faults = sum(map(len, self._cuts.values())), dict[int, str]()
        tell = (lambda done: on_cut(done, total)) if on_cut else None
        for (recording, channel), lines in self._cuts.items():
            failed = audio.cut(recording, lines, self._maker.rate, channel, tell)
            faults |= {lines[cut]: cause for cut, cause in failed.items()}
        self._summary.converted = total - len(faults)
        return faults

    def _write_lines(self, faults: dict[int, str]) -> dict[str, int]:
        """Gives the number of each speaker, if the lines have such numbers."""
        target, folder, summary = self._target, self._folder, self._summary
        speakers: dict[str, int] = defaultdict(count().__next__)
        if target.header:
            folder.add(next(iter(target.lines)), target.header)
        order = "name" if target.is_kaldi else "line"
        for line, content in self._waiting.execute(f"SELECT line, content FROM clips ORDER BY {order}"):
            (speaker, _, _, seconds), lines, place, is_incomplete, raw = marshal.loads(content)
            if target.is_kaldi and self._has_parts and not seconds:
                faults.setdefault(line, "Kaldi's segments need the clip's end, and its audio was not found")
            if line in faults:
                self._reject(BrokenRow(line, faults[line], raw))
                continue
            summary.exported += 1
            summary.incomplete += is_incomplete
            for name, text in zip(target.lines, lines, strict=True):
                if name.startswith("{}"):
                    folder.write(name.format(place), [text])
                elif target.numbers_speakers and SPEAKER_NUMBER in text:
                    folder.add(name, text.replace(SPEAKER_NUMBER, str(speakers[speaker])))
                else:
                    folder.add(name, text)
        return speakers
