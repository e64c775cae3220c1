"""A file that holds a symmetric matrix, such as a covariance, perhaps with names around it."""

from pathlib import Path

import numpy as np

from smalln.arrays import Floats
from smalln.errors import TableError
from smalln.tables import formats
from smalln.tables.grid import Grid
from smalln.tables.layout import numerals
from smalln.tables.options import Options


def read_matrix(path: str) -> Floats:
    grid = formats.load(Path(path), Options())
    if isinstance(grid, Grid):
        parsed = numerals.parse(grid.cells, None, (), grid.point, grid.numbers)
        numbers = parsed.numbers.reshape(-1, grid.width)
        for top, left in [(0, 0), (1, 0), (0, 1), (1, 1)]:
            matrix = numbers[top:, left:]
            if matrix.shape[0] == matrix.shape[1] and np.allclose(matrix, matrix.T):
                return matrix
    raise TableError(f"{Path(path).name} must hold a symmetric matrix, as text or a workbook.")
