"""A decision threshold that is set to reach a sensitivity or a specificity, or is a given risk."""

from typing import NamedTuple

import numpy as np

from smalln.arrays import Flags, Floats
from smalln.classifiers.training import Verdicts

RISK = "risk"
NO_RISKS = "It gives no probabilities, which a `threshold` needs."


class Aim(NamedTuple):
    """`measure` is "sensitivity", "specificity" or "risk", and `positive` that class's number."""

    measure: str
    value: float
    positive: int

    @property
    def held(self) -> int:
        """The class whose error it fixes."""
        return self.positive if self.measure == "sensitivity" else 1 - self.positive

    def threshold(self, scores: Floats) -> float:
        """From held-out scores of the `held` class's rows, which are larger for a positive one.

        A new score falls below the j-th of m with chance j / (m + 1), which is Weibull's quantile.
        So the aim is met on average. A tie is decided for the `held` class.
        """
        scores = scores.clip(-1e300, 1e300)
        if self.held == self.positive:
            return float(np.quantile(scores, 1 - self.value, method="weibull"))
        return float(np.nextafter(np.quantile(scores, self.value, method="weibull"), np.inf))

    def decided(self, verdicts: Verdicts, threshold: float) -> Verdicts:
        """The `threshold` is for their probabilities if the aim is a risk, and else for scores."""
        if self.measure == RISK:
            if verdicts.probabilities is None:
                raise ValueError(NO_RISKS)
            is_positive = reaches(verdicts.probabilities[:, self.positive], threshold)
        else:
            is_positive = ranking_of(verdicts)[:, self.positive] >= threshold
        return verdicts._replace(decided=np.where(is_positive, self.positive, 1 - self.positive))


def reaches(risks: Floats, threshold: float) -> Flags:
    """A risk that equals the threshold does, whatever its rounding error."""
    return risks >= threshold - 1e-12


def ranking_of(verdicts: Verdicts) -> Floats:
    if verdicts.ranking is None:
        raise ValueError("It has no predict_proba or decision_function to set a threshold on.")
    return verdicts.ranking
