"""The answers in sentences that can go into a paper. The terminal and the page both show these."""

from collections.abc import Iterable, Iterator
from decimal import Decimal

import numpy as np

from smalln.assessment.display import clinical_wording, complexity, phrases
from smalln.assessment.display.phrases import Figures, stated
from smalln.assessment.display.tabulation import auc_remarks, later_points
from smalln.assessment.record import (
    MeasureAssessment,
    Record,
    RuleAssessment,
    Target,
    are_reweighted,
)
from smalln.display.numbers import percent, printed_gap, with_unit, written
from smalln.display.sentences import counted, joined
from smalln.resampling.measures import MEASURES, Loss, losses

_NAMED, _STEADY = 10, 0.8  # the features that are listed; the share of fits of a steady one

# With more features than that, a study selects some, of which so many are supposed to matter.
_MOST_PREDICTORS = 200
_SUPPOSED = 10
_FEW_FOUND = 0.1  # a sensitivity below which the error is only that of naming no case


def overview(result: Record) -> str:
    counts = result.classes
    rows = result.rows
    text = f"{rows:,} rows{classes_of(counts)} and {counted(result.features, 'feature')}."
    if result.is_reweighted:
        text += f" The figures are for a population with {shares_of(result.priors)}."
    return text


def classes_of(counts: dict[str, int]) -> str:
    """What follows a number of rows."""
    if len(counts) <= 5:
        return f" ({joined([f'{count:,} {label!r}' for label, count in counts.items()])})"
    least = min(counts.values())
    most = max(counts.values())
    return f" in {len(counts)} classes of {f'{least:,} to ' if least < most else ''}{most:,},"


def shares_of(priors: dict[str, float]) -> str:
    if max(priors.values()) - min(priors.values()) < 1e-9:
        return "equal classes"
    return joined([f"{written(prior)} {label!r}" for label, prior in priors.items()])


def summary(result: Record) -> list[tuple[str, str]]:
    """Each question, and its answer."""
    rule = result.headline
    measure = losses()["auc"] if _finds_few(result) else result.leading
    within = " within the batches" if result.batch and result.batch.auc_across_batches else ""
    sought = repr(result.positive) if result.positive_known else "each class"
    answers: dict[str, Iterable[str]] = {
        f"What is the true {measure.label}{within}?": _truth(result, rule, measure),
        "Do the other features add to the baseline?": clinical_wording.added_value(result),
        f"How well does it find {sought}?": _detection(result, rule),
        "Is it useful?": clinical_wording.usefulness(result),
        "Does it hold in each subgroup?": clinical_wording.subgroups(result),
        "Does it hold at another site?": clinical_wording.sites(result),
        "Which classifier?": [f"The {rule.label} classifier. {result.reason}"],
        "Which features?": _signature(result, measure),
        "How many features?": complexity.feature_count(result),
        "How large a tree?": complexity.tree(result),
        "What would more rows buy?": _more_rows(result, rule.measures[measure.name], measure),
        "What about the new rows?": _new_rows(result, measure),
    }
    said = ((question, " ".join(sentences)) for question, sentences in answers.items())
    return [(question, answer) for question, answer in said if answer]


def _finds_few(result: Record) -> bool:
    """Whether the default threshold finds almost no case of a positive minority class."""
    measures = result.headline.measures
    if result.aim or result.threshold or not measures.keys() >= {"auc", "sensitivity"}:
        return False
    is_minority = result.priors[str(result.positive)] < 0.5
    return is_minority and measures["sensitivity"].estimate < _FEW_FOUND


def plan_command(result: Record) -> str:
    """`smalln plan` with this pilot's estimates, if it shows a signal in two classes."""
    measures = result.headline.measures
    auc = measures["auc"].estimate if "auc" in measures else 0
    if not result.positive or not result.signal or auc < 0.55 or result.added_value:
        return ""
    prevalence = result.priors[result.positive]
    features = result.features
    command = f"smalln plan --auc {min(auc, 0.99):.2f} --prevalence {prevalence:.3g}"
    if features <= _MOST_PREDICTORS:
        return f"{command} --predictors {features}"
    return f"{command} --predictors {features} --informative {_SUPPOSED}" if auc >= 0.6 else ""


