"""Preparing features for an exhaustive search, without looking at the labels."""

import numpy as np

from smalln.arrays import Floats


def principal_features(X: Floats, count: int) -> list[int]:
    """Columns that best reconstruct all the standardised ones, chosen one at a time.

    Choosing by the labels would fit them too, and add capacity that no count of labelings sees.
    """
    varying = np.flatnonzero(X.max(axis=0) > X.min(axis=0))
    if len(varying) <= count:
        return varying.tolist() or [0]
    rest = X[:, varying] / np.abs(X[:, varying]).max(axis=0)
    rest -= rest.mean(axis=0)
    rest = np.linalg.qr(rest / np.linalg.norm(rest, axis=0)).R  # no more rows than columns
    chosen: list[int] = []
    for _ in range(count):
        sizes = np.einsum("ij,ij->j", rest, rest)
        explained = np.einsum("ij,ij->j", rest @ rest.T @ rest, rest) / np.maximum(sizes, 1e-10)
        explained[chosen] = -1
        chosen.append(int(np.argmax(explained.round(8))))  # rounding errors must not break ties
        axis = rest[:, chosen[-1]] / np.sqrt(max(sizes[chosen[-1]], 1e-10))
        rest = rest - np.outer(axis, axis @ rest)
    return sorted(varying[chosen].tolist())


def decimals_to_integers(X: Floats) -> tuple[Floats, Floats]:
    """Multiply each column of short decimals by the power of ten that makes it whole.

    Points that are collinear as decimals then are so as doubles. Also returns the multipliers.
    """
    whole, scales = X.copy(), np.ones(X.shape[1])
    for place, column in enumerate(X.T):
        for scale in (float(10**digits) for digits in range(23)):
            if np.abs(column).max() >= 1e15 / scale:
                break
            scaled = np.round(column * scale)
            if np.array_equal(scaled / scale, column):
                whole[:, place], scales[place] = scaled, scale
                break
    return whole, scales
