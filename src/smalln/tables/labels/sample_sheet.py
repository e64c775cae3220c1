"""Labels that are kept in a second file: beside the samples' IDs, or in the samples' order."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from smalln.arrays import Integers
from smalln.errors import TableError
from smalln.remarks import Remark, within
from smalln.tables import formats
from smalln.tables.grid import Grid
from smalln.tables.labels.classes import Labels
from smalln.tables.labels.guess import find_label
from smalln.tables.labels.r_names import rewritten_pairs
from smalln.tables.layout import affixes
from smalln.tables.layout.conversion import sheet_of
from smalln.tables.options import Column, Options
from smalln.tables.sheet import Sheet, find, key, loose
from smalln.tables.table import listed, naming_guesses

_SEARCHED = 10  # the first columns, which may hold a table's IDs
_LEAST_MATCHES = 4  # fewer names may hold an ID by chance


@dataclass(frozen=True, eq=False)
class LabelsFile:
    """`identifier` and `label` are places in its `sheet`, and `rows` gives each ID's row.

    Its IDs are `doubtful` if they may only number its rows, while another column names them.
    """

    sheet: Sheet
    identifier: int
    label: int
    rows: dict[object, int]
    doubtful: bool

    @classmethod
    def read(cls, options: Options) -> LabelsFile:
        reading = Options(missing=options.missing, encoding=options.encoding, long=["none"])
        try:
            sheet = sheet_of(formats.load(Path(options.labels or ""), reading), reading)
            with naming_guesses(sheet.warnings):
                identifier, place = _columns(sheet, options)
        except TableError as error:
            raise TableError(f"In the file of labels: {error}") from None
        rows: dict[object, int] = {}
        keys = sheet.keys(place)
        for row, name in enumerate(sheet.keys(identifier)):
            if name is not None and keys[rows.setdefault(name, row)] != keys[row]:
                twice = sheet.cells(identifier)[row]
                raise TableError(f"The file of labels gives {twice!r} two classes.")
        counts_rows = (np.diff(sheet.numbers[:, identifier]) == 1).all()
        doubtful = bool(counts_rows) and options.id is None and len(sheet.names) > 2
        return cls(sheet, identifier, place, rows, doubtful)

    @cached_property
    def ids(self) -> list[str]:
        """As they are written, in the order of `rows`."""
        written: list[str] = self.sheet.cells(self.identifier)[list(self.rows.values())].tolist()
        return written

    @property
    def in_order(self) -> bool:
        return self.sheet.declared.in_order

    @property
    def warnings(self) -> list[str]:
        return [within("In the file of labels: ", warning) for warning in self.sheet.warnings]

    def names_columns(self, table: Grid | pd.DataFrame) -> bool:
        """Whether the table's samples are its columns."""
        if not isinstance(table, Grid):
            return False
        if table.declared.first_sample is not None or (table.declared.exact and self.in_order):
            return table.declared.first_sample is not None
        if self.in_order:
            return len(table.lines) - len(self.rows) not in (0, 1) and table.width > len(self.rows)
        across = self._count(table.text(0, range(table.width)))
        return across >= _LEAST_MATCHES and across > self._count(_column(table, 0))

    def family_in(self, table: Grid | pd.DataFrame, options: Options) -> affixes.Family | None:
        """The samples' columns, if their names hold the IDs inside other text."""
        if not isinstance(table, Grid) or self.in_order or table.declared.first_sample is not None:
            return None
        header = table.text(0, range(table.width))
        if options.columns is not None:
            return affixes.chosen_family(header, self.ids, options.columns)
        # Plain IDs need no family, unless one heads the column that would name the features.
        if self.doubtful or (self._count(header) >= _LEAST_MATCHES and not self._count(header[:1])):
            return None
        rivals = affixes.families(header, self.ids)
        if not rivals or len(rivals[0].matches) < _LEAST_MATCHES:
            return None
        if not options.transpose and self._may_name_rows(table):
            return None
        return affixes.chosen_family(header, self.ids, None)

    def _may_name_rows(self, table: Grid) -> bool:
        """Of a table whose header holds the IDs. So does x1, x2, ... if the IDs are numbers."""
        columns = [_column(table, place) for place in range(min(table.width, _SEARCHED))]
        numbered = np.isfinite(self.sheet.numbers[:, self.identifier]).mean() > 0.5
        if not numbered:
            return any(self._count(column) >= _LEAST_MATCHES for column in columns)
        first = columns[0][1:]
        are_words = not any(isinstance(key(cell), float) for cell in first)
        if not are_words or any(2 * self._count(each) > len(first) for each in columns[1:2]):
            return True
        if self._affixed(first):
            raise TableError(
                "The IDs of the file of labels are numbers, which the names of both the table's "
                "rows and its columns hold. If the samples are columns, use `transpose`; otherwise "
                "write the IDs alike in both files."
            )
        return False

    def samples(self, table: Grid, family: affixes.Family) -> dict[int, str]:
        """The ID in each of the family's columns. Some may have no label."""
        header = table.text(0, range(table.width))
        is_marked = family.affixes is not None and any(family.affixes)
        members = affixes.members(header, family.affixes or ()) if is_marked else {}
        return members | {place: self.ids[number] for place, number in family.matches.items()}

    def joined(self, table: Sheet, transposed: bool) -> tuple[int | None, Integers]:
        """The table's column of IDs, and this file's row for each of the table's, or -1.

        That column is the one of the same name, or else the first that has the IDs.
        """
        if self.in_order:
            if len(table.rows) != len(self.rows):
                raise TableError(
                    f"The CLS file has {len(self.rows):,} labels, but the table has "
                    f"{len(table.rows):,} samples."
                )
            return 0 if transposed else None, np.arange(len(self.rows))
        wanted = key(self.sheet.names[self.identifier])
        usable = self.sheet.named and not transposed
        same = [place for place, name in enumerate(table.names) if usable and key(name) == wanted]
        first, *others = same[:1] or range(1 if transposed else min(len(table.names), _SEARCHED))
        rows = self._matches(table, first)
        if (rows < 0).all():
            for place in others:
                if (
                    table.words[:, place].any()
                    and ((matches := self._matches(table, place)) >= 0).any()
                ):
                    return place, matches
            for place in [first, *others]:
                if table.words[:, place].any() and (
                    held := self._affixed(table.cells(place).tolist())
                ):
                    rows[list(held)] = np.array(list(self.rows.values()))[list(held.values())]
                    return place, rows
        return first, rows

    def unmatched(self, table: Sheet, place: int, transposed: bool) -> TableError:
        sides = [f"column {table.heading(place)!r} ({listed(table.cells(place), 3)})"]
        sides = [*sides, f"header ({listed(table.names[1:], 3)})"][: 1 + table.named]
        where = f"header ({listed(table.cells(0), 3)})" if transposed else " or its ".join(sides)
        return TableError(
            f"No ID in the file of labels ({listed(self.sheet.cells(self.identifier), 3)}) is in "
            f"the table's {where}. If that file has the IDs in another column, name it with `id`."
        )

    def labels(self, matches: Integers) -> Labels:
        """A row without a match has none."""
        keys = np.where(matches < 0, np.array(None), self.sheet.keys(self.label)[matches])
        return Labels(keys, self.sheet.cells(self.label)[matches], self.sheet.heading(self.label))

    def others(self, matches: Integers) -> Sheet | None:
        """Its columns beside the labels, in the table's order."""
        if self.in_order:
            return None
        places = [place for place in range(len(self.sheet.names)) if place != self.label]
        others = self.sheet.with_columns(places).taken(matches)
        unmatched = (matches < 0)[:, None]
        numbers = np.where(unmatched, np.nan, others.numbers)
        return replace(others, numbers=numbers, missing=others.missing | unmatched)

    def note(self, table: Sheet, place: int | None, matches: Integers) -> str:
        if self.in_order or place is None:
            return "The labels are those of the CLS file, in the samples' order."
        names = self.sheet.names
        spare = len(self.rows) - len(set(matches) - {-1})
        note = (
            f"The labels are column {names[self.label]!r} of the second file, joined by "
            f"{names[self.identifier]!r}; {spare} of its IDs are not in the table."
        )
        keys = table.keys(place)
        rewritten = [n for n in np.flatnonzero(matches >= 0) if keys[n] not in self.rows]
        if rewritten:
            theirs = self.sheet.cells(self.identifier)[matches[rewritten[0]]]
            ours = table.cells(place)[rewritten[0]]
            how = "as R rewrites them" if rewritten_pairs({0: ours}, {0: theirs}) else "in part"
            note += f" {len(rewritten):,} IDs match {how}"
            example = f"such as {ours!r} and {theirs!r}"
            return Remark(f"{note}.", f"{note}, {example}.")
        return note

    def _count(self, cells: list[str]) -> int:
        """How many of the IDs are among these."""
        return len(set(self._found(cells, list(map(key, cells)))) - {-1})

    def _affixed(self, cells: list[str]) -> dict[int, int]:
        """The place in `ids` for each cell, if most of them hold an ID inside other text."""
        if self.doubtful:
            return {}
        held = affixes.holding_one(cells, self.ids)
        for family in affixes.families(cells, self.ids):
            held = max(held, family.matches, key=len)
        return held if 2 * len(held) > len(cells) else {}

    def _matches(self, table: Sheet, place: int) -> Integers:
        return np.array(self._found(table.cells(place).tolist(), table.keys(place).tolist()))

    def _found(self, cells: list[str], keys: list[object]) -> list[int]:
        rows = [self.rows.get(each, -1) for each in keys]
        spellings = self.sheet.cells(self.identifier)
        taken = set(rows)
        left = list({cell for cell, row in zip(cells, rows, strict=True) if row < 0})
        spare = {row: spellings[row] for row in self.rows.values() if row not in taken}
        pairs = {left[n]: row for n, row in rewritten_pairs(dict(enumerate(left)), spare).items()}
        return [pairs.get(cell, row) for cell, row in zip(cells, rows, strict=True)]


