import numpy as np
from numpy.typing import NDArray

def fill_solutions(
    roots: NDArray[np.float64],
    scales: NDArray[np.float64],
    sides: NDArray[np.float64],
    ridges: NDArray[np.float64],
    solutions: NDArray[np.float64],
    traces: NDArray[np.float64],
) -> None: ...
