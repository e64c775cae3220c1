"""Each piece of work, its peers, and the ratio aimed for."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import peers
from inputs import bundled, gauss, rand, smoothing, uniform

import smalln


def equal(ours, theirs, tolerance=1e-12):
    return np.allclose(ours, theirs, rtol=0, atol=tolerance)


def within_noise(ours, theirs):
    [(first, first_error)], [(second, second_error)] = ours, theirs
    return np.all(np.abs(first - second) < 4 * np.hypot(first_error, second_error))


@dataclass
class Race:
    """`ours` and `rival` take each of the `inputs`, unless the rival has its own.

    The rival's time is multiplied by `scale`, where it does only a part of the work. A `group` of
    races has an aim for its geometric mean.
    """

    work: str
    peer: str
    aim: float | None
    inputs: list[tuple[Any, ...]]
    ours: Any
    rival: Any
    agree: Any = equal
    scale: float = 1
    group: str = ""


def errors_of(search, **options):
    return lambda *args: search(*args, **options).errors


def linear(haberman):
    ours = errors_of(smalln.best_linear)
    for dim, rows, aim in [(2, 1000, 150), (3, 200, 100), (4, 100, 100), (5, 50, 40)]:
        work = f"best_linear, random labels, {rows} x {dim}"
        yield Race(work, "C enumeration", aim, uniform(rows, dim), ours, peers.c_best_linear)
    cases = [("gauss", gauss(*size)) for size in [(200, 2), (100, 3), (300, 3), (50, 5)]]
    cases += [("cancer", bundled("breast_cancer", dim)) for dim in (2, 30)]
    for name, (X, y) in [*cases, ("wine", bundled("wine", 3))]:
        work = f"best_linear, {name} {len(X)} x {X.shape[1]}"
        for peer, rival in [("HiGHS", peers.highs_best_linear), ("e01loss", peers.e01loss)]:
            yield Race(work, peer, 1, [(X, y)], ours, rival, group=f"best_linear, {peer} (aim 100)")
    if haberman:
        # He and Little (arXiv 2306.12344) find 65 errors on its 283 distinct rows of features.
        table = np.loadtxt(haberman, delimiter=",", skiprows=1, dtype=str)
        table = table[np.unique(table[:, :3], axis=0, return_index=True)[1]]
        X, y = table[:, :3].astype(float), table[:, -1] == table[0, -1]
        points = [(points, y) for points, _ in uniform(*X.shape)]
        yield Race(
            "best_linear, Haberman's data",
            "itself, on random points",
            0.1,
            [(X, y)],
            ours,
            lambda *_: [ours(*problem) for problem in points],
            agree=lambda found, _: found == [65],
            scale=1 / len(points),
        )


def trees():
    ours, problems = errors_of(smalln.best_tree), [(*p, 4) for p in uniform(200, 5)]
    work = "best_tree, 4 leaves, 200 x 5"
    yield Race(work, "C enumeration", 200, problems, ours, peers.c_best_tree)
    yield Race(work, "pystreed", 1000, problems[:1], ours, peers.streed)
    for name, (X, y), depths in [
        ("rand", rand(200, 5), (2, 3)),
        ("rand", rand(1000, 10), (2, 3)),
        ("rand", rand(5000, 30), (2,)),
        ("gauss", gauss(1000, 10), (3,)),
        ("gauss", gauss(5000, 5), (3,)),
        ("cancer", bundled("breast_cancer", 30), (2, 3)),
    ]:
        for depth in depths:
            work = f"best_tree, depth {depth}, {name} {len(X):,} x {X.shape[1]}"
            ours = errors_of(smalln.best_tree, max_depth=depth)
            rival, group = partial(peers.contree, depth=depth), "best_tree, pycontree (aim 2)"
            yield Race(work, "pycontree", 1, [(X, y)], ours, rival, group=group)
    work, samples = "count_trees, 5 leaves, 20 x 3", [(X, 5) for X, _ in uniform(20, 3)]
    yield Race(work, "C enumeration", 5, samples, smalln.count_trees, peers.c_count_trees)


def distances(rows, dim):
    (X, y), parzen, knn = gauss(rows, dim), smalln.parzen_errors, smalln.knn_errors
    nearly = partial(equal, tolerance=2 / rows)  # single precision changes a few decisions
    work, problem = f"parzen_errors, 10 values, {rows:,} x {dim}", [(X, y, smoothing(dim))]
    yield Race(work, "NumPy", 6, problem, parzen, peers.numpy_parzen)
    single = partial(peers.numpy_parzen, dtype=np.float32)
    yield Race(work, "NumPy, float32", None, problem, parzen, single, nearly)
    (X_test, y_test), part = gauss(rows, dim, seed=1), 2000 if rows <= 2000 else 500
    few = {"X_test": X_test[:part], "y_test": y_test[:part]}
    yield Race(
        f"{work}, test set",
        "KernelDensity",
        150,
        problem,
        partial(parzen, X_test=X_test, y_test=y_test),
        partial(peers.kernel_density, **few),
        agree=lambda _, theirs: equal(parzen(*problem[0], **few), theirs),
        scale=rows / part,
    )
    work, ks = f"knn_errors, odd k to 51, {rows:,} x {dim}", [(X, y, range(1, 52, 2))]
    yield Race(work, "NumPy", 1.5, ks, knn, peers.numpy_knn)
    yield Race(work, "scikit-learn", 1.5, ks, knn, peers.sklearn_knn)
    yield Race(work, "faiss", 1.5, ks, knn, peers.faiss_knn, nearly)


def simulations():
    def ours(*rule, **data):
        found = smalln.simulate_error(*rule, n_per_class=100, **data)
        return found.mean, found.std_error

    yield Race(
        "simulate_error, Fisher, dim 50, 10,000 sets",
        "scikit-learn loop",
        3000,
        [()],
        partial(ours, "fisher", delta=2, dim=50, replicates=10_000),
        partial(peers.sklearn_fisher, np.full(50, 50**-0.5), 100, 2000),
        within_noise,
        scale=5,
    )
    variances, ridges = np.geomspace(0.05, 5, 50), np.geomspace(0.01, 100, 20)
    half = np.sqrt(variances / 50)
    model = smalln.populations.Gaussians(half, -half, variances)
    yield Race(
        "simulate_error, regularised, dim 50, 20 lambdas, 1,000 sets",
        "batched NumPy",
        10,
        [()],
        partial(ours, "regularised", population=model, regularisation=ridges, replicates=1000),
        partial(peers.numpy_regularised, half, variances, 100, ridges, 1000),
        within_noise,
    )


def races(haberman):
    yield from linear(haberman)
    yield from trees()
    for rows in (2000, 20_000):
        for dim in (10, 50):
            yield from distances(rows, dim)
    yield from simulations()
