"""The ways to estimate a classifier's performance from its training set alone."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy.spatial import KDTree
from scipy.stats import chi

from smalln.arrays import Floats, Integers
from smalln.classifiers.entry import last_step
from smalln.classifiers.menu import own_entry
from smalln.classifiers.training import trained, verdicts
from smalln.experiments.design import Spec
from smalln.experiments.measures import CAPACITY, Scorer, weights_for
from smalln.experiments.user_code import imported
from smalln.experiments.ways import BOLSTERS, LABELINGS
from smalln.resampling.estimate import Estimate
from smalln.resampling.fitting import resampled
from smalln.resampling.intervals import effective_rows
from smalln.resampling.measures import ERROR, Loss, Measure
from smalln.resampling.procedure import Procedure
from smalln.resampling.sample import Sample
from smalln.resampling.scores import Scores
from smalln.resampling.splits import training_sets
from smalln.resampling.uncertainty import cross_validated
from smalln.simulation.capacity import random_label_error
from smalln.theory.cells import m_prime_with_bias
from smalln.theory.curve_table import tabulated_bias

_OUT_OF_BAG = 0.632
_SCORED = {
    None: "error",
    "accuracy": "error",
    "balanced_accuracy": "balanced_error",
    "roc_auc": "auc",
}


class Guess(NamedTuple):
    """An estimate, with what its interval at any level follows from.

    Attributes
    ----------
    rows : The effective sample size, if the measure lies between 0 and 1.
    degrees : Those of freedom, if the interval is that of `assess`.
    """

    estimate: float
    rows: float = np.nan
    degrees: float = np.nan


class _Test(NamedTuple):
    """A fitted model, and the rows `X` that stand for these `places` of the sample."""

    model: Any
    X: Floats
    places: Integers


Found = dict[str, Guess]  # by the measure's name


@dataclass(frozen=True, eq=False)
class Estimation:
    """`model` is `estimator` as trained on the whole `sample`. `way` has the settings."""

    estimator: Any
    model: Any
    sample: Sample
    measures: Sequence[Measure]
    way: Spec
    rng: np.random.Generator

    def found(self) -> Found:
        """A measure to which the way does not apply is left out."""
        if "function" in self.way:
            return self._by_the_user()
        own = self._after_the_steps() if self.way.get("select") == "outside" else self
        method: Callable[[], Found] = getattr(own, self.way["name"])
        return method()

    def training(self) -> Found:
        return self._of_tests([self._on_itself])

    def bolstered(self) -> Found:
        """Braga-Neto and Dougherty (2004, Pattern Recognition 37:1267). Half of a kernel's mass
        lies within its class's mean distance between nearest neighbours."""
        X = self.sample.X
        members = [X[self.sample.y == label] for label in self._labels]
        distances = np.array([KDTree(own).query(own, 2)[0][:, 1].mean() for own in members])
        widths = distances[self.sample.y, None] / chi.median(X.shape[1])
        places = np.tile(self.sample.places, BOLSTERS)
        points = X[places] + widths[places] * self.rng.standard_normal((len(places), X.shape[1]))
        of_decisions = replace(self, measures=[m for m in self.measures if m.of_decisions])
        return of_decisions._of_tests([_Test(self.model, points, places)])

    def cross_validation(self) -> Found:
        sample = self.sample
        folds = self.way["folds"]
        trains = [
            np.flatnonzero(train)
            for _ in range(self.way["repeats"])
            for train in training_sets(sample.y, sample.groups, 1 - 1 / folds, self.rng, folds)
        ]
        return self._of_tests(self._held_out(trains))

    def leave_one_out(self) -> Found:
        """No fit tests two rows, so the AUC compares the scores of different fits."""
        places = self.sample.places
        return self._of_tests(self._held_out(np.delete(places, n) for n in places), pooled=True)

    def bootstrap632(self) -> Found:
        """Efron's, with each class resampled by itself."""
        return self._bootstrap(lambda measure, inside, outside: _mixed(inside, outside))

    def bootstrap632_plus(self) -> Found:
        """Efron and Tibshirani's (1997), which needs a loss's value by chance."""
        losses = replace(self, measures=[m for m in self.measures if isinstance(m, Loss)])
        training = self._scores([self._on_itself])

        def corrected(loss: Loss, inside: float, outside: float) -> float:
            inside, outside = loss.shown(inside), loss.shown(outside)
            chance = loss.chance(training, self.sample)
            excess = max(min(outside, chance) - inside, 0)
            overfit = excess / (chance - inside) if excess else 0
            lean = (1 - _OUT_OF_BAG) * overfit
            return loss.shown(_mixed(inside, outside) + excess * _OUT_OF_BAG * lean / (1 - lean))

        return losses._bootstrap(corrected)

    def inner_score(self) -> Found:
        """That of a search such as GridSearchCV, for the measure that it is scored by."""
        search = last_step(self.model)
        if not hasattr(search, "best_score_"):
            return {}
        scoring = getattr(search, "scoring", None)
        score = float(search.best_score_)
        found = {}
        for measure in self.measures:
            if isinstance(measure, Scorer) and measure.name == (scoring or "accuracy"):
                found[measure.name] = Guess(score)
            if isinstance(scoring, str | None) and measure.name == _SCORED.get(scoring):
                value = score if measure.is_higher_better else 1 - score
                found[measure.name] = Guess(value, len(self.sample.y))
        return found

    def nedelko(self) -> Found:
        """The training error plus the worst bias at the capacity that random labels show."""
        if len(self.sample.names) > 2 or ERROR not in self.measures:
            return {}
        X = self.sample.X
        m_prime = m_prime_with_bias(
            0.5 - random_label_error(self.estimator, X, LABELINGS, self.rng)
        )
        training = replace(self, measures=[ERROR]).training()[ERROR.name].estimate
        return {ERROR.name: Guess(training + tabulated_bias(m_prime, training), len(X))}

    def assess(self) -> Found:
        """What `assess` gives for a prespecified classifier."""
        sample = self.sample
        procedure = Procedure(own_entry("own", self.estimator, self._labels, rows_given=False))
        seed = int(self.rng.integers(2**31))
        [scores] = resampled(sample, [procedure], seed=seed, folds_only=True)
        if isinstance(scores, str):
            raise ValueError(scores)
        found = {}
        for measure in self.measures:
            estimate = measure.estimate(scores.held_out, sample) if measure.bounded else None
            if estimate is not None:
                uncertainty = cross_validated(estimate, sample, scores.n_folds)
                found[measure.name] = Guess(
                    estimate.value, uncertainty.rows or 0, uncertainty.degrees
                )
        return found

    def _by_the_user(self) -> Found:
        function = imported(self.way["function"])
        X, y = self.sample.X.copy(), self.sample.y.copy()
        values = function(self.estimator, X, y, self.rng, **self.way.get("params", {}))
        if not isinstance(values, Mapping):
            values = {self.measures[0].name: values}
        names = [measure.name for measure in self.measures]
        if not values.keys() <= set(names):
            raise ValueError(f"It gave {list(values)}, but the measures are {names}.")
        return {name: Guess(float(value)) for name, value in values.items()}

    def _after_the_steps(self) -> Estimation:
        """The mistake of fitting all but a pipeline's last step on all the rows."""
        if len(getattr(self.model, "steps", ())) < 2:
            return self
        sample = replace(self.sample, X=self.model[:-1].transform(self.sample.X))
        return replace(self, estimator=self.estimator[-1], model=self.model[-1], sample=sample)

    def _bootstrap(self, combined: Callable[[Any, float, float], float]) -> Found:
        members = [np.flatnonzero(own) for own in self.sample.members.T]
        bags = [
            np.concatenate([self.rng.choice(own, len(own)) for own in members])
            for _ in range(self.way["bootstraps"])
        ]
        inside = self.training()
        outside = self._of_tests(self._held_out(bags))
        found = {}
        for measure in self.measures:
            if measure.name in inside.keys() & outside.keys():
                own = outside[measure.name]
                value = combined(measure, inside[measure.name].estimate, own.estimate)
                found[measure.name] = own._replace(estimate=value)
        return found

    @cached_property
    def _on_itself(self) -> _Test:
        return _Test(self.model, self.sample.X, self.sample.places)

    @property
    def _labels(self) -> Integers:
        return np.arange(len(self.sample.names))

    def _held_out(self, trains: Iterable[Integers]) -> list[_Test]:
        X = self.sample.X
        tests = []
        for train in trains:
            places = np.setdiff1d(self.sample.places, train)
            if len(places):  # a bootstrap sample may hold every row
                model = trained(self.estimator, X[train], self.sample.y[train], self.rng)
                tests.append(_Test(model, X[places], places))
        if not tests:
            raise ValueError("A class has too few rows to be split.")
        return tests

    def _scores(self, tests: Sequence[_Test], pooled: bool = False) -> Scores:
        parts = [verdicts(test.model, test.X, self._labels) for test in tests]
        if pooled:
            return Scores.pooled(parts)
        return Scores.joined([Scores.of(t.places, p) for t, p in zip(tests, parts, strict=True)])

    def _of_tests(self, tests: Sequence[_Test], pooled: bool = False) -> Found:
        """A scorer is averaged over the tests."""
        scores = self._scores(tests, pooled)
        found = {}
        for measure in self.measures:
            if isinstance(measure, Scorer):
                found[measure.name] = Guess(
                    float(np.mean([self._score(measure, t) for t in tests]))
                )
            elif measure is not CAPACITY and (own := measure.estimate(scores, self.sample)):
                found[measure.name] = Guess(
                    own.value, self._rows(own) if measure.bounded else np.nan
                )
        return found

    def _score(self, scorer: Scorer, test: _Test) -> float:
        weights = weights_for(self.sample.y, self.sample.priors)
        own = None if weights is None else weights[test.places]
        return scorer.score(test.model, test.X, self.sample.y[test.places], own)

    def _rows(self, estimate: Estimate) -> float:
        """If the rows' losses were independent."""
        variance = estimate.std_error(self.sample) ** 2
        return effective_rows(estimate.value, variance, 1 / len(self.sample.y))


def _mixed(inside: float, outside: float) -> float:
    return (1 - _OUT_OF_BAG) * inside + _OUT_OF_BAG * outside
