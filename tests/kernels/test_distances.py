import tracemalloc

import numpy as np
import oracles
import pytest
from samples import random_problem
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier

import smalln

RAUDYS_SMOOTHING = [1e-8, 1e-6, 1e-4, 1e-2, 1e-1, 1, 10, 1e2, 1e3, 1e4]


def two_clouds(rows, dim, seed=0, grid=2**-20):
    """Values on a binary grid, so that adding 1e8 rounds nothing."""
    rng = np.random.default_rng(seed)
    y = rng.random(rows) < 0.45
    return np.round((rng.normal(size=(rows, dim)) + 0.7 * y[:, None]) / grid) * grid, y


@pytest.mark.parametrize("grid", [2**-20, 1], ids=["continuous", "tied"])
@pytest.mark.parametrize("test_set", [False, True])
def test_errors_match_exact_arithmetic_with_and_without_an_offset(grid, test_set):
    X, y = two_clouds(37, 3, grid=grid)
    X_test, y_test = two_clouds(21, 3, seed=1, grid=grid) if test_set else (None, None)
    ks = [7, 1, 2, 3, 20, 36]
    parzen = [oracles.parzen_error(X, y, s, X_test, y_test) for s in RAUDYS_SMOOTHING]
    knn = [oracles.knn_error(X, y, k, X_test, y_test) for k in ks]
    for offset in (0, 1e8):
        test = {"X_test": X_test + offset, "y_test": y_test} if test_set else {}
        assert smalln.parzen_errors(X + offset, y, RAUDYS_SMOOTHING, **test) == pytest.approx(
            parzen
        )
        assert smalln.knn_errors(X + offset, y, ks, **test) == pytest.approx(knn)


def test_priors_match_exact_arithmetic():
    X, y = two_clouds(30, 2)
    expected = [oracles.parzen_error(X, y, s, priors=[0.25, 0.75]) for s in (0.1, 1)]
    for priors in ([0.25, 0.75], {True: 0.75, False: 0.25}):
        assert smalln.parzen_errors(X, y, [0.1, 1], priors=priors) == pytest.approx(expected)


def test_a_narrow_parzen_window_is_the_nearest_neighbour_rule():
    X, y = two_clouds(500, 20)
    assert set(smalln.parzen_errors(X, y, [1e-8, 1e-300])) == set(smalln.knn_errors(X, y, 1))


def test_a_wide_window_does_not_leak_the_left_out_label():
    y = np.arange(200) % 2
    X = np.random.default_rng(0).normal(size=(200, 2)) + 3 * y[:, None]
    assert smalln.parzen_errors(X, y, [1e4, 1e20]).max() < 0.1  # the Bayes error is 0.017


@pytest.mark.parametrize("metric", ["euclidean", "normalised", "mahalanobis"])
def test_knn_matches_scikit_learn(metric):
    mixing = np.random.default_rng(2).normal(size=(4, 4)) * [1, 10, 100, 0.1]
    (X, y), (X_test, y_test) = two_clouds(300, 4), two_clouds(200, 4, seed=1)
    X, X_test = X @ mixing, X_test @ mixing
    peer = {
        "euclidean": {},
        "normalised": {"metric": "seuclidean", "metric_params": {"V": X.var(axis=0)}},
        "mahalanobis": {"metric": metric, "metric_params": {"VI": np.linalg.inv(np.cov(X.T))}},
    }[metric]
    ks = [1, 5, 51]
    expected = [1 - KNeighborsClassifier(k, **peer).fit(X, y).score(X_test, y_test) for k in ks]
    errors = smalln.knn_errors(X, y, ks, X_test=X_test, y_test=y_test, metric=metric)
    assert errors == pytest.approx(expected)


@pytest.mark.parametrize("metric", ["normalised", "mahalanobis"])
def test_parzen_metrics_are_euclidean_after_whitening(metric):
    X, y = two_clouds(80, 3)
    X = X @ [[1, 2, 0], [0, 8, 1], [0, 0, 0.25]]
    scatter = np.cov(X.T) if metric == "mahalanobis" else np.diag(X.var(axis=0, ddof=1))
    white = X @ np.linalg.cholesky(np.linalg.inv(scatter))
    expected = smalln.parzen_errors(white, y, RAUDYS_SMOOTHING)
    for table in (X, X + 1e8, np.column_stack([X, np.ones(80)])):
        assert np.array_equal(
            smalln.parzen_errors(table, y, RAUDYS_SMOOTHING, metric=metric), expected
        )


@pytest.mark.parametrize("metric", ["euclidean", "normalised", "mahalanobis"])
@pytest.mark.parametrize("errors", [smalln.parzen_errors, smalln.knn_errors])
def test_ties_depend_on_neither_row_order_nor_class_names(errors, metric):
    X, y = two_clouds(120, 3, grid=1)
    expected = errors(X / 10, y, [1, 2, 10], metric=metric)
    for seed in range(5):
        order = np.random.default_rng(seed).permutation(120)
        renamed = np.where(y, "a", "b")[order]
        assert np.array_equal(errors(X[order] / 10, renamed, [1, 2, 10], metric=metric), expected)


def test_no_table_of_all_distances_is_built():
    X, y = random_problem(5000, 3)
    tracemalloc.start()
    smalln.parzen_errors(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5000**2 / 5  # bytes; the table would take 8 for each pair


def direct_errors(X, y, smoothing, ks):
    """Leave-one-out in double precision, from differences; for data without ties."""
    squares = cdist(X, X, "sqeuclidean") + np.diag(np.full(len(X), np.inf))
    members = np.column_stack([~y, y])
    weights = members.mean(axis=0) / (members.sum(axis=0) - members)
    excess = squares - squares.min(axis=1, keepdims=True)
    parzen = [(np.exp(-excess / (2 * s)) @ members * weights).argmax(axis=1) for s in smoothing]
    votes = y[squares.argsort(axis=1)].cumsum(axis=1)
    knn = [2 * votes[:, k - 1] > k for k in ks]
    return [(np.array(decisions) != y).mean(axis=1) for decisions in (parzen, knn)]


@pytest.mark.parametrize("dim", [1, 7, 300])
@pytest.mark.parametrize("apart", [0, 30, 1e3, 1e7])
def test_single_precision_changes_no_decision(dim, apart):
    """Far clusters are its worst case: lengths are large, and the distances that matter small."""
    X, y = two_clouds(700, dim, grid=2**-28)
    X += apart * (np.arange(700) % 3)[:, None]
    smoothing, ks = dim * np.geomspace(1e-5, 1e4, 19), [1, 3, 51, 201]
    parzen, knn = direct_errors(X, y, smoothing, ks)
    assert smalln.parzen_errors(X, y, smoothing) == pytest.approx(parzen)
    assert smalln.knn_errors(X, y, ks) == pytest.approx(knn)


@pytest.mark.parametrize("far", [1e6, 1e25, 1e60])
def test_a_wild_row_changes_no_other_decision(far):
    (X, y), (X_test, y_test) = two_clouds(300, 3), two_clouds(100, 3, seed=1)
    test, priors = {"X_test": X_test, "y_test": y_test}, [0.5, 0.5]
    wild, tame = (np.vstack([X, np.full(3, value)]) for value in (far, 1e3))
    y = np.append(y, True)
    assert np.array_equal(*(smalln.knn_errors(table, y, **test) for table in (wild, tame)))
    assert np.array_equal(
        *(smalln.parzen_errors(table, y, **test, priors=priors) for table in (wild, tame))
    )
