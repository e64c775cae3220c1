"""Every measured figure can be computed again, from the folds, the model and scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from samples import blobs
from sklearn import metrics
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_breast_cancer
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score, cross_validate
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

import smalln
from smalln.assessment import cross_validation
from smalln.classifiers.menu import menu
from smalln.classifiers.registry import CLASSIFIERS
from smalln.cli import main


def patients(n_rows=40, n_features=4, classes=("well", "ill"), seed=0):
    """With gaps, a category, and two rows a subject. Every fold gets as many rows of each class."""
    rng = np.random.default_rng(seed)
    subjects = rng.permutation(np.arange(n_rows) // 2)
    y = subjects % len(classes)
    X = rng.normal(size=(n_rows, n_features)) + rng.normal(size=(n_rows, n_features))[subjects]
    X[:, :2] += 1.5 * y[:, None]
    X[rng.random(X.shape) < 0.05] = np.nan
    frame = pd.DataFrame(np.exp(X / 2)).add_prefix("x")
    frame["site"] = rng.choice(["arm", "leg", "hip"], n_rows)
    return frame, pd.Series(np.array(classes)[y]), subjects


def assert_refits_give_the_scores(result, name, X, y):
    stored = result.scores(name).groupby(["repeat", "fold"])
    model = result.model(name)
    for (train, test), (_, fold) in zip(result.splits(name), stored, strict=True):
        fitted = clone(model).fit(X.iloc[train], y.iloc[train])
        assert fold["row"].tolist() == test.tolist()
        assert fold["observed"].tolist() == y.iloc[test].tolist()
        assert fold["predicted"].tolist() == fitted.predict(X.iloc[test]).tolist()
        if hasattr(fitted, "predict_proba"):
            columns = [f"probability_{label}" for label in fitted.classes_]
            expected = fitted.predict_proba(X.iloc[test])
            assert fold[columns].to_numpy() == pytest.approx(expected, abs=1e-6)
        if "score" in fold and hasattr(fitted, "decision_function"):
            sign = 1 if str(fitted.classes_[1]) == result.positive else -1
            expected = sign * fitted.decision_function(X.iloc[test])
            # The perceptron's growing step magnifies rounding errors.
            close = {"rel": 0.01} if name == "perceptron" else {"abs": 1e-6, "rel": 1e-6}
            assert fold["score"].to_numpy() == pytest.approx(expected, **close)


def assert_scikit_learn_gives_the_figures(result, name, X, y):
    model = result.model(name)
    scoring = {"error": "accuracy", "balanced_error": "balanced_accuracy"}
    if hasattr(model, "predict_proba" if y.nunique() > 2 else "decision_function"):
        scoring["auc"] = "roc_auc" if y.nunique() == 2 else "roc_auc_ovo"
    theirs = cross_validate(model, X, y, cv=result.splits(name), scoring=scoring)
    for key in scoring:
        score = theirs[f"test_{key}"].mean()
        ours = result.classifiers[name].measures[key].cross_validated
        assert ours == pytest.approx(score if key == "auc" else 1 - score, abs=1e-9), key


# The other classifiers of the book need rows that a hyperplane separates, or few features.
SEPARATING = ["zero_error", "maximal_margin"]
TABLES = {
    "narrow": patients(),
    "wide": patients(20, 30),
    "three classes": patients(30, 3, ("c", "a", "b")),
}


@pytest.mark.usefixtures("few_splits")
@pytest.mark.parametrize(
    ("table", "name"),
    [("narrow", name) for name in CLASSIFIERS if name not in [*SEPARATING, "minimum_error"]]
    + [("wide", name) for name in [*menu(None), *SEPARATING]]
    + [("three classes", name) for name in menu(None)]
    + [("two features", "minimum_error")],
)
def test_every_classifier_can_be_checked(table, name):
    X, y, _ = TABLES.get(table, TABLES["narrow"])
    X = X[["x0", "x1"]] if table == "two features" else X
    result = smalln.assess(X, y, classifiers=name, threads=1)
    assert_refits_give_the_scores(result, name, X, y)
    assert_scikit_learn_gives_the_figures(result, name, X, y)


@pytest.mark.usefixtures("few_splits")
@pytest.mark.parametrize("grouped", [False, True])
@pytest.mark.parametrize(
    "options",
    [
        {"select": 3, "transform": "rank"},
        {"select": [1, 3, 10], "transform": "log", "measure": "balanced_error"},
        {"select": [2, 10], "sensitivity": 0.8},
        {"specificity": 0.8, "classifiers": "knn"},
    ],
    ids=str,
)
def test_selection_transforms_thresholds_and_groups_can_be_checked(options, grouped):
    X, y, subjects = patients(40, 12)
    options = {"classifiers": "regularised", "groups": subjects if grouped else None} | options
    result = smalln.assess(X, y, threads=1, **options)
    assert_refits_give_the_scores(result, result.recommended, X, y)
    assert_scikit_learn_gives_the_figures(result, result.recommended, X, y)
    for train, test in result.splits() if grouped else []:
        assert not set(subjects[train]) & set(subjects[test])


@pytest.mark.usefixtures("few_splits")
@pytest.mark.parametrize("aim", [{}, {"sensitivity": 0.8}])
def test_a_users_estimators_can_be_checked(aim):
    X, y, subjects = patients()
    X = X.fillna(1.0)
    columns = make_column_transformer((OneHotEncoder(), ["site"]), remainder="passthrough")
    own = {"pipeline": make_pipeline(columns, LogisticRegression()), "bayes": GaussianNB()}
    result = smalln.assess(X, y, classifiers=[], estimators=own, groups=subjects, **aim)
    for name in own:
        assert_refits_give_the_scores(result, name, X, y)
        assert_scikit_learn_gives_the_figures(result, name, X, y)


@pytest.mark.usefixtures("few_splits")
@pytest.mark.parametrize("name", ["euclidean", "regularised", "knn", "parzen", "tree"])
def test_tied_scores_give_scikit_learns_auc(name):
    rng = np.random.default_rng(0)
    y = pd.Series(np.arange(200) % 2)
    X = pd.DataFrame(rng.random((200, 3)) < 0.3 + 0.3 * y.to_numpy()[:, None]).astype(float)
    X["constant"] = np.where(rng.random(200) < 0.3 * y, np.nan, 0.1)
    X.loc[0, "constant"] = 0.2
    result = smalln.assess(X, y, classifiers=name)
    assert_scikit_learn_gives_the_figures(result, name, X, y)


def test_the_rates_and_the_confusion_matrix_are_the_held_out_decisions_counted():
    X, y = blobs([37, 23], 5, 1.5)
    result = smalln.assess(X, y, classifiers=["euclidean", "knn"], priors={1: 0.2})
    for name, rule in result.classifiers.items():
        scores = result.scores(name)
        truth, called = scores["observed"], scores["predicted"]
        weights = {"sample_weight": np.array([0.8 / 37, 0.2 / 23])[truth]}
        aucs = [
            metrics.roc_auc_score(fold["observed"], fold["score"])
            for _, fold in scores.groupby(["repeat", "fold"])
        ]
        expected = {
            "error": 1 - metrics.accuracy_score(truth, called, **weights),
            "balanced_error": 1 - metrics.balanced_accuracy_score(truth, called),
            "auc": np.mean(aucs),
            "sensitivity": metrics.recall_score(truth, called),
            "specificity": metrics.recall_score(truth, called, pos_label=0),
            "ppv": metrics.precision_score(truth, called, **weights),
            "npv": metrics.precision_score(truth, called, pos_label=0, **weights),
            "brier": metrics.brier_score_loss(truth, scores["probability_1"], **weights),
        }
        assert {key: rule.measures[key].cross_validated for key in expected} == pytest.approx(
            expected
        )
        counted = metrics.confusion_matrix(truth, called, normalize="true")
        assert pd.DataFrame(rule.confusion).T.to_numpy() == pytest.approx(counted)
        assert (rule.folds, rule.repeats, len(scores)) == (50, 5, 300)


def test_positions_are_among_the_rows_of_the_file_and_the_command_writes_the_scores(tmp_path):
    X, y, subjects = patients(60)
    frame = X.assign(subject=[f"P{number}" for number in subjects], outcome=y)
    frame.loc[subjects == 3, "outcome"] = None
    frame.loc[subjects == 4, "outcome"] = "unsure"
    frame.to_csv(tmp_path / "t.csv", index=False)
    options = {"classifiers": "regularised", "group": "subject", "select": "2,4"}
    result = smalln.assess(tmp_path / "t.csv", label="outcome", classes=["ill", "well"], **options)
    given = pd.read_csv(tmp_path / "t.csv")
    assert set(np.concatenate(result.splits()[0])) == set(
        np.flatnonzero(~np.isin(subjects, [3, 4]))
    )
    assert_refits_give_the_scores(result, "regularised", given, given["outcome"])

    flags = [word for name, value in options.items() for word in (f"--{name}", value)]
    flags += ["--label", "outcome", "--classes", "ill,well", "--scores", str(tmp_path / "s.csv")]
    assert main(["assess", str(tmp_path / "t.csv"), *flags]) == 0
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "s.csv"), result.scores())


def test_the_forest_on_the_wisconsin_table_has_scikit_learns_error():
    X, y = load_breast_cancer(return_X_y=True)
    result = smalln.assess(X, y, classifiers=["forest"], seed=1)
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    theirs = 1 - cross_val_score(RandomForestClassifier(random_state=0), X, y, cv=folds).mean()
    scores = result.scores()
    error = result.classifiers["forest"].true_error
    assert error == pytest.approx((scores["predicted"] != scores["observed"]).mean())
    assert error == pytest.approx(theirs, abs=0.01)  # other folds and other trees


def chequers(n_rows):
    X = np.random.default_rng(0).random((n_rows, 2))
    return X, (5 * X).astype(int).sum(axis=1) % 2


def test_a_slow_winner_and_a_users_estimator_are_measured_on_all_the_rows():
    X, y = chequers(2500)
    own = {"mine": KNeighborsClassifier(200)}
    result = smalln.assess(X, y, classifiers=["regularised", "knn", "tree"], estimators=own)
    used = {name: rule.rows_used for name, rule in result.classifiers.items()}
    assert result.recommended == "knn"
    assert used == {"regularised": 2500, "knn": 2500, "tree": 1000, "mine": 2500}
    assert result.lead.rows == 1000
    error = result.classifiers["knn"].measures["error"]
    theirs = 1 - cross_val_score(result.model(), X, y, cv=result.splits()).mean()
    assert error.cross_validated == pytest.approx(theirs)
    assert error.interval[1] < result.lead.values[0]  # what it had on the subsample
    assert "tree (1,000 rows)" in str(result)
    assert result.scores("tree")["row"].nunique() == 1000
    assert set(np.concatenate(result.splits("tree")[0])) == set(result.scores("tree")["row"])


@pytest.mark.parametrize("options", [{"classifiers": "knn"}, {"primary": "knn"}])
def test_a_slow_classifier_that_is_sure_to_be_the_headline_gets_all_the_rows(options, monkeypatch):
    monkeypatch.setattr(cross_validation, "SHARED_ROWS", 200)
    result = smalln.assess(*chequers(400), **{"classifiers": ["knn", "tree"]} | options)
    error = result.classifiers["knn"].measures["error"]
    assert (result.classifiers["knn"].rows_used, error.estimate) == (400, error.cross_validated)


def test_a_difference_is_on_all_the_rows_that_both_classifiers_were_measured_on(monkeypatch):
    monkeypatch.setattr(cross_validation, "SHARED_ROWS", 200)
    X, y = chequers(400)
    result = smalln.assess(X, y, classifiers=["knn", "tree", "euclidean"], primary="knn")
    errors = {name: rule.true_error for name, rule in result.classifiers.items()}
    on_subsample = 1 - cross_val_score(result.model(), X, y, cv=result.splits("tree")).mean()
    for name, reference in [("euclidean", errors["knn"]), ("tree", on_subsample)]:
        difference = result.classifiers[name].differences["error"].estimate
        assert difference == pytest.approx(errors[name] - reference, abs=0.005)


def test_a_winner_that_fails_on_all_the_rows_gives_way(monkeypatch):
    fit = smalln.classifiers.tuned_local.TunedNeighbours._fit

    def limited(self, X, y):
        if len(X) > 300:
            raise MemoryError("Too many rows.")
        fit(self, X, y)

    monkeypatch.setattr(smalln.classifiers.tuned_local.TunedNeighbours, "_fit", limited)
    monkeypatch.setattr(cross_validation, "SHARED_ROWS", 300)
    result = smalln.assess(*chequers(400), classifiers=["regularised", "knn"], threads=1)
    assert (result.recommended, list(result.unavailable)) == ("regularised", ["knn"])