def plan_title(result: Record) -> str:
    """The number of features that selection keeps is no estimate of how many matter."""
    title = "To plan a new study from these estimates"
    if result.features <= _MOST_PREDICTORS:
        return title
    return f"{title}, supposing that {_SUPPOSED} features matter"


def _truth(result: Record, rule: RuleAssessment, measure: Loss) -> Iterator[str]:
    yield from clinical_wording.batches(result)
    if not result.signal and not result.is_coinciding:
        yield (
            f"The test found no signal at this size (permutation test, p = {result.p_value:.3f})"
            ". That does not show that there is none."
        )
    figure = stated(rule.measures, measure.name, result.level)
    yield f"On new cases, the {rule.label} classifier's {measure.label} is about {figure}."
    figures = rule.measures[measure.name]
    yield from _how_measured(result, rule, measure)
    if measure.of_pairs:
        yield from auc_remarks(result, [figures])
    priors = np.array([*result.priors.values()])
    chance = written(measure.shown(measure.baseline(priors)), measure)
    likeliest = "likelier" if len(priors) == 2 else "likeliest"
    yield measure.baseline_words.format(value=chance, likeliest=likeliest)
    assert figures.training is not None  # every loss has one
    training = written(figures.training, measure)
    optimism = _gain(figures.estimate, figures.training, measure)
    side = "high" if measure.is_higher_better else "low"
    verdict = f"{with_unit(optimism, measure)} too {side}" if optimism > 0 else f"no {side}er"
    yield (
        f"The training {measure.label}, on the rows that it was fitted to, is {training}, which is "
        f"{verdict}."
    )
    if result.positive is None:
        errors = {label: point.error for label, point in rule.class_errors.items()}
        missed = [f"{written(errors[n])} of {n!r}" for n in sorted(errors, key=errors.__getitem__)]
        misses = joined(missed) if len(missed) <= 3 else f"from {missed[0]} to {missed[-1]}"
        yield f"It misses {misses}."


def cross_validation_of(rule: RuleAssessment) -> str:
    repeats = rule.repeats or 1
    name = f"{rule.folds // repeats}-fold cross-validation"
    return name if repeats == 1 else f"{name}, repeated {repeats} times"


def _how_measured(result: Record, rule: RuleAssessment, measure: Loss) -> Iterator[str]:
    figures = rule.measures[measure.name]
    if figures.uncorrected is None:
        yield f"That is not as measured: smalln {result.version} estimated it by a model."
        return
    method = cross_validation_of(rule)
    if not is_corrected(result):
        yield f"That was measured by {method}."
        return
    measured = written(figures.uncorrected, measure)
    correction = _gain(figures.estimate, figures.uncorrected, measure)
    effect = "leaves that as it is"
    if correction > 0:
        verb = "takes off" if measure.is_higher_better else "adds"
        effect = f"{verb} {with_unit(correction, measure)}"
    yield (
        f"It measured {measured} in {method}; the correction for its having been chosen {effect}."
    )


def is_corrected(result: Record) -> bool:
    """Whether the headline classifier was picked for its scores."""
    return result.lead is not None and result.lead.default != result.recommended


def _gain(before: float, after: float, measure: Loss) -> Decimal:
    """By how much the second figure is the better one, as both are printed."""
    better = written(after, measure)
    worse = written(before, measure)
    return printed_gap(better, worse) if measure.is_higher_better else printed_gap(worse, better)


