"""Holding a data table to its schema, and mending what needs no decision."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches
from itertools import pairwise
from pathlib import Path

from teochew_frontend.errors import FileError, SyllableError, TeochewError
from teochew_frontend.files import atomic_write, read_lines
from teochew_frontend.language import Language
from teochew_frontend.language.conditions import Conditions
from teochew_frontend.language.schemas import LANGUAGE_NAME, REMARKS, Cell, CellForm, Schema
from teochew_frontend.language.script import is_han
from teochew_frontend.maintenance.problems import ERROR, Finding
from teochew_frontend.phonology import Phonology

MOST_CHOICES_SHOWN = 16
NEED_LANGUAGE = (CellForm.READING, CellForm.CONDITION, CellForm.STEP)
"""The forms that can be judged only once the tables of sounds and classes are known to load."""

_FIX = "--fix mends this"
_TESTS: dict[CellForm, Callable[[str], object]] = {
    CellForm.TEXT: bool,
    CellForm.SIGN: lambda text: len(text) == 1,
    CellForm.CHARACTER: lambda text: len(text) == 1 and is_han(text),
    CellForm.HAN: is_han,
    CellForm.WHOLE: re.compile("[0-9]{1,12}").fullmatch,
    CellForm.PERCENT: re.compile("100|[0-9]{1,2}").fullmatch,
    CellForm.NUMBER: re.compile(r"-?[0-9]{1,12}(\.[0-9]+)?(e-?[0-9]{1,2})?").fullmatch,
    CellForm.POS: re.compile("[a-z]{1,2}").fullmatch,
    CellForm.NAME: lambda text: text == text.lower() and re.fullmatch(r"[\w-]+", text),
    CellForm.ROLES: re.compile("[csn]+").fullmatch,
}


class DataTable:
    """One file of a language's folder, read as strictly as `Language` needs it to be, with its problems."""

    def __init__(self, path: str, schema: Schema, further: Mapping[str, Cell], language_name: str) -> None:
        """`further` has the columns that follow the schema's own, in any order."""
        self.path = path
        self.schema = schema
        self.cells = {language_name if name == LANGUAGE_NAME else name: cell for name, cell in schema.columns.items()}
        self.key = [language_name if name == LANGUAGE_NAME else name for name in schema.key_columns]
        self.cells |= further
        self.problems: list[Finding] = []
        self.faulty_lines: set[int] = set()
        self.loadable = True
        header, *lines = self._text().split("\n")
        self.header = header.split("\t")
        self.row_count = len(lines)
        self._lines: list[int] = []
        self.columns: dict[str, Sequence[str]] = dict.fromkeys(self.cells, ())
        """The cells of the rows that have the header's shape."""
        if self.loadable and self._has_right_header():
            self._read_rows(lines)

    def rows(self, *names: str) -> Iterator[tuple[int, tuple[str, ...]]]:
        """The line and some cells of each row in which no fault has been found."""
        rows = zip(self._lines, zip(*map(self.columns.__getitem__, names), strict=True), strict=True)
        return (row for row in rows if row[0] not in self.faulty_lines)

    def report(self, line: int, cause: object, severity: str = ERROR) -> None:
        self.problems.append(Finding(self.path, line, str(cause), severity))
        if severity == ERROR:
            self.faulty_lines.add(line)

    def check_cells(self, judge: "Judge", forms: Collection[CellForm]) -> None:
        """Judge each distinct cell of the columns that have these forms."""
        for name, cell in self.cells.items():
            faults = dict(judge.faults(name, cell, set(self.columns[name]))) if cell.form in forms else None
            for line, text in zip(self._lines, self.columns[name], strict=True) if faults else ():
                if faults and text in faults:
                    self.report(line, faults[text])

    def _damage(self, line: int, cause: str) -> None:
        self.report(line, cause)
        self.loadable = False

    def _untidy(self, line: int, cause: str) -> None:
        self.problems.append(Finding(self.path, line, f"{cause}: {_FIX}"))

    def _text(self) -> str:
        content = Path(self.path).read_bytes()
        try:
            text = content.decode()
        except UnicodeDecodeError as error:
            advice = "save it so, or name its encoding with --fix --encoding"
            self._damage(content.count(b"\n", 0, error.start) + 1, f"the file is not UTF-8: {advice}")
            return ""
        if text.startswith("\ufeff"):
            self._untidy(1, "the file starts with a byte order mark")
        if "\r" in text:
            self._untidy(text.count("\n", 0, text.index("\r")) + 1, "lines must end in LF, without CR")
        if text and not text.endswith(("\n", "\r")):
            self._untidy(text.count("\n") + 1, "the last line has no end")
        return re.sub("\r\n?", "\n", text.removeprefix("\ufeff")).removesuffix("\n")

    def _has_right_header(self) -> bool:
        names = self.header[:-1] if self.header[-1] == REMARKS else self.header
        wanted, fixed = [*self.cells], len(self.schema.columns)
        if names[:fixed] == wanted[:fixed] and sorted(names) == sorted(wanted):
            return True
        missing, unknown = (
            [name for name in one if name not in other] for one, other in [(wanted, names), (names, wanted)]
        )
        faults = [f"lacks {', '.join(missing)}"] * bool(missing)
        faults += [f"has the unknown column {name!r}" for name in unknown[:1]]
        self._damage(
            1, f"the header {' and '.join(faults) or 'is out of order'}: it must be {', '.join(wanted)}, with tabs"
        )
        return False

    def _read_rows(self, lines: list[str]) -> None:
        width, rows = len(self.header), []
        for line, text in enumerate(lines, 2):
            cells = text.split("\t")
            if not text.strip("\t"):
                self._damage(line, f"the row is blank: {_FIX}")
            elif len(cells) != width:
                self._damage(line, f"the row has {len(cells)} cells but the header has {width}")
            else:
                self._lines.append(line)
                rows.append(cells)
        self.columns |= zip(self.header, zip(*rows, strict=True), strict=False)
        for name, cell in self.cells.items():
            untidy = {text for text in set(self.columns[name]) if _tidy(text, cell) != text}
            for line, (text,) in self.rows(name) if untidy else ():
                if text in untidy:
                    self.report(line, f"{text!r} is padded with spaces or is not in Unicode's NFC form: {_FIX}")
        first_lines: dict[tuple[str, ...], int] = {}
        for line, key in self.rows(*self.key):
            if first_lines.setdefault(key, line) != line:
                self.report(line, f"duplicate key: {' '.join(filter(None, key))} is on line {first_lines[key]} too")
        late = [line for line, (above, text) in enumerate(pairwise(lines), 3) if text and text < above]
        if late and self.schema.is_sorted:
            self._untidy(late[0], f"the file is not sorted: this row belongs before line {late[0] - 1}")

    def tidy(self, phonology: Phonology | None, encoding: str | None) -> bool:
        """Sort the file, drop blank and repeated rows, and normalize its text. Says whether that changed it."""
        before = Path(self.path).read_bytes()
        try:
            # An encoding is never guessed: a wrong guess would be saved for good.
            declared = encoding or ("utf-16" if before[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8")
            header, *rows = (line.split("\t") for line in read_lines(self.path, declared) if line.strip("\t"))
        except ValueError:  # unreadable or empty, which checking reports
            return False
        for at, cell in enumerate(map(self.cells.get, header)):
            for row in rows if cell else ():
                if cell and len(row) == len(header):
                    row[at] = _tidy(row[at], cell)
                    if phonology and cell.form is CellForm.READING:
                        with suppress(SyllableError):
                            row[at] = phonology.canonical_reading(row[at])
        lines = [*dict.fromkeys(map("\t".join, rows))]
        text = "".join(
            f"{line}\n" for line in ["\t".join(header), *(sorted(lines) if self.schema.is_sorted else lines)]
        )
        if text.encode() == before:
            return False
        with atomic_write(self.path) as stream:
            stream.write(text)
        return True


class Judge:
    """Says what is wrong with a cell, given the rest of its language."""

    def __init__(
        self, language: Language, sources: Collection[str], column: Callable[[str, str], set[str] | None]
    ) -> None:
        """`column` gives the values in a table's column, or None if they cannot be known."""
        self._language = language
        self._sources = sources
        self._column = column

    def faults(self, name: str, cell: Cell, texts: Iterable[str]) -> Iterator[tuple[str, str]]:
        """Each faulty text of a column, with the cause."""
        listed = (
            self._column(*cell.refers_to)
            if cell.refers_to
            else {*self._sources}
            if cell.form is CellForm.SOURCE
            else set()
        )
        choices = {*cell.values, *(listed or ())}
        for text in texts if listed is not None else ():
            try:
                if not text and not cell.optional:
                    raise FileError(f"the {name} is missing")
                for value in text.split() if cell.several else filter(None, [text]):
                    if value not in choices:
                        self._check(name, cell.form, value, choices)
            except TeochewError as error:
                yield text, str(error)

    def _check(self, name: str, form: CellForm, text: str, choices: Collection[str]) -> None:
        if form in _TESTS:
            if not _TESTS[form](text):
                raise FileError(f"the {name} is {form.value}, not {text!r}")
        elif form is CellForm.READING:
            if "scheme" not in self._language.facts:
                raise FileError("a common row holds for every language, so it cannot have a reading")
            if (canonical := self._language.part(Phonology).canonical_reading(text)) != text:
                raise FileError(f"{text!r} is spelled {canonical!r} in the data: {_FIX}")
        elif form in (CellForm.CONDITION, CellForm.STEP):
            steps = self._language.part(Conditions).check(text)
            if form is CellForm.STEP and (len(steps) > 1 or steps[0] is None):
                raise FileError(f"the {name} is {form.value}, not {text!r}")
        elif form is CellForm.PATTERN:
            try:
                re.compile(text)
            except re.error as error:
                raise FileError(f"the {name} is not {form.value}: {error.msg}") from None
        else:
            raise FileError(unknown(name, text, choices))


def unknown(what: str, text: str, choices: Collection[str]) -> str:
    """What to say of a value that is not among the choices.

    >>> unknown("table", "word.tsv", [f"{letter}.tsv" for letter in "abcdefghijklmnop"] + ["words.tsv"])
    "unknown table 'word.tsv': did you mean words.tsv?"
    """
    if 0 < len(choices) <= MOST_CHOICES_SHOWN:
        return f"unknown {what} {text!r}: choose from {', '.join(sorted(choices))}"
    close = get_close_matches(text, sorted(choices), 1)
    return f"unknown {what} {text!r}" + (f": did you mean {close[0]}?" if close else "")


def _tidy(text: str, cell: Cell) -> str:
    # Where a row is about one character, that very code point is the fact, even if it is a space.
    return text if len(text) == 1 and cell.form is not CellForm.HAN else unicodedata.normalize("NFC", text.strip(" "))
