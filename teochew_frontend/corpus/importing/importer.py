"""`import_corpus`: transcripts and recordings in, and a plain manifest out."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path

from teochew_frontend.corpus import audio
from teochew_frontend.corpus.importing.captions import Captions
from teochew_frontend.corpus.importing.cues import joined
from teochew_frontend.corpus.importing.sources import ImportedClip, Sources
from teochew_frontend.corpus.output_folder import OutputFolder, file_name, output_folder
from teochew_frontend.corpus.wording import MOST_NAMED
from teochew_frontend.errors import FileError, OptionError
from teochew_frontend.files import FilePath, Outputs, table_line
from teochew_frontend.files.json_lines import json_line
from teochew_frontend.files.lines import suffix_of

COLUMNS = ("id", "audio", "start", "end", "speaker", "text")

_DELIMITERS = {".csv": ",", ".tsv": "\t"}


@dataclass
class ImportSummary:
    """What a run did. Everything that the sources say is either `imported` or `rejected`."""

    rejects: str
    """The rejects file, which exists only if something was rejected."""
    imported: int = 0
    rejected: int = 0
    seconds: float = 0.0
    """The length of the imported speech."""
    examples: list[FileError] = field(default_factory=list)
    """The place and the cause of the first few rejects."""
    notes: list[str] = field(default_factory=list)


def import_corpus(
    sources: FilePath | Iterable[FilePath],
    output: FilePath,
    *,
    audio: FilePath | None = None,
    cut: FilePath | None = None,
    rate: int | None = None,
    tier: str | Collection[str] = (),
    names: str | Collection[str] | None = None,
    lines: str | None = None,
    keep_overlaps: bool = False,
    encoding: str | None = None,
    force: bool = False,
    on_cut: Callable[[int, int], object] | None = None,
) -> ImportSummary:
    """Write a manifest of the speech in subtitles, TextGrid and ELAN files, Kaldi folders and folders of recordings.

    The options are those of `tcfe corpus import`. `on_cut` is told how many more clips are cut, and of how many. If
    anything is raised, no file has changed.
    """
    paths = [os.fspath(path) for path in ([sources] if isinstance(sources, str | os.PathLike) else sources)]
    output = os.fspath(output)
    _check_options(output, audio, cut, rate)
    summary = ImportSummary(f"{output}.rejects.jsonl")
    outputs = Outputs(output, summary.rejects, inputs=[*paths, audio], force=force)
    tiers = [tier] if isinstance(tier, str) else tier
    reader = Sources(os.fspath(audio) if audio else None, tiers, Captions(names, lines), encoding)
    entries = [entry for path in dict.fromkeys(paths) for entry in reader.entries(path)]
    reader.finish()
    summary.notes = reader.notes
    recordings = _checked(entries, keep_overlaps)
    _make_ids_unique(entries)
    inputs = [*paths, *(recording.path for recording in recordings)]
    with outputs, output_folder(os.fspath(cut), "import.json", force, inputs) if cut else nullcontext() as folder:
        summary.seconds = sum(_seconds(entry, each) for each, own in recordings.items() for entry in own)
        if folder:
            if folder.holds(output):
                raise OptionError(f"{output}: the clips get a folder of their own, so put the manifest beside it")
            summary.seconds -= _cut(recordings, folder, rate, on_cut)
        _write(entries, output, outputs, summary)
    return summary


def _check_options(output: str, recording: FilePath | None, cut: FilePath | None, rate: int | None) -> None:
    if suffix_of(output) not in _DELIMITERS:
        raise OptionError(f"{output}: name the manifest *.csv or *.tsv")
    if rate is not None and not cut:
        raise OptionError("--rate is that of the clips which --cut writes: pass --cut too")
    audio.check_rate(rate)
    if recording:
        audio.probe(os.fspath(recording))


def _checked(entries: list[ImportedClip], keep_overlaps: bool) -> dict[audio.Recording, list[ImportedClip]]:
    """Find the faults that the recordings show, and give each recording's sound entries."""
    by_path = defaultdict(list)
    for entry in entries:
        if entry.audio:
            by_path[entry.audio].append(entry)
    recordings = {}
    for path, own in by_path.items():
        try:
            recording = audio.probe(path)
        except FileError as error:
            for entry in own:
                entry.fault = entry.fault or f"{os.path.basename(path)} {error.cause}"
            continue
        timed = [entry for entry in own if entry.start is not None and _fits(entry, recording)]
        if not keep_overlaps:
            _find_overlaps(timed)
        recordings[recording] = [entry for entry in own if not entry.fault]
    return recordings


