"""A table as the classifiers get it: numbered classes with their priors, and not too large."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from smalln.arrays import Flags, Floats, Integers
from smalln.errors import TableError
from smalln.priors import Priors, class_priors
from smalln.resampling.splits import subsample
from smalln.streams import stream
from smalln.tables.labels.class_names import usual_positive
from smalln.tables.sheet import key
from smalln.tables.table import Table, listed

LEAST_ROWS = 5  # of each class
_FULL_EFFORT, _MOST_WORK = 1e9, 4e10  # operations in one fit
_MOST_SCORES = 400_000  # rows times classes


@dataclass(frozen=True, eq=False)
class Sample:
    """Classes and groups are numbered from 0.

    Attributes
    ----------
    names, priors : Each class's label, and its probability in the population.
    positive : The number of the class that sensitivity refers to.
    places : The rows' places in the whole table.
    given : The same rows as a user passed them, if a classifier is to read those.
    covariates : The places of the features that no selection may drop.
    strata : Each row's batch, if the AUC is to compare only the rows of one batch.
    threshold : The risk at which the net benefit is measured.
    """

    X: Floats
    y: Integers
    groups: Integers
    names: list[str]
    priors: Floats
    positive: int
    places: Integers
    given: Any = None
    covariates: tuple[int, ...] = ()
    strata: Integers | None = None
    threshold: float | None = None

    @cached_property
    def sizes(self) -> Integers:
        return np.bincount(self.y, minlength=len(self.names))

    @cached_property
    def shares(self) -> Floats:
        return np.asarray(self.sizes / len(self.y), dtype=float)

    @cached_property
    def members(self) -> Floats:
        """(rows, classes), with a 1 for each row's class."""
        return np.eye(len(self.names))[self.y]

    @cached_property
    def units(self) -> Integers:
        """The groups in which each class has rows."""
        return np.bincount(np.unique(self.groups * len(self.names) + self.y) % len(self.names))

    @property
    def n_groups(self) -> int:
        return int(self.groups.max()) + 1

    @property
    def has_own_priors(self) -> bool:
        """Whether the priors are the classes' shares of the rows, and so are estimates too."""
        return bool(np.abs(self.priors * len(self.y) - self.sizes).max() < 1)

    @property
    def is_simple_cohort(self) -> bool:
        """Whether the rows are independent and unweighted, as textbook variances assume."""
        return self.n_groups == len(self.y) and self.has_own_priors

    @property
    def has_mixed_groups(self) -> bool:
        """Whether any group holds several classes, as a matched pair does."""
        return bool(self.units.sum() > self.n_groups)

    @property
    def effort(self) -> float:
        """The share of the usual splits that it gets: many rows need fewer, and cost more."""
        return min(_FULL_EFFORT / _work(*self.X.shape), 250 / len(self.y), 1)

    @property
    def is_huge(self) -> bool:
        """Whether even a quick classifier takes long on all of it."""
        return _work(*self.X.shape) > _MOST_WORK or self.members.size > _MOST_SCORES

    def reduced(self, most_rows: int, seed: int) -> Sample:
        """A subsample of about `most_rows`, or of fewer if those would take too long."""
        rows = min(len(self.y), most_rows)
        while _work(rows, self.X.shape[1]) > _MOST_WORK:
            rows = int(rows * 0.9)
        if rows == len(self.y):
            return self
        least = max(100 // len(self.names), 2 * LEAST_ROWS)
        kept = subsample(self.y, self.groups, rows, stream(seed, "subsample"), least)
        return replace(self.only(kept), priors=self.priors)

    def only(self, rows: Flags) -> Sample:
        """These rows. Each keeps its weight, so the priors follow the classes' sizes among them."""
        weights = np.bincount(self.y[rows], minlength=len(self.names)) * self.priors / self.shares
        return replace(
            self,
            X=self.X[rows],
            y=self.y[rows],
            groups=np.unique(self.groups[rows], return_inverse=True)[1],
            priors=weights / weights.sum(),
            places=self.places[rows],
            given=None if self.given is None else self.given[rows],
            strata=None if self.strata is None else self.strata[rows],
        )

    def by_class(self, values: NDArray[Any]) -> dict[str, Any]:
        """In the order of the classes' names."""
        return dict(sorted(zip(self.names, values.tolist(), strict=True)))


def plain_sample(X: Floats, y: Integers, priors: Floats) -> Sample:
    """Of independent rows, whose classes go by their numbers. Class 1 is the positive one."""
    rows = np.arange(len(y))
    return Sample(X, y, rows, [str(label) for label in range(len(priors))], priors, 1, rows)


def numbered(labels: Any) -> Integers:
    """Classes are numbered in the order of their first rows, so that their names change nothing."""
    return np.asarray(pd.factorize(np.asarray(labels))[0])


def sample_of(table: Table, priors: Priors | None = None, given: Any = None) -> Sample:
    y, groups = numbered(table.labels), np.unique(table.groups, return_inverse=True)[1]
    names = table.labels[np.unique(y, return_index=True)[1]].tolist()
    shares = np.bincount(y) / len(y)
    try:
        wanted = "empirical" if priors is None else priors
        order = np.argsort(names)  # that of a list of priors
        found = class_priors(wanted, np.array(names)[order], shares[order], _same_class)
    except ValueError as error:
        raise TableError(str(error)) from None
    positive = names.index(table.positive or usual_positive(dict(zip(names, shares, strict=True))))
    places = np.arange(len(y))
    sample = Sample(table.X, y, groups, names, found[order.argsort()], positive, places, given)
    _check_sizes(sample)
    return replace(sample, covariates=tuple(table.layout.baseline))


def _same_class(label: Any) -> str | float:
    return key(str(label))


def _check_sizes(sample: Sample) -> None:
    units = dict(zip(sample.names, sample.units.tolist(), strict=True))
    if not (small := [name for name in units if units[name] < LEAST_ROWS]):
        return
    unit = "rows" if sample.n_groups == len(sample.y) else "groups"
    counts = [
        f"{listed([name])} has {units[name]}" for name in (small if len(units) > 2 else units)
    ]
    message = f"Each class needs at least {LEAST_ROWS} {unit}, but "
    message += f"{', '.join(counts[:-1])}{' and ' * (len(counts) > 1)}{counts[-1]}."
    if unit == "groups":
        message += (
            " If the groups are sites, name their column as `site` instead. If the rows of a group "
            "are in truth independent, set `group` to none."
        )
    if len(rest := [name for name in units if name not in small]) >= 2:
        them = "them" if len(small) > 1 else "it"
        message += f" To leave {them} out, name the others with `classes`: {listed(rest, 30)}."
    raise TableError(message)


def _work(rows: int, dim: int) -> float:
    small = min(rows, dim)
    return float(rows * dim * (2 * small + 150) + 30 * small**3)
