"""Errors summed up block by block, and the blocks joined."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from smalln.streams import stream

Cell = Mapping[str, Any]

TALLY = ["replicates", "skipped", "mean", "variance", "fourth_moment", "noise"]
POOLED = ["replicates", "skipped", "simulated", "simulated_std_error", "sd", "sd_std_error"]


def cell_stream(seed: int, study: str, cell: Cell, block: int) -> np.random.Generator:
    """The stream of a cell, named by its values; 2 and 2.0 are one value."""
    values = {key: v if isinstance(v, str) else f"{v:.12g}" for key, v in cell.items()}
    return stream(seed, study, ";".join(f"{key}={values[key]}" for key in sorted(cell)), block)


def tally(cell: Cell, errors: ArrayLike, noise: float = 0, skipped: int = 0) -> dict[str, Any]:
    """`noise` is the part of the errors' variance that test sets add; NaN if it is not known."""
    values = np.asarray(errors, dtype=float)
    squares = (values - values.mean()) ** 2
    moments = values.mean(), squares.mean(), (squares**2).mean()
    return {**cell, **dict(zip(TALLY, [len(values), skipped, *moments, noise], strict=True))}


def pooled(tallies: pd.DataFrame) -> pd.DataFrame:
    """A row for each cell: the mean error, and the deviation `sd` between training sets."""
    keys = [name for name in tallies if name not in TALLY]
    rows = []
    for cell, blocks in tallies.groupby(keys, sort=False, dropna=False):
        count = blocks["replicates"].sum()
        shares = blocks["replicates"] / count
        mean = shares @ blocks["mean"]
        variance = shares @ (blocks["variance"] + (blocks["mean"] - mean) ** 2)
        unbiased = variance * count / max(count - 1, 1)
        sd = np.sqrt(np.maximum(unbiased - shares @ blocks["noise"], 0))
        wobble = np.sqrt(max(shares @ blocks["fourth_moment"] - variance**2, 0) / count)
        errors = np.sqrt(unbiased / count), sd, wobble / (2 * sd) if sd else 0.0
        rows.append((*cell, count, blocks["skipped"].sum(), mean, *errors))
    return pd.DataFrame(rows, columns=[*keys, *POOLED])


def pooled_means(tallies: pd.DataFrame) -> pd.DataFrame:
    """The means alone, where test sets add a noise of unknown size and no set is skipped."""
    return pooled(tallies).drop(columns=["skipped", "sd", "sd_std_error"])