def family_note(family: affixes.Family, options: Options) -> str:
    if not family.title:
        return "The samples are the columns whose names hold their IDs."
    choice = " To use others, name them with `columns`." if options.columns is None else ""
    note = "The samples are the columns with their IDs and {}." + choice
    is_path = any(mark in family.title for mark in "\\/")  # it may name a person
    public = "a common path" if is_path else repr(family.title)
    return Remark(note.format(public), note.format(repr(family.title)))


def with_columns_of(table: Sheet, beside: Sheet | None, wanted: Iterable[Column]) -> Sheet:
    """With those of the `wanted` columns that only the sample sheet `beside` it has."""
    if beside is None:
        return table
    lacking = {loose(str(name)) for name in wanted} - set(map(loose, table.names))
    places = [place for place, name in enumerate(beside.names) if loose(name) in lacking]
    return table.joined(beside.with_columns(places)) if places else table


def _column(table: Grid, place: int) -> list[str]:
    return table.text(range(len(table.lines)), place)


def _columns(sheet: Sheet, options: Options) -> tuple[int, int]:
    """Those of the IDs and of the labels."""
    if sheet.declared.in_order:
        return 0, 1
    [identifier] = [0] if options.id is None else find(sheet, options.id, "id")
    rest = [place for place in range(len(sheet.names)) if place != identifier]
    if options.label is not None:
        return identifier, find(sheet, options.label, "label")[0]
    return identifier, rest[0] if len(rest) == 1 else find_label(sheet, {identifier})
