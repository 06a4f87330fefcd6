"""Subtitles and lyrics: SRT, WebVTT, ASS and LRC."""

import html
import io
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, islice, pairwise

from teochew_frontend.corpus.importing.cues import TWO_SPEAKERS, Cue, Transcript
from teochew_frontend.errors import FileError
from teochew_frontend.files import read_lines

MOST_LINES = 500_000
MOST_CUE_CHARACTERS = 10_000
"""The libraries' time or memory grows with the square of a cue's length."""
MOST_REPEATED_CHARACTERS = 25_000_000
"""A line of LRC is copied for each of its times."""

_ARROW = re.compile(r"\d\s*-+>")
_TAG = re.compile(r"</?[A-Za-z][^<>]*>|<[\d:.]+>")
_RUBY = re.compile(r"<(r[tp])\b[^<>]*>[^<]*(?:</\1>)?")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]+)>")
_TURN = re.compile(r"^[ \t]*[-–—](?![-–—\d])[ \t]*", re.MULTILINE)
_CUE_NUMBER = re.compile(r"\n\n\d+\n")
_CREDIT = re.compile(r"[^\W\d]{1,8}(?: ?[A-Za-z]{1,20}){0,3} ?[:：]|.+ - .")
_TIME_TAG = re.compile(r"\s*\[\d")
_SRT_STYLE = re.compile(r"\{(?:\\|[A-Za-z]:)[^{}]*\}")
_ASS_STYLE = re.compile(r"\{[^{}]*\}")
_ASS_DRAWING = re.compile(r"\\p[1-9]")
_ASS_DIALOGUE = re.compile(r"Dialogue:[^,]*,(?: *-?\d\d?:\d\d?:\d\d?(?:\.\d+)? *,){2}(?:[^,]*,){6}")


def _subtitle(text: str, start: float, end: float | None, line: int | None, speaker: str = "", tier: str = "") -> Cue:
    """A cue without its styling, or the dash that opens a turn."""
    voices = {html.unescape(name).strip() for name in _VOICE.findall(text)}
    plain = html.unescape(_TAG.sub("", _RUBY.sub("", text))).replace("\u200e", "").replace("\u200f", "").strip()
    shared = len(voices) > 1 or _TURN.search(plain.partition("\n")[2])
    fault = TWO_SPEAKERS if shared else ""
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


def _lines(path: str, encoding: str | None) -> list[str]:
    lines = [line.strip() for line in islice(read_lines(path, encoding), MOST_LINES + 1)]
    if len(lines) > MOST_LINES:
        raise FileError(f"has over {MOST_LINES:,} lines, the limit for subtitles: split it", path)
    return lines


def _check_length(path: str, line: int, characters: int) -> None:
    if characters > MOST_CUE_CHARACTERS:
        raise FileError(f"the cue is longer than {MOST_CUE_CHARACTERS:,} characters", path, line)


def _unescaped(text: str) -> str:
    """With the spaces and line breaks that ASS writes with a backslash, as pysubs2 does for SRT too."""
    return text.replace(r"\h", " ").replace(r"\n", "\n").replace(r"\N", "\n")


def read_srt(path: str, encoding: str | None) -> Transcript:
    from pysubs2 import SSAFile
    from pysubs2.formats.subrip import SubripFormat

    lines = _lines(path, encoding)
    numbers = [number for number, line in enumerate(lines, 1) if len(SubripFormat.TIMESTAMP.findall(line)) == 2]
    _check_times_were_read(path, lines, numbers)
    for number, following in pairwise([*numbers, len(lines) + 1]):
        _check_length(path, number, sum(len(line) + 1 for line in lines[number : following - 1]))
    # A cue's last line is dropped if it could be the next cue's number, so each gets one to drop if none follows.
    if numbers and not any(map(str.isdecimal, [*lines[: numbers[0]], *(lines[at - 2] for at in numbers[1:])])):
        for number in numbers:
            lines[number - 1] = f"0\n{lines[number - 1]}"
    events = SSAFile.from_string("\n".join([*lines, "", "0"]), "srt", keep_html_tags=True)
    return Transcript(
        [
            _subtitle(_unescaped(_SRT_STYLE.sub("", cue.text)), cue.start / 1000, cue.end / 1000, line)
            for cue, line in zip(events, numbers, strict=True)
        ]
    )


def read_ass(path: str, encoding: str | None) -> Transcript:
    """pysubs2 drops a line that lacks a field, and its time for styles grows with the square of their number."""
    from pysubs2 import SSAFile

    numbered = enumerate(_lines(path, encoding), 1)
    lines = {number: f"Dialogue:{line[9:]}" for number, line in numbered if line[:9].lower() == "dialogue:"}
    for number, line in lines.items():
        if not _ASS_DIALOGUE.match(line):
            raise FileError("a Dialogue line needs ten fields, with times such as 0:01:02.50", path, number)
    # SSA differs only in the first field, and as SSA any value is taken there.
    events = SSAFile.from_string("\n".join(lines.values()), "ssa")
    return Transcript(
        [
            _subtitle(
                _unescaped(_ASS_STYLE.sub("", cue.text)), cue.start / 1000, cue.end / 1000, line, cue.name, cue.style
            )
            for cue, line in zip(events, lines, strict=True)
            if not _ASS_DRAWING.search(cue.text)
        ]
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


def read_vtt(path: str, encoding: str | None) -> Transcript:
    lines = _lines(path, encoding)
    arrows = [number for number, line in enumerate(lines, 1) if "-->" in line]
    # FFmpeg gives the place where a cue ends.
    cues = [cue._replace(line=arrows[bisect_left(arrows, cue.line or 1) - 1]) for cue in _demuxed(lines, "webvtt")]
    _check_times_were_read(path, lines, (cue.line or 1 for cue in cues))
    return Transcript(cues)


def read_lrc(path: str, encoding: str | None) -> Transcript:
    """A line lasts until the next one that starts later."""
    lines, repeated = _lines(path, encoding), 0
    for number, line in enumerate(lines, 1):
        _check_length(path, number, len(line))
        if (repeated := repeated + len(line) * line.count("[", 1)) > MOST_REPEATED_CHARACTERS:
            cause = f"the repeated lines come to over {MOST_REPEATED_CHARACTERS:,} characters: split the file"
            raise FileError(cause, path, number)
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
