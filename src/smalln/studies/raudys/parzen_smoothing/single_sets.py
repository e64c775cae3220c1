"""Example 11: the error against the smoothing, for one training set at a time."""

import numpy as np
import pandas as pd
from scipy.signal import find_peaks

from smalln.populations.models import curved
from smalln.simulation.tallies import cell_stream
from smalln.studies.raudys.votes import vote_errors

_TEST_ROWS = 5000
_RIDGE = 0.005  # how far the error must rise between two minima, above both


def sets(sizes: list[int], lambdas: list[float], seed: int, block: int, size: int) -> pd.DataFrame:
    """One set's widths share their test rows, so the shape of its curve has little noise."""
    model, widths, parts = curved(), sorted(lambdas), []
    for n in sizes:
        rng = cell_stream(seed, "smoothing", {"model": "single sets", "n_per_class": n}, block)
        for number in range(size):
            rates = vote_errors(model, n, _TEST_ROWS, rng, smoothing=widths)
            cell = {"n_per_class": n, "block": block, "set": number}
            parts.append(pd.DataFrame({**cell, "lambda": widths, "error": rates}))
    return pd.concat(parts)


def first_sets(sets: pd.DataFrame) -> pd.DataFrame:
    """The first set of each size, whatever it shows."""
    rows = sets.query("block == 0 and set == 0").drop(columns=["block", "set"])
    return rows.assign(minimum=rows.groupby("n_per_class")["error"].transform(_minima))


def minima(sets: pd.DataFrame) -> pd.DataFrame:
    """`dip` is how far the narrowest minimum lies below the error of the narrowest window."""
    found = []
    for n, rows in sets.groupby("n_per_class"):
        curves = [curve["error"] for _, curve in rows.groupby(["block", "set"])]
        lows = [curve[_minima(curve)] for curve in curves]
        counts = np.array([len(low) for low in lows])
        dips = [curve.iloc[0] - low.iloc[0] for curve, low in zip(curves, lows, strict=True)]
        shares = map(np.mean, [counts == 1, counts == 2, counts > 2])
        found.append((n, len(curves), *shares, np.median(dips)))
    return pd.DataFrame(found, columns=["n_per_class", "sets", "one", "two", "more", "dip"])


def _minima(errors: pd.Series[float]) -> pd.Series[bool]:
    """An end of the range counts too."""
    places = find_peaks(-np.pad(errors.to_numpy(), 1, constant_values=2), prominence=_RIDGE)[0]
    return pd.Series(np.isin(np.arange(len(errors)), places - 1), errors.index)
