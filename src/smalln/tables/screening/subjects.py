"""Which rows come from one subject, where the user names no `group`."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from smalln.arrays import Integers
from smalln.errors import TableError
from smalln.tables.columns.identifiers import (
    is_index_name,
    is_measurement_name,
    is_regular,
    names_cases,
    names_creatures,
    names_subjects,
    spells_subjects,
)
from smalln.tables.screening.dependence import are_alike, have_one_class
from smalln.tables.screening.draft import Draft
from smalln.tables.sheet import Sheet, loose
from smalln.tables.table import listed

LEAST_SUBJECTS = 10  # fewer could as well be sites or subtypes, and cannot be assessed
_MOSTLY_SINGLE = 0.8  # groups for each row
_LEAST_NAMED = 4  # values of a column that is named for subjects or IDs

# Each picks the subject out of an ID, the coarsest first.
_STEMS = (
    r"^(.+?)(?:[\W_]+[^\W_]+){2}[\W_]*$",  # P01_v2_a
    r"^(.+?)[\W_]+[^\W_]+[\W_]*$",  # P01_a, M1.2, P1 (2)
    r"^(.*\d)[A-Za-z]+\d*$",  # P01a, P01v2
)
_WEAK_STEMS = (r"^([A-Za-z]+)\d+$", r"^[A-Za-z]+(\d+)$", r"^[^\W_]+[\W_](.+)$")  # A1, pre_P01
_WELL = re.compile(r"(?i)(.*[ _.-])?([a-p]\d\d?|\d\d?[a-p])")


class Subjects(NamedTuple):
    """The `groups` that a column gives, or a `pattern` in it."""

    groups: Integers
    name: str
    pattern: str | None = None

    @property
    def n_groups(self) -> int:
        return int(self.groups.max()) + 1


def names_in(sheet: Sheet, place: int, pattern: str | None = None) -> NDArray[np.object_]:
    """Each row's subject, or None. An ID that lacks the `pattern` is its stem."""
    if pattern is None:
        return sheet.keys(place)
    cells = zip(sheet.cells(place), sheet.missing[:, place], strict=True)
    stems = [None if absent else loose(_stem(cell, pattern)) for cell, absent in cells]
    return np.array(stems, dtype=object)


def numbered(names: NDArray[np.object_]) -> Integers:
    """A row without a name is a group of its own."""
    groups = pd.factorize(names)[0]
    groups[groups < 0] = -1 - np.arange((groups < 0).sum())
    return np.asarray(pd.factorize(groups)[0])


def groups_in(sheet: Sheet, place: int, pattern: str | None = None) -> Integers:
    return numbered(names_in(sheet, place, pattern))


def _stem(cell: str, pattern: str) -> str:
    match = re.search(pattern, cell)
    return match[1] if match else cell


def find_subjects(draft: Draft, identifiers: list[int]) -> Subjects | None:
    """By a column of IDs, or else by a part of the IDs. `identifiers` are their places."""
    columns = [(draft.sheet, place) for place in identifiers]
    if draft.beside is not None:
        columns += [(draft.beside, place) for place in range(len(draft.beside.names))]
    whole = [_subjects(sheet, place) for sheet, place in columns]
    named = [
        each
        for each, (sheet, place) in zip(whole, columns, strict=True)
        if _repeats(each, _LEAST_NAMED) and _is_named(draft, sheet, place)
    ]
    plain = [each for each in whole if _are_cases(draft, each)]
    doubtful = [each for each in whole if _may_be_cases(draft, each)]
    for sheet, place in columns:
        stems = list(_stems(draft, sheet, place)) if _may_have_stems(sheet, place) else []
        plain += [each for each, is_plain in stems if is_plain and _repeats(each, LEAST_SUBJECTS)]
        doubtful += [each for each, is_plain in stems if is_plain or _repeats(each, LEAST_SUBJECTS)]

    best = _coarsest(named, plain) if named or plain else None
    if best is not None and best.n_groups < _MOSTLY_SINGLE * len(draft.y):
        return best
    # An ID that was entered twice does not rule out subjects of several IDs each.
    if best is not None:
        doubtful = [e for e in doubtful if e.n_groups < best.n_groups and _holds(e, best)]
    doubtful.sort(key=lambda each: -each.n_groups)
    return next((each for each in doubtful if are_alike(draft.X, draft.y, each.groups)), best)


def _is_named(draft: Draft, sheet: Sheet, place: int) -> bool:
    """A column such as cow was set aside only if it holds no species and no counts."""
    name = sheet.heading(place)
    is_aside = sheet is draft.sheet and place in draft.features.identifiers
    return (
        names_subjects(name)
        or spells_subjects(sheet, place)
        or (is_aside and names_creatures(name))
    )


def unnamed_subjects(draft: Draft) -> list[int]:
    """The places of features that number or name subjects, though their names do not say so."""
    values = draft.values
    y = draft.y
    least = max(LEAST_SUBJECTS, 2 * (int(y.max()) + 1))
    places = []
    for column in np.flatnonzero(draft.may_be_pure & draft.is_open).tolist():
        is_present = ~np.isnan(values[:, column])
        codes = values[is_present, column]
        if not least <= len(np.unique(codes)) < len(codes) or is_present.mean() < 0.9:
            continue
        is_pure = have_one_class(codes, y[is_present], values.shape[1])
        if is_pure and (draft.is_text[column] or _are_numbered(draft, column)):
            places.append(int(draft.sources[column]))
    return places


