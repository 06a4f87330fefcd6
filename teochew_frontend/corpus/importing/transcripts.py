"""The timed transcripts of one recording: subtitles, lyrics, Praat's TextGrid and ELAN's files."""

import html
import io
import os
import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import NamedTuple
from urllib.parse import unquote

from teochew_frontend.errors import FileError, TeochewError, needing_extra
from teochew_frontend.files import read_lines

MOST_MEGABYTES = 50
MOST_CUE_CHARACTERS = 10_000
"""The libraries' time or memory grows with the square of a cue's length."""
MOST_ASS_CHARACTERS = 100_000
"""A line of ASS may hold a drawing."""

_ARROW = re.compile(r"\d\s*-+>")
_TAG = re.compile(r"</?[A-Za-z][^<>]*>|<[\d:.]+>")
_RUBY = re.compile(r"<(r[tp])\b[^<>]*>[^<]*(?:</\1>)?")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s+([^<>]+)>")
_TURN = re.compile(r"^[ \t]*[-–—](?![-–—\d])[ \t]*", re.MULTILINE)
_CUE_NUMBER = re.compile(r"\n\n\d+\n")
_CREDIT = re.compile(r"[^\W\d]{1,8}(?: ?[A-Za-z]+){0,3} ?[:：]|.+ - .")
_TIME_TAG = re.compile(r"\s*\[\d")


class Cue(NamedTuple):
    """A stretch of speech, in seconds. Without an `end` it runs to the end of its recording."""

    text: str
    start: float
    end: float | None
    speaker: str = ""
    tier: str = ""
    line: int | None = None
    fault: str = ""
    """Why it cannot be a clip."""


@dataclass
class Transcript:
    """The cues of a file, from all of its tiers."""

    cues: list[Cue]
    dependent_tiers: set[str] = field(default_factory=set)
    """Those that annotate another tier, as a translation does, and so are read only if they are named."""
    media: dict[str, float] = field(default_factory=dict)
    """The recordings that the file names, each with its time at the transcript's 0."""


def is_transcript(path: str) -> bool:
    """Whether a file's suffix is that of a timed transcript."""
    return _suffix(path) in _READERS


def read_transcript(path: str, encoding: str | None = None) -> Transcript:
    """The cues of a file that are not empty, as plain text on one line."""
    check_size(path)
    kind, reader = _READERS[_suffix(path)]
    try:
        with needing_extra("audio", f"reading {os.path.basename(path)}"):
            transcript = reader(path, encoding)
    except (TeochewError, OSError):
        raise
    except Exception as error:  # on a faulty file these libraries raise anything, down to a bare Exception
        raise FileError(f"is damaged, or is not {kind}: {str(error)[:200]}", path=path) from error
    transcript.cues = [cue._replace(text=text) for cue in transcript.cues if (text := joined(cue.text.splitlines()))]
    return transcript


def check_size(path: str) -> None:
    if os.path.getsize(path) > MOST_MEGABYTES * 1_000_000:
        raise FileError(f"is larger than {MOST_MEGABYTES} MB, the limit for one transcript: split it", path=path)


def joined(lines: Iterable[str]) -> str:
    """Lines as one. Characters need no space between them, but Latin words and numbers do.

    >>> joined(["伊去", "买 2", "4G", ""])
    '伊去买 2 4G'
    """
    parts = [part for line in lines if (part := " ".join(line.split()))]
    glued = (after if _is_wide(before[-1]) or _is_wide(after[0]) else f" {after}" for before, after in pairwise(parts))
    return "".join([*parts[:1], *glued])


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"


def _suffix(path: str) -> str:
    return os.path.splitext(path)[1].lower()


