"""A fitted model's classes and scores for new rows."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline
from threadpoolctl import threadpool_limits

from smalln.assessment.model.fitted import fitted_model, last_input
from smalln.assessment.model.steps import Decider
from smalln.assessment.problem import Problem
from smalln.assessment.request import request_of
from smalln.classifiers.training import Verdicts, failure, verdicts
from smalln.errors import TableError
from smalln.tables.table import Table, listed


def new_verdicts(model: Pipeline, problem: Problem, new: Table, given: Any = None) -> Verdicts:
    """`given` are the new rows as the user passed them, for a pipeline that reads such."""
    try:
        with threadpool_limits(1):
            if not isinstance(model[-1], Decider):
                return verdicts(model, given, problem.labels)
            return model[-1].verdicts(given if len(model) == 1 else last_input(model, new.X))
    except Exception as error:  # a user's estimator may raise anything
        cause = failure(error).private
        raise TableError(f"The new rows could not be predicted. {cause}") from error


def verdict_columns(predicted: Verdicts, problem: Problem, labels: Any) -> dict[str, Any]:
    """The class, written as one of `labels`, and the scores that there are."""
    names = problem.whole.names
    positive = problem.whole.positive
    columns: dict[str, Any] = {"predicted": labels[predicted.decided]}
    if predicted.ranking is not None and len(names) == 2:
        columns["score"] = predicted.ranking[:, positive]
    kind = "probability"
    values = predicted.probabilities
    if values is None and len(names) > 2:
        kind = "score"
        values = predicted.ranking
    if values is not None:
        columns |= {f"{kind}_{names[k]}": values[:, k] for k in np.argsort(names)}
    return columns


def predictions(
    predicted: Verdicts, problem: Problem, new: Table, labels: Any = None
) -> pd.DataFrame:
    """The classes are written as `labels`, by default as the table's text."""
    names = problem.whole.names
    labels = np.array(names, dtype=object) if labels is None else labels
    columns = verdict_columns(predicted, problem, labels)
    if (new.labels != "").any():
        columns["observed"] = pd.Series(new.labels).map(dict(zip(names, labels, strict=True)))
    name = str(new.layout.identifier)
    return pd.DataFrame({"id" if name in columns else name: new.ids} | columns)


def predictions_for(table: Table, new: Table, assessment: Any, **settings: Any) -> pd.DataFrame:
    """The pipeline's job: those of the classifier that the stored `assessment` recommends."""
    problem = Problem(table, request_of(**settings))
    model = fitted_model(problem, assessment["recommended"])
    return predictions(new_verdicts(model, problem, new), problem, new)


def doubts(problem: Problem, new: Table) -> Iterator[str]:
    """What may make predictions for these rows mislead."""
    used = problem.used
    old = problem.table.X[:, used]
    rows = new.X[:, used]
    names = np.array(new.features)[used]
    yield from new.warnings
    rows_left = np.delete(rows, new.repeated, axis=0)
    seen = {row.tobytes() for row in old + 0.0}
    again = sum(row.tobytes() in seen for row in rows_left + 0.0)
    # Where the table's own rows repeat, new cases will often do so too.
    if again and (len(seen) == len(old) or again / len(rows) > 3 * (1 - len(seen) / len(old))):
        yield (
            f"{again:,} of the {len(rows):,} new rows have the very features of a row that was "
            "assessed. If they are the same cases, this is no external validation, and their "
            "predictions are too good; remove them."
        )
    low = np.fmin.reduce(old)
    high = np.fmax.reduce(old)
    present = (~np.isnan(rows)).sum(axis=0)
    margin = (high - low) * (len(rows) < 10)  # a few rows may well be extreme ones
    outside = ((rows < low - margin) | (rows > high + margin)).sum(axis=0)
    shifted = 2 * outside > present
    if shifted.any():
        yield (
            f"In {listed(names[shifted].tolist())}, most of the new rows lie outside the range "
            "that was assessed. Check the units and the batch, or the predictions will be wrong."
        )
    empty = present == 0
    if empty.any():
        yield f"The new rows have no value for {listed(names[empty].tolist())}; all get its mean."