def _detection(result: Record, rule: RuleAssessment) -> Iterator[str]:
    if result.positive is None:
        return
    cut = result.fitted.threshold if result.fitted else None
    aim = result.aim
    measures = rule.measures
    value = ""
    if result.threshold is not None:
        value = f"a probability of {result.threshold:g}"
    elif cut and cut.probability is not None and 0.001 < cut.probability < 0.999:
        value = f"a probability of {written(cut.probability, MEASURES['brier'])}"
    elif cut and aim:
        value = f"a score of {cut.score:.3g}"
    if aim:
        yield (
            f"The threshold is set for a {aim.measure} of {percent(aim.value)}"
            + (f"; on all the rows it is {value}" if value else "")
            + "."
        )
    rates = _rates(result, measures)
    if value and not aim and result.positive_known:
        yield f"With the threshold at {value}, {rates[0].lower()}{rates[1:]}"
    else:
        yield rates
    if _finds_few(result):
        prevalence = result.priors[result.positive]
        yield (
            "So it finds almost no cases, and its error says little. Set the option named "
            f"threshold to the risk at which you would act, such as {prevalence:.1g}, which is the "
            "prevalence."
        )
    events = None if result.is_reweighted else result.classes[result.positive]
    always = result.threshold is not None
    yield from phrases.calibration(measures, events, result.extreme_risks, always)
    if result.is_confounded:
        yield "These figures are confounded with the batch."
    if is_corrected(result):
        yield "These figures are as measured, with no correction for the choice."


def _rates(result: Record, measures: Figures) -> str:
    """By the classes' names, where it is not known which of them is the event."""
    sensitivity = stated(measures, "sensitivity")
    specificity = stated(measures, "specificity")
    if result.positive_known:
        return f"Its sensitivity is {sensitivity} and its specificity {specificity}."
    [other] = result.classes.keys() - {result.positive}
    return f"It finds {sensitivity} of {result.positive!r} and {specificity} of {other!r}."


def _signature(result: Record, measure: Loss) -> Iterator[str]:
    selection = result.selection
    if not selection:
        return
    count = selection.count
    features = selection.features
    tried = selection.by_count
    names = [f"{each.name!r} ({each.share:.0%})" for each in features[:_NAMED]]
    if not count:
        empty = next(each.share for each in tried if not each.count)
        yield (
            f"None beside the baseline. Nor did {empty:.0%} of the {selection.fits} fits keep any."
        )
        return
    if count > _NAMED:
        names.append(f"{count - _NAMED:,} more")
    offered = result.added_value.others if result.added_value else result.features
    yield (
        f"On all the rows, selection keeps {count:,} of the {offered:,}. With the share "
        f"of {selection.fits} fits that kept each, the strongest first: {joined(names)}."
    )
    if result.is_confounded:
        yield "They may differ only between the batches."
    elif result.added_value and not result.added_value.gain:
        yield "Without a gain, this list may be no more than noise."
    elif not result.signal:
        yield "Without a signal, this list may be no more than noise, however steady it looks."
    elif count > _NAMED:
        steady = sum(each.share >= _STEADY for each in features)
        yield f"In {_STEADY:.0%} of the fits or more, {steady:,} of them were kept."
    tried = [e for e in tried if measure.name in e.inside.keys() & e.on_all_rows]
    if not tried:
        return
    values = [written(each.inside[measure.name].estimate, measure) for each in tried]
    counts = joined([f"{each.count:,}" for each in tried])
    yield f"Keeping {counts}, the cross-validated {measure.label} is {joined(values)}."
    best = min(tried, key=lambda e: measure.shown(e.on_all_rows[measure.name].estimate))
    yield (
        f"Selecting on all the rows before cross-validating, which is a common mistake, would have "
        f"claimed {written(best.on_all_rows[measure.name].estimate, measure)} with "
        f"{best.count:,}."
    )