def _subtitle(text: str, start: float, end: float | None, line: int | None, speaker: str = "", tier: str = "") -> Cue:
    """A cue without its styling, or the dash that opens a turn."""
    voices = {html.unescape(name).strip() for name in _VOICE.findall(text)}
    plain = html.unescape(_TAG.sub("", _RUBY.sub("", text))).replace("\u200e", "").replace("\u200f", "").strip()
    shared = len(voices) > 1 or _TURN.search(plain.partition("\n")[2])
    fault = "the cue has the lines of two speakers" if shared else ""
    if _CUE_NUMBER.search(plain):
        fault = "the cue runs on into the next, which has no line of times"
    return Cue(_TURN.sub("", plain), start, end, min(voices, default=speaker), tier, line, fault)


def _check_times_were_read(path: str, lines: list[str], read: Iterable[int]) -> None:
    """The libraries take a faulty line of times for text, or stop at it without a word."""
    known = {lines[number - 1] for number in read}
    for number, line in enumerate(lines, 1):
        if line not in known and _ARROW.search(line) and line.count(":") > 1:
            cause = f"the times {line.strip()[:60]!r} are faulty, or no blank line comes before them"
            raise FileError(cause, path=path, line=number)


def _short_lines(path: str, encoding: str | None, most: int) -> Iterator[str]:
    for number, line in enumerate(read_lines(path, encoding), 1):
        if len(line) > most:
            raise FileError(f"the line is longer than {most:,} characters", path=path, line=number)
        yield line


def _srt(path: str, encoding: str | None) -> Transcript:
    from pysubs2 import SSAFile
    from pysubs2.formats.subrip import SubripFormat

    lines = list(read_lines(path, encoding))
    numbers = [number for number, line in enumerate(lines, 1) if len(SubripFormat.TIMESTAMP.findall(line)) == 2]
    _check_times_were_read(path, lines, numbers)
    for number, following in pairwise([*numbers, len(lines) + 1]):
        if sum(len(line) + 1 for line in lines[number : following - 1]) > MOST_CUE_CHARACTERS:
            raise FileError(f"the cue is longer than {MOST_CUE_CHARACTERS:,} characters", path=path, line=number)
    # A cue's last line is dropped if it could be the next cue's number, so the last cue gets one to drop.
    events = SSAFile.from_string("\n".join([*lines, "", "0"]), "srt", keep_html_tags=True)
    placed = zip(events, numbers, strict=True)
    return Transcript([_subtitle(cue.plaintext, cue.start / 1000, cue.end / 1000, line) for cue, line in placed])


def _ass(path: str, encoding: str | None) -> Transcript:
    from pysubs2 import SSAFile

    text = "\n".join(_short_lines(path, encoding, MOST_ASS_CHARACTERS))
    events = SSAFile.from_string(text, "ass" if "[v4+ styles]" in text.lower() else _suffix(path)[1:]).get_text_events()
    return Transcript(
        [_subtitle(cue.plaintext, cue.start / 1000, cue.end / 1000, None, cue.name, cue.style) for cue in events]
    )


def _demuxed(lines: list[str], format_: str) -> Iterator[Cue]:
    """Cues as FFmpeg reads them. pysubs2 has no LRC, and takes WebVTT's notes and cue names for speech."""
    import av

    encoded = [f"{line}\n".encode() for line in lines]
    line_starts = list(accumulate(map(len, encoded), initial=0))
    with av.open(io.BytesIO(b"".join(encoded)), "r", format_) as container:
        for packet in container.demux():
            if packet.pts is not None:
                start, length = (float(time * packet.time_base) for time in (packet.pts, packet.duration or 0))
                line = bisect_right(line_starts, packet.pos or 0)
                yield _subtitle(bytes(packet).decode(), start, start + length, line)


def _vtt(path: str, encoding: str | None) -> Transcript:
    lines = [line.strip() for line in read_lines(path, encoding)]
    arrows = [number for number, line in enumerate(lines, 1) if "-->" in line]
    # FFmpeg gives the place where a cue ends.
    cues = [cue._replace(line=arrows[bisect_left(arrows, cue.line or 1) - 1]) for cue in _demuxed(lines, "webvtt")]
    _check_times_were_read(path, lines, (cue.line or 1 for cue in cues))
    return Transcript(cues)


