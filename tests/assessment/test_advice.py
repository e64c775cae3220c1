"""The signal, the choice and the warnings, on tables where a simpler method advises wrongly."""

import numpy as np
import pytest
from samples import ROOT, as_sample, blobs
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_breast_cancer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import smalln
from smalln import classifiers as c
from smalln.assessment.permutation import p_value

EIGHT = ["euclidean", "diagonal", "fisher", "regularised", "quadratic", "knn", "parzen", "tree"]


@pytest.mark.parametrize("name", ["ring", "xor"])
def test_a_curved_signal_is_found_and_its_rule_recommended(name):
    found = smalln.assess(ROOT / "tests" / "cases" / f"advice_{name}.csv", classifiers=EIGHT)
    errors = {name: rule.true_error for name, rule in found.classifiers.items()}
    assert found.signal
    assert errors[found.recommended] < min(errors.values()) + 0.02 < 0.15
    assert errors["regularised"] > 0.35


def test_a_pipeline_that_reads_one_column_of_many_is_promised_next_to_no_gain():
    one_column = make_pipeline(make_column_transformer(("passthrough", [0])), c.FisherClassifier())
    X, y = np.random.default_rng(0).normal(size=(100, 300)), np.arange(100) % 2
    X[:, 0] += 2 * y
    found = smalln.assess(X, y, classifiers=[], estimators={"one": one_column})
    rule, truth = found.classifiers["one"], smalln.theory.exact_error("fisher", 2, 1, [50, 200])
    assert found.signal
    assert rule.true_error - rule.forecast[3].error == pytest.approx(truth[0] - truth[1], abs=0.01)


def test_a_rule_gets_the_same_answers_built_in_and_as_a_users_estimator():
    rules = {"euclidean": c.EuclideanClassifier(), "fisher": c.PseudoFisherClassifier()}
    own = {f"my {name}": make_pipeline(StandardScaler(), rule) for name, rule in rules.items()}
    X, y = blobs([20, 20], 30, 3)
    found = smalln.assess(X, y, classifiers=["regularised", *rules], estimators=own)
    assert found.recommended == "regularised"  # so that none is corrected
    for name in rules:
        ours, theirs = (found.classifiers[n] for n in (name, f"my {name}"))
        for key in ("error", "auc"):
            one, other = (
                np.array([[p.estimate, *p.interval] for p in rule.measures[key].forecast])
                for rule in (ours, theirs)
            )
            assert one == pytest.approx(other, abs=1e-6)


def test_on_the_whole_wisconsin_table_logistic_regression_is_not_passed_over():
    found = smalln.assess(*load_breast_cancer(return_X_y=True))
    errors = {name: rule.true_error for name, rule in found.classifiers.items()}
    assert errors["logistic"] == pytest.approx(0.023, abs=0.005)
    assert errors[found.recommended] < 0.03 < errors["parzen"]


def test_a_rule_that_misses_a_rare_class_is_warned_of_and_the_remedies_work():
    X, y = blobs([228, 12], 4, 1.3)
    found = smalln.assess(X, y, classifiers=EIGHT)
    [warning] = found.warnings
    assert found.classifiers[found.recommended].class_errors["1"].error > 0.8
    assert all(words in warning for words in ["misses", "'1'", "`priors`", "balanced_error"])
    for remedy in [{"priors": "equal"}, {"measure": "balanced_error"}]:
        mended = smalln.assess(X, y, classifiers=EIGHT, **remedy)
        assert mended.classifiers[mended.recommended].class_errors["1"].error < 0.5
        assert not any("misses" in each for each in mended.warnings)


@pytest.mark.usefixtures("few_splits")
def test_a_class_of_nearly_half_the_rows_is_not_called_rare():
    result = smalln.assess(*blobs([263, 211], 2, 0.2), classifiers="regularised")
    assert "misses" in result.warnings[0]
    assert "rare" not in str(result)


@pytest.mark.parametrize(("sizes", "repeats"), [((18, 6), 1), ((6, 6, 6), 1), ((6, 6), 3)])
def test_the_signal_test_has_its_level(sizes, repeats):
    rng, groups = np.random.default_rng(0), np.repeat(np.arange(sum(sizes)), repeats)
    y = np.repeat(np.arange(len(sizes)), sizes)[groups]
    noises = (rng.normal(rng.normal(size=(sum(sizes), 5))[groups], 0.3) for _ in range(150))
    found = np.array([p_value(as_sample(X, y, groups), seed) for seed, X in enumerate(noises)])
    assert np.mean(found <= 0.05) <= 0.105  # 3 standard errors
    assert found.mean() == pytest.approx(0.5, abs=0.07)


def test_a_few_features_among_thousands_are_a_signal():
    X, y = np.random.default_rng(0).normal(size=(60, 5000)), np.arange(60) % 2
    X[:, :3] += 1.5 * y[:, None]
    assert p_value(as_sample(X, y), 0) < 0.01
