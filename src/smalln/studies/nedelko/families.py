"""Linear rules and trees side by side. A cell of linear rules has L = 0."""

from collections.abc import Mapping, Sequence
from math import log, log2

import pandas as pd

from smalln.theory.linear import cover_count

Cell = Mapping[str, int]


def both(linear: Sequence[Cell], trees: Sequence[Cell]) -> list[Cell]:
    return [{"d": c["d"], "N": c["N"], "L": c.get("L", 0)} for c in (*linear, *trees)]


def sampled_entropy(counts: pd.Series[float]) -> tuple[float, float]:
    """H and its standard error, from an unbiased estimate of C for each set of points.

    The estimates are too rough to take their logarithms, so this is log2 of the mean count. That
    exceeds the mean of log2 C by half the squared relative spread of C: hundredths of a bit.
    """
    mean = max(float(counts.mean()), 2.0)
    return log2(mean), float(counts.std()) / len(counts) ** 0.5 / mean / log(2)


def capacity(rows: int, entropy: float, std_error: float = 0) -> dict[str, float]:
    entropy = min(entropy, rows)
    return {
        "H": entropy,
        "H_std_error": std_error,
        "M_prime": rows / entropy,
        "M_prime_std_error": rows * std_error / entropy**2,
    }


def family_capacity(cell: Cell, counts: pd.Series[float]) -> dict[str, float]:
    if cell["L"]:
        return capacity(cell["N"], *sampled_entropy(counts))
    return capacity(cell["N"], log2(cover_count(cell["N"], cell["d"])))
