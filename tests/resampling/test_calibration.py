"""Calibration with risks of 0 and 1, with few overlapping rows, and with given priors."""

import numpy as np
import pandas as pd
import pytest
from samples import COHORT, as_sample, blobs, read_r_input, read_r_values
from scipy.special import expit, logit

import smalln
from smalln.classifiers.training import Verdicts
from smalln.resampling.evaluation import Evaluation
from smalln.resampling.scores import Scores

TABLE = pd.read_csv(COHORT)
Y, RISKS = TABLE["outcome"].to_numpy(), TABLE["risk_a"].to_numpy()
REFERENCE = read_r_values("validate").set_index(["case", "measure", "tool"]).sort_index()


def list_figures(result, name):
    return [result.measures[name].estimate, *result.measures[name].interval]


@pytest.mark.parametrize("case", ["cohort", "glow", "burn", "heart60", "myopia", "myopia_2dp"])
def test_the_calibration_is_that_of_logistf_and_glm(case):
    def get_expected(measure, tool):
        return REFERENCE.loc[(case, measure, tool), ["estimate", "low", "high"]].tolist()

    result = smalln.validate(read_r_input(case), "risk_a", label="outcome")
    for name, tool in [
        ("calibration_slope", "logistf profile"),
        ("observed_expected", "Debray 2017 formula"),
    ]:
        assert list_figures(result, name) == pytest.approx(get_expected(name, tool), abs=1e-4)
    intercept = get_expected("calibration_intercept", "glm offset Wald")[0]
    assert result.measures["calibration_intercept"].estimate == pytest.approx(intercept, abs=1e-4)


def test_risks_of_0_and_1_are_counted_and_excluded_only_from_what_needs_log_odds():
    risks = RISKS.round(1)
    has_odds = (risks > 0) & (risks < 1)
    result = smalln.validate(Y, risks)
    expected = smalln.validate(Y[has_odds], risks[has_odds])
    for name in ("calibration_slope", "calibration_intercept"):
        assert list_figures(result, name) == pytest.approx(list_figures(expected, name), abs=1e-4)
    assert result.calibration.y == pytest.approx(expected.calibration.y)
    assert result.measures["brier"].estimate == pytest.approx(np.mean((risks - Y) ** 2))
    assert result.measures["observed_expected"].estimate == pytest.approx(Y.sum() / risks.sum())
    count, wrong = (~has_odds).sum(), (risks == 1 - Y).sum()
    assert wrong > 0
    assert dict(result.extreme_risks) == {"total": 300, "count": count, "wrong": wrong}
    assert f"{count} were 0 or 1, and {wrong} of those" in " ".join(str(result).split())
    assert "Risks of 0 or 1 were excluded" in result.methods()


@pytest.mark.parametrize(("zero", "one"), [(0, 1 + 2e-16), (-1e-17, 1), (5e-17, 1 + 1.2e-7)])
def test_a_rounding_error_at_0_or_1_changes_nothing(zero, one):
    actual = smalln.validate(Y, np.append([zero, one], RISKS[2:]))
    expected = smalln.validate(Y, np.append([0, 1], RISKS[2:]))
    for name in expected.measures:
        assert list_figures(actual, name) == pytest.approx(list_figures(expected, name))


def test_risks_that_are_nearly_all_0_or_1_still_have_a_page():
    result = smalln.validate(Y, np.append(0.5, RISKS[1:] > 0.5), by=np.arange(300) % 2)
    assert {"brier", "observed_expected"} <= result.measures.keys()
    assert (result.calibration, "calibration_intercept" in result.measures) == (None, False)
    assert "299 were 0 or 1" in result.to_html()


@pytest.mark.usefixtures("few_splits")
def test_a_forests_unanimous_votes_do_not_decide_its_slope():
    X, y = blobs([60, 60], 1, 2)
    result = smalln.assess(X, y, classifiers="forest", threads=1)
    scores = result.scores()
    risks = scores["probability_1"].round(9)
    divided = scores[risks.between(0, 1, inclusive="neither")]
    expected = smalln.validate(divided["observed"], divided["probability_1"])
    actual = result.headline.measures["calibration_slope"].estimate
    assert actual == pytest.approx(expected.measures["calibration_slope"].estimate, abs=1e-4)
    assert result.extreme_risks.count == len(scores) - len(divided)
    assert result.extreme_risks.wrong == (risks == 1 - scores["observed"]).sum() > 0


