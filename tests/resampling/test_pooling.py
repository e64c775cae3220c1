"""The meta-analysis of sites, against metafor and closed forms."""

import numpy as np
import pandas as pd
import pytest
from samples import COHORT, read_r_input, read_r_values
from scipy import stats

import smalln
from smalln.resampling.pooling import fit_random_effects

TABLE = pd.read_csv(COHORT)


@pytest.mark.parametrize("case", ["sites_indo", "sites_pima"])
def test_the_pooled_measures_are_those_of_metafor(case):
    result = smalln.validate(read_r_input(case), "risk", label="outcome", site="site")
    for row in read_r_values("sites_metafor").query("case == @case").itertuples():
        pooled = result.across_sites.measures[row.measure]
        actual = [pooled.estimate, *pooled.interval, *pooled.prediction_interval]
        expected = [row.estimate, row.low, row.high, row.pi_low, row.pi_high]
        assert actual == pytest.approx(expected, abs=2e-4)


@pytest.mark.parametrize("variance", [0.01, 0.3, 5])
def test_equal_variances_give_the_t_interval_and_the_moment_estimate(variance):
    effects = np.random.default_rng(0).normal(size=7)
    expected = effects.mean(), stats.sem(effects) ** 2, max(effects.var(ddof=1) - variance, 0)
    assert fit_random_effects(effects, np.full(7, variance)) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("seed", range(5))
def test_the_variance_between_sites_solves_the_reml_equation(seed):
    rng = np.random.default_rng(seed)
    variances = rng.uniform(0.02, 0.4, 8)
    effects = rng.normal(0, np.sqrt(variances + 1))
    mean, _, between = fit_random_effects(effects, variances)
    weights = 1 / (variances + between)
    excess = np.average((effects - mean) ** 2 - variances, weights=weights**2)
    assert between == pytest.approx(max(excess + 1 / weights.sum(), 0), abs=1e-6)


@pytest.mark.parametrize("site_count", [2, 3])
def test_there_is_a_prediction_interval_from_three_sites(site_count):
    result = smalln.validate(TABLE["outcome"], TABLE["risk_a"], site=np.arange(300) % site_count)
    stored = result.to_dict()["across_sites"]["measures"]["auc"]
    assert (stored["prediction_interval"] is None) == (site_count == 2)
    assert ("for a new site is" in " ".join(str(result).split())) == (site_count == 3)
    assert "random-effects meta-analysis" in result.methods()


def test_perfect_sites_pool_to_a_perfect_figure_with_an_interval():
    y = np.arange(60) % 2
    result = smalln.validate(y, 0.1 + 0.8 * y + np.arange(60) / 1000, site=np.arange(60) // 20)
    for name in ("auc", "sensitivity"):
        pooled = result.across_sites.measures[name]
        assert pooled.interval[0] < 0.9 < pooled.estimate == pooled.interval[1] == 1
