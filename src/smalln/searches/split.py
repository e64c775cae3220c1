"""Training rows and held-out rows."""

from dataclasses import replace

from smalln.arrays import Flags
from smalln.classifiers.preparation import filled
from smalln.errors import TableError
from smalln.resampling.intervals import wilson
from smalln.resampling.sample import numbered
from smalln.resampling.splits import subsample
from smalln.streams import stream
from smalln.tables.table import Table

_TRAIN_ROWS = 200
_LEVEL = 0.9  # stored results do not state it, so it cannot change


def split(table: Table, wanted: int | None, seed: int) -> tuple[Table, Flags]:
    """The table filled in from its training rows, and those rows.

    They have the table's class proportions, and groups stay whole.
    """
    y = numbered(table.labels)
    rows, count = len(y), y.max() + 1
    size = min(_TRAIN_ROWS, rows // 2) if wanted is None else wanted
    if not count <= size <= rows - count:
        raise TableError(
            f"`train_rows` is {size}, but the table has {rows} rows, and each of its {count} "
            f"classes must be both trained on and held out. Use at least {count} and at most "
            f"{rows - count}."
        )
    train = subsample(y, table.groups, size, stream(seed, "split"), least=1, spared=1)
    if len(set(zip(train.tolist(), y.tolist(), strict=True))) < 2 * count:
        raise TableError(
            "The rows or groups leave a class on one side of the split; change `train_rows`."
        )
    return replace(table, X=filled(table.X, train)), train


def error_interval(error: float, rows: int) -> tuple[float, float]:
    """Wilson's 90% interval for an error rate measured on `rows` held-out rows."""
    low, high = wilson(error, rows, _LEVEL)
    return float(low), float(high)