def _lrc(path: str, encoding: str | None) -> Transcript:
    """A line lasts until the next one that starts later."""
    lines = [line.strip() for line in _short_lines(path, encoding, MOST_CUE_CHARACTERS)]
    # The offset is in milliseconds. FFmpeg can take it for microseconds, so it is not shown the tag.
    offsets = [int(line[8:].strip(" ]") or 0) / 1000 for line in lines if line.lower().startswith("[offset:")]
    cues = list(_demuxed([line if _TIME_TAG.match(line) else "" for line in lines], "lrc"))
    read = {lines[(cue.line or 1) - 1] for cue in cues}
    for number, line in enumerate(lines, 1):
        if line and line not in read and (_TIME_TAG.match(line) or not line.startswith("[")):
            raise FileError(f"{line[:40]!r} does not start with a time such as [01:02.50]", path=path, line=number)
    cues = [cue._replace(start=max(cue.start - sum(offsets[-1:]), 0)) for cue in cues]
    credit = "the line looks like a title, a credit or a singer's name, which nobody sings"
    cues = [cue._replace(fault=credit) if _CREDIT.match(cue.text) else cue for cue in cues]
    starts = sorted({cue.start for cue in cues})
    next_start = dict(pairwise(starts))
    return Transcript([cue._replace(end=next_start.get(cue.start)) for cue in cues])


def _textgrid(path: str, encoding: str | None) -> Transcript:
    from praatio.utilities.textgrid_io import parseTextgridStr

    text = "".join(f"{line.rstrip()}\n" for line in read_lines(path, encoding) if line.strip())
    if not text.rstrip().endswith(('"', "\n0", "= 0")):
        raise FileError("is cut short, or is not a TextGrid saved as text", path=path)
    # The library finds the header's fields by their line, after the blank one that Praat writes.
    first, second, rest = text.split("\n", 2)
    tiers = parseTextgridStr(f"{first}\n{second}\n\n{rest}")["tiers"]
    return Transcript(
        [
            Cue(label, float(start), float(end), tier["name"], tier["name"])
            for tier in tiers
            if tier["class"] == "IntervalTier"
            for start, end, label in tier["entries"]
        ]
    )


def _elan(path: str, _: str | None) -> Transcript:
    """XML names its own encoding."""
    from pympi.Elan import Eaf

    document = Eaf(os.path.abspath(path), suppress_version_warning=True)
    transcript = Transcript([])
    for tier in document.get_tier_names():
        own = document.get_parameters_for_tier(tier)
        parent = document.get_parameters_for_tier(own["PARENT_REF"]) if own.get("PARENT_REF") else own
        if parent is not own:
            transcript.dependent_tiers.add(tier)
        speaker = own.get("PARTICIPANT") or parent.get("PARTICIPANT") or parent["TIER_ID"]
        for start, end, text, *_parents in document.get_annotation_data_for_tier(tier):
            fault = "the annotation is not aligned to a time" if None in (start, end) else ""
            transcript.cues.append(Cue(text, (start or 0) / 1000, (end or 0) / 1000, speaker, tier, fault=fault))
    for media in document.media_descriptors:
        name = unquote(media.get("RELATIVE_MEDIA_URL") or os.path.basename(media.get("MEDIA_URL", "")))
        transcript.media[name.removeprefix("file:/")] = int(media.get("TIME_ORIGIN") or 0) / 1000
    return transcript


_READERS: dict[str, tuple[str, Callable[[str, str | None], Transcript]]] = {
    ".srt": ("an SRT file", _srt),
    ".vtt": ("a WebVTT file", _vtt),
    ".ass": ("an ASS file", _ass),
    ".ssa": ("an SSA file", _ass),
    ".lrc": ("an LRC file", _lrc),
    ".textgrid": ("a TextGrid saved as text", _textgrid),
    ".eaf": ("an ELAN file", _elan),
}
