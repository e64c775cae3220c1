"""A table while it is being screened."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from smalln.arrays import Flags, Floats, Integers
from smalln.errors import TableError
from smalln.tables.column_map import Conversion
from smalln.tables.columns.features import Choices, Features, features
from smalln.tables.sheet import Sheet
from smalln.tables.table import listed

_QUICK_ROWS = 100


@dataclass(frozen=True, eq=False)
class Draft:
    """Places are those of the `sheet`'s columns.

    Attributes
    ----------
    beside : What else is known of the rows: a file of labels, or a frame's index.
    label, classes : The name of the labels' column, and each row's class.
    places, choices : The columns that may be features, and what the options say of them.
    numbering : Which columns number the rows.
    ignored : Those that the user left out. They may still name the subjects.
    groups : Each row's subject or site, from 0; None if the rows are taken to be independent.
    codes : The numbers that were found to mean a missing cell, by the column's place.
    conversions : How the words of some columns became the numbers that the `sheet` has.
    """

    sheet: Sheet
    beside: Sheet | None
    label: str
    classes: NDArray[np.str_]
    places: list[int]
    choices: Choices
    numbering: Flags
    ignored: list[int]
    groups: Integers | None = None
    codes: dict[int, list[float]] = field(default_factory=dict)
    conversions: dict[int, Conversion] = field(default_factory=dict)

    @cached_property
    def y(self) -> Integers:
        return np.unique(self.classes, return_inverse=True)[1]

    @cached_property
    def features(self) -> Features:
        gathered = features(self.sheet, self.places, self.choices, self.numbering)
        if not gathered.names:
            raise _featureless(self.sheet, gathered.aside)
        return gathered

    @cached_property
    def X(self) -> Floats:
        return np.column_stack(self.features.columns)

    @cached_property
    def sources(self) -> Integers:
        """The places of the columns that give features."""
        return np.array(self.features.sources)

    @cached_property
    def values(self) -> Floats:
        """A column for each of the `sources`. Categories go by their numbers."""
        if not self.is_text.any():
            return self.X
        return np.column_stack(self.features.values)

    @cached_property
    def is_text(self) -> Flags:
        """Which of the `sources` hold categories."""
        return np.array([bool(categories) for categories in self.features.categories])

    @cached_property
    def is_whole(self) -> Flags:
        """Which of the `sources` hold categories or whole numbers."""
        return np.array([not (np.floor(column) < column).any() for column in self.features.values])

    @cached_property
    def may_be_pure(self) -> Flags:
        """Which of the `sources` are whole, and at a quick look have one class for each value."""
        rows = slice(None, None, -(-len(self.y) // _QUICK_ROWS))
        values = self.values[rows]
        order = values.argsort(axis=0)
        is_tied = np.diff(np.take_along_axis(values, order, axis=0), axis=0) == 0
        is_mixed = is_tied & (np.diff(self.y[rows][order], axis=0) != 0)
        return np.asarray(self.is_whole & ~is_mixed.any(axis=0))

    @cached_property
    def is_open(self) -> Flags:
        """Which of the `sources` the user has not vouched for."""
        return ~np.isin(self.sources, list(self.choices.keep))

    @cached_property
    def independent(self) -> Integers:
        """One row for each group and class. A test of chance may count no more than these."""
        if self.groups is None:
            return np.arange(len(self.y))
        return np.sort(np.unique(self.groups * (self.y.max() + 1) + self.y, return_index=True)[1])

    def named(self, places: Collection[int]) -> str:
        """The subject of a sentence."""
        names = listed(map(self.sheet.heading, places))
        return f"The columns {names}" if len(places) > 1 else f"The column {names}"

    def only(self, rows: Flags) -> Draft:
        groups = self.groups
        return replace(
            self,
            sheet=self.sheet.only(rows),
            beside=self.beside and self.beside.only(rows),
            classes=self.classes[rows],
            groups=None if groups is None else np.unique(groups[rows], return_inverse=True)[1],
        )

    def grouped(self, groups: Integers) -> Draft:
        draft = replace(self, groups=groups)
        vars(draft)["features"] = self.features  # they do not depend on the groups
        return draft

    def without(self, places: Collection[int]) -> Draft:
        aside = set(places)
        if aside >= set(self.features.sources):
            raise TableError(
                f"{self.named(places)} would give the label away, and no other feature is left. If "
                "that is a true measurement, name it with `keep`."
            )
        return replace(self, places=[place for place in self.places if place not in aside])

    def with_codes(self, codes: Mapping[int, list[float]]) -> Draft:
        """With these numbers as missing cells."""
        return replace(self, sheet=self.sheet.with_missing(codes), codes=dict(codes))


def _featureless(sheet: Sheet, aside: dict[str, list[str]]) -> TableError:
    if sheet.declared.first_sample and len(sheet.names) == len(sheet.declared.aside) + 1:
        return TableError(
            "The file describes its samples, but holds no values, as is usual for sequencing in "
            "GEO. Assess the series' table of counts, and give this file as `labels`; `id` names "
            "what that table calls the samples, such as title."
        )
    why = "; ".join(f"{reason}: {listed(names)}" for reason, names in aside.items())
    return TableError("No feature is left beside the label" + (f" ({why})." if why else "."))
