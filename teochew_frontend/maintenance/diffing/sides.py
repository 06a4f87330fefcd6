"""The two things that are compared: data folders, user lexicons, or either as git has it."""

import io
import shutil
import subprocess
import zipfile
from pathlib import Path
from typing import NamedTuple

from teochew_frontend import bundled
from teochew_frontend.errors import FileError
from teochew_frontend.maintenance.folders import FOLDER_IN_CHECKOUT, data_folder_at, read_manifest

BUNDLED = "bundled"
_REPLACEABLE_TABLES = ("characters.tsv", "inferred_words.tsv", "rules.tsv", "words.tsv")


class Side(NamedTuple):
    """A data folder, and perhaps a user lexicon on top of it."""

    name: str
    folder: Path
    data_version: str
    lexicon: Path | None


def open_side(name: str, scratch: Path) -> Side:
    """The side that a path, `bundled`, `REVISION` or `REVISION:PATH` names. Copies go in a new folder, `scratch`."""
    scratch.mkdir()
    folder, lexicon = Path(bundled.folder()), None
    if name != BUNDLED:
        path = Path(name) if name and Path(name).exists() else _from_git(name, scratch)
        if path.is_dir():
            folder = data_folder_at(path, name)
        elif table := _table_like(path):
            folder = Path(shutil.copytree(folder, scratch / BUNDLED, copy_function=shutil.copyfile))
            shutil.copyfile(path, folder / table)
        else:
            lexicon = path
    return Side(name, folder, read_manifest(folder, name)["data_version"], lexicon)


def _table_like(path: Path) -> str | None:
    """The bundled table that a file is a version of. As a user lexicon, its rows would mean something else."""
    if not path.is_file():
        raise FileError(f"{path}: is read more than once, so it must be a regular file")
    header = _first_line(path)
    return next((table for table in _REPLACEABLE_TABLES if _first_line(Path(bundled.path(table))) == header), None)


def _first_line(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.readline()


def _from_git(name: str, scratch: Path) -> Path:
    """A copy of a file or folder from the repository that the current folder is in."""
    wanted = name if ":" in name else f"{name}:{FOLDER_IN_CHECKOUT}"
    try:
        # An empty revision would mean the index. After this call, git sees only the object's hash.
        digest = name and _git("rev-parse", "--verify", "--quiet", "--end-of-options", wanted).decode().strip()
        if _git("cat-file", "-t", digest).strip() == b"blob":
            copy = scratch / (Path(wanted.partition(":")[2]).name or digest)
            copy.write_bytes(_git("cat-file", "blob", digest))
            return copy
        # From a subfolder, git would archive only the part of the tree with that subfolder's name.
        top = _git("rev-parse", "--show-cdup").decode().strip()
        archive = _git("-C", top, "-c", "core.autocrlf=false", "-c", "core.eol=lf", "archive", "--format=zip", digest)
    except (subprocess.CalledProcessError, FileNotFoundError):
        raise FileError(f"{name}: is not a file or a folder, and git finds no {wanted} here") from None
    zipfile.ZipFile(io.BytesIO(archive)).extractall(scratch / digest)
    return scratch / digest


def _git(*arguments: str) -> bytes:
    return subprocess.run(["git", *arguments], stdin=subprocess.DEVNULL, capture_output=True, check=True).stdout
