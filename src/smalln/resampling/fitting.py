"""Fitting several procedures on the same splits of a sample, in parallel."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from smalln.arrays import Flags, Floats, Integers
from smalln.classifiers.entry import Classifier, Setting
from smalln.classifiers.folds import View
from smalln.classifiers.training import failure
from smalln.classifiers.transforms import transformed
from smalln.remarks import within
from smalln.resampling.folds import folds_of, training_flags
from smalln.resampling.parallel import imap_unordered
from smalln.resampling.procedure import Procedure, Training
from smalln.resampling.sample import Sample
from smalln.resampling.scores import Resampled, Scores
from smalln.resampling.splits import training_sets
from smalln.streams import stream

CURVE_SHARES = (0.2, 0.4, 0.6)  # of the rows, that the learning curve's fits are trained on
_CURVE_PASSES = 2
_LABELINGS = 20
_LARGE = 2000  # rows, beyond which one fit gives a point of the learning curve
_STARTING_SECONDS = 1.5  # of work; less is done before a worker has imported its libraries
_BATCH_SECONDS = 0.05
_WORKERS_BYTES = 8e9  # each worker holds about four copies of the table


class _Purpose(Enum):
    TRAINING = auto()
    CROSS_VALIDATION = auto()
    LEARNING_CURVE = auto()
    CAPACITY = auto()


class _Task(NamedTuple):
    """One training set, and the places in the menu of the classifiers to fit on it."""

    purpose: _Purpose
    train: Flags
    places: list[int]
    share: float = 1  # of a learning curve's rows
    labelings: Sequence[Integers] = ()


class _Fit(NamedTuple):
    purpose: _Purpose
    share: float
    place: int
    outcome: Scores | str  # the latter says why it failed
    features: int
    kept: Integers | None
    seconds: float


@dataclass(frozen=True)
class _Fitter:
    sample: Sample
    menu: Sequence[Procedure]
    priors: Floats
    seed: int

    def __call__(self, tasks: Iterable[_Task]) -> list[_Fit]:
        return [fit for task in tasks for fit in self._fits(task)]

    def _fits(self, task: _Task) -> Iterator[_Fit]:
        sample, even = self.sample, np.full(2, 0.5)
        priors, shares = (even, even) if task.labelings else (self.priors, sample.shares)
        setting = Setting.of(priors, shares, sample.covariates)

        @cache
        def view(transform: str | None) -> View:
            return View(transformed(sample.X, task.train, transform), task.train, sample.given)

        for y in task.labelings or [sample.y]:
            trainings: dict[str | None, Training] = {}
            for place in task.places:
                start, transform = time.perf_counter(), self.menu[place].steps.transform
                if transform not in trainings:
                    trainings[transform] = Training(
                        view(transform), y, sample.groups, setting, self.seed
                    )
                outcome = self._outcome(trainings[transform], self.menu[place], task)
                yield _Fit(task.purpose, task.share, place, *outcome, time.perf_counter() - start)

    def _outcome(
        self, training: Training, procedure: Procedure, task: _Task
    ) -> tuple[Scores | str, int, Integers | None]:
        classifier, steps = procedure
        if task.labelings:  # capacity is that of the fewest errors, not of a chosen threshold
            procedure = Procedure(classifier, steps._replace(aim=None))
        tested = task.train if task.train.all() else ~task.train
        try:
            verdicts, features = training.verdicts(procedure, tested)
        except Exception as error:  # whatever an estimator raises costs it alone
            where = f" (in a fit on {task.train.sum():,} of the rows)" * (not task.train.all())
            return within("", failure(error), where), 0, None
        if classifier.follows_priors:
            verdicts = verdicts.moved(self.sample.priors / self.priors)
        kept = training.kept_by(procedure) if task.purpose is _Purpose.CROSS_VALIDATION else None
        return Scores.of(np.flatnonzero(tested), verdicts), features, kept


def resampled(
    sample: Sample,
    procedures: Sequence[Procedure],
    *,
    priors: Floats | None = None,
    seed: int = 0,
    threads: int = 1,
    progress: bool = False,
    folds_only: bool = False,
) -> list[Resampled | str]:
    """Each procedure's scores, or why it has none. They are the same on any number of `threads`.

    The classifiers decide by `priors`, by default the sample's, but their stored probabilities are
    always for the sample's. With `folds_only`, no learning curve or capacity is measured.
    """
    menu = [procedure.classifier for procedure in procedures]
    if all(classifier.reads != "given" for classifier in menu):
        sample = replace(sample, given=None)
    fitter = _Fitter(sample, procedures, sample.priors if priors is None else priors, seed)
    refusals = {
        place: classifier.two_classes
        for place, classifier in enumerate(menu)
        if classifier.two_classes and len(sample.names) > 2
    }
    folds = folds_of(sample, seed)
    labelings = [] if folds_only else _labelings(sample, seed)
    everything = np.ones(len(sample.y), dtype=bool)
    with threadpool_limits(1):  # the matrices are small, and the last bits depend on the threads
        places = [place for place in range(len(menu)) if place not in refusals]
        fits = fitter([_Task(_Purpose.TRAINING, everything, places)])
        seconds = {fit.place: fit.seconds for fit in fits if isinstance(fit.outcome, Scores)}
        working = {place: menu[place] for place in seconds}
        tasks = [
            _Task(_Purpose.CROSS_VALIDATION, train, list(working))
            for train in training_flags(folds)
        ]
        if not folds_only:
            tasks += _learning_curve(sample, working, seed)
        quick = [place for place in working if _is_quick(menu[place], sample)]
        if labelings and quick:
            halves = np.array_split(labelings, 2)
            tasks += [_Task(_Purpose.CAPACITY, everything, quick, 1, list(h)) for h in halves]
        costs = [
            sum(seconds[place] for place in task.places) * (len(task.labelings) or task.share)
            for task in tasks
        ]
        with tqdm(
            total=sum(costs),
            disable=not progress,
            leave=False,
            bar_format="Resampling: {percentage:3.0f}% {bar} {remaining} left",
        ) as bar:
            fits_by_batch = {}
            for index, batch_cost, batch_fits in _run_tasks(fitter, tasks, costs, threads):
                fits_by_batch[index] = batch_fits
                bar.update(min(batch_cost, sum(costs) - bar.n))
    fits += [fit for index in sorted(fits_by_batch) for fit in fits_by_batch[index]]
    by_place = defaultdict(list)
    for fit in fits:
        by_place[fit.place].append(fit)
    return [
        refusals.get(place) or _gathered(by_place[place], folds, labelings)
        for place in range(len(menu))
    ]


def _is_quick(classifier: Classifier, sample: Sample) -> bool:
    return classifier.effort == 1 and (len(sample.y) <= _LARGE or not classifier.subsampled)


def _learning_curve(sample: Sample, menu: dict[int, Classifier], seed: int) -> Iterator[_Task]:
    """A slow classifier gets the first of the others' passes."""
    passes = {
        place: max(round(_CURVE_PASSES * classifier.effort * sample.effort), 1)
        for place, classifier in menu.items()
    }
    for share in CURVE_SHARES:
        rng = stream(seed, "learning curve", str(share))
        for number in range(max(passes.values(), default=0)):
            places = [place for place in menu if number < passes[place]]
            trains = training_sets(sample.y, sample.groups, share, rng)
            for train in islice(trains, 1 if len(sample.y) > _LARGE else None):
                yield _Task(_Purpose.LEARNING_CURVE, train, places, share)


