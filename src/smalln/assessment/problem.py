"""A request applied to a table: the sample, and each classifier with the steps around it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.compose import ColumnTransformer

from smalln.arrays import Floats, Integers
from smalln.assessment.batches import batch_effect
from smalln.assessment.options import AUTO
from smalln.assessment.record import CONFOUNDED, HARMLESS, BatchEffect
from smalln.assessment.request import Request
from smalln.classifiers.entry import Setting
from smalln.classifiers.folds import View
from smalln.classifiers.menu import column_steps, menu, own_entry, picks_by_name
from smalln.classifiers.registry import WITH_BASELINE
from smalln.classifiers.transforms import TRANSFORMS, transformed
from smalln.errors import TableError
from smalln.resampling.covariates import RIDGE, with_covariates
from smalln.resampling.measures import losses
from smalln.resampling.procedure import Procedure, Steps, Training
from smalln.resampling.sample import Sample, sample_of
from smalln.resampling.threshold import RISK, Aim
from smalln.tables.labels.class_names import event_class
from smalln.tables.table import Table, listed

_AUTO_COUNTS = (1, 2, 5, 10, 20, 50, 100, 200, 500)


@dataclass(frozen=True, eq=False)
class Problem:
    """`given` and `originals` are the table's rows and labels as the user passed them.

    If the label was among those columns, only a pipeline that picks columns `by_name` gets them.
    """

    table: Table
    asked: Request
    given: Any = None
    originals: NDArray[Any] | None = None
    by_name: bool = False

    @cached_property
    def request(self) -> Request:
        """What was `asked`, with the headline that a baseline or confounded batches call for."""
        request = self.asked
        if self.whole.strata is not None:
            request = replace(request, measure="auc")
        if not self.whole.covariates:
            return request
        self._check_baseline()
        if request.is_measure_open:
            request = replace(request, measure="auc")
        primary = request.primary or RIDGE.name
        classifiers = tuple(dict.fromkeys([*request.classifiers, primary]))
        return replace(request, primary=primary, classifiers=classifiers)

    @cached_property
    def whole(self) -> Sample:
        is_confounded = self.batch is not None and self.batch.verdict == CONFOUNDED
        strata = self.table.batches if is_confounded else None
        return replace(self._sample, strata=strata, threshold=self.asked.threshold)

    @cached_property
    def batch(self) -> BatchEffect | None:
        column = self.table.layout.batch
        if column is None:
            return None
        asked = self.asked
        return batch_effect(self._sample, self.table.batches, column, asked.level, asked.seed)

    @property
    def is_confounded(self) -> bool:
        return self.batch is not None and self.batch.verdict != HARMLESS

    @cached_property
    def _sample(self) -> Sample:
        return sample_of(self.table, self.asked.priors, self.given)

    @cached_property
    def labels(self) -> NDArray[Any]:
        """Each class's label, as the user wrote it."""
        firsts = np.unique(self.whole.y, return_index=True)[1]
        return (self.table.labels if self.originals is None else self.originals)[firsts]

    @property
    def is_positive_known(self) -> bool:
        """Whether the user or the classes' names say which one a test is meant to find."""
        return bool(self.table.positive or event_class(self.whole.names))

    @property
    def weights(self) -> Floats:
        return self.weights_in(self.whole)

    def weights_in(self, sample: Sample) -> Floats:
        """The priors to decide by: those that classifiers are ranked by, unless a risk is given."""
        leading = losses()[self.request.measure]
        is_free = leading.of_decisions and self.request.threshold is None
        return leading.weights(sample) if is_free else sample.priors

    @property
    def setting(self) -> Setting:
        return Setting.of(self.weights, self.whole.shares, self.whole.covariates)

    @cached_property
    def steps(self) -> Steps:
        request = self.request
        whole = self.whole
        dim = whole.X.shape[1] - len(whole.covariates)
        count = len(whole.names)
        option = request.aim and request.aim.measure.replace(RISK, "threshold")
        if request.aim and count > 2:
            raise TableError(
                f"`{option}` sets a threshold between two classes, but there are "
                f"{count}; set one against the rest with `positive`."
            )
        if request.aim and not self.is_positive_known:
            raise TableError(
                f"`{option}` needs to know which class is to be found, and the names "
                f"{listed(whole.names)} do not tell. Name it with `positive`."
            )
        if request.select == AUTO:
            counts = tuple(dict.fromkeys(min(each, dim) for each in _AUTO_COUNTS))
        elif max(counts := tuple(map(int, request.select)), default=0) > dim:
            raise TableError(
                f"`select` must be from 1 to the table's {dim:,} features; got {max(counts):,}."
            )
        return Steps(request.transform, counts, request.aim and Aim(*request.aim, whole.positive))

    def procedures(self) -> dict[str, Procedure]:
        estimators = self.request.estimators
        entries = menu(self.request.classifiers, estimators) | {
            name: own_entry(name, estimator, self.labels, self._gets_given(estimator))
            for name, estimator in estimators.items()
        }
        procedures = {name: Procedure(entry, self.steps) for name, entry in entries.items()}
        if self.whole.covariates and RIDGE.name in procedures:
            entry = with_covariates(self.steps.counts or None)
            procedures[RIDGE.name] = Procedure(entry, self.steps._replace(counts=()))
        return procedures

    @cached_property
    def prepared(self) -> Floats:
        """All the rows, after a transform that has been learned from all of them."""
        return transformed(self.whole.X, np.ones(len(self.whole.y), bool), self.request.transform)

    @cached_property
    def term_names(self) -> list[str]:
        """The names of the columns of `prepared`, such as log(x)."""
        if self.request.transform is None:
            return self.table.features
        transformer = TRANSFORMS[self.request.transform]().fit(self.whole.X)
        return list(transformer.get_feature_names_out(self.table.features))

    def training(self) -> Training:
        """On all the rows."""
        whole = self.whole
        view = View(self.prepared, np.ones(len(whole.y), dtype=bool), whole.given)
        return Training(view, whole.y, whole.groups, self.setting, self.request.seed)

    @cached_property
    def kept(self) -> Integers | None:
        """The places of the features that are selected on all the rows, the strongest first."""
        if not self.steps.counts:
            return None
        if self.whole.covariates:
            return self.training().kept_by(self.procedures()[str(self.request.primary)])
        return self.training().kept(self.steps.counts)

    @cached_property
    def used(self) -> Integers:
        """The places of the features that the headline classifier needs, in the table's order."""
        if self.kept is None:
            return np.arange(self.whole.X.shape[1])
        return np.union1d(self.kept, self.whole.covariates).astype(np.intp)

    def _check_baseline(self) -> None:
        whole = self.whole
        asked = self.asked
        if len(whole.names) > 2:
            raise TableError(
                f"`baseline` needs two classes, but there are {len(whole.names)}; set one against "
                "the rest with `positive`."
            )
        if len(whole.covariates) == whole.X.shape[1]:
            raise TableError("`baseline` names every feature, so that none is left to add to it.")
        allowed = " or ".join(WITH_BASELINE)
        if asked.primary not in (None, *WITH_BASELINE) or asked.estimators.keys() & WITH_BASELINE:
            raise TableError(
                f"With a `baseline`, the `primary` classifier is the built-in {allowed}, "
                "so that both arms are alike. Others can stand beside it, under other names."
            )

    def _gets_given(self, estimator: Any) -> bool:
        if self.given is None or self.request.select or self.request.transform:
            return False
        steps = column_steps(estimator)
        if self.by_name and not any(map(picks_by_name, steps)):
            return False
        unfit = self.table.layout.unfit
        if steps and (
            reached := [name for name in unfit if any(_may_pass(s, name) for s in steps)]
        ):
            raise TableError(
                f"Your pipeline reads the columns as they are, and so may use {listed(reached)}, "
                "which would be set aside or has a code for missing values. Mend or drop that in "
                "the frame, or name it with `keep`."
            )
        return bool(steps) or not unfit


def _may_pass(step: ColumnTransformer, column: str) -> bool:
    """It surely does not if it names its columns, and drops the rest."""
    picks = [columns for _, transformer, columns in step.transformers if transformer != "drop"]
    dropped = [columns for _, transformer, columns in step.transformers if transformer == "drop"]
    names = [name for columns in picks for name in np.ravel(np.array(columns, dtype=object))]
    if column in names or not all(isinstance(name, str) for name in names):
        return True
    return step.remainder != "drop" and not any(column in np.ravel(columns) for columns in dropped)
