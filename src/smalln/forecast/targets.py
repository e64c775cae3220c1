"""The sizes at which a target is reached."""

import numpy as np

from smalln.forecast.curve import Curve
from smalln.forecast.reach import Chance, Reach

_FARTHEST = 100  # times the rows, in the search for a target
_SHOWN = (1, 2, 4, 10)


def reaching(curve: Curve, target: float) -> Reach:
    """Of a target loss."""
    rows = curve.rows
    shown = [rows * factor for factor in _SHOWN]
    rounded = {int(float(f"{size:.2g}")) for size in rows * np.geomspace(1, _FARTHEST, 600)}
    sizes = np.array(
        sorted(size for size in {*rounded, *shown} if rows <= size <= _FARTHEST * rows)
    )
    chances = curve.chances(sizes, target)

    def least_size(chance: float) -> int | None:
        enough = sizes[chances >= chance]
        return int(enough[0]) if len(enough) else None

    shown_chances = curve.chances(shown, target).tolist()
    return Reach(
        reachable=least_size(0.25) is not None,
        rows=[least_size(0.25), least_size(0.75)],
        even=least_size(0.5),
        farthest=_FARTHEST * rows,
        chances=list(map(Chance, shown, shown_chances, strict=True)),
    )
