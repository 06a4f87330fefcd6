"""The record that labelling leaves, by which later commands read a manifest as it was labelled."""

from __future__ import annotations

import json
import os
import sys
from array import array
from base64 import b64decode, b64encode
from bisect import bisect_left
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import Any
from zlib import crc32

from teochew_frontend.corpus.manifests.layouts import format_of_name
from teochew_frontend.corpus.manifests.rows import Columns, Row
from teochew_frontend.errors import FileError
from teochew_frontend.files import FilePath
from teochew_frontend.files.json_lines import check_strings
from teochew_frontend.frontend import Frontend
from teochew_frontend.options import Settings
from teochew_frontend.version import __version__

RECORD_VERSION = 2

_LOW_HALF = (1 << 32) - 1


class Origin(Enum):
    """Where a row's label comes from."""

    OURS = "as labelling wrote it"
    STALE = "written for the text that the row had before"
    EDITED = "changed by hand, for the same text"
    UNKNOWN = "made elsewhere, or not recorded"


def record_path(output: FilePath) -> str:
    return f"{os.fspath(output)}.meta.json"


def rejects_path(output: FilePath) -> str:
    return f"{os.fspath(output)}.rejects.jsonl"


def relative_to(folder: str, value: Any) -> Any:
    """A setting with its absolute paths made relative, so that a corpus can be moved or shared."""
    if isinstance(value, list | tuple):
        return [relative_to(folder, each) for each in value]
    if isinstance(value, str) and os.path.isabs(value):
        with suppress(ValueError):  # Windows has no relative path to another drive
            return "./" + os.path.relpath(os.path.realpath(value), os.path.realpath(folder)).replace(os.sep, "/")
    return value


def run_record(command: str, frontend: Frontend, errors: str, folder: str) -> dict[str, Any]:
    """What every record, to be kept in `folder`, starts with: all that it takes to get the same readings again."""
    settings = frontend.settings._asdict() | {"errors": errors}
    return {
        "format": f"tcfe-{command}-record",
        "version": RECORD_VERSION,
        "package_version": __version__,
        "data_version": frontend.language.manifest["data_version"],
        "fingerprint": frontend.fingerprint,
        "settings": {name: relative_to(folder, value) for name, value in settings.items()},
    }


def row_hash(name: str, text: str, label: str) -> int:
    """A hash of a row's label in the high half, and one of its text in the low half. Both depend on its name."""
    seed = crc32(name.encode(errors="replace"))
    return crc32(label.strip().encode(errors="replace"), seed) << 32 | crc32(text.encode(errors="replace"), seed)


def packed(hashes: array[int]) -> str:
    """Rows' hashes as a record has them."""
    return b64encode(_little_endian(hashes).tobytes()).decode()


def _little_endian(hashes: array[int]) -> array[int]:
    if sys.byteorder == "big":
        hashes.byteswap()
    return hashes