def _are_numbered(draft: Draft, column: int) -> bool:
    """Of whole numbers that each have one class. So have those of a marker that separates."""
    is_present = ~np.isnan(draft.values[:, column])
    numbers = draft.values[is_present, column]
    y = draft.y[is_present]
    name = draft.sheet.names[draft.sources[column]]
    levels, firsts, groups = np.unique(numbers, return_index=True, return_inverse=True)
    is_dense = np.ptp(levels) < 1.5 * len(levels) and not is_measurement_name(name)
    if draft.groups is not None:  # what else a subject has once, such as its height, is a feature
        return bool(is_dense or is_index_name(name))
    if have_one_class(numbers, y, draft.values.shape[1], np.mean(np.diff(y[firsts]) == 0)):
        return True
    if is_index_name(name) or (is_dense and is_regular(numbers)):
        return True
    others = np.delete(draft.values[is_present], column, axis=1)
    return bool(is_dense) and are_alike(others, y, groups, beyond_trend=True)


def _subjects(sheet: Sheet, place: int, pattern: str | None = None) -> Subjects:
    groups = groups_in(sheet, place, pattern)
    return Subjects(groups, sheet.heading(place), pattern)


def _repeats(subjects: Subjects, least: int) -> bool:
    return least <= subjects.n_groups < len(subjects.groups)


def _are_cases(draft: Draft, subjects: Subjects) -> bool:
    """Whether a column of IDs has many values with a few rows each."""
    if not _repeats(subjects, LEAST_SUBJECTS) or not names_cases(subjects.name):
        return False
    # Numbers that start again with each class need not be those of matched rows.
    if len(set(zip(subjects.groups, draft.y, strict=True))) == len(draft.y):
        return False
    is_small = np.bincount(subjects.groups).max() <= subjects.n_groups
    return bool(is_small or _share_a_class(draft, subjects))


def _may_be_cases(draft: Draft, subjects: Subjects) -> bool:
    is_id = names_cases(subjects.name) and _repeats(subjects, _LEAST_NAMED)
    return is_id or _share_a_class(draft, subjects)


def _share_a_class(draft: Draft, subjects: Subjects) -> bool:
    return _repeats(subjects, LEAST_SUBJECTS) and have_one_class(subjects.groups, draft.y, 1)


def _coarsest(named: list[Subjects], plain: list[Subjects]) -> Subjects:
    """A family holds its members. Subjects that cut across each other are the user's choice."""
    best = min(named or plain, key=lambda each: each.n_groups)
    crossing = [each.name for each in named if not _holds(best, each)]
    if crossing:
        raise TableError(
            f"The columns {listed([best.name, *crossing])} repeat as subjects do, but group the "
            "rows differently. Name the one whose rows belong together as `group`, or set that to "
            "none."
        )
    # A named subject's own ID may begin with that of a site, which is no subject.
    is_settled = bool(named) and best.n_groups < _MOSTLY_SINGLE * len(best.groups)
    outer = [e for e in plain if _holds(e, best) and not (e.pattern and is_settled)]
    return min([best, *outer], key=lambda each: each.n_groups)


def _holds(outer: Subjects, inner: Subjects) -> bool:
    return len(set(zip(outer.groups, inner.groups, strict=True))) == inner.n_groups


def _may_have_stems(sheet: Sheet, place: int) -> bool:
    is_text = sheet.words[:, place].any()
    is_id = names_cases(sheet.heading(place)) or names_subjects(sheet.heading(place))
    return bool(is_id or (is_text and 2 * len(set(sheet.cells(place))) > len(sheet.rows)))


def _stems(draft: Draft, sheet: Sheet, place: int) -> Iterator[tuple[Subjects, bool]]:
    """Each way to cut the IDs, and whether it plainly leaves numbered subjects.

    Those outnumber the endings that are cut off, which the rows of a plate or a few sites do not.
    """
    cells = sheet.cells(place, ~sheet.missing[:, place])
    wells = [_WELL.fullmatch(cell) for cell in cells]
    for pattern in (*_STEMS, *_WEAK_STEMS):
        if 4 * sum(bool(re.search(pattern, cell)) for cell in cells) < len(cells):
            continue
        subjects = _subjects(sheet, place, pattern)
        if not _repeats(subjects, 2 * (int(draft.y.max()) + 1)):  # fewer may only spell the classes
            continue
        stems = [_stem(cell, pattern) for cell in cells]
        endings = Counter(cell.removeprefix(s) for cell, s in zip(cells, stems, strict=True))
        is_numbered = all(re.search(r"\d", stem) for stem in stems)
        is_plate = all(wells) and len(endings) >= 8
        is_plain = pattern in _STEMS and is_numbered and 2 * len(endings) <= subjects.n_groups
        yield subjects, is_plain and not is_plate
