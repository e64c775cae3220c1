"""Columns that tell the class by themselves: the label in other words, or a perfect marker."""

from typing import NamedTuple

import numpy as np
from scipy.special import gammaln

from smalln.arrays import Flags, Floats, Integers
from smalln.tables.columns.identifiers import is_regular
from smalln.tables.labels.class_names import words_of
from smalln.tables.labels.guess import LABEL_NAMES
from smalln.tables.screening.dependence import have_one_class
from smalln.tables.screening.draft import Draft

_BY_LUCK = 1e-3  # for any of a table's columns
_AGREEMENT = 0.95  # with the label, of a column whose name shows a copy: it may have slips
_LEAST_CODES = 6
_RECODED = {
    *("code", "coded", "recoded", "encoded", "enc", "num", "numeric", "number", "int", "bin"),
    *("binary", "bool", "flag", "ind", "indicator", "dummy", "factor", "cat", "category", "str"),
    *("text", "txt", "name", "id", "idx", "is", "has", "yn", "copy", "old", "new", "orig", "raw"),
    *("x", "f", "c", "n", "group", "status", "value", "true", "final"),
}


class Telling(NamedTuple):
    """Flags for a draft's `sources`.

    `copies` show by their names that they are the label. `twins` match it under another name.
    `markers` are measurements whose ranges do not overlap between the classes.
    """

    copies: Flags
    twins: Flags
    markers: Flags


def telling_columns(draft: Draft) -> Telling:
    values = draft.values
    y = draft.y
    rows = draft.independent
    lows = np.array([np.fmin.reduce(values[y == label]) for label in range(y.max() + 1)])
    highs = np.array([np.fmax.reduce(values[y == label]) for label in range(y.max() + 1)])
    has_gap = np.sort(highs, axis=0)[:-1] < np.sort(lows, axis=0)[1:]
    is_apart = np.asarray(has_gap.all(axis=0))
    is_sure = is_apart.copy()
    is_sure[is_apart] = _beyond_luck(values[:, is_apart][rows], y[rows], len(is_apart))
    twins = (lows == highs).all(axis=0) & is_sure
    markers = is_sure & ~twins & ~draft.is_text
    for column in np.flatnonzero(draft.may_be_pure & (draft.is_text | ~is_apart)).tolist():
        twins[column] |= _is_finer(draft, column)

    copies = np.zeros(len(twins), dtype=bool)
    label_words = set(words_of(draft.label)) - _RECODED or set(words_of(draft.label))
    class_words = {word for name in set(draft.classes) for word in words_of(name) if len(word) > 2}
    telling_words = label_words | class_words | LABEL_NAMES
    for column, place in enumerate(draft.sources):
        words = {word for word in words_of(draft.sheet.names[place]) if not word.isdecimal()}
        if words & telling_words and words <= telling_words | _RECODED:
            is_named_so = bool(words & (label_words | LABEL_NAMES))
            copies[column] = twins[column] or (markers[column] and is_named_so)
            copies[column] |= _agrees(values[:, column], y)
    return Telling(copies, twins & ~copies, markers & ~copies)


def _beyond_luck(values: Floats, y: Integers, columns: int) -> Flags:
    """Whether the rows that have a value are too many to fall in the classes' order by chance."""
    sizes = np.eye(y.max() + 1)[y].T @ ~np.isnan(values)
    orders = gammaln(len(sizes) + 1) + gammaln(sizes + 1).sum(axis=0)
    chance = orders - gammaln(sizes.sum(axis=0) + 1)
    return np.asarray(np.log(columns) + chance < np.log(_BY_LUCK))


def _is_finer(draft: Draft, column: int) -> bool:
    """Whether its categories or codes divide the classes further, as stages or subtypes do."""
    is_present = ~np.isnan(draft.values[:, column])
    values = draft.values[is_present, column]
    count = len(np.unique(values))
    if 2 * count > len(values) or len(np.unique(draft.y[is_present])) <= draft.y.max():
        return False
    if not draft.is_text[column] and (count < _LEAST_CODES or not is_regular(values)):
        return False
    if not have_one_class(values, draft.y[is_present], 1):
        return False
    rows = draft.independent[is_present[draft.independent]]
    return have_one_class(draft.values[rows, column], draft.y[rows], len(draft.sources))


def _agrees(values: Floats, y: Integers) -> bool:
    """Whether a column of few values is nearly a function of the class, in every class."""
    is_present = ~np.isnan(values)
    levels, codes = np.unique(values[is_present], return_inverse=True)
    if len(levels) > y.max() + 1:
        return False
    counts = np.zeros((y.max() + 1, len(levels)))
    np.add.at(counts, (y[is_present], codes), 1)
    if counts.sum(axis=1).min() == 0 or len(set(counts.argmax(axis=1))) < 2:
        return False
    return bool(np.mean(counts.max(axis=1) / counts.sum(axis=1)) >= _AGREEMENT)
