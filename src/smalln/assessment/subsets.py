"""The headline classifier's measures in each subgroup, and at each site that a fit left out."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from smalln.arrays import Flags
from smalln.assessment.problem import Problem
from smalln.assessment.record import Subset
from smalln.classifiers.entry import Setting
from smalln.classifiers.folds import View
from smalln.classifiers.training import failure
from smalln.classifiers.transforms import transformed
from smalln.errors import TableError
from smalln.resampling.evaluation import Evaluation
from smalln.resampling.procedure import Procedure, Training
from smalln.resampling.sample import LEAST_ROWS
from smalln.resampling.scores import Scores


def split_by(evaluation: Evaluation, levels: NDArray[np.str_]) -> dict[str, Evaluation]:
    """A row with an empty level is in none."""
    return {name: evaluation.only(levels == name) for name in sorted(set(levels.tolist()) - {""})}


def described(parts: Mapping[str, Evaluation]) -> dict[str, Subset]:
    """The figures of a few rows would be those rows' own scores, so such a part gets none."""
    subsets = {}
    for name, part in parts.items():
        sample = part.sample
        rows = len(sample.y)
        subsets[name] = Subset(
            rows=rows,
            events=int(sample.sizes[sample.positive]) if len(sample.names) == 2 else None,
            classes=sample.by_class(sample.sizes),
            measures=part.measures() if rows >= LEAST_ROWS else {},
        )
    return subsets


def left_out(problem: Problem, procedure: Procedure) -> tuple[dict[str, Evaluation], list[str]]:
    """Each site, as judged by a fit on the others; and warnings of those that could not be."""
    whole = problem.whole
    sites = problem.table.sites
    evaluations = {}
    warnings = []
    for name in sorted(set(sites.tolist())):
        tested = sites == name
        train = ~np.isin(whole.groups, whole.groups[tested])  # a subject may be at two sites
        if np.bincount(whole.y[train], minlength=len(whole.names)).min() < 2:
            warnings.append(
                f"The site {name!r} could not be left out, since the others have under 2 rows of a "
                "class. Where a class comes from one site, the table cannot tell the two apart."
            )
            continue
        scores = _scores(problem, procedure, train, tested)
        evaluations[name] = Evaluation(scores, whole.only(tested), problem.request.level)
    return evaluations, warnings


def _scores(problem: Problem, procedure: Procedure, train: Flags, tested: Flags) -> Scores:
    """The fit knows nothing of the tested site, and so not its share of events either."""
    whole = problem.whole
    others = whole.only(train)
    weights = problem.weights_in(others)
    X = transformed(whole.X, train, problem.request.transform)
    setting = Setting.of(weights, others.shares, whole.covariates)
    view = View(X, train, whole.given)
    training = Training(view, whole.y, whole.groups, setting, problem.request.seed)
    try:
        verdicts, _ = training.verdicts(procedure, tested)
    except Exception as error:  # a user's estimator may raise anything
        raise TableError(f"A fit without one `site` failed. {failure(error).private}") from error
    if procedure.classifier.follows_priors:
        verdicts = verdicts.moved(others.priors / weights)
    return Scores.pooled([verdicts])
