"""Data folders other than the one in use. A process loads one for good, so each gets a process of its own."""

import json
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from teochew_frontend import bundled
from teochew_frontend.errors import FileError, TeochewError

Result = TypeVar("Result")

MANIFEST = "manifest.json"
FOLDER_IN_CHECKOUT = "data"
FORMAT_VERSION = 1

# Unlike `multiprocessing`, this does not run the caller's script again, and takes an environment.
_CHILD = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import answer; answer()"


def is_data_folder(path: Path) -> bool:
    return (path / MANIFEST).is_file() and (path / "characters.tsv").is_file()


def data_folder_at(path: Path, name: str) -> Path:
    """The data folder that a path is, or that it holds if it is a checkout."""
    for folder in path, path / FOLDER_IN_CHECKOUT:
        if is_data_folder(folder):
            return folder
    raise FileError(f"{name}: is not a data folder, which has {MANIFEST} and characters.tsv")


def table_names(folder: Path) -> list[str]:
    """Every table in a data folder, as `bundled` names it."""
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.tsv"))


def read_manifest(folder: Path, name: str) -> dict[str, Any]:
    """A data folder's manifest, unless it is damaged or of another format."""
    try:
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_text("utf-8"))
        version = manifest["format_version"]
        complete = isinstance(manifest["data_version"], str) and isinstance(manifest["sources"], dict)
    except (KeyError, TypeError):
        complete = False
    except ValueError as error:
        raise FileError(f"{name}: the manifest is not JSON: {error}") from None
    if not complete:
        raise FileError(f"{name}: the manifest needs a data_version, a format_version and sources")
    if version != FORMAT_VERSION:
        raise FileError(f"{name}: the data is in format {version}, and this version reads format {FORMAT_VERSION}")
    return manifest


def call_with_data(folder: Path, name: str, function: Callable[..., Result], *arguments: object) -> Result:
    """Call a function in a new process whose data folder is `folder`, which messages call `name`."""
    child = subprocess.run(
        [sys.executable, "-c", _CHILD, *sys.path],
        input=pickle.dumps((function, arguments)),
        env=os.environ | {bundled.FOLDER_VARIABLE: str(folder.absolute())},
        capture_output=True,
    )
    if child.returncode:
        last_words = child.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise FileError(f"{name}: this version cannot use the data: {last_words or f'status {child.returncode}'}")
    outcome: Result | TeochewError = pickle.loads(child.stdout)
    if isinstance(outcome, TeochewError):
        raise outcome
    return outcome


def answer() -> None:
    """The new process's side of `call_with_data`."""
    function, arguments = pickle.load(sys.stdin.buffer)
    try:
        outcome = function(*arguments)
    except TeochewError as error:
        outcome = error
    pickle.dump(outcome, sys.stdout.buffer)
