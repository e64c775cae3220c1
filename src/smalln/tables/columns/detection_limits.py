"""Values beyond a detection limit, such as <0.5 or >1000. They take the limit."""

import re
from collections.abc import Iterable

import numpy as np
import pyarrow as pa

from smalln.arrays import Floats
from smalln.tables import programs
from smalln.tables.layout import numerals
from smalln.tables.sheet import Sheet

UNSTATED = re.compile(
    r"(?i)[<>≤≥].*|.*\b([lu]?lo[dq]|b[dq]l|blq|n\.?d\.?|below|above|trace|neg|oor)\b.*|.*detect.*"
)
_LAST_CYCLES = (40, 45, 50)  # of the usual qPCR protocols
_LEAST_CYCLE = 15  # for the median of a target that is sometimes not detected
_NO_CYCLES = re.compile(r"(?i)quantity|conc|copies|fold|delta|[Δ∆]|\bd+c[tq]|\bage\b")


def at_limits(sheet: Sheet, place: int) -> Floats:
    """The column's numbers, with the limit wherever a cell gives one."""
    numbers = sheet.numbers[:, place].copy()
    rows = np.flatnonzero(sheet.words[:, place])
    bounds = [numerals.BOUND.match(cell) for cell in sheet.cells(place, rows)]
    rest = [bound.string[bound.end() :] for bound in bounds if bound]
    if rest:
        parsed = numerals.parse(pa.array(rest, pa.large_string()), sheet.decimal, (), point=False)
        numbers[rows[[bound is not None for bound in bounds]]] = parsed.numbers
    return numbers


def undetected(cells: Iterable[str]) -> set[str]:
    """Those that are qPCR's words for a reaction that never rose above its threshold."""
    return {cell for cell in set(cells) if programs.has_role("undetected", cell)}


def cycles_of(sheet: Sheet, places: list[int]) -> dict[int, int]:
    """The run's last cycle, for the columns of cycle thresholds that have such words."""
    highest = {}
    for place in places:
        numbers = sheet.numbers[np.isfinite(sheet.numbers[:, place]), place]
        # A quantity that was not detected is low, not high; so the numbers must be like cycles.
        if not len(numbers) or _NO_CYCLES.search(sheet.names[place]):
            continue
        is_like_cycles = np.median(numbers) >= _LEAST_CYCLE and numbers.max() <= _LAST_CYCLES[-1]
        if is_like_cycles and undetected(sheet.cells(place, sheet.words[:, place])):
            highest[place] = numbers.max()
    last = next(count for count in _LAST_CYCLES if count >= max(highest.values(), default=0))
    return dict.fromkeys(highest, last)
