"""Metrics, as changes of coordinates after which distance is Euclidean."""

import numpy as np

from smalln.arrays import Floats

METRICS = ("euclidean", "normalised", "mahalanobis")


def embed(train: Floats, queries: Floats, metric: str) -> tuple[Floats, Floats]:
    """Map both tables by what the training rows say; the labels play no part.

    Constant features and directions without variance are left out: they add the same to a query's
    distance from every training row.
    """
    if not isinstance(metric, str) or metric not in METRICS:
        raise ValueError(f"metric must be one of {', '.join(METRICS)}; got {metric!r}.")
    varies = train.max(axis=0) > train.min(axis=0)
    if not varies.any():
        return np.zeros((len(train), 1)), np.zeros((len(queries), 1))
    if not varies.all():
        train, queries = train[:, varies], queries[:, varies]
    if metric == "euclidean":
        return train, queries

    # Powers of two and a value from the column: neither an offset nor a huge scale costs digits.
    exponents = np.frexp(np.abs(train).max(axis=0))[1]
    train, queries = np.ldexp(train, -exponents), np.ldexp(queries, -exponents)
    middle = np.partition(train, len(train) // 2, axis=0)[len(train) // 2]
    train, queries = train - middle, queries - middle
    spread = train.std(axis=0, ddof=1)
    train, queries = train / spread, queries / spread
    if metric == "normalised":
        return train, queries

    _, sizes, axes = np.linalg.svd(train - train.mean(axis=0), full_matrices=False)
    kept = sizes > sizes[0] * 1e-7
    if 1 < kept.sum() >= len(train) - 1:
        raise ValueError(
            f"The Mahalanobis metric puts {len(train)} rows with {train.shape[1]} features all "
            "equally far apart. It needs at least two more rows than features; use 'normalised'."
        )
    whitening = axes[kept].T / sizes[kept] * np.sqrt(len(train) - 1)
    # Not BLAS, which may round equal rows differently according to their place.
    return np.einsum("ij,jk->ik", train, whitening), np.einsum("ij,jk->ik", queries, whitening)
