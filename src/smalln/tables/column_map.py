"""How a table's columns became its features and classes, so that new rows can be read alike."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

Key = str | float  # a cell, but for its letter case, its spaces and a number's spelling


@dataclass(frozen=True)
class Conversion:
    """How a column's words become numbers. One of these is set, or for plain numbers none.

    Attributes
    ----------
    unit : What is dropped from each cell.
    cycles : The number that a qPCR reaction takes if it was not detected.
    order : The code of each answer on a scale, or None for one that means a missing cell.
    """

    unit: str = ""
    is_duration: bool = False
    cycles: int = 0
    order: dict[str, float | None] = field(default_factory=dict)


@dataclass(frozen=True)
class Layout:
    """Plain lists and text, which JSON can hold.

    Attributes
    ----------
    names, named : Every column's name, and whether the names came with the table.
    sources, categories : The places of the columns that gave features, and each one's categories.
        A column of numbers has none, and one of two categories gives an indicator of the first.
    label, group, identifier : The names of those columns, if there are such.
    subject_pattern : The part of the `group` that was found to name the subject.
    codes : For each of the `sources`, the numbers that were found to mean a missing cell.
    unfit : The names of the columns that screening set aside, or in which it found such
        numbers; and of those that are bookkeeping.
    as_given : Whether the table was an array, in which no such numbers are looked for.
    spellings, classes : Each label that was met, and the class that it went to.
    missing, decimal, transposed : How the cells were read.
    conversions : The fields of a `Conversion` and its column's `place`, for each that has one.
    long : The names of the columns by which a long table was reshaped.
    affixes : What stood before and after the IDs in the names of the samples' columns.
    references : For each of the `sources`, the public name of its last category, if it has any.
    by, site, batch : The names of those columns.
    baseline : The places of the features that are the baseline's covariates.
    """

    names: list[str] = field(default_factory=list)
    named: bool = True
    sources: list[int] = field(default_factory=list)
    categories: list[list[Key]] = field(default_factory=list)
    label: str | None = None
    group: str | None = None
    identifier: str | None = None
    spellings: list[Key] = field(default_factory=list)
    classes: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    decimal: str | None = None
    transposed: bool = False
    subject_pattern: str | None = None
    codes: list[list[float]] = field(default_factory=list)
    unfit: list[str] = field(default_factory=list)
    as_given: bool = False
    conversions: Sequence[dict[str, Any]] = ()
    long: Sequence[str] = ()
    affixes: Sequence[str] = ()
    references: Sequence[str] = ()
    by: str | None = None
    site: str | None = None
    batch: str | None = None
    baseline: Sequence[int] = ()

    @property
    def converted(self) -> dict[int, Conversion]:
        """By the columns' places. Any column of numbers may have a non-detect, if one had."""
        stored = {}
        for fields in map(dict, self.conversions):
            place = fields.pop("place")
            stored[place] = Conversion(**fields)
        cycles = max((each.cycles for each in stored.values()), default=0)
        pairs = zip(self.sources, self.categories, strict=True)
        plain = [place for place, categories in pairs if cycles and not categories]
        return dict.fromkeys(plain, Conversion(cycles=cycles)) | stored

    @property
    def origins(self) -> list[int]:
        """The place of each feature's column."""
        pairs = zip(self.sources, self.categories, strict=True)
        return [
            place for place, categories in pairs for _ in range(len(indicated(categories)) or 1)
        ]

    def columns_of(self, features: Iterable[int]) -> list[str]:
        """The names of the columns that gave these features."""
        origins = self.origins
        places = dict.fromkeys(origins[feature] for feature in features)
        return [self.names[place] or f"column {place + 1}" for place in places]

    def reference_of(self, feature: int) -> str | None:
        """The category that an indicator is compared with."""
        source = self.sources.index(self.origins[feature])
        return self.references[source] if self.categories[source] else None


def indicated(categories: list[Key]) -> list[Key]:
    """Those that get an indicator."""
    return categories[: 1 if len(categories) == 2 else None]
