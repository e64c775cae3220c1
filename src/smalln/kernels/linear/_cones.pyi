from typing import final

import numpy as np
from numpy.typing import NDArray

from smalln.kernels.budget import Budget

MOST_RANK: int

@final
class ConeSearch:
    def __init__(
        self,
        directions: NDArray[np.float64],
        limbs: NDArray[np.uint64],
        signs: NDArray[np.int8],
        weights: NDArray[np.int32],
        error: float,
    ) -> None: ...
    @property
    def finished(self) -> bool: ...
    def advance(
        self, best: int, budget: Budget, threads: int
    ) -> tuple[int, list[list[tuple[int, int]]]]: ...
