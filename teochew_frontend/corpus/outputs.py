"""What a run writes beside its results: the rows that it rejected, and a record of how it was made."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TextIO

from teochew_frontend import bundled
from teochew_frontend.corpus.rows import BrokenRow
from teochew_frontend.errors import OptionError
from teochew_frontend.files import FilePath, atomic_write
from teochew_frontend.files.json_lines import json_line
from teochew_frontend.files.outputs import is_special, writing
from teochew_frontend.frontend import Frontend
from teochew_frontend.version import __version__

RECORD_VERSION = 1

_NOT_TEXT = (
    *(".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers", ".docx", ".doc", ".pdf"),
    *(".parquet", ".arrow", ".feather", ".zip", ".bz2", ".xz", ".zst", ".7z", ".tar"),
)


def check_text_name(output: FilePath) -> None:
    """Refuse a name that promises a format which is not written, since no program would open the file."""
    suffix = os.path.splitext(os.fspath(output).lower().removesuffix(".gz"))[1]
    if suffix in _NOT_TEXT:
        raise OptionError(f"{os.fspath(output)}: the output is text, not {suffix}: name it *.csv, *.tsv or *.jsonl")


def rejects_path(output: FilePath) -> str:
    return f"{os.fspath(output)}.rejects.jsonl"


def record_path(output: FilePath) -> str:
    return f"{os.fspath(output)}.meta.json"


def reject_line(row: BrokenRow) -> str:
    """A row as a rejects file has it."""
    return json_line({"line": row.line, "reason": row.reason, "row": row.raw})


def run_record(command: str, frontend: Frontend, errors: str = "reject") -> dict[str, Any]:
    """What every record starts with: all that it takes to get the same readings again."""
    return {
        "format": f"tcfe-{command}-record",
        "version": RECORD_VERSION,
        "package_version": __version__,
        "data_version": bundled.manifest()["data_version"],
        "fingerprint": frontend.fingerprint,
        "settings": frontend.settings._asdict() | {"errors": errors},
    }


class SideOutputs:
    """The files beside an output. One is created only when there is something to put in it."""

    def __init__(self, files: ExitStack) -> None:
        self._files = files
        self.streams: dict[str, TextIO] = {}

    def add(self, path: str, line: str) -> None:
        if path not in self.streams:
            self.streams[path] = self._files.enter_context(atomic_write(path))
        with writing(path):
            self.streams[path].write(line + "\n")


@contextmanager
def output_files(output: FilePath, header: str | None, rejects: str) -> Iterator[tuple[TextIO, SideOutputs]]:
    """A manifest's stream and the files beside it, which all appear only if the block succeeds.

    An earlier run's rejects do not outlive its output.
    """
    check_text_name(output)
    if is_special(output):
        raise OptionError(f"{os.fspath(output)}: name a regular file to write to")
    with ExitStack() as files, atomic_write(output) as stream:
        if header is not None:
            stream.write(header + "\n")
        beside = SideOutputs(files)
        yield stream, beside
        # The output is put in place first, so a full disk has to show before that.
        for side_stream in beside.streams.values():
            side_stream.flush()
    if rejects not in beside.streams and os.path.isfile(rejects):
        os.unlink(rejects)
