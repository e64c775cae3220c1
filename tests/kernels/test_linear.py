from itertools import product
from math import comb

import numpy as np
import oracles
import pytest
from samples import AWKWARD, haberman, instances, random_problem
from sklearn.datasets import load_breast_cancer

import smalln
from smalln.kernels.budget import Budget
from smalln.kernels.linear import exact, search
from smalln.kernels.linear.arrangement import Arrangement
from smalln.kernels.linear.best import fewest_linear_errors
from smalln.kernels.linear.cones import Cones
from smalln.kernels.rows import distinct_rows, forced_errors, net_weights


@pytest.mark.parametrize("case", instances("best_linear"))
def test_best_linear_gives_the_reference_answer(case):
    rule = smalln.best_linear(case["X"], case["y"])
    assert rule.errors == case["answer"] == (rule.predict(case["X"]) != case["y"]).sum()


@pytest.mark.parametrize("case", instances("count_linear"))
def test_count_linear_gives_the_reference_answer(case):
    assert smalln.count_linear(case["X"]) == case["answer"]


@pytest.mark.parametrize("dim", [1, 2, 3, 4])
@pytest.mark.parametrize("kind", AWKWARD)
def test_search_and_count_match_exact_enumeration(kind, dim):
    rng = np.random.default_rng([dim, *kind.encode()])
    for rows in (3, 7, 10):
        X = AWKWARD[kind](rng, (rows, dim))
        labelings = oracles.linear_labelings(X)
        assert smalln.count_linear(X) == len(labelings)
        labels = rng.random((4, rows)) < 0.5
        expected = [oracles.fewest_errors(labelings, y) for y in labels]
        assert fewest_linear_errors(X, labels).tolist() == expected
        for y, errors in zip(labels, expected, strict=True):
            rule = smalln.best_linear(X, y)
            assert rule.errors == errors == (rule.predict(X) != y).sum()


def by_cones(X, y):
    points, places = distinct_rows(X)
    weights, budget = net_weights(places, y), Budget()
    arrangement = Arrangement(points, budget)
    if arrangement.rank < 3:
        return smalln.best_linear(X, y).errors
    cones, errors, best = Cones(arrangement, weights, budget), len(X) + 1, []
    while not cones.search.finished:
        errors, outline = cones.search.advance(errors, budget, 1)
        best = outline or best
    decisions = exact.signs(exact.lift(X), arrangement.widen(cones.rule_inside(best))) > 0
    assert (decisions != y).sum() == errors + forced_errors(weights, len(X))
    return (decisions != y).sum()


@pytest.mark.parametrize("dim", [2, 3, 4])
@pytest.mark.parametrize("kind", AWKWARD)
def test_cones_match_exact_enumeration(kind, dim):
    rng = np.random.default_rng([dim, *kind.encode(), 1])
    X = AWKWARD[kind](rng, (10, dim))
    labelings = oracles.linear_labelings(X)
    for y in rng.random((10, len(X))) < 0.5:
        assert by_cones(X, y) == oracles.fewest_errors(labelings, y)


@pytest.mark.parametrize(("rows", "dim"), [(400, 2), (200, 3), (50, 4), (30, 5), (20, 6)])
@pytest.mark.parametrize("kind", ["generic", "counts", "sparse", "decimal"])
def test_cones_match_boxes(monkeypatch, kind, rows, dim):
    rng = np.random.default_rng([dim, *kind.encode()])
    X, y = rng.normal(size=(rows, dim)), rng.random(rows) < 0.5
    if kind != "generic":
        X[:, 0] = X[:, 0] > 0.5
        X[:, 1] = {"counts": np.floor(X * 3), "sparse": X * (X > 0), "decimal": X.round(1)}[kind][
            :, 1
        ]
    expected = by_cones(X, y)
    assert smalln.best_linear(X, y).errors == expected
    monkeypatch.setattr(search, "MOST_RANK", 0)
    assert smalln.best_linear(X, y).errors == expected


def test_categories_and_counts_take_few_steps():
    """A rule for one-hot categories and a count is a slope, and a threshold for each category."""
    rng = np.random.default_rng(0)
    group, count, y = rng.integers(4, size=600), rng.integers(60, size=600), rng.random(600) < 0.5
    wrong = (count[:, None] >= np.arange(61)) != y[:, None]
    expected = min(
        sum(side[group == level].sum(axis=0).min() for level in range(4))
        for side in (wrong, ~wrong)
    )
    X = np.column_stack([np.eye(4)[group], count])
    assert smalln.best_linear(X, y, max_steps=100_000_000).errors == expected


@pytest.mark.parametrize(("rows", "dim"), [(150, 2), (50, 3), (25, 4), (18, 6), (18, 8)])
def test_best_linear_matches_trying_every_plane(rows, dim):
    X, y = random_problem(rows, dim)
    assert smalln.best_linear(X, y).errors == oracles.plane_errors(X, y)


@pytest.mark.parametrize(("rows", "dim"), [(200, 2), (40, 3), (20, 5), (70, 80)])
def test_count_is_covers_in_general_position(rows, dim):
    X, _ = random_problem(rows, dim)
    assert smalln.count_linear(X) == 2 * sum(comb(rows - 1, m) for m in range(dim + 1))


@pytest.mark.parametrize(("dim", "count"), [(2, 14), (3, 104), (4, 1882), (5, 94572)])
def test_count_on_a_cube_is_the_number_of_threshold_functions(dim, count):
    assert smalln.count_linear(list(product([0, 1], repeat=dim))) == count  # OEIS A000609


def test_haberman_has_the_65_errors_that_he_and_little_report():
    X, y = haberman()
    rule = smalln.best_linear(X, y)
    assert (len(X), rule.errors, (rule.predict(X) != y).sum()) == (283, 65, 65)


def test_separable_data_with_many_features_need_no_search():
    X, y = load_breast_cancer(return_X_y=True)
    rule = smalln.best_linear(X, y, max_steps=10_000_000)
    assert rule.errors == 0
    assert rule.weights_exact
    assert np.array_equal(X @ rule.weights + rule.intercept > 0, y)


def test_more_features_than_rows_are_separable():
    X, y = random_problem(40, 20_000)
    assert np.array_equal(smalln.best_linear(X, y).predict(X), y)


def test_weights_that_rounding_spoils_are_flagged():
    big = 2.0**52
    X, y = [[0, 0], [big + 1, big], [2 * big + 4, 2 * big + 2]], [0, 1, 0]
    rule = smalln.best_linear(X, y)
    assert rule.predict(X).tolist() == y
    assert not rule.weights_exact
    assert (np.array(X) @ rule.weights + rule.intercept > 0).tolist() != y


def test_rule_depends_on_neither_row_order_nor_class_names():
    X, y = random_problem(60, 3)
    order = np.random.default_rng(1).permutation(60)
    first = smalln.best_linear(X, np.where(y, "a", "b"))
    second = smalln.best_linear(X[order], np.where(y, "z", "b")[order])
    assert np.array_equal(first.weights, -second.weights)
