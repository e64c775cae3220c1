from typing import final

import numpy as np
from numpy.typing import NDArray

from smalln.kernels.budget import Budget

@final
class TreeSearch:
    def __init__(
        self,
        ranks: NDArray[np.int32],
        order: NDArray[np.int32],
        labels: NDArray[np.int32],
        classes: int,
        beat: int,
        threads: int,
    ) -> None: ...
    @property
    def errors(self) -> int: ...
    def run(self, leaves: int, depth: int, floor: int, budget: Budget) -> None: ...
    def splits(self, depth: int, allowance: Budget) -> list[tuple[int, int]]: ...