def _more_rows(result: Record, figures: MeasureAssessment, measure: Loss) -> Iterator[str]:
    if result.is_coinciding:
        yield "Nothing, unless they put different classes in one batch."
        return
    two, four, ten = later_points(figures, result.rows)
    gains = [_gain(figures.estimate, point.estimate, measure) for point in (two, four, ten)]
    if not result.signal and not any(gains):
        yield "No gain can be promised. More rows might reveal a weak signal, or none."
    elif any(gains):
        yield (
            f"About {with_unit(gains[0], measure)} at twice the rows, {gains[1]} at four times and "
            f"{gains[2]} at ten times."
        )
        if min(gains) < 0:
            worsens = "falls" if measure.is_higher_better else "rises"
            yield f"Below 0, the {measure.label} {worsens}."
    else:
        yield "Next to nothing, even at ten times the rows."
    asked = [point for point in figures.forecast or [] if point.rows in result.at]
    points = asked or ([four] if result.signal else [])
    if points:
        later = [f"{stated({measure.name: p}, measure.name)} with {p.rows:,} rows" for p in points]
        yield f"The {measure.label} would be about {joined(later)}."
    yield from _target(result)


def _target(result: Record) -> Iterator[str]:
    target = result.target
    if target is None:
        return
    measure = losses()[target.measure]
    value = percent(target.value) if measure.percent else f"{target.value:g}"
    article = "An" if measure.label[0] in "aeiouA" else "A"
    yield f"{article} {measure.label} of {value} {_reach(result, target)}."
    words = {c.rows: _chance(c.chance) for c in target.chances}
    if len(words) > 1 and len(set(words.values())) == 1:
        chances = f"{words[max(words)]} at every size up to {max(words):,}"
    else:
        chances = joined([f"{chance} at {size:,}" for size, chance in words.items()])
    yield f"The chance of reaching it is {chances} rows."


def _reach(result: Record, target: Target) -> str:
    """Each size is named by its chance, so that the list of chances cannot contradict it."""
    first, last = target.rows
    even = target.even
    farthest = target.farthest
    rows = result.rows
    if first is None:
        return f"has less than one chance in four, even with {farthest:,} rows"
    if last == rows:
        return "is probably reached already"
    if even is not None and even > rows:
        label, count = min(result.classes.items(), key=lambda pair: pair[1])
        start = (
            f"would take about {even:,} rows, {round(even * count / rows):,} of them {label!r}, "
            "for an even chance"
        )
    elif first == rows:
        start = "may be reached already"
    else:
        start = f"would take about {first:,} rows for one chance in four"
    if last is not None:
        return f"{start}, and {last:,} rows would give three chances in four"
    return f"{start}; no size up to {farthest:,} gives three chances in four"


def _chance(value: float) -> str:
    return "under 1%" if value < 0.01 else "over 99%" if value > 0.99 else f"{value:.0%}"


def _new_rows(result: Record, measure: Loss) -> Iterator[str]:
    counts = result.predicted
    if not counts:
        return
    classes = joined([f"{count:,} as {label!r}" for label, count in counts.items() if count])
    yield f"Of {counted(sum(counts.values()), 'new row')}, it classes {classes}."
    validation = result.validation
    if not validation:
        yield "Without new rows that have labels, the predictions cannot be checked."
        return
    measures = validation.measures
    first = measure.name if measure.name in measures else "error"
    yield (
        f"In an external validation on the {validation.rows:,} with labels"
        f"{classes_of(validation.classes).rstrip(',')}, its {MEASURES[first].label} is "
        f"{stated(measures, first, result.level)}."
    )
    lacking = [repr(label) for label, count in validation.classes.items() if not count]
    if lacking:
        yield f"The other measures need rows of {joined(lacking)} too."
    if "sensitivity" in measures:
        yield _rates(result, measures)
    is_weighted = result.positive is None or are_reweighted(validation.priors, validation.classes)
    events = None if is_weighted else validation.classes[str(result.positive)]
    yield from phrases.calibration(measures, events, validation.extreme_risks, always=True)
    if result.threshold is not None and validation.decision_curve is not None:
        yield from phrases.usefulness(validation.decision_curve, measures, result.threshold)
