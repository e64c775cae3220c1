"""Rows and cells that seem to be in other units than the rest."""

import numpy as np

from smalln.arrays import Flags, Floats
from smalln.remarks import Remark
from smalln.tables.sheet import Sheet
from smalln.tables.table import listed

_LEAST_VALUES = 10  # different ones, of a column that holds measurements
_MOST_COLUMNS = 500  # that a row is judged by
_FEW_COLUMNS = 100  # among more, a wild cell is to be expected
_FAR = 6  # robust standard deviations
_APART = 10  # times the range of the other rows
_RARE = 0.03  # of the rows; more are a class or a batch, and no slip


def odd_units(X: Floats, names: list[str], sheet: Sheet) -> list[str]:
    spread = np.arange(X.shape[1])[:: -(-X.shape[1] // _MOST_COLUMNS)]
    ordered = np.sort(X[:, spread], axis=0)
    measured = spread[(ordered[1:] > ordered[:-1]).sum(axis=0) + 1 >= _LEAST_VALUES]
    if not len(measured):
        return []
    values = X[:, measured]
    warnings: list[str] = []
    far = np.abs(_robust_scores(values)) > _FAR
    rows = 2 * far.sum(axis=1) >= np.maximum((~np.isnan(values)).sum(axis=1), 3)
    if rows.sum() > max(_RARE * len(X), 2):
        rows[:] = False
    remedy = "Correct or remove it." + sheet.format_feature_advice(
        "Or set `transform` to rank: one such value can spoil every fit."
    )
    if rows.any():
        columns = listed((names[place] for place in measured[far[rows].any(axis=0)]), 4)
        doubt = (
            f", the values of {columns} are far from those of all other rows, as if they were in "
            f"other units. {remedy}"
        )
        warnings.append(sheet.remark(rows, "On ", doubt))
    if X.shape[1] <= _FEW_COLUMNS and (cells := far & _apart(values) & ~rows[:, None]).any():
        shown = [
            f"{values[row, place]:g} in {listed([names[measured[place]]])} on "
            f"{sheet.where(np.arange(len(X)) == row)}, where the median is "
            f"{np.nanmedian(values[:, place]):g}"
            for row, place in np.argwhere(cells)[:3]
        ]
        more = f"; and {cells.sum() - 3} more" if cells.sum() > 3 else ""
        doubt = "A value lies far from the rest of its column, as if it were in other units"
        columns = listed(names[place] for place in measured[cells.any(axis=0)])
        warnings.append(
            Remark(
                f"{doubt}: {cells.sum():,} in {columns}. {remedy}",
                f"{doubt}: {'; '.join(shown)}{more}. {remedy}",
            )
        )
    return warnings


def _robust_scores(values: Floats) -> Floats:
    """Units multiply, so a column of positive values is judged by its logarithms."""
    unsigned = ~(values < 0).any(axis=0)
    with np.errstate(divide="ignore", over="ignore", invalid="ignore"):
        scaled = np.where(unsigned, np.log(np.where(values > 0, values, np.nan)), values)
        low, middle, high = np.nanquantile(scaled, [0.1, 0.5, 0.9], axis=0)
        return np.asarray((scaled - middle) / np.where(high > low, (high - low) / 2.56, np.nan))


def _apart(values: Floats) -> Flags:
    """Beyond all others by many times their range, or many times smaller than any positive one."""
    counts = (~np.isnan(values)).sum(axis=0)
    ordered = np.sort(values, axis=0)
    places = np.arange(values.shape[1])
    low = ordered[1]
    high = ordered[counts - 2, places]
    with np.errstate(over="ignore"):
        reach = _APART * (high - low)
        small = (values > 0) & (values * _APART < low)
        return np.asarray((values > high + reach) | (values < low - reach) | small)
