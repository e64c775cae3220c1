"""Whatever gives samples of any number of classes, and tests a classifier on new rows."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from smalln.arrays import Floats
from smalln.classifiers.entry import Setting
from smalln.classifiers.registry import resolved
from smalln.classifiers.training import decisions, second_shares

_BATCH = 2_000_000  # numbers drawn at a time


class Source:
    """The classes are labelled from 0. A method that gives an exact value may give None."""

    dim: int

    @property
    def _priors(self) -> Floats:
        raise NotImplementedError

    def _draw(self, label: int, size: int, rng: np.random.Generator) -> Floats:
        raise NotImplementedError

    def _sample(
        self, sizes: Sequence[int], rng: np.random.Generator
    ) -> tuple[Floats, NDArray[np.int64]]:
        rows = [self._draw(label, size, rng) for label, size in enumerate(sizes)]
        return np.vstack(rows), np.repeat(np.arange(len(sizes)), sizes)

    def _split(
        self, sizes: Sequence[int], rng: np.random.Generator
    ) -> tuple[Floats, NDArray[np.int64], Source]:
        """A training set, and the source that a classifier trained on it is tested on."""
        return *self._sample(sizes, rng), self

    def _new_rows(self, label: int, size: int, rng: np.random.Generator) -> Iterator[Floats]:
        batch = max(_BATCH // self.dim, 1)
        return (self._draw(label, min(batch, size - n), rng) for n in range(0, size, batch))

    def _setting(self, sizes: Sequence[int] | None) -> Setting:
        """For training on `sizes` rows, by default in the priors' proportions."""
        priors = self._priors
        return Setting.of(priors, priors if sizes is None else np.divide(sizes, sum(sizes)))

    def _rule(
        self, classifier: Any, options: dict[str, Any], sizes: Sequence[int] | None = None
    ) -> Any:
        """A named rule is told the priors and, for its weights' prior, the true means."""
        return resolved(classifier, options, self._setting(sizes), class_means=self._means())

    def _misses(self, rule: Any, size: int, rng: np.random.Generator) -> Iterator[Floats]:
        """For each class, the error on each of its new rows."""
        labels = np.arange(len(self._priors))
        for label in labels.tolist():
            rows = self._new_rows(label, size, rng)
            if len(labels) == 2:
                yield np.abs(np.concatenate([second_shares(rule, X) for X in rows]) - label)
            else:
                yield 1.0 * (np.concatenate([decisions(rule, X, labels) for X in rows]) != label)

    def _test_error(self, rule: Any, size: int, rng: np.random.Generator) -> tuple[float, float]:
        """A trained rule's error on new rows, and the variance of that measurement."""
        error = variance = 0.0
        for share, wrong in zip(self._priors, self._misses(rule, size, rng), strict=True):
            error += share * wrong.mean()
            variance += share**2 * wrong.var(ddof=1) / len(wrong)
        return float(error), float(variance)

    def _exact_error(self, rule: Any, rng: np.random.Generator) -> float | None:
        errors = self._exact_class_errors(rule, rng)
        return None if errors is None else float(self._priors @ errors)

    def _exact_class_errors(self, rule: Any, rng: np.random.Generator) -> Floats | None:
        return None

    def _exact_auc(self, rule: Any, rng: np.random.Generator) -> float | None:
        return None

    def _means(self) -> Floats | None:
        return None
