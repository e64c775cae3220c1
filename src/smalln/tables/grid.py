"""A rectangle of typed cells, found among the rows of a file."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from decimal import Decimal
from itertools import chain, islice
from numbers import Real
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from smalln.arrays import Floats, Integers
from smalln.errors import TableError
from smalln.remarks import Remark
from smalln.tables.limits import check_size
from smalln.tables.programs import BOOKKEEPING
from smalln.tables.table import listed

Cell = str | float  # a number if the file holds it as one; text may still spell a number
Row = tuple[int, Sequence[Cell]]  # its line in the file, and its cells

# Reasons for which a column is set aside.
IDENTIFIERS = "identifiers"
DATES = "dates"
DESCRIPTIONS = "descriptions of the samples"

_LOOK_AHEAD = 60
_BATCH = 50_000  # cells, which then stay in the processor's cache
_NUMERIC = re.compile(r"\s*[-+]?[\d.,]*\d[\d.,]*([eE][-+]?\d+)?\s*")


def tidy(text: str) -> str:
    """Text without the differences that a reader cannot see."""
    return unicodedata.normalize("NFC", text.strip().strip("\ufeff\u200b"))


def typed(value: Any) -> Cell:
    if type(value) is str or (type(value) is float and value == value):
        return value
    if isinstance(value, Real | Decimal) and not isinstance(value, bool):
        return float(value) if value == value else ""
    if isinstance(value, timedelta):  # with its days, so that it is no time of day
        return f"{value.days} days {timedelta(0, value.seconds, value.microseconds)}"
    return "" if value is None else str(value)


def spelled(cell: Cell) -> str:
    return cell if isinstance(cell, str) else repr(cell).removesuffix(".0")


def is_filled(cell: Cell) -> bool:
    return not isinstance(cell, str) or bool(cell.strip())


@dataclass(frozen=True)
class Declared:
    """What a format says of its table. Places are those of columns, with the samples in rows.

    Attributes
    ----------
    exact : The first row holds the names, and every other is part of the table.
    first_sample : If the samples are columns, the place of the first in the file.
    in_order : The rows are labels for another table's samples, in their order.
    as_given : Every column of numbers is a feature.
    categorical, labels : Columns of categories, and those among which the label is to be found.
    orders : Those of them whose categories are ordered, with each one's code.
    aside : Columns that are no features, and what they are.
    decimal, unit : The decimal mark, and what the user would call a row.
    long, dropped : If it was long, the names of the columns by which it was reshaped, and of
        those that had no one value for a sample.
    appended : How many of its last columns came from the sample sheet.
    holds_risks : It is read for `validate`, so no column is a feature.
    """

    exact: bool = False
    first_sample: int | None = None
    in_order: bool = False
    as_given: bool = False
    categorical: frozenset[int] = frozenset()
    labels: tuple[int, ...] = ()
    orders: dict[int, dict[str, float | None]] = field(default_factory=dict)
    aside: dict[int, str] = field(default_factory=dict)
    decimal: str | None = None
    unit: str = "line"
    long: Sequence[str] = ()
    dropped: Sequence[str] = ()
    appended: int = 0
    holds_risks: bool = False

    @property
    def bookkeeping(self) -> set[int]:
        return {place for place, reason in self.aside.items() if reason.startswith(BOOKKEEPING)}


@dataclass(frozen=True, eq=False)
class Grid:
    """The cells, row by row. The first row may be a header.

    Attributes
    ----------
    cells, numbers : Text cells as an Arrow array, and any number cells, with NaN for the others.
    lines : Where each row is in the file.
    point : Whether a decimal point is to be expected.
    """

    cells: Any
    numbers: Floats | None
    width: int
    lines: Integers
    declared: Declared
    point: bool
    notes: list[str]
    warnings: list[str] = field(default_factory=list)

    def text(self, rows: Any, columns: Any) -> list[str]:
        places = np.add.outer(np.multiply(rows, self.width), columns).astype(np.intp).ravel()
        texts = [tidy(cell) for cell in self.cells.take(places).to_pylist()]
        if self.numbers is None:
            return texts
        pairs = zip(texts, self.numbers[places].tolist(), strict=True)
        return [spelled(number) if number == number else text for text, number in pairs]

    def is_ascii(self) -> bool:
        return bool(pc.all(pc.string_is_ascii(self.cells)).as_py())

    def transposed(self, columns: list[int]) -> Grid:
        """These columns as rows."""
        rows = len(self.lines)
        places = np.add.outer(columns, np.arange(rows) * self.width).ravel()
        numbers = None if self.numbers is None else self.numbers[places]
        cells = self.cells.take(places)
        lines = np.array(columns) + 1
        return replace(self, cells=cells, numbers=numbers, width=rows, lines=lines)


def rectangle(
    source: Iterator[Row], notes: list[str], declared: Declared, point: bool = True
) -> Grid:
    """Skips blank rows, titles above the table and notes below it. Any other odd row is a fault."""
    rows = (row for row in source if any(map(is_filled, row[1])))
    top = list(islice(rows, _LOOK_AHEAD))
    if len(top) < 2:
        raise TableError("The file has only one row." if top else "The file is empty.")
    usual = Counter(len(cells) for _, cells in reversed(top)).most_common(1)[0][0]
    width = len(top[0][1]) if declared.exact else usual
    if width < 2:
        advice = " Separate the cells by commas, semicolons, tabs, bars or spaces."
        first = listed(map(spelled, top[0][1]))
        raise TableError(f"The file has only one column, {first}.{advice * (not declared.exact)}")
    check_size(len(top), width)
    used = int(np.median([_filled(cells) for _, cells in top[len(top) // 2 :]]))
    skipped = []
    while len(top) > 1 and not declared.exact and _is_remark(top, used):
        skipped.append(top.pop(0))
    line, names = top[0]
    if len(names) == width - 1 and (not _has_numbers(names) or _has_row_names(top[1:])):
        trailing = not any(is_filled(cells[-1]) for _, cells in top[1:])
        top[0] = line, [*names, ""] if trailing else ["", *names]  # R's row names have no heading

    batches = []
    batch = list[Cell]()
    lines = list[int]()
    pending = list[Row]()
    for line, cells in chain(top, rows):
        if len(cells) > width and not any(map(is_filled, cells[width:])):
            cells = cells[:width]
        if lines and used > 1 and not declared.exact and _is_footnote(cells):
            pending.append((line, cells))  # unless the table goes on
            continue
        for place, row in [*pending, (line, cells)]:
            if len(row) != width:
                raise TableError(
                    f"Line {place} has {len(row)} cells, but the lines around it have {width}. It "
                    f"begins {listed(map(spelled, row), 4)}. Look for a missing or an unquoted "
                    "separator."
                )
            batch += row
            lines.append(place)
        pending = []
        if len(batch) > _BATCH:
            check_size(len(lines) - 1, width)
            batches.append(packed(batch))
            batch = []
    check_size(len(lines) - 1, width)
    if len(lines) < 2:
        raise TableError("The table has only one row.")
    for line, cells in [*skipped, *pending]:
        words = " ".join(map(spelled, cells)).strip()
        note = f"Line {line} is not part of the table"
        notes.append(Remark(f"{note}.", f"{note}: {listed([words])}."))
    batches.append(packed(batch))
    texts = pa.concat_arrays([part for part, _ in batches])
    numbers = None
    if any(part is not None for _, part in batches):
        numbers = np.concatenate([np.full(len(t), np.nan) if n is None else n for t, n in batches])
    return Grid(texts, numbers, width, np.array(lines), declared, point, notes)


def packed(cells: list[Cell]) -> tuple[Any, Floats | None]:
    """As a grid holds them."""
    numbers = None
    try:
        texts = pa.array(cells, pa.large_string())
    except pa.ArrowTypeError:  # some are numbers
        numbers = np.array([np.nan if isinstance(cell, str) else cell for cell in cells])
        texts = pa.array(
            [cell if isinstance(cell, str) else "" for cell in cells], pa.large_string()
        )
    return pc.utf8_trim_whitespace(texts), numbers


def _filled(cells: Sequence[Cell]) -> int:
    return sum(map(is_filled, cells))


def _is_number(cell: Cell) -> bool:
    return not isinstance(cell, str) or bool(_NUMERIC.fullmatch(cell))


def _has_numbers(cells: Sequence[Cell]) -> bool:
    """Whether half or more of the filled cells are numbers."""
    return 2 * sum(map(_is_number, cells)) >= _filled(cells)


def _has_row_names(rows: list[Row]) -> bool:
    """Whether the rows begin with names that all differ, or with 1, 2, 3 and so on."""
    firsts = [cells[0] for _, cells in rows]
    if firsts == [str(number + 1) for number in range(len(firsts))]:
        return True
    return len(set(firsts)) == len(firsts) and not any(map(_is_number, firsts))


def _is_footnote(cells: Sequence[Cell]) -> bool:
    return _filled(cells[:3]) == 1 and _filled(cells) == 1 and not _has_numbers(cells)


def _is_remark(top: list[Row], used: int) -> bool:
    """Whether the first row is a title or metadata. A row of the table fills `used` cells."""
    cells = top[0][1]
    count = _filled(top[0][1])
    if _is_number(next(filter(is_filled, cells))):
        return False
    if count == 1 and (used > 2 or len(cells) == 1):
        return True
    # Otherwise it is one only if a fuller row of names follows, above rows with numbers.
    below = next((row for _, row in top[1:] if _filled(row) >= used), None)
    if below is None or any(map(_is_number, below)):
        return False
    if not any(_is_number(cell) for _, row in top[len(top) // 2 :] for cell in row):
        return False
    corner = list(map(is_filled, below)).index(True)
    if len(cells) == len(below) and 3 <= count == used - 1 and not is_filled(cells[corner]):
        return False  # the header, with no name for its first column
    return count < used or spelled(cells[0]).startswith("#")
