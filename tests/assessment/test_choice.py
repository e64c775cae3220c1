"""The choice of a classifier, and the correction for it, from made-up and from real scores."""

import numpy as np
import pytest
from samples import as_sample

import smalln
from smalln.assessment.cross_validation import Fitted
from smalln.assessment.model_choice import choose
from smalln.classifiers.entry import Classifier
from smalln.classifiers.training import Verdicts
from smalln.resampling.measures import ERROR
from smalln.resampling.scores import Resampled, Scores

N_ROWS = 200
Y = np.arange(N_ROWS) % 2
SAMPLE = as_sample(np.zeros((N_ROWS, 1)), Y)
FOLDS = np.arange(N_ROWS) // 20


def fitted(name, misses):
    """One 10-fold cross-validation, of a classifier that is the default if it is called "safe"."""
    scores = Scores(FOLDS, np.arange(N_ROWS), *Verdicts(Y ^ misses, None, None))
    entry = Classifier(name, name, "", lambda setting: None, safe=name == "safe")
    return Fitted(entry, SAMPLE, Resampled(FOLDS[None], scores, {}, scores, 1, np.empty(0)))


def chosen(errors, seed=0, signal=True, n_rows=N_ROWS):
    """With each classifier's measured error. Their misses are independent, at these true rates."""
    rng = np.random.default_rng(seed)
    misses = {name: rng.random(N_ROWS) < error for name, error in errors.items()}
    menu = {name: fitted(name, each) for name, each in misses.items()}
    return choose(menu, ERROR, signal, n_rows, seed), {n: m.mean() for n, m in misses.items()}


def test_the_correction_removes_the_optimism_of_the_best_of_seven_equals():
    measured, corrected = [], []
    for seed in range(60):
        choice, errors = chosen(dict.fromkeys("abcdefg", 0.3), seed)
        assert errors[choice.name] == min(errors.values())
        measured.append(errors[choice.name])
        corrected.append(errors[choice.name] + choice.corrections["error"])
    # The least of seven normal numbers is 1.352 deviations below their mean.
    assert np.mean(measured) == pytest.approx(0.3 - 1.352 * np.sqrt(0.21 / N_ROWS), abs=0.007)
    assert np.mean(corrected) == pytest.approx(0.3, abs=0.01)  # 3 standard errors


def test_a_sure_winner_and_a_default_that_is_kept_are_not_corrected():
    sure, _ = chosen({"safe": 0.4, "a": 0.05, "b": 0.4})
    assert (sure.name, sure.corrections["error"]) == ("a", 0)
    kept, errors = chosen({"safe": 0.3, "a": 0.27})
    assert errors["a"] < errors["safe"]
    assert (kept.name, kept.corrections) == ("safe", {})


def test_the_default_is_left_just_where_the_interval_leaves_out_zero_and_seldom_without_a_signal():
    left = {True: 0, False: 0}
    for seed in range(60):
        for signal in left:
            choice, _ = chosen({"safe": 0.34} | dict.fromkeys("abcdef", 0.28), seed, signal)
            low, high = choice.lead.interval
            assert low > 0 if choice.name != "safe" else high >= 0
            assert choice.name == "safe" or choice.corrections["error"] > 0
            left[signal] += choice.name != "safe"
    assert 0 < left[False] < left[True] / 2


def test_rows_that_played_no_part_in_the_choice_dilute_its_luck():
    errors = dict.fromkeys("abc", 0.3)
    (whole, _), (tenth, _) = chosen(errors), chosen(errors, n_rows=10 * N_ROWS)
    assert 0 < tenth.corrections["error"] == pytest.approx(whole.corrections["error"] / 10)


def test_only_the_chosen_ones_losses_are_corrected_and_its_forecast_starts_there():
    rng, y = np.random.default_rng(0), np.arange(60) % 2
    X = rng.normal(size=(60, 10)) + 0.6 * y[:, None]
    menu = ["euclidean", "diagonal", "knn", "parzen"]
    result = smalln.assess(X, y, classifiers=menu, at=[60])
    named = smalln.assess(X, y, classifiers=menu, primary=result.recommended)
    for name, rule in result.classifiers.items():
        for key, own in rule.measures.items():
            assert own.cross_validated == named.classifiers[name].measures[key].estimate
            if name != result.recommended or own.forecast is None:
                assert own.estimate == own.cross_validated
    error = result.classifiers[result.recommended].measures["error"]
    assert 0 < result.selection_correction == error.estimate - error.cross_validated
    assert (error.forecast[0].rows, error.forecast[0].estimate) == (60, error.estimate)
