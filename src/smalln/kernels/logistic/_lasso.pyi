import numpy as np
from numpy.typing import NDArray

def descend(
    columns: NDArray[np.float64],
    residuals: NDArray[np.float64],
    penalties: NDArray[np.float64],
    terms: NDArray[np.float64],
    tolerance: float,
) -> None: ...
