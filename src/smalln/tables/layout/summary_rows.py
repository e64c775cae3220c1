"""Rows that hold means, totals or the like of other rows, and are no samples."""

import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from smalln.arrays import Flags, Floats, Integers
from smalln.tables.sheet import Sheet
from smalln.tables.table import listed

Statistic = Callable[[Floats], Any]  # of each column; perhaps a row for each way to compute it

_COLUMNS = 12
_CHECKED = 8
_FEW = 30
_NAMED_BY_LUCK, _UNNAMED_BY_LUCK = 1e-3, 1e-5  # that a sample's numbers equal a statistic


def _counts(values: Floats) -> Any:
    return (~np.isnan(values)).sum(axis=0)


def _deviations(values: Floats) -> Floats:
    return np.array([np.nanstd(values, axis=0, ddof=lost) for lost in (0, 1)])


_MEAN = partial(np.nanmean, axis=0)
_SUM = partial(np.nansum, axis=0)
# Words that seldom name a sample; words that may, such as SD for stable disease; the statistic.
_STATISTICS: list[tuple[str, str, Statistic | None]] = [
    ("means?|averages?|avg|mittelwert|moyenne|promedio|среднее|平均值?", "ave|mw|m[eé]dia", _MEAN),
    ("m[eé]dian[ae]?", "50%", partial(np.nanmedian, axis=0)),
    (
        r"standard error|std?\.? ?err(or)?",
        r"s\.?e\.?m?",
        lambda values: _deviations(values) / np.sqrt(_counts(values)),
    ),
    (r"standard dev(iation)?|std?\.? ?dev(iation)?|[eé]cart.type", r"s\.?t?dv?|stabw", _deviations),
    ("variance", "var", lambda values: _deviations(values) ** 2),
    ("minimum", "min", np.fmin.reduce),
    ("maximum", "max", np.fmax.reduce),
    ("(sub|grand )?totals?|summe|gesamt|итого|合计", "sum|somme|suma", _SUM),
    ("count", "n", _counts),
    ("95% ci", "range|iqr|%? ?(cv|rsd) ?%?|q[13]|[27]5%", None),
]
_WORDS = [
    re.compile(rf"(?i)(?<![^\W_])(?:(?P<plain>{plain})|{other})(?![^\W_])")
    for plain, other, _ in _STATISTICS
]
_ANY = re.compile("|".join(each.pattern.replace("?P<plain>", "")[4:] for each in _WORDS), re.I)


def without_summary_rows(sheet: Sheet) -> Sheet:
    """A word such as Mean marks one if its place leaves no doubt, or if the numbers agree."""
    count = len(sheet.rows)
    texts = np.flatnonzero(sheet.words.any(axis=0)).tolist()
    is_summary = np.zeros(count, dtype=bool)
    doubtful = np.zeros(count, dtype=bool)
    shown: dict[int, str] = {}
    for place in dict.fromkeys(texts[:6] + texts[-2:]):
        sure, unsure = _marked(sheet, place, cells := sheet.cells(place))
        is_summary = is_summary | sure
        doubtful = doubtful | unsure
        shown |= {row: cells[row] for row in np.flatnonzero(sure | unsure).tolist()}
    is_summary[~is_summary] = _unmarked(sheet.only(~is_summary))

    def described(rows: Flags, before: str, after: str) -> str:
        words = dict.fromkeys(word for row, word in sorted(shown.items()) if rows[row])
        return sheet.remark(rows, before, after, f" ({listed(words)})" if words else "")

    if is_summary.any():
        sheet.notes.append(described(is_summary, "Left out as summaries of other rows: ", "."))
    doubtful = doubtful & ~is_summary
    if doubtful.any():
        doubt = "Taken for samples, though they may be summaries of other rows: "
        sheet.warnings.append(described(doubtful, doubt, ". If they are, delete them."))
    return sheet.only(~is_summary)


