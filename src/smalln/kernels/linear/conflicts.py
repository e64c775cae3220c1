"""Separability, and a search that suits many features and few errors.

A conflict is a set of rows that no rule gets all right; the least one has at most rank + 1 rows.
Every rule gives up one row of each conflict, so k errors take about (rank + 1)^k / k! tests,
however many rows there are. Floating point proposes conflicts and exact arithmetic confirms them.
"""

from collections.abc import Generator, Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import nnls

from smalln.arrays import Floats
from smalln.kernels.budget import Budget
from smalln.kernels.linear import exact
from smalln.kernels.linear.arrangement import Arrangement


def widest_rule(rows: Floats, error: float) -> tuple[Floats | None, NDArray[np.intp]]:
    """The rule of largest margin that surely gets every signed row right, if one is found.

    Also returns the rows that the solution rests on: a likely conflict when there is no rule.
    This is Lawson and Hanson's reduction of least-distance programming to NNLS.
    """
    rank = rows.shape[1]
    target = np.zeros(rank + 1)
    target[-1] = 1
    try:
        shares, residual = nnls(np.vstack([rows.T, np.ones(len(rows))]), target)
    except RuntimeError:  # no convergence
        return None, np.zeros(0, dtype=np.intp)
    support = np.flatnonzero(shares)
    if residual < 1e-13:
        return None, support
    # Solving for equal margins keeps its accuracy where shares @ rows would cancel.
    rule = np.asarray(np.linalg.lstsq(rows[support], np.ones(len(support)))[0], dtype=np.float64)
    sure = (rows @ rule).min() > (error + rank * 2.0**-52) * np.abs(rule).max()
    return (rule if sure else None), support


class Inconclusive(Exception):
    """Floating point found neither a rule nor a true conflict."""


class ConflictSearch:
    """Finds the lightest set of rows whose removal leaves the rest separable."""

    def __init__(self, points: Arrangement, weights: NDArray[np.int32], budget: Budget) -> None:
        self._points, self._budget = points, budget
        self._signs = np.sign(weights)
        self._weights = np.abs(weights).tolist()
        self._rows = points.directions * self._signs[:, None]
        self._conflicts: list[frozenset[int]] = []

    def within(self, allowance: int) -> Generator[None, None, Floats | None]:
        """Return a rule with errors up to `allowance`, or None if there is none.

        Yields between tests, so that another search can take turns with it.
        """
        return self._branch(frozenset(), frozenset(), allowance)

    def _branch(
        self, dropped: frozenset[int], kept: frozenset[int], allowance: int
    ) -> Generator[None, None, Floats | None]:
        self._budget.spend(3000 + 200 * len(self._conflicts))
        choices = sorted(self._open_conflicts(dropped, kept), key=len)
        if not choices:
            yield
            rule, conflict = self._test(dropped)
            if rule is not None:
                return rule
            choices = [conflict - kept]
        if self._least_loss(choices) > allowance:
            return None
        for row in sorted(choices[0]):
            if self._weights[row] <= allowance:
                rule = yield from self._branch(
                    dropped | {row}, kept, allowance - self._weights[row]
                )
                if rule is not None:
                    return rule
            kept |= {row}
        yield
        return None

    def _open_conflicts(
        self, dropped: frozenset[int], kept: frozenset[int]
    ) -> Iterator[frozenset[int]]:
        return (rows - kept for rows in self._conflicts if rows.isdisjoint(dropped))

    def _least_loss(self, choices: list[frozenset[int]]) -> float:
        """A lower bound: conflicts that share no row each cost their lightest row."""
        loss, used = 0.0, set[int]()
        for rows in choices:
            if used.isdisjoint(rows):
                loss += min((self._weights[row] for row in rows), default=np.inf)
                used |= rows
        return loss

    def _test(self, dropped: frozenset[int]) -> tuple[Floats | None, frozenset[int]]:
        rank = self._points.rank
        live = np.setdiff1d(np.flatnonzero(self._signs), list(dropped))
        self._budget.spend(200_000 + 4 * len(live) * rank**2)
        rule, support = widest_rule(self._rows[live], self._points.error)
        if rule is not None:
            return rule, frozenset()
        rows = live[support]
        self._budget.spend(rank**3 * (200 + 4 * rank**2))
        signed = self._points.integer_rows[rows] * self._signs[rows, None].astype(object)
        for shares in exact.null_space(signed.T.tolist()) if len(rows) else []:
            if min(shares) >= 0:  # a positive sum of the signed rows is zero
                self._conflicts.append(frozenset(rows[np.array(shares) != 0].tolist()))
                return None, self._conflicts[-1]
        raise Inconclusive
