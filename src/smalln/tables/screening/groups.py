"""The groups that the user names."""

import re
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from smalln.arrays import Integers
from smalln.errors import TableError
from smalln.tables.column_map import Layout
from smalln.tables.options import Column, Options
from smalln.tables.screening.subjects import names_in, numbered
from smalln.tables.sheet import Sheet, find, loose
from smalln.tables.table import listed


def named_column(
    sheet: Sheet, beside: Sheet | None, wanted: Column, option: str
) -> tuple[Sheet, int]:
    """The table's own, or else one of the sheet `beside` it."""
    name = loose(str(wanted))
    if beside is not None and name in map(loose, beside.names):
        is_own = name in map(loose, sheet.names)
        sheet = sheet if is_own else beside
    try:
        [place] = find(sheet, wanted, option)
    except TableError as error:
        if beside is None:
            raise
        others = listed(beside.names)
        raise TableError(f"{error} Beside the table, there are {others}.") from None
    return sheet, place


def numbered_groups(sheet: Sheet, place: int, pattern: str | None) -> Integers:
    absent = sheet.missing[:, place]
    if absent.any():
        raise TableError(f"The group is missing on {sheet.where(absent)}; every row needs one.")
    if pattern is None:
        return numbered(sheet.keys(place))
    return numbered(_matched(sheet, place, pattern))


def subject_names(
    sheet: Sheet, place: int, layout: Layout, options: Options
) -> NDArray[np.object_]:
    """By the column that grouped the first table, in that table or in one of new rows."""
    if options.group_pattern is None or sheet.missing[:, place].any():
        return names_in(sheet, place, layout.subject_pattern)
    return _matched(sheet, place, options.group_pattern)


def as_text(names: Iterable[object]) -> NDArray[np.str_]:
    return np.array(["" if name is None else str(name) for name in names], dtype=str)


def _matched(sheet: Sheet, place: int, pattern: str) -> NDArray[np.object_]:
    try:
        matches = [re.search(pattern, cell) for cell in sheet.cells(place)]
    except re.error as error:
        raise TableError(f"`group_pattern` is no regular expression: {error}.") from None
    failed = np.array([match is None for match in matches])
    if failed.any():
        raise TableError(f"`group_pattern` does not match the group on {sheet.where(failed)}.")
    return np.array([repr(match.groups() or match[0]) for match in matches if match], dtype=object)
