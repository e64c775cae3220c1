"""Each classifier's scores: on all the rows, or if it is slow on a large table's subsample."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from smalln.assessment.problem import Problem
from smalln.classifiers.entry import Classifier
from smalln.resampling.evaluation import Evaluation
from smalln.resampling.fitting import resampled
from smalln.resampling.procedure import Procedure
from smalln.resampling.sample import Sample
from smalln.resampling.scores import Resampled

SHARED_ROWS = 1000  # about; on so many rows of a larger table, all the classifiers are compared


class Fitted(NamedTuple):
    """A classifier's scores on `sample`, and those of its `shrunken` form if it has one."""

    classifier: Classifier
    sample: Sample
    scores: Resampled
    shrunken: Resampled | None = None

    def evaluation(self, level: float) -> Evaluation:
        return Evaluation(self.scores.held_out, self.sample, level, self.scores.n_folds)


class Fits(NamedTuple):
    """By classifier.

    Attributes
    ----------
    own : The scores that its figures come from.
    shared : Its scores on the splits that all share. In a small table these are the same.
    unavailable : Why it has none.
    """

    own: dict[str, Fitted]
    shared: dict[str, Fitted]
    unavailable: dict[str, str]

    def without(self, failures: dict[str, str]) -> Fits:
        return Fits(
            {name: fitted for name, fitted in self.own.items() if name not in failures},
            {name: fitted for name, fitted in self.shared.items() if name not in failures},
            self.unavailable | failures,
        )


@dataclass(frozen=True)
class CrossValidation:
    problem: Problem
    threads: int = 1
    progress: bool = False

    def of_menu(self) -> Fits:
        """A user's estimator gets all the rows, as does one that is sure to be the headline."""
        problem = self.problem
        whole = problem.whole
        menu = problem.procedures()
        subsample = whole.reduced(SHARED_ROWS, problem.request.seed)
        subsampled = [
            name
            for name, procedure in menu.items()
            if (procedure.classifier.subsampled or whole.is_huge)
            and name not in problem.request.estimators
            and name != problem.request.primary
        ]
        if subsample is whole or not subsampled or len(menu) == 1:
            fitted, failures = self._fitted(menu, whole)
            return Fits(fitted, fitted, failures)

        others = [name for name in menu if name not in subsampled]
        on_all_rows, failures = self._fitted(others, whole)
        on_subsample, more_failures = self._fitted(subsampled, subsample)
        compared, last_failures = self._fitted(on_all_rows, subsample, folds_only=True)
        best_fits = on_all_rows | on_subsample
        shared = compared | on_subsample
        fits = Fits(
            {name: best_fits[name] for name in menu if name in best_fits},
            {name: shared[name] for name in menu if name in shared},
            {},
        )
        return fits.without(failures | more_failures | last_failures)

    def completed(self, fits: Fits, name: str) -> Fits:
        """With this classifier measured on all the rows, or else unavailable."""
        if fits.own[name].sample is self.problem.whole:
            return fits
        fitted, failures = self._fitted([name], self.problem.whole)
        return fits._replace(own=fits.own | fitted).without(failures)

    def _fitted(
        self, names: Iterable[str], sample: Sample, folds_only: bool = False
    ) -> tuple[dict[str, Fitted], dict[str, str]]:
        """Those that could be fitted, and why each of the others could not."""
        menu = self.problem.procedures()
        procedures = {name: menu[name] for name in names}
        twins = {
            name: Procedure(classifier.shrunken, steps)
            for name, (classifier, steps) in procedures.items()
            if classifier.shrunken is not None and not folds_only
        }
        batch = list(dict.fromkeys([*procedures.values(), *twins.values()]))
        outcomes = resampled(
            sample,
            batch,
            priors=self.problem.weights,
            seed=self.problem.request.seed,
            threads=self.threads,
            progress=self.progress,
            folds_only=folds_only,
        )
        by_procedure = dict(zip(batch, outcomes, strict=True))
        fitted = {}
        failures = {}
        for name, procedure in procedures.items():
            scores = by_procedure[procedure]
            if isinstance(scores, str):
                failures[name] = scores
                continue
            twin = by_procedure[twins[name]] if name in twins else None
            shrunken = twin if isinstance(twin, Resampled) else None
            fitted[name] = Fitted(procedure.classifier, sample, scores, shrunken)
        return fitted, failures
