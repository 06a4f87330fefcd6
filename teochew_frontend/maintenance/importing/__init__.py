"""`import_dictionary`: a user's own copy of another project's dictionary, as a user lexicon."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from string import ascii_letters
from typing import NamedTuple

from teochew_frontend.errors import FileError, TeochewError, check_option
from teochew_frontend.files import FilePath
from teochew_frontend.language import load_language
from teochew_frontend.lexicon.script import is_han
from teochew_frontend.maintenance.editing import cells_of, lexicon_lines
from teochew_frontend.maintenance.importing import pujbase, pypengim, rime
from teochew_frontend.maintenance.importing.choosing import choose_rows
from teochew_frontend.maintenance.importing.entries import Entry
from teochew_frontend.maintenance.problems import Problem
from teochew_frontend.phonology import load_phonology
from teochew_frontend.pipeline.read.user_rows import REQUIRED_COLUMNS, UserWord, check_row

FORMATS = PYPENGIM, PUJBASE, RIME = "pypengim", "pujbase", "rime"

_FORMAT_OF_SUFFIX = {".txt": PYPENGIM, ".yml": PUJBASE, ".yaml": RIME}
_WITHOUT_LETTERS = dict.fromkeys(map(ord, ascii_letters))


class Imported(NamedTuple):
    """The rows of the new lexicon, and what became of the rest."""

    rows: list[UserWord]
    problems: list[Problem]
    """An error for each reading that was left out, and a warning for each conflict that was settled."""
    files: list[str]
    left_to_bundled: int
    """Words with no row, because the bundled lexicon knows better which reading applies where."""

    def lines(self) -> Iterator[str]:
        """The rows as a user lexicon."""
        return lexicon_lines(map(cells_of, self.rows), (*REQUIRED_COLUMNS, "scope"))


def import_dictionary(
    sources: FilePath | Iterable[FilePath],
    *,
    format: str | None = None,
    scheme: str | None = None,
    override_characters: bool = False,
    encoding: str | None = None,
) -> Imported:
    """Read dictionary files, or folders of them. The format and a Rime dictionary's scheme are found unless named.

    A character that the bundled lexicon knows as a word on its own keeps that reading, unless `override_characters`.
    """
    if format is not None:
        check_option("format", format, FORMATS)
    if scheme is not None:
        check_option("scheme", scheme, load_phonology().schemes)
    given = [sources] if isinstance(sources, str | os.PathLike) else sources
    files = list(dict.fromkeys(str(file) for source in given for file in _files(Path(source), format)))
    entries: list[Entry] = []
    problems: list[Problem] = []
    for path in files:
        for item in map(_checked, _read(path, format or _format_of(Path(path)), scheme, encoding)):
            if isinstance(item, Entry):
                entries.append(item)
            else:
                problems.append(item)
    rows, conflicts = choose_rows(entries, override_characters)
    problems = sorted(dict.fromkeys(problems + conflicts), key=lambda problem: (problem.path, problem.line))
    return Imported(rows, problems, files, len({entry.word for entry in entries}) - len(rows))


def _files(source: Path, format: str | None) -> list[Path]:
    if not source.is_dir():
        return [source]
    patterns = {PYPENGIM: pypengim.FILES, PUJBASE: pujbase.FILES, RIME: (f"*{rime.SUFFIX}",)}
    names = [name for kind in ([format] if format else FORMATS) for name in patterns[kind]]
    if files := [file for name in names for file in sorted(source.rglob(name))]:
        return files
    raise FileError(f"{source}: holds no dictionary: looked for {', '.join(names)}")


def _format_of(path: Path) -> str:
    if format := _FORMAT_OF_SUFFIX.get(path.suffix.lower()):
        return format
    raise FileError(f"{path}: its name does not tell its format: name one of {', '.join(FORMATS)} with --format")


def _read(path: str, format: str, scheme: str | None, encoding: str | None) -> Iterator[Entry | Problem]:
    if format == RIME:
        return rime.read_rime(path, encoding, scheme)
    return (pujbase.read_pujbase if format == PUJBASE else pypengim.read_pypengim)(path, encoding)


def _checked(item: Entry | Problem) -> Entry | Problem:
    if isinstance(item, Problem):
        return item
    try:
        pengim = check_row({"word": item.word, "pengim": item.pengim}, load_language()).pengim
        # A row for a lone letter or a placeholder would outrank the reading of units, codes and signs.
        if not is_han(item.word.translate(_WITHOUT_LETTERS)):
            raise FileError(f"{item.word!r} is not written in Han characters")
    except TeochewError as error:
        return Problem(item.path, item.line, str(error))
    return item._replace(pengim=pengim)
