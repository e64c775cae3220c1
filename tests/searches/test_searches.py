import json
import sys
from dataclasses import replace

import numpy as np
import oracles
import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

import smalln
from smalln.errors import TableError
from smalln.kernels import budget
from smalln.searches import best_rules as searches
from smalln.searches.curves import error_curves
from smalln.searches.features import decimals_to_integers, principal_features
from smalln.searches.learning import learning_quantities
from smalln.searches.split import error_interval, split
from smalln.tables.table import Table


def table_of(rows, dim, seed=0):
    rng = np.random.default_rng(seed)
    second = rng.random(rows) < 0.4
    X = rng.normal(size=(rows, dim)) + 0.6 * second[:, None]
    return Table(X, np.where(second, "b", "a"), [f"f{i}" for i in range(dim)], [])


def training_rows(labels, size, seed):
    return split(Table(np.zeros((len(labels), 1)), labels, ["x"], []), size, seed)[1]


@pytest.mark.parametrize(("rows", "expected"), [(4, 2), (61, 30), (399, 199), (1000, 200)])
def test_training_rows_are_200_or_half_in_the_tables_proportions(rows, expected):
    labels = np.array(["a", "b", "b", "a", "b"] * 200)[:rows]
    train = training_rows(labels, None, seed=0)
    assert train.sum() == expected
    assert abs((labels[train] == "a").sum() - expected * (labels == "a").mean()) <= 0.5


@pytest.mark.parametrize("size", [2, 10, 48])
@pytest.mark.parametrize("rare", [slice(2), slice(48, 50)])
def test_a_rare_class_is_both_trained_on_and_held_out(size, rare):
    labels = np.full(50, "a")
    labels[rare] = "b"
    train = training_rows(labels, size, seed=0)
    assert (train.sum(), set(labels[train]), set(labels[~train])) == (size, {"a", "b"}, {"a", "b"})


@pytest.mark.parametrize("errors", [0, 7, 40])
def test_interval_is_wilsons(errors):
    expected = binomtest(errors, 40).proportion_ci(0.9, method="wilson")
    assert error_interval(errors / 40, 40) == pytest.approx(tuple(expected))


