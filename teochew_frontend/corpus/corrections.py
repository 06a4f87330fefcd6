"""Corrected labels: a reviewer's readings for single occurrences, kept beside the manifest."""

from __future__ import annotations

import html
import os
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple

from teochew_frontend.corpus.columns import HAN_RANGES
from teochew_frontend.corpus.rows import Row
from teochew_frontend.errors import FileError, MarkupError, OptionError, check_option
from teochew_frontend.files import FilePath
from teochew_frontend.files.json_lines import VersionedFormat
from teochew_frontend.lexicon.script import fold, is_han
from teochew_frontend.phonology import load_accent, load_phonology, parse_reading

STORED_ACCENT = load_phonology().stored_accent
_FORMAT = VersionedFormat("tcfe-corrections", 1, "a corrections file")
_START_FIELDS = ("offset", "start")
"""Where NeMo and Lhotse say that a clip starts in its audio file."""
_ELEMENTS_WITH_TEXT = ("phoneme", "say-as", "sub")
_TAG = re.compile(rf"<(/?(?:speak|{'|'.join(_ELEMENTS_WITH_TEXT)}))[\s>]")
_NOT_HAN = re.compile(f"[^{HAN_RANGES}]")
_ENDS_A_READING = " ,!?，。！？、"

RowKey = tuple[str, str]
"""A row's id or audio path, if it has one, and its text. Line numbers would not survive sorting."""


def corrections_path(manifest: FilePath) -> str:
    """Where a manifest's corrected labels are kept."""
    return f"{os.fspath(manifest)}.corrections.jsonl"


def review_lexicon_path(manifest: FilePath) -> str:
    """Where the decisions that hold for a word everywhere in a manifest are kept, as a user lexicon."""
    return f"{os.fspath(manifest)}.lexicon.tsv"


def row_key(row: Row) -> RowKey:
    """The usual key of a row's corrections."""
    return row.id or row.audio, row.text


def recording_key(row: Row) -> RowKey:
    """A key that tells apart recordings with one id and text, as when several speakers read one numbered script."""
    if not (row.id or row.audio):
        return row_key(row)
    starts = (str(row.fields[name]) for name in _START_FIELDS if name in row.fields)
    return "|".join([row.id, row.audio, row.speaker, *starts]), row.text


class Correction(NamedTuple):
    """`row.text[start:end]` is read `pengim`, in citation tones. Offsets are those that `analyze` gives."""

    start: int
    end: int
    pengim: str
    accent: str = STORED_ACCENT
    """The accent that `pengim` is in. Chaozhou readings follow the accent that is asked for; others stay as heard."""


class Corrections:
    """The corrections of one manifest. They apply only while a row has the text that was reviewed."""

    def __init__(self) -> None:
        self.source: str | None = None
        """The language that the rows were taken to be in when they were reviewed."""
        self._by_row: dict[RowKey, tuple[Correction, ...]] = {}

    @classmethod
    def load(cls, *paths: FilePath) -> Corrections:
        """Read files that `save` wrote. A later one's corrections replace any that they overlap."""
        corrections = cls()
        for path in paths:
            _FORMAT.load(path, corrections._add_entry)
        return corrections

    def _add_entry(self, entry: dict[str, Any]) -> None:
        if entry.keys() == {"source"}:
            check_option("source", entry["source"], ("teochew", "mandarin"))
            self.source = entry["source"]
            return
        id_, text = entry["id"], entry["text"]
        if not (isinstance(id_, str) and isinstance(text, str)):
            raise FileError("the id and the text must be strings")
        self.add((id_, text), Correction(*(entry[name] for name in Correction._fields)))

    def save(self, path: FilePath) -> None:
        """Write every correction, atomically."""
        rows = sorted(self._by_row.items())
        entries = ({"id": id_, "text": text, **each._asdict()} for (id_, text), own in rows for each in own)
        _FORMAT.save(path, chain([{"source": self.source}] if self.source else [], entries))

    def check_source(self, source: str, path: FilePath | None) -> None:
        """Refuse to go on in another language than the reviewer's, where the rest of each row would be other words."""
        if self.source and self.source != source:
            raise OptionError(f"{path}: the rows were reviewed as {self.source.title()}: pass --source {self.source}")

    def key_of(self, row: Row) -> RowKey | None:
        """The key under which a row has corrections, if it has any."""
        return next(filter(self.__contains__, (recording_key(row), row_key(row))), None) if self._by_row else None

    def __getitem__(self, key: RowKey) -> tuple[Correction, ...]:
        """A row's corrections in order of position; usually none."""
        return self._by_row.get(key, ())

    def __setitem__(self, key: RowKey, corrections: Iterable[Correction]) -> None:
        """Replace a row's corrections, as undo does. A faulty one raises a `TeochewError` and changes nothing."""
        if kept := merged_corrections(key[1], corrections):
            self._by_row[key] = kept
        else:
            self._by_row.pop(key, None)

    def add(self, key: RowKey, correction: Correction) -> None:
        """Add a correction, in place of any that it overlaps."""
        self._by_row[key] = _inserted(self[key], _checked(key[1], correction))

    def __iter__(self) -> Iterator[RowKey]:
        return iter(self._by_row)

    def __contains__(self, key: RowKey) -> bool:
        return key in self._by_row

    def __len__(self) -> int:
        """How many rows have corrections."""
        return len(self._by_row)


