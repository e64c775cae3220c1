"""Transforms, selection and thresholds: against peers, and blind to the rows that are held out."""

import numpy as np
import pytest
from samples import as_sample, blobs
from scipy.special import expit, logit, ndtr
from scipy.stats import percentileofscore
from sklearn.feature_selection import f_classif
from sklearn.metrics import roc_curve

from smalln.classifiers.entry import Setting
from smalln.classifiers.folds import View
from smalln.classifiers.registry import CLASSIFIERS
from smalln.classifiers.training import Verdicts
from smalln.classifiers.transforms import Logarithms, Ranks, transformed
from smalln.resampling.diagrams import calibration_curve, roc
from smalln.resampling.procedure import Procedure, Steps, Training
from smalln.resampling.scores import Scores
from smalln.resampling.threshold import Aim


def training(X, y, train, groups=None):
    even = np.full(y.max() + 1, 1 / (y.max() + 1))
    groups = np.arange(len(y)) if groups is None else groups
    return Training(View(X, train), y, groups, Setting.of(even, even), 0)


def test_ranks_are_percentiles_of_the_training_rows():
    old, new = np.random.default_rng(0).integers(9, size=(2, 30, 3)).astype(float)
    old[0, 0] = new[1, 1] = np.nan
    expected = [percentileofscore(o[o == o], n, "mean") for o, n in zip(old.T, new.T, strict=True)]
    np.testing.assert_allclose(Ranks().fit(old).transform(new), np.transpose(expected) / 100)


def test_logarithms_take_zeros_negative_values_and_indicators():
    old = np.array([[1, 0, -2, 0], [10, 4, 0, 1], [100, 8, 50, 1]], dtype=float)
    fitted = Logarithms().fit(old)
    found = fitted.transform([[0.01, 0, -6, 1], [-1, np.nan, 200, 0]])
    expected = [
        [np.log(0.01), np.log(2), np.arcsinh(-3), 1],
        [np.log(0.5), np.nan, np.arcsinh(100), 0],
    ]
    np.testing.assert_allclose(found, expected)
    assert [*fitted.get_feature_names_out([*"abcd"])] == ["log(a)", "log(b)", "asinh(c / 2)", "d"]


@pytest.mark.parametrize("sizes", [(20, 14), (12, 10, 11)])
def test_features_are_ranked_as_scikit_learn_ranks_them(sizes):
    X, y = blobs(sizes, 60, 4)
    train = np.arange(len(y)) % 4 > 0
    expected = np.argsort(-f_classif(X[train], y[train])[0]) + 1
    with_constant = np.column_stack([np.ones(len(y)), X])
    assert training(with_constant, y, train).kept((7,)).tolist() == expected[:7].tolist()


@pytest.mark.parametrize("transform", ["log", "rank"])
def test_no_step_sees_the_rows_that_are_held_out(transform):
    X, y = blobs((25, 25), 40, 3)
    X, train = np.exp(X), np.arange(50) % 5 > 0
    other, flipped = X.copy(), np.where(train, y, 1 - y)
    other[~train] = -100 * X[~train]
    procedure = Procedure(
        CLASSIFIERS["logistic"], Steps(transform, (2, 8, 30), Aim("sensitivity", 0.8, 1))
    )
    one, two = (
        training(transformed(A, train, transform), b, train) for A, b in [(X, y), (other, flipped)]
    )
    assert one.kept((2, 8, 30)).tolist() == two.kept((2, 8, 30)).tolist()
    assert one.threshold(procedure) == pytest.approx(two.threshold(procedure))
    first, second = (each.verdicts(procedure, train)[0].ranking for each in (one, two))
    assert first == pytest.approx(second)


def test_the_number_of_features_follows_the_signal():
    rng, y, everything = np.random.default_rng(0), np.arange(80) % 2, np.ones(80, dtype=bool)
    for useful, shift in [(5, 1.5), (200, 0.4)]:
        counts = []
        for _ in range(7):
            X = rng.normal(size=(80, 400)) + shift * np.outer(y, np.arange(400) < useful)
            counts.append(len(training(X, y, everything).kept((1, 5, 200))))
        assert np.median(counts) == useful


@pytest.mark.parametrize("measure", ["sensitivity", "specificity"])
def test_a_threshold_reaches_its_aim_on_new_rows_though_the_fit_is_overfitted(measure):
    aim, reached = Aim(measure, 0.85, 1), []
    for seed in range(40):
        X, y = blobs((230, 230), 40, 2.5, seed)
        train = np.arange(460) % 230 < 30
        procedure = Procedure(CLASSIFIERS["regularised"], Steps(aim=aim))
        found, _ = training(X, y, train).verdicts(procedure, ~train & (y == aim.held))
        reached.append(np.mean(found.decided == aim.held))
    assert np.mean(reached) == pytest.approx(0.85, abs=0.04)  # 3 standard errors


def test_tied_scores_go_to_the_class_that_is_aimed_at():
    ties = np.zeros(10)
    assert (
        Aim("sensitivity", 0.9, 1).threshold(ties) <= 0 < Aim("specificity", 0.9, 1).threshold(ties)
    )


def test_the_roc_curve_of_one_fit_is_scikit_learns_and_the_band_holds_the_binormal_one():
    rng, y, inside = np.random.default_rng(0), np.arange(100) % 2, []
    sample = as_sample(np.zeros((100, 1)), y)
    for _ in range(200):
        odds = rng.normal(y * 1.5) - 0.75
        scores = Scores.pooled([Verdicts.of_log_odds(np.outer(odds, [0, 1]))])
        found = roc(scores, sample, 0.8)
        inside.append(found["low"][15] <= ndtr(1.5 - 0.5244) <= found["high"][15])  # at 0.3
    assert np.mean(inside) == pytest.approx(0.82, abs=0.08)
    rates, heights, _ = roc_curve(y, odds)
    between = np.array(found["x"]) + 1e-9
    assert np.abs(found["y"] - np.interp(between, rates, heights)).mean() < 0.01


def test_the_calibration_curve_follows_a_bent_truth_and_its_bars_are_the_risks():
    rng = np.random.default_rng(0)
    odds = rng.normal(size=20_000)

    def truth(odds):
        return expit(0.9 * odds - 0.3 * np.hypot(odds, 1))

    y = (rng.random(len(odds)) < truth(odds)).astype(int)
    scores = Scores.pooled([Verdicts.of_log_odds(np.outer(odds, [0, 1]))])
    curve = calibration_curve(scores, as_sample(odds[:, None], y), 0.9)
    assert curve.y == pytest.approx(truth(logit(curve.x)), abs=0.03)
    assert curve.histogram == pytest.approx(np.histogram(expit(odds), curve.edges)[0] / len(y))
