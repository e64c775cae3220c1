"""Makes theory/curve_table.csv from `worst_case_bias`, in about half a minute."""

import numpy as np
from pilots import in_parallel

from smalln.theory.cells import m_prime_with_bias
from smalln.theory.curve_table import TABLE
from smalln.theory.worst_case import worst_case_bias

_ROOTS = np.linspace(0, 1, 33)


def shares(largest: float) -> np.ndarray:
    if largest == 0:  # the limit of many rows for each bit
        return _ROOTS
    risks = _ROOTS**2 * (0.5 - largest)
    return worst_case_bias(m_prime_with_bias(largest), risks) / largest


if __name__ == "__main__":
    rows = in_parallel(shares, [(largest,) for largest in np.linspace(0, 0.5, 41)])
    np.savetxt(TABLE, rows, fmt="%.4f", delimiter=",")
