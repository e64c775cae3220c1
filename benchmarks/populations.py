"""Where the pilots of accuracy.py come from: Gaussian classes, or the rows of a large table."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.signal import lfilter

_NEW_ROWS = 4000  # at most, from which a fitted classifier's true performance is found
LEAST_NEW_ROWS = 20  # of each class


class Rows(NamedTuple):
    """The classes are numbered from 0, and their first rows come in that order."""

    X: np.ndarray
    y: np.ndarray
    groups: np.ndarray


def _labels(sizes: np.ndarray) -> np.ndarray:
    return np.repeat(np.arange(len(sizes)), sizes)


@dataclass(frozen=True)
class Gaussians:
    """Normal classes with unit variances, any two of whose means are `distance` apart.

    Attributes
    ----------
    informative : The features over which the means differ; by default all.
    correlation : That of neighbouring features. The distance is Mahalanobis's.
    visits : The rows of a subject. Those of one subject are correlated by 0.7.
    paired : Whether each subject has its `visits` in every class.
    """

    distance: float
    dim: int
    informative: int | None = None
    correlation: float = 0
    visits: int = 1
    paired: bool = False

    def allows(self, sizes: np.ndarray) -> bool:
        return True

    def draw(self, sizes: np.ndarray, rng: np.random.Generator) -> tuple[Rows, Rows]:
        """A pilot with so many subjects in each class, and new rows."""
        means = self._means(len(sizes))
        subjects = np.repeat(np.arange(sizes.sum()), self.visits)
        y = _labels(sizes)[subjects]
        if self.paired:
            subjects %= sizes[0]
        noise = rng.standard_normal((len(y), self.dim))
        if len(y) > subjects.max() + 1:
            noise = 0.3**0.5 * noise + 0.7**0.5 * rng.standard_normal(noise.shape)[subjects]
        new_y = _labels(np.full(len(sizes), _NEW_ROWS // len(sizes)))
        new_X = self._correlated(means[new_y] + rng.standard_normal((len(new_y), self.dim)))
        pilot = Rows(self._correlated(means[y] + noise), y, subjects)
        return pilot, Rows(new_X, new_y, np.arange(len(new_y)))

    def _means(self, classes: int) -> np.ndarray:
        """Each class is raised in its own share of the informative features."""
        informative = self.informative or self.dim
        raised = np.zeros((classes, self.dim))
        raised[np.arange(informative) % classes, np.arange(informative)] = 1
        return raised / np.linalg.norm(raised, axis=1, keepdims=True) * self.distance / 2**0.5

    def _correlated(self, X: np.ndarray) -> np.ndarray:
        X[:, 1:] *= np.sqrt(1 - self.correlation**2)
        return lfilter([1], [1, -self.correlation], X)


@dataclass(frozen=True)
class RealTable:
    """A CSV file of numeric features, with the label last. Class 0 is the largest."""

    path: Path

    @property
    def name(self) -> str:
        return f"{self.path.parent.name}/{self.path.name.partition('.')[0]}"

    @cached_property
    def classes(self) -> list[np.ndarray]:
        """Each one's rows."""
        table = pd.read_csv(self.path)
        X = table.iloc[:, :-1].to_numpy(dtype=float)
        labels = table.iloc[:, -1]
        return [X[labels == label] for label in labels.value_counts().index]

    @property
    def sizes(self) -> np.ndarray:
        return np.array([len(rows) for rows in self.classes])

    def allows(self, sizes: np.ndarray) -> bool:
        return bool((self.sizes - sizes).min() >= LEAST_NEW_ROWS)

    def draw(self, sizes: np.ndarray, rng: np.random.Generator) -> tuple[Rows, Rows]:
        """A pilot with so many rows of each class, and the table's other rows."""
        pilot, new = [], []
        for rows, size in zip(self.classes, sizes, strict=True):
            shuffled = rng.permutation(rows)
            pilot.append(shuffled[:size])
            new.append(shuffled[size : size + _NEW_ROWS // len(sizes)])
        return _stacked(pilot), _stacked(new)


def _stacked(classes: list[np.ndarray]) -> Rows:
    y = _labels(np.array([len(rows) for rows in classes]))
    return Rows(np.vstack(classes), y, np.arange(len(y)))


def csv_files(folders: list[Path]) -> list[Path]:
    return [p for folder in folders for p in sorted(folder.iterdir()) if ".csv" in p.suffixes]
