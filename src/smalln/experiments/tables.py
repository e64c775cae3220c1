"""An experiment's tables, as text."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import pandas as pd

from smalln.display.estimates import measured
from smalln.display.tables import Tabulation
from smalln.experiments.design import Design
from smalln.experiments.labels import labelled, shown
from smalln.experiments.wording import reference_label

_KEYS = {"population_label": "population", "n_per_class": "rows per class"}
_SCORES = {"bias": "bias", "sd": "SD", "rmse": "RMSE", "coverage": "coverage", "width": "width"}
_ERRORS = "The sign ± gives one Monte Carlo standard error."


def tables_of(design: Design, results: Mapping[str, pd.DataFrame]) -> Iterator[Tabulation]:
    summary = labelled(results["summary"], design)
    note = f"Each column is a classifier. {_ERRORS}"
    if summary[["formula", "exact"]].count().any():
        note += " With a mean stand Raudys' formula and the exact value, where they apply."
    yield from _by_measure(summary, "The mean true {}", note, _with_formula)
    note = (
        f"Each classifier's value less that of {reference_label(design)}, on the same training "
        "sets."
    )
    differences = labelled(results["differences"], design)
    yield from _by_measure(differences, "Paired differences in the {}", note, _mean)
    for measure, own in labelled(results["estimates"], design).groupby("measure_label", sort=False):
        yield _scores(str(measure), own)
    if design["optimum"]:
        for measure, own in labelled(results["optima"], design).groupby(
            "measure_label", sort=False
        ):
            yield _optima(design["optimum"], str(measure), own)


def _mean(row: Mapping[Any, Any], name: str = "mean") -> str:
    std_error = row["std_error" if name == "mean" else f"{name}_std_error"]
    return measured(row[name], std_error if std_error >= 0 else 0)


def _with_formula(row: Mapping[Any, Any]) -> str:
    asides = [f"{key} {measured(row[key])}" for key in ("formula", "exact") if pd.notna(row[key])]
    if row["failed"]:
        asides.append(f"{row['failed']:,} failed")
    return f"{_mean(row)} ({'; '.join(asides)})" if asides else _mean(row)


def _by_measure(
    table: pd.DataFrame, title: str, note: str, cell: Callable[[Any], str]
) -> Iterator[Tabulation]:
    """With a column for each classifier."""
    for measure, own in table.groupby("measure_label", sort=False):
        keys = _keys(own, _KEYS)
        cells = [[*keys.values(), *own["classifier_label"].unique()]]
        for values, part in own.groupby(list(keys), sort=False):
            cells.append([*map(str, values), *map(cell, part.to_dict("records"))])
        yield Tabulation(title.format(measure), cells, note, len(keys))


def _scores(measure: str, table: pd.DataFrame) -> Tabulation:
    keys = _keys(table, _KEYS | {"classifier_label": "classifier", "estimate_label": "estimate"})
    cells = [[*keys.values(), *_SCORES.values()]]
    for row in table.to_dict("records"):
        cells.append([*(str(row[key]) for key in keys), *(_mean(row, name) for name in _SCORES)])
    note = (
        "The bias, the standard deviation (SD) and the root mean squared error (RMSE) are those of "
        "the estimate less the true value. The coverage and the width are its interval's. "
        f"{_ERRORS}"
    )
    return Tabulation(f"Estimates of the {measure}", cells, note, len(keys))


def _optima(axis: str, measure: str, table: pd.DataFrame) -> Tabulation:
    keys = _keys(table, _KEYS | {"classifier_label": "classifier"})
    cells = [[*keys.values(), f"best {axis}", "not clearly worse", f"mean {measure}"]]
    for row in table.to_dict("records"):
        near = f"{shown(row['low'])} to {shown(row['high'])}"
        cells.append([*(str(row[key]) for key in keys), shown(row["best"]), near, _mean(row)])
    note = "A value is clearly worse if it trails the best by more than the Monte Carlo error."
    return Tabulation(f"The best {axis} for the {measure}", cells, note, len(keys))


def _keys(table: pd.DataFrame, keys: dict[str, str]) -> dict[str, str]:
    return {key: name for key, name in keys.items() if key in table and (table[key] != "").any()}