def _labelings(sample: Sample, seed: int) -> list[Integers]:
    """Fair random labels, which measure capacity. Nedel'ko's curve is for two classes."""
    rng, rows, labelings = stream(seed, "random labels"), len(sample.y), list[Integers]()
    while len(sample.names) == 2 and len(labelings) < max(_LABELINGS * sample.effort, 5):
        if 2 <= (labels := rng.integers(2, size=rows)).sum() <= rows - 2:
            labelings.append(labels)
    return labelings


def _run_tasks(
    fitter: _Fitter, tasks: list[_Task], costs: list[float], threads: int
) -> Iterator[tuple[int, float, list[_Fit]]]:
    """Yield each batch's index, cost and fits. The `costs` decide only where a fit is made."""
    ticks = np.cumsum(costs) // _BATCH_SECONDS
    index_sets = np.split(np.arange(len(tasks)), np.flatnonzero(np.diff(ticks)) + 1)
    batches = [[tasks[index] for index in indices] for indices in index_sets]
    batch_costs = [sum(costs[index] for index in indices) for indices in index_sets]
    memory_limit = max(int(_WORKERS_BYTES / 4 / fitter.sample.X.nbytes), 1)
    process_count = min(threads, len(batches), memory_limit)
    if sum(costs) < _STARTING_SECONDS:
        process_count = 1
    for index, fits in imap_unordered(fitter, batches, process_count - 1):
        yield index, batch_costs[index], fits


def _gathered(fits: list[_Fit], folds: Integers, labelings: list[Integers]) -> Resampled | str:
    """A failure on fewer rows or on random labels costs only that part."""
    scores: dict[tuple[_Purpose, float], list[Scores]] = defaultdict(list)
    failed = set()
    for fit in fits:
        if isinstance(fit.outcome, Scores):
            scores[fit.purpose, fit.share].append(fit.outcome)
        elif fit.purpose in (_Purpose.TRAINING, _Purpose.CROSS_VALIDATION):
            return fit.outcome
        else:
            failed.add((fit.purpose, fit.share))
    joined = {key: Scores.joined(parts) for key, parts in scores.items() if key not in failed}
    random_errors = np.empty(0)
    if (_Purpose.CAPACITY, 1) in joined:
        decided = joined[_Purpose.CAPACITY, 1].decided.reshape(len(labelings), -1)
        random_errors = (decided != labelings).mean(axis=1)
    return Resampled(
        folds=folds,
        held_out=joined[_Purpose.CROSS_VALIDATION, 1],
        learning_curve={
            share: each
            for (purpose, share), each in joined.items()
            if purpose is _Purpose.LEARNING_CURVE
        },
        training=joined[_Purpose.TRAINING, 1],
        features=fits[0].features,
        random_errors=random_errors,
        kept=[fit.kept for fit in fits if fit.kept is not None],
    )
