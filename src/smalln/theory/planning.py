"""The formulas turned round: how many rows, which rule, and how many features."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from smalln.theory import domains
from smalln.theory.domains import TooFewRowsError
from smalln.theory.expected import Curve, Problem, learning_curve, problem
from smalln.theory.formulas import formula_of

Sizes = int | NDArray[np.int64]

_MOST_ROWS = 1e15
_LISTS = ("block_size", "shares")  # options that describe one problem, and do not broadcast


def required_sample_size(
    classifier: str,
    *,
    target_error: ArrayLike,
    delta: ArrayLike | None = None,
    dim: ArrayLike | None = None,
    ratio: ArrayLike = 1,
    prior: ArrayLike | None = None,
    population: Any = None,
    exact: bool = False,
    **options: Any,
) -> Sizes:
    """The rows per class from which `expected_error` stays at or below `target_error`.

    With a `ratio`, it is the size of the first class, and the second has `ratio` times as many
    rows, rounded up. The other arguments are those of `expected_error`, and broadcast. Where more
    rows can do harm, as for the pseudo-Fisher classifier, the answer lies beyond the peak.

    Parameters
    ----------
    classifier
        The name of a classifier, as in `expected_error`.
    target_error
        The expected error to reach.
    delta
        The Mahalanobis distance between the class means.
    dim
        The number of features.
    ratio
        The rows of the second class for each row of the first.
    prior
        The probability of the first class.
    population
        One of `smalln.populations`, in place of `delta`, `dim` and `prior`.
    exact
        Whether to use quadrature in place of the approximation.
    **options
        The classifier's settings, as in `expected_error`.

    Returns
    -------
    int or array
        The rows per class.

    Raises
    ------
    ValueError
        If the target is not above the classifier's asymptotic error.

    Examples
    --------
    >>> import smalln
    >>> smalln.required_sample_size("fisher", delta=2.56, dim=50, target_error=0.12)
    241
    """

    def size(data: Problem, options: dict[str, Any], target: float, ratio: float) -> int:
        curve = learning_curve(classifier, data, exact, options)
        if target <= (limit := curve.limit(ratio)):
            raise ValueError(
                f"No sample size reaches an error of {target:g}: the asymptotic error of "
                f"{classifier!r} is {limit:.6g} here."
            )
        return _first_lasting(lambda n: _error(curve, n, ratio) <= target, float(data.dim), ratio)

    targets = domains.probabilities("target_error", target_error)
    data = problem(delta, dim, prior, population)
    return _each(size, data, options, targets, domains.positive("ratio", ratio))


def overtaking_size(
    classifier: str,
    rival: str,
    *,
    delta: ArrayLike | None = None,
    dim: ArrayLike | None = None,
    ratio: ArrayLike = 1,
    prior: ArrayLike | None = None,
    population: Any = None,
    exact: bool = False,
    **options: Any,
) -> Sizes:
    """The rows per class from which `classifier` has a lower `expected_error` than `rival`.

    This is where the scissors of Raudys' Figure 3.4 cross. The other arguments are those of
    `required_sample_size`; an option goes to each classifier that takes it.

    Parameters
    ----------
    classifier
        The name of the classifier that is better in large samples.
    rival
        The name of the classifier that is overtaken.
    delta
        The Mahalanobis distance between the class means.
    dim
        The number of features.
    ratio
        The rows of the second class for each row of the first.
    prior
        The probability of the first class.
    population
        One of `smalln.populations`, in place of `delta`, `dim` and `prior`.
    exact
        Whether to use quadrature in place of the approximation.
    **options
        The classifier's settings, as in `expected_error`.

    Returns
    -------
    int or array
        The rows per class.

    Raises
    ------
    ValueError
        If `classifier` is not the better one in large samples.

    Examples
    --------
    >>> from smalln import populations, theory
    >>> theory.overtaking_size("fisher", "euclidean", population=populations.model_c())
    28
    """

    def size(data: Problem, options: dict[str, Any], ratio: float) -> int:
        ours, theirs = (
            learning_curve(
                name,
                data,
                exact,
                {
                    key: value
                    for key, value in options.items()
                    if key in formula_of(name).option_names
                    or key not in formula_of(other).option_names
                },
            )
            for name, other in [(classifier, rival), (rival, classifier)]
        )

        def ahead(n: int) -> bool:
            return _error(ours, n, ratio) < _error(theirs, n, ratio)

        limits = float(ours.limit(ratio)), float(theirs.limit(ratio))
        level = abs(limits[0] - limits[1]) <= 1e-9 * limits[1]
        if not (ahead(int(1e5 * data.dim)) if level else limits[0] < limits[1]):
            raise ValueError(
                f"{classifier!r} never overtakes {rival!r} for good: their asymptotic errors are "
                f"{limits[0]:.6g} and {limits[1]:.6g} here."
            )
        return _first_lasting(ahead, float(data.dim), ratio)

    data = problem(delta, dim, prior, population)
    return _each(size, data, options, domains.positive("ratio", ratio))


def best_dimension(
    classifier: str,
    *,
    deltas: ArrayLike,
    n_per_class: ArrayLike | None = None,
    n1: ArrayLike | None = None,
    n2: ArrayLike | None = None,
    prior: float = 0.5,
    exact: bool = False,
    **options: Any,
) -> Sizes:
    """The number of features with the least `expected_error`: Raudys' peaking effect (3.7, 3.10).

    `deltas` holds the distance between the classes on the first feature, the first two, and so on.
    The order must be known in advance: choosing it from the training rows costs more than this
    allows for. The sizes broadcast. Dimensions where the formula is undefined are passed over.

    Parameters
    ----------
    classifier
        The name of a classifier, as in `expected_error`.
    deltas
        The distance between the classes on the first feature, on the first two, and so on.
    n_per_class
        The training rows of each class, in place of `n1` and `n2`.
    n1
        The training rows of the first class.
    n2
        The training rows of the second class; by default `n1`.
    prior
        The probability of the first class.
    exact
        Whether to use quadrature in place of the approximation.
    **options
        The classifier's settings, as in `expected_error`.

    Returns
    -------
    int or array
        The best number of features.

    Examples
    --------
    >>> from smalln import theory
    >>> theory.best_dimension("fisher", deltas=[2, 2.2, 2.3, 2.35, 2.37], n_per_class=10)
    3
    """
    distances = domains.at_least("deltas", deltas, 0)
    if distances.ndim != 1 or not distances.size or (np.diff(distances) < -1e-12).any():
        raise ValueError("deltas must be a list that never falls: more features lose no distance.")
    curves = {
        dim: learning_curve(classifier, problem(distance, dim, prior, None), exact, options)
        for dim, distance in enumerate(distances, 1)
        if dim >= formula_of(classifier).least_dim
    }

    def best(n1: float, n2: float) -> int:
        errors = {dim: _defined(curve, n1, n2) for dim, curve in curves.items()}
        if min(errors.values(), default=np.inf) == np.inf:
            raise ValueError(f"The formula for {classifier!r} needs more than {n1 + n2:g} rows.")
        return min(errors, key=errors.__getitem__)

    return _whole(np.vectorize(best, otypes=[np.int64])(*domains.given_sizes(n_per_class, n1, n2)))


def _defined(curve: Curve, n1: float, n2: float) -> float:
    try:
        return float(curve.error(np.array(float(n1)), np.array(float(n2))))
    except TooFewRowsError:
        return np.inf


def _error(curve: Curve, n: int, ratio: float) -> float:
    return _defined(curve, n, np.ceil(n * ratio * (1 - 4e-16)))


def _first_lasting(holds: Callable[[int], bool], dim: float, ratio: float) -> int:
    """The size from which `holds` stays true. A curve may rise until rows match features."""
    peak = (dim + 2) / (1 + ratio)
    high = int(4 * peak) + 8
    if holds(high):
        for low in _downwards(high, int(peak)):
            if not low or not holds(low):
                break
            high = low
    else:
        while not holds(2 * high):
            high *= 2
            if high > _MOST_ROWS:
                raise ValueError(f"It would take over {_MOST_ROWS:g} rows a class.")
        low, high = high, 2 * high
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if holds(middle) else (middle, high)
    return high


def _downwards(size: int, peak: int) -> Iterator[int]:
    while size:
        lower = int(size * 0.9)
        size = max(lower, min(peak + 1, size - 1)) if size >= peak else lower
        yield size


def _each(
    solve: Callable[..., int], data: Problem, options: dict[str, Any], *more: ArrayLike
) -> Sizes:
    """Call `solve` for each element of the broadcast problem, options and further arguments."""
    varying = [key for key, value in options.items() if np.ndim(value) and key not in _LISTS]

    def one(delta: float, dim: float, prior: float, *rest: float) -> int:
        single = replace(data, delta=np.array(delta), dim=np.array(dim), prior=np.array(prior))
        chosen = dict(zip(varying, rest[len(more) :], strict=True))
        return solve(single, options | chosen, *rest[: len(more)])

    arrays = data.delta, data.dim, data.prior, *more, *(options[key] for key in varying)
    return _whole(np.vectorize(one, otypes=[np.int64])(*arrays))


def _whole(values: NDArray[np.int64]) -> Sizes:
    return values if values.ndim else int(values)
