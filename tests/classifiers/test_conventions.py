"""The rules as scikit-learn estimators."""

import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from smalln import classifiers, populations
from smalln.classifiers.registry import CLASSIFIERS
from smalln.kernels.cone.widest import NotSeparableError

RULES = {name: entry.rule for name, entry in CLASSIFIERS.items() if entry.rule}

# The checks that fit overlapping classes, on which these two rules are undefined.
OVERLAPPING = dict.fromkeys(
    [
        "check_classifier_data_not_an_array",
        "check_classifiers_train",
        "check_dtype_object",
        "check_estimators_dtypes",
        "check_estimators_nan_inf",
        "check_fit_check_is_fitted",
        "check_fit_idempotent",
        "check_fit_score_takes_y",
        "check_n_features_in",
        "check_n_features_in_after_fitting",
        "check_supervised_y_2d",
    ],
    "the check's classes are not linearly separable",
)
EXPECTED_FAILURES = {"zero_error": OVERLAPPING, "maximal_margin": OVERLAPPING}


def seeded(name, **options):
    rule = RULES[name](**options)
    return rule.set_params(random_state=0) if "random_state" in rule.get_params() else rule


def causes(error):
    return [error, *causes(error.__cause__ or error.__context__)] if error else []


def test_every_public_rule_has_a_name():
    assert sorted(rule.__name__ for rule in RULES.values()) == sorted(classifiers.__all__)


@pytest.mark.parametrize("name", RULES)
def test_scikit_learns_checks_pass(name):
    expected = EXPECTED_FAILURES.get(name, {})
    results = check_estimator(RULES[name](), on_fail=None, on_skip=None)
    failed = {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"}
    assert len(results) > 40
    assert {check: error for check, error in failed.items() if check not in expected} == {}
    for error in failed.values():
        assert any(isinstance(cause, NotSeparableError) for cause in causes(error))


@pytest.mark.parametrize("name", RULES)
def test_labels_frames_pickles_and_pipelines(name):
    X, y = populations.spherical(9, 3).sample(12)
    frame, words = pd.DataFrame(X, columns=list("abc")), np.array(["well", "ill"])[y]
    rule = pickle.loads(pickle.dumps(seeded(name).fit(frame, words)))
    assert rule.predict(frame).tolist() == words.tolist()
    with pytest.raises(ValueError, match="feature names"):
        rule.predict(frame[list("cba")])
    thirds = np.arange(24) % 3
    if rule.__sklearn_tags__().classifier_tags.multi_class:
        assert clone(rule).fit(X + 40 * np.eye(3)[thirds], thirds).predict(40 * np.eye(3))[2] == 2
    else:
        with pytest.raises(ValueError, match="Only binary classification"):
            clone(rule).fit(X, thirds)
    with pytest.raises(ValueError, match="NaN"):
        clone(rule).fit(X * np.nan, y)
    scaling = {"standardscaler__with_std": [True, False]}
    search = GridSearchCV(make_pipeline(StandardScaler(), seeded(name)), scaling, cv=2).fit(X, y)
    assert search.score(X, y) == 1


WIDE = sorted(set(RULES) - {"fisher", "quadratic"})


@pytest.mark.parametrize("name", WIDE)
def test_wide_tables_need_no_square_matrix(name):
    X, y = populations.spherical(40, 4000).sample(10)
    tracemalloc.start()
    score = seeded(name).fit(X, y).score(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4000**2 * 8 / 4
    assert score >= (0.9 if name != "pseudo_fisher" else 0.5)


@pytest.mark.parametrize("name", sorted(set(RULES) - {"multinomial", "zero_error"}))
def test_an_offset_changes_no_decision(name):
    X, y = populations.spherical(3, 3).sample(8, seed=3)
    new = populations.spherical(3, 3).sample(20, seed=4)[0]
    near, far = (seeded(name).fit(X + shift, y).predict(new + shift) for shift in (0, 1e6))
    # The exact search may pick another of the rules with equally few errors.
    assert (near == far).mean() >= (0.8 if name == "minimum_error" else 1)


X, Y = populations.spherical(1, 3).sample(20)
TWINS = np.column_stack([X, X[:, 0]])


@pytest.mark.parametrize(
    ("name", "options", "rows", "message"),
    [
        ("fisher", {}, np.tile(X, 14), "singular with 40 rows.*RegularisedClassifier"),
        ("fisher", {}, TWINS, "rank 3.*PseudoFisherClassifier"),
        ("fisher", {}, TWINS * [1, 1, 1, 3] + 1e7, "rank 3"),
        ("fisher", {}, np.column_stack([X, np.full(40, 0.1)]), "constant"),
        ("regularised", {"regularisation": 0}, TWINS, "Without regularisation"),
        ("quadratic", {}, np.tile(X, 7), "22 rows in each class.*regularised"),
        ("quadratic", {}, TWINS, "class 0 is singular.*RegularisedClassifier"),
        ("diagonal", {}, np.column_stack([X, Y]), "feature 3 is constant.*Euclidean"),
        ("tree_covariance", {}, TWINS, "features 0 and 3 are perfectly correlated"),
        ("block_diagonal", {"block_size": 4}, TWINS, "block of features 0 to 3"),
        ("block_diagonal", {"block_size": [1, 1]}, X, "sums to 2, but X has 3"),
        ("pseudo_fisher", {}, Y[:, None], "no feature varies"),
        ("maximal_margin", {}, X, "No hyperplane separates.*MinimumErrorClassifier"),
        ("zero_error", {"margin": 9}, X + 9 * Y[:, None], "widest margin is"),
        ("zero_error", {"weight_prior": "flat"}, X, "weight_prior must be"),
        ("regularised", {"regularisation": -1}, X, "regularisation must be"),
        ("regularised", {"regularisation": "auto"}, X, "ledoit_wolf"),
        ("euclidean", {"priors": [0.2, 0.2]}, X, "sum to 1"),
        ("euclidean", {"priors": {"a": 0.5, "b": 0.5}}, X, r"name the classes \[0, 1\]"),
        ("euclidean", {"unbiased": "no"}, X, "unbiased must be"),
        ("euclidean", {}, X * 1e200, "rescale"),
        ("parzen", {"smoothing": 0}, X, "smoothing must be"),
        ("parzen", {"metric": "cosine"}, X, "metric must be"),
        ("knn", {"k": 41}, X, "more than the 40 rows"),
        ("perceptron", {"growth": 0.5}, X, "growth must be"),
    ],
)
def test_an_undefined_rule_says_why(name, options, rows, message):
    with pytest.raises(ValueError, match=message):
        RULES[name](**options).fit(rows, Y)
