"""How fast an error falls with the sample size (Raudys, sections 3.1.5 and 3.6.7)."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import brentq

from smalln.arrays import Floats
from smalln.theory import domains

# kind: (factor, power of 1 / n)
_CURVES = {
    "deterministic": (1.0, 1.0),
    "empty_zone": (1.0, 2.0),
    "noisy_teacher": (1.0, 0.5),
    "stochastic": (1.0, 1.0),
    "entropic": (0.5, 1.0),
    "statistical_mechanics": (0.62, 1.0),
}


def universal_learning_curve(
    kind: str, n: ArrayLike, complexity: ArrayLike, asymptote: ArrayLike = 0
) -> float | Floats:
    """`asymptote` plus one of the laws of Raudys' section 3.1.5, for very many rows `n` in all.

    With h the `complexity`: "deterministic" is h / n, for the error or the entropic loss, and
    "statistical_mechanics" 0.62 h / n, for h weights. "entropic" is h / 2n, with h from
    `network_complexity`. In "empty_zone", h / n², "noisy_teacher", h / √n, and "stochastic", h / n,
    h is a constant that the theory leaves open.

    Parameters
    ----------
    kind
        The name of the law.
    n
        The training rows of both classes together.
    complexity
        The constant h of the law.
    asymptote
        The error in the limit of large samples.

    Returns
    -------
    float or array
        The expected error.

    Examples
    --------
    >>> from smalln import theory
    >>> round(theory.universal_learning_curve("deterministic", 1000, 10), 3)
    0.01
    """
    if kind not in _CURVES:
        raise ValueError(f"kind must be one of {', '.join(_CURVES)}; got {kind!r}.")
    factor, power = _CURVES[kind]
    excess = domains.positive("complexity", complexity) / domains.at_least("n", n, 1) ** power
    return domains.unwrapped(domains.at_least("asymptote", asymptote, 0) + factor * excess)


def network_complexity(hessian: ArrayLike, information: ArrayLike) -> float | Floats:
    """h* = tr(K⁻¹G) of Raudys' section 3.1.5; the number of weights if the model is right.

    K is the Hessian of the expected log loss at its minimum, and G the covariance of its gradient.

    Parameters
    ----------
    hessian
        K, the Hessian of the expected log loss at its minimum.
    information
        G, the covariance matrix of the log loss's gradient.

    Returns
    -------
    float
        The effective number of weights h*.

    Examples
    --------
    >>> import numpy as np
    >>> from smalln import theory
    >>> round(theory.network_complexity(np.eye(3), np.eye(3)), 3)
    3.0
    """
    first, second = domains.finite("hessian", hessian), domains.finite("information", information)
    if first.ndim < 2 or {*first.shape[-2:], *second.shape[-2:]} != {first.shape[-1]}:
        raise ValueError("hessian and information must be square matrices of one size.")
    return domains.unwrapped(np.trace(np.linalg.solve(first, second), axis1=-2, axis2=-1))


def rate_exponent(sizes: ArrayLike, errors: ArrayLike, asymptote: float | None = None) -> Floats:
    """tau in error = a + b size^-tau, at each size but the first and last (Raudys, section 3.6.7).

    Without `asymptote`, a is free, and the curve passes through a point and its two neighbours:
    Tables 3.4 and 3.5 were made so. With it, as the text says, tau is the slope between the
    neighbours on logarithmic axes. The errors must fall, and stay above the asymptote.

    Parameters
    ----------
    sizes
        Rising sample sizes.
    errors
        The expected error at each size.
    asymptote
        The error in the limit of large samples.

    Returns
    -------
    array
        The power tau at each inner size.

    Examples
    --------
    >>> import numpy as np
    >>> from smalln import theory
    >>> print(np.round(theory.rate_exponent([10, 20, 40], [0.5, 0.3, 0.2]), 3))
    [1.]
    """
    sizes, errors = domains.positive("sizes", sizes), domains.finite("errors", errors)
    if sizes.ndim != 1 or sizes.shape != errors.shape or len(sizes) < 3:
        raise ValueError("sizes and errors must be lists of one length, at least 3.")
    if (np.diff(sizes) <= 0).any() or (np.diff(errors) >= 0).any():
        raise ValueError("sizes must rise, and errors must fall.")
    logs = np.log(sizes)
    if asymptote is not None:
        excess = np.log(domains.positive("Each error less the asymptote", errors - asymptote))
        return np.asarray((excess[:-2] - excess[2:]) / (logs[2:] - logs[:-2]))

    def miss(tau: float, before: float, after: float, ratio: float) -> float:
        drops = np.expm1(tau * before) / -np.expm1(-tau * after) if tau else before / after
        return float(np.log(drops / ratio))

    steps, drops = np.diff(logs), -np.diff(errors)
    triples = zip(steps[:-1], steps[1:], drops[:-1] / drops[1:], strict=True)
    return np.array([brentq(miss, -300 / max(t[:2]), 300 / max(t[:2]), args=t) for t in triples])
