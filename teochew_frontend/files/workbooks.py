"""The cells of an Excel workbook, as text."""

import re
import zipfile
import zlib
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from teochew_frontend.errors import FileError
from teochew_frontend.files.lines import FilePath

MOST_UNPACKED_BYTES = 400_000_000
MOST_CELLS = 20_000_000

_CELL_PLACE = re.compile(rb""" r=["']([A-Z]{1,3})([0-9]{1,9})["'][^>]*(?<!/)>""")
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
    except (CalamineError, zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError) as error:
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
    """A sheet is loaded as one rectangle, so a small file with one far-off cell could take all memory."""
    with zipfile.ZipFile(path) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise FileError(f"the workbook unpacks to over {MOST_UNPACKED_BYTES // 10**6} MB: {_SAVE_AS_CSV}", path)
        cells = 0
        for name in archive.namelist():
            width = height = 0
            with archive.open(name) as part:
                tail = b""
                while "worksheets/" in name and (block := part.read(1 << 20)):
                    places, tail = _CELL_PLACE.findall(tail + block), block[-200:]
                    width = max([width, *map(_column_number, {column for column, _ in places})])
                    height = max([height, *map(int, {row for _, row in places})])
            cells += width * height
        if cells > MOST_CELLS:
            raise FileError(f"the workbook spans over {MOST_CELLS:,} cells: {_SAVE_AS_CSV}", path)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters)))
