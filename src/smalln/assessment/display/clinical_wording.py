"""The answers to a reviewer's next questions: is it useful, does it add, and does it hold?"""

from collections.abc import Iterator

from smalln.assessment.display import phrases
from smalln.assessment.display.phrases import stated, stated_difference
from smalln.assessment.record import COINCIDING, Record
from smalln.display.numbers import written
from smalln.display.sentences import counted, joined
from smalln.resampling.measures import MEASURES

_MOST_NAMED = 8  # covariates


def usefulness(result: Record) -> Iterator[str]:
    if result.threshold is not None and result.decision_curve is not None:
        measures = result.headline.measures
        yield from phrases.usefulness(result.decision_curve, measures, result.threshold)


def covariates_of(names: list[str]) -> str:
    if len(names) > _MOST_NAMED:
        return f"the {len(names)} covariates"
    return joined([repr(name) for name in names])


def added_value(result: Record) -> Iterator[str]:
    added = result.added_value
    if added is None:
        return
    others = f"other {counted(added.others, 'feature').removeprefix('1 ')}"
    add = "adds" if added.others == 1 else "add"
    if added.gain:
        yield f"Yes: the {others} {add} to {covariates_of(added.covariates)}."
    else:
        yield (
            f"No: the {others} {add} nothing to {covariates_of(added.covariates)} that these rows "
            "can show."
        )
    yield (
        f"The AUC is {stated(added.baseline.measures, 'auc')} for the baseline alone, and "
        f"{stated(added.with_rest.measures, 'auc')} with the rest."
    )
    differences = added.differences
    yield (
        f"The paired difference is {stated_difference(differences, 'auc')} in the AUC, "
        f"{stated_difference(differences, 'brier')} in the Brier score, and "
        f"{stated_difference(differences, 'net_benefit')} in the net benefit at a risk of "
        f"{added.threshold:.2g}."
    )
    if result.is_confounded:
        yield "Only an AUC within the batches can show a gain, as the rest are confounded."
    elif not added.gain:
        yield "More rows might yet find a gain that a fit on so few cannot learn."


def batches(result: Record) -> Iterator[str]:
    batch = result.batch
    if batch is None or not result.is_confounded:
        return
    alone = stated({"auc": batch.auc}, "auc")
    yield f"The batch alone predicts the class with an AUC of {alone}."
    if batch.verdict == COINCIDING:
        yield "The table cannot tell batch and class apart, so no figure here can be trusted."
    if batch.auc_across_batches is not None:
        across = written(batch.auc_across_batches.estimate, MEASURES["auc"])
        yield (
            f"So the headline compares only rows of one batch. Across the batches the classifier's "
            f"AUC is {across}, which is confounded."
        )


def compared_measure(result: Record) -> str:
    """By which subgroups and sites are compared. Unlike an error, an AUC ignores the prevalence."""
    return "auc" if "auc" in result.headline.measures else result.measure


def subgroups(result: Record) -> Iterator[str]:
    if result.subgroups is None:
        return
    name = compared_measure(result)
    yield from phrases.across(result.subgroups, name, "subgroup", not result.is_reweighted)
    absent = result.rows - sum(each.rows for each in result.subgroups.values())
    if absent:
        yield f"{result.by!r} is missing in {counted(absent, 'row')}."


def sites(result: Record) -> Iterator[str]:
    if not result.sites or result.across_sites is None:
        return
    name = compared_measure(result)
    yield "Each site was left out in turn, and judged by a fit on the others."
    yield from phrases.across(result.sites, name, "site", not result.is_reweighted)
    yield from phrases.describe_pooled(result.across_sites, name)
    yield f"With the sites mixed in the folds, it is {stated(result.headline.measures, name)}."
