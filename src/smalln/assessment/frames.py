"""Rows that are passed in Python, with the labels and the other columns that come beside them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from smalln.alignment import align_rows
from smalln.assessment.problem import Problem
from smalln.assessment.request import Request
from smalln.tables.labels.classes import OUT_OF_SCOPE
from smalln.tables.layout.frames import rows_of
from smalln.tables.options import Options
from smalln.tables.read import read_frame

DESIGN = ("by", "site", "batch")
WITH_A_FILE = "With a file, name its columns, as in label= and group=, and pass no values of rows."
_ARGUMENTS = {"label": "y", "group": "groups"}


def is_sequence(value: Any) -> bool:
    """Whether it is a value for each row, and no column's name."""
    return np.ndim(value) == 1 and len(value) > 3


def align_columns(columns: Mapping[str, Any]) -> dict[str, Any]:
    """Apply `align_rows` to `columns`, which are keyed by option and not by argument name."""
    aligned = align_rows({_ARGUMENTS.get(option, option): v for option, v in columns.items()})
    return dict(zip(columns, aligned.values(), strict=True))


def with_columns(
    frame: pd.DataFrame, beside: Mapping[str, Any], reading: Mapping[str, Any]
) -> tuple[pd.DataFrame, dict[str, Any]]:
    """With the columns that come `beside` it under options' names, and the options to name them."""
    added = {}
    options = dict(reading)
    for option, values in beside.items():
        argument = _ARGUMENTS.get(option, option)
        if option in reading:
            raise ValueError(f"Give {argument} or {option}=, not both.")
        has_fields = getattr(getattr(values, "dtype", None), "names", None)
        column = np.asarray(values, dtype=object)
        if option == "label" and (has_fields or column.shape == (len(frame), 2)):
            raise ValueError(f"y has several values for each row. {OUT_OF_SCOPE}")
        if column.shape not in [(len(frame),), (len(frame), 1)]:
            raise ValueError(f"X has {len(frame)} rows, but {argument} has shape {column.shape}.")
        # In brackets, since a column of that name may be its copy.
        own_name = getattr(values, "name", None) if option != "group" else None
        options[option] = f"({own_name or argument})"
        added[options[option]] = column.ravel()
    if "by" in beside:  # as a column of the table it would be a feature too
        options["ignore"] = [*Options.of(reading).ignore, options["by"]]
    return pd.concat([frame, pd.DataFrame(added, frame.index)], axis=1), options


def problem_of(
    X: Any, y: Any, beside: Mapping[str, Any], reading: Mapping[str, Any], request: Request
) -> Problem:
    """With the rows of `X` that the table kept, and their labels in the type that they came in."""
    beside = align_columns({"X": X, **({} if y is None else {"label": y}), **beside})
    X = rows_of(beside.pop("X"))
    named = isinstance(X, pd.DataFrame)
    frame = pd.DataFrame(X).infer_objects()
    whole, options = with_columns(frame, beside, reading)
    table = read_frame(whole, not named, **options)
    layout = replace(table.layout, named=named)
    X = X.take(table.kept, axis=0)
    if layout.long or (y is None and layout.label is None):  # X has other rows, or no labels
        return Problem(replace(table, layout=layout), request)
    place = layout.names.index(str(layout.label))
    originals: Any = whole.iloc[table.kept, place].astype(object).infer_objects().to_numpy()
    if len(set(originals.tolist())) != len(set(table.labels)):
        originals = None
    # New rows need not have the columns that were added; theirs are named as the series were.
    series = {key: getattr(beside[key], "name", None) for key in _ARGUMENTS if key in beside}
    names = {key: None if name is None else str(name) for key, name in series.items()}
    added = layout.names[frame.shape[1] :]
    unfit = [name for name in layout.unfit if name not in added]
    layout = replace(layout, names=layout.names[: frame.shape[1]], unfit=unfit, **names)  # type: ignore[arg-type]
    notes = [note for note in table.notes if y is None or repr(options["label"]) not in note]
    table = replace(table, notes=notes, layout=layout)
    if y is not None:
        return Problem(table, request, X, originals)
    # The label is among the columns, and must not reach a pipeline.
    given = X.drop(columns=X.columns[place]) if layout.named else None
    return Problem(table, request, given, originals, by_name=True)
