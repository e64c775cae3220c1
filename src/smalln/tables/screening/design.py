"""The columns that describe a study's design: its subgroups, its sites and its batches."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.stats import chi2_contingency

from smalln.arrays import Flags
from smalln.errors import TableError
from smalln.tables.columns.features import public_names
from smalln.tables.labels.class_names import words_of
from smalln.tables.options import Options, is_none
from smalln.tables.screening.draft import Draft
from smalln.tables.screening.groups import named_column
from smalln.tables.screening.subjects import LEAST_SUBJECTS
from smalln.tables.sheet import Sheet
from smalln.tables.table import Table, listed

_MOST_SUBGROUPS = 20
_MOST_SITES = 100
_BATCH = re.compile(
    r"(\w+ )?(batch|plate|scanner)( ?(id|no|nr|num|number|name|code|model|type))?( \d)?"
)
_BY_LUCK = 0.05


class Factor(NamedTuple):
    """A column of the table, or of the sheet beside it."""

    sheet: Sheet
    place: int

    @property
    def name(self) -> str:
        return self.sheet.heading(self.place)

    def levels(self, rows: Flags) -> NDArray[np.str_]:
        """The public name of each of these rows' values. A missing one has an empty name."""
        keys = self.sheet.keys(self.place)[rows]
        cells = self.sheet.cells(self.place)[rows]
        counts = Counter(key for key in keys if key is not None)
        spellings = {key: cell for key, cell in zip(keys, cells, strict=True) if key is not None}
        names = public_names(spellings, counts)
        return np.array([names.get(key, "") for key in keys], dtype=str)


class Design(NamedTuple):
    """`units` are named as batches, but are so many, of one class each, that they are subjects."""

    by: Factor | None
    site: Factor | None
    batches: list[Factor]
    units: list[Factor]

    def no_features(self, sheet: Sheet) -> set[int]:
        factors = [self.site, *self.batches, *self.units]
        return {each.place for each in factors if each is not None and each.sheet is sheet}


def design_of(
    sheet: Sheet,
    beside: Sheet | None,
    classes: NDArray[np.object_],
    taken: Collection[int],
    options: Options,
) -> Design:
    """A row that is left out has no class. The sheet's `taken` columns have another role."""

    def factor(option: str) -> Factor | None:
        name = getattr(options, option)
        if name is None or (option == "batch" and is_none(name)):
            return None
        return Factor(*named_column(sheet, beside, name, option))

    by = factor("by")
    site = factor("site")
    batch = factor("batch")
    if options.batch is not None:
        return Design(by, site, [batch] if batch else [], [])

    rows = np.not_equal(classes, np.array(None))
    others = [site, factor("group") if options.has_group else None]
    candidates = [Factor(sheet, place) for place in range(len(sheet.names)) if place not in taken]
    if beside is not None:
        own = [place for place, name in enumerate(beside.names) if name not in sheet.names]
        candidates += [Factor(beside, place) for place in own]
    named = [each for each in candidates if _is_batch(each, rows) and each not in others]
    units = [each for each in named if _are_units(each.levels(rows), classes[rows])]
    return Design(by, site, [each for each in named if each not in units], units)


def with_design(table: Table, design: Design, sheet: Sheet, draft: Draft) -> Table:
    """The `sheet` has all the rows that were read, and the `draft` those that are left."""
    rows = np.isin(sheet.rows, draft.sheet.rows)
    layout = table.layout
    lost = sorted(draft.choices.baseline - set(layout.sources))
    if lost:
        said = " ".join([*(finding.line for finding in table.findings), *table.notes[-3:]])
        raise TableError(
            f"`baseline` names {listed(map(sheet.heading, lost))}, which is no feature. {said}"
        )
    covariates = [n for n, place in enumerate(layout.origins) if place in draft.choices.baseline]
    table = replace(table, layout=replace(layout, baseline=covariates))
    if design.by is not None:
        subgroups = _subgroups(design.by, rows)
        table = replace(table, subgroups=subgroups, layout=replace(table.layout, by=design.by.name))
    if design.site is not None:
        sites = _sites(design.site, rows)
        table = replace(table, sites=sites, layout=replace(table.layout, site=design.site.name))
    if design.batches:
        name, batches = _batches(design.batches, rows, draft.classes)
        table = replace(table, batches=batches, layout=replace(table.layout, batch=name))
    no_features = sorted(design.no_features(sheet) - set(layout.sources))
    if no_features:
        names = [sheet.heading(place) for place in no_features]
        table.notes.append(f"Set aside as sites or batches: {listed(names)}.")
        table = replace(table, layout=replace(table.layout, unfit=[*layout.unfit, *names]))
    return table


def _subgroups(by: Factor, rows: Flags) -> NDArray[np.str_]:
    levels = by.levels(rows)
    count = len(set(levels) - {""})
    if not 2 <= count <= _MOST_SUBGROUPS:
        raise TableError(
            f"`by` needs a column of 2 to {_MOST_SUBGROUPS} subgroups, but {by.name!r} has "
            f"{count:,}. Put an amount into bands first."
        )
    return levels


def _sites(site: Factor, rows: Flags) -> NDArray[np.str_]:
    absent = site.sheet.missing[:, site.place] & rows
    if absent.any():
        raise TableError(f"The site is missing on {site.sheet.where(absent)}; every row needs one.")
    levels = site.levels(rows)
    count = len(set(levels))
    if not 2 <= count <= _MOST_SITES:
        raise TableError(
            f"`site` needs a column of 2 to {_MOST_SITES} sites, but {site.name!r} has {count:,}. "
            "Many small ones belong under `group`."
        )
    return levels


def _batches(
    factors: list[Factor], rows: Flags, classes: NDArray[np.str_]
) -> tuple[str, NDArray[np.intp]]:
    """Their name, and each row's. Of several columns, those that go with the class are crossed."""
    levels = [factor.levels(rows) for factor in factors]
    p_values = [chi2_contingency(pd.crosstab(each, classes)).pvalue for each in levels]
    crossed = [place for place, p_value in enumerate(p_values) if p_value <= _BY_LUCK] or [0]
    names = dict.fromkeys(factors[place].name for place in crossed)
    combined = pd.Series(list(zip(*(levels[place] for place in crossed), strict=True)))
    return " and ".join(names), np.asarray(pd.factorize(combined)[0])


def _is_batch(factor: Factor, rows: Flags) -> bool:
    name = factor.sheet.names[factor.place]
    if not re.search(r"(?i)batch|plate|scanner", name):
        return False
    numbers = factor.sheet.numbers[rows, factor.place]
    if not _BATCH.fullmatch(" ".join(words_of(name))) or (np.floor(numbers) < numbers).any():
        return False
    return bool(2 <= len(set(factor.levels(rows)) - {""}) <= rows.sum() / 2)


def _are_units(levels: NDArray[np.str_], classes: NDArray[np.object_]) -> bool:
    return len(set(zip(levels, classes, strict=True))) == len(set(levels)) >= LEAST_SUBJECTS
