"""Names for the kinds of array that every package passes around."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Integers = NDArray[np.intp]  # places of rows, or the numbers of their classes or groups
