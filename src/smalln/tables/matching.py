"""New rows as the features of a table that was read before. Columns are matched by name."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from smalln.arrays import Floats
from smalln.errors import TableError
from smalln.tables.column_map import Key, Layout, indicated
from smalln.tables.columns.conversions import check_same_unit, converted
from smalln.tables.columns.detection_limits import at_limits
from smalln.tables.columns.features import check_finite
from smalln.tables.labels.r_names import rewritten_pairs
from smalln.tables.layout.conversion import from_frame, tidied
from smalln.tables.layout.frames import rows_of
from smalln.tables.options import Options
from smalln.tables.sheet import Sheet, key, loose
from smalln.tables.table import listed

_TRUTHS = {"true": 1.0, "false": 0.0}  # numbers in a frame, and words once it has been saved


class Encoded(NamedTuple):
    """`absent` are the places of the features whose columns are lacking; they hold NaN."""

    X: Floats
    absent: list[int]
    warnings: list[str]


def sheet_like(rows: Any, layout: Layout) -> Sheet:
    """From a frame or an array."""
    named = isinstance(rows := rows_of(rows), pd.DataFrame)
    frame = pd.DataFrame(rows).infer_objects()
    long = long_columns(layout, list(map(str, frame.columns)))
    options = Options(missing=layout.missing, decimal=layout.decimal, long=long)
    sheet = tidied(from_frame(frame, options), options)
    return with_names(replace(sheet, named=named), layout)


def long_columns(layout: Layout, names: Collection[str]) -> Sequence[str]:
    """The option `long` for new rows with these columns. They may have been reshaped."""
    is_long = layout.long and set(map(loose, layout.long)) <= set(map(loose, names))
    return layout.long if is_long else ["none"]


def with_names(sheet: Sheet, layout: Layout) -> Sheet:
    """Where either table has no names, the columns must be the same ones in the same order."""
    if sheet.named and layout.named:
        return sheet
    unlabelled = [name for name in layout.names if name != layout.label]
    for names in (layout.names, unlabelled):
        if len(names) == len(sheet.names):
            return replace(sheet, names=names)
    raise TableError(
        f"The new rows have {len(sheet.names):,} columns, but those that were assessed had "
        f"{len(unlabelled):,} beside the label. Without names on both sides, they are matched by "
        "position."
    )


def matched(sheet: Sheet, layout: Layout) -> dict[int, int]:
    """The sheet's place for each of the layout's. Namesakes are taken in their order."""
    new_places: dict[int, int] = {}
    for spelling in (str, loose):
        old = defaultdict[str, list[int]](list)
        new = defaultdict[str, list[int]](list)
        for names, taken, places in [
            (layout.names, set(new_places), old),
            (sheet.names, set(new_places.values()), new),
        ]:
            for place, name in enumerate(names):
                if place not in taken:
                    places[spelling(name)].append(place)
        for name, namesakes in old.items():
            if len(new[name]) == len(namesakes):
                new_places |= zip(namesakes, new[name], strict=True)
            elif new[name] and namesakes[0] in layout.sources:
                heading = layout.names[namesakes[0]]
                raise TableError(
                    f"{len(new[name])} of the new columns are called {heading!r}, "
                    f"and {len(namesakes)} of those that were assessed, so they cannot be matched."
                )
    taken = set(new_places.values())
    return new_places | rewritten_pairs(
        {place: name for place, name in enumerate(layout.names) if place not in new_places},
        {place: name for place, name in enumerate(sheet.names) if place not in taken},
    )


def encoded(sheet: Sheet, layout: Layout) -> Encoded:
    places = matched(sheet, layout)
    conversions = {places[old]: each for old, each in layout.converted.items() if old in places}
    sheet = converted(sheet, conversions, layout.missing)
    for new_place, conversion in conversions.items():
        check_same_unit(sheet, new_place, conversion)
    codes = zip(layout.sources, layout.codes, strict=False)  # an earlier version stored none
    sheet = sheet.with_missing(
        {places[s]: numbers for s, numbers in codes if numbers and s in places}
    )
    columns = list[Floats]()
    absent = []
    warnings = list[str]()
    for source, categories in zip(layout.sources, layout.categories, strict=True):
        place = places.get(source)
        if place is None:
            for _ in range(len(indicated(categories)) or 1):
                absent.append(len(columns))
                columns.append(np.full(len(sheet.numbers), np.nan))
        elif categories:
            keys = known(sheet, place, categories)
            gaps = np.equal(keys, np.array(None))
            columns += [np.where(gaps, np.nan, keys == each) for each in indicated(categories)]
            strange = gaps & ~sheet.missing[:, place]
            if strange.any():
                doubt = (
                    f"Column {sheet.names[place]!r} of the new rows has a category that was not "
                    "assessed, on "
                )
                quoted = f": {listed(dict.fromkeys(sheet.cells(place)[strange]), 4)}"
                warnings.append(sheet.remark(strange, doubt, ". It counts as missing.", quoted))
        else:
            columns.append(_numbers(sheet, place))
    return Encoded(np.column_stack(columns), absent, warnings)


def known(sheet: Sheet, place: int, keys: Collection[Key]) -> Any:
    """Each cell's key, or None if it is none of these."""
    cased = any(isinstance(each, str) and each != each.casefold() for each in keys)
    texts = (key(cell, cased=cased) for cell in sheet.cells(place))
    pairs = zip(sheet.keys(place, cased), texts, strict=True)
    forms = (
        [] if cell_key is None else [cell_key, text, _TRUTHS.get(str(text))]
        for cell_key, text in pairs
    )
    return np.array([next((f for f in each if f in keys), None) for each in forms], dtype=object)


def check_present(layout: Layout, absent: Collection[int], needed: Collection[int] | None) -> None:
    """`absent` and `needed` are places of features; by default all are needed."""
    origins = layout.origins
    lacking = sorted(absent if needed is None else set(absent) & set(needed))
    names = dict.fromkeys(layout.names[origins[place]] for place in lacking)
    if names:
        them = "them" if len(names) > 1 else "it"
        noun = "columns" if len(names) > 1 else "column"
        raise TableError(
            f"The new rows lack the {noun} {listed(names)}. Add {them}, "
            f"or assess without {them} by `ignore`."
        )


def _numbers(sheet: Sheet, place: int) -> Floats:
    numbers = sheet.numbers[:, place]
    name = sheet.names[place]
    if sheet.words[:, place].any():
        numbers = at_limits(sheet, place)
        truths = [_TRUTHS.get(cell.casefold(), np.nan) for cell in sheet.cells(place)]
        numbers = np.where(np.isnan(numbers), truths, numbers)
    words = np.isnan(numbers) & ~sheet.missing[:, place]
    if words.any():
        raise TableError(
            f"Column {name!r} held numbers, but the new rows have "
            f"{listed(dict.fromkeys(sheet.cells(place)[words]), 4)} on {sheet.where(words, 4)}. "
            "Correct the cells, or name such words with `missing`."
        )
    check_finite(sheet, place, numbers)
    return numbers
