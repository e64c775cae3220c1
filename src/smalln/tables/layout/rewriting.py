"""Cells whose text stands for a number or for a gap, read again once that is written out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from smalln.arrays import Integers
from smalln.tables.layout import numerals
from smalln.tables.sheet import Sheet

Rewriting = Mapping[str, str]  # what is meant by each of some cells' texts


def rewritten(sheet: Sheet, columns: Mapping[int, Rewriting], missing: Sequence[str]) -> Sheet:
    """`columns` go by their places. `missing` are the user's words for a missing cell."""
    if not columns:
        return sheet
    numbers = sheet.numbers.copy()
    absent = sheet.missing.copy()
    for place, meant in columns.items():
        cells = sheet.cells(place)
        rows = np.flatnonzero([cell in meant for cell in cells] & ~absent[:, place])
        texts = pa.array([meant[cell] for cell in cells[rows]], pa.large_string())
        parsed = numerals.parse(texts, sheet.decimal, missing, point=False)
        numbers[rows, place] = parsed.numbers
        absent[rows, place] = parsed.absent

    def text(rows: Integers, place: int) -> list[str]:
        cells = sheet.text(rows, place)
        return [columns[place].get(cell, cell) for cell in cells] if place in columns else cells

    return replace(sheet, numbers=numbers, missing=absent, text=text)


def written(number: float, sheet: Sheet) -> str:
    """As the sheet would have it. The exponent keeps 1.500 from being taken for thousands."""
    return f"{number:.17e}".replace(".", sheet.decimal or ".")
