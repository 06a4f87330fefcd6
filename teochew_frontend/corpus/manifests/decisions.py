"""What was decided about single rows, in review or by listening. It is kept beside the manifest, which never changes.

The file is a log: a line has all that is decided about a row, and replaces earlier lines for that row. So a decision
costs one appended line however many are on file. A line of version 1 adds one correction to its row.
"""

from __future__ import annotations

import json
import os
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from operator import attrgetter
from typing import Any, NamedTuple

from teochew_frontend.corpus.manifests.rows import Row
from teochew_frontend.errors import FileError, OptionError, check_option
from teochew_frontend.files import FilePath, atomic_write
from teochew_frontend.files.json_lines import VersionedFormat, json_line, whole_lines
from teochew_frontend.files.outputs import check_writable, writing
from teochew_frontend.frontend import Frontend
from teochew_frontend.language import DEFAULT_LANGUAGE
from teochew_frontend.phonology import Phonology
from teochew_frontend.results import Correction

ROLES = ("sandhi", "citation", "neutral")

RowKey = tuple[str, str]
"""A row's id or audio path, if it has one, and its text in the manifest. Line numbers would not survive sorting."""

_FORMAT = VersionedFormat("tcfe-corrections", 2, "a corrections file")
_START_FIELDS = ("offset", "start")


def row_key(row: Row) -> RowKey:
    """The usual key of a row's decisions."""
    return row.id or row.audio, row.text


def recording_key(row: Row) -> RowKey:
    """A key that tells apart recordings with one id and text, as when several speakers read one numbered script."""
    if not (row.id or row.audio):
        return row_key(row)
    starts = (str(row.fields[name]) for name in _START_FIELDS if name in row.fields)
    return "|".join([row.id, row.audio, row.speaker, *starts]), row.text


class Decision(NamedTuple):
    """All that is decided about a row. Offsets are in its `edited` text, if it has one. An empty one is false."""

    edited: str | None = None
    corrections: tuple[Correction, ...] = ()
    """In order of position, in citation tones."""
    roles: tuple[tuple[int, str], ...] = ()
    """The offset where a syllable ends, and its role: `citation` heads a tone group, and `sandhi` joins the next."""
    accepted: str | None = None
    """The syllables, in citation tones, that a reviewer vouched for."""
    accent: str = ""
    """The accent that the row was shown in."""
    excluded: str | None = None
    """Why the row is set aside."""

    def __bool__(self) -> bool:
        return bool(self.corrections or self.roles) or (self.edited, self.accepted, self.excluded) != (None,) * 3

    def corrected(self, *corrections: Correction) -> Decision:
        """With more corrections, each in place of any that it overlaps."""
        kept = sorted(self.corrections)
        for new in corrections:
            first = bisect_right(kept, new.start, key=attrgetter("end"))
            kept[first : bisect_left(kept, new.end, key=attrgetter("start"))] = [new]
        return self._replace(corrections=tuple(kept))

    def with_role(self, end: int, role: str | None) -> Decision:
        """With a role for the syllable that ends at an offset, or with the predicted one again."""
        roles = dict(self.roles) | {end: role}
        return self._replace(roles=tuple(sorted((at, each) for at, each in roles.items() if each)))

    def with_text(self, written: str, text: str) -> Decision:
        """With the text of a row, whose manifest has `written`, changed. What was decided for unchanged parts stays."""
        before = written if self.edited is None else self.edited
        if text == before:
            return self
        blocks = SequenceMatcher(None, before, text, autojunk=len(text) > 2000).get_matching_blocks()

        def shifts(start: int, end: int) -> list[int]:
            return [new - old for old, new, size in blocks if old <= start and end <= old + size]

        corrections = (
            each._replace(start=each.start + by, end=each.end + by)
            for each in self.corrections
            for by in shifts(each.start, each.end)
        )
        return self._replace(
            edited=None if text == written else text,
            corrections=tuple(corrections),
            roles=tuple((end + by, role) for end, role in self.roles for by in shifts(end - 1, end)),
            accepted=None,
        )


NO_DECISION = Decision()


