"""One training set, the classifier that is trained on it, and that classifier's true values."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from smalln.arrays import Floats, Integers
from smalln.classifiers.training import trained, verdicts
from smalln.populations.source import Source
from smalln.resampling.measures import ERROR, Loss, Measure, Rate, Statistic
from smalln.resampling.rates import Cells
from smalln.resampling.sample import Sample, plain_sample
from smalln.resampling.scores import Scores


class Streams(NamedTuple):
    """Classifiers that share the first and the last see the same training and test rows."""

    sample: np.random.Generator
    fit: np.random.Generator
    test: np.random.Generator


class Truth(NamedTuple):
    """`noise` is the variance that a test set adds to an error. An undefined value is NaN."""

    value: float
    exact: bool
    noise: float = 0


@dataclass(frozen=True, eq=False)
class Replicate:
    X: Floats
    y: Integers
    model: Any
    source: Source
    streams: Streams

    @classmethod
    def of(
        cls, estimator: Any, source: Source, sizes: Sequence[int], streams: Streams
    ) -> Replicate:
        X, y, rest = source._split(sizes, streams.sample)
        return cls(X, y, trained(estimator, X, y, streams.fit), rest, streams)

    def error(self, test_size: int, rng: np.random.Generator) -> Truth:
        if (exact := self.source._exact_error(self.model, self.streams.fit)) is not None:
            return Truth(exact, exact=True)
        error, noise = self.source._test_error(self.model, test_size, rng)
        return Truth(error, exact=False, noise=noise)

    def truth(self, measure: Measure, test_size: int, threshold: float | None = None) -> Truth:
        """Every measure that needs a test set gets the same one. A net benefit has `threshold`."""
        rng, source = deepcopy(self.streams.test), self.source
        if measure is ERROR:
            return self.error(test_size, rng)
        if isinstance(measure, Rate) or (isinstance(measure, Loss) and measure.of_decisions):
            errors = source._exact_class_errors(self.model, self.streams.fit)
            if not (exact := errors is not None):
                errors = np.array(
                    [each.mean() for each in source._misses(self.model, test_size, rng)]
                )
            return Truth(_of_class_errors(measure, np.asarray(errors), source._priors), exact)
        assert isinstance(measure, Loss | Statistic)
        of_pairs = isinstance(measure, Loss) and measure.of_pairs
        if of_pairs and (auc := source._exact_auc(self.model, self.streams.fit)) is not None:
            return Truth(auc, exact=True)
        scores, sample = self._tested(test_size, rng)
        found = measure.of(scores, replace(sample, threshold=threshold))
        value = np.nan if found is None else found.value
        return Truth(measure.shown(value) if isinstance(measure, Loss) else value, exact=False)

    def test_set(self, size: int) -> tuple[Floats, Integers]:
        """New rows in the priors' proportions, and `size` to a class on average, at most."""
        rng = deepcopy(self.streams.test)
        priors = self.source._priors
        wanted = np.ceil(priors * size * len(priors)).astype(int).tolist()
        rows = [np.vstack(list(self.source._new_rows(k, n, rng))) for k, n in enumerate(wanted)]
        total = (list(map(len, rows)) / priors).min()
        sizes = np.maximum(np.round(total * priors), 1).astype(int)
        X = np.vstack([own[:count] for own, count in zip(rows, sizes, strict=True)])
        return X, np.repeat(np.arange(len(sizes)), sizes)

    def _tested(self, size: int, rng: np.random.Generator) -> tuple[Scores, Sample]:
        labels, parts, y = np.arange(len(self.source._priors)), [], []
        for label in labels.tolist():
            for X in self.source._new_rows(label, size, rng):
                parts.append(verdicts(self.model, X, labels))
                y += [label] * len(X)
        sample = plain_sample(np.empty((len(y), 0)), np.array(y), self.source._priors)
        return Scores.pooled(parts), sample


def _of_class_errors(measure: Measure, errors: Floats, priors: Floats) -> float:
    if isinstance(measure, Loss):
        return float(errors.mean() if measure.balanced else priors @ errors)
    assert isinstance(measure, Rate)
    with np.errstate(invalid="ignore", divide="ignore"):
        return float(measure.of(Cells.of(errors, priors, positive=1)))
