"""Numbers such as -999 that stand for a missing value. docs/tables.md gives the rule."""

import numpy as np

from smalln.arrays import Floats

_SHORT = (77, 88, 98, 99)
_LONG = (777, 888, 998, 999, 999.9, 7777, 8888, 9998, 9999, 88888, 99999, 999999, 9999999)
LABEL_CODES = (*_SHORT, *_LONG, -7, -8, -9, *(-code for code in (*_SHORT, *_LONG)))
_SINGLE = [float(np.float32(code)) for code in (999.9, -999.9)]  # in single precision
_CODES = (*LABEL_CODES, -1, 9, *_SINGLE)
_MANY_VALUES = 10  # different ones, of a column of measurements
_FEW_COLUMNS = 100  # among more columns of counts, one may well end in a code by chance


def codes_in(X: Floats) -> dict[int, list[float]]:
    """The codes of each column that has any."""
    lows = np.fmin.reduce(X)
    highs = np.fmax.reduce(X)
    is_wide = X.shape[1] > _FEW_COLUMNS
    possible = np.array(_CODES)
    if is_wide and ((lows < 0) & (lows % 1 == 0) & ~np.isin(lows, _CODES)).any():
        possible = possible[np.abs(possible) > 100]  # small numbers of either sign are its values
    suspects = np.flatnonzero(np.isin(lows, possible) | np.isin(highs, possible)).tolist()
    by_column = {place: _codes(X[:, place], possible, is_wide) for place in suspects}
    return {place: codes for place, codes in by_column.items() if codes}


def _codes(column: Floats, possible: Floats, is_wide: bool) -> list[float]:
    values = column[~np.isnan(column)]
    others = values[~np.isin(values, possible)]
    if len(np.unique(others)) < 2:
        return []
    codes = []
    candidates, counts = np.unique(values[np.isin(values, possible)], return_counts=True)
    # From the inside outwards: a candidate that is a true value is one of the others for the next.
    for place in np.argsort(np.abs(candidates - np.median(others))):
        code = float(candidates[place])
        count = int(counts[place])
        if _is_far(code, count, others, is_wide):
            codes.append(code)
        else:
            others = np.append(others, np.full(count, code))
    return codes


def _is_far(code: float, count: int, others: Floats, is_wide: bool) -> bool:
    levels = np.unique(others)
    gap = max(levels[0] - code, code - levels[-1]) / (levels[-1] - levels[0])  # in ranges
    is_whole = bool((levels % 1 == 0).all())
    if gap <= 0:
        return False
    if code == 9:  # only beside the answers of a short scale
        is_scale = is_whole and len(levels) == levels[-1] - levels[0] + 1
        return bool(is_scale and gap >= 1 and 3 <= count < len(others) and not is_wide)
    if code == -1:
        return bool(len(levels) >= _MANY_VALUES and levels[0] >= 1 and count > 1 and gap > 0.25)
    if code < 0 <= levels[0]:
        return True
    if count >= 3 and len(levels) >= _MANY_VALUES and abs(code) > 100:
        return bool(gap > 0.25)
    if count == 1 and is_wide and is_whole and code > -77:
        return False
    if count == 1 and code > 0 and levels[-1] > 0:
        # A skewed measurement has lone large values, so the gap must show in the logarithms too.
        return bool(gap > 1 and code / levels[-1] > levels[-1] / np.median(others[others > 0]))
    return bool(gap > 1)
