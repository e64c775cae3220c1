"""Checks that a formula's arguments lie where it is defined."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from smalln.arrays import Floats


class TooFewRowsError(ValueError):
    """A rule or a formula is undefined at this sample size, but is defined at a larger one."""


def _checked(
    name: str, values: ArrayLike, valid: Callable[[Floats], NDArray[np.bool_]], domain: str
) -> Floats:
    try:
        array = np.asarray(values, dtype=np.float64)
    except TypeError, ValueError:
        raise ValueError(f"{name} must be {domain}, got {values!r}.") from None
    if not valid(array).all():
        raise ValueError(f"{name} must be {domain}, got {array[~valid(array)][0]}.")
    return array


def m_primes(values: ArrayLike) -> Floats:
    domain = "at least 1, since N rows have at most 2^N labelings"
    return _checked("m_prime", values, lambda v: v >= 1, domain)


def empirical_risks(values: ArrayLike) -> Floats:
    domain = "from 0 to 0.5, where the least training error lies"
    return _checked("empirical_risk", values, lambda v: (v >= 0) & (v <= 0.5), domain)


def counts(name: str, values: ArrayLike) -> Floats:
    domain = "a whole number of at least 1"
    return _checked(name, values, lambda v: (v >= 1) & (v < np.inf) & (v == np.floor(v)), domain)


def at_least(name: str, values: ArrayLike, least: float) -> Floats:
    domain = f"a finite number of at least {least:g}"
    return _checked(name, values, lambda v: (v >= least) & (v < np.inf), domain)


def positive(name: str, values: ArrayLike) -> Floats:
    return _checked(name, values, lambda v: (v > 0) & (v < np.inf), "positive and finite")


def finite(name: str, values: ArrayLike) -> Floats:
    return _checked(name, values, np.isfinite, "finite")


def between(name: str, values: ArrayLike, low: float, high: float) -> Floats:
    return _checked(name, values, lambda v: (v >= low) & (v <= high), f"from {low:g} to {high:g}")


def probabilities(name: str, values: ArrayLike) -> Floats:
    return _checked(name, values, lambda v: (v > 0) & (v < 1), "above 0 and below 1")


def class_sizes(n1: ArrayLike, n2: ArrayLike | None) -> tuple[Floats, Floats]:
    first = at_least("The size of a class", n1, 1)
    return first, first if n2 is None else at_least("The size of a class", n2, 1)


def given_sizes(
    n_per_class: ArrayLike | None, n1: ArrayLike | None, n2: ArrayLike | None
) -> tuple[Floats, Floats]:
    """The two class sizes, from either way of giving them."""
    if n_per_class is not None and n1 is None and n2 is None:
        sizes = at_least("n_per_class", n_per_class, 1)
        return sizes, sizes
    if n_per_class is None and n1 is not None and n2 is not None:
        return at_least("n1", n1, 1), at_least("n2", n2, 1)
    raise ValueError("Give either n_per_class, or both n1 and n2.")


def need_rows(enough: ArrayLike, message: str, **values: ArrayLike) -> None:
    """Raise unless `enough` holds everywhere. `message` is filled in with the first fault."""
    holds, *arrays = np.broadcast_arrays(enough, *values.values())
    if not holds.all():
        first = {name: f"{a[~holds][0]:.12g}" for name, a in zip(values, arrays, strict=True)}
        raise TooFewRowsError(message.format(**first))


def single(name: str, values: Floats) -> float:
    if values.ndim:
        raise ValueError(f"{name} must be a single number, got shape {values.shape}.")
    return float(values)


def unwrapped(values: ArrayLike) -> float | Floats:
    """A plain float for scalar arguments, else the array."""
    array = np.asarray(values, dtype=np.float64)
    return array if array.ndim else float(array)
