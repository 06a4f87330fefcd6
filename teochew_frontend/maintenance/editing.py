"""Writing users' lexicons: whole or not at all, one process at a time, and never in the installed data."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from teochew_frontend.errors import FileError, SyllableError
from teochew_frontend.files import EditableTable, FilePath, Outputs, edit_table, read_table, table_line
from teochew_frontend.files.outputs import writing
from teochew_frontend.files.tables import as_text
from teochew_frontend.language import DEFAULT_LANGUAGE, Language, language_names, load_language
from teochew_frontend.language.folder import data_folder
from teochew_frontend.language.lexicon import CHARACTERS, Lexicon
from teochew_frontend.language.script import Script, is_han
from teochew_frontend.phonology import Accent, AnyLanguage, Phonology
from teochew_frontend.pipeline.read.user_rows import (
    ALONE,
    EVERYWHERE,
    REQUIRED_COLUMNS,
    GarbledWordError,
    UserWord,
    check_format,
    check_row,
    check_rows,
    format_line,
)

DEFAULT_LEXICON = "lexicon.tsv"
LOCK_SECONDS = 30

Cells = dict[str, str]


def add_word(
    word: str,
    pengim: str,
    path: FilePath = DEFAULT_LEXICON,
    *,
    pos: str = "",
    scope: str = EVERYWHERE,
    accent: FilePath | Accent | None = None,
    language: AnyLanguage = DEFAULT_LANGUAGE,
    encoding: str | None = None,
) -> tuple[UserWord, Cells | None]:
    """Give a word its one row in a user lexicon, which is started if need be. Other columns and comments stay.

    `accent` is the one that the reading is typed in. Returns the row as it was saved, which is in the lexicon's accent,
    and the cells that it replaced, which `restore_word` takes.

    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     add_word("潮州", "Dio5 Ziu1", Path(folder, "mine.tsv"), accent="shantou")
    (UserWord(word='潮州', pengim='diê5 ziu1', pos='', scope='everywhere'), None)
    """
    language = load_language(language)
    row = check_row({"word": word.strip(), "pengim": pengim, "pos": pos.strip(), "scope": scope}, language)
    if len((row.word + row.pos).splitlines()) > 1:
        raise FileError(f"{row.word!r}: a row cannot hold a line break")
    typed_in = accent if isinstance(accent, Accent) else language.part(Phonology).accent(accent, encoding)
    row = row._replace(pengim=stored_reading(row.word, row.pengim, typed_in, language))
    with _edited(path, language, encoding) as table:
        _refuse_other_language(path, table, language)
        old = _find(table, row.word)
        kept = old or {}
        _put(table, row.word, kept | cells_of(row._replace(pos=row.pos or kept.get("pos", ""))))
    return row, old


def remove_word(
    word: str,
    path: FilePath = DEFAULT_LEXICON,
    *,
    language: AnyLanguage = DEFAULT_LANGUAGE,
    encoding: str | None = None,
) -> Cells | None:
    """Take a word out of a user lexicon. Returns the cells of its row, if it had one."""
    _check_readable(path, load_language(language), encoding)
    if not _find(EditableTable(path, REQUIRED_COLUMNS, encoding), word.strip()):
        return None
    return restore_word(word, None, path, language=language, encoding=encoding)


def restore_word(
    word: str,
    cells: Cells | None,
    path: FilePath = DEFAULT_LEXICON,
    *,
    language: AnyLanguage = DEFAULT_LANGUAGE,
    encoding: str | None = None,
) -> Cells | None:
    """Undo `add_word` or `remove_word`, given the cells that it returned. Returns the cells that go in turn."""
    with _edited(path, load_language(language), encoding) as table:
        old = _find(table, word.strip())
        _put(table, word.strip(), cells)
    return old


def stored_reading(word: str, heard: str, accent: Accent, language: Language) -> str:
    """The reading in the lexicon's accent that another accent says as `heard`.

    Where that accent has merged sounds, the word's or the character's listed reading wins, and then the commoner final.
    """
    phonology, lexicon = language.part(Phonology), language.part(Lexicon)
    if accent is phonology.accent():
        return heard
    folded, syllables = language.part(Script).fold(word), phonology.parse_reading(heard)
    texts = folded if len(folded) == len(syllables) else [folded] * len(syllables)
    listed = lexicon.entries[word].reading.split()
    stored = []
    for at, (text, syllable) in enumerate(zip(texts, syllables, strict=True)):
        known = [*listed[at : at + 1], *(row.pengim for row in lexicon.readings[text])]
        fitting = [
            each
            for each in (*map(phonology.parsed.__getitem__, known), *phonology.inventory.syllables)
            if accent.convert(each, text, folded, at) == syllable
        ]
        if not fitting:
            cause = f"the accent {accent.name} has no {syllable} for {text}"
            raise SyllableError(f"{cause}: check the spelling, or give the sound a row in an accent file of your own")
        uses = language.part(_uses_of_finals)
        likeliest = max(fitting, key=lambda each: (each.tone == syllable.tone, uses[each.final], each == syllable))
        stored.append(str(fitting[0] if str(fitting[0]) in known else likeliest))
    return " ".join(stored)


def unlisted_readings(word: str, pengim: str, language: Language) -> Iterator[str]:
    """What to say of each syllable that the character table lacks for its character."""
    for character, syllable in zip(word, pengim.split(), strict=True) if is_han(word) else ():
        known = [reading.pengim for reading in language.part(Lexicon).readings[character]]
        if known and syllable not in known:
            yield f"the character table lacks the reading {syllable} for {character}: it has {', '.join(known)}"


def tidy_lexicon(path: FilePath, language: Language, encoding: str | None = None) -> bool:
    """Sort a user lexicon, spell its readings canonically and drop repeated rows. Says whether that changed it."""

    def tidy(table: EditableTable) -> bool:
        before = list(table.lines())
        distinct: dict[tuple[str, ...], Cells] = {}
        for row in table.rows:
            with suppress(SyllableError):  # a faulty row stays, for its owner to mend
                row["pengim"] = language.part(Phonology).canonical_reading(row["pengim"])
            distinct.setdefault(tuple(row.values()), row)
        table.rows[:] = sorted(distinct.values(), key=lambda row: row["word"])
        return list(table.lines()) != before

    if not tidy(EditableTable(path, REQUIRED_COLUMNS, encoding)):
        return False
    with _edited(path, language, encoding) as table:
        _refuse_other_language(path, table, language)
        return tidy(table)


def lexicon_lines(columns: Sequence[str], rows: Iterable[Iterable[object]], language: Language) -> Iterator[str]:
    """A new user lexicon, line by line."""
    yield format_line("lexicon", language)
    yield from map(one_line, (columns, *rows))


def one_line(cells: Iterable[object]) -> str:
    """Cells as a row of a tab-separated table, with no line break in any."""
    return table_line(" ".join(str(cell).split()) for cell in cells)


def narrowest_scope(word: str) -> str:
    """The scope of a row that is to leave other words as they are."""
    return EVERYWHERE if len(word) > 1 else ALONE


def cells_of(row: UserWord) -> Cells:
    """A row as it is written: the default scope is left unsaid."""
    cells = row._replace(scope="" if row.scope == EVERYWHERE else row.scope)._asdict()
    return {name: as_text(cell) for name, cell in cells.items()}


def refuse_installed(path: FilePath) -> None:
    """Refuse to treat a file in the data folder as a user's own."""
    if Path(path).resolve().is_relative_to(Path(data_folder()).resolve()):
        raise FileError("is in the installed data, which is never changed: name a file of your own", path)