def test_large_log_odds_keep_their_slope_though_their_risks_round_to_1():
    def evaluate(factor):
        scores = Scores.pooled([Verdicts.of_log_odds(np.outer(factor * logit(RISKS), [0, 1]))])
        return Evaluation(scores, as_sample(RISKS[:, None], Y), 0.95).measures()

    actual, expected = (evaluate(factor)["calibration_slope"].estimate for factor in (50, 1))
    assert actual == pytest.approx(expected / 50)


def test_one_excess_event_among_far_log_odds_is_no_evidence_of_a_wrong_level():
    log_odds = np.array([-30, -28, -26, -24, -22, -20, -18, -16, *range(16, 26)])
    y = np.array([0, 0, 1, 0, 0, 1, 0, 1, 0, 1, 1, 0, 1, 1, 1, 1, 1, 1])
    result = smalln.validate(y, expit(log_odds))
    low, high = result.measures["calibration_intercept"].interval
    assert low < 0 < high
    assert "recalibrating" not in str(result)


def test_each_tail_of_the_slopes_interval_misses_a_calibrated_model_at_the_nominal_rate():
    rng, misses = np.random.default_rng(0), []
    while len(misses) < 600:
        log_odds = rng.normal(-1, 1.8, 50)
        y = (rng.random(50) < expit(log_odds)).astype(int)
        scores = Scores.pooled([Verdicts.of_log_odds(np.outer(log_odds, [0, 1]))])
        evaluation = Evaluation(scores, as_sample(log_odds[:, None], y), 0.95)
        if slope := evaluation.measures(["calibration_slope"]).get("calibration_slope"):
            misses.append([slope.interval[1] < 1, slope.interval[0] > 1])
    # 2.5%, plus two Monte Carlo standard errors.
    assert np.mean(misses, axis=0).max() <= 0.025 + 2 * np.sqrt(0.025 * 0.975 / 600)


@pytest.mark.usefixtures("no_learning_curve")
def test_each_tail_of_the_cross_validated_slopes_interval_holds_the_true_slope():
    """For equal spherical classes, the true log odds given a linear score are known exactly."""
    y, shift, misses = np.arange(80) % 2, np.full(5, 2.4 / 5**0.5), []
    for seed in range(60):
        X = np.random.default_rng(seed).normal(size=(80, 5)) + np.outer(y, shift)
        result = smalln.assess(X, y, classifiers="regularised", seed=seed, threads=1)
        weights = np.array([term.coefficients["1"] for term in result.fitted.terms])
        true_slope = weights @ shift / (weights @ weights)
        if slope := result.headline.measures.get("calibration_slope"):
            misses.append([slope.interval[1] < true_slope, slope.interval[0] > true_slope])
    assert len(misses) >= 50
    assert np.mean(misses, axis=0).max() <= 0.025 + 2 * np.sqrt(0.025 * 0.975 / len(misses))


@pytest.mark.usefixtures("no_learning_curve")
def test_the_cross_validated_slope_is_omitted_where_the_classes_hardly_overlap():
    X, y = blobs([40, 40], 3, 8)
    y[[0, -1]] = y[[-1, 0]]
    result = smalln.assess(X, y, classifiers="regularised", threads=1)
    assert "calibration_slope" not in result.headline.measures
    assert "slope cannot be estimated" in " ".join(str(result).split())
    assert "Brier score is" in " ".join(str(result).split())


@pytest.mark.usefixtures("few_splits")
@pytest.mark.parametrize("distance", [8, 12, 40])
@pytest.mark.parametrize("prior", [0.05, 0.6])
def test_separated_classes_with_priors_have_wide_intervals_and_no_verdict(distance, prior):
    X, y = blobs([60, 40], 3, distance)
    options = {"priors": {1: prior}, "threshold": 0.2, "classifiers": "regularised", "threads": 1}
    result = smalln.assess(X[::2], y[::2], predict=X[1::2], predict_labels=y[1::2], **options)
    for measures in (result.headline.measures, result.validation.measures):
        assert min(np.ptp(figure.interval) for figure in measures.values()) > 0.01
    assert "recalibrating" not in str(result)


def test_a_wrong_level_of_risk_is_still_found_with_priors():
    rng = np.random.default_rng(0)
    y = np.arange(200) % 2
    log_odds = 1.5 * rng.normal(1.5 * y - 0.75) + logit(0.05)
    calibrated, too_high = (
        str(smalln.validate(y, expit(log_odds + shift), priors={1: 0.05})) for shift in (0, 1)
    )
    assert ("recalibrating" in calibrated, "recalibrating" in too_high) == (False, True)


def test_two_perfect_rankings_have_a_difference_with_an_interval():
    result = smalln.validate(Y, {"a": Y + RISKS / 2, "b": Y + RISKS / 3})
    low, high = result.comparisons[0].differences["auc"].interval
    assert low < 0 < high
