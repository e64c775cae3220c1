"""The chapter's studies at quick precision, against separately computed values and each other."""

import numpy as np
import pandas as pd
import pytest
from running import make
from samples import REFERENCE, raudys

from smalln.simulation.tallies import pooled, tally
from smalln.studies import STUDIES
from smalln.studies.declaration import RAUDYS
from smalln.studies.printed import printed_cells, printed_values

KEYS = ["item", "quantity", "params"]
FOLDER = REFERENCE.parent / "raudys"

pytestmark = pytest.mark.xdist_group("raudys")  # one worker computes the fixtures


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    folder = tmp_path_factory.mktemp("raudys")
    run = [n for n, study in STUDIES.items() if study.source == RAUDYS and len(printed_values(n))]
    changes = {"precision": "quick", "run": run}
    return lambda name: make(folder, changes, f"results/{name}.csv")[0]


def within(table, ours, theirs, slack=0):
    # 4.5 standard errors: a false alarm among 200 simulated values is well under 1%.
    return (table[ours] - theirs).abs() <= 4.5 * table[f"{ours}_std_error"] + slack


def test_the_ledger_has_a_row_for_every_printed_number_and_a_note_for_every_difference(result):
    claims, published = result("claims"), pd.read_csv(FOLDER / "published.csv", dtype=str)
    ours, theirs = (sorted(t[[*KEYS, "printed"]].to_numpy().tolist()) for t in (claims, published))
    assert ours == theirs
    assert claims["computed"].notna().all()
    assert claims.query("verdict in ['differs', 'stand-in']")["note"].notna().all()


def test_every_computed_number_matches_the_independent_one(result):
    reference = pd.read_csv(FOLDER / "independent.csv").dropna(subset="computed")
    both = result("claims").merge(reference, on=KEYS, suffixes=("", "_theirs"))
    # Table 3.5's reference is the formula, and Example 4's is for spherical data.
    both = both[(both["item"] != "Table 3.5") & (both["verdict"] != "stand-in")]
    assert len(both) > 500
    tolerance = (
        4.5 * np.hypot(both["std_error"], both["std_error_theirs"]) + 1e-5 * both["computed"]
    )
    off = both[(both["computed"] - both["computed_theirs"]).abs() > tolerance]
    assert off.empty, off[[*KEYS, "computed", "computed_theirs"]]
    assert "agrees" not in both.query("verdict_theirs == 'misprint'")["verdict"].tolist()


@pytest.mark.parametrize("quantity", ["kappa", "tau"])
def test_table_3_5_by_its_formula(result, quantity):
    both = raudys("Table 3.5", quantity).merge(result("theory/convergence_rates/tau"))
    assert len(both) >= 20
    assert both[f"{quantity}_formula"].tolist() == pytest.approx(
        both["computed"].tolist(), rel=1e-5
    )


def test_table_3_6_under_the_narrower_kernel(result):
    ours = result("tables/parzen/kappa").query("variance_factor == 0.5")
    both = raudys("Table 3.6 alternative kernel", "kappa").merge(ours)
    assert len(both) == 72
    assert within(both, "kappa", both["computed"], 4 * both["std_error"]).all()


def test_the_normal_cosine_explains_the_euclidean_prior_columns(result):
    table = result("theory/zero_error/kappa").query("rule == 'euclidean_normal'")
    gaps = (
        table["kappa"] - printed_cells("zero_error", "kappa", table.assign(rule="euclidean"))
    ).abs()
    assert ((gaps <= 0.005).sum(), len(gaps)) == (33, 35)
    assert gaps.max() < 0.015


def test_simulations_match_the_exact_values_beside_them(result):
    for name, exact, rows in [
        ("learning_curves/kappa", "expected_error", "classifier != 'quadratic'"),
        ("favourable_data/errors", "expected_error", "formula > 0"),
        ("scissors/errors", "exact", "exact > 0"),
        ("error_spread/moments", "exact", "exact > 0"),
        ("zero_error/errors", "formula", "method == 'random search'"),
        ("categorical_features/check", "expected_error", "n_per_class <= 100"),
        ("intrinsic_dimension/errors", "formula", "classifier == 'euclidean'"),
    ]:
        table = result(f"tables/{name}").query(rows)
        assert len(table) >= 3
        assert within(table, "simulated", table[exact], 1e-8).all(), name


def test_negligible_features_change_no_rule(result):
    table = result("tables/intrinsic_dimension/errors")
    alone, embedded = (table[table["data"] == d].reset_index() for d in ("alone", "embedded"))
    assert within(
        alone, "simulated", embedded["simulated"], 3 * embedded["simulated_std_error"]
    ).all()


def test_the_corrections_help_and_the_printed_sign_harms(result):
    table = result("tables/unequal_sizes/errors").query("n2 == 100 * n1")
    errors = table.pivot(index=["classifier", "cov_ratio"], columns="form", values="simulated")
    assert (errors["corrected"] < errors["plain"]).all()
    assert (errors["printed sign"] > errors["plain"]).sum() == 2


def test_laws_that_give_their_constant_hold_in_the_largest_sample(result):
    table = result("tables/convergence_rates/laws").query("n_total == 800 and formula > 0")
    assert len(table) == 2
    assert within(table, "excess", table["formula"]).all()


def test_blocks_pool_to_the_moments_of_all_their_errors():
    errors = np.random.default_rng(0).random(101)
    blocks = [tally({"cell": 1}, part) for part in np.split(errors, [60, 100])]
    [row] = pooled(pd.DataFrame(blocks)).to_dict("records")
    expected = errors.mean(), errors.std(ddof=1), errors.std(ddof=1) / np.sqrt(101)
    assert (row["simulated"], row["sd"], row["simulated_std_error"]) == pytest.approx(expected)
