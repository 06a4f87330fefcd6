"""The cells of an Excel workbook, as text."""

import re
import zipfile
import zlib
from array import array
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from teochew_frontend.errors import FileError
from teochew_frontend.files.lines import FilePath

MOST_UNPACKED_BYTES = 400_000_000
MOST_CELLS = 10_000_000

_CELL_PLACE = re.compile(rb""" r=["']([A-Z]{1,3})([0-9]{1,9})["'][^<>]{0,200}(?<!/)>""")
_SHARED_TEXT_USE = re.compile(rb""" t=["']s["'][^<>]{0,200}>\s*<(?:\w+:)?v>([0-9]{1,9})""")
_SHARED_TEXT_END = re.compile(rb"</(?:\w+:)?si>")
_SAVE_AS_CSV = "save the sheet as CSV (UTF-8)"


def workbook_rows(path: FilePath) -> Iterator[list[str]]:
    """The rows of the workbook's one visible sheet that holds anything but notes, from row 1."""
    try:
        _check_size(path)
        with CalamineWorkbook.from_path(path) as book:
            shown = (
                book.get_sheet_by_name(sheet.name, load_merged_cells=False)
                for sheet in book.sheets_metadata
                if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
            )
            sheets = [sheet for sheet in shown if sheet.height]
    except (CalamineError, zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, UnicodeError) as error:
        raise FileError(f"the workbook cannot be read ({error}): {_SAVE_AS_CSV}", path) from None
    if len(sheets) > 1:
        sheets = [sheet for sheet in sheets if not _is_notes(sheet)] or sheets
    if len(sheets) > 1:
        names = ", ".join(sheet.name for sheet in sheets)
        raise FileError(f"has several sheets ({names}): hide all but one, or {_SAVE_AS_CSV}", path)
    for sheet in sheets:
        yield from ([*map(_as_shown, row)] for row in sheet.iter_rows(preserve_errors=True))


def _is_notes(sheet: CalamineSheet) -> bool:
    """One column of ASCII is neither a table nor a list of sentences."""
    return sheet.width == 1 and all(str(cell).isascii() for row in sheet.iter_rows() for cell in row)


def _as_shown(cell: object) -> str:
    """Excel keeps every number as a float, and shows 15 digits of it."""
    if isinstance(cell, CellError):
        return cell.value
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def _check_size(path: FilePath) -> None:
    """A sheet is loaded as one rectangle, with a copy of a shared text in each cell, so a small file can be vast."""

    def check(unpacked: int, cells: int = 0) -> None:
        if unpacked > MOST_UNPACKED_BYTES:
            raise FileError(f"the workbook unpacks to over {MOST_UNPACKED_BYTES // 10**6} MB: {_SAVE_AS_CSV}", path)
        if cells > MOST_CELLS:
            raise FileError(f"the workbook spans over {MOST_CELLS:,} cells: {_SAVE_AS_CSV}", path)

    with zipfile.ZipFile(path) as archive:
        check(sum(part.file_size for part in archive.infolist()))
        sizes = array("L", [0])
        for name in (name for name in archive.namelist() if name.lower().endswith("sharedstrings.xml")):
            for block in _blocks(archive, name):
                first, *others = map(len, _SHARED_TEXT_END.split(block))
                sizes[-1] += first
                sizes.extend(others)
                check(0, len(sizes) - 1)
        copied = cells = 0
        for name in (name for name in archive.namelist() if "worksheets/" in name):
            width = height = 0
            for block in _blocks(archive, name):
                places = _CELL_PLACE.findall(block)
                width = max([width, *map(_column_number, {column for column, _ in places})])
                height = max([height, *map(int, {row for _, row in places})])
                copied += sum(sizes[at] for at in map(int, _SHARED_TEXT_USE.findall(block)) if at < len(sizes))
                check(copied, cells + width * height)
            cells += width * height


def _blocks(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    """A part's XML, cut before closing tags so that no pattern above spans two blocks."""
    with archive.open(name) as part:
        rest = b""
        while block := part.read(1 << 20):
            block = rest + block
            cut = found if (found := block.rfind(b"</", -1000)) >= 0 else len(block)
            yield block[:cut]
            rest = block[cut:]
        yield rest


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters)))
