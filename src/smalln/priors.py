"""The classes' probabilities, from any of the ways in which a user gives them."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from smalln.alignment import get_index, is_default_index
from smalln.arrays import Floats

Priors = str | Mapping[Any, float] | ArrayLike


def class_priors(
    priors: Priors,
    classes: ArrayLike = (0, 1),
    shares: ArrayLike | None = None,
    key: Callable[[Any], Hashable] = lambda label: label,
) -> Floats:
    """One probability for each of `classes`, whose `shares` of the rows are by default equal.

    `priors` is "equal", "empirical", a probability for each class, or a mapping from labels. The
    classes that a mapping leaves out divide the rest by their shares. Labels with one `key` match.
    A pandas Series is a mapping, unless it has the default index.
    """
    if (index := get_index(priors)) is not None and not is_default_index(index):
        priors = dict(zip(index.tolist(), np.asarray(priors).tolist(), strict=True))
    labels = np.asarray(classes).tolist()
    equal = np.full(len(labels), 1 / len(labels))
    shares = equal if shares is None else np.asarray(shares, dtype=float)
    if isinstance(priors, str) and priors in ("equal", "empirical"):
        return equal if priors == "equal" else shares
    example = f"as in {{{labels[-1]!r}: 0.1}}, or be 'equal' or 'empirical'; got {priors!r}."
    given = np.array(list(priors.values()) if isinstance(priors, Mapping) else priors, dtype=object)
    if isinstance(priors, Mapping):
        known = {key(label): place for place, label in enumerate(labels)}
        places = [known.get(key(label), -1) for label in priors]
        if not places or -1 in places or len(set(places)) < len(places):
            raise ValueError(
                f"`priors` must name the classes {labels} as the classes are written, and each "
                f"at most once; got {list(priors)}."
            )
    elif given.ndim == 0:
        raise ValueError(f"`priors` must give a class its probability, {example}")
    else:
        places = list(range(len(labels)))
    found, rest = np.zeros(len(labels)), np.delete(np.arange(len(labels)), places)
    try:
        found[places] = given.astype(float).reshape(len(places))
    except TypeError, ValueError:
        found[places] = np.nan
    found[rest] = (1 - found.sum()) * (shares[rest] / shares[rest].sum())
    if not ((found > 0).all() and abs(found.sum() - 1) <= 1e-6):
        raise ValueError(f"`priors` must be positive and sum to 1 over the classes, {example}")
    return found
