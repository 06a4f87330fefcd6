"""`check`: every problem in a data folder or in a user's files."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from teochew_frontend import bundled
from teochew_frontend.files import FilePath
from teochew_frontend.maintenance.checks.data_folder import check_data_folder
from teochew_frontend.maintenance.checks.findings import Findings
from teochew_frontend.maintenance.checks.user_files import check_user_file
from teochew_frontend.maintenance.folders import call_with_data, data_folder_at, is_data_folder
from teochew_frontend.maintenance.problems import ERROR, Problem


class CheckReport(NamedTuple):
    """The problems in file and line order, the number of rows in each file, and the files that `fix` changed."""

    problems: list[Problem]
    rows: dict[str, int]
    fixed: list[str]

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == ERROR]


def check(paths: FilePath | Iterable[FilePath] = (), *, fix: bool = False, encoding: str | None = None) -> CheckReport:
    """Check user lexicons, mapping files, accent files, data folders or their tables; or else the bundled data.

    With `fix`, lexicons and data tables are sorted and normalized first.
    """
    given = [paths] if isinstance(paths, str | os.PathLike) else list(paths) or [bundled.folder()]
    found: list[Findings] = []
    tables: dict[Path, list[str]] = {}
    for path in dict.fromkeys(map(Path, given)):
        if path.is_dir():
            folder = data_folder_at(path, str(path))
            found += call_with_data(folder, str(folder), check_data_folder, folder, None, fix)
        elif (holder := _folder_holding(path)) and path.suffix == ".tsv" and path.is_file():
            tables.setdefault(holder, []).append(path.relative_to(holder).as_posix())
        else:
            found.append(check_user_file(str(path), fix, encoding))
    for folder, names in tables.items():
        found += call_with_data(folder, str(folder), check_data_folder, folder, names, fix)
    return CheckReport(
        [problem for file in found for problem in sorted(file.problems, key=lambda problem: problem.line)],
        {file.path: file.row_count for file in found},
        [file.path for file in found if file.fixed],
    )


def _folder_holding(path: Path) -> Path | None:
    return next(filter(is_data_folder, path.parents), None)
