"""The exact search for the affine rule with the fewest errors on weighted points."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from math import comb

import numpy as np
from numpy.typing import NDArray

from smalln.arrays import Floats
from smalln.kernels.budget import Budget
from smalln.kernels.linear import exact
from smalln.kernels.linear._boxes import BoxSearch
from smalln.kernels.linear._cones import MOST_RANK
from smalln.kernels.linear.arrangement import Arrangement
from smalln.kernels.linear.cones import Cones
from smalln.kernels.linear.conflicts import ConflictSearch, Inconclusive, widest_rule
from smalln.kernels.linear.exact import Integers

_CONFLICTS_FROM_RANK = 7  # below this, boxes always close first
_LONG_SEARCH = 1_000_000_000  # steps
_OUT, _OUT_FOR_GOOD = 2**70, 2**80  # steps for a method to sit out


def usual_steps(rows: int, features: int) -> float:
    """Steps for random labels, the hardest ordinary case; a fit to measured counts."""
    if rows <= 1.5 * features:  # almost surely separable
        return rows**2 * features
    return float(100 * rows ** (0.5 * min(features, 40) + 0.3))


class Search:
    """One labeling of an arrangement.

    `weights` holds each point's rows of the second class less its rows of the first. A point costs
    the size of its weight unless the rule's score has the weight's sign. `errors` and `rule()` are
    the best so far, so they are usable after the budget has run out. Rules that cannot get below
    `cutoff` are not looked for.
    """

    def __init__(
        self,
        points: Arrangement,
        weights: NDArray[np.int32],
        budget: Budget,
        threads: int = 1,
        cutoff: int | None = None,
    ) -> None:
        self._points, self._weights, self._budget, self._threads = points, weights, budget, threads
        self._sizes = np.abs(weights)
        self._rows = points.directions * np.where(weights < 0, -1.0, 1.0)[:, None]
        self._seen_knots: set[tuple[int, ...]] = set()
        self._seen_planes: set[exact.Vector] = set()
        balance = int(weights.sum())
        self.errors = (int(self._sizes.sum()) - abs(balance)) // 2
        self._cutoff = self.errors if cutoff is None else cutoff
        self._has_cones = 3 <= points.rank <= MOST_RANK
        constant = np.zeros(points.rank, dtype=object)
        constant[0] = 1 if balance > 0 else -1
        # Works out the best rule so far, which is seldom the last and often not wanted at all.
        self.rule: Callable[[], Integers] = lambda: constant
        self._constant = True

    @property
    def _bar(self) -> int:
        return min(self.errors, self._cutoff)

    def _accept(self, errors: int, rule: Callable[[], Integers]) -> None:
        self.errors, self.rule, self._constant = errors, rule, False

    def _accept_direction(self, errors: int, direction: Floats) -> None:
        self._accept(errors, partial(self._points.exact_rule, direction))

    def run(self) -> Search:
        if self._bar == 0 or self._points.rank == 1:
            return self
        rule, _ = widest_rule(self._rows[self._sizes > 0], self._points.error)
        if rule is not None:
            self._accept_direction(0, rule)
            return self
        methods = [self._by_boxes(), self._by_cones() if self._has_cones else self._by_planes()]
        if self._points.rank >= _CONFLICTS_FROM_RANK:
            methods.append(self._by_conflicts())
        # Any one method proves the optimum. They share the steps, and their best rule.
        spent = [0] * len(methods)
        while self._bar > 0:
            turn, before = spent.index(min(spent)), self._budget.spent
            pause = next(methods[turn], None)
            if pause is None:
                break
            spent[turn] += self._budget.spent - before + pause
        return self

    def centred_rule(self) -> Integers:
        """A rule as good, moved as far as it can be from the points that it gets right."""
        rule = self.rule()
        if self._constant:
            return rule
        right = exact.signs(self._points.Z, rule) * self._weights > 0
        centred, _ = widest_rule(self._rows[right], self._points.error)
        return rule if centred is None else self._points.exact_rule(centred)

    # Each method yields the steps that it wants to sit out, and ends when the optimum is proven.

    def _by_boxes(self) -> Iterator[int]:
        boxes = BoxSearch(np.ascontiguousarray(self._rows.T), self._sizes, self._points.error)
        waiting: list[tuple[int, tuple[int, ...]]] = []
        start, knot_count = self._budget.spent, 0
        few_knots = 16 if self._points.has_ties else 2000  # without ties, most need no settling
        usual = min(usual_steps(len(self._weights), self._points.rank - 1), _LONG_SEARCH)
        while not boxes.finished:
            before = self._budget.spent
            errors, direction, knots = boxes.advance(self._bar, self._budget, self._threads)
            if direction is not None:
                self._accept_direction(errors, np.array(direction))
            if self._has_cones and knot_count <= few_knots < knot_count + len(knots):
                yield _OUT  # cones have no knots
            knot_count += len(knots)
            for knot in knots:
                heapq.heappush(waiting, knot)
            # Knots wait, since a better rule may yet rule them out, unless they pile up.
            while waiting and (boxes.finished or len(waiting) > 100_000):
                wrong, rows = heapq.heappop(waiting)
                if wrong < self._bar and rows not in self._seen_knots:
                    self._seen_knots.add(rows)
                    self._try_planes(self._planes_through(list(rows)))
                    yield 0
            # Past their usual cost, boxes are probably stuck where many rows share a plane.
            stuck = self._has_cones and self._points.has_ties and before - start > usual
            yield 7 * (self._budget.spent - before) * stuck

    def _by_cones(self) -> Iterator[int]:
        """Slower than boxes on points in general position, but no slower on any others."""
        yield 300_000  # easy problems end before this
        if not self._points.has_ties:
            yield int(4 * usual_steps(len(self._weights), self._points.rank - 1)) + 20_000_000
        cones = Cones(self._points, self._weights, self._budget)
        try:
            while not cones.search.finished:
                errors, outline = cones.search.advance(self._bar, self._budget, self._threads)
                if outline:
                    self._accept(errors, partial(cones.rule_inside, outline))
                yield 0
        except OverflowError:
            while True:
                yield _OUT_FOR_GOOD

    def _by_planes(self) -> Iterator[int]:
        """Every plane through rank - 1 points: the last resort for few, awkward points."""
        n, rank = self._points.Z.shape
        yield 2000 * rank**2 * comb(n, rank - 1)
        self._try_planes(self._planes_through(list(range(n))))

    def _by_conflicts(self) -> Iterator[int]:
        search, allowance = ConflictSearch(self._points, self._weights, self._budget), 0
        try:
            while allowance < self._bar:
                attempt = search.within(allowance)
                try:
                    while allowance < self._bar:
                        next(attempt)
                        yield 0
                except StopIteration as end:
                    if end.value is not None:
                        self._accept_direction(allowance, end.value)
                allowance += 1
        except Inconclusive:
            while True:
                yield _OUT_FOR_GOOD

    def _planes_through(self, rows: list[int]) -> Iterable[exact.Vector]:
        points = self._points
        self._budget.spend(20_000)
        rank = len(exact.independent_columns(points.Z[rows], self._budget, points.primes))
        if rank < points.rank - 1:
            return []
        whole = points.integer_rows[rows].tolist()
        if rank == points.rank - 1:
            return exact.null_space(whole, rank)
        return exact.spanned_planes(whole, self._budget)

    def _try_planes(self, planes: Iterable[exact.Vector]) -> None:
        Z, remaining = self._points.Z, iter(planes)
        while batch := list(islice(remaining, 256)):
            self._budget.spend(40_000 + len(batch) * (5000 + 2 * Z.size))
            agreement = exact.sure_signs(Z, np.array(batch, dtype=object)).T * self._weights
            at_least = (np.abs(agreement).sum(axis=1) - np.abs(agreement.sum(axis=1))) // 2
            for place in np.argsort(at_least, kind="stable"):
                if at_least[place] < self._bar and batch[place] not in self._seen_planes:
                    self._seen_planes.add(batch[place])
                    self._try_plane(np.array(batch[place], dtype=object))

    def _try_plane(self, plane: Integers) -> None:
        """Tilt `plane` by the best rule for the points on it: the same problem, one rank lower."""
        points = self._points
        self._budget.spend(100_000 + 100 * points.Z.size)
        scores = points.integer_rows @ plane
        agreement = np.sign(scores).astype(np.int64) * self._weights
        if agreement.sum() < 0:
            plane, agreement = -plane, -agreement
        wrong = int(-agreement[agreement < 0].sum())
        if wrong >= self._bar:
            return
        self._budget.spend(500_000)
        on = scores == 0
        flat = Arrangement(points.Z[on, 1:], self._budget)
        inner = Search(flat, self._weights[on], self._budget, self._threads, self._bar - wrong)
        if wrong + inner.run().errors < self._bar:
            tilt = flat.widen(inner.rule())
            stiffness = np.abs(points.integer_rows @ tilt).max() // np.abs(scores[~on]).min() + 1
            self._accept(wrong + inner.errors, lambda: 2 * stiffness * plane + tilt)
