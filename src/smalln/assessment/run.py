"""The steps of an assessment, in their order, for a table that has been read."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from smalln.assessment import cautions, permutation, subsets
from smalln.assessment.added_value import added_value
from smalln.assessment.conclusion import concluded, with_batches
from smalln.assessment.cross_validation import SHARED_ROWS, CrossValidation, Fits, Fitted
from smalln.assessment.dimensionality import effective_dimension
from smalln.assessment.external import of_new_rows
from smalln.assessment.feature_stability import signature
from smalln.assessment.model import prediction
from smalln.assessment.model.fitted import described, fitted_model
from smalln.assessment.model.tree_rule import tree_rule
from smalln.assessment.model_choice import Choice, choose
from smalln.assessment.odds_ratios import odds_ratios
from smalln.assessment.participants import MOST_FEATURES, participants
from smalln.assessment.problem import Problem
from smalln.assessment.record import COINCIDING, Record
from smalln.assessment.request import Request, request_of
from smalln.classifiers.training import Verdicts, failure
from smalln.errors import TableError
from smalln.remarks import privately, within
from smalln.resampling.measures import losses
from smalln.resampling.pooling import pool_sites
from smalln.resampling.threshold import NO_RISKS
from smalln.tables.matching import check_present
from smalln.tables.table import Table, naming_guesses


class Answers(NamedTuple):
    """`predicted` is what the recommended classifier says of the new rows, if there are any."""

    record: Record
    fits: Fits
    predicted: Verdicts | None


def run(
    problem: Problem,
    new: Table | None = None,
    new_given: Any = None,
    threads: int = 1,
    progress: bool = False,
) -> Answers:
    """Assess the classifiers on one table. `new_given` are the `new` rows as they were passed."""
    # The last bits depend on the threads.
    with threadpool_limits(1), naming_guesses(problem.table.warnings):
        _check_before_fitting(problem, new)
        p_value = _permutation_test(problem)
        fits, choice = _fits_and_choice(CrossValidation(problem, threads, progress), p_value)
        record = concluded(fits, choice, p_value, problem.request, problem.is_confounded)
        headline = fits.own[choice.name]
        if problem.kept is not None:
            record = replace(record, selection=signature(problem, headline, threads))
        if problem.whole.covariates:
            record = replace(record, added_value=added_value(problem, headline))
        if problem.batch is not None:
            record = with_batches(record, problem.batch, headline)
        record = _with_subsets(record, problem, headline)
        record = _with_tables(record, problem, fits, new)
        record = _with_theory(record, problem, fits)
        record = _with_remarks(record, problem, fits)
        record, predicted = _with_model(record, problem, new, new_given)
    return Answers(record, fits, predicted)


def _check_before_fitting(problem: Problem, new: Table | None) -> None:
    problem.procedures()  # which refuses a step that does not suit the table
    if new is not None:
        check_present(problem.table.layout, new.absent.tolist(), problem.used.tolist())


def _permutation_test(problem: Problem) -> float:
    """A transform is learned without the labels, so the test stays exact."""
    if problem.batch is not None and problem.batch.verdict == COINCIDING:
        return 1.0  # within the batches, there is nothing to permute
    whole = replace(problem.whole, X=problem.prepared)
    seed = problem.request.seed
    p_value = permutation.p_value(whole, seed)
    if not whole.covariates:
        return p_value
    # Many idle features would hide the covariates' signal. Bonferroni joins the two tests.
    of_covariates = permutation.p_value(replace(whole, X=whole.X[:, whole.covariates]), seed)
    return min(2 * min(p_value, of_covariates), 1)


def _with_subsets(record: Record, problem: Problem, headline: Fitted) -> Record:
    table = problem.table
    level = problem.request.level
    if table.layout.by is not None:
        subgroups = subsets.split_by(headline.evaluation(level), table.subgroups)
        record = replace(record, by=table.layout.by, subgroups=subsets.described(subgroups))
    if table.layout.site is None:
        return record
    sites, warnings = subsets.left_out(problem, problem.procedures()[record.recommended])
    return replace(
        record,
        site=table.layout.site,
        sites=subsets.described(sites),
        across_sites=pool_sites(list(sites.values()), level),
        warnings=[*record.warnings, *warnings],
    )


def _with_tables(record: Record, problem: Problem, fits: Fits, new: Table | None) -> Record:
    """Those of a paper. Of a wide table, they describe the covariates and what was selected."""
    table = problem.table
    every = list(range(len(table.features)))
    chosen = [*problem.whole.covariates, *([] if problem.kept is None else problem.kept.tolist())]
    columns = table.layout.columns_of(every) if table.layout.sources else []
    has_ratios = any(fitted.classifier.gives_odds_ratios for fitted in fits.own.values())
    return replace(
        record,
        predictors=columns if table.layout.named and len(columns) <= MOST_FEATURES else None,
        participants=participants(table, every if len(every) <= MOST_FEATURES else chosen, new),
        odds_ratios=odds_ratios(problem) if has_ratios else None,
    )


def _with_theory(record: Record, problem: Problem, fits: Fits) -> Record:
    """The answers to the two texts' own questions: how large a tree, and how many dimensions."""
    trees = [name for name, fitted in fits.own.items() if fitted.classifier.is_told_in_words]
    record = replace(record, tree=tree_rule(problem, trees[0]) if trees else None)
    whole = problem.whole
    if len(whole.names) > 2 or not record.signal:
        return record
    sample = replace(whole, X=problem.prepared).reduced(SHARED_ROWS, problem.request.seed)
    return replace(record, effective_dim=effective_dimension(sample.X, sample.y))


