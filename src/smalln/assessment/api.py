"""`assess`."""

import sys
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd
from joblib import cpu_count

from smalln.assessment.display.origin import origin_of
from smalln.assessment.frames import DESIGN, WITH_A_FILE, is_sequence, problem_of
from smalln.assessment.held_out import HeldOut
from smalln.assessment.model.prediction import predictions
from smalln.assessment.options import ANALYSIS, OPTIONS, part_of
from smalln.assessment.problem import Problem
from smalln.assessment.request import request_of
from smalln.assessment.result import Assessment, Making
from smalln.assessment.run import run
from smalln.checks import thread_count
from smalln.options import checked_options
from smalln.resampling.intervals import LEVEL
from smalln.tables.layout.frames import rows_of
from smalln.tables.new_table import read_new
from smalln.tables.read import read_file

_NO_OPTIONS = ("X", "y", "groups", "threads", "progress", "reading")  # among the arguments


def assess(
    X: Any,
    y: Any = None,
    *,
    classifiers: Any = None,
    estimators: Any = None,
    measure: str | None = None,
    primary: str | None = None,
    level: float = LEVEL,
    at: Any = None,
    target: float | None = None,
    target_error: float | None = None,
    select: Any = None,
    transform: str | None = None,
    sensitivity: float | None = None,
    specificity: float | None = None,
    threshold: float | None = None,
    predict: Any = None,
    predict_labels: Any = None,
    predict_sheet: str | None = None,
    priors: Any = None,
    groups: Any = None,
    seed: int = 0,
    threads: int | None = None,
    progress: bool | None = None,
    **reading: Any,
) -> Assessment:
    """Estimate how well classifiers will do on new cases, now and with more rows, from one table.

    Parameters
    ----------
    X
        An array, a sparse matrix, a frame of pandas, polars or Arrow, or the path of a file. Cells
        may be missing, or text.
    y
        One label for each row, of 2 to 30 classes. Without it, the label is a column of `X`.
        Here and in every other argument, a pandas index is aligned with that of `X`.
    classifiers
        The names of the built-in classifiers to assess; by default the usual twelve.
    estimators
        scikit-learn classifiers to assess as well: one, a list, or a mapping from names. One that
        has a built-in's name takes its place. Given `y`, a `Pipeline` gets the rows of `X` as they
        are. All others get the numeric table, filled in but not scaled.
    measure
        "error", "balanced_error" or "auc". It ranks the classifiers, and leads the text. By default
        it is the error, or with a `threshold` or a `baseline` the AUC.
    primary
        The prespecified classifier. It is the headline, and the others are compared with it.
    level
        The level of every interval; by default 0.95.
    at
        Numbers of rows to forecast for.
    target, target_error
        A value of the `measure` to aim for, such as 0.85; or an error.
    select
        The numbers of features to keep, or "auto". Every fit ranks them, and picks a number.
    transform
        "log" or "rank", for skewed features. Every fit learns it anew.
    sensitivity, specificity
        One of these to reach, such as 0.9. Every fit sets its threshold so.
    threshold
        Or the risk at which to act, such as 0.1. It gives the net benefit.
    predict
        New rows to classify: a path, a frame or an array. If they have labels, the same measures
        are found on them.
    predict_labels, predict_sheet
        Their labels or a file of those, and their workbook's sheet.
    priors
        "equal", or a mapping from classes to their probabilities in the population. By default the
        table's own proportions.
    groups
        One subject or site for each row; a group's rows stay on one side of every split.
    seed
        The same seed gives the same result.
    threads
        The most fits to run at once; by default one a core. It does not change the result.
    progress
        Show progress on standard error; by default, if that is a terminal.
    **reading
        `label`, `positive`, `classes`, `ignore` and the other options of docs/tables.md. A file or
        a frame is screened for subjects, copies and leaks, as docs/tables.md describes.
        `baseline`, `by`, `site` and `batch` name columns too, and docs/clinical.md describes them.
        With `y`, the last three may also be one value for each row.

    Returns
    -------
    Assessment
        The answers, with `to_frame()`, `plot()`, `methods()`, `model()` and `to_html()`; and with
        `splits()` and `scores()`, by which to check them.

    Raises
    ------
    ValueError
        If the table cannot be assessed; the message says why.

    Examples
    --------
    >>> import smalln
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True)
    >>> result = smalln.assess(X[50:], y[50:], classifiers="regularised")
    >>> best = result.classifiers[result.recommended]
    >>> round(best.true_error, 2), [round(end, 2) for end in best.interval]
    (0.03, [0.01, 0.1])
    """
    arguments = locals() | reading
    given = {name: value for name, value in arguments.items() if name not in _NO_OPTIONS}
    # A slip is named before the file is read.
    beside = {name: reading.pop(name) for name in DESIGN if is_sequence(reading.get(name))}
    beside |= {} if groups is None else {"group": groups}
    checked_options(OPTIONS, given | dict.fromkeys(beside, "a column"))
    request = request_of(**part_of(given, ANALYSIS))
    threads = cpu_count() if threads is None else thread_count(threads)
    if isinstance(X, str | PathLike):
        if y is not None or beside:
            raise ValueError(WITH_A_FILE)
        problem = Problem(read_file(Path(X), **reading), request)
    else:
        problem = problem_of(X, y, beside, reading, request)

    new = None
    if predict is not None:
        predict = predict if isinstance(predict, str | PathLike) else rows_of(predict)
        new = read_new(problem.table, predict, predict_labels, predict_sheet, **reading)
    shows_progress = bool(sys.stderr and sys.stderr.isatty()) if progress is None else progress
    new_given = _like_given(predict, problem)
    record, fits, predicted = run(problem, new, new_given, threads, shows_progress)

    frame = None
    if new is not None and predicted is not None:
        frame = predictions(
            predicted, problem, new, None if problem.originals is None else problem.labels
        )
        if isinstance(predict, pd.DataFrame) and len(predict) == len(frame):  # it is not long
            frame.index = predict.index
    held_out = {name: HeldOut.of(fitted, problem) for name, fitted in fits.own.items()}
    origin = origin_of(X, _as_called(y, groups, given))
    return Assessment.of(record, Making(problem, held_out, origin, frame))


def _as_called(y: Any, groups: Any, given: dict[str, Any]) -> dict[str, Any]:
    """The arguments that differ from their defaults, in the order of the table of options."""
    called = {name: data for name, data in [("y", y), ("groups", groups)] if data is not None}
    for name, option in OPTIONS.items():
        value = given.get(name)
        if value is not None and (option.default is None or value != option.default):
            called[name] = value
    return called


def _like_given(new: Any, problem: Problem) -> Any:
    """The new rows for a user's pipeline: the columns that it was fitted on, in their order."""
    if not isinstance(new, pd.DataFrame) or not isinstance(problem.given, pd.DataFrame):
        return new
    return new.reindex(columns=problem.given.columns) if new.columns.is_unique else new