def test_features_are_chosen_one_from_each_correlated_group():
    rng = np.random.default_rng(0)
    X = np.repeat(rng.normal(size=(80, 3)), 4, axis=1) + 0.1 * rng.normal(size=(80, 12))
    X = np.column_stack([X * 10.0 ** rng.integers(-8, 8, 12), np.ones(80)])
    assert [place // 4 for place in principal_features(X, 3)] == [0, 1, 2]
    assert principal_features(X[:, [0, 0, 0, 12]], 2) == [0, 1]


def test_decimals_that_are_collinear_become_collinear_doubles():
    X = np.array([[0.1, 0.7, np.pi], [0.2, 0.8, 1], [0.3, 0.9, 2]])
    whole, scales = decimals_to_integers(X)
    assert scales.tolist() == [10, 10, 1]
    assert (smalln.count_linear(X[:, :2]), smalln.count_linear(whole[:, :2])) == (8, 6)


def test_rules_report_the_enumerated_errors_and_counts():
    table = table_of(24, 4)
    table = replace(table, X=table.X.round(1))
    options = {"linear_features": ["f3", "f1"], "tree_features": ["f0", "f2"], "leaves": [3]}
    linear, tree = searches.best_rules(table, seed=0, replicates=2, **options).to_dict("records")
    train = training_rows(table.labels, None, 0)
    X, y = (10 * table.X[train]).round(), table.labels[train] == "b"
    for row, labelings in [
        (linear, oracles.linear_labelings(X[:, [3, 1]])),
        (tree, oracles.tree_labelings(X[:, [0, 2]], 3)),
    ]:
        error, m_prime = oracles.fewest_errors(labelings, y) / 12, 12 / np.log2(len(labelings))
        assert (row["training_error"], int(row["count"])) == (error, len(labelings))
        assert row["implied_error"] == pytest.approx(error + smalln.worst_case_bias(m_prime, error))
        assert row["vc_error"] == pytest.approx(error + np.sqrt(np.log(2) / 2 / m_prime))


def test_the_rules_as_written_make_the_reported_held_out_errors():
    table = table_of(120, 3)
    table = replace(table, X=np.round(table.X * [1, 100, 0.01], 5))
    held_out = ~training_rows(table.labels, None, 0)
    for row in searches.best_rules(table, seed=0, replicates=2, leaves=[3]).itertuples():
        code = (
            row.description.replace("×", "*")
            .replace("    a", "    r = 'a'")
            .replace("    b", "    r = 'b'")
        )
        scopes = [dict(zip(table.features, x, strict=True)) for x in table.X[held_out]]
        for scope in scopes:
            exec(code, scope)
        assert (
            np.mean([scope["r"] for scope in scopes] != table.labels[held_out])
            == row.held_out_error
        )


def test_random_labels_give_nearly_the_counted_capacity(monkeypatch):
    options = {"seed": 0, "replicates": 200, "leaves": [3]}
    counted = searches.best_rules(table_of(80, 3), **options)
    monkeypatch.setattr(searches, "_COUNT_STEPS", 1)
    measured = searches.best_rules(table_of(80, 3), **options)
    assert set(measured["capacity_method"]) == {"random labels"}
    # The curve misses these families' bias by up to 0.016, which is 15% of their capacity.
    assert measured["entropy"].tolist() == pytest.approx(counted["entropy"].tolist(), rel=0.2)
    monkeypatch.setattr(searches, "_STEPS_PER_LABELING", 1)
    assert set(searches.best_rules(table_of(80, 3), **options)["replicates"]) == {10}


def test_results_depend_on_neither_class_names_nor_held_out_features():
    table = table_of(90, 7)
    train, options = (
        training_rows(table.labels, None, 0),
        {"seed": 0, "replicates": 2, "leaves": [2, 3]},
    )
    expected = searches.best_rules(table, **options).drop(columns="description")
    renamed = replace(table, labels=np.where(table.labels == "a", "z", "b"))
    pd.testing.assert_frame_equal(
        searches.best_rules(renamed, **options)[expected.columns], expected
    )
    spoiled = replace(table, X=np.where(train[:, None], table.X, table.X[:, :1] * 50))
    learned = ["features", "training_error", "implied_error"]
    pd.testing.assert_frame_equal(
        searches.best_rules(spoiled, **options)[learned], expected[learned]
    )
    assert len(json.loads(expected["features"].iloc[-1])) == 5


@pytest.mark.parametrize("classes", [2, 3])
def test_neighbour_curves_match_scikit_learn(classes):
    table = table_of(70, 3)
    if classes == 3:  # where a vote of five may tie
        table = replace(table, labels=np.where(table.X[:, 0] > 1, "c", table.labels))
    train = training_rows(table.labels, None, 0)
    X, y = table.X / table.X[train].std(axis=0), table.labels
    for row in (
        error_curves(table, seed=0, k=[1, 5][: 4 - classes]).query("rule == 'knn'").itertuples()
    ):
        model = KNeighborsClassifier(int(row.setting))
        left_out = cross_val_score(model, X[train], y[train], cv=LeaveOneOut()).mean()
        held_out = model.fit(X[train], y[train]).score(X[~train], y[~train])
        assert (row.leave_one_out_error, row.held_out_error) == pytest.approx(
            (1 - left_out, 1 - held_out)
        )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"train_rows": 299}, "at most 298"),
        ({"tree_features": ["f1", "F2"]}, "`tree_features` names 'F2'.*mean 'f2'"),
    ],
)
def test_impossible_settings_name_their_key(options, message):
    with pytest.raises(TableError, match=message):
        searches.best_rules(table_of(300, 8), seed=0, replicates=2, **options)


def test_a_search_past_its_budget_gives_a_range_around_the_least_error(monkeypatch):
    table, options = table_of(300, 8), {"seed": 0, "replicates": 2, "leaves": [2]}
    options |= {"linear_features": 4, "train_rows": 200}
    monkeypatch.setattr(sys.modules[searches.best_rules.__module__], "_COUNT_STEPS", 10_000_000)
    exact = searches.best_rules(table, **options)
    monkeypatch.setattr(budget, "DEFAULT_STEPS", 1_000_000)
    linear, tree = searches.best_rules(table, **options).itertuples()
    assert exact["training_error_low"].equals(exact["training_error"])
    assert linear.training_error_low < exact["training_error"][0] <= linear.training_error
    assert (linear.capacity_method, np.isnan(linear.implied_error)) == ("past the budget", True)
    assert tree.implied_error == exact["implied_error"][1]


def test_kappa_on_a_large_spherical_table_is_the_theorys_whatever_the_classes_are_called():
    X, y = smalln.populations.spherical(2, 5).sample(2000)
    first, second = (
        learning_quantities(Table(X, np.array(names)[y], list("abcde"), []), 0, 200)
        for names in (["a", "b"], ["b", "a"])
    )
    assert first.equals(second)
    # The asymptote is that of 4,000 rows, with a standard error of 0.006.
    assert first["asymptotic_error"].tolist() == pytest.approx([0.1587] * 6, abs=0.02)
    assert first["kappa"].tolist() == pytest.approx(first["kappa_theory"].tolist(), abs=0.06)
