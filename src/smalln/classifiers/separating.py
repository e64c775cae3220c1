"""Hyperplanes that make no training error (Raudys, section 3.6)."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from smalln.arrays import Flags, Floats
from smalln.checks import choice, feature_matrix, number, whole_number
from smalln.classifiers.base import LinearRule, generator, span
from smalln.classifiers.moments import Moments
from smalln.kernels.cone.draw import Cone
from smalln.kernels.cone.widest import NotSeparableError, widest_hyperplane


class MaximalMarginClassifier(LinearRule):
    """The hyperplane farthest from the nearest row of each class (Raudys, section 3.6.6).

    The training rows must be linearly separable.

    Attributes
    ----------
    margin_
        The distance from the hyperplane to the nearest rows, whose scores are 1 and -1.

    Examples
    --------
    >>> from smalln import classifiers, populations
    >>> model = populations.spherical(delta=4, dim=4)
    >>> X, y = model.sample(12, seed=1)
    >>> fitted = classifiers.MaximalMarginClassifier().fit(X, y)
    >>> round(model.conditional_error(fitted), 2)
    0.06
    """

    def _fit(self, X: Floats, second: Flags) -> None:
        centre = X.mean(axis=0)
        basis = span(X - centre)
        points = X - centre if basis is None else (X - centre) @ basis
        weights, intercept = widest_hyperplane(points, np.where(second, 1.0, -1.0))
        weights = weights if basis is None else basis @ weights
        self.margin_ = float(1 / np.linalg.norm(weights))
        self._keep(weights, intercept - weights @ centre)


class ZeroErrorClassifier(LinearRule):
    """A random hyperplane among those that make no training error (Raudys, section 3.6.4).

    The training rows must be linearly separable. The draw is made by a Markov chain.

    Parameters
    ----------
    weight_prior
        "random" makes the weights and the intercept standard normal, with the origin midway between
        the class means. "euclidean" gives them the sampling distribution of the nearest-mean
        classifier on spherical data.
    margin
        The least distance from the hyperplane to a training row (equation 3.26).
    class_means
        The two means that the prior refers to, if known from elsewhere, as the book assumes. By
        default they are those of the training rows.
    sweeps
        The length of the chain, in steps for each weight.
    random_state
        An integer, for the same draw each time.

    Examples
    --------
    >>> from smalln import classifiers, populations
    >>> model = populations.spherical(delta=4, dim=4)
    >>> X, y = model.sample(12, seed=1)
    >>> fitted = classifiers.ZeroErrorClassifier(random_state=0).fit(X, y)
    >>> round(model.conditional_error(fitted), 2)
    0.08
    """

    def __init__(
        self,
        weight_prior: str = "random",
        *,
        margin: float = 0,
        class_means: ArrayLike | None = None,
        sweeps: int = 300,
        random_state: Any = None,
    ) -> None:
        self.weight_prior, self.margin, self.class_means = weight_prior, margin, class_means
        self.sweeps, self.random_state = sweeps, random_state

    def _fit(self, X: Floats, second: Flags) -> None:
        choice("weight_prior", self.weight_prior, ("random", "euclidean"))
        margin, sweeps = number("margin", self.margin), whole_number("sweeps", self.sweeps)
        moments, rng = Moments(X, second), generator(self.random_state)
        means = moments.means
        if self.class_means is not None:
            means = feature_matrix(self.class_means, "class_means", X.shape[1])
            if len(means) != 2:
                raise ValueError(f"class_means must have a row for each class, got {len(means)}.")
        centre, signs = means.mean(axis=0), np.where(second, 1.0, -1.0)
        points = np.vstack([X - centre, means[1] - means[0]])
        basis = _steady_span(points, rng)
        points = points if basis is None else points @ basis
        points, difference = points[:-1], points[-1]
        weights, intercept = widest_hyperplane(points, signs)
        widest = 1 / np.linalg.norm(weights)
        if margin >= widest * (1 - 1e-4):
            raise NotSeparableError(
                f"No hyperplane clears the training rows by {margin:g}: the widest margin is "
                f"{widest:.4g}. Lower `margin`, or use MaximalMarginClassifier ('maximal_margin')."
            )

        # Weights outside the span of the rows act only through their length: one more coordinate.
        unseen = X.shape[1] - len(weights)
        extra = [np.sqrt(widest - margin) / widest**1.5 / 4] if unseen else []
        start = np.array([intercept, *weights, *extra])
        rows = signs[:, None] * np.column_stack(
            [np.ones(len(X)), points, np.zeros((len(X), len(extra)))]
        )
        mean, precision = np.zeros(len(start)), np.ones(len(start))
        if self.weight_prior == "euclidean":
            variance = float(moments.variances.mean() or difference @ difference / X.shape[1])
            mean[1 : len(weights) + 1] = difference / np.sqrt(variance * (1 / moments.sizes).sum())
            precision[0] = len(X) / (variance * (mean @ mean + X.shape[1]))
        point = Cone(rows, margin, mean, precision, max(unseen - 1, 0)).draw(start, sweeps, rng)

        weights = point[1:]
        if basis is not None:
            outside = rng.standard_normal((len(basis),))
            outside -= basis @ (outside @ basis)
            weights = basis @ point[1:-1] + point[-1] * outside / np.linalg.norm(outside)
        self._keep(weights, point[0] - weights @ centre)


def _steady_span(X: Floats, rng: np.random.Generator) -> Floats | None:
    """As `span`, but rounding chooses no column, so a seed draws alike on every processor."""
    if X.shape[1] <= len(X):
        return None
    _, sizes, axes = np.linalg.svd(X, full_matrices=False)
    axes = axes[: max((sizes > 1e-12 * sizes[0]).sum(), 1)]
    turn, triangle = np.linalg.qr(axes @ rng.standard_normal(axes.T.shape))
    return np.asarray(axes.T @ turn * np.copysign(1, np.diag(triangle)))
