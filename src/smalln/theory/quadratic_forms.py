"""The chance that a quadratic function of a normal vector is positive.

The moment generating function is inverted along a contour through its saddle point, which keeps
small chances accurate. The contour bends to one side, so that the integrand decays quickly even in
one or two dimensions, where the usual vertical line oscillates.
"""

import numpy as np
from scipy.optimize import brentq

from smalln.arrays import Floats

# (step, bend), in the order tried. A slight bend stays clear of the singularities, but oscillates.
_CONTOURS = [(0.08 / 4**k, side * 0.4 / 2**k) for k in range(5) for side in (1, -1)]
_NEGLIGIBLE, _AGREEMENT = 28, 1e-5


def chance_positive(squares: Floats, slopes: Floats, constant: float) -> float:
    """P(sum(squares z² + slopes z) + constant > 0) for independent standard normal z.

    A function that is always zero gives one half.
    """
    deviation = np.sqrt(2 * squares @ squares + slopes @ slopes)
    if deviation == 0:
        return float(np.sign(constant) + 1) / 2
    if squares.sum() + constant > 0:  # work on the smaller tail
        return 1 - chance_positive(-squares, -slopes, -constant)
    a, b2, c = squares / deviation, (slopes / deviation) ** 2, constant / deviation

    def slope(s: float) -> float:
        gaps = 1 - 2 * a * s
        return float(c - 1 / s + (a / gaps + b2 * s * (1 - a * s) / gaps**2).sum())

    top = (1 - 1e-12) / max(2 * a.max(), 1e-30)
    if slope(top) <= 0:  # the function is never positive
        return 0.0
    saddle = np.exp(brentq(lambda t: slope(np.exp(t)), -80, np.log(top), xtol=1e-3))
    gaps = 1 - 2 * a * saddle
    width = (saddle**-2 + (2 * (a / gaps) ** 2 + b2 / gaps**3).sum()) ** -0.5

    def log_terms(u: Floats, bend: float) -> Floats:
        s = saddle + width * (bend * (np.cosh(u) - 1) + 1j * np.sinh(u))
        real, imaginary = 1 - np.outer(2 * s.real, a), np.outer(-2 * s.imag, a)  # of 1 - 2 a s
        sizes = real**2 + imaginary**2
        inverses = (real / sizes) @ b2 - 1j * ((imaginary / sizes) @ b2)
        logs = np.log(sizes).sum(axis=1) / 2 + 1j * np.arctan2(imaginary, real).sum(axis=1)
        generating = c * s + (s**2 * inverses - logs) / 2
        return np.asarray(generating + np.log(width * (np.cosh(u) - 1j * bend * np.sinh(u)) / s))

    # A contour will do if the integrand dies out without growing, and half the nodes give the same.
    for step, bend in _CONTOURS:
        logs, chunk = np.empty(0), 2 * round(2 / step)
        for start in range(0, 25 * chunk, chunk):
            nodes = step * np.arange(start, start + chunk, dtype=float)
            logs = np.append(logs, log_terms(nodes, bend))
            end = int(np.argmax(logs.real < logs[0].real - _NEGLIGIBLE))
            if logs[: end or None].real.max() > logs[0].real + 3:
                break
            if end:
                terms = np.exp(logs[:end] - logs[0]).real
                fine, coarse = terms.sum() - 0.5, 2 * terms[::2].sum() - 1
                if abs(fine - coarse) < _AGREEMENT * fine:
                    return min(float(step * fine * np.exp(logs[0].real) / np.pi), 1)
                break
    if logs[0].real < -700:
        return 0.0
    raise RuntimeError("The distribution of a quadratic form could not be inverted.")
