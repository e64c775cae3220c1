"""Logistic regression: plain, or with a penalty that is chosen inside the fit."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import cholesky, solve_triangular
from scipy.special import log_expit, log_softmax, softmax

from smalln.arrays import Flags, Floats, Integers
from smalln.classifiers.base import LinearRule, PosteriorRule, as_decision, by_class, span
from smalln.classifiers.likelihood import unpenalised
from smalln.classifiers.penalised import lasso_terms, ridge_terms
from smalln.classifiers.preparation import strongest
from smalln.priors import Priors

# The rows' total variance over the penalty: the variance of the log odds that the penalty expects.
_SPREADS = 10 ** np.arange(-1, 3.5, 0.5)
_LASSO_STEPS = (1.5, 2.5, 4, 7, 12, 25, 60)  # the least penalty that keeps no feature, over each
_LASSO_FEATURES = 300


class _Fit(NamedTuple):
    """The `terms` begin with the intercept. The least `loss` is the best."""

    loss: float
    penalty: float
    terms: Floats


class PlainLogistic(PosteriorRule, LinearRule):
    """Unpenalised logistic regression of two classes, or Firth's where they separate.

    A feature that those before it determine gets no weight. The intercept is moved from the
    training rows' proportions to the `priors`.
    """

    _many_classes = False

    def __init__(self, *, priors: Priors = "empirical") -> None:
        self.priors = priors

    def _fit(self, X: Floats, y: Flags) -> None:
        fit = unpenalised(np.column_stack([np.ones(len(X)), X]), y)
        terms = np.zeros(X.shape[1] + 1)
        terms[fit.columns] = fit.terms
        self._keep(terms[1:], terms[0] + self._prior_shift(y)[0])


class RidgeLogistic(PosteriorRule, LinearRule):
    """Multinomial logistic regression, with the ridge of least leave-one-out deviance.

    The intercepts are moved from the training rows' proportions to the `priors`.

    Attributes
    ----------
    penalty_ : Half of it times the squared coefficients is taken off the log likelihood.
    """

    penalty_norm = "l2"

    def __init__(self, penalty: float | None = None, *, priors: Priors = "empirical") -> None:
        self.penalty = penalty
        self.priors = priors

    def _fit(self, X: Floats, y: Integers) -> None:
        basis = span(X)
        design = np.column_stack([np.ones(len(X)), X if basis is None else X @ basis])
        if self.penalty is None:
            best = _tuned_ridge(design, y, (X.var(axis=0).sum() or 1) / _SPREADS)
        else:
            best = _Fit(np.nan, self.penalty, ridge_terms(design, y, self.penalty))
        self.penalty_ = float(best.penalty)
        self.coef_ = best.terms[:, 1:] if basis is None else best.terms[:, 1:] @ basis.T
        self.intercept_ = best.terms[:, 0] + self._prior_shift(y)


class LassoLogistic(PosteriorRule):
    """Logistic regression with the lasso penalty of least corrected AIC.

    It reads the 300 features with the largest F statistics. Beyond two classes, each is fitted
    against the rest. The odds are moved from the training rows' proportions to the `priors`.

    Attributes
    ----------
    weights_, offsets_ : The coefficients and the intercept of each fit, before that move.
    coef_, intercept_, penalty_ : For two classes, those of the log odds, and the penalty.
    """

    penalty_norm = "l1"

    def __init__(self, *, priors: Priors = "empirical") -> None:
        self.priors = priors

    def _fit(self, X: Floats, y: Integers) -> None:
        sizes = np.bincount(y)
        kept = np.sort(strongest(X, y, _LASSO_FEATURES))
        fits = [
            _tuned_lasso(X[:, kept], y == label) for label in range(len(sizes) == 2, len(sizes))
        ]
        self.weights_ = np.zeros((len(fits), X.shape[1]))
        self.weights_[:, kept] = [fit.terms[1:] for fit in fits]
        self.offsets_ = np.array([fit.terms[0] for fit in fits])
        self._shifts = np.log(self._priors_of(y) * len(y) / sizes)
        if len(sizes) == 2:
            self.coef_ = self.weights_
            self.intercept_ = self.offsets_ + np.diff(self._shifts)
            self.penalty_ = float(fits[0].penalty)

    def _scores(self, X: Floats) -> Floats:
        odds = X @ self.weights_.T + self.offsets_
        scores = by_class(odds) if len(self.offsets_) == 1 else log_expit(odds)
        return as_decision(scores + self._shifts)


def _tuned_ridge(design: Floats, y: Integers, penalties: Floats) -> _Fit:
    """Downhill from the middle of the `penalties`. Each fit starts from its neighbour's."""

    def tried(penalty: float, start: Floats | None) -> _Fit:
        terms = ridge_terms(design, y, penalty, start)
        return _Fit(_left_out_deviance(design, y, terms, penalty), penalty, terms)

    middle = len(penalties) // 2
    first = tried(penalties[middle], None)
    for side in (penalties[middle - 1 :: -1], penalties[middle + 1 :]):
        best = first
        for penalty in side:
            fit = tried(penalty, best.terms)
            if fit.loss >= best.loss - 1e-9:
                break
            best = fit
        if best is not first:
            return best
    return first


def _left_out_deviance(design: Floats, y: Integers, terms: Floats, penalty: float) -> float:
    """Leave-one-out by one Newton step from the fit, in place of a new fit for each row.

    Beyond two classes, each class's score takes its own step.
    """
    scores = by_class(design @ terms.T)
    members = np.eye(y.max() + 1)[y]
    count = members.shape[1]
    chances = softmax(scores, axis=1)
    ridge = np.diag(np.append(1e-8, np.full(design.shape[1] - 1, penalty)))
    for label in range(count == 2, count):
        own = chances[:, label]
        curvature = own * (1 - own) * (1 if count == 2 else count / (count - 1))
        root = cholesky(design.T * curvature @ design + ridge, lower=True, check_finite=False)
        whitened = solve_triangular(root, design.T, lower=True, check_finite=False)
        leverage = (whitened**2).sum(axis=0)
        reach = leverage / np.maximum(1 - curvature * leverage, 1e-9)
        scores[:, label] -= reach * (members[:, label] - own)
    return -2 * float((log_softmax(scores, axis=1) * members).sum())


def _tuned_lasso(X: Floats, flags: Flags) -> _Fit:
    """The best fit along the path, which is left once two in a row have been worse."""
    emptying = max(float(np.abs((flags - flags.mean()) @ X).max()), 1e-6)
    columns = np.vstack([np.ones(len(X)), X.T]).copy(order="C")
    terms = np.zeros(len(columns))
    fits: list[_Fit] = []
    for step in _LASSO_STEPS:
        terms = lasso_terms(columns, flags, emptying / step, terms)
        margins = terms @ columns * np.where(flags, 1, -1)
        count = int(np.count_nonzero(terms[1:])) + 1
        loss = count * len(X) / max(len(X) - count - 1, 1e-3) - log_expit(margins).sum()
        fits.append(_Fit(loss, emptying / step, terms))
        if np.argmin([fit.loss for fit in fits]) < len(fits) - 2:
            break
    return min(fits, key=lambda fit: fit.loss)
