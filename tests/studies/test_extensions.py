"""The studies that go beyond Nedel'ko's paper."""

import numpy as np
import pandas as pd
import pytest
from running import make

from smalln.studies.nedelko.tree_size.summary import choices
from smalln.theory.linear import exact_null_bias


def table(folder, study, name, replicates, **settings):
    studies = {study: settings | {"replicates": {"standard": replicates}}}
    return make(folder, {"studies": studies}, f"results/tables/{study}/{name}.csv")[0]


def test_large_agrees_with_the_closed_form_and_with_exact_counts(tmp_path):
    trees = [{"d": 3, "N": 20, "L": 4}, {"d": 1, "N": 300, "L": 2}]
    found = table(tmp_path, "larger_samples", "bias", 30, linear=[{"d": 1, "N": 300}], trees=trees)
    for row in found.query("d == 1").itertuples():  # a stump is a linear rule
        assert pytest.approx(exact_null_bias(300, 1), abs=4 * row.S_std_error) == row.S
        assert pytest.approx(np.log2(600)) == row.H
    trees = found.query("L > 0")
    assert trees["counted"].all()
    assert (abs(trees["H_sampled"] - trees["H"]) < 4 * trees["H_sampled_std_error"]).all()
    assert trees["H_sampled_std_error"].max() < 0.15  # or the line above says little


def test_signal_meets_the_null_at_full_noise_and_fits_a_clean_boundary(tmp_path):
    cells = {"linear": [{"d": 2, "N": 4}], "trees": [{"d": 2, "N": 60, "L": 3}]}
    found = table(tmp_path, "label_noise", "bias", 100, noises=[0, 0.5], **cells)
    for row in found.query("L == 0 and noise == 0.5").itertuples():
        assert pytest.approx(exact_null_bias(4, 2), abs=4 * row.S_std_error) == row.S
    clean = found.query("noise == 0").set_index(["L", "boundary"])
    assert clean.loc[[(0, "plane"), (3, "corner")], "empirical_risk"].tolist() == [0, 0]
    assert clean.loc[(3, "plane"), "empirical_risk"] > 0.05
    # Each of two thresholds is off by about half a gap between the 42 rows that it sees.
    assert 0.005 < clean.loc[(3, "corner"), "S"] < 0.03


def test_a_methods_excess_is_paired_with_cross_validation():
    others = dict.fromkeys(["improved_vc", "vc", "training_error", "cart"], (0.5, 0.5))
    errors = {"cross_validation": (0.2, 0.4), "curve": (0.15, 0.35)} | others
    rows = [
        {"method": method, "sample": sample, "held_out_error": error}
        for method, own in errors.items()
        for sample, error in enumerate(own)
    ]
    found = choices(pd.DataFrame(rows).assign(data="x", N=100, leaves=2)).set_index("method")
    assert found.loc["curve", ["excess", "excess_std_error"]].tolist() == pytest.approx([-0.05, 0])
    assert found.loc["vc", ["excess", "excess_std_error"]].tolist() == pytest.approx([0.2, 0.1])


def test_the_training_error_chooses_the_largest_tree_and_the_vc_estimate_the_smallest(tmp_path):
    changes = {"tree_size": {"sizes": [100], "leaves": 3, "replicates": {"standard": 3}}}
    [trees] = make(tmp_path, {"studies": changes}, "results/fit/tree_size/trees.0.csv")
    assert "iris 2 and 3" not in set(trees["data"])  # it would leave nothing to hold out
    leaves = trees.pivot(index=["data", "sample"], columns="method", values="leaves")
    assert (leaves["vc"] <= leaves["curve"]).all()
    assert (leaves["curve"] <= leaves["training_error"]).all()
    assert trees.query("data == 'breast cancer'")["held_out_error"].max() < 212 / 569
