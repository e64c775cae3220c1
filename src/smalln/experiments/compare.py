"""From an experiment's replicates to means with their Monte Carlo standard errors."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from smalln.errors import ExperimentError
from smalln.experiments.design import Cell, Design, name_of
from smalln.experiments.ways import Way
from smalln.experiments.winners import optima, winners
from smalln.resampling.intervals import wilson
from smalln.resampling.uncertainty import Uncertainty

Row = dict[str, Any]

QUANTILES = {"q05": 0.05, "q25": 0.25, "median": 0.5, "q75": 0.75, "q95": 0.95}
_MEAN = ["mean", "std_error"]
_SCORES = ["bias", "rmse", "coverage", "width"]


class Results(NamedTuple):
    """docs/experiments.md describes each table."""

    replicates: pd.DataFrame
    summary: pd.DataFrame
    differences: pd.DataFrame
    estimates: pd.DataFrame
    winners: pd.DataFrame
    optima: pd.DataFrame


def compared(design: Design, blocks: Mapping[str, pd.DataFrame], theory: pd.DataFrame) -> Results:
    """`blocks` are the replicates of each cell by its name, and of each estimate by `name_of`."""
    fits = {cell.name: _joined(cell, design, blocks) for cell in design.cells}
    known = theory.set_index("cell")
    reference = reference_of(design)
    summary = []
    differences = []
    estimates = []
    for cell in design.cells:
        first = cell._replace(classifier=reference)
        for measure in (spec["name"] for spec in design.measures):
            own = _of(fits, cell, measure)
            about = cell.columns | {"measure": measure}
            formulas = known.loc[cell.name].to_dict() if measure == "error" else {}
            summary.append(formulas | about | _summary(own))
            estimates += [about | row for row in _estimates(own, design.ways)]
            if cell.classifier != reference:
                gaps = own["true"] - _of(fits, first, measure)["true"]
                about = about | {"reference": reference["name"], "replicates": gaps.count()}
                differences.append(about | dict(zip(_MEAN, _mean(gaps), strict=True)))

    parts = [fits[cell.name].assign(**cell.columns) for cell in design.cells]
    replicates = pd.concat(parts).reindex(
        columns=[*design.cell_columns, *fits[design.cells[0].name]]
    )
    keys = [*design.cell_columns, "measure"]
    counts = ["replicates", "failed", "failure"]
    scores = [name + end for name in _SCORES for end in ("", "_std_error")]
    spread = ["sd", "sd_std_error", *QUANTILES]
    means = pd.DataFrame(
        summary, columns=[*keys, *_MEAN, "sd", "method", "formula", "exact", "bayes", *counts]
    )
    ways = pd.DataFrame(
        estimates, columns=[*keys, *design.estimate_columns, *_MEAN, *scores, *counts, *spread]
    )
    _check_some_succeeded(means, "classifier")
    _check_some_succeeded(means, "measure")
    _check_some_succeeded(ways, "estimate")
    return Results(
        replicates,
        means,
        pd.DataFrame(differences, columns=[*keys, "reference", *_MEAN, "replicates"]),
        ways,
        winners(design, replicates),
        optima(design, means),
    )


def reference_of(design: Design) -> Any:
    """The classifier that the others are compared with; by default the first."""
    specs = (spec for spec, _ in design.classifiers)
    return next(spec for spec in specs if design.entry.get("reference") in (None, spec["name"]))


def _joined(cell: Cell, design: Design, blocks: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """The true values, beside each estimate with its interval."""
    keys = ["replicate", "measure"]
    table = blocks[cell.name].set_index(keys)
    columns: dict[str, Any] = {}
    for way in design.ways:
        own = blocks[name_of(cell, way)].set_index(keys).reindex(table.index)
        low, high = _intervals(own, design["level"])
        failures = own["failure"].where(table["true"].notna())
        ends = {"": own["estimate"].astype(float), "_low": low, "_high": high, "_failure": failures}
        columns |= {way.key + end: values for end, values in ends.items()}
    return table.assign(**columns).reset_index()


def _intervals(guesses: pd.DataFrame, level: float) -> Any:
    values, rows, degrees = guesses[["estimate", "rows", "degrees"]].to_numpy(dtype=float).T
    ends = np.array(wilson(values, rows, level))
    for place in np.flatnonzero(~np.isnan(degrees)):
        ends[:, place] = Uncertainty(0, degrees[place], rows[place]).interval(values[place], level)
    return ends


def _check_some_succeeded(table: pd.DataFrame, column: str) -> None:
    for name, own in table.groupby(column, sort=False):
        if not own["replicates"].sum():
            raise ExperimentError(
                f"The {column} {name} failed in every cell. {_commonest(own['failure'])}"
            )


def _of(fits: Mapping[str, pd.DataFrame], cell: Cell, measure: str) -> pd.DataFrame:
    table = fits[cell.name]
    return table[table["measure"] == measure].set_index("replicate")


def _mean(values: pd.Series[float]) -> tuple[float, float]:
    """Over the replicates that have a value."""
    return float(values.mean()), float(values.std() / np.sqrt(max(values.count(), 1)))


def _root_mean(squares: pd.Series[float]) -> tuple[float, float]:
    square, wobble = _mean(squares)
    return square**0.5, wobble / (2 * square**0.5) if square else 0


def _commonest(texts: pd.Series[Any]) -> Any:
    counts = texts.value_counts(sort=False)
    return counts.idxmax() if len(counts) else None


def _summary(own: pd.DataFrame) -> Row:
    methods = sorted(own["method"].dropna().unique())
    return dict(zip(_MEAN, _mean(own["true"]), strict=True)) | {
        "sd": own["true"].std(),
        "method": " and ".join(methods),
        "replicates": own["true"].count(),
        "failed": own["true"].isna().sum(),
        "failure": _commonest(own["failure"]),
    }


def _estimates(own: pd.DataFrame, ways: list[Way]) -> Iterator[Row]:
    """A way that does not apply to the measure has no row."""
    for way in ways:
        failures = own[f"{way.key}_failure"]
        found = own.dropna(subset=["true", way.key])
        if found.empty and not failures.count():
            continue
        gaps = found[way.key] - found["true"]
        low, high = found[f"{way.key}_low"], found[f"{way.key}_high"]
        scores = {
            "bias": _mean(gaps),
            "rmse": _root_mean(gaps**2),
            "coverage": _mean(found["true"].between(low, high).astype(float).where(low.notna())),
            "width": _mean(high - low),
            "sd": _root_mean((gaps - gaps.mean()) ** 2 * len(gaps) / max(len(gaps) - 1, 1)),
        }
        row = way.columns | dict(zip(_MEAN, _mean(found[way.key]), strict=True))
        for name, (value, std_error) in scores.items():
            row |= {name: value, f"{name}_std_error": std_error}
        row |= {name: gaps.quantile(share) for name, share in QUANTILES.items()}
        counts = {"replicates": len(found), "failed": failures.count()}
        yield row | counts | {"failure": _commonest(failures)}