class Decisions:
    """The decisions in one file, which need not exist yet. They hold while a row has the text that was decided on."""

    def __init__(self, path: FilePath, frontend: Frontend) -> None:
        self.path = os.fspath(path)
        self._context = {"source": frontend.settings.source, "language": frontend.language.name}
        self._language = frontend.language
        self._by_row: dict[RowKey, Decision] = {}
        self._key_before_edit: dict[RowKey, RowKey] = {}
        self._stamp: tuple[int, ...] = ()
        self._can_append = False
        self.refresh()

    def refresh(self) -> bool:
        """Read the file again if another program has changed it, and say whether one had."""
        if (stamp := file_stamp(self.path)) == self._stamp:
            return False
        self._by_row, self._key_before_edit, self._can_append = {}, {}, False
        try:
            if stamp:
                _FORMAT.load(self.path, self._take, is_log=True)
        except FileError:
            self._stamp = (-1,)
            raise
        self._stamp = stamp
        return True

    def __getitem__(self, key: RowKey) -> Decision:
        return self._by_row.get(key, NO_DECISION)

    def __iter__(self) -> Iterator[RowKey]:
        return iter(self._by_row)

    def __len__(self) -> int:
        return len(self._by_row)

    def key_of(self, row: Row, *, after_edits: bool = False) -> RowKey | None:
        """The key under which a row has decisions. With `after_edits`, its text may be one that an edit gave it."""
        if not (self._by_row or self._key_before_edit):
            return None
        keys = recording_key(row), row_key(row)
        found = next(filter(self._by_row.__contains__, keys), None)
        return found or (next(filter(None, map(self._key_before_edit.get, keys)), None) if after_edits else None)

    def decide(self, key: RowKey, decision: Decision) -> None:
        """Replace a row's decisions, on disk before this returns. A faulty one raises, and changes nothing."""
        self.decide_all([(key, decision)])

    def decide_all(self, decisions: Iterable[tuple[RowKey, Decision]]) -> None:
        """`decide` for many rows, in one write. Two programs that decide at once must hold a lock."""
        checked = [(key, self._checked(key, decision)) for key, decision in decisions]
        lines = [json_line(_entry(key, decision)) + "\n" for key, decision in checked]
        self.refresh()
        check_writable(self.path)
        if not self._can_append or not _ends_a_line(self.path):
            self._start_log()
        with writing(self.path), open(self.path, "a", encoding="utf-8", newline="\n") as file:
            file.writelines(lines)
            file.flush()
            os.fsync(file.fileno())
        for key, decision in checked:
            self._put(key, decision)
        self._stamp = file_stamp(self.path)

    def _start_log(self) -> None:
        """Put this version's first lines above whatever whole lines the file has."""
        kept = (
            [line.strip() for line in whole_lines(self.path) if line.strip() and "id" in json.loads(line)]
            if self._stamp
            else []
        )
        with atomic_write(self.path) as stream:
            stream.writelines(f"{line}\n" for line in (_FORMAT.first_line, json_line(self._context), *kept))
        self._can_append = True

    def _take(self, entry: dict[str, Any]) -> None:
        if "id" not in entry:
            return self._check_context(entry)
        key = entry["id"], entry["text"]
        if not all(isinstance(each, str) for each in key):
            raise FileError("the id and the text must be strings")
        if "start" in entry:
            self._check_setting("language", DEFAULT_LANGUAGE)  # the only one that version 1 had
            correction = Correction(entry["start"], entry["end"], entry["pengim"], entry["accent"])
            is_stored = correction.accent == self._language.part(Phonology).stored_accent
            decision = self[key].corrected(correction)
            decision = decision if is_stored else decision._replace(accent=correction.accent)
        else:
            decision = Decision(**{name: value for name, value in entry.items() if name not in ("id", "text")})
            decision = decision._replace(
                corrections=tuple(Correction(**fields) for fields in entry.get("corrections", ())),
                roles=tuple((end, role) for end, role in decision.roles),
            )
        return self._put(key, self._checked(key, decision))

    def _check_context(self, entry: dict[str, str]) -> None:
        """In another language than the reviewer's, the rest of each row would be other words."""
        for name, value in sorted(entry.items()):
            self._check_setting(name, value)
        self._can_append = entry == self._context

    def _check_setting(self, name: str, value: str) -> None:
        if value != self._context[name]:
            raise OptionError(f"the rows were reviewed as {value.title()}: pass --{name} {value}")

    def _put(self, key: RowKey, decision: Decision) -> None:
        if decision.edited is not None:
            self._key_before_edit[key[0], decision.edited] = key
        if decision:
            self._by_row[key] = decision
        else:
            self._by_row.pop(key, None)

    def _checked(self, key: RowKey, decision: Decision) -> Decision:
        canonical = self._language.part(Phonology).canonical_reading
        if not all(isinstance(each, str | None) for each in (decision.edited, decision.excluded, decision.accent)):
            raise FileError("the edited text, the accent and the reason must be strings")
        text = key[1] if decision.edited is None else decision.edited
        corrections = [each._replace(pengim=canonical(each.pengim)) for each in decision.corrections]
        for start, end, pengim, *_ in corrections:
            if not (type(start) is type(end) is int and 0 <= start < end <= len(text)):
                raise FileError(f"the span {start} to {end} is not inside {text!r}")
            if not pengim:
                raise FileError(f"{text[start:end]} is given no syllable")
        for end, role in decision.roles:
            check_option("role", role, ROLES)
            if not 0 < end <= len(text):
                raise FileError(f"the offset {end} is not inside {text!r}")
        accepted = decision.accepted and canonical(decision.accepted)
        return decision._replace(corrections=(), accepted=accepted).corrected(*corrections)


def file_stamp(path: str) -> tuple[int, ...]:
    """What changes when a file does. It is empty if there is none."""
    try:
        status = os.stat(path)
    except OSError:
        return ()
    return status.st_ino, status.st_mtime_ns, status.st_size


def _entry(key: RowKey, decision: Decision) -> dict[str, object]:
    fields = decision._asdict() | {"corrections": tuple(each._asdict() for each in decision.corrections)}
    return {"id": key[0], "text": key[1]} | {
        name: value for name, value in fields.items() if value != Decision._field_defaults[name]
    }


def _ends_a_line(path: str) -> bool:
    with open(path, "rb") as file:
        file.seek(-1, os.SEEK_END)
        return file.read() == b"\n"
