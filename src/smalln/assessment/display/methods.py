"""A paragraph for a paper, which says what was done with this table, and its references."""

from collections.abc import Iterator

from smalln.assessment.display import clinical_methods
from smalln.assessment.display.equation import describe_penalty
from smalln.assessment.display.references import cited_in
from smalln.assessment.display.wording import (
    classes_of,
    cross_validation_of,
    is_corrected,
    shares_of,
)
from smalln.assessment.record import (
    CLEAR_LEVEL,
    RESAMPLES,
    Record,
)
from smalln.classifiers.registry import CLASSIFIERS
from smalln.display.numbers import percent
from smalln.display.sentences import counted, joined
from smalln.migrations import predates_version_0_4
from smalln.resampling.covariates import RIDGE
from smalln.resampling.measures import losses

_TRANSFORMS = {
    "log": "log-transformed (with half the least positive value for a zero, and by the inverse "
    "hyperbolic sine if a feature had negative values)",
    "rank": "replaced by their ranks among the training rows",
}


def methods(result: Record) -> tuple[str, list[str]]:
    parts = [_data, _classifier, _preparation, clinical_methods.baseline, _threshold]
    if result.headline.repeats is None:
        parts += [_earlier_estimates, _signal, _new_rows]
    else:
        parts += [_cross_validation, clinical_methods.decision_curve, _intervals, _signal]
        parts += [clinical_methods.batches, _choice, clinical_methods.subsets]
        parts += [_penalty, clinical_methods.odds_ratios, _forecast, _new_rows]
    sentences = [sentence for part in parts for sentence in part(result)]
    sentences.append(
        f"The analysis used smalln {result.version} with seed {result.seed}, and "
        "scikit-learn (Pedregosa et al. 2011)."
    )
    paragraph = " ".join(sentences)
    return paragraph, cited_in(paragraph)


def _data(result: Record) -> Iterator[str]:
    yield from result.preparation
    rows = result.rows
    groups = f", from {result.groups:,} groups" if result.groups < rows else ""
    had = "then had" if result.preparation else "had"
    yield (
        f"The table {had} {rows:,} rows{classes_of(result.classes)} and "
        f"{counted(result.features, 'feature')}{groups}."
    )
    if result.predictors:
        yield f"The predictors were {joined(result.predictors)}."
    if not groups and result.participants is not None:
        yield "Each row was taken to be an independent case."
    if not result.missing_cells and result.participants is not None:
        yield "No cell of the predictors was missing."
    if result.positive is not None and result.positive_known:
        yield f"The positive class was {result.positive!r}."
    elif result.positive is not None:
        yield f"No class was named as positive; sensitivity refers to {result.positive!r}."
    if result.is_reweighted:
        yield f"The measures were weighted to a population with {shares_of(result.priors)}."


def _classifier(result: Record) -> Iterator[str]:
    rule = result.headline
    name = result.recommended
    measure = result.leading.label
    others = [each.label for each in result.classifiers.values() if each is not rule]
    if result.primary:
        yield f"The {rule.label} classifier was prespecified, and assessed by the {measure}."
    elif not others:
        yield f"The {rule.label} classifier was assessed by the {measure}."
    else:
        rules = result.classifiers.values()
        ranked = [each.label for each in rules if result.measure in each.measures]
        count = counted(len(ranked), "classifier")
        yield f"We compared {count} by the {measure}: {joined(ranked)}."
        yield f"We report the {rule.label} one."
    if rule.estimator:
        yield f"It is the estimator {rule.estimator}."
    else:
        source = CLASSIFIERS[name].source
        sentence = rule.description.rstrip(".")
        sentence = sentence if sentence.startswith("Fisher") else sentence[0].lower() + sentence[1:]
        yield f"Its method is this: {sentence}{f' ({source})' if source else ''}."
    if result.primary and others:
        noun = "classifiers" if len(others) > 1 else "classifier"
        yield (
            f"It was compared with the {joined(others)} {noun} by "
            "paired differences on the same splits, with no adjustment for multiplicity."
        )


