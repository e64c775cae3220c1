"""A classifier with the steps around it, all of which are learned from one training set."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from smalln.arrays import Flags, Floats, Integers
from smalln.classifiers.entry import Classifier, Setting
from smalln.classifiers.folds import Fold, View
from smalln.classifiers.nested import nested_scores
from smalln.classifiers.preparation import Standardiser, strongest
from smalln.classifiers.training import Verdicts
from smalln.resampling.splits import inner_sets
from smalln.resampling.threshold import RISK, Aim, ranking_of
from smalln.streams import stream

_BLUR = 0.5  # of the margins' typical size: a row this near the boundary is part of an error


class Steps(NamedTuple):
    """A transform's name, the numbers of features to choose among, and a threshold's aim."""

    transform: str | None = None
    counts: tuple[int, ...] = ()
    aim: Aim | None = None


class Procedure(NamedTuple):
    classifier: Classifier
    steps: Steps = Steps()


class Training:
    """One training set of transformed rows, with the work that its procedures share.

    The number of features and the threshold are found by cross-validation within it, in which the
    features are ranked again. `scaled` are its training rows, filled in, if those are at hand.
    """

    def __init__(
        self,
        view: View,
        y: Integers,
        groups: Integers,
        setting: Setting,
        seed: int,
        scaled: Floats | None = None,
    ) -> None:
        self._view, self._y, self._groups = view, y, groups
        self._setting, self._seed, self._given_scaled = setting, seed, scaled
        self._folds: dict[int | None, Fold] = {}
        self._counts: dict[tuple[int, ...], int] = {}

    def verdicts(self, procedure: Procedure, asked: Flags) -> tuple[Verdicts, int]:
        """On the view's `asked` rows; and the number of features that reached the last step."""
        classifier, steps = procedure
        fold = self._fold(self._count(steps.counts))
        verdicts, features = classifier.verdicts(fold, self._setting, self._seed, asked)
        if steps.aim is None:
            return verdicts, features
        return steps.aim.decided(verdicts, self.threshold(procedure)), features

    def kept(self, counts: tuple[int, ...]) -> Integers:
        """The places of the chosen features, the strongest first. They are no covariates."""
        return self._order[: self._count(counts)]

    def columns(self, counts: tuple[int, ...]) -> Integers:
        """The places of the chosen features and the covariates, in the table's order."""
        return self.with_covariates(self.kept(counts))

    def kept_by(self, procedure: Procedure) -> Integers | None:
        """As `kept`, whichever of its steps selects. None if none does."""
        classifier, steps = procedure
        if classifier.selects:
            model = classifier.fitted(self._fold(None), self._setting, self._seed)
            return np.array(model.kept_)
        return self.kept(steps.counts).copy() if steps.counts else None

    def with_covariates(self, places: Integers) -> Integers:
        return np.union1d(places, self._setting.covariates).astype(np.intp)

    def threshold(self, procedure: Procedure) -> float:
        """Rows too few to be split are scored by their own fit."""
        classifier, (_, counts, aim) = procedure
        assert aim is not None
        if aim.measure == RISK:
            return aim.value

        def scores(part: Training, held_out: bool) -> Floats:
            fold = part._fold(self._count(counts))
            asked = part._view.train != held_out
            verdicts, _ = classifier.verdicts(fold, self._setting, self._seed, asked)
            return np.asarray(ranking_of(verdicts)[part._y[asked] == aim.held, aim.positive])

        found = np.concatenate([[], *(scores(part, held_out=True) for part in self._inner)])
        return aim.threshold(found if len(found) else scores(self, held_out=False))

    def _fold(self, count: int | None) -> Fold:
        if count not in self._folds:
            view = self._view
            if count is not None:
                view = View(view.X[:, self.with_covariates(self._order[:count])], view.train)
            priors = np.array(self._setting.priors)
            self._folds[count] = Fold(view, self._y, priors, self._groups)
        return self._folds[count]

    @cached_property
    def _scaled(self) -> Floats:
        if self._given_scaled is not None:
            return self._given_scaled
        rows = self._view.X[self._view.train]
        return Standardiser().fit(rows).with_constants(rows)

    @cached_property
    def _order(self) -> Integers:
        order = strongest(self._scaled, self._y[self._view.train], self._view.X.shape[1])
        return np.asarray(order[~np.isin(order, self._setting.covariates)])

    @cached_property
    def _inner(self) -> list[Training]:
        view, train = self._view, self._view.train
        X, y, given = (
            view.X[train],
            self._y[train],
            None if view.given is None else view.given[train],
        )
        groups = np.unique(self._groups[train], return_inverse=True)[1]
        return [
            Training(View(X, own, given), y, groups, self._setting, self._seed, self._scaled[own])
            for own in inner_sets(y, groups, stream(self._seed, "inner folds"))
        ]

    def _count(self, counts: tuple[int, ...]) -> int | None:
        """That which suits the regularised discriminant best; of equal ones, the least.

        Each classifier's own search would cost it some fifty fits in place of one.
        """
        if len(counts) < 2 or not self._inner:
            return counts[0] if counts else None
        if counts not in self._counts:
            losses = self._inner_losses(counts)
            self._counts[counts] = counts[int(np.round(losses, 9).argmin())]
        return self._counts[counts]

    def _inner_losses(self, counts: tuple[int, ...]) -> Floats:
        """The balanced error at each count, smoothed, since few rows would leave many ties."""
        margins = np.hstack([part._margins(counts) for part in self._inner])
        y = np.concatenate([part._y[~part._view.train] for part in self._inner])
        blurs = _BLUR * np.median(np.abs(margins), axis=1, keepdims=True) + 1e-12
        return np.asarray((ndtr(-margins / blurs) / np.bincount(y)[y]).sum(axis=1))

    def _margins(self, counts: tuple[int, ...]) -> Floats:
        """(counts, held-out rows). The lead of each row's own class."""
        train = self._view.train
        covariates = self._setting.covariates
        X = self._view.X[:, [*covariates, *self._order[: counts[-1]].tolist()]]
        Z = Standardiser().fit(X[train]).with_constants(X)
        sizes = [len(covariates) + count for count in counts]
        scores = np.array(list(nested_scores(Z[train], self._y[train], Z[~train], sizes)))
        is_own = np.eye(scores.shape[2], dtype=bool)[self._y[~train]]
        return np.asarray(scores[:, is_own] - np.where(is_own, -np.inf, scores).max(axis=2))