def merged_corrections(text: str, corrections: Iterable[Correction]) -> tuple[Correction, ...]:
    """A text's corrections, checked and in order of position. A later one replaces any that it overlaps."""
    kept: tuple[Correction, ...] = ()
    for new in corrections:
        kept = _inserted(kept, _checked(text, new))
    return kept


def _inserted(kept: tuple[Correction, ...], new: Correction) -> tuple[Correction, ...]:
    before = bisect_right(kept, new.start, key=attrgetter("end"))
    after = bisect_left(kept, new.end, key=attrgetter("start"))
    return kept[:before] + (new,) + kept[after:]  # noqa: RUF005 - unpacking is several times slower


def apply_corrections(text: str, corrections: Iterable[Correction], accent: str = STORED_ACCENT) -> str:
    """The text with each corrected span marked up, so that sandhi and every notation work as on any other text.

    >>> apply_corrections("行情", [Correction(0, 1, "hang5")])
    '行@hang5情'
    """
    parts: list[str] = []
    done = 0
    for correction in sorted(corrections):
        parts += text[done : correction.start], marked_up(text, correction, accent)
        done = correction.end
    return "".join([*parts, text[done:]])


def marked_up(text: str, correction: Correction, accent: str) -> str:
    """What takes the place of one corrected span."""
    start, end, pengim, heard_in = correction
    written = text[start:end]
    syllables = parse_reading(pengim)
    one_each = is_han(written) and len(written) == len(syllables)
    if heard_in == STORED_ACCENT:
        characters = fold(written) if one_each else [written] * len(syllables)
        syllables = tuple(map(load_accent(accent).convert, syllables, characters))
    tags = _TAG.findall(text, 0, start) if "<speak" in text else []
    if tags and tags[-1] in _ELEMENTS_WITH_TEXT:
        raise MarkupError(f"{written} is inside <{tags[-1]}>, so correct it in the text itself")
    if one_each and _inline_reading_fits(text, end):
        return "".join(f"{character}@{syllable}" for character, syllable in zip(written, syllables, strict=True))
    opening = f'<phoneme ph="{" ".join(map(str, syllables))}">'
    if tags and tags[-1] != "/speak":
        return f"{opening}{written}</phoneme>"
    return f"<speak>{opening}{html.escape(written)}</phoneme></speak>"


def _inline_reading_fits(text: str, end: int) -> bool:
    """Letters would be taken for more of the reading, and a typed reading further on may be for these characters."""
    other = _NOT_HAN.search(text, end)
    return not other or other[0] in _ENDS_A_READING or (other.start() > end and other[0] not in "@＠")


def _checked(text: str, correction: Correction) -> Correction:
    start, end, pengim, _ = correction
    if not (type(start) is type(end) is int and 0 <= start < end <= len(text)):
        raise FileError(f"the span {start} to {end} is not inside {text!r}")
    syllables = parse_reading(pengim)
    written = text[start:end]
    if not syllables or (is_han(written) and len(written) != len(syllables)):
        raise FileError(f"{written} has {len(written)} characters but {len(syllables)} syllables")
    marked_up(text, correction, STORED_ACCENT)  # refuses a place that markup cannot reach
    return correction._replace(pengim=" ".join(map(str, syllables)))