def _preparation(result: Record) -> Iterator[str]:
    rule = result.headline
    selection = result.selection
    steps = []
    if rule.reads_given:
        yield "It got the table's columns unchanged, and all its steps were fitted in every split."
        return
    columns = result.categorical_columns
    if columns:
        yield f"Indicators stood for the categories of {counted(columns, 'column')}."
    if result.transform:
        steps.append(f"the features were {_TRANSFORMS[result.transform]}")
    cells = result.missing_cells
    if cells:
        steps.append(f"missing cells ({cells:,} in all) got their feature's mean")
    if not rule.estimator:
        steps.append("the features were standardised")
    if steps:
        yield f"In every fit, by the training rows alone, {joined(steps)}."
    if not selection or (result.added_value and result.recommended == RIDGE.name):
        return
    counts = [f"{each.count:,}" for each in selection.by_count if each.count]
    yield (
        "Within every training set, the features were ranked by their F statistics, and the best "
        f"{counts[0] if len(counts) == 1 else 'k'} were kept (Ambroise and McLachlan 2002)."
    )
    if len(counts) > 1:
        yield (
            f"The number k was chosen from {joined(counts)} by an inner 5-fold cross-validation "
            "(Varma and Simon 2006), which ranked the features again and minimised the smoothed "
            "balanced error of a shrunken linear discriminant (Ledoit and Wolf 2004). On all the "
            f"rows, k was {selection.count:,}."
        )


def _threshold(result: Record) -> Iterator[str]:
    aim = result.aim
    if aim:
        yield (
            f"The threshold was set within every training set for a {aim.measure} of "
            f"{percent(aim.value)}, from the scores of an inner 5-fold cross-validation."
        )
    elif result.threshold is not None:
        yield f"A row was classed as positive from a predicted risk of {result.threshold:g}."
    elif result.headline.estimator:
        yield "Its own predictions were the decisions."
    else:
        equal = result.measure == "balanced_error"
        priors = "the population's" if result.is_reweighted else "the table's"
        yield f"Decisions were for {'equal' if equal else priors} class proportions."


def _cross_validation(result: Record) -> Iterator[str]:
    rule = result.headline
    grouped = ", with each group in one fold" if result.groups < result.rows else ""
    yield (
        f"The whole procedure was validated internally on all {result.rows:,} rows by "
        f"stratified {cross_validation_of(rule)}{grouped}."
    )
    yield "Errors and rates are counts of the held-out decisions, pooled over the folds."
    if "auc" in rule.measures and not (result.batch and result.batch.auc_across_batches):
        pairs = "" if result.positive else " and the pairs of classes (Hand and Till 2001)"
        if result.auc_between_groups is None or predates_version_0_4(result.version):
            yield f"The AUC is the mean over the folds{pairs}."
        elif result.groups >= 2 * rule.folds // (rule.repeats or 1):
            yield f"The AUC compares only rows of different groups, averaged over the folds{pairs}."
        else:
            yield "The AUC compares the held-out scores of rows from different groups."
    if "brier" in rule.measures:
        yield "The Brier score and the calibration are those of the pooled held-out probabilities."
    if "observed_expected" in rule.measures:
        yield clinical_methods.CALIBRATION
    if result.extreme_risks and result.positive is not None:
        yield clinical_methods.EXTREME_RISKS
    sizes = [each.rows_used for each in result.classifiers.values()]
    if result.lead:
        sizes.append(result.lead.rows)
    if min(sizes) < result.rows:
        compared = "the slower classifiers" if result.primary else "the classifiers"
        yield f"To save time, {compared} were compared on a random {min(sizes):,} of the rows."


