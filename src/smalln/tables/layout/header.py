"""Whether a table has a header, and which further rows belong to it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from smalln.arrays import Flags, Floats
from smalln.tables.grid import Grid
from smalln.tables.layout.numerals import BOUND, MEASURE, stands_for_number
from smalln.tables.sheet import Sheet, key
from smalln.tables.table import listed

_ROWS, _COLUMNS = 1000, 50  # that a row is compared with, and by
_NUMBERS = 1000  # of a row, that show whether it is ordered like wavelengths
_MOST_FURTHER = 4


def has_header(
    grid: Grid, numbers: Floats, absent: Flags, notes: list[str], warnings: list[str]
) -> bool:
    """One sign of a header gives a warning, and two decide."""
    words = np.isnan(numbers) & ~absent
    numeric = 2 * words[1:].sum(axis=0) < (~absent[1:]).sum(axis=0)
    if not numeric.any():
        return not _words_recur(grid)
    names = words[0] & [not BOUND.match(cell) for cell in grid.text(0, range(grid.width))]
    first = numbers[0][~np.isnan(numbers[0])]
    named = names[numeric].sum()
    signs = min(named, 1) + (absent[0, 0] and not absent[1:, 0].any())
    signs += _signs_in_numbers(numbers[0, numeric], numbers[1:][_below(len(numbers) - 1), numeric])
    signs += 2 * (2 * named >= numeric.sum() or (named and words[0, [0, -1]].any()))
    signs += 2 * (len(first) > 2 and first[0] in (0, 1) and (np.diff(first) == 1).all())
    unlike = 0
    for place in np.flatnonzero(words[0] & ~numeric)[:_COLUMNS]:
        top, *rest = grid.text(np.flatnonzero(~absent[:, place]), place)
        if _likeness(top, rest) < 0:  # a third word above two classes is surely a name
            levels = len(set(map(key, rest)))
            unlike += 3 if levels == 2 else levels <= 10 or 2 * levels >= len(rest)
    signs += min(unlike, 1) + (unlike >= 3)
    if signs >= 2 and len(first):
        notes.append(
            f"Line {grid.lines[0]} is the header, though it holds numbers. If it is a sample, set "
            "`header` to false, or give --no-header."
        )
    if signs == 1:
        warnings.append(
            f"Line {grid.lines[0]} was taken for a sample, but is unlike the others. If it names "
            "the columns, say so with `header`."
        )
    return bool(signs >= 2)


def without_header_rows(sheet: Sheet) -> Sheet:
    """Leaves out units or questions under the names, and the names where they come again."""
    if not sheet.named:
        return sheet
    below = _below(len(sheet.rows))
    count = 0
    while count < below.start and _is_heading(sheet, count, below):
        count += 1
    is_header = (np.arange(len(sheet.rows)) < count) | _repeats_names(sheet)
    if not is_header.any() or is_header.all():
        return sheet
    row = [int(is_header.argmax())]
    shown = filter(None, (sheet.cells(p, row)[0] for p in range(min(len(sheet.names), _COLUMNS))))
    quoted = f", with {listed(shown, 3)}"
    sheet.notes.append(sheet.remark(is_header, "Left out as part of the header: ", ".", quoted))
    return replace(sheet.only(~is_header), names=_completed(sheet) if count else sheet.names)


def _below(rows: int) -> slice:
    """Of the rows under the first, some that are surely samples."""
    first = min(_MOST_FURTHER, rows // 3)
    return slice(first, first + _ROWS)


def _completed(sheet: Sheet) -> list[str]:
    """Names that are empty or alike, with the second row's words."""
    counts = Counter(sheet.names)
    return [
        f"{name} {sheet.cells(place, [0])[0]}".strip()
        if (counts[name] > 1 if name else place)
        else name
        for place, name in enumerate(sheet.names)
    ]


