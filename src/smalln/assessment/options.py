"""The options of `assess`. Its flags, the keys of a data set and the jobs' settings follow these.

A check imports a registry only when its option is given, since that takes a second.
"""

from collections.abc import Mapping
from functools import partial
from typing import Any

from smalln.errors import OptionError
from smalln.options import (
    Kind,
    Option,
    as_number,
    between,
    one_of,
    parts_of,
    table_of,
    whole,
)
from smalln.tables.options import READING

AUTO = "auto"
_MOST_SIZES = 20
_MOST_ROWS = 10_000_000


def _measure(name: str, value: Any) -> str:
    from smalln.resampling.measures import losses

    return one_of(name, value, losses())


def _transform(name: str, value: Any) -> str:
    from smalln.classifiers.transforms import TRANSFORMS

    return one_of(name, value, TRANSFORMS)


def _sizes(name: str, value: Any, least: int, allowed: str) -> tuple[int, ...]:
    numbers = {as_number(part) for part in parts_of(value)}
    if not numbers or not all(least <= n <= _MOST_ROWS and n.is_integer() for n in numbers):
        raise OptionError(f"`{name}` must be {allowed}; got {value!r}.")
    if len(numbers) > _MOST_SIZES:
        raise OptionError(f"`{name}` takes at most {_MOST_SIZES} numbers; got {len(numbers)}.")
    return tuple(sorted(map(int, numbers)))


def _rows(name: str, value: Any) -> tuple[int, ...]:
    return _sizes(name, value, 4, f"numbers of rows from 4 to {_MOST_ROWS:,}, as in 200,500")


def _counts(name: str, value: Any) -> tuple[int, ...] | str:
    if [str(part).strip().lower() for part in parts_of(value)] == [AUTO]:
        return AUTO
    return _sizes(name, value, 1, "'auto' or numbers of features, as in 10,50,200")


_fitting = partial(Option, step="fitting")
_asking = partial(Option, step="asking")
_learned = partial(_fitting, section="steps that every fit learns anew")
_new_rows = partial(Option, step="new rows", section="new rows")

ANALYSIS = table_of(
    _fitting(
        "measure",
        Kind.TEXT,
        "ranks the classifiers: error (the usual default), balanced_error or auc",
        _measure,
        shown_as="NAME",
    ),
    _fitting(
        "classifiers",
        Kind.LIST,
        "such as regularised,logistic; by default the usual twelve",
        shown_as="NAMES",
    ),
    _fitting("estimators", Kind.PYTHON, "scikit-learn classifiers of your own"),
    _asking(
        "primary",
        Kind.TEXT,
        "the prespecified classifier; others are compared with it",
        shown_as="NAME",
    ),
    _asking(
        "level",
        Kind.NUMBER,
        "of every interval; by default 0.95",
        between(0.5, 1, 0.95, from_low=True),
        default=0.95,
        shown_as="P",
    ),
    _asking("at", Kind.LIST, "sizes to forecast for, such as 200,500", _rows, shown_as="ROWS"),
    _asking(
        "target",
        Kind.NUMBER,
        "of the measure, to aim for: such as 0.85 for the AUC",
        between(0, 1, 0.85),
        shown_as="VALUE",
    ),
    _asking(
        "target_error",
        Kind.NUMBER,
        "an error to aim for, such as 0.1",
        between(0, 1, 0.1),
        shown_as="E",
    ),
    _fitting(
        "priors", Kind.SHARES, "classes' shares of the population, or 'equal'", shown_as="CLASS=P"
    ),
    _fitting(
        "seed",
        Kind.NUMBER,
        "of the random splits; by default 0",
        whole(0, 2**63),
        default=0,
        shown_as="S",
    ),
    _learned("select", Kind.LIST, "keep the best K features: 10,50 or auto", _counts, shown_as="K"),
    _learned(
        "transform", Kind.TEXT, "log or rank, for skewed features", _transform, shown_as="NAME"
    ),
    _learned(
        "sensitivity",
        Kind.NUMBER,
        "set the threshold to reach this, such as 0.9",
        between(0, 1, 0.9),
        shown_as="P",
    ),
    _learned("specificity", Kind.NUMBER, "or this", between(0, 1, 0.9), shown_as="P"),
    _fitting(
        "threshold",
        Kind.NUMBER,
        "the risk at which to act, such as 0.1; it gives the decision curve",
        between(0, 1, 0.1),
        shown_as="P",
    ),
)
NEW_ROWS = table_of(
    _new_rows(
        "predict",
        Kind.FILE,
        "classify its rows; with labels, validate on them",
        shown_as="NEW_TABLE",
    ),
    _new_rows(
        "predict_labels",
        Kind.FILE,
        "an ID and a label for each of the new rows",
        shown_as="FILE",
        needs="predict",
    ),
    _new_rows(
        "predict_sheet", Kind.TEXT, "of the new rows' workbook", shown_as="NAME", needs="predict"
    ),
)
OPTIONS = {**ANALYSIS, **NEW_ROWS, **READING}
FILES = tuple(name for name, option in OPTIONS.items() if option.kind is Kind.FILE)


def of_step(*steps: str) -> tuple[str, ...]:
    return tuple(name for name, option in OPTIONS.items() if option.step in steps)


def part_of(given: Mapping[str, Any], table: Mapping[str, Option]) -> dict[str, Any]:
    """Those of the `given` options that are in this part of the table."""
    return {name: value for name, value in given.items() if name in table}