@dataclass
class LabelRecord:
    """How `label_manifest` made a manifest. The paths are where the files are now."""

    path: str
    settings: Settings
    """Its `lexicons` lack the reviewed words."""
    brackets: str | None
    columns: Columns
    """With the labels' as `reading`."""
    list_format: str | None
    """The output's format, if it has no header to tell its columns."""
    source: str | None
    """The manifest that was labelled."""
    speakers: str | None
    review_files: list[str | None]
    """The corrections, the reviewed words and what was heard, as far as labelling used them."""
    review_hashes: list[str | None] | None
    review: bool
    audio_folders: list[str]
    hashes: array[int] | None
    """The sorted `row_hash` of each row. Version 1 has none."""

    def __post_init__(self) -> None:
        settings, paths = self.settings, (self.source, self.speakers, *self.review_files)
        check_strings(*settings.mappings, or_null=(*paths, *self.columns, self.list_format, settings.encoding))
        if not self.columns.reading or len(self.review_hashes or self.review_files) != len(self.review_files):
            raise ValueError(self.path)

    @classmethod
    def beside(cls, manifest: FilePath) -> LabelRecord | None:
        """The record beside a manifest, which may be that of an earlier file with its name."""
        path = record_path(manifest)
        if not os.path.isfile(path):
            return None
        try:
            with open(path, encoding="utf-8-sig") as file:
                record = json.load(file)
            if record["version"] > RECORD_VERSION:
                raise FileError("a later release wrote this record: upgrade", path)
            return cls._of(path, record)
        except FileError:
            raise
        except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise FileError("this is not the record that `tcfe corpus label` writes: remove it", path) from None

    @classmethod
    def _of(cls, path: str, record: dict[str, Any]) -> LabelRecord:
        folder = os.path.realpath(os.path.dirname(path))

        def located(file: Any) -> Any:
            if isinstance(file, list):
                return tuple(map(located, file))
            if isinstance(file, str) and file.startswith("./"):
                return os.path.normpath(os.path.join(folder, file))
            # Version 1 has absolute paths. A file has moved with the record, or else is where it was.
            if isinstance(file, str) and os.path.isabs(file) and "folder" in record:
                moved = located(relative_to(record["folder"], file))
                return moved if os.path.exists(moved) else file
            return file

        given, output, is_first = record["input"], record.get("output", {}), record["version"] == 1
        review_files = [located(record.get(name)) for name in ("corrections", "review_lexicon", "heard")]
        settings = Settings(**{name: located(value) for name, value in record["settings"].items()})
        folders = [*dict.fromkeys(place for each in given["audio_folders"] for place in (located(each), each))]
        source = located(given["path"])
        if is_first:  # it has the path as it was typed
            source = os.path.join(located(given["audio_folders"][-1]), os.path.basename(source))
        columns = Columns(**(output or given)["columns"])._replace(reading=record["output_columns"][0])
        if is_first and given["format"] == "lines" and not format_of_name(path.removesuffix(record_path(""))):
            output, columns = {"list_format": "tsv"}, Columns(text="1", reading="2")
        hashes = None if is_first else _little_endian(array("Q", b64decode(record["hashes"])))
        return cls(
            path,
            settings._replace(lexicons=tuple(file for file in settings.lexicons if file not in review_files)),
            "spoken" if is_first else record["brackets"],
            columns,
            output.get("list_format"),
            source,
            located(record["speakers"]),
            review_files,
            record.get("review_hashes"),
            record.get("review", True),
            [folder for folder in folders if os.path.isabs(folder)],
            None if hashes is None else array("Q", sorted(hashes)),
        )

    def is_of(self, rows: Collection[Row]) -> bool:
        """Whether these rows of a manifest are ones that were labelled, however they have been edited since."""
        return self.hashes is None or 10 * sum(self.origin(row) is not Origin.UNKNOWN for row in rows) >= len(rows)

    def origin(self, row: Row) -> Origin:
        """What has become of a row's label."""
        if self.hashes is None:
            return Origin.UNKNOWN
        own = row_hash(row.id or row.audio, row.text, row.reading)
        at = bisect_left(self.hashes, own)
        nearest = self.hashes[max(at - 1, 0) : at + 1]
        if own in nearest:
            return Origin.OURS
        if any(each >> 32 == own >> 32 for each in nearest):
            return Origin.STALE
        at = bisect_left(self._text_hashes, own & _LOW_HALF)
        return Origin.EDITED if own & _LOW_HALF in self._text_hashes[at : at + 1] else Origin.UNKNOWN

    @cached_property
    def _text_hashes(self) -> array[int]:
        return array("Q", sorted(each & _LOW_HALF for each in self.hashes or ()))

    def present(self, files: Iterable[Any], option: str, needed: bool) -> list[Any]:
        """The files that are still there, and any rows given in place of one. One that is `needed` and gone raises."""
        named = list(filter(None, files))
        gone = [file for file in named if isinstance(file, str) and not os.path.isfile(file)]
        if gone and needed:
            raise FileError(f"labelling used {gone[0]}, which is gone: put it back, or pass {option}", self.path)
        return [file for file in named if file not in gone]
