"""One normal distribution, and the chance that a rule decides for class 1 on a row of it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import ndtr

from smalln.arrays import Floats
from smalln.classifiers.quadratic import QuadraticClassifier
from smalln.classifiers.searches import OptimalTreeClassifier
from smalln.classifiers.training import is_ours
from smalln.kernels.trees.shapes import Branch, Tree
from smalln.theory.quadratic_forms import chance_positive


@dataclass(frozen=True, eq=False)
class Normal:
    """The covariance has eigenvalues `values`, along `axes` or, without them, the features."""

    mean: Floats
    values: Floats
    axes: Floats | None = None

    @property
    def root(self) -> Floats:
        """Standard normal rows times this have the covariance."""
        scales = np.sqrt(self.values)
        return np.diag(scales) if self.axes is None else (self.axes * scales).T

    @property
    def covariance(self) -> Floats:
        return np.asarray(self.root.T @ self.root)

    def along_axes(self, vectors: Floats) -> Floats:
        return vectors if self.axes is None else vectors @ self.axes

    def draw(self, size: int, rng: np.random.Generator) -> Floats:
        noise = rng.standard_normal((size, len(self.mean))) * np.sqrt(self.values)
        return np.asarray(self.mean + (noise if self.axes is None else noise @ self.axes.T))

    def log_density(self, X: Floats) -> Floats:
        squares = self.along_axes(X - self.mean) ** 2 @ (1 / self.values)
        return np.asarray(-(squares + np.log(2 * np.pi * self.values).sum()) / 2)

    def linear_chance(self, weights: Floats, intercepts: Floats | float) -> Floats:
        deviations = np.sqrt(self.along_axes(weights) ** 2 @ self.values)
        return np.asarray(ndtr((weights @ self.mean + intercepts) / np.maximum(deviations, 1e-200)))

    def quadratic_chance(self, means: Floats, whitenings: Floats, intercept: float) -> float:
        """For the score of `QuadraticClassifier`."""
        first, second = self.root @ whitenings
        near, far = np.einsum("ci,cij->cj", self.mean - means, whitenings)
        squares, axes = np.linalg.eigh((first @ first.T - second @ second.T) / 2)
        slopes = (first @ near - second @ far) @ axes
        return chance_positive(squares, slopes, intercept + (near @ near - far @ far) / 2)

    def curved_chance(self, rule: Any) -> float | None:
        """For the quadratic rule and, on independent features, a tree. None for other rules."""
        if is_ours(rule) and isinstance(rule, QuadraticClassifier):
            return self.quadratic_chance(rule.means_, rule.whitenings_, rule.intercept_)
        if is_ours(rule) and isinstance(rule, OptimalTreeClassifier) and self.axes is None:
            return self._tree_chance(rule.rule_._tree, {})
        return None

    def _tree_chance(self, tree: Tree, box: dict[int, tuple[float, float]]) -> float:
        """`box` holds the quantiles between which the tests so far confine each feature."""
        if not isinstance(tree, Branch):
            return float(tree * np.prod([high - low for low, high in box.values()]))
        feature = tree.feature
        low, high = box.get(feature, (0, 1))
        standard = (tree.threshold - self.mean[feature]) / np.sqrt(self.values[feature])
        cut = float(np.clip(ndtr(standard), low, high))
        left = self._tree_chance(tree.left, box | {feature: (low, cut)})
        return left + self._tree_chance(tree.right, box | {feature: (cut, high)})
