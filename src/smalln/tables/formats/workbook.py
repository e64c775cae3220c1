"""Excel workbooks, xlsx and xls."""

import io
import zlib
from collections import defaultdict
from collections.abc import Iterator
from typing import Any
from zipfile import BadZipFile, ZipFile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from smalln.errors import TableError
from smalln.tables.formats.orange import with_roles
from smalln.tables.formats.xlsx_extent import check_extent, has_values, sheet_parts
from smalln.tables.grid import Cell, Grid, Row, is_filled, rectangle, typed
from smalln.tables.table import listed

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DAMAGED = (CalamineError, BadZipFile, KeyError, SyntaxError, EOFError, RuntimeError, zlib.error)


def read(data: bytes, name: str | None, transposed: bool) -> Grid:
    try:
        sheet = _sheet(data, name)
    except PasswordError:
        raise TableError("The workbook is locked; save a copy without a password.") from None
    except _DAMAGED:
        kind = "a zip archive, but no xlsx" if data.startswith(b"PK") else "no xls"
        raise TableError(
            f"The file is {kind} workbook that can be read. Save the table as xlsx or CSV."
        ) from None
    notes = [f"The table is the workbook's sheet {sheet.name!r}."]
    if sheet.merged_cell_ranges:
        notes.append("A merged cell counts in every row of the table that it covers.")
    rows, roles = with_roles(_rows(sheet, transposed), notes)
    return rectangle(rows, notes, roles)


def _sheet(data: bytes, name: str | None) -> CalamineSheet:
    """The one that is named, or else the only one that is visible and holds values."""
    archive = ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
    parts = sheet_parts(archive) if archive else {}
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))

    def is_used(title: str) -> bool:
        if archive:
            return has_values(archive, parts[title])
        return book.get_sheet_by_name(title, load_merged_cells=False).start is not None

    sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    used = [each for each in sheets if is_used(each.name)]
    if name is None:
        chosen = [each for each in used if each.visible == SheetVisibleEnum.Visible] or used
    else:
        chosen = [each for each in used if each.name.strip().casefold() == name.strip().casefold()]
    if len(chosen) != 1:
        titles = listed((each.name for each in used), 20)
        raise TableError(
            f"Choose a `sheet`: the workbook has {titles}." if used else "The file is empty."
        )
    if archive:
        check_extent(archive, parts[chosen[0].name])
    return book.get_sheet_by_name(chosen[0].name, load_merged_cells=True)


def _rows(sheet: CalamineSheet, transposed: bool) -> Iterator[Row]:
    """From cell A1. Above the table's numbers, a cell that spans columns is a title."""
    if sheet.start is None:
        return
    margin = [""] * sheet.start[1]
    starting = defaultdict[int, list[Any]](list)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or []:
        starting[top].append((bottom, left, right))
    merged = list[tuple[int, int, int, Cell]]()
    begun = transposed
    for row, values in enumerate(sheet.iter_rows()):
        cells: list[Cell] = [*margin, *map(typed, values)]
        merged = [each for each in merged if each[0] >= row]
        merged += [(*each, cells[each[1]]) for each in starting[row] if each[1] < len(cells)]
        if (merged or not begun) and (count := sum(map(is_filled, cells))):
            begun = begun or (count > 1 and float in map(type, cells))
            for _, left, right, value in merged:
                end = min(right + 1, len(cells)) if begun and count > 1 else left + 1
                cells[left:end] = [value] * (end - left)
        yield row + 1, cells
