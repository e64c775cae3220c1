"""What a user would run instead of each kernel. Each returns the same answer as the kernel."""

import ctypes
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import ndtr
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.neighbors import KernelDensity, NearestNeighbors


@cache
def enumerations():
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder) / "enumerations.so"
        source = Path(__file__).with_name("enumerations.c")
        flags = ["-O3", "-shared", "-fPIC", "-fno-semantic-interposition"]
        subprocess.run(["cc", *flags, "-o", library, source], check=True)
        return ctypes.CDLL(str(library))


def _ints(values):
    return np.ascontiguousarray(values, dtype=np.intc).ctypes


def c_best_linear(X, y):
    return enumerations().best_linear(np.ascontiguousarray(X).ctypes, _ints(y), *X.shape)


def c_best_tree(X, y, leaves):
    return enumerations().best_tree(_ints(X.argsort(axis=0).T), _ints(y), *X.shape, leaves, len(X))


def c_count_trees(X, leaves):
    return enumerations().count_trees(_ints(X.argsort(axis=0).T), *X.shape, leaves)


class Unfinished(Exception):
    """The peer ran out of time, with the answer known to lie between the arguments."""


def highs_best_linear(X, y, margin=1e-4, seconds=30.0):
    """The big-M programme, with weights in [-1, 1]; exact only down to `margin`."""
    import highspy

    signed = np.column_stack([X, np.ones(len(X))]) * np.where(y, 1, -1)[:, None]
    (rows, rank), model = signed.shape, highspy.Highs()
    settings = {"threads": 1, "time_limit": seconds, "mip_feasibility_tolerance": 1e-9}
    for name, value in {"output_flag": False, **settings}.items():
        model.setOptionValue(name, value)
    given_up = np.arange(rank, rank + rows)
    model.addVars(rank + rows, np.r_[-np.ones(rank), np.zeros(rows)], np.ones(rank + rows))
    model.changeColsCost(rows, given_up, np.ones(rows))
    model.changeColsIntegrality(rows, given_up, np.full(rows, highspy.HighsVarType.kInteger))
    for row, place in zip(signed, given_up, strict=True):
        slack = np.abs(row).sum() + margin
        model.addRow(margin, np.inf, rank + 1, np.r_[:rank, place], np.r_[row, slack])
    model.run()
    found = model.getInfo()
    if model.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        raise Unfinished(found.mip_dual_bound, found.objective_function_value)
    return round(found.objective_function_value)


def e01loss(X, y):
    from e01loss.exact_classify01loss import exact_classify01loss_cell

    return round(exact_classify01loss_cell(X, np.where(y, 1, -1))[1])


def contree(X, y, depth):
    from pycontree import ConTree

    return _tree_errors(ConTree(max_depth=depth), X, y)


def pytrees(X, y, depth):
    from pytrees import ConTreeClassifier

    return _tree_errors(ConTreeClassifier(max_depth=depth), X, y)


def _tree_errors(model, X, y):
    ranks = np.column_stack([np.unique(column, return_inverse=True)[1] for column in X.T])
    ranks, y = ranks.astype(float), y.astype(int)  # answers change with the features' scale
    model.fit(ranks, y)
    return int((model.predict(ranks) != y).sum())


def streed(X, y, leaves):
    from pystreed import STreeDClassifier

    binary = np.hstack([column[:, None] >= np.unique(column)[1:] for column in X.T]).astype(int)
    model = STreeDClassifier(max_depth=leaves - 1, max_num_nodes=leaves - 1)
    model.fit(binary, y.astype(int))
    return int((model.predict(binary) != y).sum())


def _distance_blocks(X, rows):
    """Squared distances less each query's own squared norm, with the query itself left out."""
    norms = np.einsum("ij,ij->i", X, X)
    doubled = np.ascontiguousarray(-2 * X.T)
    for start in range(0, len(X), rows):
        block = X[start : start + rows] @ doubled
        block += norms
        np.fill_diagonal(block[:, start:], np.inf)
        yield slice(start, start + rows), block


