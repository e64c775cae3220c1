"""The largest table that is read."""

from smalln.errors import TableError

ROWS = 200_000
FEATURES = 100_000
CELLS = 60_000_000
BYTES = 2_000_000_000


def check_size(rows: int, columns: int) -> None:
    if rows > ROWS or columns > FEATURES or rows * columns > CELLS:
        raise TableError(
            f"The table has about {max(rows, 1):,} rows and {columns:,} columns or more. The "
            f"limits are {ROWS:,} rows, {FEATURES:,} columns and {CELLS:,} cells. Take a random "
            "sample of the rows, or drop columns without looking at the labels. Reshape a long "
            "table to a row for each sample."
        )


def check_bytes(size: int, most: int = BYTES) -> None:
    if size > most:
        raise TableError(f"The file holds over {most:,} bytes, which is the limit.")
