"""The sentences of a methods paragraph on calibration, use, a baseline, batches and subsets."""

from collections.abc import Iterator

from smalln.assessment.display.clinical_wording import covariates_of
from smalln.assessment.record import COINCIDING, CONFOUNDED, Record
from smalln.display.sentences import joined
from smalln.migrations import predates_version_0_4
from smalln.resampling.covariates import RIDGE

CALIBRATION = (
    "Calibration was described by the slope (Cox 1958; with the penalty of Firth 1993), the "
    "intercept with the log odds as an offset, the ratio of observed to expected events, and a "
    "restricted cubic spline of the log odds (Van Calster et al. 2019)."
)
DECISION_CURVE = (
    "The net benefit was compared with that of treating all and treating none, by a decision curve "
    "(Vickers and Elkin 2006)."
)
EXTREME_RISKS = (
    "Risks of 0 or 1 were excluded from the slope, the intercept and the spline, which need log "
    "odds (Harrell 2015), and were kept in every other measure."
)
POOLING = {
    "random_effects": "The sites' figures were pooled by random-effects meta-analysis (Debray et "
    "al. 2019), on the logit scale for the AUC and proportions and the log scale for observed over "
    "expected, with unpenalised slopes, REML and the intervals of Knapp and Hartung 2003. From "
    "three sites up, a prediction interval used the same t distribution.",
    "weighted_mean": "The sites' figures were averaged by their rows, with a t interval from the "
    "variance between the sites, or that within them if it was larger.",
}


def describe_slope_interval(version: str) -> Iterator[str]:
    """Yield the sentence on a fixed model's calibration slope, in a result of `version`."""
    if not predates_version_0_4(version):
        yield (
            "The slope's interval in the validation sample is from the profile penalised "
            "likelihood (Heinze and Schemper 2002), widened by the design effect of any groups or "
            "weights."
        )


def decision_curve(result: Record) -> Iterator[str]:
    if result.threshold is not None:
        yield DECISION_CURVE


def baseline(result: Record) -> Iterator[str]:
    added = result.added_value
    if added is None:
        return
    yield (
        f"The baseline was {covariates_of(added.covariates)}, which were in every fit, unpenalised."
    )
    if result.fitted and result.recommended == RIDGE.name:
        tuned = "The ridge penalty on the other features was"
        if result.selection:
            counts = joined([f"{each.count:,}" for each in result.selection.by_count])
            tuned = (
                "The other features were ranked by the score test of adding each to the baseline. "
                f"Their number, from {counts}, and their ridge penalty were"
            )
        again = ", which ranked them again (Varma and Simon 2006)" if result.selection else ""
        yield (
            f"{tuned} chosen by the deviance in an inner 5-fold cross-validation{again}; none of "
            "them was kept unless that gained over one standard error."
        )
    yield (
        "Logistic regression on the baseline alone was assessed on the same folds, and the two "
        "were compared by their paired differences in the AUC, the Brier score and the net benefit."
    )
    yield "The test for a signal was also made on the baseline alone, with Bonferroni's correction."


def batches(result: Record) -> Iterator[str]:
    batch = result.batch
    if batch is None:
        return
    yield (
        f"The batch ({batch.column!r}) was no feature; by itself it had a cross-validated AUC of "
        f"{batch.auc.estimate:.2f} (permutation test, p = {batch.p_value:.3f})."
    )
    if batch.verdict == CONFOUNDED:
        yield (
            "As it predicted the class, the AUC was that of the pairs of rows from one batch and "
            "one fold, pooled over the folds, and labels were permuted within the batches. The "
            "other measures are confounded with the batch."
        )
    if batch.verdict == COINCIDING:
        yield "It coincided with the class, so all the measures are confounded with it."


def subsets(result: Record) -> Iterator[str]:
    if result.subgroups:
        yield (
            f"The held-out scores were also evaluated in each subgroup by {result.by!r}, with the "
            "AUC from the pairs of its rows that shared a fold."
        )
    if result.sites and result.across_sites:
        yield (
            f"Each of the {len(result.sites)} sites ({result.site!r}, which was no feature) was "
            "left out in turn, and the procedure was fitted on the others (Steyerberg and Harrell "
            "2016)."
        )
        yield POOLING[result.across_sites.method]


def odds_ratios(result: Record) -> Iterator[str]:
    ratios = result.odds_ratios
    if ratios is None:
        return
    penalty = (
        "the penalty of Firth 1993, as the classes separated" if ratios.firth else "no penalty"
    )
    intervals = "Wald's intervals"
    is_grouped = result.groups < result.rows
    if ratios.interval_method == "profile":
        intervals = "profile penalised-likelihood intervals (Heinze and Schemper 2002)"
        intervals += ", widened by the groups' design effect" if is_grouped else ""
    elif is_grouped:
        intervals += " from the larger of the model's and the groups' sandwich variance"
    if result.selection:
        intervals = "no intervals, as the features were selected"
    yield (
        f"Odds ratios are from logistic regression on all the rows with {penalty}, and have "
        f"{intervals}."
    )
