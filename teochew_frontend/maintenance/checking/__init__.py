"""`check`: every problem in a data folder or in a user's files."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from teochew_frontend.files import FilePath
from teochew_frontend.language import DEFAULT_LANGUAGE, language_names, load_language
from teochew_frontend.language.folder import data_folder
from teochew_frontend.maintenance.checking.folders import PARTS, check_folder, data_folders, is_data_folder
from teochew_frontend.maintenance.checking.user_files import FileCheck
from teochew_frontend.maintenance.problems import ERROR, Finding
from teochew_frontend.phonology import AnyLanguage


class CheckReport(NamedTuple):
    """The problems in file and line order, the number of rows in each file, and the files that `fix` changed."""

    problems: list[Finding]
    rows: dict[str, int]
    fixed: list[str]

    @property
    def errors(self) -> list[Finding]:
        return [problem for problem in self.problems if problem.severity == ERROR]


def check(
    paths: FilePath | Iterable[FilePath] = (),
    *,
    fix: bool = False,
    language: AnyLanguage | None = None,
    encoding: str | None = None,
) -> CheckReport:
    """Check users' lexicons, models, mapping and accent files, and data folders or their tables.

    `language` is that of the users' files. With no path, its own data is checked, or else all the bundled data.
    With `fix`, lexicons and data tables are sorted and normalized first.
    """
    given = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    bundled = load_language(language).folder if language else data_folder()
    report = CheckReport([], {}, [])
    folders: dict[Path, list[Path]] = {}
    for name in dict.fromkeys(os.fspath(path) for path in given or [bundled]):
        path = Path(load_language(name).folder if name in language_names() and not os.path.exists(name) else name)
        if holder := _folder_holding(path):
            folders.setdefault(holder[0], []).append(holder[1])
        elif path.is_dir():
            for folder in data_folders(path, name):
                folders.setdefault(folder, []).append(folder)
        else:
            file = FileCheck(name, load_language(language or DEFAULT_LANGUAGE), fix, encoding)
            report.problems.extend(sorted(file.problems, key=lambda problem: problem.line))
            report.rows[name] = file.row_count
            report.fixed.extend([name] * file.fixed)
    for folder, within in folders.items():
        problems, rows, fixed = check_folder(folder, within, fix, encoding)
        report.problems.extend(sorted(problems, key=lambda problem: problem[:2]))
        report.rows.update(rows)
        report.fixed.extend(fixed)
    return report


def _folder_holding(path: Path) -> tuple[Path, Path] | None:
    """The data folder among whose tables a path lies, and the path as it is reached from there."""
    for each in (path, path.resolve()) if path.exists() else ():
        for part in (each, *each.parents):
            if part.name in PARTS and is_data_folder(part.parent):
                return part.parent, each
    return None
