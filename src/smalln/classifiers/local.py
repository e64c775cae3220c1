"""Rules that look at the training rows near a point (Raudys, section 3.7)."""

import numpy as np
from scipy.spatial import KDTree

from smalln.arrays import Flags, Floats
from smalln.checks import choice, number, thread_count, whole_number
from smalln.classifiers.base import Rule
from smalln.classifiers.multinomial import lead
from smalln.kernels.distances.metrics import embed
from smalln.kernels.distances.votes import votes
from smalln.priors import Priors
from smalln.theory.domains import TooFewRowsError


class ParzenClassifier(Rule):
    """The class with the larger prior times Parzen density estimate (Raudys, equation 3.35).

    Parameters
    ----------
    smoothing
        The window's variance in each direction.
    window
        "gaussian", or "box": a cube of that variance, so sqrt(3 smoothing) each way. A point with
        no row in its box is a tie.
    metric, threads
        Those of `smalln.parzen_errors`.
    priors
        "equal", "empirical", two probabilities, or a mapping from label to probability.

    Examples
    --------
    >>> from smalln import classifiers, populations
    >>> model = populations.spherical(delta=4, dim=4)
    >>> X, y = model.sample(12, seed=1)
    >>> fitted = classifiers.ParzenClassifier(smoothing=1).fit(X, y)
    >>> round(model.conditional_error(fitted), 2)
    0.03
    """

    def __init__(
        self,
        smoothing: float = 1,
        *,
        window: str = "gaussian",
        metric: str = "euclidean",
        priors: Priors = "equal",
        threads: int = 1,
    ) -> None:
        self.smoothing, self.window, self.metric = smoothing, window, metric
        self.priors, self.threads = priors, threads

    def _fit(self, X: Floats, second: Flags) -> None:
        choice("window", self.window, ("gaussian", "box"))
        self._smoothing = number("smoothing", self.smoothing, strict=True)
        self._priors = self._priors_of(second)
        self._threads = thread_count(self.threads)
        embed(X, X[:0], self.metric)  # refuses a metric that these rows cannot have
        self._rows, self._second = X.copy(), second

    def _scores(self, X: Floats) -> Floats:
        if self.window == "box":
            rows, queries = embed(self._rows, X, self.metric)
            reach = np.sqrt(3 * self._smoothing)
            densities = [
                KDTree(part).query_ball_point(queries, reach, np.inf, return_length=True)
                / len(part)
                for part in (rows[~self._second], rows[self._second])
            ]
            return lead(np.transpose(densities) * self._priors)
        shares = votes(
            self._rows,
            self._second,
            X,
            smoothing=[self._smoothing],
            metric=self.metric,
            priors=self._priors.tolist(),
            threads=self._threads,
        )
        return shares[:, 0] - 0.5


class NearestNeighbourClassifier(Rule):
    """The majority of the k nearest training rows (Raudys, section 3.7.5).

    Parameters
    ----------
    k
        The rows that vote. Rows as far as the k-th share the votes that are left.
    metric, threads
        Those of `smalln.knn_errors`.

    Examples
    --------
    >>> from smalln import classifiers, populations
    >>> model = populations.spherical(delta=4, dim=4)
    >>> X, y = model.sample(12, seed=1)
    >>> fitted = classifiers.NearestNeighbourClassifier(k=5).fit(X, y)
    >>> round(model.conditional_error(fitted), 2)
    0.03
    """

    def __init__(self, k: int = 1, *, metric: str = "euclidean", threads: int = 1) -> None:
        self.k, self.metric, self.threads = k, metric, threads

    def _fit(self, X: Floats, second: Flags) -> None:
        self._k, self._threads = whole_number("k", self.k), thread_count(self.threads)
        if self._k > len(X):
            raise TooFewRowsError(f"k = {self._k} is more than the {len(X)} rows that can vote.")
        embed(X, X[:0], self.metric)  # refuses a metric that these rows cannot have
        self._rows, self._second = X.copy(), second

    def _scores(self, X: Floats) -> Floats:
        shares = votes(
            self._rows, self._second, X, k=[self._k], metric=self.metric, threads=self._threads
        )
        return shares[:, 0] - 0.5
