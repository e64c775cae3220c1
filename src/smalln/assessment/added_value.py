"""What the other features add to a baseline of covariates, on the same folds."""

from collections.abc import Mapping
from dataclasses import replace

from smalln.assessment.cross_validation import Fitted
from smalln.assessment.problem import Problem
from smalln.assessment.record import AddedValue, Figures
from smalln.errors import TableError
from smalln.remarks import privately
from smalln.resampling.covariates import with_covariates
from smalln.resampling.evaluation import Estimated, Evaluation
from smalln.resampling.fitting import resampled
from smalln.resampling.procedure import Procedure

_COMPARED = ("auc", "brier", "net_benefit")


def added_value(problem: Problem, headline: Fitted) -> AddedValue:
    """Without a `threshold`, the net benefit is compared where the risk equals the prevalence."""
    request = problem.request
    whole = problem.whole
    covariates = list(whole.covariates)
    alone = replace(whole, X=whole.X[:, covariates], covariates=tuple(range(len(covariates))))
    procedure = Procedure(with_covariates(()), problem.steps._replace(counts=()))
    [scores] = resampled(
        alone, [procedure], priors=problem.weights, seed=request.seed, folds_only=True
    )
    if isinstance(scores, str):
        raise TableError(f"The `baseline` alone could not be assessed. {privately(scores)}")

    threshold = request.threshold or float(whole.priors[whole.positive])
    sample = replace(whole, threshold=threshold)
    baseline = Evaluation(scores.held_out, sample, request.level, scores.n_folds)
    with_rest = replace(
        baseline, scores=headline.scores.held_out, is_unsteady=bool(problem.steps.counts)
    )
    differences = with_rest.less(baseline, _COMPARED)
    return AddedValue(
        covariates=problem.table.layout.columns_of(covariates),
        others=whole.X.shape[1] - len(covariates),
        threshold=threshold,
        baseline=Figures(baseline.measures()),
        with_rest=Figures(with_rest.measures()),
        differences=differences,
        gain=_is_gain(differences, problem),
        baseline_curve=baseline.decision_curve(),
    )


def _is_gain(differences: Mapping[str, Estimated], problem: Problem) -> bool:
    """Features that show only a confounded batch would gain in all but the AUC within batches."""
    ranks_better = differences["auc"].interval[0] > 0
    if problem.is_confounded:
        return ranks_better and problem.whole.strata is not None
    return ranks_better or differences["brier"].interval[1] < 0
