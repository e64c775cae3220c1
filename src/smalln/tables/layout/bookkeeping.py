"""What a program wrote into a table beside its measurements. programs.csv has the names."""

import re
from dataclasses import replace

import numpy as np

from smalln.tables import programs
from smalln.tables.grid import Grid
from smalln.tables.layout.rewriting import rewritten
from smalln.tables.sheet import Sheet
from smalln.tables.table import listed

_TOP, _BOTTOM = 8, 60  # the rows that may describe the columns
_UNMARKED = ("", "0", "false", "no", "-", "na", "nan")


def without_annotations(sheet: Sheet) -> Sheet:
    """Leaves out the rows that describe the columns. One of them may hold their names."""
    count = len(sheet.rows)
    ends = np.flatnonzero((np.arange(count) < _TOP) | (np.arange(count) >= count - _BOTTOM))
    firsts = [*sheet.cells(0, ends), sheet.names[0]]
    annotations = [row for row in programs.named("annotation", firsts) if row < len(ends)]
    headers = [row for row in programs.named("header", firsts) if row < min(_TOP, count)]
    is_left_out = np.isin(np.arange(count), ends[annotations + headers])
    if not is_left_out.any() or is_left_out.all():
        return sheet
    names = list(sheet.names)
    for row in ends[sorted(annotations + headers)]:
        if row < _TOP:
            cells = [sheet.cells(place, [row])[0] for place in range(len(names))]
            preferred, others = (cells, names) if row in headers else (names, cells)
            names = [name or other for name, other in zip(preferred, others, strict=True)]
    quoted = f" ({listed(dict.fromkeys(sheet.cells(0, is_left_out)), 4)})"
    before = "Left out as descriptions of the columns: "
    sheet.notes.append(sheet.remark(is_left_out, before, ".", quoted))
    return replace(sheet.only(~is_left_out), names=["", *names[1:]])


def flagged_features(grid: Grid) -> dict[int, str]:
    """With features in rows: those that a column marks as decoys or the like, and the reason."""
    rows = range(1, len(grid.lines))
    reasons = dict[int, str]()
    for place, line in programs.named("flag", grid.text(0, range(grid.width))).items():
        marks = [cell.casefold() for cell in grid.text(rows, place)]
        if len(set(marks) - set(_UNMARKED)) == 1:
            pairs = zip(rows, marks, strict=True)
            reasons |= {row: line.bookkeeping for row, mark in pairs if mark not in _UNMARKED}
    return reasons


def with_bookkeeping_aside(sheet: Sheet) -> Sheet:
    known = programs.named("bookkeeping", sheet.names)
    aside = sheet.declared.aside | {place: line.bookkeeping for place, line in known.items()}
    if sheet.is_transposed and _ends_in_total(sheet):
        aside[len(sheet.names) - 1] = "the total of the other features"
    return replace(sheet, declared=replace(sheet.declared, aside=aside))


def _ends_in_total(sheet: Sheet) -> bool:
    """As a spreadsheet's row of sums does, under features in rows."""
    if not re.fullmatch(r"(?i)(grand )?totals?:?|sum", sheet.names[-1]):
        return False
    sums = np.nansum(sheet.numbers[:, 1:-1], axis=1)
    return bool(np.allclose(sheet.numbers[:, -1], sums, rtol=1e-3))


def without_failure_texts(sheet: Sheet) -> Sheet:
    """A message in place of a number is a missing cell."""
    failures = {}
    for place in np.flatnonzero(sheet.words.any(axis=0)).tolist():
        rows = np.flatnonzero(sheet.words[:, place])
        name = sheet.names[place]
        if _is_failure(sheet.cells(place, rows[:1])[0], name):
            words = set(sheet.cells(place, rows))
            if all(_is_failure(word, name) for word in words):
                failures[place] = dict.fromkeys(words, "")
    if failures:
        names = listed(map(sheet.heading, failures))
        sheet.notes.append(f"Messages that a value could not be computed are missing, in {names}.")
    return rewritten(sheet, failures, [])


def _is_failure(cell: str, column: str) -> bool:
    if " " not in cell:
        return False
    # A name that the cell does not hold needs no pattern of its own.
    own_name = re.escape(column) if column and f"({column}" in cell else "(?!)"
    patterns = (line.pattern.replace("{column}", own_name) for line in programs.lines("failure"))
    return any(re.fullmatch(pattern, cell, re.IGNORECASE | re.DOTALL) for pattern in patterns)