def check_output(output: FilePath | None, inputs: Iterable[FilePath | None], force: bool) -> None:
    """Before any work, refuse to write a new lexicon over the installed data, an input, or somebody's work."""
    if output:
        refuse_installed(output)
        Outputs(output, inputs=inputs, force=force)


@contextmanager
def locked(path: FilePath) -> Iterator[None]:
    """Keep other programs from changing a file of the user's while the block runs."""
    refuse_installed(path)
    target = Path(path).resolve()
    if not target.parent.is_dir():
        raise FileError("cannot be written: its folder does not exist", path)
    with writing(path):
        try:
            # The file itself cannot carry the lock, because saving replaces it with another.
            with FileLock(target.with_name(f".{target.name}.lock"), timeout=LOCK_SECONDS):
                yield
        except Timeout:
            raise FileError(f"another program has been changing it for {LOCK_SECONDS} s", path) from None


@contextmanager
def _edited(path: FilePath, language: Language, encoding: str | None) -> Iterator[EditableTable]:
    """Hold a user lexicon's lock while the block changes its rows, then save it."""
    with locked(path):
        _check_readable(path, language, encoding)
        is_new = not os.path.exists(path) or not os.path.getsize(path)
        with edit_table(path, REQUIRED_COLUMNS, encoding) as table:
            if is_new:
                table.title.append(format_line("lexicon", language))
            yield table


def _check_readable(path: FilePath, language: Language, encoding: str | None) -> None:
    """Refuse a file for another language, or one whose words show that it is being read in the wrong encoding."""
    check_format(path, "lexicon", language, encoding)
    if os.path.exists(path):
        rows = EditableTable(path, REQUIRED_COLUMNS, encoding).rows
        if not all(is_han(row["word"]) for row in rows):
            numbered = read_table(path, REQUIRED_COLUMNS, (), encoding)
            for _, row in check_rows(os.fspath(path), numbered, language, encoding):
                if isinstance(row, GarbledWordError):
                    raise row


def _refuse_other_language(path: FilePath, table: EditableTable, language: Language) -> None:
    """A lexicon that was typed by hand names no language, but its readings show which it is for."""

    def faulty(language: Language) -> int:
        count = len(table.rows)
        for row in table.rows:
            with suppress(SyllableError):
                language.part(Phonology).canonical_reading(row["pengim"])
                count -= 1
        return count

    if faulty(language) * 4 > len(table.rows):
        for name in language_names():
            if not faulty(load_language(name)) and format_line("lexicon", language) not in table.title:
                raise FileError(f"its readings are {name.title()}, not {language.name.title()}: pass --language", path)


def _uses_of_finals(language: Language) -> Counter[str]:
    parsed = language.part(Phonology).parsed
    return Counter(parsed[pengim].final for pengim in language.columns(CHARACTERS, "pengim")[0])


def _rows_of(table: EditableTable, word: str) -> list[Cells]:
    key = word.lower()
    return [row for row in table.rows if row["word"].lower() == key]


def _find(table: EditableTable, word: str) -> Cells | None:
    return next(map(dict, _rows_of(table, word)), None)


def _put(table: EditableTable, word: str, cells: Cells | None) -> None:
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
