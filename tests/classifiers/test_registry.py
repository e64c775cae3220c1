"""The registry's entries: their fast paths, and the estimators that are not the book's."""

import ast
import re

import numpy as np
import pytest
from samples import ROOT, blobs
from scipy.stats import multivariate_normal
from sklearn.covariance import ledoit_wolf
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier

from smalln.classifiers import FisherClassifier, logistic
from smalln.classifiers.entry import Setting
from smalln.classifiers.folds import Fold, View
from smalln.classifiers.menu import menu
from smalln.classifiers.nested import nested_scores
from smalln.classifiers.penalised import ridge_terms
from smalln.classifiers.preparation import Standardiser
from smalln.classifiers.registry import CLASSIFIERS
from smalln.classifiers.training import trained, verdicts
from smalln.classifiers.trees import Forest
from smalln.classifiers.tuned_local import TunedNeighbours

MENU = menu(None)


def fold_of(classes, dim):
    """Correlated features with gaps, and priors that are not the rows' shares."""
    rng = np.random.default_rng(0)
    X, y = blobs([20] * classes, dim, 3)
    X = X @ rng.normal(size=(dim, dim))
    X[rng.random(X.shape) < 0.1] = np.nan
    priors = np.arange(2, classes + 2) / np.arange(2, classes + 2).sum()
    fold = Fold(View(X, np.arange(len(y)) % 4 > 0), y, priors)
    return fold, Setting.of(priors, np.full(classes, 1 / classes)), X, y


def test_the_default_menu():
    eight = ["euclidean", "diagonal", "fisher", "regularised", "quadratic", "knn", "parzen", "tree"]
    assert list(MENU) == [*eight, "logistic", "lasso", "svm", "forest"]


@pytest.mark.parametrize(("classes", "dim"), [(2, 4), (2, 60), (4, 4), (4, 90)])
@pytest.mark.parametrize("name", MENU)
def test_the_fast_paths_give_the_estimators_scores(name, classes, dim):
    entry, (fold, setting, X, y) = MENU[name], fold_of(classes, dim)
    if classes > 2 and entry.two_classes:
        with pytest.raises(ValueError, match="two classes"):
            entry.estimator(setting).fit(X, y)
        return
    model = trained(entry.estimator(setting), X[fold.view.train], fold.y, 0)
    expected = verdicts(model, X, np.arange(classes))
    found, _ = entry.verdicts(fold, setting, 0, np.ones(len(y), dtype=bool))
    assert found.decided.tolist() == expected.decided.tolist()
    # An iterative solver magnifies rounding errors.
    close = {"abs": 1e-5} if name in ("logistic", "svm") else {"abs": 1e-7}
    own = "ranking" if expected.probabilities is None else "probabilities"
    assert getattr(found, own) == pytest.approx(getattr(expected, own), **close)


@pytest.mark.parametrize("name", MENU)
def test_no_rule_sees_a_held_out_row_or_its_label(name):
    fold, setting, X, y = fold_of(2, 6)
    changed, train = X.copy(), fold.view.train
    changed[0] *= 100
    other = Fold(View(changed, train), np.where(train, y, 1 - y), fold.priors)
    asked = np.arange(len(y)) > 0
    one, two = (MENU[name].verdicts(each, setting, 0, asked)[0].ranking for each in (fold, other))
    assert one == pytest.approx(two)


@pytest.mark.parametrize(("classes", "dim"), [(2, 4), (2, 60), (3, 60)])
def test_the_quadratic_rule_compares_shrunken_normal_densities(classes, dim):
    fold, setting, _, _ = fold_of(classes, dim)
    rows, train = fold.view.standardised, fold.view.train
    first, *_, last = (
        multivariate_normal(own.mean(axis=0), ledoit_wolf(own)[0] * 15 / 14).logpdf(rows)
        + np.log(prior)
        for label, prior in enumerate(setting.priors)
        for own in [rows[train][fold.y == label]]
    )
    found = MENU["quadratic"].fast(fold)
    assert found[:, -1] - found[:, 0] == pytest.approx(last - first, rel=1e-6)


def test_fishers_rule_for_many_classes_is_scikit_learns():
    X, y = blobs([12, 20, 9, 15], 5)
    peer = LinearDiscriminantAnalysis(priors=np.full(4, 0.25)).fit(X, y)
    assert FisherClassifier().fit(X, y).predict(3 * X).tolist() == peer.predict(3 * X).tolist()


