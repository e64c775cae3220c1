"""A learning curve from today's figure onwards, with its band."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr

from smalln.arrays import Floats
from smalln.forecast.calibration import Calibration
from smalln.forecast.measurement import Measurement, Numbers
from smalln.forecast.model import from_probit, gain, possible_gain, probit
from smalln.forecast.peak import peaked_probits
from smalln.resampling.intervals import LEVEL, z_of
from smalln.resampling.uncertainty import Uncertainty

FACTORS = (1.5, 2, 3, 4, 6, 10)  # times the rows, of the forecasts


@dataclass(frozen=True)
class Curve:
    """One classifier's loss against its training rows, from those that it was measured on.

    Attributes
    ----------
    uncertainty : That of today's figure.
    signal : Without one, nothing is gained. The band then reaches chance, and a target's chance
        does not grow.
    shrunken : For a rule with Fisher's peak, the measurement of the same rule with shrinkage.
    """

    found: Measurement
    uncertainty: Uncertainty
    numbers: Calibration
    signal: Numbers = True
    shrunken: Measurement | None = None

    @property
    def rows(self) -> int:
        return int(self.found.rows)

    def losses(self, sizes: ArrayLike) -> Floats:
        gains = self._gains(sizes)
        later = from_probit(self._probit(self.found.today) - gains, self.found.rows)
        return np.where(gains == 0, self.found.today, later)

    def band(self, sizes: ArrayLike, level: float) -> tuple[Floats, Floats]:
        """Today's interval, moved by the gain and widened by the doubt about that."""
        found, numbers = self.found, self.numbers
        gains = self._gains(sizes)
        # A change that is not forecast may yet come, as when a weak signal shows.
        change = gains if self.shrunken is None else self._gains_with_signal(sizes)
        hoped = np.maximum(possible_gain(self.shrunken or found, numbers, sizes), np.abs(change))
        # Selection gains steeply once it finds the right features; a pilot cannot tell when.
        selecting = numbers.selection_doubt * found.selects * np.log(np.divide(sizes, found.rows))
        doubt_below = numbers.gain_doubt * hoped + selecting
        doubt_above = numbers.gain_doubt * np.abs(change)

        today = self._probit(found.today)
        today_low, today_high = self.uncertainty.score_intervals(found.today, level)
        below = np.hypot(today - self._probit(today_low), z_of(level) * doubt_below)
        above = np.hypot(self._probit(today_high) - today, z_of(level) * doubt_above)
        losses = self.losses(sizes)
        low = np.minimum(from_probit(today - gains - below, found.rows), losses)
        high = np.maximum(from_probit(today - gains + above, found.rows), losses)
        return low, np.where(self.signal, high, np.maximum(high, found.chance))

    def chances(self, sizes: ArrayLike, target: float) -> Floats:
        """That the loss is at most `target`, if its probit is normal on each side of the curve."""
        sizes = np.where(self.signal, sizes, self.found.rows)
        middle = self._probit(self.losses(sizes))
        low, high = map(self._probit, self.band(sizes, LEVEL))
        step = self._probit(target) - middle
        reach = np.where(step < 0, middle - low, high - middle)
        return np.asarray(ndtr(z_of(LEVEL) * step / np.maximum(reach, 1e-9)))

    def _gains(self, sizes: ArrayLike) -> Floats:
        return np.where(self.signal, self._gains_with_signal(sizes), 0)

    def _gains_with_signal(self, sizes: ArrayLike) -> Floats:
        """On the probit scale. Only on the way to Fisher's peak is one negative."""
        gains = gain(self.shrunken or self.found, self.numbers, sizes)
        if self.shrunken is None:
            return gains
        later = peaked_probits(self.found, self.shrunken, gains, sizes)
        return np.asarray(self._probit(self.found.today) - later).round(12)

    def _probit(self, losses: ArrayLike) -> Floats:
        return probit(losses, self.found.rows)
