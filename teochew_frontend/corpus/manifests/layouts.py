"""A manifest's layout, which is declared, or known from the file's name, its header or a standard list's shape.

Where two layouts fit and would give different labels, the user is asked.
"""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from teochew_frontend.corpus.manifests.problems import RowError
from teochew_frontend.corpus.manifests.rows import (
    KALDI_ID,
    Columns,
    JsonLayout,
    KaldiLayout,
    Layout,
    TableLayout,
    cells_of,
)
from teochew_frontend.errors import FileError
from teochew_frontend.files import FilePath
from teochew_frontend.files.lines import suffix_of
from teochew_frontend.files.tables import column_name, distinct_names, find_header
from teochew_frontend.language import Language
from teochew_frontend.language.script import is_han

FORMATS = ("csv", "tsv", "jsonl", "pipe", "kaldi", "lines")
NO_COLUMN = "none"
"""What to give as the accent column so that none is used."""
COLUMN_NAMES = "source/corpus/columns.tsv"

Sample = dict[str, list[str]]
"""The first rows' values, by field."""

_FORMAT_OF_SUFFIX = {".csv": "csv", ".tsv": "tsv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl"}
_FORMAT_OF_DELIMITER = {"\t": "tsv", "|": "pipe", ",": "csv", ";": "csv"}
_MOST_JSON_DEPTH = 4
_RECOGNIZERS_TAG = re.compile(r"<\|\w+\|>")

_is_audio = re.compile(r"\.(wav|flac|mp3|ogg|opus|m4a|aac|webm|sph|pcm|aiff?|amr|wma|mp4)$", re.IGNORECASE).search
_is_json = re.compile(r'\s*\{\s*"').match
_has_digit = re.compile("[0-9]").search
_may_be_said = re.compile(r"[0-9][0-9.:/+-]*[A-Za-z]{0,3}|[A-Z]{1,3}[0-9]{1,2}|[A-Z]{3,}-[0-9]{1,2}").fullmatch
_find_syllables = re.compile(r"(?<![^\s-])(?:[^\W\d]+[0-9]|_)(?![^\s(-])").findall


def format_of_name(path: FilePath) -> str | None:
    """The format that a file's name stands for."""
    is_kaldi = os.path.basename(path).lower().removesuffix(".gz") == "text"
    return "kaldi" if is_kaldi else _FORMAT_OF_SUFFIX.get(suffix_of(path))


def plain_name(name: str) -> str:
    """A column's name without case, spaces, hyphens, underscores and brackets."""
    return re.sub(r"[\s_()（）-]", "", column_name(name))


def find_field(wanted: str, fields: Iterable[str]) -> str | None:
    """The field with this name, in this letter case or else in another."""
    alike = [field for field in fields if column_name(field) == column_name(wanted)]
    return wanted if wanted in alike else next(iter(alike), None)


def usual_names(language: Language) -> dict[str, str]:
    """The role that each usual column name stands for, the likeliest names first."""
    rows = sorted(language.rows(COLUMN_NAMES, "rank", "role", "names"))
    return {plain_name(name): role for _, role, names in rows for name in names.split()}


