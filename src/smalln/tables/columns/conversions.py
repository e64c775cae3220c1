"""Cells that stand for numbers without being written as plain ones.

They are answers on an ordinal scale, amounts with a unit, durations, and qPCR's non-detects. How
each column was converted is kept, so that new rows are read alike.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from smalln.errors import TableError
from smalln.remarks import Remark
from smalln.tables.column_map import Conversion
from smalln.tables.columns import durations
from smalln.tables.columns.detection_limits import cycles_of, undetected
from smalln.tables.columns.features import NOT_NUMERIC
from smalln.tables.columns.notes import with_list
from smalln.tables.columns.written_units import unit_of, without_unit
from smalln.tables.layout.numerals import QUANTITY
from smalln.tables.layout.rewriting import Rewriting, rewritten, written
from smalln.tables.sheet import Sheet, loose
from smalln.tables.table import listed

_GLANCE = 20  # the cells by which a column of ordinary words is passed over


def conversions_of(sheet: Sheet, places: list[int], kept: Collection[int]) -> dict[int, Conversion]:
    """For those of these columns that need one. The user has vouched for the `kept` ones."""
    orders = sheet.declared.orders
    conversions = {place: Conversion(order=orders[place]) for place in places if place in orders}
    has_words = np.asarray(sheet.words.any(axis=0))
    worded = [p for p in places if has_words[p] and p not in sheet.declared.categorical]
    for place in worded:
        glance = sheet.cells(place, np.flatnonzero(sheet.words[:, place])[:_GLANCE])
        if not any(durations.may_be_duration(cell) or QUANTITY.fullmatch(cell) for cell in glance):
            continue
        cells = sheet.cells(place, ~sheet.missing[:, place]).tolist()
        if durations.are_durations(cells, sheet.names[place], place in kept):
            conversions[place] = Conversion(is_duration=True)
        elif unit := unit_of(cells, sheet.heading(place), sheet.format_feature_advice(NOT_NUMERIC)):
            conversions[place] = Conversion(unit=unit)
    cycles = cycles_of(sheet, [place for place in worded if place not in conversions])
    return conversions | {place: Conversion(cycles=count) for place, count in cycles.items()}


def converted(sheet: Sheet, conversions: Mapping[int, Conversion], missing: Sequence[str]) -> Sheet:
    columns = {place: _rewriting(sheet, place, each) for place, each in conversions.items()}
    declared = replace(sheet.declared, categorical=sheet.declared.categorical - columns.keys())
    return replace(rewritten(sheet, columns, missing), declared=declared)


def check_same_unit(sheet: Sheet, place: int, conversion: Conversion) -> None:
    """Of a column of new rows that has been converted."""
    left = map(QUANTITY.fullmatch, sheet.cells(place, sheet.words[:, place]))
    units = dict.fromkeys(match["unit"] for match in left if match)
    if conversion.unit and units:
        raise TableError(
            f"Column {sheet.heading(place)!r} was assessed in {conversion.unit}, but the new rows "
            f"have other units: {listed(units)}. Convert their numbers."
        )


def conversion_notes(sheet: Sheet, conversions: Mapping[int, Conversion]) -> Iterator[str]:
    named = [(sheet.heading(place), each) for place, each in conversions.items()]
    ordinal = [name for name, each in named if each.order]
    if ordinal:
        advice = sheet.format_feature_advice("For an indicator of each answer, use `categorical`.")
        yield f"Declared as ordered, and so used by their codes: {listed(ordinal)}.{advice}"
    units = [Remark(repr(name), f"{name!r} ({each.unit})") for name, each in named if each.unit]
    if units:
        yield with_list("The unit in the cells was dropped, in {}.", units, 8)
    timed = [name for name, each in named if each.is_duration]
    if timed:
        yield f"Durations are in seconds, in {listed(timed)}."
    counted = {name: each.cycles for name, each in named if each.cycles}
    if counted:
        last = max(counted.values())
        yield (
            f"In {listed(counted)}, a qPCR reaction that was not detected takes the last cycle, "
            f"{last}. If your runs had another, write it in those cells, as in '>{last + 5}'."
        )


def _rewriting(sheet: Sheet, place: int, conversion: Conversion) -> Rewriting:
    cells = sheet.cells(place, ~sheet.missing[:, place]).tolist()
    if conversion.unit:
        return without_unit(cells, conversion.unit)
    if conversion.is_duration:
        return {cell: written(length, sheet) for cell, length in durations.seconds(cells).items()}
    if conversion.cycles:
        return dict.fromkeys(undetected(cells), str(conversion.cycles))
    codes = {loose(answer): code for answer, code in conversion.order.items()}
    known = {cell: codes[loose(cell)] for cell in set(cells) if loose(cell) in codes}
    return {cell: "" if code is None else written(code, sheet) for cell, code in known.items()}
