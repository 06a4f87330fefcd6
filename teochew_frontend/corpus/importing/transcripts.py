"""Reading the timed transcript of one recording, by its suffix."""

import os
from collections.abc import Callable

from teochew_frontend.corpus.importing import annotations, subtitles
from teochew_frontend.corpus.importing.captions import Captions
from teochew_frontend.corpus.importing.cues import Transcript, joined
from teochew_frontend.errors import FileError, TeochewError, needing_extra

MOST_MEGABYTES = 50

_CAPTIONED = (".srt", ".vtt", ".ass", ".ssa")
_READERS: dict[str, tuple[str, Callable[[str, str | None], Transcript]]] = {
    ".srt": ("an SRT file", subtitles.read_srt),
    ".vtt": ("a WebVTT file", subtitles.read_vtt),
    ".ass": ("an ASS file", subtitles.read_ass),
    ".ssa": ("an SSA file", subtitles.read_ass),
    ".lrc": ("an LRC file", subtitles.read_lrc),
    ".textgrid": ("a TextGrid saved as text", annotations.read_textgrid),
    ".eaf": ("an ELAN file", annotations.read_elan),
}


def is_transcript(path: str) -> bool:
    """Whether a file's suffix is that of a timed transcript."""
    return _suffix(path) in _READERS


def read_transcript(path: str, encoding: str | None = None, captions: Captions | None = None) -> Transcript:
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
    cues = (captions or Captions()).spoken(transcript.cues) if _suffix(path) in _CAPTIONED else transcript.cues
    transcript.cues = [cue._replace(text=text) for cue in cues if (text := joined(cue.text.splitlines()))]
    return transcript


def check_size(path: str) -> None:
    if os.path.getsize(path) > MOST_MEGABYTES * 1_000_000:
        raise FileError(f"is larger than {MOST_MEGABYTES} MB, the limit for one transcript: split it", path=path)


def _suffix(path: str) -> str:
    return os.path.splitext(path)[1].lower()
