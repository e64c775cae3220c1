"""The experiments that the formulas are held against."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from smalln.populations.gaussian import Gaussians
from smalln.populations.models import spherical


@dataclass(frozen=True)
class Experiment:
    """`times` multiplies the replicates; the second class has `ratio` times the first's rows."""

    classifier: str
    times: float
    ratio: int = 1
    options: dict[str, Any] = field(default_factory=dict)

    def population(self, delta: float, dim: int) -> Gaussians:
        """Spherical, but for the regularised rule: there the variances run from 3 down to 0.1."""
        if self.classifier != "regularised":
            return spherical(delta, dim)
        variances = np.geomspace(3, 0.1, dim)
        return Gaussians(np.zeros(dim), delta * np.sqrt(variances / dim), variances)


EXPERIMENTS = {
    "euclidean": Experiment("euclidean", 200),
    "euclidean 1:4": Experiment("euclidean", 200, ratio=4),
    "diagonal": Experiment("diagonal", 50),
    "tree_covariance": Experiment("tree_covariance", 1),
    "fisher": Experiment("fisher", 200),
    "fisher 1:4": Experiment("fisher", 200, ratio=4),
    "pseudo_fisher": Experiment("pseudo_fisher", 200),
    "regularised": Experiment("regularised", 3, options={"regularisation": 0.3}),
    "block_diagonal": Experiment("block_diagonal", 1, options={"block_size": 5}),
    "quadratic": Experiment("quadratic", 200),
    "parzen": Experiment("parzen", 1, options={"smoothing": 2}),
}