class LayoutFinder:
    """The layout of the manifest that starts with `head`. `named` is the format that its file's name stands for."""

    def __init__(self, head: list[str], format: str | None, named: str | None, asked: Columns, language: Language):
        self._head, self._lines = head, [line for line in head if line.strip()]
        self._format, self._expected = format, format or named
        self._asked = asked
        self._roles = language.part(usual_names) | {
            plain_name(name): role for role, name in asked._asdict().items() if name and not name.isdecimal()
        }
        self._delimiters = [each for each, name in _FORMAT_OF_DELIMITER.items() if format in (None, name)]
        self._is_table = self._expected in ("csv", "tsv", "pipe")

    def find(self) -> tuple[Layout, int]:
        """The layout, and how many lines come before the first row."""
        if not self._lines:
            return Layout(), 0
        if self._expected == "jsonl" or (not self._format and _mostly(_is_json, self._lines)):
            return self._json(), 0
        if self._expected not in ("kaldi", "lines") and (found := self._with_header() or self._without_header()):
            return found
        if self._expected == "kaldi" or (not self._format and self._starts_with_ids()):
            layout: Layout = KaldiLayout("kaldi", ("id", "text"), any_id=self._expected == "kaldi")
        else:
            layout = Layout()
        return replace(layout, columns=self._by_name({name: [] for name in layout.names})), 0

    def _json(self) -> Layout:
        layout = JsonLayout("jsonl")
        sample: Sample = {}
        for fields in () if self._lines[0].lstrip().startswith("[") else _sound_rows(layout, self._lines):
            for name, value in _leaves(fields, ""):
                sample.setdefault(name, []).append(value if isinstance(value, str) else "")
        if not sample:
            raise FileError("is not JSON Lines, which has a whole object on each line (`jq -c '.[]'` converts a list)")
        return replace(layout, names=tuple(sample), columns=self._by_name(sample))

    def _with_header(self) -> tuple[Layout, int] | None:
        """The header is the first line that names two roles. One is enough where no row could be above it."""
        for roles in 2, 1:
            header = find_header(iter(self._head), self._names_roles(roles), "".join(self._delimiters))
            if not header:
                continue
            delimiter, cells = header.delimiter, _filled(header.names)
            above = [_filled(cells_of(line, delimiter)) for line in header.title if line.strip(" \t,;")]
            if len(cells) == 1 and delimiter not in header.raw:
                delimiter = "\t" if self._expected == "tsv" else self._delimiters[-2:][0]
            is_titled = self._is_table and len(above) < 6 and not _may_be_rows(above, len(cells))
            # A row's text may happen to be a column's name.
            could_be_row = not header.raw.isascii() and (_has_digit(header.raw) or not (self._is_table or cells[1:]))
            if roles == 2 or ((is_titled or not above) and not could_be_row):
                return self._table(delimiter, len(header.title))
        return None

    def _names_roles(self, least: int) -> Callable[[list[str]], bool]:
        def is_header(names: list[str]) -> bool:
            roles = {self._roles.get(plain_name(name)) for name in names} - {None}
            return len(roles) >= least and (len(_filled(names)) > 1 or roles == {"text"})

        return is_header

    def _table(self, delimiter: str, header_at: int) -> tuple[Layout, int]:
        header, below = self._head[header_at], self._head[header_at + 1 :]
        cells = [cell.strip() for cell in cells_of(header, delimiter)]
        # Spreadsheets pad the header with empty cells, which name a column only if the rows have it.
        width = _width(below, delimiter)
        while not cells[-1] and len(cells) > width:
            cells.pop()
        names = tuple(distinct_names(cells))
        layout = TableLayout(_FORMAT_OF_DELIMITER[delimiter], names, header=header, delimiter=delimiter)
        columns = self._by_name(_sample(layout, below))
        if not self._asked.text and [*map(column_name, cells)].count(column_name(str(columns.text))) > 1:
            raise FileError(f"two columns are named {columns.text}: give the position of one with --text-column")
        return replace(layout, columns=columns), header_at + 1

    def _by_name(self, sample: Sample) -> Columns:
        found = self._asked_columns(sample)
        by_name = {plain_name(field): field for field in reversed(sample) if field not in found.values()}
        for name, role in self._roles.items():
            if name in by_name:
                found.setdefault(role, by_name[name])
        free = {field: values for field, values in sample.items() if field not in found.values()}
        if audio := [field for field, values in free.items() if _mostly(_is_audio, values)]:
            found.setdefault("audio", audio[0])
        if "text" not in found:
            found["text"] = _only([field for field in free if field not in audio and any(map(_has_han, free[field]))])
        return Columns(**found)

    def _asked_columns(self, sample: Sample) -> dict[str, Any]:
        found: dict[str, str | None] = {}
        for role, wanted in self._asked._asdict().items():
            if role == "accent" and wanted == NO_COLUMN:
                found[role] = None
            elif wanted:
                by_position = {str(at): field for at, field in enumerate(sample, 1)}
                found[role] = find_field(wanted, sample) or by_position.get(wanted)
                if not found[role]:
                    raise FileError(f"there is no column {wanted!r}: choose from {', '.join(sample)}")
        return found

    def _without_header(self) -> tuple[Layout, int] | None:
        for delimiter in self._delimiters:
            width = _width(self._lines, delimiter)
            firsts = [cells_of(line, delimiter)[0].strip() for line in self._lines]
            # Sentences have commas too, even after a Latin word or inside a number.
            if width > 1 and (delimiter in "\t|" or self._is_table or self._asked.text or _mostly(_is_id, firsts)):
                return self._list(delimiter, width)
        if not self._is_table:
            return None
        return self._list(next(each for each in self._delimiters if _FORMAT_OF_DELIMITER[each] == self._expected), 1)

    def _list(self, delimiter: str, width: int) -> tuple[Layout, int]:
        layout = TableLayout(_FORMAT_OF_DELIMITER[delimiter], (*map(str, range(1, width + 1)),), delimiter=delimiter)
        sample = _sample(layout, self._lines)
        found = self._asked_columns(sample)
        if width > 1 and self._starts_with_unknown_header(sample):
            starts = (at for at, line in enumerate(self._head) if len(_filled(cells_of(line, delimiter))) > 1)
            return self._table(delimiter, next(starts, 0))
        audio = [field for field, values in sample.items() if _mostly(_is_audio, values)]
        found = {"audio": next(iter(audio), None)} | found
        found["text"] = found.get("text") or _text_of_list(sample, audio, delimiter)
        return replace(layout, columns=Columns(**(_roles_in_list(sample, found) | found))), 0

    def _starts_with_unknown_header(self, sample: Sample) -> bool:
        """Whether the first row lacks the audio path, the Han text or the numbered id that the others have."""

        def stands_out(has: Callable[[str], object], fields: Iterable[str]) -> bool:
            columns = [sample[field] for field in fields if sample[field]]
            return any(cells[0] and not has(cells[0]) and _mostly(has, cells[1:]) for cells in columns)

        first = "".join(cell for cells in sample.values() for cell in cells[:1])
        if _is_audio(first) or _has_digit("".join(sample["1"][:1])):
            return False
        if stands_out(_is_audio, sample) or (first.isascii() and stands_out(_has_han, sample)):
            return True
        if not self._asked.text and stands_out(_has_digit, ["1"]) and "".join(sample["1"][1:]).isascii():
            raise FileError(
                "the first row may be a header: give --text-column the text's name if it is, or its position if not"
            )
        return False

    def _starts_with_ids(self) -> bool:
        firsts = [words[0] if words[1:] or _is_id(words[0]) else "" for words in map(str.split, self._lines)]
        if not _mostly(KALDI_ID.fullmatch, firsts):
            return False
        if _mostly(_is_id, firsts):
            return True
        example = next(filter(KALDI_ID.fullmatch, firsts))
        raise FileError(f"is {example!r} an id, or is it spoken? Pass --format kaldi or --format lines")


