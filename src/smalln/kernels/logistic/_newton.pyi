import numpy as np
from numpy.typing import NDArray

def fill_fits(
    X: NDArray[np.float32],
    y: NDArray[np.float64],
    weights: NDArray[np.float64],
    start: NDArray[np.float64],
    ridge: bool,
    terms: NDArray[np.float64],
    moving: NDArray[np.uint8],
) -> None: ...
