"""Which text cells are numbers, and which are missing. All cells are handled at once, by Arrow."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from smalln.arrays import Flags, Floats
from smalln.errors import TableError
from smalln.remarks import Remark
from smalln.tables import programs

MISSING = (
    *("", "?", ".", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "nat", "null", "\\n"),
    *("#div/0!", "#value!", "#num!", "#ref!", "#null!"),
)
BOUND = re.compile(r"(?:[<>]=?|=[<>]|[≤≥\uff1c\uff1e])\s*(?=[-+\u2212]?[.,]?\d)")  # of <0.5
MEASURE = re.compile(r"[<>≤≥~=(]*\s*[-+]?\d[\d.,]*\s*[^\W\d_]{0,6}[^\w]?[^\W\d_]{0,3}\)?")
QUANTITY = re.compile(  # such as 8.8 mmol/L, <5mg or 7.2 x10^9/L
    rf"(?P<bound>{BOUND.pattern})?"
    r"(?P<number>[-+\u2212]?[.,]?\d(?:[.,]?\d| (?=\d{3}\b))*+)(?P<gap>\s*)"
    r"(?P<unit>(?![eE][-+]?\d)(?:[(\[]?[^\W\d_]|[°×*/‰]|(?<=\s)10[\^*eE⁰-⁹³])[^,;:]{0,23})"
)
_PLAIN = r"^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$"
_GAPS = " '’\u00a0\u202f\u2009"  # noqa: RUF001
_CURRENCY = r"[$€£¥]"


class Parsed(NamedTuple):
    """Each cell's number or NaN, whether it is missing, and the decimal mark if one shows it."""

    numbers: Floats
    absent: Flags
    decimal: str | None
    notes: list[str]


def _matches(cells: Any, pattern: str) -> NDArray[np.bool_]:
    return np.asarray(pc.match_substring_regex(cells, pattern).to_numpy(zero_copy_only=False))


def parse(
    cells: Any,
    decimal: str | None,
    missing: Sequence[str],
    point: bool = True,
    typed: Floats | None = None,
) -> Parsed:
    """`point` says that, with no evidence either way, 1.234 is a fraction.

    `typed` holds the cells that are numbers already, and NaN for the others.
    """
    words = pa.array([word.strip().lower() for word in (*MISSING, *missing)], pa.large_string())
    plain = _matches(cells, _PLAIN)  # if such a cell is missing, it is among the `codes`
    absent = ~plain
    others = pc.utf8_lower(cells.filter(absent))
    absent[~plain] = pc.is_in(others, words).to_numpy(zero_copy_only=False)
    plain_cells = cells.filter(plain)
    # Signs of currency and per cent, typographic minus signs, and any separators: rare, so apart.
    odd = np.flatnonzero(~plain & ~absent)
    dressed = pc.replace_substring(cells.take(odd), "\u2212", "-")
    dressed = pc.replace_substring_regex(
        dressed, rf"^(-?){_CURRENCY}\s?|[{_GAPS}]?(%|{_CURRENCY})$", r"\1"
    )
    notes: list[str] = []
    if decimal is None:
        decimal = _decimal_mark(plain_cells, dressed, point)
    if decimal == ",":
        notes.append("The decimal mark is a comma.")
        pointed = np.flatnonzero(plain & _matches(cells, r"\."))
        plain[pointed] = False
        plain_cells = cells.filter(plain)
        odd = np.append(odd, pointed)
        dressed = pa.concat_arrays([dressed, cells.take(pointed)])

    mark, groups = (",", f"[.{_GAPS}]") if decimal == "," else (r"\.", f"[,{_GAPS}]")
    grouped = _matches(dressed, rf"^[-+]?[1-9]\d{{0,2}}({groups}\d{{3}})+({mark}\d*)?$")
    good = grouped | _matches(dressed, _PLAIN.replace(r"\.", mark))
    if grouped.any():
        example = cells[int(odd[grouped][0])].as_py()
        note = "have a separator of thousands."
        notes.append(Remark(f"Some numbers {note}", f"Numbers such as {example!r} {note}"))
    bare = pc.replace_substring(
        pc.replace_substring_regex(dressed.filter(good), groups, ""), ",", "."
    )
    numbers = np.full(len(cells), np.nan)
    numbers[plain] = _floats(plain_cells)
    numbers[odd[good]] = _floats(bare) / np.where(_matches(cells.take(odd[good]), "%$"), 100, 1)
    if typed is not None:
        numbers = np.where(np.isnan(typed), numbers, typed)
        absent = absent & np.isnan(typed)
    coded = codes(missing)
    if coded:
        absent = absent | np.isin(numbers, coded)
        numbers[absent] = np.nan
    return Parsed(numbers, absent, decimal, notes)


def codes(missing: Sequence[str]) -> list[float]:
    """The numbers among the words for a missing cell, also as single precision holds them."""
    numbers = [float(word) for word in missing if re.fullmatch(rf"{_PLAIN}|-?(?i:inf)", word)]
    fractions = [number for number in numbers if number % 1 > 0]
    return numbers + [float(np.float32(number)) for number in fractions]


def stands_for_number(cell: str) -> bool:
    """Whether it is a bound, an amount with its unit, or a word for a non-detect."""
    if BOUND.match(cell) or programs.has_role("undetected", cell):
        return True
    quantity = QUANTITY.fullmatch(cell)
    return bool(quantity and quantity["gap"])


def _floats(cells: Any) -> NDArray[np.float64]:
    if pc.any(pc.starts_with(cells, "+")).as_py():
        cells = pc.utf8_ltrim(cells, "+")
    return np.asarray(pc.cast(cells, pa.float64()).to_numpy())


def _decimal_mark(plain: Any, dressed: Any, point: bool) -> str | None:
    """By the numbers that can be read only one way."""
    if point and not _matches(dressed, r"\d,\d").any():
        return "."
    cells = pa.concat_arrays([plain.filter(pc.match_substring(plain, ".")), dressed])
    either = _matches(cells, r"^[-+]?[1-9]\d{0,2}[.,]\d{3}$")
    points, commas = (
        (
            ~either
            & _matches(
                cells,
                rf"^[-+]?([\d{other}{_GAPS}]*{mark}\d+([eE][-+]?\d+)?|\d+({other}\d{{3}}){{2,}})$",
            )
        ).sum()
        for mark, other in [(r"\.", ","), (",", r"\.")]
    )
    if not points and not commas and either.any():
        raise TableError(
            f"{cells[int(either.argmax())].as_py()!r} may be a fraction or a number of thousands, "
            "and no cell settles it. Give the decimal mark as `decimal`: '.' or ','."
        )
    return "," if commas > points else "." if points else None
