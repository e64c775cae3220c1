"""One block of the replicates of one cell: their true values, or one estimate of those."""

import json
import random
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from smalln.errors import ExperimentError
from smalln.experiments.design import Size, Spec, identity
from smalln.experiments.estimates import Estimation, Guess
from smalln.experiments.estimators import estimator_of
from smalln.experiments.measures import CAPACITY, Scorer, measures_of
from smalln.experiments.sources import sizes_of, source_of
from smalln.experiments.user_code import described
from smalln.experiments.ways import LABELINGS
from smalln.populations.base import Population
from smalln.populations.source import Source
from smalln.resampling.measures import ERROR, Measure
from smalln.resampling.sample import plain_sample
from smalln.simulation import shortcuts
from smalln.simulation.capacity import random_label_error
from smalln.simulation.replicate import Replicate, Streams, Truth
from smalln.streams import stream
from smalln.tables.table import Table
from smalln.theory.cells import m_prime_with_bias

EXACT = "exact"
TEST_SET = "test set"
REPRESENTATION = "representation"
RANDOM_LABELS = "random labels"

Row = dict[str, Any]


def replicates(
    table: Table | None, population: Spec, first: int, count: int, **settings: Any
) -> pd.DataFrame:
    """A row for each replicate and measure."""
    source = source_of(population, table)
    cell = _Cell(source, json.dumps(identity(population), sort_keys=True), **settings)
    with warnings.catch_warnings(action="ignore"):  # thousands of fits would bury the log
        rows = [row for number in range(first, first + count) for row in cell.rows(number)]
    values = ["true", "method"] if cell.way is None else Guess._fields
    return pd.DataFrame(rows, columns=["replicate", "measure", *values, "failure"])


@dataclass(frozen=True, eq=False)
class _Cell:
    """Without a `way` it gives the true values, for which it `may_represent` a large sample."""

    source: Source
    population: str
    experiment: str
    classifier: Spec
    n_per_class: Size
    seed: int
    measures: list[Spec]
    sampling: str
    threshold: float | None
    way: Spec | None = None
    test_size: int = 0
    may_represent: bool = False

    def rows(self, number: int) -> Iterator[Row]:
        own = json.dumps(self.classifier, sort_keys=True)
        streams = Streams(*(self._stream(number, name) for name in ("sample", own, "test")))
        sizes = sizes_of(self.source, self.n_per_class, self.sampling)
        measures = measures_of(self.measures, len(sizes))
        seed = int(streams.fit.integers(2**31))
        estimator = estimator_of(self.classifier, self.source, sizes, seed)
        np.random.seed(seed)  # noqa: NPY002  (a user's code may draw from the global streams)
        random.seed(seed)
        try:
            found = self._represented(estimator, measures, sizes, streams.sample)
            if not found:
                replicate = Replicate.of(estimator, self.source, sizes, streams)
                work = self._truths if self.way is None else self._estimates
                found = work(estimator, replicate, measures, number)
        except ExperimentError:
            raise
        except (Exception, SystemExit) as error:  # whatever an estimator raises costs it alone
            found = {measure.name: {"failure": described(error)} for measure in measures}
        yield from ({"replicate": number, "measure": name} | row for name, row in found.items())

    def _stream(self, number: int, use: str) -> np.random.Generator:
        """But for a classifier's own, it is the same for all classifiers."""
        size = self.n_per_class if isinstance(self.n_per_class, int) else str(self.n_per_class)
        return stream(self.seed, self.experiment, self.population, size, number, use)

    def _represented(
        self,
        estimator: Any,
        measures: list[Measure],
        sizes: tuple[int, ...],
        rng: np.random.Generator,
    ) -> dict[str, Row]:
        """The error from its exact distribution, if nothing needs the training set itself."""
        source = self.source
        if not (self.may_represent and measures == [ERROR] and isinstance(source, Population)):
            return {}
        shortcut = shortcuts.find(estimator, source, (sizes[0], sizes[1]), spread=True)
        if shortcut is None:
            return {}
        return {ERROR.name: {"true": float(shortcut.errors(1, rng)[0]), "method": REPRESENTATION}}

    def _truths(
        self, estimator: Any, replicate: Replicate, measures: list[Measure], number: int
    ) -> dict[str, Row]:
        found: dict[str, Row] = {}
        for measure in measures:
            try:
                found[measure.name] = self._truth(estimator, replicate, measure, number)
            except ExperimentError:
                raise
            except Exception as error:  # one measure's failure leaves the others
                found[measure.name] = {"failure": described(error)}
        return found

    def _truth(self, estimator: Any, replicate: Replicate, measure: Measure, number: int) -> Row:
        if measure is CAPACITY:
            rng = self._stream(number, CAPACITY.name)
            bias = 0.5 - random_label_error(estimator, replicate.X, LABELINGS, rng)
            return {"true": len(replicate.X) / m_prime_with_bias(bias), "method": RANDOM_LABELS}
        if isinstance(measure, Scorer):
            score = measure.score(replicate.model, *replicate.test_set(self.test_size), None)
            truth = Truth(score, exact=False)
        else:
            truth = replicate.truth(measure, self.test_size, self.threshold)
        if np.isnan(truth.value):
            return {"failure": f"Its scores give no {measure.label}."}
        return {"true": truth.value, "method": EXACT if truth.exact else TEST_SET}

    def _estimates(
        self, estimator: Any, replicate: Replicate, measures: list[Measure], number: int
    ) -> dict[str, Row]:
        assert self.way is not None
        sample = plain_sample(replicate.X, replicate.y, self.source._priors)
        sample = replace(sample, threshold=self.threshold)
        rng = self._stream(number, self.way["name"])
        found = Estimation(estimator, replicate.model, sample, measures, self.way, rng).found()
        return {name: guess._asdict() for name, guess in found.items()}
