"""What every rule shares: scikit-learn's conventions."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from smalln.arrays import Floats
from smalln.priors import class_priors

_LARGEST = 1e100  # squares and their products must stay finite


class Rule(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A subclass gives `_fit` and `_scores`.

    With two classes, `_fit` gets flags for the second, and a row's score is positive for it. A rule
    that sets `_many_classes` gets the classes' numbers, and beyond two scores each class.
    """

    _many_classes = False

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train on rows `X` with labels `y`."""
        rows, labels = validate_data(self, X, y, dtype=np.float64, order="C")
        check_classification_targets(labels)
        return self._train(rows, labels)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The class of each row. A tie goes to the first of `classes_`."""
        best = by_class(self._scores(self._checked(X))).argmax(axis=1)
        return np.asarray(self.classes_[best])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = self._many_classes
        return tags

    def _train(self, X: Floats, labels: NDArray[Any]) -> Self:
        classes, y = np.unique(labels, return_inverse=True)
        if len(classes) > 2 and not self._many_classes:
            raise ValueError(
                f"Only binary classification is supported, but y holds {len(classes)} classes. "
                "Pick two, or wrap the rule in sklearn.multiclass.OneVsOneClassifier."
            )
        if len(classes) < 2:
            raise ValueError(f"y must hold two classes, but holds one class: {classes[0]}.")
        if max(X.max(), -X.min()) > _LARGEST:
            raise ValueError(f"X holds values beyond {_LARGEST:g}; rescale the features.")
        self.classes_, self.n_features_in_ = classes, X.shape[1]
        self._fit(X, y if self._many_classes else y == 1)
        return self

    def _priors_of(self, y: NDArray[Any]) -> Floats:
        """What the `priors` setting means for these training rows."""
        return class_priors(self.priors, self.classes_, np.bincount(y) / len(y))

    def _prior_shift(self, y: NDArray[Any]) -> Floats:
        """What moves the scores from these training rows' proportions to the `priors`."""
        return as_decision(np.log(self._priors_of(y) * len(y) / np.bincount(y))[None]).ravel()

    def _checked(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        return np.asarray(validate_data(self, X, dtype=np.float64, order="C", reset=False))

    def _fit(self, X: Floats, y: Any, /) -> None:
        raise NotImplementedError

    def _scores(self, X: Floats) -> Floats:
        raise NotImplementedError


class ScoringRule(Rule):
    def decision_function(self, X: ArrayLike) -> Floats:
        """A score for each row, positive for the second class; beyond two, for each class."""
        return self._scores(self._checked(X))


class PosteriorRule(ScoringRule):
    """A rule for any number of classes, whose scores are their log odds."""

    _many_classes = True
    _zero_below = 0.0  # a smaller probability stands for a class without any vote

    def predict_proba(self, X: ArrayLike) -> Floats:
        """The probabilities of `classes_`. With few rows they are often overconfident."""
        return np.asarray(softmax(by_class(self.decision_function(X)), axis=1))


class LinearRule(ScoringRule):
    """Its fitted hyperplane is in `coef_` and `intercept_`, shaped as in scikit-learn."""

    def _keep(self, weights: Floats, intercept: float) -> None:
        self.coef_, self.intercept_ = weights[None], np.array([intercept], dtype=float)

    def _scores(self, X: Floats) -> Floats:
        if len(self.coef_) > 1:
            return np.asarray(X @ self.coef_.T + self.intercept_)
        return np.asarray(X @ self.coef_[0] + self.intercept_[0])


def by_class(scores: Floats) -> Floats:
    """A column for each class, also from the single score of a rule with two."""
    single = scores.size == len(scores)
    return np.column_stack([np.zeros(len(scores)), scores]) if single else scores


def as_decision(scores: Floats) -> Floats:
    """The reverse of `by_class`: the shape of scikit-learn's `decision_function`."""
    return scores if scores.shape[1] > 2 else scores[:, 1] - scores[:, 0]


def generator(random_state: Any) -> np.random.Generator:
    """From any of scikit-learn's kinds of `random_state`, or a NumPy generator."""
    if isinstance(random_state, np.random.RandomState):
        random_state = random_state.randint(2**31)
    return np.random.default_rng(random_state)


def span(X: Floats) -> Floats | None:
    """Orthonormal columns that span the rows, or None if there are no more features than rows."""
    return np.linalg.qr(X.T)[0] if X.shape[1] > len(X) else None
