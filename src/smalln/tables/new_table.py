"""A table of new rows to predict: its features, its IDs, and its labels if it has them."""

from contextlib import suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from smalln.alignment import align_rows, get_index, is_default_index
from smalln.arrays import Floats
from smalln.errors import TableError
from smalln.remarks import within
from smalln.tables import formats
from smalln.tables.column_map import Layout
from smalln.tables.columns.identifiers import looks_like_id
from smalln.tables.columns.missing_codes import codes_in
from smalln.tables.grid import Grid
from smalln.tables.labels.class_names import one_spelling
from smalln.tables.labels.classes import MOST_CLASSES
from smalln.tables.labels.sample_sheet import LabelsFile, with_columns_of
from smalln.tables.layout.affixes import members
from smalln.tables.layout.conversion import from_frame, index_of, sheet_of
from smalln.tables.matching import encoded, known, long_columns, matched, sheet_like, with_names
from smalln.tables.options import Options
from smalln.tables.screening.groups import as_text, subject_names
from smalln.tables.screening.overlap import find_overlap
from smalln.tables.screening.subjects import numbered
from smalln.tables.sheet import Sheet, key, loose
from smalln.tables.table import Table, listed, naming_guesses


def read_new(
    table: Table,
    predict: Any,
    predict_labels: Any = None,
    predict_sheet: str | None = None,
    **reading: Any,
) -> Table:
    """`predict` is a path, a frame or an array, and `reading` the options that `table` had.

    A row without a label has an empty one. `predict_labels` is a path, or one label for each row.
    """
    try:
        return _read(table, predict, predict_labels, predict_sheet, Options.of(reading))
    except TableError as error:
        message = str(error).replace("`sheet`", "`predict_sheet`")
        raise TableError(f"In the table to predict: {message}") from None


def _read(table: Table, rows: Any, labels: Any, tab: str | None, options: Options) -> Table:
    layout = table.layout
    content = rows
    if isinstance(rows, str | PathLike):
        content = formats.load(Path(rows), replace(options, sheet=tab))
    with naming_guesses(content.warnings if isinstance(content, Grid) else []):
        is_grid = isinstance(content, Grid)
        sheet = _oriented(content, layout, options) if is_grid else sheet_like(content, layout)
        transposed = sheet.is_transposed
        label_warnings = list[str]()
        labels = _align_labels(labels, rows, sheet, layout)
        label_column, beside = _labels(sheet, transposed, table, labels, options, label_warnings)
        features = [layout.names[place] for place in layout.sources]
        X, absent, warnings = encoded(with_columns_of(sheet, beside, features), layout)
    warnings += [within("In the table to predict: ", warning) for warning in sheet.warnings]
    warnings += label_warnings
    identifier = 0 if transposed else _identifier(sheet, layout)
    ids: NDArray[Any]
    if identifier is not None:
        name = sheet.names[identifier] or "id"
        ids = sheet.cells(identifier)
    elif isinstance(rows, pd.DataFrame):
        name = str(rows.index.name or "row")
        ids = np.array([str(each) for each in rows.index[sheet.rows]])
    else:
        name = "row"
        ids = np.arange(len(X)) + isinstance(rows, str | PathLike)
    subjects = _subjects([sheet, beside, index_of(rows, sheet)], layout, options)
    groups = np.arange(len(X)) if subjects is None else numbered(subjects)
    if layout.group is None and identifier is not None:
        subjects = sheet.keys(identifier)
    if not layout.as_given:
        X = _without_codes(X, table, options, sheet.notes)
    classes = (
        np.full(len(X), "") if label_column is None else _classes(label_column, layout, warnings)
    )
    new = Table(
        X,
        classes,
        table.features,
        sheet.notes,
        warnings,
        groups,
        layout=replace(layout, identifier=name),
        ids=ids.astype(str),
        absent=np.array(absent, dtype=np.intp),
        subjects=as_text([] if subjects is None else subjects),
    )
    if options.keep_copies:
        return new
    overlap = find_overlap(table, new)
    return replace(
        new,
        repeated=np.flatnonzero(overlap.rows),
        findings=overlap.findings,
        warnings=[*warnings, *overlap.warnings],
    )


def _align_labels(labels: Any, rows: Any, sheet: Sheet, layout: Layout) -> Any:
    """Order `labels` like the new `rows`, if they have a pandas index.

    A file's rows have the default index, or their IDs if `labels` are indexed by those.
    """
    index = get_index(labels)
    if index is None:
        return labels
    if isinstance(rows, str | PathLike):
        rows = pd.Series(index=range(len(sheet.places)))
        id_column = 0 if sheet.is_transposed else _identifier(sheet, layout)
        ids = [] if id_column is None else [str(key(cell)) for cell in sheet.cells(id_column)]
        label_ids = [str(key(str(label))) for label in index]
        if not is_default_index(index) and set(ids) == set(label_ids):
            rows, labels = pd.Series(index=ids), labels.set_axis(label_ids)
    return align_rows({"predict": rows, "predict_labels": labels})["predict_labels"]


