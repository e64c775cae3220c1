"""Logistic regression in which some covariates are always kept, and are not penalised."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit, log_expit

from smalln.arrays import Flags, Floats, Integers
from smalln.classifiers.base import LinearRule, PosteriorRule, span
from smalln.classifiers.entry import Classifier
from smalln.classifiers.likelihood import maximised, unpenalised
from smalln.classifiers.preparation import Standardiser
from smalln.classifiers.registry import CLASSIFIERS, WITH_BASELINE
from smalln.priors import Priors
from smalln.resampling.sample import numbered
from smalln.resampling.splits import inner_sets
from smalln.streams import stream

RIDGE = CLASSIFIERS[WITH_BASELINE[0]]
# The variance of the log odds that the penalty expects the other features to add.
_SPREADS = 10 ** np.arange(-1, 2.5, 0.5)


class _Model(NamedTuple):
    """The terms of the intercept and the covariates, and those of the `kept` other features."""

    base_terms: Floats
    kept: Integers
    terms: Floats

    def log_odds(self, base: Floats, others: Floats) -> Floats:
        return np.asarray(base @ self.base_terms + others[:, self.kept] @ self.terms)


class _Fits:
    """The models of one training set. `base` holds a column of ones and the covariates."""

    def __init__(self, base: Floats, others: Floats, is_event: Flags) -> None:
        self._fit = unpenalised(base, is_event)
        self._width = base.shape[1]
        self._base = base[:, self._fit.columns]
        self._others = others

    @property
    def alone(self) -> _Model:
        return self._model(self._fit.terms, np.empty(0, dtype=np.intp), np.empty(0))

    def path(self, count: int) -> Iterator[_Model]:
        """With so many other features, for each of the spreads."""
        kept = self._order[:count]
        rows = self._others[:, kept]
        basis = span(rows)
        design = np.hstack([self._base, rows if basis is None else rows @ basis])
        free = self._base.shape[1]
        is_penalised = np.arange(design.shape[1]) >= free
        terms = np.pad(self._fit.terms, (0, design.shape[1] - free))
        for spread in _SPREADS:
            penalties = is_penalised * count / spread
            terms, _ = maximised(design, self._fit.events, self._fit.weights, penalties, terms)
            own_terms = terms[free:] if basis is None else basis @ terms[free:]
            yield self._model(terms[:free], kept, own_terms)

    @cached_property
    def _order(self) -> Integers:
        """By the score test of adding each feature to the covariates, the strongest first."""
        risks = expit(self._base @ self._fit.terms)
        scores = (self._fit.weights * (self._fit.events - risks)) @ self._others
        roots = np.sqrt(self._fit.weights * risks * (1 - risks))[:, None]
        weighted = roots * self._others
        explained = np.linalg.qr(roots * self._base)[0].T @ weighted
        variances = (weighted**2).sum(axis=0) - (explained**2).sum(axis=0)
        statistics = scores**2 / np.maximum(variances, 1e-6)
        return np.argsort(-statistics.round(8), kind="stable")

    def _model(self, base_terms: Floats, kept: Integers, terms: Floats) -> _Model:
        all_terms = np.zeros(self._width)
        all_terms[self._fit.columns] = base_terms
        return _Model(all_terms, kept, terms)


class CovariateLogistic(PosteriorRule, LinearRule):
    """For two classes. The other features get a ridge, and may be selected.

    Their number and the ridge have the least deviance in an inner cross-validation, which selects
    them again in every fold. None is kept unless that gains over one standard error.

    Parameters
    ----------
    covariates : Their places.
    counts : The numbers of other features to try beside none; by default all of them.
    groups : Each training row's subject, for the inner folds.

    Attributes
    ----------
    kept_ : The places of the other features that are used, the strongest first.
    penalty_ : Their ridge, if there are any.
    """

    penalty_norm = "l2"

    def __init__(
        self,
        covariates: Sequence[int] = (),
        counts: Sequence[int] | None = None,
        *,
        priors: Priors = "empirical",
        groups: Any = None,
        random_state: int | None = None,
    ) -> None:
        self.covariates = covariates
        self.counts = counts
        self.priors = priors
        self.groups = groups
        self.random_state = random_state

    def _fit(self, X: Floats, y: Integers) -> None:
        scaler = Standardiser().fit(X)
        Z = scaler.with_constants(X)
        covariates = list(self.covariates)
        other_places = np.delete(np.arange(X.shape[1]), covariates)
        base = np.column_stack([np.ones(len(Z)), Z[:, covariates]])
        others = Z[:, other_places]

        fits = _Fits(base, others, y == 1)
        model = fits.alone
        count, step = self._tuned(base, others, y)
        self.penalty_ = float(count / _SPREADS[step]) if count else None
        if count:
            model = next(each for place, each in enumerate(fits.path(count)) if place == step)
        self.kept_ = other_places[model.kept]

        weights = np.zeros(X.shape[1])
        weights[covariates] = model.base_terms[1:]
        weights[self.kept_] = model.terms
        intercept = model.base_terms[:1] + self._prior_shift(y)
        self.coef_, self.intercept_ = scaler.unscaled(weights[None, scaler.varies_], intercept)

    def _tuned(self, base: Floats, others: Floats, y: Integers) -> tuple[int, int]:
        """The number of other features, and the place of their spread."""
        counts = [others.shape[1]] if self.counts is None else self.counts
        groups = np.arange(len(y)) if self.groups is None else numbered(self.groups)
        trains = list(inner_sets(y, groups, stream(self.random_state or 0, "inner folds")))
        trains = [train for train in trains if train.sum() > base.shape[1]]
        if not trains or not counts:
            return 0, 0
        inner = [_Fits(base[train], others[train], y[train] == 1) for train in trains]
        tests = [(base[~train], others[~train]) for train in trains]

        def deviances(models: Sequence[_Model]) -> Floats:
            """Of each group, when it was held out."""
            by_row = np.zeros(len(y))
            for train, test, model in zip(trains, tests, models, strict=True):
                by_row[~train] = -2 * log_expit((2 * y[~train] - 1) * model.log_odds(*test))
            return np.asarray(np.bincount(groups, by_row), dtype=float)

        alone = deviances([fits.alone for fits in inner])
        best = (0, 0)
        least = alone
        for count in counts:
            before = np.inf
            for step, models in enumerate(zip(*(fits.path(count) for fits in inner), strict=True)):
                tried = deviances(models)
                if tried.sum() >= before:
                    break
                before = tried.sum()
                if tried.sum() < least.sum() - 1e-9:
                    best = (count, step)
                    least = tried
        gains = alone - least
        is_gain = gains.sum() > np.sqrt(len(gains)) * gains.std(ddof=1)
        return best if is_gain else (0, 0)


def with_covariates(counts: Sequence[int] | None) -> Classifier:
    """The entry that takes the place of ridge logistic regression, where there is a baseline."""
    return replace(
        RIDGE,
        sentence="Logistic regression with the baseline's covariates unpenalised, and a ridge "
        "penalty on the other features.",
        make=lambda setting: CovariateLogistic(setting.covariates, counts, priors=setting.priors),
        reads="filled",
        selects=True,
        effort=0.3,
    )
