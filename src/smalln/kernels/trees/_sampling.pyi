import numpy as np
from numpy.typing import NDArray

from smalln.kernels.budget import Budget

def fill_estimates(
    ranks: NDArray[np.int32],
    order: NDArray[np.int32],
    leaves: int,
    uniforms: NDArray[np.float64],
    estimates: NDArray[np.float64],
    budget: Budget,
) -> None: ...