def _subjects(
    sheets: list[Sheet | None], layout: Layout, options: Options
) -> NDArray[np.object_] | None:
    """By the first of the `sheets` that has the column by which the first table was grouped."""
    for sheet in sheets:
        if sheet is not None and (place := _place(sheet, layout.group)) is not None:
            return subject_names(sheet, place, layout, options)
    return None


def _without_codes(X: Floats, table: Table, options: Options, notes: list[str]) -> Floats:
    """The new rows may have a code for a missing value that the first table had not."""
    kept = {loose(str(name)) for name in options.keep}
    X = X.copy()
    for feature, codes in codes_in(np.vstack([table.X, X])).items():
        name = table.features[feature]
        new_codes = [code for code in codes if code not in table.X[:, feature]]
        if new_codes and loose(name) not in kept:
            X[np.isin(X[:, feature], new_codes), feature] = np.nan
            notes.append(f"In {name!r}, {new_codes[0]:.10g} was read as a missing value.")
    return X


def _oriented(grid: Grid, layout: Layout, options: Options) -> Sheet:
    """The way round that the first table was, unless only the other has the features' names."""

    top = grid.text(0, range(grid.width))
    long = long_columns(layout, top)
    samples = members(top, layout.affixes) if any(layout.affixes) else None

    def turned(transposed: bool) -> Sheet:
        header = layout.named or options.header
        transpose = transposed and grid.declared.first_sample is None
        turning = replace(options, transpose=transpose, header=header, long=long)
        return with_names(
            sheet_of(grid, turning, layout.names, samples if transpose else None), layout
        )

    for transposed in (layout.transposed, not layout.transposed) if layout.named else ():
        with suppress(TableError):
            sheet = turned(transposed)
            if matched(sheet, layout).keys() & set(layout.sources):
                return sheet
    return turned(layout.transposed)


def _place(sheet: Sheet, name: str | None) -> int | None:
    if name is None:
        return None
    alike = (p for p in range(len(sheet.names)) if loose(sheet.heading(p)) == loose(name))
    return sheet.names.index(name) if name in sheet.names else next(alike, None)


def _identifier(sheet: Sheet, layout: Layout) -> int | None:
    place = _place(sheet, layout.identifier)
    if place is not None:
        return place
    places = matched(sheet, layout)
    used = {_place(sheet, layout.label), *map(places.get, layout.sources)}
    spare = (place for place in range(len(sheet.names)) if place not in used)
    return next((p for p in spare if looks_like_id(sheet, p)), _place(sheet, layout.group))


def _labels(
    sheet: Sheet, transposed: bool, table: Table, given: Any, options: Options, warnings: list[str]
) -> tuple[Sheet | None, Sheet | None]:
    """One column: what was `given`, or the table's own, or from the first table's file.

    With it come a file's other columns.
    """
    beside = None
    if given is None and options.labels is None:
        place = _place(sheet, table.layout.label)
        if place is None:
            return None, None
        values = np.where(sheet.missing[:, place], np.array(None), sheet.cells(place))
    elif given is None or isinstance(given, str | PathLike):
        file_options = (
            options
            if options.labels
            else Options(missing=options.missing, encoding=options.encoding)
        )
        file = LabelsFile.read(
            replace(file_options, labels=Path(given) if given else options.labels)
        )
        if given is None and file.in_order:  # those are the first table's samples
            return None, None
        place, matches = file.joined(sheet, transposed)
        warnings += file.warnings if given is not None else []
        if given is not None and (matches < 0).all():
            raise TableError(f"None of its IDs ({listed(sheet.cells(place or 0), 3)}) has a label.")
        if given is None and (twice := set(sheet.keys(place or 0)) & set(map(key, table.ids))):
            warnings.append(
                f"{len(twice):,} IDs of the new rows are also those of rows that were assessed, so "
                "no labels were looked up. To validate on them, give a file as `predict_labels`."
            )
            return None, None
        values = np.where(matches < 0, np.array(None), file.labels(matches).cells)
        beside = file.others(matches)
    elif (values := np.asarray(given, dtype=object).ravel()).shape != sheet.places.shape:
        raise TableError(f"It has {len(sheet.places)} rows, but `predict_labels` {len(values)}.")
    reading = Options(decimal=options.decimal, missing=options.missing)
    column = from_frame(pd.DataFrame({"label": values}), reading)
    return replace(column, places=sheet.places, unit=sheet.unit), beside


def _classes(labels: Sheet, layout: Layout, warnings: list[str]) -> Any:
    classes = dict(zip(layout.spellings, layout.classes, strict=True))
    met = set(labels.keys(0)) - {None}
    if not layout.as_given and len(met) <= 2 * MOST_CLASSES:
        meant = one_spelling({*classes, *met})
        for old, name in list(classes.items()):
            classes = {new: name for new in met if meant[new] == meant[old]} | classes
    names = np.array([classes.get(each, "") for each in known(labels, 0, classes)])
    strange = (names == "") & ~labels.missing[:, 0]
    if strange.any():
        warnings.append(
            labels.remark(
                strange,
                "The new rows have a class that was not assessed, on ",
                ". Those rows are predicted, but are no part of the validation.",
                f": {listed(dict.fromkeys(labels.cells(0)[strange]), 4)}",
            )
        )
    return names
