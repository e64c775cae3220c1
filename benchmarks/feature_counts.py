"""Whether more features than `select` keeps would suit 4 times the rows. See docs/protocol.md.

python benchmarks/feature_counts.py [FOLDER ...] [--pilots 40]
"""

import numpy as np
import pandas as pd
from pilots import arguments, in_parallel, tables_in
from populations import Gaussians, RealTable, Rows
from printing import show

from smalln.assessment.problem import Problem
from smalln.assessment.request import request_of
from smalln.classifiers.folds import View
from smalln.resampling.procedure import Training
from smalln.streams import stream
from smalln.tables.table import Table

_SIZES = np.array([25, 25])
_LEAST_FEATURES = 30


def _problem(rows: Rows) -> Problem:
    features = [str(place) for place in range(rows.X.shape[1])]
    table = Table(rows.X, rows.y.astype(str), features, [])
    return Problem(table, request_of(classifiers="regularised", select="auto"))


def errors(name: str, population: Gaussians | RealTable, seed: int) -> tuple:
    """With 4 times the rows: at today's count, and at one and two places further in the list."""
    rng = stream(seed, name)
    pilot = _problem(population.draw(_SIZES, rng)[0])
    counts = pilot.steps.counts
    place = counts.index(len(pilot.kept))
    later, new = population.draw(4 * _SIZES, rng)
    problem = _problem(later)
    is_old = np.arange(len(later.y) + len(new.y)) < len(later.y)
    y = np.append(later.y, new.y)
    view = View(np.vstack([later.X, new.X]), is_old)
    training = Training(view, y, np.arange(len(y)), problem.setting, seed)
    [procedure] = problem.procedures().values()
    found = []
    for step in range(3):
        steps = procedure.steps._replace(counts=(counts[min(place + step, len(counts) - 1)],))
        misses = training.verdicts(procedure._replace(steps=steps), ~is_old)[0].decided != new.y
        found.append(np.mean(np.bincount(new.y, misses) / np.bincount(new.y)))
    return name, *found


def main() -> None:
    options = arguments(__doc__, pilots=40).parse_args()
    populations = {
        f"{informative} of 500, distance {distance}": Gaussians(distance, 500, informative)
        for informative in (5, 20, 200)
        for distance in (2, 3.5)
    }
    for table in tables_in(options.folders):
        is_wide = table.classes[0].shape[1] >= _LEAST_FEATURES
        if len(table.sizes) == 2 and is_wide and table.allows(4 * _SIZES):
            populations[table.name] = table
    tasks = [(*pair, seed) for pair in populations.items() for seed in range(options.pilots)]
    columns = ["condition", "kept", "about twice", "about 4 times"]
    table = pd.DataFrame(in_parallel(errors, tasks), columns=columns).set_index("condition")
    excess = table.drop(columns="kept").sub(table["kept"], axis=0).groupby("condition", sort=False)
    title = "The error with more features less that with today's count, in points"
    show(title, excess.mean().join(excess.sem().add_suffix(", standard error")))


if __name__ == "__main__":
    main()
