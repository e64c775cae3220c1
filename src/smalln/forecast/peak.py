"""The peak of Fisher's rule where rows equal features, from Raudys' equation 3.10."""

import numpy as np
from numpy.typing import ArrayLike

from smalln.arrays import Floats
from smalln.forecast.measurement import Measurement
from smalln.forecast.model import probit


def peaked_probits(
    found: Measurement, shrunken: Measurement, shrunken_gain: Floats, sizes: ArrayLike
) -> Floats:
    """The `shrunken` rule's distance from guessing, less what inverting the covariance costs.

    Near the peak a rule's own errors say little of its distance. What they show beyond the formula
    is kept on this side of the peak, and fades towards it.
    """

    def spare(rows: ArrayLike) -> Floats:
        return np.asarray(np.subtract(rows, found.classes) - found.features)

    def kept(rows: ArrayLike) -> Floats:
        """The share of the distance. Below the peak, the pseudo-inverse mirrors the formula."""
        share = (np.abs(spare(rows)) + 2) / np.maximum(rows, found.features)
        return np.asarray(np.sqrt(np.minimum(share, 1)))

    guess = probit(0.5 if found.of_pairs else 1 - 1 / found.classes, found.rows)
    distance = guess - probit(found.today, found.rows)
    shrunken_distance = guess - probit(shrunken.today, found.rows)
    beyond = distance - shrunken_distance * kept(found.rows)
    is_same_side = (spare(sizes) > 0) == (spare(found.rows) > 0)
    fading = np.where(is_same_side, np.minimum(kept(sizes) / kept(found.rows), 1), 0)
    later = (shrunken_distance + shrunken_gain) * kept(sizes) + beyond * fading
    return np.asarray(guess - np.maximum(later, np.minimum(distance, 0)))
