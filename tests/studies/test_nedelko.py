"""The paper's tables, at few replicates, against separately computed values."""

import numpy as np
import pandas as pd
import pytest
import yaml
from samples import REFERENCE, ROOT, independent, random_problem
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

import smalln
from smalln.studies import ledger
from smalln.studies.nedelko.capacity import compute as capacity
from smalln.studies.nedelko.capacity import summary as capacity_summary
from smalln.studies.nedelko.linear import compute as linear
from smalln.studies.nedelko.linear import summary as linear_summary
from smalln.studies.nedelko.linear.fisher import fisher_errors
from smalln.studies.nedelko.multinomial import compute as multinomial
from smalln.studies.nedelko.neighbours import compute as neighbours
from smalln.studies.nedelko.trees import compute as trees
from smalln.studies.nedelko.trees import summary as trees_summary
from smalln.theory.linear import exact_null_bias

SETTINGS = yaml.safe_load((ROOT / "config.yaml").read_text())["studies"]
DRAW = {"seed": 0, "block": 0, "size": 40}


def linear_table(cells):
    return linear_summary.bias(linear.errors(cells, linear.points(cells, **DRAW), **DRAW))


def tree_table(cells):
    return trees_summary.bias(trees.searches(cells, trees.points(cells, **DRAW), **DRAW))


pytestmark = pytest.mark.xdist_group("nedelko")  # one worker computes the fixtures


@pytest.fixture(scope="module")
def tables():
    return {
        "linear/bias": linear_table(SETTINGS["linear"]["cells"]),
        "trees/bias": tree_table(SETTINGS["trees"]["cells"]),
        "multinomial/ratios": multinomial.ratios(),
    }


@pytest.fixture(scope="module")
def claims(tables):
    return ledger.claims(["multinomial", "linear", "trees"], **tables)


def test_the_ledger_has_a_row_for_every_printed_number(claims):
    published = pd.read_csv(REFERENCE / "published.csv", dtype=str)
    numbers = published[pd.to_numeric(published["printed"], errors="coerce").notna()]
    keys = ["item", "quantity", "params", "printed"]
    assert sorted(claims[keys].to_numpy().tolist()) == sorted(numbers[keys].to_numpy().tolist())
    assert list(claims) == [*keys, "computed", "std_error", "verdict", "note"]


def test_every_computed_number_matches_the_independent_one(claims):
    reference = pd.read_csv(REFERENCE / "independent.csv")
    both = claims.merge(reference, on=["item", "quantity", "params"], suffixes=("", "_theirs"))
    assert len(both) == len(claims)
    # 4.5 standard errors: a false alarm among 126 values, with errors from 40 sets, is under 1%.
    tolerance = 4.5 * np.hypot(both["std_error"], both["std_error_theirs"]) + 1e-6
    off = both[(both["computed"] - both["computed_theirs"].astype(float)).abs() > tolerance]
    assert off.empty, off[["item", "quantity", "params", "computed", "computed_theirs"]]


def test_only_the_printed_fisher_biases_differ(claims):
    fisher = (claims["quantity"] == "S_F") & ~claims["params"].str.startswith("d=1;")
    assert (claims["verdict"] == "differs").equals(fisher)


def test_simulated_bias_matches_the_exact_one_where_that_is_known(tables):
    exact = tables["linear/bias"].query("S_std_error == 0")
    assert len(exact) == 7
    assert ((exact["S_simulated"] - exact["S"]).abs() < 4 * exact["S_simulated_std_error"]).all()


def test_the_spread_of_one_sample_matches_the_reference(tables):
    reference = pd.read_csv(REFERENCE / "independent.csv").query("quantity == 'S'")
    for item, name in [("table1", "linear/bias"), ("table2", "trees/bias")]:
        theirs = reference[reference["item"] == item]["note"].str.extract(r"one sample ([\d.]+)")
        ours = independent(item, "S").merge(tables[name], how="left")["S_sd"]
        # From 80 labelings or more, a deviation is known to 8%; rare errors make it less sure.
        assert ours.tolist() == pytest.approx(theirs[0].astype(float).tolist(), rel=0.3, abs=0.01)


def test_a_cell_does_not_change_with_its_neighbours(tables):
    alone = tree_table([{"d": 2, "N": 10, "L": 3}]), linear_table([{"d": 3, "N": 10}])
    for table, whole in zip(alone, [tables["trees/bias"], tables["linear/bias"]], strict=True):
        assert len(whole.merge(table)) == 1


def test_trees_on_too_many_rows_to_list_fall_back_on_random_labels():
    [row] = tree_table([{"d": 1, "N": 40, "L": 2}]).to_dict("records")
    assert row["S"] == pytest.approx(exact_null_bias(40, 1), abs=4 * row["S_std_error"])
    assert (row["C"], row["d_prime"]) == pytest.approx((80, 1))


def test_fisher_rules_match_scikit_learn():
    X, _ = random_problem(25, 3)
    labelings = np.random.default_rng(1).random((20, 25)) < 0.5
    errors = fisher_errors(X, labelings)
    for place, y in enumerate(labelings):
        pooled = LinearDiscriminantAnalysis().fit(X, y)
        scores, middle = X @ pooled.coef_[0], pooled.means_.mean(axis=0) @ pooled.coef_[0]
        assert errors["S_midpoint"][place] == ((scores > middle) != y).sum()
        assert errors["S_F"][place] == smalln.best_tree(scores[:, None], y, 2).errors
        assert errors["S_one_feature"][place] == smalln.best_tree(X[:, :1], y, 2).errors


def test_simulated_neighbours_match_the_formula():
    table = neighbours.bias(neighbours.errors(3, 30, [1, 2, 5, 30], seed=0, block=0, size=500))
    assert ((table["S"] - table["S_formula"]).abs() <= 4 * table["S_std_error"] + 1e-12).all()


def test_no_classifier_beats_the_exhaustive_search_of_its_family():
    errors = capacity.errors([{"d": 2, "N": 20}], 3, **DRAW)
    best, *fitted, best_tree, greedy = errors["errors"].to_numpy().reshape(-1, 6).T
    assert (best <= fitted).all()
    assert (best_tree <= greedy).all()
    row = capacity_summary.capacity(errors).iloc[0]
    expected = independent("table1", "S").query("d == 2 and N == 20")["computed"].item()
    assert row["S"] == pytest.approx(expected, abs=4 * row["S_std_error"])


@pytest.mark.parametrize(
    ("computed", "sampling_error", "expected"),
    [(3.755, 0, "agrees"), (3.758, 0, "close"), (3.758, 0.0011, "agrees"), (3.9, 0.01, "differs")],
)
def test_verdicts_follow_the_stated_rule(computed, sampling_error, expected):
    assert ledger.verdict(3.75, 2, computed, sampling_error) == expected


def test_a_truncated_number_may_be_a_unit_low_but_not_high():
    found = [
        ledger.verdict(0.013, 3, value, 0, truncated=True) for value in (0.0139, 0.0141, 0.0124)
    ]
    assert found == ["agrees", "differs", "differs"]
    assert ledger.verdict(9.75, 2, np.inf, 0) == "differs"