def numpy_parzen(X, y, smoothing, dtype=np.float64):
    X, members = X.astype(dtype), np.column_stack([~y, y]).astype(dtype)
    floor = -700 if dtype == np.float64 else -80
    weights = members.mean(axis=0) / (members.sum(axis=0) - members)
    wrong = np.zeros(len(smoothing))
    for rows, block in _distance_blocks(X, 32):
        block -= block.min(axis=1, keepdims=True)
        kernels = np.empty_like(block)
        for place, variance in enumerate(smoothing):
            np.multiply(block, -0.5 / float(variance), out=kernels)
            np.maximum(kernels, floor, out=kernels)  # exp is slow where it underflows
            scores = np.exp(kernels, out=kernels) @ members * weights[rows]
            wrong[place] += ((scores[:, 1] > scores[:, 0]) != y[rows]).sum()
    return wrong / len(X)


def kernel_density(X, y, smoothing, X_test, y_test):
    """On a test set, since it cannot leave a row out. One leaf: its tree's bounds lose accuracy."""
    errors = []
    for variance in smoothing:
        model = KernelDensity(bandwidth=variance**0.5, leaf_size=len(X))
        first, second = (model.fit(X[c]).score_samples(X_test) + np.log(c.sum()) for c in (~y, y))
        errors.append(((second > first) != y_test).mean())
    return np.array(errors)


def _vote(neighbours, y, ks):
    ks = np.asarray(ks)
    return ((2 * y[neighbours].cumsum(axis=1)[:, ks - 1] > ks) != y[:, None]).mean(axis=0)


def numpy_knn(X, y, ks):
    neighbours = np.empty((len(X), max(ks)), dtype=int)
    for rows, block in _distance_blocks(X, 128):
        near = block.argpartition(max(ks), axis=1)[:, : max(ks)]
        neighbours[rows] = np.take_along_axis(near, np.take_along_axis(block, near, 1).argsort(), 1)
    return _vote(neighbours, y, ks)


def sklearn_knn(X, y, ks):
    model = NearestNeighbors(n_neighbors=max(ks), algorithm="brute").fit(X)
    return _vote(model.kneighbors(return_distance=False), y, ks)


def faiss_knn(X, y, ks):
    import faiss

    faiss.omp_set_num_threads(1)
    index, single = faiss.IndexFlatL2(X.shape[1]), X.astype(np.float32)
    index.add(single)
    return _vote(index.search(single, max(ks) + 1)[1][:, 1:], y, ks)


def _errors(weights, middles, half, covariance):
    """The true errors of linear rules, for Gaussian classes with means of -half and half."""
    deviation = np.sqrt(np.vecdot(weights @ covariance, weights))
    reach, offset = weights @ half, np.vecdot(weights, middles)
    return (ndtr((offset - reach) / deviation) + ndtr((-offset - reach) / deviation)) / 2


def _estimate(errors):
    return np.mean(errors, axis=0), np.std(errors, axis=0, ddof=1) / len(errors) ** 0.5


def sklearn_fisher(half, rows, replicates):
    rng, y, errors = np.random.default_rng(1), np.repeat([-1, 1], rows), []
    for _ in range(replicates):
        X = rng.standard_normal((len(y), len(half))) + y[:, None] * half
        model = LinearDiscriminantAnalysis(solver="lsqr").fit(X, y)
        errors.append(_errors(model.coef_[0], model.means_.mean(axis=0), half, np.eye(len(half))))
    return _estimate(errors)


def numpy_regularised(half, variances, rows, ridges, replicates, batch=25):
    rng, errors, identity = np.random.default_rng(1), [], np.eye(len(half))
    for _ in range(replicates // batch):
        X = rng.standard_normal((batch, 2, rows, len(half))) * np.sqrt(variances)
        noise = X.mean(axis=2, keepdims=True)
        residuals = (X - noise).reshape(batch, 2 * rows, -1)
        covariance = residuals.mT @ residuals / (2 * rows - 2)
        difference = (2 * half + noise[:, 1] - noise[:, 0]).mT
        weights = [np.linalg.solve(covariance + ridge * identity, difference) for ridge in ridges]
        weights = np.concatenate(weights, axis=2).mT
        errors.extend(_errors(weights, noise.mean(axis=1), half, np.diag(variances)))
    return _estimate(errors)
