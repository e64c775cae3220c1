"""New rows that are no fair test of a model: copies of assessed rows, and their subjects' rows."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from smalln.arrays import Flags
from smalln.remarks import Finding
from smalln.tables.screening.copies import find_copies
from smalln.tables.screening.dependence import are_alike
from smalln.tables.table import Table

_DONE = "they were left out of the external validation"
_UNDO = "set `keep_copies`"
_DEVIATIONS = 3  # fewer than in a search for subjects, since the IDs leave one grouping to test


class Overlap(NamedTuple):
    """The labelled new `rows` to leave out, and what to say of them."""

    rows: Flags
    findings: list[Finding]
    warnings: list[str]


def find_overlap(old: Table, new: Table) -> Overlap:
    is_labelled = new.labels != ""
    if not is_labelled.any():
        return Overlap(is_labelled, [], [])
    is_copy = is_labelled & _copies(old, new)
    is_namesake = is_labelled & ~is_copy & _namesakes(old, new)
    findings = []
    warnings = []
    if is_copy.any():
        seen = f"Exact copies of assessed rows made up {_counted(is_copy)}"
        findings.append(Finding(seen, _DONE, _UNDO))
    if is_namesake.any() and _are_the_same(old, new, is_labelled & ~is_copy):
        seen = f"Further rows of assessed subjects made up {_counted(is_namesake)}"
        return Overlap(is_copy | is_namesake, [*findings, Finding(seen, _DONE, _UNDO)], [])
    if is_namesake.any() and not _counts_its_rows(new):
        warnings.append(
            f"The IDs of assessed subjects stand in {_counted(is_namesake)}. Those rows do not "
            "clearly resemble the assessed ones, so they were taken for other subjects. If they "
            "are the same ones, remove them from the external validation."
        )
    return Overlap(is_copy, findings, warnings)


def _counted(rows: Flags) -> str:
    return f"{rows.sum():,} of the {len(rows):,} new rows"


def _copies(old: Table, new: Table) -> Flags:
    is_new = np.repeat([0, 1], [len(old.X), len(new.X)])
    copies = find_copies(np.vstack([old.X, new.X]), np.zeros_like(is_new), is_new)
    return copies.spare[len(old.X) :]


def _namesakes(old: Table, new: Table) -> Flags:
    if not len(new.subjects):
        return np.zeros(len(new.X), dtype=bool)
    return np.asarray(np.isin(new.subjects, old.subjects) & (new.subjects != ""))


def _are_the_same(old: Table, new: Table, rows: Flags) -> bool:
    """Whether a shared ID means one subject.

    Two cohorts that each count from 1 share most IDs of the smaller, so there the rows decide.
    """
    fewer, more = sorted([set(old.subjects), set(new.subjects)], key=len)
    return 2 * len(fewer & more) <= len(fewer) or _resemble_their_namesakes(old, new, rows)


def _counts_its_rows(table: Table) -> bool:
    numbers = pd.to_numeric(table.subjects, errors="coerce")
    return bool((numbers - np.arange(len(numbers)) == numbers[0]).all() and numbers[0] <= 1)


def _resemble_their_namesakes(old: Table, new: Table, rows: Flags) -> bool:
    """Each subject is one mean row in each table, so that only likeness between the two counts.

    Each table's classes are strata of their own, since a cohort may differ as a whole.
    """
    old_means, old_classes = _by_subject(old, old.subjects != "")
    new_means, new_classes = _by_subject(new, rows & (new.subjects != ""))
    means = pd.concat([old_means, new_means])
    old_strata = pd.factorize(old_classes)[0]
    new_strata = pd.factorize(new_classes)[0] + old_strata.max() + 1
    strata = np.concatenate([old_strata, new_strata])
    subjects = pd.factorize(means.index)[0]
    # Tables that are both sorted by a feature, and numbered in that order, share a trend.
    return are_alike(means.to_numpy(), strata, subjects, beyond_trend=True, deviations=_DEVIATIONS)


def _by_subject(table: Table, rows: Flags) -> tuple[pd.DataFrame, NDArray[np.str_]]:
    """Each subject's mean row, and the class of its first."""
    subjects = table.subjects[rows]
    means = pd.DataFrame(table.X[rows]).groupby(subjects, sort=False).mean()
    classes = pd.Series(table.labels[rows]).groupby(subjects, sort=False).first()
    return means, classes.to_numpy(dtype=str)