def _is_heading(sheet: Sheet, row: int, below: slice) -> bool:
    numbers = sheet.numbers[row]
    others = sheet.numbers[below]
    numeric = 2 * sheet.words[below].sum(axis=0) < (~sheet.missing[below]).sum(axis=0)
    held = numeric & ~np.isnan(numbers)
    words = np.flatnonzero(numeric & sheet.words[row])
    counted = _signs_in_numbers(numbers[numeric], others[:, numeric]) >= 2
    if not counted and 4 * held.sum() > len(words):
        return False
    if ((others == numbers).sum(axis=0) > max(len(others) // 10, 1)).any():
        return False  # it has a common value, such as a class
    likenesses = [
        _likeness(sheet.cells(place, [row])[0], sheet.cells(place, below).tolist())
        for place in np.flatnonzero(~numeric & ~sheet.missing[row])[:_COLUMNS].tolist()
    ]
    cells = [sheet.cells(place, [row])[0] for place in words[:_COLUMNS].tolist()]
    amounts = [bool(MEASURE.fullmatch(cell)) or stands_for_number(cell) for cell in cells]
    unlike = counted or 2 * amounts.count(False) > len(amounts) or likenesses.count(-1) >= 2
    return unlike and 1 not in likenesses


def _repeats_names(sheet: Sheet) -> Flags:
    """As where two files were joined."""
    places = [p for p, name in enumerate(sheet.names) if name and isinstance(key(name), str)]
    is_repeat = np.asarray(sheet.words[:, places].all(axis=1)) & bool(places)
    for place in [place for place, name in enumerate(sheet.names) if name][:_COLUMNS]:
        is_repeat[is_repeat] = sheet.cells(place, is_repeat) == sheet.names[place]
    return is_repeat


def _likeness(cell: str, rest: Sequence[str]) -> int:
    """1 if a cell of text is like the rest of its column, -1 if it is not, and 0 if unclear."""
    rest = [each for each in rest if each]
    if key(cell) in (levels := set(map(key, rest))):
        return 1
    shape, *shapes = (re.sub(r"\d+", "0", each) for each in [cell, *rest[:_ROWS]])
    if "0" in shape and shape in shapes:
        return 1
    numbered = len(rest) >= 5 and "0" not in shape and all("0" in each for each in shapes)
    return -1 if 2 * len(levels) < len(rest) or numbered else 0


def _words_recur(grid: Grid) -> bool:
    """Whether the first row's words are categories or IDs like those of the other rows."""
    rows = min(len(grid.lines), _ROWS)
    width = min(grid.width, _COLUMNS)
    cells = np.array(grid.text(range(rows), range(width)), dtype=object).reshape(rows, width)
    others = cells[(cells != cells[0]).any(axis=1)]
    likenesses = [_likeness(cells[0, place], others[:, place].tolist()) for place in range(width)]
    # A column may be named for one of its categories, as smoker is; two such prove nothing.
    least = 3 if cells[0, 0] in others[:, 0] else 2
    return likenesses.count(1) >= max(least, width / 2, 4 * likenesses.count(-1))


def _signs_in_numbers(row: Floats, below: Floats) -> int:
    """In how many ways a row's numbers are like wavelengths or codes, and unlike those below."""
    row, below = row[np.isfinite(row)], below[:, np.isfinite(row)]
    if len(row) < 2 or len(below) < 4 or (below == row).any(axis=0).all():
        return 0
    row, below = row[:_NUMBERS], below[:, :_NUMBERS]
    with np.errstate(all="ignore"):
        rows = np.vstack([row, below])
        steps = np.diff(rows)
        low = np.fmin.reduce(below)
        high = np.fmax.reduce(below)
        ordered = (steps >= 0).all(axis=1) | (steps <= 0).all(axis=1)
        ordered &= (steps != 0).mean(axis=1) >= 0.8
        even = ordered & (np.ptp(steps, axis=1) <= 0.02 * np.abs(steps[:, 0]))
        whole = (rows % 1 > 0).sum(axis=1) == 0
        far = ((row > 2 * high - low) | (row < 2 * low - high)).mean() >= 0.8
    signs = [
        flags[0] and len(row) >= least and flags[1:].mean() <= share
        for flags, least, share in [
            (ordered, 5, 0.2),
            (ordered, 12, 0),
            (even, 3, 0.2),
            (whole, 4, 0),
        ]
    ]
    return int(far) + sum(map(int, signs))
