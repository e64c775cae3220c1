"""Firth's profile intervals, against logistf and a grid search."""

import numpy as np
import pandas as pd
import pytest
from samples import read_r_input, read_r_values
from scipy.special import expit, log_expit
from scipy.stats import chi2

import smalln
from smalln.classifiers.likelihood import firth
from smalln.classifiers.profile_likelihood import FirthProfile

pytestmark = pytest.mark.usefixtures("few_splits")


def compute_likelihood_ratio(x, y, slope, estimate):
    """Return twice the drop in the penalised log-likelihood, with the intercept from a grid."""

    def maximize(coefficient):
        log_odds = np.linspace(-15, 15, 30_001)[:, None] + coefficient * x
        curvature = expit(log_odds) * expit(-log_odds)
        determinant = curvature.sum(axis=1) * (curvature @ x**2) - (curvature @ x) ** 2
        penalty = np.log(np.maximum(determinant, 1e-300)) / 2
        return (log_expit(log_odds * (2 * y - 1)).sum(axis=1) + penalty).max()

    return 2 * (maximize(estimate) - maximize(slope))


@pytest.mark.parametrize("seed", range(6))
def test_the_limits_are_where_the_likelihood_ratio_test_rejects(seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=30)
    y = (rng.random(30) < expit(seed / 2 * x - 0.5)).astype(float)
    design, weights = np.column_stack([np.ones(30), x]), np.ones(30)
    coef = firth(design, y, weights)
    low, high = FirthProfile(design, y, weights, coef).compute_interval(1, 1.959964)
    assert low < coef[1] < high
    statistics = [compute_likelihood_ratio(x, y, limit, coef[1]) for limit in (low, high)]
    assert statistics == pytest.approx([chi2.ppf(0.95, 1)] * 2, abs=1e-3)


SEPARATED = pd.DataFrame(
    {"exposed": np.repeat([1, 1, 0], [6, 3, 11]), "label": np.repeat([1, 0, 0], [6, 3, 11])}
)


def get_odds_ratios(table, **options):
    options |= {"classifiers": "plain_logistic", "keep_copies": True, "threads": 1}
    return smalln.assess(table, label="label", **options).odds_ratios


def test_separated_classes_get_profile_intervals():
    ratios = get_odds_ratios(SEPARATED)
    [term] = ratios.terms
    x, y = SEPARATED.to_numpy(dtype=float).T
    statistics = [
        compute_likelihood_ratio(x, y, np.log(limit), np.log(term.estimate))
        for limit in term.interval
    ]
    assert ratios.interval_method == "profile"
    assert statistics == pytest.approx([chi2.ppf(0.95, 1)] * 2, abs=1e-3)


def test_repeated_rows_of_a_subject_do_not_narrow_a_profile_interval():
    [single] = get_odds_ratios(SEPARATED).terms
    subjects = np.repeat(np.arange(20), 4)
    [repeated] = get_odds_ratios(SEPARATED.iloc[subjects], groups=subjects).terms
    assert repeated.interval[0] < 1.5 * single.interval[0]


def test_the_odds_ratios_are_those_of_logistf():
    expected = read_r_values("log_odds_ratios").query("case == 'or_sex2'")[1:]
    terms = get_odds_ratios(read_r_input("or_sex2")).terms
    actual = np.log([[term.estimate, *term.interval] for term in terms])
    limits = expected[["firth", "profile_low", "profile_high"]].to_numpy()
    assert actual == pytest.approx(limits, abs=1e-3)
