"""A real table as a population: a classifier is tested on the rows that it was not trained on."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from smalln.arrays import Floats, Integers
from smalln.populations.source import Source


class FiniteSource(Source):
    """`rows` are the places in `X` of each class's rows."""

    def __init__(self, X: Floats, rows: list[Integers], priors: Floats) -> None:
        self.dim, self._X, self._rows, self._probabilities = X.shape[1], X, rows, priors

    @property
    def _priors(self) -> Floats:
        return self._probabilities

    def _split(
        self, sizes: Sequence[int], rng: np.random.Generator
    ) -> tuple[Floats, NDArray[np.int64], Source]:
        pairs = [(rng.permutation(own), size) for own, size in zip(self._rows, sizes, strict=True)]
        X = self._X[np.concatenate([own[:size] for own, size in pairs])]
        rest = FiniteSource(self._X, [own[size:] for own, size in pairs], self._priors)
        return X, np.repeat(np.arange(len(sizes)), sizes), rest

    def _new_rows(self, label: int, size: int, rng: np.random.Generator) -> Iterator[Floats]:
        yield self._X[self._rows[label]]
