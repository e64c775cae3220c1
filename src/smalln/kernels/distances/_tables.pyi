import numpy as np
from numpy.typing import NDArray

from smalln.kernels.budget import Budget

def fill_votes(
    rows: NDArray[np.float64],
    sizes: list[int],
    centre: NDArray[np.float64],
    queries: NDArray[np.float64] | None,
    priors: list[float],
    rates: list[float],
    ks: list[int],
    votes: NDArray[np.float64],
    budget: Budget,
    threads: int,
) -> None: ...
