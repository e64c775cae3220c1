"""What selection kept, how stable that is, and what selecting on all the rows would claim."""

from dataclasses import replace
from typing import Any

import numpy as np

from smalln.assessment.cross_validation import Fitted
from smalln.assessment.problem import Problem
from smalln.assessment.record import FeatureCount, KeptFeature, Selection
from smalln.resampling.evaluation import Estimated, Evaluation
from smalln.resampling.fitting import resampled
from smalln.resampling.measures import losses
from smalln.resampling.procedure import Procedure
from smalln.resampling.sample import Sample
from smalln.resampling.scores import Resampled

_RUNNERS_UP = 20


def signature(problem: Problem, headline: Fitted, threads: int) -> Selection:
    """The shares are those of the cross-validation's fits, and the losses the `headline`'s."""
    assert problem.kept is not None
    sample = headline.sample
    kept = problem.kept
    steps = problem.steps
    fits = headline.scores.kept
    shares = np.bincount(np.concatenate(fits), minlength=sample.X.shape[1]) / len(fits)
    ranked = np.argsort(-shares, kind="stable")
    others = ranked[~np.isin(ranked, kept) & (shares[ranked] > 0)][:_RUNNERS_UP]

    def listed(places: Any) -> list[KeptFeature]:
        return [KeptFeature(problem.table.features[p], float(shares[p])) for p in places]

    def scores(rows: Sample, *variants: Any) -> list[Resampled | str]:
        procedures = [Procedure(headline.classifier, each) for each in variants]
        options = {"priors": problem.weights, "seed": problem.request.seed, "threads": threads}
        return resampled(rows, procedures, folds_only=True, **options)  # type: ignore[arg-type]

    def share_of(count: int) -> float:
        return float(np.mean([len(each) == count for each in fits]))

    if sample.covariates:  # the added value says what the features are worth
        counts = [FeatureCount(count, share_of(count), {}, {}) for count in (0, *steps.counts)]
        return Selection(len(kept), listed(kept), listed(others), len(fits), counts)

    honest = scores(sample, *(steps._replace(counts=(count,)) for count in steps.counts))
    order = problem.training().kept(steps.counts[-1:])
    by_count = []
    for count, inside in zip(steps.counts, honest, strict=True):
        picked = replace(sample, X=sample.X[:, np.sort(order[:count])])
        [beforehand] = scores(picked, steps._replace(counts=()))
        by_count.append(
            FeatureCount(
                count,
                share=share_of(count),
                inside=_losses(inside, sample, problem.request.level),
                on_all_rows=_losses(beforehand, sample, problem.request.level),
            )
        )
    return Selection(len(kept), listed(kept), listed(others), len(fits), by_count)


def _losses(scores: Resampled | str, sample: Sample, level: float) -> dict[str, Estimated]:
    """Those that it gives, as cross-validation measured them. A classifier that failed has none."""
    if isinstance(scores, str):
        return {}
    return Evaluation(scores.held_out, sample, level, scores.n_folds).measures(losses())
