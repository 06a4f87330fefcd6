"""Writing users' lexicons: whole or not at all, one process at a time, and never in the installed data."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from teochew_frontend import bundled
from teochew_frontend.errors import FileError, SyllableError
from teochew_frontend.files import EditableTable, FilePath, atomic_write, check_targets, edit_table
from teochew_frontend.files.outputs import writing
from teochew_frontend.files.tables import as_text, quote
from teochew_frontend.language import load_language
from teochew_frontend.phonology import canonical_reading
from teochew_frontend.pipeline.read.user_rows import (
    REQUIRED_COLUMNS,
    SCOPES,
    UserWord,
    check_format,
    check_row,
    format_line,
)

DEFAULT_LEXICON = "lexicon.tsv"
LOCK_SECONDS = 30
EVERYWHERE, ALONE = SCOPES


def add_word(
    word: str,
    pengim: str,
    path: FilePath = DEFAULT_LEXICON,
    *,
    pos: str = "",
    scope: str = EVERYWHERE,
    encoding: str | None = None,
) -> tuple[UserWord, dict[str, str] | None]:
    """Give a word its one row in a user lexicon, which is started if need be. Other columns and comments stay.

    Returns the row as it was saved, and the cells that it replaced, which `restore_word` takes.

    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     add_word("潮州", "Diê5 Ziu1", Path(folder, "mine.tsv"))
    (UserWord(word='潮州', pengim='diê5 ziu1', pos='', scope='everywhere'), None)
    """
    row = check_row({"word": word.strip(), "pengim": pengim, "pos": pos.strip(), "scope": scope}, load_language())
    if len((row.word + row.pos).splitlines()) > 1:
        raise FileError(f"{row.word!r}: a row cannot hold a line break")
    with edit_lexicon(path, encoding) as table:
        old = _find(table, row.word)
        kept = old or {}
        _put(table, row.word, kept | cells_of(row._replace(pos=row.pos or kept.get("pos", ""))))
    return row, old


def remove_word(word: str, path: FilePath = DEFAULT_LEXICON, *, encoding: str | None = None) -> dict[str, str] | None:
    """Take a word out of a user lexicon. Returns the cells of its row, if it had one."""
    return restore_word(word, None, path, encoding=encoding) if os.path.exists(path) else None


def restore_word(
    word: str, cells: dict[str, str] | None, path: FilePath = DEFAULT_LEXICON, *, encoding: str | None = None
) -> dict[str, str] | None:
    """Undo `add_word` or `remove_word`, given the cells that it returned. Returns the cells that go in turn."""
    with edit_lexicon(path, encoding) as table:
        old = _find(table, word.strip())
        _put(table, word.strip(), cells)
    return old


def tidy_lexicon(path: FilePath, encoding: str | None = None) -> bool:
    """Sort a user lexicon, spell its readings canonically and drop repeated rows. Says whether that changed it."""
    if not _tidy(EditableTable(path, REQUIRED_COLUMNS, encoding)):
        return False
    with edit_lexicon(path, encoding) as table:
        return _tidy(table)


def _tidy(table: EditableTable) -> bool:
    before = list(table.lines())
    distinct: dict[tuple[str, ...], dict[str, str]] = {}
    for row in table.rows:
        with suppress(SyllableError):  # a faulty row stays, for its owner to mend
            row["pengim"] = canonical_reading(row["pengim"])
        distinct.setdefault(tuple(row.values()), row)
    table.rows[:] = sorted(distinct.values(), key=lambda row: row["word"])
    return list(table.lines()) != before


def lexicon_lines(rows: Iterable[Mapping[str, object]], columns: Sequence[str]) -> Iterator[str]:
    """A new user lexicon with these columns, line by line."""
    yield format_line("lexicon", load_language())
    yield "\t".join(columns)
    for row in rows:
        yield table_line(row[column] for column in columns)


def table_line(cells: Iterable[object]) -> str:
    """Cells as one tab-separated line."""
    return "\t".join(quote(as_text(" ".join(str(cell).split())), "\t") for cell in cells)


def narrowest_scope(word: str) -> str:
    """The scope of a row that is to leave other words as they are."""
    return EVERYWHERE if len(word) > 1 else ALONE


def cells_of(row: UserWord) -> dict[str, str]:
    """A row as it is written: the default scope is left unsaid."""
    cells = row._replace(scope="" if row.scope == EVERYWHERE else row.scope)._asdict()
    return {name: as_text(cell) for name, cell in cells.items()}


@contextmanager
def edit_lexicon(path: FilePath, encoding: str | None = None) -> Iterator[EditableTable]:
    """Hold a user lexicon's lock while the block changes its rows, then save it."""
    with locked(path):
        if not os.path.exists(path) or not os.path.getsize(path):
            header = list(EditableTable(path, REQUIRED_COLUMNS).lines())
            with atomic_write(path, encoding or "utf-8") as stream:
                stream.writelines(f"{line}\n" for line in (format_line("lexicon", load_language()), *header))
        check_format(path, "lexicon", load_language(), encoding)
        with edit_table(path, REQUIRED_COLUMNS, encoding) as table:
            yield table


def refuse_installed(path: FilePath) -> None:
    """Refuse to treat a file in the data folder as a user's own."""
    if Path(path).resolve().is_relative_to(Path(bundled.folder()).resolve()):
        raise FileError(f"{os.fspath(path)}: is in the installed data, which is never changed: name a file of your own")


def check_output(output: FilePath | None, inputs: Iterable[FilePath]) -> None:
    """Refuse to write a new lexicon over the installed data, or over a file that it is made from."""
    if output:
        refuse_installed(output)
        check_targets([output], inputs)


@contextmanager
def locked(path: FilePath) -> Iterator[None]:
    """Keep other programs from changing a file of the user's while the block runs."""
    refuse_installed(path)
    target = Path(path).resolve()
    if not target.parent.is_dir():
        raise FileError(f"{os.fspath(path)}: cannot be written: its folder does not exist")
    with writing(path):
        try:
            # The file itself cannot carry the lock, because saving replaces it with another.
            with FileLock(target.with_name(f".{target.name}.lock"), timeout=LOCK_SECONDS):
                yield
        except Timeout:
            raise FileError(f"{os.fspath(path)}: another program has been changing it for {LOCK_SECONDS} s") from None


def _rows_of(table: EditableTable, word: str) -> list[dict[str, str]]:
    key = word.lower()
    return [row for row in table.rows if row["word"].lower() == key]


def _find(table: EditableTable, word: str) -> dict[str, str] | None:
    return next(map(dict, _rows_of(table, word)), None)


def _put(table: EditableTable, word: str, cells: dict[str, str] | None) -> None:
    """Leave the word with these cells as its only row, or with no row. A row is changed where it stands."""
    rows = _rows_of(table, word)
    if cells and rows:
        first = rows.pop(0)
        first.clear()
        first.update(cells)
    elif cells:
        table.rows.append(dict(cells))
    dropped = set(map(id, rows))
    table.rows[:] = [row for row in table.rows if id(row) not in dropped]
