import numpy as np
import oracles
import pytest
from samples import AWKWARD, instances, random_problem
from sklearn.datasets import load_breast_cancer

import smalln
from smalln.kernels.budget import Budget
from smalln.kernels.trees._labelings import count_labelings
from smalln.kernels.trees.best import fewest_tree_errors
from smalln.kernels.trees.count import count_and_mean_errors
from smalln.kernels.trees.estimate import estimated_count


@pytest.mark.parametrize("case", instances("best_tree"))
def test_best_tree_gives_the_reference_answer(case):
    rule = smalln.best_tree(case["X"], case["y"], case["leaves"])
    assert rule.errors == case["answer"] == (rule.predict(case["X"]) != case["y"]).sum()
    assert rule.leaves <= case["leaves"]


@pytest.mark.parametrize("case", instances("count_trees"))
def test_count_trees_gives_the_reference_answer(case):
    assert smalln.count_trees(case["X"], case["leaves"]) == case["answer"]


@pytest.mark.parametrize("leaves", [1, 2, 3, 4, 5, 6, 9])
@pytest.mark.parametrize("kind", ["generic", "binary", "grid", "flat", "jitter"])
def test_search_and_count_match_enumeration(kind, leaves):
    rng = np.random.default_rng([leaves, *kind.encode()])
    for shape in [(2, 2), (11, 1), (11, 2), (8, 3)]:
        X = AWKWARD[kind](rng, shape)
        labelings = oracles.tree_labelings(X, leaves)
        assert smalln.count_trees(X, leaves) == len(labelings)
        labels = rng.random((8, len(X))) < 0.5
        expected = [oracles.fewest_errors(labelings, y) for y in labels]
        assert fewest_tree_errors(X, labels, leaves).tolist() == expected
        for y, errors in zip(labels, expected, strict=True):
            rule = smalln.best_tree(X, y, leaves)
            assert rule.errors == errors == (rule.predict(X) != y).sum()
            assert rule.leaves <= leaves


@pytest.mark.parametrize(("leaves", "depth"), [(None, 0), (None, 1), (None, 2), (5, 3), (None, 3)])
@pytest.mark.parametrize("dim", [1, 2])
def test_max_depth_matches_enumeration(dim, leaves, depth):
    X, _ = random_problem(14, dim)
    labelings = oracles.tree_labelings(X, leaves or 2**depth, depth)
    for y in np.random.default_rng(depth).random((30, 14)) < 0.5:
        rule = smalln.best_tree(X, y, leaves, max_depth=depth)
        assert rule.errors == oracles.fewest_errors(labelings, y)
        assert rule.depth <= depth


@pytest.mark.parametrize(("rows", "leaves", "levels"), [(80, 3, 1000), (150, 4, 8), (120, 5, 4)])
def test_best_tree_matches_plain_recursion(rows, leaves, levels):
    X, y = random_problem(rows, 2)
    X = np.floor(X * levels)
    assert smalln.best_tree(X, y, leaves).errors == oracles.tree_errors(X, y, leaves)


@pytest.mark.parametrize("classes", [2, 3, 7])
@pytest.mark.parametrize(
    ("leaves", "depth"), [(2, 1), (3, 2), (4, 2), (4, 3), (6, 3), (6, 5), (8, 3), (11, 4), (16, 4)]
)
def test_any_number_of_classes_matches_plain_recursion(classes, leaves, depth):
    rng = np.random.default_rng([classes, leaves, depth])
    for rows, levels in [(14, [99, 99]), (60, [2, 3, 5]), (25, [99]), (45, [4, 9]), (9, [3] * 5)]:
        X, y = rng.integers(levels, size=(rows, len(levels))), rng.integers(classes, size=rows)
        rule = smalln.best_tree(X, y, leaves, max_depth=depth)
        assert (
            rule.errors == (rule.predict(X) != y).sum() == oracles.tree_errors(X, y, leaves, depth)
        )
        assert rule.leaves <= leaves
        assert rule.depth <= depth
        renamed = smalln.best_tree(X, -y, leaves, max_depth=depth)
        assert np.array_equal(renamed.predict(X), -rule.predict(X))


