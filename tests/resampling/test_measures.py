"""Every measure of stored scores, against scikit-learn's."""

import numpy as np
import pytest
from samples import as_sample, blobs
from scipy.special import expit, softmax
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

from smalln.classifiers.training import Verdicts
from smalln.resampling.measures import MEASURES
from smalln.resampling.rates import confusion
from smalln.resampling.row_losses import discordance
from smalln.resampling.scores import Scores
from smalln.resampling.uncertainty import delong_variance


def scored(sizes, seed, priors=None):
    """Scores with many ties, of one fit that tested every row."""
    y = np.repeat(np.arange(len(sizes)), sizes)
    odds = np.random.default_rng(seed).normal(size=(len(y), len(sizes))) + np.eye(len(sizes))[y]
    chances = softmax(odds.round(), axis=1).round(6)
    scores = Scores.pooled([Verdicts(chances.argmax(axis=1), chances, chances)])
    return scores, as_sample(odds, y, priors=priors), chances


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("sizes", [(30, 11), (9, 20, 14, 31)])
def test_losses_and_the_confusion_matrix(sizes, seed):
    scores, sample, chances = scored(sizes, seed)
    y, decided = sample.y, chances.argmax(axis=1)
    ranked = chances[:, 1] if len(sizes) == 2 else chances
    expected = {
        "error": metrics.accuracy_score(y, decided),
        "balanced_error": metrics.balanced_accuracy_score(y, decided),
        "auc": metrics.roc_auc_score(y, ranked, multi_class="ovo"),
    }
    found = {name: 1 - MEASURES[name].of(scores, sample).value for name in expected}
    assert found == pytest.approx(expected)
    assert confusion(scores, sample) == pytest.approx(
        metrics.confusion_matrix(y, decided, normalize="true")
    )


@pytest.mark.parametrize("priors", [None, (0.95, 0.05)])
def test_two_classes_measures_are_those_of_the_population(priors):
    scores, sample, chances = scored((30, 21), 0, priors)
    y, decided = sample.y, chances.argmax(axis=1)
    weights = {"sample_weight": (sample.priors / sample.shares)[y]}
    expected = {
        "sensitivity": metrics.recall_score(y, decided),
        "specificity": metrics.recall_score(y, decided, pos_label=0),
        "ppv": metrics.precision_score(y, decided, **weights),
        "npv": metrics.precision_score(y, decided, pos_label=0, **weights),
    }
    assert {n: MEASURES[n].estimate(scores, sample).value for n in expected} == pytest.approx(
        expected
    )
    brier = metrics.brier_score_loss(y, chances[:, 1], **weights)
    assert MEASURES["brier"].of(scores, sample).value == pytest.approx(brier)


def test_the_aucs_variance_on_new_rows_is_delongs():
    scores, sample, chances = scored((60, 45), 1)
    wins = (np.sign(chances[60:, 1, None] - chances[:60, 1]) + 1) / 2
    delong = wins.mean(axis=0).var(ddof=1) / 60 + wins.mean(axis=1).var(ddof=1) / 45
    assert delong_variance(MEASURES["auc"].of(scores, sample), sample) == pytest.approx(delong)


def test_two_fits_scores_are_never_compared():
    y = np.arange(40) % 2
    fits = [
        Scores.of(rows, Verdicts(y[rows], np.eye(2)[y[rows]] + rows[0], None))
        for rows in np.split(np.arange(40), 2)
    ]
    assert MEASURES["auc"].of(Scores.joined(fits), as_sample(y[:, None], y)).value == 0


def test_the_auc_between_groups_leaves_out_the_pairs_within_one():
    scores, sample, chances = scored((12, 12), 2)
    sample = as_sample(sample.X, sample.y, groups=np.arange(24) % 12)
    wins = (np.sign(chances[12:, 1, None] - chances[:12, 1]) + 1) / 2
    losses = discordance(scores, sample, between_groups=True)
    assert 1 - losses.mean() == pytest.approx(wins[~np.eye(12, dtype=bool)].mean())


def slope_of(odds, y):
    scores = Scores.pooled([Verdicts.of_log_odds(np.outer(odds, [0, 1]))])
    return MEASURES["calibration_slope"].of(scores, as_sample(odds[:, None], y.astype(int)))


def test_the_calibration_slope_is_a_logistic_regressions_and_undefined_without_overlap():
    rng = np.random.default_rng(0)
    odds = 2 * rng.normal(size=3000)
    y = rng.random(3000) < expit(odds / 2)
    found, peer = slope_of(odds, y), LogisticRegression(alpha=0).fit(odds[:, None], y)
    assert found.value == pytest.approx(peer.coef_[0, 0], abs=0.002)  # Firth's is of order 1/N
    assert found.value == pytest.approx(0.5, abs=3 * np.linalg.norm(found.parts))
    assert slope_of(odds, odds > 0) is None


def test_a_measure_that_needs_scores_is_absent_without_them():
    X, y = blobs((10, 10), 2)
    scores = Scores.pooled([Verdicts(y, None, None)])
    for name in ("auc", "brier", "calibration_slope"):
        assert MEASURES[name].of(scores, as_sample(X, y)) is None
