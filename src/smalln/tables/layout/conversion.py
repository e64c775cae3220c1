"""From a grid or a data frame to a sheet that has a row for each sample."""

from collections.abc import Collection, Mapping
from datetime import timedelta
from typing import Any

import numpy as np
import pandas as pd

from smalln.arrays import Flags, Floats, Integers
from smalln.errors import TableError
from smalln.remarks import Remark
from smalln.tables import programs
from smalln.tables.grid import Declared, Grid, packed, tidy, typed
from smalln.tables.layout import bookkeeping, numerals
from smalln.tables.layout.header import has_header, without_header_rows
from smalln.tables.layout.long import widened
from smalln.tables.layout.summary_rows import without_summary_rows
from smalln.tables.limits import check_size
from smalln.tables.options import Options
from smalln.tables.sheet import Sheet
from smalln.tables.table import listed, naming_guesses


def sheet_of(
    content: Grid | pd.DataFrame,
    options: Options,
    known: Collection[str] = (),
    samples: Mapping[int, str] | None = None,
) -> Sheet:
    """`known` are names that the features are expected to have.

    With features in rows, `samples` may give the places of the samples' columns, and their IDs.
    """
    if isinstance(content, Grid):
        with naming_guesses(content.warnings):
            sheet = _from_grid(content, options, known, samples)
    else:
        sheet = from_frame(content, options)
    if not sheet.declared.exact:
        sheet = without_header_rows(bookkeeping.without_annotations(sheet))
    sheet = tidied(sheet, options)
    return sheet if sheet.declared.exact else without_summary_rows(sheet)


def tidied(sheet: Sheet, options: Options) -> Sheet:
    """With a row for each sample, and with what a program added marked as no measurement."""
    sheet = bookkeeping.with_bookkeeping_aside(sheet)
    if not sheet.is_transposed and (wide := widened(sheet, options)) is not sheet:
        sheet = bookkeeping.with_bookkeeping_aside(wide)
    return bookkeeping.without_failure_texts(sheet)


def index_of(content: object, sheet: Sheet) -> Sheet | None:
    """A frame's index, for the rows of its `sheet`. Numbers without a name only count the rows."""
    if not isinstance(content, pd.DataFrame):
        return None
    index = content.index
    levels = pd.DataFrame({place: index.get_level_values(place) for place in range(index.nlevels)})
    names = ["index" if name is None else str(name) for name in index.names]
    is_text = [dtype.kind not in "biufMm" for dtype in levels.dtypes]
    places = [place for place, name in enumerate(names) if is_text[place] or name != "index"]
    if not places:
        return None
    levels = levels.set_axis(names, axis=1).iloc[:, places]
    return from_frame(levels, Options()).taken(sheet.rows)


def _from_grid(
    grid: Grid, options: Options, known: Collection[str], samples: Mapping[int, str] | None
) -> Sheet:
    declared = grid.declared
    unit = grid.declared.unit
    warnings = list(grid.warnings)
    decimal = options.decimal or declared.decimal
    parsed = numerals.parse(grid.cells, decimal, options.missing, grid.point, grid.numbers)
    numbers = parsed.numbers.reshape(-1, grid.width)
    absent = parsed.absent.reshape(-1, grid.width)
    notes = [*grid.notes, *parsed.notes]
    transposed = options.transpose or declared.first_sample is not None
    if transposed:
        notes.append("The features are in rows, and the samples in columns.")
        if declared.first_sample is None:
            columns = _sample_columns(grid, numbers, absent, notes, known, samples)
            declared = Declared(aside=bookkeeping.flagged_features(grid))
        else:
            columns = [0, *range(declared.first_sample, grid.width)]
        grid = grid.transposed(columns)
        unit = "column"
        numbers = numbers.T[columns]
        absent = absent.T[columns]
        if samples:  # an ID is no longer what its column's name spelled
            numbers[:, 0] = np.nan
    header = True if transposed or declared.exact else options.header
    if header is None:
        header = has_header(grid, numbers, absent, notes, warnings)
    if header:
        names = grid.text(0, range(grid.width))
        names[0] = "" if transposed else names[0]
    else:
        names = [f"column {place + 1}" for place in range(grid.width)]
        notes.append("There is no header, so the columns are numbered from 1.")
    first = int(header)

    def text(rows: Integers, place: int) -> list[str]:
        if samples and not place:
            return [samples[column - 1] for column in grid.lines[rows + first].tolist()]
        return grid.text(rows + first, place)

    return Sheet(
        names,
        numbers[first:],
        absent[first:],
        np.arange(len(numbers) - first),
        text,
        grid.lines[first:],
        unit,
        declared,
        parsed.decimal,
        notes,
        warnings,
        header,
    )


