"""The rules that hold for every table in a data folder, and the mending of what needs no decision."""

import unicodedata
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from teochew_frontend.errors import FileError, SyllableError
from teochew_frontend.files import atomic_write, read_lines
from teochew_frontend.maintenance.checks.findings import Findings
from teochew_frontend.phonology import canonical_reading
from teochew_frontend.pipeline.read.rules import SPLIT, SURNAME

KEYS = {
    "accents/names.tsv": ("name",),
    "characters.tsv": ("character", "pengim"),
    "confidence.tsv": ("kind", "feature"),
    "inferred_words.tsv": ("word",),
    "phonology/finals.tsv": ("final",),
    "phonology/initials.tsv": ("initial",),
    "phonology/tones.tsv": ("tone",),
    "punctuation.tsv": ("mark",),
    "rules.tsv": ("word", "priority"),
    "surnames.tsv": ("word",),
    "variants.tsv": ("variant",),
    "words.tsv": ("word",),
}
"""The columns that tell a table's rows apart. In any other table, all but `source` do."""

_FIX = "--fix mends this"

Cells = dict[str, str]


def key_columns(name: str, header: Collection[str]) -> list[str]:
    """The columns of a table in which no two rows may agree."""
    return [column for column in header if column in KEYS.get(name, header) and column != "source"]


class Table(Findings):
    """A table of a data folder, read as strictly as `bundled` needs it to be."""

    def __init__(self, folder: Path, name: str) -> None:
        super().__init__(str(folder / name))
        self.name = name
        self.header: list[str] = []
        self.rows: dict[int, Cells] = {}
        """By line, the rows that have the header's shape and a key of their own."""
        self.loadable = True
        lines = self._lines()
        if lines:
            self.header = lines[0].split("\t")
            self.row_count = len(lines) - 1
            self._read_rows(lines[1:])

    def damage(self, line: int, cause: str) -> None:
        """Record an error that keeps `bundled` from reading the table."""
        self.error(line, cause)
        self.loadable = False

    def _lines(self) -> list[str]:
        content = Path(self.path).read_bytes()
        try:
            text = content.decode()
        except UnicodeDecodeError as error:
            self.damage(content.count(b"\n", 0, error.start) + 1, f"the file is not UTF-8: {_FIX}")
            return []
        if text.startswith("\ufeff"):
            self.damage(1, f"the file starts with a byte order mark: {_FIX}")
        if "\r" in text:
            self.damage(text.count("\n", 0, text.index("\r")) + 1, f"lines must end in LF, without CR: {_FIX}")
        if not text.endswith("\n"):
            self.damage(text.count("\n") + 1, f"the last line has no end: {_FIX}" if text else "the file is empty")
        return text.removeprefix("\ufeff").replace("\r\n", "\n").removesuffix("\n").split("\n")

    def _read_rows(self, lines: list[str]) -> None:
        header, keys = self.header, key_columns(self.name, self.header)
        if len(set(header)) < len(header) or "source" in header[:-1]:
            self.damage(1, "each column needs a name of its own, and source comes last")
        first_lines: dict[tuple[str, ...], int] = {}
        for line, text in enumerate(lines, 2):
            cells = text.split("\t")
            if not text:
                self.damage(line, f"the row is blank: {_FIX}")
            elif len(cells) != len(header):
                self.damage(line, f"the row has {len(cells)} cells but the header has {len(header)}")
            else:
                if _tidy(text) != text:
                    self.error(line, f"a cell is padded with spaces or is not in Unicode's NFC form: {_FIX}")
                row = dict(zip(header, cells, strict=True))
                key = tuple(map(row.__getitem__, keys))
                if first_lines.setdefault(key, line) == line:
                    self.rows[line] = row
                else:
                    self.error(line, f"duplicate key: {' '.join(filter(None, key))} is on line {first_lines[key]} too")
        for line, (above, text) in enumerate(pairwise(lines), 3):
            if text and text < above:
                self.error(line, f"the file is not sorted: this row belongs before line {line - 1}: {_FIX}")

    def check_sources(self, sources: Collection[str]) -> None:
        """Each row names where it is attested, by keys of the manifest."""
        if "pengim" in self.header and "source" not in self.header:
            self.error(1, "a table of readings needs a last column source")
        for line, cell in self.column("source"):
            if not cell:
                self.error(line, "the source is missing")
            for source in cell.split():
                if source not in sources:
                    self.error(line, f"unknown source {source!r}: the manifest has {', '.join(sources)}")

    def check_readings(self) -> None:
        """Peng'im is valid and canonical. A row where it is not is left out of later checks."""
        for line, cell in list(self.column("pengim")):
            try:
                if _canonical(cell) != cell:
                    raise SyllableError(f"{cell!r} is spelled {_canonical(cell)!r} in the data: {_FIX}")
            except SyllableError as error:
                self.error(line, error)
                del self.rows[line]

    def column(self, name: str) -> Iterator[tuple[int, str]]:
        """Each row's line and its cell in a column, if the table has that column."""
        return ((line, row[name]) for line, row in self.rows.items() if name in row)


def tidy_table(path: Path, *, respell: bool) -> bool:
    """Sort a table, drop blank and repeated rows, and normalize its text. Says whether that changed it."""
    try:
        header, *lines = [_tidy(line) for line in read_lines(path) if line.strip("\t")]
    except (FileError, ValueError):  # unreadable or empty, which checking reports
        return False
    columns = header.split("\t")
    if respell and "pengim" in columns:
        lines = [_respelled(line, columns.index("pengim")) for line in lines]
    text = "".join(f"{line}\n" for line in [header, *sorted(set(lines))])
    if text.encode() == path.read_bytes():
        return False
    with atomic_write(path) as stream:
        stream.write(text)
    return True


def _tidy(line: str) -> str:
    if " " in line:
        # A lone space can be a fact, as in a table of signs.
        line = "\t".join([cell.strip(" ") or cell[:1] for cell in line.split("\t")])
    return unicodedata.normalize("NFC", line)


def _canonical(cell: str) -> str:
    return cell if cell in (SPLIT, SURNAME) else canonical_reading(cell)


def _respelled(line: str, column: int) -> str:
    cells = line.split("\t")
    with suppress(SyllableError, IndexError):
        cells[column] = _canonical(cells[column])
    return "\t".join(cells)