def _intervals(result: Record) -> Iterator[str]:
    rule = result.headline
    yield (
        "Variances were found from the folds' figures, with the correction for overlapping "
        "training sets of Nadeau and Bengio 2003 (in the form of Bouckaert and Frank 2004)."
    )
    additions = []
    if "auc" in rule.measures:
        additions.append(
            "that of an AUC was at least twice the influence-curve variance (LeDell et al. 2015)"
        )
    if (rule.repeats or 1) > 1:
        additions.append("the variance between the repeats was added")
        additions.append("for the classes' rates so was that between the fits")
    if additions:
        yield f"For a single classifier's figures, {joined(additions)}."
    yield (
        f"The {percent(result.level)} intervals are score intervals (Wilson 1927) for the "
        "effective sample size that the variance implies (Korn and Graubard 1998)."
    )
    if len(result.classifiers) > 1:
        yield "Those of paired differences are t intervals."
    if "calibration_slope" in rule.measures:
        kind = "a profile-likelihood interval (Heinze and Schemper 2002) scaled to that variance"
        if predates_version_0_4(result.version):
            kind = "a t interval"
        yield f"That of the slope is {kind}, widened by how much the fits' scales differ."
    if "observed_expected" in rule.measures:
        yield (
            "The intercept, the logarithm of observed over expected and any net benefit have t "
            "intervals."
        )


def _signal(result: Record) -> Iterator[str]:
    if result.is_coinciding:
        return
    yield (
        "Whether the features carry any signal was tested with 999 permutations of the labels "
        f"(p = {result.p_value:.3f})."
    )


def _choice(result: Record) -> Iterator[str]:
    lead = result.lead
    if lead is None:
        return
    rule = result.headline
    if lead.default is None:
        yield f"The {rule.label} classifier was chosen for its best {result.leading.label}."
    else:
        default = result.classifiers[lead.default].label
        interval = f"{percent(lead.level)} paired interval"
        if lead.level > CLEAR_LEVEL:
            interval += " (after Bonferroni's correction, as no signal was found)"
        yield (
            f"The {default} classifier was the default, to be left only for a lead whose "
            f"{interval} left out zero."
        )
        best = f"The {rule.label} classifier was the best of those with such a lead."
        yield best if is_corrected(result) else "No classifier had such a lead."
    if is_corrected(result):
        labels = [loss.label for name, loss in losses().items() if name in rule.measures]
        doubled = "" if result.signal else ", whose variance was doubled for want of a signal"
        yield (
            f"Its {joined(labels)} were corrected for the optimism of that choice by bootstrap "
            f"bias-corrected cross-validation (Tsamardinos et al. 2018), with {RESAMPLES:,} "
            f"resamples{doubled}; no correction was made in its favour."
        )
        if lead.default is not None:
            yield "Only the resamples in which the default was left were counted."


def _penalty(result: Record) -> Iterator[str]:
    if result.fitted and result.fitted.penalty is not None:
        yield f"On all the rows, {describe_penalty(result.fitted)}."


def _earlier_estimates(result: Record) -> Iterator[str]:
    yield (
        "The estimates, intervals and forecasts came from a learning-curve model, which drew the "
        "results of repeated 5-fold cross-validation towards typical ones, with constants that "
        "were fitted on public data sets."
    )


def _forecast(result: Record) -> Iterator[str]:
    yield (
        "Performance with more rows was extrapolated from the present figure by a learning-curve "
        "model, whose constants were fitted on public data sets and whose gain is bounded by the "
        "theory of small-sample classifiers (Raudys 2001); it assumes the same population and "
        "class proportions."
    )
    if result.target:
        yield "The chance of reaching the target was read from the forecast's uncertainty."


def _new_rows(result: Record) -> Iterator[str]:
    if not result.predicted:
        return
    count = counted(sum(result.predicted.values()), "new row")
    yield f"The classifier was then fitted on all the rows, and applied unchanged to {count}."
    validation = result.validation
    if validation:
        auc = "auc" in validation.measures and result.positive is not None
        yield (
            f"The {validation.rows:,} with labels{classes_of(validation.classes).rstrip(',')} "
            "served for external validation, with score intervals for the rates"
            + (" and the variance of DeLong et al. 1988 for the AUC" if auc else "")
            + "."
        )
        if "calibration_slope" in validation.measures:
            yield from clinical_methods.describe_slope_interval(result.version)
