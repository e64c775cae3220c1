"""Named columns, each both as numbers and as text."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from smalln.arrays import Flags, Floats, Integers
from smalln.errors import TableError
from smalln.remarks import Remark
from smalln.tables.grid import Declared, tidy
from smalln.tables.table import unknown_column


@dataclass(frozen=True, eq=False)
class Sheet:
    """`numbers` is NaN where a cell is text or `missing`.

    Attributes
    ----------
    rows : Each row's place among those that were read.
    text : The text of such rows, in the column at a place.
    places, unit : Where each row is for the user: on which "line", "row" or "column".
    decimal : The decimal mark, if any cell shows it.
    named : Whether the names came with the table.
    """

    names: list[str]
    numbers: Floats
    missing: Flags
    rows: Integers
    text: Callable[[Integers, int], list[str]]
    places: Integers
    unit: str
    declared: Declared
    decimal: str | None
    notes: list[str]
    warnings: list[str]
    named: bool = True

    @cached_property
    def words(self) -> Flags:
        """The cells that are neither numbers nor missing."""
        return np.asarray(np.isnan(self.numbers) & ~self.missing)

    @property
    def is_transposed(self) -> bool:
        """Whether its rows are the file's columns."""
        return self.unit == "column"

    def cells(self, place: int, rows: Any = slice(None)) -> NDArray[np.object_]:
        return np.array(self.text(self.rows[rows], place), dtype=object)

    def keys(self, place: int, cased: bool = False) -> NDArray[np.object_]:
        """A column's values, equal where only case, spaces or a number's spelling differ."""
        cells = zip(self.cells(place), self.numbers[:, place], self.missing[:, place], strict=True)
        cell_keys = [None if absent else key(text, number, cased) for text, number, absent in cells]
        return np.array(cell_keys, dtype=object)

    def heading(self, place: int) -> str:
        return self.names[place] or f"column {place + 1}"

    def format_feature_advice(self, advice: str) -> str:
        """Return `advice` after a space, or nothing for `validate`, which lacks such options."""
        return "" if self.declared.holds_risks else f" {advice}"

    def where(self, rows: Flags, most: int = 8) -> str:
        places = self.places[rows].tolist()
        more = f" and {len(places) - most:,} more" if len(places) > most else ""
        unit = f"{self.unit}s" if len(places) > 1 else self.unit
        return f"{unit} {', '.join(map(str, places[:most]))}{more}"

    def remark(self, rows: Flags, before: str, after: str, quoted: str = "") -> Remark:
        """In public it counts the rows. In private it says where they are, and what is `quoted`."""
        count = "1 row" if rows.sum() == 1 else f"{rows.sum():,} rows"
        return Remark(before + count + after, before + self.where(rows) + quoted + after)

    def only(self, rows: Flags) -> Sheet:
        return self if rows.all() else self.taken(np.flatnonzero(rows))

    def taken(self, rows: Integers) -> Sheet:
        return replace(
            self,
            numbers=self.numbers[rows],
            missing=self.missing[rows],
            rows=self.rows[rows],
            places=self.places[rows],
        )

    def with_columns(self, places: list[int]) -> Sheet:
        """These alone. Of what was declared, only their categories stay."""
        new_places = {place: new for new, place in enumerate(places)}
        categorical = self.declared.categorical & new_places.keys()
        orders = self.declared.orders
        declared = Declared(
            categorical=frozenset(new_places[place] for place in categorical),
            orders={new_places[place]: orders[place] for place in categorical & orders.keys()},
        )
        return replace(
            self,
            names=[self.heading(place) for place in places],
            numbers=self.numbers[:, places],
            missing=self.missing[:, places],
            text=lambda rows, place: self.text(rows, places[place]),
            declared=declared,
        )

    def joined(self, other: Sheet) -> Sheet:
        """With the columns of a sheet that has the same rows after its own."""
        width = len(self.names)
        rows_there = np.zeros(self.rows.max() + 1, dtype=np.intp)
        rows_there[self.rows] = other.rows

        def text(rows: Integers, place: int) -> list[str]:
            if place < width:
                return self.text(rows, place)
            return other.text(rows_there[rows], place - width)

        ours = self.declared
        theirs = other.declared
        declared = replace(
            ours,
            appended=len(other.names),
            categorical=ours.categorical | {width + place for place in theirs.categorical},
            orders=ours.orders | {width + place: order for place, order in theirs.orders.items()},
        )
        return replace(
            self,
            names=[*self.names, *other.names],
            numbers=np.hstack([self.numbers, other.numbers]),
            missing=np.hstack([self.missing, other.missing]),
            text=text,
            declared=declared,
        )

    def with_missing(self, codes: Mapping[int, list[float]]) -> Sheet:
        """With these numbers as missing cells, by their columns' places."""
        if not codes:
            return self
        is_code = np.zeros(self.numbers.shape, dtype=bool)
        for place, column_codes in codes.items():
            is_code[:, place] = np.isin(self.numbers[:, place], column_codes)
        numbers = np.where(is_code, np.nan, self.numbers)
        return replace(self, numbers=numbers, missing=self.missing | is_code)


def key(text: str, number: float = np.nan, cased: bool = False) -> str | float:
    if number != number and re.fullmatch(r"[-+]?[0-9]+\.?[0-9]*", text):
        number = float(text)
    if abs(number) < 2**53:
        return float(number)
    return "".join(text.split()) if cased else loose(text)


def find(sheet: Sheet, wanted: str | int, option: str, several: bool = False) -> list[int]:
    """Columns by name, in any letter case; failing that by position, from 1 or back from -1."""
    text = tidy(str(wanted))
    count = len(sheet.names) - sheet.declared.appended
    places = [place for place, name in enumerate(sheet.names) if name == text]
    places = places or [
        i for i in range(len(sheet.names)) if loose(sheet.heading(i)) == loose(text)
    ]
    position = {"first": "1", "last": "-1"}.get(text.casefold(), text)
    if not places and position.removeprefix("-").isdecimal() and 0 < abs(int(position)) <= count:
        places = [int(position) - 1 if int(position) > 0 else count + int(position)]
    if len(places) > 1 and not several:
        raise TableError(
            f"`{option}` names {text!r}, but {len(places)} columns are called so; give a position."
        )
    if not places:
        raise unknown_column(text, sheet.names, option)
    return places


def loose(name: str) -> str:
    return "".join(name.casefold().split())
