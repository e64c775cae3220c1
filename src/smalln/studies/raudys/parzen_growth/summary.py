"""The rate at which the excess falls, the size that reaches a target, and how that size grows."""

import numpy as np
import pandas as pd

from smalln.arrays import Floats
from smalln.simulation.tallies import pooled_means
from smalln.theory.normal import bayes_error
from smalln.theory.parzen import parzen_sample_growth

_TAIL = 4  # of the largest sizes, to which tau is fitted


def excess(trials: pd.DataFrame) -> pd.DataFrame:
    """`excess` is kappa less 1."""
    table = pooled_means(trials)
    least = bayes_error(table["delta"].to_numpy(dtype=float))
    table["excess"] = table.pop("simulated") / least
    table["excess_std_error"] = table.pop("simulated_std_error") / least
    return table.sort_values(["lambda", "dim", "n_per_class"])


def rates(excess: pd.DataFrame) -> pd.DataFrame:
    found = []
    for (value, dim), rows in excess.groupby(["lambda", "dim"]):
        tail = rows.tail(_TAIL).query("excess > 0")
        sizes, noise = tail["n_per_class"], tail["excess_std_error"] / tail["excess"]
        slope, std_error, _ = _line(np.log(sizes), np.log(tail["excess"]), noise.to_numpy())
        found.append((value, dim, sizes.min(), sizes.max(), -slope, std_error))
    return pd.DataFrame(found, columns=["lambda", "dim", "from", "to", "tau", "tau_std_error"])


def needed(kappa: float, excess: pd.DataFrame) -> pd.DataFrame:
    """Where the curve last crosses the target. It is empty if the grid does not bracket that."""
    found = []
    for (value, dim), rows in excess.query("excess > 0").groupby(["lambda", "dim"]):
        size = std_error = np.nan
        above = np.flatnonzero(rows["excess"] > kappa - 1)
        if len(above) and above[-1] + 1 < len(rows):
            pair = rows.iloc[above[-1] : above[-1] + 2]
            x, y = np.log(pair[["n_per_class", "excess"]].to_numpy(dtype=float).T)
            share = (y[0] - np.log(kappa - 1)) / (y[0] - y[1])
            size = np.exp(x[0] + share * (x[1] - x[0]))
            noise = (pair["excess_std_error"] / pair["excess"]).to_numpy() * [1 - share, share]
            std_error = size * np.hypot(*noise) * (x[1] - x[0]) / (y[0] - y[1])
        found.append((value, dim, kappa, size, std_error))
    columns = ["lambda", "dim", "kappa", "n_per_class", "n_per_class_std_error"]
    return pd.DataFrame(found, columns=columns)


def growth(needed: pd.DataFrame) -> pd.DataFrame:
    """An exponential and a power of the features, each with its typical miss as a share."""
    found = []
    for value, each in needed.groupby("lambda"):
        rows = each.dropna(subset="n_per_class")
        y = np.log(rows["n_per_class"])
        noise = (rows["n_per_class_std_error"] / rows["n_per_class"]).to_numpy()
        slope, std_error, miss = _line(rows["dim"], y, noise)
        power, power_error, power_miss = _line(np.log(rows["dim"]), y, noise)
        found.append(
            {
                "lambda": value,
                "dims": len(rows),
                "alpha": np.exp(y.mean() - slope * rows["dim"].mean()),
                "beta": np.exp(slope),
                "beta_std_error": np.exp(slope) * std_error,
                "beta_formula": parzen_sample_growth(each["lambda"].iloc[0], 1),
                "exponential_miss": miss,
                "power": power,
                "power_std_error": power_error,
                "power_miss": power_miss,
            }
        )
    # The columns stand even if no width has an excess to fit.
    columns = ["lambda", "dims", "alpha", "beta", "beta_std_error", "beta_formula"]
    columns += ["exponential_miss", "power", "power_std_error", "power_miss"]
    return pd.DataFrame(found, columns=columns)


def _line(x: object, y: object, noise: Floats) -> tuple[float, float, float]:
    """The least-squares slope, its error from the points' `noise`, and the root mean residual."""
    if len(noise) < 3:
        return np.nan, np.nan, np.nan
    across, up = (np.asarray(v, dtype=float) - np.asarray(v, dtype=float).mean() for v in (x, y))
    weights = across / (across @ across)
    slope = float(weights @ up)
    return slope, float(np.linalg.norm(weights * noise)), float(np.std(up - slope * across))
