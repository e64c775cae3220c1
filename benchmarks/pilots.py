"""A condition's pilots: their stored scores, and the truth from new rows."""

import argparse
import pickle
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from multiprocessing import Pool
from pathlib import Path
from typing import Any

import numpy as np
from conditions import Condition, Design
from populations import RealTable, Rows, csv_files
from threadpoolctl import threadpool_limits

from smalln.assessment import permutation
from smalln.assessment.cross_validation import CrossValidation, Fitted
from smalln.assessment.problem import Problem
from smalln.assessment.request import request_of
from smalln.classifiers.folds import View
from smalln.resampling.measures import MEASURES
from smalln.resampling.procedure import Training
from smalln.resampling.rates import confusion
from smalln.resampling.sample import Sample
from smalln.resampling.scores import Resampled, Scores
from smalln.streams import stream
from smalln.tables.table import Table

FACTORS = (2, 4, 10)  # times a pilot's rows
_ROWS_DRAWN, _LEAST_DRAWS = 6000, 5  # for the expected performance at such a size

Truths = dict[tuple[str, str], float]  # by the classifier and the measure


def arguments(description: str, pilots: int) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("folders", nargs="*", type=Path, help="of CSV files, with the label last")
    parser.add_argument("--pilots", type=int, default=pilots, help="for each condition")
    parser.add_argument("--cache", type=Path, default=Path("build/pilots"), help="for the fits")
    return parser


def tables_in(folders: list[Path]) -> list[RealTable]:
    return [RealTable(path) for path in csv_files(folders)]


def in_parallel(function: Callable[..., Any], tasks: list[tuple]) -> list[Any]:
    with Pool(initializer=threadpool_limits, initargs=(1,)) as pool:
        return pool.starmap(function, tasks, 1)


@dataclass(frozen=True)
class Pilot:
    """`truths` are by multiples of its rows: its own fit's at 1, and new fits' mean beyond."""

    design: Design
    problem: Problem
    fitted: dict[str, Fitted]
    p_value: float
    truths: dict[int, Truths]

    @property
    def has_signal(self) -> bool:
        return self.p_value <= permutation.SIGNIFICANCE


@dataclass(frozen=True)
class Pilots:
    """The fits are kept in `cache`. Empty it when a classifier, a split or a measure changes."""

    condition: Condition
    cache: Path

    def pilot(self, seed: int) -> Pilot:
        place = seed % len(self.condition.designs)
        design = self.condition.designs[place]
        problem, new = self._draw(design, 1, seed)

        def measured() -> tuple[dict[str, Resampled], float, Truths]:
            fits = CrossValidation(problem).of_menu()
            scores = {name: fitted.scores for name, fitted in fits.own.items()}
            return scores, permutation.p_value(problem.whole, seed), _truths(problem, new)

        scores, p_value, now = self._cached(f"pilot {seed}", measured)
        later = self._cached(f"expected {place}", lambda: self._expected(design))
        fitted = {}
        for name, (classifier, _) in problem.procedures().items():
            if name in scores:
                shrunken = classifier.shrunken and scores[classifier.shrunken.name]
                without_capacity = replace(scores[name], random_errors=np.empty(0))
                fitted[name] = Fitted(classifier, problem.whole, without_capacity, shrunken)
        return Pilot(design, problem, fitted, p_value, {1: now} | later)

    def _draw(self, design: Design, factor: int, seed: int) -> tuple[Problem, Rows]:
        rng = stream(seed, self.condition.title, factor)
        rows, new = design.population.draw(factor * np.array(design.sizes), rng)
        features = [str(place) for place in range(rows.X.shape[1])]
        table = Table(rows.X, rows.y.astype(str), features, [], groups=rows.groups, positive="1")
        return Problem(table, request_of(**self.condition.options, seed=seed)), new

    def _expected(self, design: Design) -> dict[int, Truths]:
        """From fewer samples where they are large, and so vary little."""
        expected = {}
        for factor in FACTORS:
            sizes = factor * np.array(design.sizes)
            if not design.population.allows(sizes):
                break
            count = max(_ROWS_DRAWN // sizes.sum() // len(self.condition.designs), _LEAST_DRAWS)
            draws = [_truths(*self._draw(design, factor, seed)) for seed in range(count)]
            keys = set.intersection(*map(set, draws))
            expected[factor] = {key: np.mean([draw[key] for draw in draws]) for key in keys}
        return expected

    def _cached(self, key: str, make: Callable[[], Any]) -> Any:
        path = self.cache / re.sub(r"\W+", "_", self.condition.title) / f"{key}.pickle"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.with_suffix(".part").write_bytes(pickle.dumps(make()))
            path.with_suffix(".part").replace(path)
        return pickle.loads(path.read_bytes())


def _truths(problem: Problem, new: Rows) -> Truths:
    """Every measure on the `new` rows, after a fit on all of the problem's."""
    whole = problem.whole
    is_old = np.arange(len(whole.y) + len(new.y)) < len(whole.y)
    view = View(np.vstack([whole.X, new.X]), is_old)
    groups = np.concatenate([whole.groups, new.groups])
    training = Training(
        view, np.append(whole.y, new.y), groups, problem.setting, problem.request.seed
    )
    places = np.arange(len(new.y))
    sample = replace(whole, X=new.X, y=new.y, groups=places, places=places)
    truths = {}
    for name, procedure in problem.procedures().items():
        verdicts, _ = training.verdicts(procedure, ~is_old)
        for measure, value in _measures(Scores.pooled([verdicts]), sample):
            truths[name, measure] = value
    return truths


def _measures(scores: Scores, sample: Sample) -> Iterator[tuple[str, float]]:
    for label, share in enumerate(confusion(scores, sample).diagonal()):
        yield f"class {label}", 1 - share
    for name, measure in MEASURES.items():
        if (estimate := measure.estimate(scores, sample)) is not None:
            yield name, estimate.value