@pytest.mark.parametrize("classes", [2, 3])
def test_more_rows_than_short_integers_count(classes):
    rng = np.random.default_rng(classes)
    X, y = rng.integers(4, size=(30, 3)), rng.integers(classes, size=30)
    copies = smalln.best_tree(X.repeat(3000, axis=0), y.repeat(3000), max_depth=2)
    assert copies.errors == 3000 * oracles.tree_errors(X, y, 4, 2)


def test_depth_two_on_breast_cancer_has_the_22_errors_that_contree_finds():
    assert smalln.best_tree(*load_breast_cancer(return_X_y=True), max_depth=2).errors == 22


@pytest.mark.parametrize("rows", [27, 40, 70])
def test_counts_of_many_rows_match_enumeration(rows):
    X = np.floor(random_problem(rows, 2)[0] * 12)
    assert smalln.count_trees(X, 3) == len(oracles.tree_labelings(X, 3))


def test_a_count_in_many_parts_equals_that_of_one_map():
    """Repeating rows changes no count, but takes the kernel past its limit for a map."""
    ranks = np.argsort(random_problem(26, 3)[0], axis=0).T.astype(np.int32)
    counts = []
    for table in (ranks, np.hstack([ranks, ranks[:, :5]])):
        table = np.ascontiguousarray(table)
        order = np.argsort(table, axis=1).astype(np.int32)
        counts.append(count_labelings(table, order, 5, False, Budget.unlimited(), 2)[0])
    assert counts[0] == counts[1] > 500_000


@pytest.mark.parametrize(
    ("rows", "dim", "leaves"), [(2, 1, 2), (6, 2, 1), (5, 2, 2), (9, 1, 3), (10, 3, 3)]
)
def test_mean_errors_are_the_mean_over_all_labelings(rows, dim, leaves):
    X, _ = random_problem(rows, dim)
    labelings = oracles.tree_labelings(X, leaves)
    distances = np.bitwise_count(labelings[:, None] ^ np.arange(2**rows)).min(axis=0)
    assert count_and_mean_errors(X, leaves) == (len(labelings), distances.mean())


def test_neighbouring_doubles_can_be_cut_apart():
    X = np.array([[1.0], [np.nextafter(1, 2)], [1.7e308], [-1.7e308]])
    assert smalln.best_tree(X, [0, 1, 0, 1], 4).predict(X).tolist() == [0, 1, 0, 1]


def test_a_tree_prints_its_tests():
    rule = smalln.best_tree([[0, 1], [0, 3]], ["low", "high"])
    assert str(rule) == "if x[1] < 2.0:\n    low\nelse:\n    high"


@pytest.mark.parametrize("depth", [2, 3])
@pytest.mark.parametrize("levels", [3, 1000])
def test_of_the_best_trees_within_a_depth_it_takes_one_with_the_fewest_leaves(depth, levels):
    for seed in range(25):
        rng = np.random.default_rng(seed)
        X = np.floor(rng.random((rng.integers(8, 70), 3)) * levels)
        y = (X[:, 0] > levels / 3) ^ (rng.random(len(X)) < rng.random() / 3)
        rule = smalln.best_tree(X, y, max_depth=depth)
        fewer = [smalln.best_tree(X, y, n, max_depth=depth).errors for n in range(1, 2**depth)]
        assert rule.errors <= min(fewer)
        assert rule.leaves == 1 + sum(errors > rule.errors for errors in fewer)


@pytest.mark.parametrize(
    ("rows", "dim", "leaves", "levels"),
    [(1, 2, 3, 9), (6, 2, 6, 99), (12, 3, 5, 999), (20, 3, 5, 4), (50, 2, 4, 9), (30, 1, 4, 999)],
)
def test_the_sampled_count_agrees_with_the_exact_one(rows, dim, leaves, levels):
    X = np.floor(random_problem(rows, dim)[0] * levels)
    estimate, error = estimated_count(X, leaves, 50_000, np.random.default_rng(0))
    assert error < 0.1 * estimate
    assert abs(estimate - smalln.count_trees(X, leaves)) <= 4 * error
