"""The steps of a fitted model, as scikit-learn estimators."""

import warnings
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin, clone
from sklearn.impute import SimpleImputer
from sklearn.utils.metaestimators import available_if

from smalln.arrays import Floats, Integers
from smalln.classifiers.base import as_decision, by_class
from smalln.classifiers.entry import Setting
from smalln.classifiers.folds import View
from smalln.classifiers.preparation import Standardiser
from smalln.classifiers.training import Verdicts, trained, verdicts
from smalln.remarks import privately
from smalln.resampling.covariates import CovariateLogistic
from smalln.resampling.procedure import Training
from smalln.resampling.sample import numbered
from smalln.resampling.threshold import Aim
from smalln.tables.column_map import Layout
from smalln.tables.matching import check_present, encoded, sheet_like


class ColumnReader(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """From a frame or an array like the one that was assessed to its numeric `features`.

    The columns of those that are not `needed` may be absent.
    """

    def __init__(self, layout: Layout, features: list[str], needed: list[int] | None) -> None:
        self.layout = layout
        self.features = features
        self.needed = needed

    def fit(self, X: Any, y: Any = None) -> Self:
        return self

    def transform(self, X: Any) -> Floats:
        new_rows = encoded(sheet_like(X, self.layout), self.layout)
        check_present(self.layout, new_rows.absent, self.needed)
        for warning in new_rows.warnings:
            warnings.warn(privately(warning), stacklevel=2)
        return new_rows.X

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        return np.array(list(map(privately, self.features)), dtype=object)

    def __sklearn_is_fitted__(self) -> bool:
        return True

    def __repr__(self, N_CHAR_MAX: int = 700) -> str:
        return f"ColumnReader({len(self.features):,} features)"


def class_numbers(y: ArrayLike, labels: NDArray[Any]) -> Integers:
    """The place of each row's label in `labels`."""
    matches = np.asarray(y, dtype=object).reshape(-1, 1) == labels.astype(object)
    if not (matches.any(axis=0).all() and matches.any(axis=1).all()):
        raise ValueError(f"y must hold the classes that were assessed: {labels.tolist()}.")
    return np.asarray(matches.argmax(axis=1))


def training_on(
    X: Floats,
    y: ArrayLike,
    groups: ArrayLike | None,
    labels: NDArray[Any],
    seed: int,
    given: Any = None,
    covariates: tuple[int, ...] = (),
) -> Training:
    """All these rows as a training set, which has the inner folds that `assess` would give it."""
    classes = class_numbers(y, labels)
    shares = np.bincount(classes) / len(classes)
    units = np.arange(len(X)) if groups is None else numbered(groups)
    view = View(X, np.ones(len(X), dtype=bool), given)
    return Training(view, classes, units, Setting.of(shares, shares, covariates), seed)


class FeatureSelector(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Keeps the features with the largest F statistics: one of `counts`, by cross-validation.

    The order of the classes' `labels` and the `seed` fix its folds. The `covariates` are always
    kept.

    Attributes
    ----------
    kept_ : Their places, in the table's order.
    """

    def __init__(
        self,
        counts: Sequence[int],
        labels: NDArray[Any],
        seed: int = 0,
        covariates: tuple[int, ...] = (),
    ) -> None:
        self.counts = counts
        self.labels = labels
        self.seed = seed
        self.covariates = covariates

    def fit(self, X: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None) -> Self:
        rows = np.asarray(X, dtype=float)
        training = training_on(rows, y, groups, self.labels, self.seed, None, self.covariates)
        self.kept_ = training.columns(tuple(self.counts))
        return self

    def transform(self, X: ArrayLike) -> Floats:
        return np.asarray(X, dtype=float)[:, self.kept_]

    def get_feature_names_out(self, input_features: Any) -> NDArray[np.object_]:
        return np.asarray(input_features, dtype=object)[self.kept_]


class MeanFiller(SimpleImputer):  # type: ignore[misc]
    """A column that is constant but for its gaps stays so, though its mean has a rounding error."""

    def fit(self, X: Floats, y: Any = None) -> Self:
        super().fit(X)
        lowest = np.fmin.reduce(X)
        self.statistics_: Floats = np.where(lowest == np.fmax.reduce(X), lowest, self.statistics_)
        return self


def _has_probabilities(decider: Decider) -> bool:
    return hasattr(decider.estimator, "predict_proba")


def _has_scores(decider: Decider) -> bool:
    has_log_odds = len(decider.labels) == 2 and _has_probabilities(decider)
    return has_log_odds or hasattr(decider.estimator, "decision_function")


class Decider(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """An estimator that decides among the user's labels.

    Parameters
    ----------
    labels, codes : Each class's label for the user, and for the estimator.
    odds : Each class's probability is multiplied by this, to be that of the population.
    positive : The positive class's place in `labels`.
    aim : What the threshold is to reach. Without one, the estimator decides.

    Attributes
    ----------
    threshold_ : With an `aim`, the score or the risk from which the positive class is named.
    coef_, intercept_ : For a linear classifier, those of `decision_function`, in the units of
        this step's input. Otherwise they are absent.
    """

    def __init__(
        self,
        estimator: Any,
        labels: NDArray[Any],
        codes: NDArray[Any],
        odds: Floats,
        positive: int,
        aim: Aim | None = None,
        random_state: int = 0,
    ) -> None:
        self.estimator = estimator
        self.labels = labels
        self.codes = codes
        self.odds = odds
        self.positive = positive
        self.aim = aim
        self.random_state = random_state

    def fit(self, X: Any, y: ArrayLike, threshold: float | None = None, groups: Any = None) -> Self:
        """The `threshold` depends on the steps before this one, so the whole model finds it.

        The `groups` are for an estimator that selects features by inner folds of its own.
        """
        if self.aim is not None and threshold is None:
            raise ValueError("Fit the whole model, which finds the threshold for its last step.")
        self.threshold_ = threshold
        codes = self.codes[class_numbers(y, self.labels)]
        estimator = self.estimator
        if self.selects:
            estimator = clone(estimator).set_params(groups=groups)
        self.estimator_ = trained(estimator, X, codes, self.random_state)
        self.classes_ = self.labels[self._order]
        terms = self._terms(X)
        if terms is not None:
            self.coef_ = terms[:, 1:]
            self.intercept_ = terms[:, 0]
        return self

    @property
    def selects(self) -> bool:
        return isinstance(self.estimator, CovariateLogistic)

    def verdicts(self, X: Any) -> Verdicts:
        """With the classes in the order of `labels`, and the scores as `decision_function`'s."""
        judged = verdicts(self.estimator_, X, self.codes)
        if self.aim is not None and self.threshold_ is not None:
            judged = self.aim.decided(judged, self.threshold_)
        return judged.moved(self.odds)

    def predict(self, X: Any) -> NDArray[Any]:
        return np.asarray(self.labels[self.verdicts(X).decided])

    @available_if(_has_probabilities)  # type: ignore[untyped-decorator]
    def predict_proba(self, X: Any) -> Floats:
        return np.asarray(self.verdicts(X).probabilities)[:, self._order]

    @available_if(_has_scores)  # type: ignore[untyped-decorator]
    def decision_function(self, X: Any) -> Floats:
        if len(self.labels) == 2:
            return np.asarray(self.verdicts(X).ranking)[:, self._order[1]]
        return self._reordered(self.estimator_.decision_function(X), np.log(self.odds))

    def __repr__(self, N_CHAR_MAX: int = 700) -> str:
        return f"Decider({self.estimator!r})"

    @property
    def _order(self) -> Integers:
        return np.argsort(self.labels)

    def _reordered(self, scores: Floats, shifts: Any) -> Floats:
        """From the estimator's order of classes to that of `classes_`."""
        by_label = by_class(scores)[:, np.argsort(np.argsort(self.codes))]
        return as_decision((by_label + shifts)[:, self._order])

    def _terms(self, X: Any) -> Floats | None:
        """The intercepts and then the coefficients, if they give the scores of these rows."""
        *scalers, last = (
            step for _, step in getattr(self.estimator_, "steps", [("", self.estimator_)])
        )
        if not all(hasattr(last, name) for name in ("coef_", "intercept_", "decision_function")):
            return None
        if not all(isinstance(scaler, Standardiser) for scaler in scalers):
            return None
        weights = np.atleast_2d(last.coef_)
        offsets = np.ravel(last.intercept_)
        for scaler in scalers:
            weights, offsets = scaler.unscaled(weights, offsets)
        rows = np.asarray(X, dtype=float)
        scores = self.estimator_.decision_function(X)
        if scores.size != len(rows) * len(weights):
            return None
        if not np.allclose((rows @ weights.T + offsets).ravel(), scores.ravel(), 1e-5, 1e-5):
            return None
        shifts = np.outer(np.arange(1 + weights.shape[1]) == 0, np.log(self.odds))
        return np.atleast_2d(self._reordered(np.vstack([offsets, weights.T]), shifts).T)