def _marked(sheet: Sheet, place: int, cells: NDArray[np.object_]) -> tuple[Flags, Flags]:
    """The rows that this column shows to be summaries, and those that may be."""
    counts = Counter(cells.tolist())
    size = len(cells)
    kinds = {c: kind for c, n in counts.items() if 3 * n <= size and (kind := _kind(c))}
    named = np.array([cell in kinds for cell in cells])
    sure = np.zeros(size, dtype=bool)
    unsure = np.zeros(size, dtype=bool)
    if not 0 < 3 * named.sum() <= 2 * size:
        return sure, unsure
    identifies = place < 3 and 2 * (len(counts) - len(kinds)) > (~named).sum()
    below = np.arange(size) > np.flatnonzero(~named)[-1]
    alike = defaultdict[tuple[int, bool, bool], list[int]](list)
    for row in np.flatnonzero(named).tolist():
        alike[kinds[cells[row]]].append(row)
    for (number, plain, bare), rows in alike.items():
        statistic = _STATISTICS[number][2]
        checked = rows[:_CHECKED]
        agreeing = []
        for row in checked if statistic else []:
            values = sheet.numbers[:, _sampled(sheet, row)]
            parts = (values[part] for part in _parts(sheet, row, ~named, len(rows)))
            computed = (statistic(part) for part in parts if statistic and len(part) > 1)
            if _agrees(values[row], values[~named], computed, _NAMED_BY_LUCK):
                agreeing.append(row)
        apart = plain and (identifies or below[rows].all())
        sure[
            rows if (plain and bare and identifies) or 2 * len(agreeing) > len(checked) else []
        ] = True
        sure[agreeing if identifies else []] = True
        unsure[rows] = apart or (plain and bare and len(rows) <= min(size / 10, _CHECKED))
    # A row beside a summary is one too, unless its word is a category of the samples.
    runs = np.cumsum(~named)
    beside = named & np.isin(runs, runs[sure])
    for rows in alike.values():
        sure[rows] |= beside[rows] if identifies else beside[rows].all()
    return sure, unsure


def _unmarked(sheet: Sheet) -> Flags:
    """A row of means or sums near the end of the table or of a class, and those under it."""
    count, width = sheet.numbers.shape
    is_summary = np.zeros(count, dtype=bool)
    blocks = {(0, count)}
    for place in {*range(min(width, 4)), width - 1}:
        values = sheet.cells(place) if sheet.words[:, place].any() else sheet.numbers[:, place]
        starts = np.flatnonzero(values[1:] != values[:-1]) + 1
        if len(starts) <= _FEW:
            blocks |= set(pairwise([0, *starts.tolist(), count]))
    for start, end in blocks:
        for row in range(max(end - 4, start + 3), end):
            values = sheet.numbers[start : row + 1, _sampled(sheet, row)]
            computed = (statistic(values[:-1]) for statistic in (_MEAN, _SUM))
            is_summary[row:end] |= _agrees(values[-1], values[:-1], computed, _UNNAMED_BY_LUCK)
    return is_summary


def _kind(cell: str) -> tuple[int, bool, bool] | None:
    """The statistic's place, whether its word is a plain one, and whether it stands alone."""
    if len(cell.split()) > 5 or not _ANY.search(cell):
        return None
    matches = [(own, number) for number, word in enumerate(_WORDS) if (own := word.search(cell))]
    match, number = min(matches, key=lambda pair: (not pair[0]["plain"], pair[0].start()))
    return number, bool(match["plain"]), not re.search(r"\w", _ANY.sub("", cell))


def _parts(sheet: Sheet, row: int, samples: Flags, alike: int) -> Iterator[Flags | Integers]:
    """The sets of rows that a summary may be of: the block above or below, all, or a class."""
    runs = np.cumsum(~samples)
    rows = np.flatnonzero(samples)
    for neighbours in (rows[rows < row][-1:], rows[rows > row][:1]):
        yield from (samples & (runs == runs[each]) for each in neighbours)
    if alike > _FEW:
        return
    yield samples
    width = len(sheet.names)
    for place in sorted({*range(min(width, 4)), width - 1}):
        cells = sheet.cells(place, rows)
        levels = set(cells)
        if len(levels) <= _FEW:
            yield from (rows[cells == level] for level in levels)


def _agrees(claimed: Floats, samples: Floats, computed: Iterable[Any], by_luck: float) -> bool:
    """Whether a row's numbers are one of those `computed`, as rounded, and no sample's would be."""
    with warnings.catch_warnings(action="ignore"):
        decimals = np.count_nonzero([np.round(claimed, n) != claimed for n in range(9)], axis=0)
        slack = 0.51 * 10.0**-decimals + 1e-9 * np.abs(claimed)
        often = (np.abs(samples - claimed) <= slack).mean(axis=0)
        luck = np.fmin(np.maximum(slack / np.nanstd(samples, axis=0), often), 1)
        return any(
            agree.sum() >= max(0.7 * len(claimed), 2) and luck[agree].prod() < by_luck
            for each in computed
            for agree in np.abs(np.atleast_2d(each) - claimed) <= slack
        )


def _sampled(sheet: Sheet, row: int) -> Integers:
    """Some of the columns in which the row has numbers."""
    places = np.flatnonzero(np.isfinite(sheet.numbers[row]))
    return places[:: max(len(places) // _COLUMNS, 1)]
