"""All that a forecast knows of a classifier: a few numbers from its stored scores."""

from typing import Any, NamedTuple

import numpy as np

from smalln.resampling.measures import Loss
from smalln.resampling.sample import Sample
from smalln.resampling.scores import Resampled

Numbers = Any  # one number; or, in a calibration, an array with one for each measurement

_FAR = 4  # binomial standard errors


class Measurement(NamedTuple):
    """Of one loss.

    Attributes
    ----------
    rows, classes, dim : The sample's shape.
    features : Those that reach the classifier's last step.
    units : The independent rows that the sample is worth, given its groups and class weights.
    of_pairs : As for the `Loss`.
    today : The figure for the sample's own size, at which the forecast starts.
    training : The loss of the fit on all the rows, on those rows.
    chance : The cross-validated loss if the scores told nothing.
    """

    rows: Numbers
    classes: Numbers
    dim: Numbers
    features: Numbers
    units: Numbers
    of_pairs: Numbers
    today: Numbers
    training: Numbers
    chance: Numbers

    @property
    def selects(self) -> Numbers:
        """Whether most of the features are dropped on the way to the classifier's last step."""
        return self.features <= self.dim / 2

    @property
    def is_far_beyond_chance(self) -> bool:
        std_error = np.sqrt(self.chance * (1 - self.chance) / self.units)
        return bool(self.chance - self.today > _FAR * std_error)


def measurement(scores: Resampled, loss: Loss, sample: Sample) -> Measurement | None:
    """None if the classifier does not give this loss."""
    held_out = loss.of(scores.held_out, sample)
    training = loss.of(scores.training, sample)
    if held_out is None or training is None:
        return None
    return Measurement(
        rows=len(sample.y),
        classes=len(sample.names),
        dim=sample.X.shape[1],
        features=scores.features,
        units=float(1 / (loss.weights(sample) ** 2 / sample.units).sum()),
        of_pairs=loss.of_pairs,
        today=held_out.value,
        training=training.value,
        chance=loss.chance(scores.held_out, sample),
    )
