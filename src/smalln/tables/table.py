"""A labelled table of numbers, and the words for what is wrong with one."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches

import numpy as np
from numpy.typing import NDArray

from smalln.errors import TableError
from smalln.remarks import Finding
from smalln.tables.column_map import Layout


@dataclass(frozen=True, eq=False)
class Table:
    """Numeric features, NaN where missing, and each row's class.

    Attributes
    ----------
    findings : What would have made the results wrong, and was mended.
    notes, warnings : What was read, dropped and changed; and what may make the results mislead.
    groups : Each row's group, from 0. By default every row is one.
    kept : Each row's place among those that were read.
    positive : The class that the user named as positive, if any.
    ids : Each row's ID, if it has one.
    subjects : Each row's subject or else its ID, in one spelling, or empty text if it has none.
    subgroups, sites, batches : Each row's, if the `layout` names such a column.
    absent : In a table of new rows, the places of the features whose columns it lacks.
    repeated : In such a table, the places of the labelled rows that repeat assessed rows or
        subjects.
    """

    X: NDArray[np.float64]
    labels: NDArray[np.str_]
    features: list[str]
    notes: list[str]
    warnings: list[str] = field(default_factory=list)
    groups: NDArray[np.intp] = field(default_factory=lambda: np.empty(0, dtype=np.intp))
    kept: NDArray[np.intp] = field(default_factory=lambda: np.empty(0, dtype=np.intp))
    positive: str = ""
    layout: Layout = field(default_factory=Layout)
    ids: NDArray[np.str_] = field(default_factory=lambda: np.empty(0, dtype=str))
    absent: NDArray[np.intp] = field(default_factory=lambda: np.empty(0, dtype=np.intp))
    repeated: NDArray[np.intp] = field(default_factory=lambda: np.empty(0, dtype=np.intp))
    findings: list[Finding] = field(default_factory=list)
    subgroups: NDArray[np.str_] = field(default_factory=lambda: np.empty(0, dtype=str))
    sites: NDArray[np.str_] = field(default_factory=lambda: np.empty(0, dtype=str))
    batches: NDArray[np.intp] = field(default_factory=lambda: np.empty(0, dtype=np.intp))
    subjects: NDArray[np.str_] = field(default_factory=lambda: np.empty(0, dtype=str))

    def __post_init__(self) -> None:
        for name in ("groups", "kept"):
            if not len(getattr(self, name)):
                object.__setattr__(self, name, np.arange(len(self.X)))

    @property
    def remarks(self) -> list[str]:
        return [*self.notes, *(finding.line for finding in self.findings), *self.warnings]


def listed(names: Iterable[str], most: int = 8) -> str:
    quoted = [repr(name if len(name) <= 60 else name[:57] + "...") for name in names]
    return first_of(quoted, most)


def first_of(parts: Sequence[str], most: int) -> str:
    return ", ".join(parts[:most]) + (f" and {len(parts) - most} more" if len(parts) > most else "")


@contextmanager
def naming_guesses(warnings: Sequence[str]) -> Iterator[None]:
    """A refusal repeats the warnings of a guessed encoding or header, which may be its cause."""
    try:
        yield
    except TableError as error:
        guesses = [each for each in warnings if "`encoding`" in each or "`header`" in each]
        untold = [each for each in guesses if each not in str(error)]
        raise TableError(" ".join([str(error), *untold])) from None


def find_columns(wanted: Iterable[str], names: list[str], key: str) -> list[int]:
    """The places of the columns that the config key `key` names."""
    places = {name: place for place, name in enumerate(names)}
    for name in wanted:
        if name not in places:
            raise unknown_column(name, names, key)
    return [places[name] for name in wanted]


def unknown_column(name: str, names: list[str], key: str) -> TableError:
    spellings = {other.casefold(): other for other in names}
    close = get_close_matches(name.casefold(), spellings, n=1)
    hint = f"Did you mean {spellings[close[0]]!r}?" if close else f"There are {listed(names)}."
    return TableError(f"`{key}` names {name!r}, but there is no such column. {hint}")