def test_the_tuned_vote_is_scikit_learns_at_a_k_with_few_errors_left_out():
    X, y = blobs([40, 40], 2, 1.5)
    ours, new = TunedNeighbours().fit(X, y), blobs([50, 50], 2, 1.5)[0] + 0.01
    assert (ours.predict(new) == KNeighborsClassifier(ours.setting_).fit(X, y).predict(new)).all()
    errors = {
        k: (cross_val_predict(KNeighborsClassifier(k), X, y, cv=LeaveOneOut()) != y).sum()
        for k in (1, ours.setting_)
    }
    assert errors[ours.setting_] < errors[1]


def test_the_forest_has_scikit_learns_trees():
    X, y = blobs([15, 15, 15], 9)
    peer = RandomForestRegressor(max_features="sqrt", random_state=5).fit(X, np.eye(3)[y])
    assert Forest(random_state=5).fit(X, y).predict_proba(X + 1) == pytest.approx(
        peer.predict(X + 1)
    )


def test_one_newton_step_gives_the_leave_one_out_deviance():
    X, y = blobs([25, 25], 6)
    peer = logistic.RidgeLogistic(2)
    chances = cross_val_predict(peer, X, y, cv=LeaveOneOut(), method="predict_proba")
    exact = -2 * np.log(chances[np.arange(50), y]).sum()
    design = np.column_stack([np.ones(50), X])
    found = logistic._left_out_deviance(design, y, ridge_terms(design, y, 2), 2)
    assert found == pytest.approx(exact, rel=0.02)


@pytest.mark.parametrize("sizes", [[25, 15], [12, 20, 15]])
@pytest.mark.parametrize("dim", [4, 90])
def test_ridge_logistic_regression_is_scikit_learns(sizes, dim):
    X, y = blobs(sizes, dim)
    ours = logistic.RidgeLogistic().fit(X, y)
    peer = LogisticRegression(alpha=ours.penalty_, tol=1e-10, max_iter=5000).fit(X, y)
    assert ours.predict_proba(X + 0.5) == pytest.approx(peer.predict_proba(X + 0.5), abs=1e-4)


@pytest.mark.parametrize("dim", [6, 200])
def test_the_lasso_meets_the_conditions_of_its_optimum(dim):
    X, y = blobs([30, 20], dim, 4)
    model = logistic.LassoLogistic().fit(X, y)
    misses = y - model.predict_proba(X)[:, 1]
    pulls = misses @ X / model.penalty_
    [weights] = model.coef_
    assert (weights.any(), misses.sum()) == (True, pytest.approx(0, abs=1e-4))
    assert pulls[weights != 0] == pytest.approx(np.sign(weights[weights != 0]), abs=1e-3)
    assert np.abs(pulls).max() < 1.001


@pytest.mark.parametrize("sizes", [[15, 10], [8, 9, 10]])
def test_the_nested_discriminants_are_those_of_single_fits(sizes):
    X, y = blobs(sizes, 80)
    X[:, 3] = 0
    train = np.arange(len(y)) % 5 > 0
    Z = Standardiser().fit(X[train]).with_constants(X)
    counts = [1, 2, 5, 19, 30, 80]
    for count, scores in zip(
        counts, nested_scores(Z[train], y[train], Z[~train], counts), strict=True
    ):
        single = Fold(View(X[:, :count], train), y, np.ones(len(sizes))).regularised()
        assert scores == pytest.approx(single[~train], abs=1e-7)


def test_the_lasso_keeps_the_few_features_that_matter():
    X, y = np.random.default_rng(0).normal(size=(80, 2000)), np.arange(80) % 2
    X[:, [7, 1500]] += 2 * y[:, None]
    [weights] = logistic.LassoLogistic().fit(X, y).weights_
    assert set(np.argsort(-np.abs(weights))[:2]) == {7, 1500}
    assert np.count_nonzero(weights) < 25


def test_nothing_that_assess_runs_on_names_a_classifier_but_the_registry():
    own = "|".join(CLASSIFIERS)
    for package in ("assessment", "forecast", "resampling", "cli", "report", "pipeline"):
        for path in (ROOT / "src" / "smalln" / package).rglob("*.py"):
            texts = [n.value for n in ast.walk(ast.parse(path.read_text())) if hasattr(n, "kind")]
            assert not [text for text in texts if re.fullmatch(own, str(text))], path
