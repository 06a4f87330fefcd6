"""The two things that are compared, and the rows in which they differ: data folders or lexicons, on disk or in git."""

import io
import posixpath
import shutil
import subprocess
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from teochew_frontend.errors import FileError
from teochew_frontend.files import read_lines
from teochew_frontend.language import Language
from teochew_frontend.language.folder import COMMON, MANIFEST
from teochew_frontend.language.lexicon import WORDS
from teochew_frontend.language.schemas import LANGUAGE_NAME, SCHEMAS, schema_name
from teochew_frontend.maintenance.checking.folders import FOLDER_IN_CHECKOUT, data_folders, read_manifest, table_names
from teochew_frontend.maintenance.editing import cells_of
from teochew_frontend.pipeline.read.user_rows import read_rows

BUNDLED = "bundled"
USER_LEXICON = "user lexicon"

Cells = tuple[str, ...]
RowsByKey = dict[Cells, list[Cells]]


class Side(NamedTuple):
    """A language's data, and perhaps the rows of a user lexicon on top of it."""

    name: str
    language: Language
    data_version: str
    lexicon: RowsByKey
    lexicon_path: str | None


class RowChange(NamedTuple):
    """A row's cells before and after. An added row has none before, and a removed one none after."""

    table: str
    before: Cells | None
    after: Cells | None


def open_side(name: str, bundled: Language, scratch: Path, encoding: str | None) -> Side:
    """The side that a path, `bundled`, `REVISION` or `REVISION:PATH` names. Copies go in a new folder, `scratch`."""
    scratch.mkdir()
    language, lexicon = bundled, None
    if name != BUNDLED:
        path = Path(name) if name and Path(name).exists() else _from_git(name, scratch)
        if path.is_dir():
            language = _language_in(path, name, bundled.name)
        elif table := _table_like(path, bundled):
            for own, copy in (bundled.folder, BUNDLED), (bundled.common_folder, COMMON):
                shutil.copytree(own, scratch / copy, copy_function=shutil.copyfile)
            shutil.copyfile(path, scratch / BUNDLED / table)
            language = Language(scratch / BUNDLED)
        else:
            lexicon = str(path)
    version = read_manifest(Path(language.folder), name)["data_version"]
    return Side(name, language, version, _lexicon_rows(lexicon, name, language, encoding) if lexicon else {}, lexicon)


def changed_rows(old: Side, new: Side) -> Iterator[RowChange]:
    """By table and key, with generated tables last. In a user lexicon, order and spelling do not count."""
    yield from _changes(USER_LEXICON, old.lexicon, new.lexicon)
    for prefix, attribute in (f"{COMMON}/", "common_folder"), ("", "folder"):
        folders = [Path(getattr(side.language, attribute)) for side in (old, new)]
        names = {name for folder in folders for name in table_names(folder)} if folders[0] != folders[1] else ()
        for name in sorted(names, key=lambda name: (not name.startswith("source"), name)):
            before, after = (_lines(folder / name) for folder in folders)
            if before != after:
                rows = (_rows_not_in(*pair, name, old.language) for pair in ((after, before), (before, after)))
                yield from _changes(prefix + name, *rows)


def _language_in(path: Path, name: str, wanted: str) -> Language:
    found = [Language(folder) for folder in data_folders(path, name) if (folder / MANIFEST).is_file()]
    for language in found:
        if language.facts.get("name") == wanted:
            return language
    others = ", ".join(language.facts.get("name", "?") for language in found) or "none"
    raise FileError(f"does not hold the language {wanted}: name its own with --language (it has {others})", name)


def _table_like(path: Path, language: Language) -> str | None:
    """The table that a file is a version of. As a user lexicon, its rows would mean something else."""
    if not path.is_file():
        raise FileError("is read more than once, so it must be a regular file", path)
    header, folder = _first_line(path), Path(language.folder)
    alike = [table for table in table_names(folder) if _first_line(folder / table) == header]
    named = [table for table in alike if Path(table).stem in path.stem]
    # A user's lexicon may have just the columns of the table of words.
    return next(iter(named or (alike if len(alike) == 1 and alike != [WORDS] else ())), None)


def _first_line(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.readline(1 << 12).strip()


def _from_git(name: str, scratch: Path) -> Path:
    """A copy of a file or folder from the repository that the current folder is in."""
    wanted = name if ":" in name else f"{name}:{FOLDER_IN_CHECKOUT}"
    revision, _, path = wanted.partition(":")
    try:
        # An empty name would mean the index.
        copy = _copy_from_git(name and wanted, scratch / "git" / (Path(path).name.strip(".") or "root"))
    except (subprocess.CalledProcessError, FileNotFoundError):
        raise FileError(f"is not a file or a folder, and git finds no {wanted} here", name) from None
    if (copy / MANIFEST).is_file():
        with suppress(subprocess.CalledProcessError):
            beside = posixpath.join(posixpath.dirname(path.rstrip("/")), COMMON)
            _copy_from_git(f"{revision}:{beside}", copy.with_name(COMMON))
    return copy


def _copy_from_git(wanted: str, copy: Path) -> Path:
    # After this call, git sees only the object's hash.
    digest = _git("rev-parse", "--verify", "--quiet", "--end-of-options", wanted).decode().strip()
    copy.parent.mkdir(exist_ok=True)
    if _git("cat-file", "-t", digest).strip() == b"blob":
        copy.write_bytes(_git("cat-file", "blob", digest))
    else:
        # From a subfolder, git would archive only the part of the tree with that subfolder's name.
        top = _git("rev-parse", "--show-cdup").decode().strip()
        as_stored = "-c", "core.autocrlf=false", "-c", "core.eol=lf"
        zipfile.ZipFile(io.BytesIO(_git("-C", top, *as_stored, "archive", "--format=zip", "-0", digest))).extractall(
            copy
        )
    return copy


def _git(*arguments: str) -> bytes:
    return subprocess.run(["git", *arguments], stdin=subprocess.DEVNULL, capture_output=True, check=True).stdout


def _changes(table: str, before: RowsByKey, after: RowsByKey) -> Iterator[RowChange]:
    for key in sorted(key for key in before.keys() | after.keys() if before.get(key) != after.get(key)):
        for pair in zip_longest(before.get(key, ()), after.get(key, ())):
            yield RowChange(table, *pair)


def _lines(path: Path) -> list[str]:
    return list(read_lines(path, "utf-8")) if path.is_file() else []


def _rows_not_in(others: list[str], lines: list[str], table: str, language: Language) -> RowsByKey:
    header, entry = lines[0].split("\t") if lines else [], schema_name(table)
    names = (
        [language.name if name == LANGUAGE_NAME else name for name in SCHEMAS[entry].key_columns] if entry else header
    )
    key = [at for at, name in enumerate(header) if name in names]
    rows: RowsByKey = {}
    for line in sorted(set(lines[1:]).difference(others)):
        cells = tuple(line.split("\t"))
        rows.setdefault(tuple(cells[at] for at in key if at < len(cells)), []).append(cells)
    return rows


def _lexicon_rows(path: str, name: str, language: Language, encoding: str | None) -> RowsByKey:
    try:
        rows = [row for _, row in read_rows(path, language, encoding)]
    except FileError as error:
        raise FileError(error.cause, name, error.line) from None
    return {(row.word, row.scope): [tuple(cell.strip() for cell in cells_of(row).values() if cell)] for row in rows}