def _fits(entry: ImportedClip, recording: audio.Recording) -> bool:
    """Give an entry its real end, and say whether it covers any of the recording."""
    try:
        entry.end = audio.end_within(entry.start or 0, entry.end, recording.seconds)
    except FileError as error:
        entry.fault = entry.fault or error.cause
    return 0 <= (entry.start or 0) < (entry.end or 0)


def _find_overlaps(entries: list[ImportedClip]) -> None:
    """A clip that holds another's speech does not match its text."""
    latest: ImportedClip | None = None
    for entry in sorted(entries, key=lambda entry: entry.start or 0):
        end, latest_end = entry.end or 0, (latest and latest.end) or 0
        if latest and (shared := round(min(end, latest_end) - (entry.start or 0), 3)) > audio.TOLERANCE:
            for one, other in (entry, latest), (latest, entry):
                one.fault = one.fault or (
                    f"the speech overlaps {other.text[:20]!r} for {shared:g} s: "
                    "choose with --tier, or pass --keep-overlaps"
                )
        if end > latest_end:
            latest = entry


def _make_ids_unique(entries: list[ImportedClip]) -> None:
    """Ids name files too, on systems that may ignore letter case."""
    counts = Counter(entry.id.casefold() for entry in entries)
    repeats: Counter[str] = Counter()
    taken = set()
    for entry in entries:
        shared = counts[entry.id.casefold()] > 1 and entry.speaker
        name = entry.id = file_name(f"{entry.speaker}-{entry.id}" if shared else entry.id)
        while entry.id.casefold() in taken:
            repeats[name] += 1
            entry.id = f"{name}-{repeats[name] + 1}"
        taken.add(entry.id.casefold())


def _seconds(entry: ImportedClip, recording: audio.Recording) -> float:
    return (entry.end or recording.seconds) - (entry.start or 0)


def _cut(
    recordings: dict[audio.Recording, list[ImportedClip]],
    folder: OutputFolder,
    rate: int | None,
    on_cut: Callable[[int, int], object] | None,
) -> float:
    """Point the entries at their clips. Gives the seconds of those that could not be cut."""
    total, lost = sum(map(len, recordings.values())), 0.0
    for recording, own in recordings.items():
        cuts = {audio.Cut(entry.start or 0, entry.end, folder.draft_path(f"{entry.id}.wav")): entry for entry in own}
        faults = audio.cut(recording, cuts, rate, on_cut=(lambda count: on_cut(count, total)) if on_cut else None)
        for cut, entry in cuts.items():
            if cut in faults:
                entry.fault = faults[cut]
                lost += _seconds(entry, recording)
            else:
                entry.audio, entry.start, entry.end = folder.final_path(f"{entry.id}.wav"), None, None
    return lost


def _write(entries: list[ImportedClip], output: str, outputs: Outputs, summary: ImportSummary) -> None:
    home, delimiter = os.path.dirname(os.path.realpath(output)), _DELIMITERS[suffix_of(output)]
    stream = outputs.open(output)
    stream.write(delimiter.join(COLUMNS) + "\n")
    for entry in entries:
        times = ["" if time is None else f"{time:.3f}".rstrip("0").rstrip(".") for time in (entry.start, entry.end)]
        cells = [entry.id, _relative(entry.audio, home), *times, joined(entry.speaker.splitlines()), entry.text]
        if entry.fault:
            place = {"file": _relative(entry.source, home), "line": entry.line}
            row = dict(zip(COLUMNS, cells, strict=True))
            outputs.open(summary.rejects).write(json_line(place | {"reason": entry.fault, "row": row}) + "\n")
            summary.rejected += 1
            if len(summary.examples) < MOST_NAMED:
                time = f"at {times[0]} s, " if times[0] else ""
                summary.examples.append(FileError(time + entry.fault, entry.source, entry.line))
        else:
            stream.write(table_line(cells, delimiter) + "\n")
            summary.imported += 1
    if not summary.imported:
        first = f", starting with {summary.examples[0]}" if entries else ": the sources hold no transcribed speech"
        raise FileError(f"nothing can be imported{first}")


def _relative(path: str | None, home: str) -> str:
    """A path from the manifest's folder, so that the two can be moved together."""
    if not path:
        return ""
    folder, name = os.path.split(path)
    real = os.path.join(os.path.realpath(folder), name)
    # Windows has no path from one drive to another.
    return Path(os.path.relpath(real, home) if Path(real).drive == Path(home).drive else real).as_posix()