def _with_remarks(record: Record, problem: Problem, fits: Fits) -> Record:
    """With what was said of the table, and of classifiers that failed."""
    table = problem.table
    procedures = problem.procedures()
    failures = [
        within(f"{name} could not be assessed. ", why)
        for name, why in fits.unavailable.items()
        if why != procedures[name].classifier.two_classes and NO_RISKS not in why
    ]
    skewed = [] if problem.request.transform else cautions.of_skew(table.X, table.features)
    return replace(
        record,
        warnings=[*table.warnings, *skewed, *record.warnings, *failures],
        notes=[*table.notes, *record.notes],
        findings=[finding.line for finding in table.findings],
        preparation=[finding.sentence for finding in table.findings],
        positive_known=problem.is_positive_known,
        categorical_columns=sum(map(bool, table.layout.categories)),
    )


def _fits_and_choice(cross_validation: CrossValidation, p_value: float) -> tuple[Fits, Choice]:
    """A winner that fails on all the rows drops out, and the choice is made again."""
    request = cross_validation.problem.request
    leading = losses()[request.measure]
    n_rows = len(cross_validation.problem.whole.y)
    fits = cross_validation.of_menu()
    while True:
        _check_rankable(fits, request)
        if request.primary is not None:
            return fits, Choice(request.primary, None, {})
        choice = choose(
            fits.shared, leading, p_value <= permutation.SIGNIFICANCE, n_rows, request.seed
        )
        fits = cross_validation.completed(fits, choice.name)
        if choice.name in fits.own:
            return fits, choice


def _check_rankable(fits: Fits, request: Request) -> None:
    leading = losses()[request.measure]
    causes = fits.unavailable | {
        name: f"It gives no scores for the {leading.label}."
        for name, fitted in fits.own.items()
        if leading.of(fitted.scores.held_out, fitted.sample) is None
    }
    if request.primary in causes:
        raise TableError(
            f"The `primary` classifier, {request.primary}, could not be assessed. "
            f"{privately(causes[request.primary])}"
        )
    if fits.own.keys() <= causes.keys():
        listed = "".join(f" {name}: {privately(why)}" for name, why in causes.items())
        raise TableError(f"None of the classifiers could be assessed.{listed}")


def _with_model(
    record: Record, problem: Problem, new: Table | None, new_given: Any
) -> tuple[Record, Verdicts | None]:
    name = record.recommended
    names = problem.whole.names
    try:
        model = fitted_model(problem, name)
    except ValueError as error:  # in the splits, a fast path takes a limit where this refuses
        fault = within(f"{name} could not be fitted on all the rows. ", failure(error))
        if new is not None:
            raise TableError(fault.private) from None
        return replace(record, warnings=[*record.warnings, fault]), None
    record = replace(record, fitted=described(model, problem))
    if problem.request.transform == "rank" and hasattr(model[-1], "coef_"):
        record = replace(record, notes=[*record.notes, cautions.NO_RANK_EQUATION])
    if new is None:
        return record, None
    verdicts = prediction.new_verdicts(model, problem, new, new_given)
    counts = np.bincount(verdicts.decided, minlength=len(names))
    own_priors = problem.request.priors is None
    level = problem.request.level
    notes = [within("In the new rows: ", note) for note in new.notes if note not in record.notes]
    record = replace(
        record,
        predicted={names[k]: int(counts[k]) for k in np.argsort(names)},
        validation=of_new_rows(verdicts, new, problem.whole, own_priors, level),
        warnings=[*record.warnings, *prediction.doubts(problem, new)],
        notes=record.notes + notes,
        findings=record.findings + [finding.line for finding in new.findings],
        preparation=record.preparation + [finding.sentence for finding in new.findings],
    )
    return record, verdicts


def record_of(table: Table, new: Table | None = None, threads: int = 1, **settings: Any) -> Record:
    """The pipeline's job."""
    return run(Problem(table, request_of(**settings)), new, threads=threads).record