def _text_of_list(sample: Sample, audio: list[str], delimiter: str) -> str:
    """The text in the standard lists, which run: id or audio, speaker or raw text, language, text, reading."""
    first, *others = sample
    if not others:
        return _only([] if _mostly(_is_id, sample[first]) else [first])
    is_keyed = first in audio or _mostly(lambda cell: cell.isascii() or _is_id(cell), sample[first])
    han = [field for field in others if field not in audio and any(map(_has_han, sample[field]))]
    if not is_keyed:
        is_named = audio or (not others[1:] and _names_rows(sample[others[0]], sample[first]))
        if han or not (delimiter == "\t" or is_named or _reads(sample[others[0]], sample[first])):
            raise FileError(
                f"is {delimiter!r} part of the sentences? Pass --format lines if it is, "
                "or else give the position of the text with --text-column"
            )
        return first
    if len(han) == 2:
        earlier, texts = sample[han[0]], sample[han[1]]
        repeats = len(set(earlier)) < len(set(texts))
        is_speaker = 2 * len(set(earlier)) <= len(set(texts)) or (first in audio and (repeats or not texts[1:]))
        if _is_raw_form(earlier, texts) or (han[0] == others[0] and is_speaker):
            return han[1]
    return _only(han)


def _roles_in_list(sample: Sample, found: dict[str, Any]) -> dict[str, str]:
    fields, texts = list(sample), sample[found["text"]]
    at = fields.index(found["text"])
    before = [field for field in fields[:at] if field not in found.values()]
    roles = {"id": before.pop(0)} if before[:1] == fields[:1] and _is_key(sample[fields[0]]) else {}
    if before and not _is_raw_form(sample[before[0]], texts):
        roles["speaker"] = before[0]
    if at == 0 and fields[-1] not in found.values() and _names_rows(sample[fields[-1]], texts):
        roles["id"] = fields[-1]
    readings = [field for field in fields[at + 1 :] if _reads(sample[field], texts)]
    return roles | {"reading": readings[-1]} if readings else roles


