"""A table whose only features are the risks or scores that some model gave its rows."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from smalln.arrays import Flags, Floats
from smalln.errors import TableError
from smalln.remarks import Finding
from smalln.tables.column_map import Conversion, Key
from smalln.tables.columns.missing_codes import codes_in
from smalln.tables.labels.class_names import event_class, one_spelling
from smalln.tables.options import Options
from smalln.tables.read import content_of, table_of
from smalln.tables.sheet import loose
from smalln.tables.table import Table, listed

_ROUNDING_TOLERANCE = 1e-6  # a few units in the last place, in single precision


def read_risks(source: Path | pd.DataFrame, risks: Sequence[str], **reading: Any) -> Table:
    """With the features in the order of `risks`, and only the rows that have them all."""
    given = Options.of(reading)
    options = replace(given, keep=risks, keep_copies=True, batch="none")
    content = content_of(source, options) if isinstance(source, Path) else source
    try:
        table = table_of(content, options, only_kept=True)
    except TableError as error:
        raise TableError(str(error).replace("`keep`", "`risk`")) from None
    table = _convert_test_results(table)
    sources = table.features
    if len(sources) != len(risks):
        raise TableError(
            f"Each `risk` must be one column whose values vary, and not the label. Of "
            f"{listed(risks)}, those are {listed(sources)}."
        )
    ranks = {loose(name): rank for rank, name in enumerate(risks)}
    order = np.argsort([ranks.get(loose(name), len(risks)) for name in sources], kind="stable")
    X = _clip_rounding_errors(table.X[:, order])
    table = replace(table, X=X, features=[sources[n] for n in order])
    table = _without_codes(table, set(map(loose, map(str, given.keep))))
    return _complete(table, np.asarray(~np.isnan(table.X).any(axis=1)))


def _convert_test_results(table: Table) -> Table:
    """Return `table` with one numeric column for each source column, and 0 or 1 for a result."""
    layout = table.layout
    origins = np.array(layout.origins)
    columns, notes = [], list(table.notes)
    for source, categories in zip(layout.sources, layout.categories, strict=True):
        name, values = layout.names[source], table.X[:, origins == source]
        order = layout.converted.get(source, Conversion()).order
        grades = sorted({code for code in order.values() if code is not None})
        if not categories:
            is_binary = len(grades) == 2
            columns.append(
                (values[:, 0] - grades[0]) / np.ptp(grades) if is_binary else values[:, 0]
            )
            continue
        indicators = np.hstack([values, 1 - values]) if len(categories) == 2 else values
        if all(isinstance(category, float) for category in categories):
            columns.append(indicators @ np.array(categories, dtype=float))
            continue
        positive_results = _find_positive_results(name, categories, table)
        columns.append(indicators @ np.array([each in positive_results for each in categories]))
        results = listed(map(str, positive_results))
        notes.append(f"{name!r} is a test's result, and {results} counts as positive.")
    X = np.column_stack(columns) if columns else table.X
    return replace(table, X=X, features=[layout.names[i] for i in layout.sources], notes=notes)


def _find_positive_results(name: str, categories: list[Key], table: Table) -> list[Key]:
    """Return those `categories` of the column `name` that predict the positive class.

    The categories are the table's own classes, or words such as positive and negative.
    """
    classes = dict(zip(table.layout.spellings, table.layout.classes, strict=True))
    if classes.keys() >= set(categories):
        positive = table.positive or event_class(set(classes.values()))
        return [category for category in categories if classes[category] == positive]
    meanings = one_spelling(categories)
    names = {meanings[category]: str(category) for category in categories}
    positive = event_class(names.keys()) or event_class(names.values())
    if positive is None:
        raise TableError(
            f"`risk` must hold numbers, or a test's two results such as positive and negative, but "
            f"{name!r} holds {listed(map(str, categories), 6)}. Write grades as numbers in their "
            "order, or in Python as an ordered categorical. Name a word for no result with "
            "`missing`."
        )
    return [each for each in categories if positive in (meanings[each], names[meanings[each]])]


def _clip_rounding_errors(X: Floats) -> Floats:
    """Clip to 0 and 1 each column of `X` that exceeds them only by rounding error."""
    clipped = X.clip(0, 1)
    has_risks = np.nanmax(np.abs(X - clipped), axis=0) <= _ROUNDING_TOLERANCE
    return np.asarray(np.where(has_risks, clipped, X))


def _without_codes(table: Table, kept: set[str]) -> Table:
    X = table.X.copy()
    findings = list(table.findings)
    for place, codes in codes_in(X).items():
        name = table.features[place]
        if loose(name) not in kept:
            X[np.isin(X[:, place], codes), place] = np.nan
            seen = f"The column {name!r} had {codes[0]:.10g}, far outside its other values"
            undo = "name the column with `keep`"
            findings.append(Finding(seen, "that was read as a missing value", undo))
    return replace(table, X=X, findings=findings)


def _complete(table: Table, rows: Flags) -> Table:
    if rows.all():
        return table
    if len(set(table.labels[rows])) < 2:
        raise TableError("The rows that have every `risk` do not hold two classes.")
    by_row = ("X", "labels", "groups", "kept", "subgroups", "sites", "subjects")
    kept = {name: getattr(table, name)[rows] for name in by_row if len(getattr(table, name))}
    warning = (
        f"{(~rows).sum():,} of the {len(rows):,} rows lack a risk, and were left out. The figures "
        "hold for all only if those were like the others."
    )
    return replace(table, **kept, warnings=[*table.warnings, warning])
