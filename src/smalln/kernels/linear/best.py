"""`best_linear`: the affine rule with the fewest training errors."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from smalln import checks
from smalln.arrays import Flags, Floats
from smalln.kernels.budget import Budget, Exhausted, within_total
from smalln.kernels.linear import exact
from smalln.kernels.linear.arrangement import Arrangement
from smalln.kernels.linear.search import Search, usual_steps
from smalln.kernels.rows import distinct_rows, forced_errors, net_weights
from smalln.kernels.shortfall import bound_from_parts

_WORK = "The search for the best linear rule"


@dataclass(frozen=True, eq=False)
class LinearRule:
    """A rule that gives `classes[-1]` where ``X @ weights + intercept > 0``, else `classes[0]`.

    Attributes
    ----------
    errors
        The training rows that `predict` gets wrong.
    weights, intercept
        The classifier, rounded to doubles.
    weights_exact
        Whether the rounded classifier, evaluated in floating point, still classifies every training
        row as `predict` does.
    proven
        Whether no classifier makes fewer errors. False only if the search was cut short.
    lower_bound
        No classifier makes fewer errors than this.
    classes
        The labels, sorted.

    Examples
    --------
    >>> import smalln
    >>> found = smalln.best_linear([[0], [1], [3]], ["no", "no", "yes"])
    >>> print(found.predict([[0.5], [9]]))
    ['no' 'yes']
    """

    errors: int
    weights: NDArray[np.float64]
    intercept: float
    weights_exact: bool
    proven: bool
    classes: NDArray[Any]
    _rule: exact.Integers = field(repr=False)
    lower_bound: int = field(default=0, repr=False)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Classify rows by the unrounded rule, in exact arithmetic."""
        rows = checks.feature_matrix(X, columns=len(self.weights))
        return np.asarray(
            self.classes[np.where(exact.signs(exact.lift(rows), self._rule) > 0, -1, 0)]
        )


def best_linear(
    X: ArrayLike,
    y: ArrayLike,
    *,
    threads: int = 1,
    max_steps: int | None = None,
    time_limit: float | None = None,
) -> LinearRule:
    """Find an affine classifier with the fewest training errors, exactly.

    The answer is exact for the doubles given, with repeated, conflicting and collinear rows. Points
    that are collinear as decimals may not be so as doubles: scale such columns to integers.

    Parameters
    ----------
    X
        (rows, features) finite numbers.
    y
        One label for each row, of at most two values.
    threads
        The result is the same on any number.
    max_steps
        The budget; by default 1e10 steps, some tens of seconds.
    time_limit
        Seconds after which to return the best classifier so far, with ``proven=False``.

    Returns
    -------
    LinearRule
        The classifier, with its `errors` and `predict`.

    Raises
    ------
    BudgetExceededError
        If the budget runs out and there is no `time_limit`. It holds the `best` classifier so far
        and a `lower_bound` on the errors.

    Examples
    --------
    >>> import smalln
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    >>> smalln.best_linear(X, y).errors
    1
    """
    matrix = checks.feature_matrix(X)
    classes, second = checks.two_classes(checks.label_vector(y, X))
    threads, budget = checks.thread_count(threads), Budget(max_steps, time_limit)

    def attempt(budget: Budget, chosen: Any = slice(None), **smaller: int) -> _Found:
        rows, features = (size | smaller).values()
        return _search(matrix[chosen][:rows, :features], second[chosen][:rows], budget, threads)

    size = {"rows": len(matrix), "features": matrix.shape[1]}
    found = attempt(budget)
    rule, bound = found.rule(), found.lower_bound
    if not found.proven:
        parts = bound_from_parts(lambda *part: attempt(*part).lower_bound, len(matrix), budget)
        bound = max(bound, parts)

    decisions = exact.signs(exact.lift(matrix), rule) > 0
    intercept, slopes = np.split(exact.rounded(rule), [1])
    with np.errstate(over="ignore", invalid="ignore"):
        weights_exact = np.array_equal(matrix @ slopes + intercept > 0, decisions)
    errors = int((decisions != second).sum())
    best = LinearRule(
        errors, slopes, float(intercept[0]), weights_exact, errors == bound, classes, rule, bound
    )
    if not best.proven and time_limit is None:
        smaller = budget.sizes_tried(lambda own, **part: attempt(own, **part).proven, size)
        raise budget.refusal(_WORK, size, smaller, best)
    return best


class _Found(NamedTuple):
    rule: Callable[[], exact.Integers]
    lower_bound: int
    proven: bool


def _search(X: Floats, second: Flags, budget: Budget, threads: int) -> _Found:
    """The best rule that the budget allows."""
    points, places = distinct_rows(X)
    weights = net_weights(places, second)
    forced = forced_errors(weights, len(X))
    # Which class is "second" must not steer the choice among equally good rules.
    sign = -1 if weights[np.argmax(weights != 0)] < 0 else 1
    try:
        arrangement = Arrangement(points, budget)
    except Exhausted:
        constant = np.array([1 if weights.sum() > 0 else -1] + [0] * X.shape[1], dtype=object)
        return _Found(lambda: constant, forced, False)
    search = Search(arrangement, sign * weights, budget, threads)

    def rule() -> exact.Integers:
        return np.asarray(sign * arrangement.widen(search.centred_rule()))

    try:
        return _Found(rule, forced + search.run().errors, True)
    except Exhausted:
        return _Found(rule, forced, False)


def fewest_linear_errors(
    X: NDArray[np.float64],
    labelings: NDArray[np.bool_],
    threads: int = 1,
    total_steps: float = np.inf,
) -> NDArray[np.int64]:
    """`best_linear(X, y).errors` for each row y of `labelings`, preparing the points once.

    The later labelings are left out once `total_steps` are spent.
    """
    points, places = distinct_rows(X)

    def search(second: NDArray[np.bool_], budget: Budget) -> int:
        weights = net_weights(places, second)
        errors = Search(arrangement, weights, budget, threads).run().errors
        return errors + forced_errors(weights, len(X))

    try:
        arrangement = Arrangement(points, Budget())
        return np.array(within_total(search, labelings, total_steps), dtype=np.int64)
    except Exhausted:
        size = {"rows": X.shape[0], "features": X.shape[1]}
        raise Budget().refusal(_WORK, size, Budget().sizes_expected(usual_steps, size)) from None