def _sample_columns(
    grid: Grid,
    numbers: Floats,
    absent: Flags,
    notes: list[str],
    known: Collection[str],
    family: Collection[int] | None,
) -> list[int]:
    """The column that names the features, and then those of the samples."""
    numeric = 2 * (~np.isnan(numbers[1:])).sum(axis=0) >= np.maximum((~absent[1:]).sum(axis=0), 1)
    for place in np.flatnonzero(~numeric).tolist():  # a sample may be mostly below its limits
        cells = grid.text(range(1, min(len(numbers), 200)), place)
        numeric[place] = 2 * sum(map(numerals.stands_for_number, cells)) >= len(cells)
    headings = grid.text(0, range(grid.width))
    descriptions = {*programs.named("description", headings), *programs.named("flag", headings)}
    candidates = [place for place in np.flatnonzero(numeric).tolist() if place]
    samples = sorted(family or set(candidates) - descriptions)
    if not samples:
        raise TableError("With features in rows, the samples must be columns of numbers; none is.")
    others = sorted(set(range(grid.width)) - set(samples))
    if not others:
        raise TableError("With features in rows, a column must name them; all are samples.")
    leading = range(min(candidates[:1] + samples[:1])) or others[::-1]
    texts = {place: set(grid.text(range(1, len(numbers)), place)) for place in leading}
    names = max(leading, key=lambda p: (len(texts[p].intersection(known)), len(texts[p])))
    rest = [place for place in others if place != names]
    if rest:
        shown = listed(dict.fromkeys(grid.text(0, rest)))
        note = f"{len(rest)} other columns are no samples, and were set aside"
        notes.append(Remark(f"{note}.", f"{note}: {shown}."))
    return [names, *samples]


def from_frame(frame: pd.DataFrame, options: Options, as_given: bool = False) -> Sheet:
    """Every row is kept. Rows are counted from 0, as `iloc` does."""
    if options.transpose:
        raise TableError("`transpose` is for text files and workbooks; transpose the frame itself.")
    if frame.empty:
        raise TableError(f"The table is empty: its shape is {frame.shape}.")
    check_size(*frame.shape)
    plain = np.isin([dtype.kind for dtype in frame.dtypes], list("biuf"))
    numbers = np.full(frame.shape, np.nan)
    notes = list[str]()
    decimal = options.decimal
    numbers[:, plain] = frame.loc[:, plain].to_numpy(dtype=float, na_value=np.nan)
    numbers[np.isin(numbers, numerals.codes(options.missing))] = np.nan
    absent = np.isnan(numbers)

    def values(rows: Integers | slice, place: int) -> list[object]:
        column = frame.iloc[rows, place]
        pairs = zip(column.tolist(), column.isna().tolist(), strict=True)
        return ["" if gone else value for value, gone in pairs]

    if not plain.all():
        cells = (typed(v) for p in np.flatnonzero(~plain).tolist() for v in values(slice(None), p))
        texts, given = packed([tidy(cell) if isinstance(cell, str) else cell for cell in cells])
        parsed = numerals.parse(texts, decimal, options.missing, typed=given)
        numbers[:, ~plain] = parsed.numbers.reshape(-1, len(frame)).T
        absent[:, ~plain] = parsed.absent.reshape(-1, len(frame)).T
        notes = parsed.notes
        decimal = parsed.decimal
    kinds = [isinstance(dtype, pd.CategoricalDtype) for dtype in frame.dtypes]
    categorical = np.flatnonzero(kinds).tolist()
    orders = {place: _order(frame.dtypes.iloc[place]) for place in categorical}
    declared = Declared(
        as_given=as_given,
        categorical=frozenset(categorical),
        orders={place: order for place, order in orders.items() if order},
    )
    return Sheet(
        [tidy(str(name)) for name in frame.columns],
        numbers,
        absent,
        np.arange(len(frame)),
        lambda rows, place: [_text(value) for value in values(rows, place)],
        np.arange(len(frame)),
        "row",
        declared,
        decimal,
        notes,
        [],
    )


def _text(value: object) -> str:
    return tidy(str(typed(value) if isinstance(value, timedelta) else value))


def _order(dtype: Any) -> dict[str, float | None]:
    """The ranks of ordered categories, from 1."""
    categories = dtype.categories.tolist() if dtype.ordered else []
    return {_text(category): float(rank) for rank, category in enumerate(categories, 1)}
