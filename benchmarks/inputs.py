"""The benchmarks' tables, and their clock."""

import time

import numpy as np


def uniform(rows, dim, count=5):
    """Several samples of uniform points with random labels."""
    streams = map(np.random.default_rng, range(count))
    return [(rng.random((rows, dim)), rng.random(rows) < 0.5) for rng in streams]


def rand(rows, dim, seed=0):
    rng = np.random.default_rng(seed)
    return rng.standard_normal((rows, dim)), rng.integers(0, 2, rows).astype(bool)


def gauss(rows, dim, seed=0):
    X, y = rand(rows, dim, seed)
    return X + 2 * y[:, None] / np.sqrt(dim), y


def bundled(name, dim):
    """The first columns of a table of scikit-learn's, standardised; class 1 against the rest."""
    from sklearn import datasets

    X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
    return ((X - X.mean(axis=0)) / X.std(axis=0))[:, :dim], y == 1


def smoothing(dim):
    return dim * np.geomspace(0.05, 1, 10) ** 2


def timed(function, inputs, clock=time.process_time, seconds=1):
    """The answers, and the mean time for an input in the best of the passes that fit."""
    times = []
    while sum(times) < seconds and len(times) < 20:
        start = clock()
        answers = [function(*arguments) for arguments in inputs]
        times.append(clock() - start)
    return answers, min(times) / len(inputs)
