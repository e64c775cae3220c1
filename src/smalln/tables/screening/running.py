"""Dates and accession numbers that were stored as plain numbers, and so pass for features."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.stats import kruskal, spearmanr

from smalln.arrays import Flags, Floats, Integers
from smalln.tables.screening.draft import Draft

_BY_LUCK = 1e-3
_LEAST_VALUES = 10
_LEAST_YEARS = 4
_FEW_COLUMNS = 100  # among more columns of counts, some lie in the range of dates
_RUNS = 0.9  # the least rank correlation with the rows' order, in each class
_SPREADSHEET_DAYS = (36_526, 50_000)  # from the year 2000 on


class Running(NamedTuple):
    """Flags for a draft's `sources`.

    `sure` ones run with a table that is sorted by class. `doubtful` ones go with the class, but
    may be measurements. `harmless` ones look like dates, and do not go with the class.
    """

    sure: Flags
    doubtful: Flags
    harmless: Flags


def running_numbers(draft: Draft) -> Running:
    values = draft.values
    y = draft.y
    low = np.fmin.reduce(values)
    high = np.fmax.reduce(values)
    is_whole = draft.is_whole & ~draft.is_text
    is_day = (low >= _SPREADSHEET_DAYS[0]) & (high <= _SPREADSHEET_DAYS[1])
    is_serial = is_day | ((low >= np.where(is_whole, 1000, 1e6)) & (high <= 1.25 * low))
    rises = (values[1:] > values[:-1]).any(axis=0)
    falls = (values[1:] < values[:-1]).any(axis=0)
    is_ordered = is_whole & ~(rises & falls)
    is_sorted_by_class = np.count_nonzero(np.diff(y)) == y.max()

    sure, doubtful, harmless = np.zeros((3, len(low)), dtype=bool)
    for column in np.flatnonzero(is_serial | is_ordered).tolist():
        is_present = ~np.isnan(values[:, column])
        numbers = values[is_present, column]
        classes = y[is_present]
        count = len(np.unique(numbers))
        if count < (_LEAST_YEARS if is_serial[column] else _LEAST_VALUES):
            continue
        may_be_date = count >= _LEAST_VALUES and len(low) <= _FEW_COLUMNS
        is_date = may_be_date and (
            _are_calendar_dates(numbers) or (is_day[column] and is_whole[column])
        )
        only_rises = len(set(np.sign(np.diff(numbers))) - {0}) == 1
        rows = draft.independent[is_present[draft.independent]]
        if only_rises and is_whole[column] and is_sorted_by_class:
            sure[column] = True
        elif not _differs(values[rows, column], y[rows]):
            harmless[column] = is_date
        elif is_serial[column] and _runs_in_each_class(numbers, classes):
            sure[column] = True
        else:
            doubtful[column] = is_date or (
                only_rises and is_whole[column] and count == len(numbers)
            )
    return Running(sure, doubtful, harmless)


def _are_calendar_dates(values: Floats) -> bool:
    """As 20210301 is."""
    if values.min() < 19e6 or values.max() > 21e6:
        return False
    texts = pd.Series(values.astype(int).astype(str))
    return bool(pd.to_datetime(texts, format="%Y%m%d", errors="coerce").notna().all())


def _differs(values: Floats, y: Integers) -> bool:
    """By the test of Kruskal and Wallis."""
    by_class = [values[y == label] for label in np.unique(y)]
    return bool(len(by_class) > 1 and np.ptp(values) > 0 and kruskal(*by_class).pvalue < _BY_LUCK)


def _runs_in_each_class(values: Floats, y: Integers) -> bool:
    by_class = [values[y == label] for label in np.unique(y)]
    return all(
        np.ptp(numbers) == 0 or abs(spearmanr(numbers, np.arange(len(numbers))).statistic) >= _RUNS
        for numbers in by_class
    )
