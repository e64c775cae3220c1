"""Per-row Parzen and nearest-neighbour decisions, for checked input."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from smalln.arrays import Floats
from smalln.kernels.budget import Budget
from smalln.kernels.distances import _tables
from smalln.kernels.distances.metrics import embed
from smalln.kernels.rows import row_keys


def votes(
    X: Floats,
    second: NDArray[np.bool_],
    queries: Floats | None = None,
    *,
    smoothing: Sequence[float] = (),
    k: Sequence[int] = (),
    metric: str = "euclidean",
    priors: Sequence[float] | None = None,
    threads: int = 1,
) -> Floats:
    """The share of each decision that goes to the second class: 0, 1, or 1/2 for a tie.

    The result is (queries, smoothing values then ks). Without `queries`, each training row is
    decided by the others.
    """
    # In an order that their values fix, the rows give the same sums however they came.
    order = np.argsort(row_keys(X), kind="stable")
    with np.errstate(over="ignore", invalid="ignore"):
        train, asked = embed(X[order], X[:0] if queries is None else queries, metric)
        by_class = np.argsort(second[order], kind="stable")
        train, order = train.take(by_class, axis=0), order[by_class]
        # A power of two brings the widest feature's range near 1, so that squares stay in range.
        exponent = int(np.frexp((train.max(axis=0) / 2 - train.min(axis=0) / 2).max())[1])
        train, asked = _scaled(train, -exponent), _scaled(asked.copy(), -exponent)
        rates = np.ldexp(0.5 / np.log(2) / np.array(smoothing, dtype=float), 2 * exponent)
    if not (np.abs(asked) < 1e100).all():
        raise ValueError("X_test holds values over 1e100 times the training rows' range.")

    sizes = [int((~second).sum()), int(second.sum())]
    spread = np.sort(train[:: len(train) // 64 + 1], axis=0)
    ks, places = np.unique(np.array(k, dtype=np.int64), return_inverse=True)
    result = np.empty((len(train if queries is None else asked), len(rates) + len(ks)))
    _tables.fill_votes(
        np.ascontiguousarray(train),
        sizes,
        spread[len(spread) // 2].copy(),  # single precision does best near the origin
        None if queries is None else asked,
        [size / len(X) for size in sizes] if priors is None else list(priors),
        np.clip(rates, 1e-290, 1e290).tolist(),
        ks.tolist(),
        result,
        Budget.unlimited(),
        threads,
    )
    result = result[:, np.concatenate([np.arange(len(rates)), len(rates) + places])]
    return result[np.argsort(order)] if queries is None else result


def _scaled(values: Floats, exponent: int) -> Floats:
    """Multiply by 2^exponent in place: in two steps, since that number may be out of range."""
    values *= 2.0 ** (exponent // 2)
    values *= 2.0 ** (exponent - exponent // 2)
    return values