def _only(candidates: list[str]) -> str:
    if not candidates:
        raise FileError("no column has Chinese text or a name such as text: name one with --text-column")
    if candidates[1:]:
        raise FileError(f"name the column of the text with --text-column: choose from {', '.join(candidates)}")
    return candidates[0]


def _is_key(cells: list[str]) -> bool:
    return _mostly(lambda cell: cell.isascii() or _has_digit(cell), cells)


def _is_id(word: str) -> bool:
    """Whether a word can only name a clip, where 3, 5G or MP3 might be said."""
    return bool(_is_audio(word) or (KALDI_ID.fullmatch(word) and not _may_be_said(word)))


def _names_rows(cells: list[str], texts: list[str]) -> bool:
    return _mostly(_is_id, cells) and len(set(cells)) == len(cells) and not _reads(cells, texts)


def _is_raw_form(raw: list[str], texts: list[str]) -> bool:
    """Whether one column is another before normalization, as in LJSpeech: its characters are all still there."""
    pairs = zip(raw, texts, strict=True)
    return _mostly(bool, [one == other or set() < {*filter(is_han, one)} <= {*other} for one, other in pairs])


def _reads(readings: list[str], texts: list[str]) -> bool:
    pairs = zip(readings, texts, strict=True)
    return _mostly(bool, [2 * len(_find_syllables(reading)) > sum(map(is_han, text)) for reading, text in pairs])


def _has_han(text: str) -> bool:
    return not text.isascii() and any(map(is_han, text))


def _mostly(holds: Callable[[Any], object], values: Sequence[Any]) -> bool:
    return 2 * sum(map(bool, map(holds, values))) > len(values)


def _filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell.strip()]


def _may_be_rows(above: list[list[str]], width: int) -> bool:
    """Whether lines above a header are as wide as it is and have Han text. A lone one over one column is a title."""
    return any(len(cells) >= width and _has_han("".join(cells)) for cells in above) and (width > 1 or len(above) > 1)


def _width(lines: Sequence[str], delimiter: str) -> int:
    """The commonest number of cells in a line."""
    filled = (_RECOGNIZERS_TAG.sub("", line) for line in lines if line.strip(delimiter + " "))
    widths = Counter(len(cells_of(line, delimiter)) for line in filled)
    return max(widths, key=lambda width: (widths[width], width > 1), default=0)


def _sample(layout: Layout, lines: Sequence[str]) -> Sample:
    rows = list(_sound_rows(layout, lines))
    return {name: [fields[name].strip() for fields in rows] for name in layout.names}


def _sound_rows(layout: Layout, lines: Sequence[str]) -> Iterator[dict[str, Any]]:
    for record in layout.records(lines, 1):
        with suppress(RowError):
            yield layout.fields(record)


def _leaves(value: Any, prefix: str) -> Iterator[tuple[str, Any]]:
    """The dotted name and the value of each field. Of a list of objects, only the first is looked into."""
    for key, item in value.items():
        inner = {"0": item[0]} if isinstance(item, list) and item and isinstance(item[0], dict) else item
        if isinstance(inner, dict) and prefix.count(".") < _MOST_JSON_DEPTH:
            yield from _leaves(inner, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", item
