"""Which classifier, estimate or value of a setting is best, as far as the replicates can tell."""

from collections.abc import Iterator
from math import comb
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtri, stdtrit

from smalln.experiments.design import Design
from smalln.experiments.labels import classifier_label, estimate_label
from smalln.experiments.measures import measure_of

Row = dict[str, Any]

SIGNIFICANCE = 0.05  # for all the comparisons of one kind and one measure together
_CONTEST = ["compared", "candidates", "best", "rival", "lead", "std_error", "replicates"]


def winners(design: Design, replicates: pd.DataFrame) -> pd.DataFrame:
    """Classifiers are compared by their true values, and estimates by their squared errors.

    The `rival` is the one over which the best has the least sure lead. The lead is `clear` by
    Bonferroni's correction for all the pairs in all the settings.
    """
    rows = [*_of_classifiers(design, replicates), *_of_estimates(design, replicates)]
    table = pd.DataFrame(rows, columns=[*design.cell_columns, "measure", *_CONTEST])
    pairs = table["candidates"].map(lambda count: comb(count, 2))
    in_all = pairs.groupby([table["compared"], table["measure"]]).transform("sum").astype(float)
    bar = stdtrit(table["replicates"].astype(float) - 1, 1 - SIGNIFICANCE / 2 / in_all)
    return table.assign(clear=table["lead"] > bar * table["std_error"] + 1e-12)


def optima(design: Design, summary: pd.DataFrame) -> pd.DataFrame:
    """The best value of the `optimum` axis, and the range of those that are not clearly worse."""
    axis = design["optimum"]
    keys = [name for name in [*design.cell_columns, "measure"] if name != axis]
    signs = _signs(design)
    rows = []
    known = summary.dropna(subset=[axis, "mean"]) if axis else summary[:0]
    for values, own in known[known["measure"].isin(signs)].groupby(keys, sort=False, dropna=False):
        losses = own["mean"] * signs[own["measure"].iloc[0]]
        best = own.iloc[losses.argmin()]
        bar = ndtri(1 - SIGNIFICANCE / max(len(own) - 1, 1))
        near = own[axis][
            losses - losses.min() <= bar * np.hypot(own["std_error"], best["std_error"])
        ]
        found = {"best": best[axis], "low": near.min(), "high": near.max()}
        rows.append(
            dict(zip(keys, values, strict=True)) | dict(best[["mean", "std_error"]]) | found
        )
    return pd.DataFrame(rows, columns=[*keys, "best", "low", "high", "mean", "std_error"])


def _signs(design: Design) -> dict[str, int]:
    """By these, the measures that have a direction become losses."""
    measures = map(measure_of, design.measures)
    return {
        m.name: -1 if m.is_higher_better else 1 for m in measures if m.is_higher_better is not None
    }


def _of_classifiers(design: Design, replicates: pd.DataFrame) -> Iterator[Row]:
    signs = _signs(design)
    settings = design.classifier_columns
    keys = [*design.population_columns, "n_per_class", "measure"]
    for values, own in replicates.groupby(keys, sort=False, dropna=False):
        if values[-1] not in signs:
            continue
        losses = {
            classifier_label(part.iloc[0].to_dict(), design): part.set_index("replicate")["true"]
            for _, part in own.groupby(settings, sort=False, dropna=False)
        }
        about = dict(zip(keys, values, strict=True)) | {"compared": "classifier"}
        yield from (about | row for row in _contest(pd.DataFrame(losses) * signs[str(values[-1])]))


def _of_estimates(design: Design, replicates: pd.DataFrame) -> Iterator[Row]:
    keys = [*design.cell_columns, "measure"]
    for values, own in replicates.groupby(keys, sort=False, dropna=False):
        squares = {
            estimate_label(way.columns, design): (own[way.key] - own["true"]).to_numpy() ** 2
            for way in design.ways
        }
        about = dict(zip(keys, values, strict=True)) | {"compared": "estimate"}
        yield from (about | row for row in _contest(pd.DataFrame(squares)))


def _contest(losses: pd.DataFrame) -> Iterator[Row]:
    """Of the columns, on the replicates that each two of them share. It needs two with values."""
    losses = losses.loc[:, losses.count() >= 2].astype(float)
    if losses.shape[1] < 2:
        return
    best = losses.mean().idxmin()
    gaps = losses.drop(columns=best).sub(losses[best], axis=0)
    leads = gaps.mean()
    std_errors = gaps.sem()
    rival = str((leads / (std_errors + 1e-15)).fillna(0).idxmin())
    yield {
        "candidates": losses.shape[1],
        "best": best,
        "rival": rival,
        "lead": leads[rival],
        "std_error": std_errors[rival],
        "replicates": gaps[rival].count(),
    }
