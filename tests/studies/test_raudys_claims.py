"""The studies of what Raudys states without a table, and of Table 3.2."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import smalln
from smalln.studies.raudys.number_of_neighbours import compute as neighbours
from smalln.studies.raudys.parzen_growth import compute as parzen
from smalln.studies.raudys.parzen_growth import summary as growth
from smalln.studies.raudys.parzen_smoothing import single_sets
from smalln.studies.raudys.perceptron import compute as perceptron
from smalln.studies.raudys.quadratic_remedies import compute as remedies
from smalln.studies.raudys.quadratic_remedies import densities
from smalln.studies.raudys.real_data.book import table3_2

DRAW = {"seed": 0, "block": 0}


def test_the_unbiased_density_averages_to_the_true_one():
    rng, new = np.random.default_rng(0), np.array([[0, 0], [1, -0.5], [2, 1.5]])
    samples = rng.standard_normal((4000, 8, 2))
    found = np.exp([densities.unbiased_log_density(rows, new) for rows in samples])
    true = stats.multivariate_normal([0, 0]).pdf(new)
    assert (abs(found.mean(axis=0) - true) < 4 * stats.sem(found)).all()


def test_the_predictive_density_is_students():
    rows, new = np.split(np.random.default_rng(0).standard_normal((14, 3)), [9])
    shape = np.cov(rows.T) * (9**2 - 1) / (9 * (9 - 3))
    expected = stats.multivariate_t(rows.mean(axis=0), shape, 9 - 3).logpdf(new)
    assert densities.predictive_log_density(rows, new) == pytest.approx(expected)


def test_the_plug_in_classifier_has_the_error_of_its_exact_distribution():
    table = remedies.errors(remedies.trials(2.56, 8, 20, [5], **DRAW, size=40))
    [row] = table.query("classifier == 'quadratic, plug-in'").itertuples()
    peer = smalln.simulate_error(
        "quadratic", delta=2.56, dim=8, n1=20, n2=100, replicates=50_000, spread=False
    )
    assert row.simulated == pytest.approx(peer.mean, abs=4 * row.simulated_std_error)


def test_the_parzen_excess_is_the_error_less_the_bayes_error():
    [row] = growth.excess(parzen.trials(2.56, [3], [10], [0.3], **DRAW, size=300)).itertuples()
    peer = smalln.simulate_error(
        "parzen", delta=2.56, dim=3, n_per_class=10, smoothing=0.3, replicates=300, test_size=500
    )
    least = stats.norm.cdf(-1.28)
    noise = np.hypot(row.excess_std_error * least, peer.std_error)
    assert (1 + row.excess) * least == pytest.approx(peer.mean, abs=4 * noise)


def test_a_known_law_is_recovered():
    cells = pd.MultiIndex.from_product([[1], [2, 4, 6], 2 ** np.arange(12)])
    table = cells.to_frame(False, ["lambda", "dim", "n_per_class"]).assign(excess_std_error=0)
    table["excess"] = 0.5 * (3 * 1.7 ** table["dim"] / table["n_per_class"]) ** 0.4
    assert growth.rates(table)["tau"].tolist() == pytest.approx([0.4] * 3)
    [law] = growth.growth(growth.needed(1.5, table)).itertuples()
    assert (law.alpha, law.beta, law.exponential_miss) == pytest.approx((3, 1.7, 0), abs=1e-9)
    assert law.power_miss > 0.1
    assert growth.needed(1.001, table)["n_per_class"].isna().all()


def test_the_best_k_grows_with_the_sample_size():
    trials = neighbours.trials(2.56, 5, [10, 200], [1, 5, 15, 61], **DRAW, size=30)
    best = neighbours.best(neighbours.errors(trials)).pivot(index="model", columns="n_per_class")
    assert (best["k"][200] > best["k"][10]).all()


def test_a_margin_helps_from_a_poor_start_and_harms_from_zero():
    ends = perceptron.ends(3.76, 50, [], 20, [0, 0.4], 850, **DRAW, size=12)
    zero, poor = perceptron.changes(ends).itertuples()
    assert zero.falls < 0.25 < 0.75 < poor.falls


def test_minima_are_counted_only_across_a_ridge():
    curves = [[0.3, 0.2, 0.202, 0.1, 0.3], [0.22, 0.2, 0.25, 0.1, 0.3], [0.2, 0.3, 0.1, 0.2, 0.3]]
    sets = pd.concat(
        pd.DataFrame({"n_per_class": 5, "block": 0, "set": number, "error": curve})
        for number, curve in enumerate(curves)
    ).reset_index(drop=True)
    [row] = single_sets.minima(sets).itertuples()
    assert (row.one, row.two, row.more, row.dip) == pytest.approx((1 / 3, 2 / 3, 0, 0.02))
    assert single_sets.first_sets(sets)["minimum"].tolist() == [False, False, False, True, False]


def test_table_3_2s_distances_give_back_the_cells_that_they_came_from():
    first = table3_2().query("classifier == 'fisher'").groupby("data_set").first()
    for row, printed in zip(first.itertuples(), [1.67, 1.70, 4.51, 1.32], strict=True):
        setting = {"delta": row.delta, "dim": row.dim, "n_per_class": row.n_per_class}
        peer, least = smalln.simulate_error("fisher", **setting), stats.norm.cdf(-row.delta / 2)
        assert printed * least == pytest.approx(peer.mean, abs=4 * peer.std_error)
