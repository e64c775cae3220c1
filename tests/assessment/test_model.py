"""The fitted model, its predictions for new rows, and their validation."""

import pickle
import re
from dataclasses import asdict
from functools import partial

import numpy as np
import pandas as pd
import pytest
from samples import blobs, said
from scipy.special import logit, ndtr
from scipy.stats import binomtest
from sklearn import metrics
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder

import smalln
from smalln.assessment.external import of_new_rows
from smalln.assessment.model.fitted import fitted_model
from smalln.assessment.problem import Problem
from smalln.assessment.request import request_of
from smalln.classifiers.training import Verdicts
from smalln.tables.read import read_frame
from smalln.tables.table import Table

assess = partial(smalln.assess, classifiers="regularised", threads=1)
pytestmark = pytest.mark.usefixtures("few_splits")


def patients(rows, seed, classes=("well", "ill")):
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.arange(rows) % 5 % len(classes))
    frame = pd.DataFrame(
        {
            "patient id": [f"P{seed}x{n}" for n in range(rows)],
            "age": rng.normal(60 + 8 * y, 10),
            "marker": rng.lognormal(-7 + y, 0.6),
            "site": rng.choice(["arm", "leg", "hip"], rows),
            "smoker": rng.random(rows) < 0.3 + 0.2 * y,
            "outcome": np.array(classes)[y],
        }
    )
    frame.loc[::9, "age"] = np.nan
    return frame


OLD, NEW = patients(60, 0), patients(80, 1)


@pytest.mark.parametrize(
    ("classes", "options"),
    [
        ("ba", {"measure": "balanced_error"}),
        ("ab", {"select": [2, 4], "transform": "log", "specificity": 0.8, "priors": {"a": 0.9}}),
        ("cab", {"select": 3, "transform": "rank"}),
    ],
)
def test_the_model_is_the_very_procedure_that_is_assessed(classes, options):
    frame = patients(50, 2, list(classes))
    problem = Problem(read_frame(frame, positive=["b"] * (classes == "ab")), request_of(**options))
    for name, procedure in problem.procedures().items():
        if len(classes) == 2 or not procedure.classifier.two_classes:
            found, _ = problem.training().verdicts(procedure, np.ones(len(frame), dtype=bool))
            model = fitted_model(problem, name)
            assert (model.predict(frame) == problem.labels[found.decided]).all(), name
            if found.probabilities is not None:
                expected = found.moved(problem.whole.priors / problem.weights).probabilities
                ours = model.predict_proba(frame)
                assert ours == pytest.approx(expected[:, np.argsort(problem.labels)], abs=1e-3), (
                    name
                )


@pytest.mark.parametrize("name", ["regularised", "logistic", "lasso"])
@pytest.mark.parametrize("positive", ["ill", "well"])
def test_the_coefficients_give_the_probabilities_by_hand_in_the_tables_units(name, positive):
    found = assess(OLD, classifiers=name, positive=positive, measure="balanced_error")
    columns = NEW.assign(**{f"site = {site}": NEW["site"] == site for site in set(NEW["site"])})
    score = found.fitted["intercepts"][positive] + sum(
        term["coefficients"][positive] * columns[term["feature"]].astype(float).fillna(term["mean"])
        for term in found.fitted["terms"]
    )
    model = found.model()
    assert list(model.classes_) == ["ill", "well"]
    assert score.tolist() == pytest.approx(
        logit(model.predict_proba(NEW)[:, int(positive == "well")])
    )
    assert ((score > found.fitted["threshold"]["score"]) == (model.predict(NEW) == positive)).all()
    by_hand = model[:-1].transform(NEW) @ model[-1].coef_[0] + model[-1].intercept_
    assert by_hand == pytest.approx(model.decision_function(NEW))


def test_many_classes_have_a_row_of_coefficients_each():
    frame = patients(60, 3, ["c", "a", "b"])
    model = assess(frame).model()
    scores = model[:-1].transform(frame) @ model[-1].coef_.T + model[-1].intercept_
    assert (model.classes_[scores.argmax(axis=1)] == model.predict(frame)).all()
    assert not hasattr(assess(frame, classifiers="knn").model()[-1], "coef_")


def test_the_model_is_a_pipeline_that_can_be_stored_and_fitted_again():
    found = assess(OLD, select=[2, 4], transform="log")
    model = pickle.loads(pickle.dumps(found)).model()
    assert isinstance(model, Pipeline)
    assert "log(marker)" in model[:-1].get_feature_names_out()
    shuffled = NEW.iloc[:, ::-1].drop(columns=["outcome", "patient id"]).rename(columns=str.upper)
    assert (pickle.loads(pickle.dumps(model)).predict(shuffled) == model.predict(NEW)).all()
    assert cross_val_score(model, NEW, NEW["outcome"], scoring="roc_auc").mean() > 0.75
    assert asdict(found).keys() == found.to_dict().keys() - {"format"}
    with pytest.raises(ValueError, match="lack the column 'marker'"):
        model.predict(NEW.drop(columns="marker"))
    with pytest.raises(ValueError, match="one of regularised; got 'svm'"):
        found.model("svm")


@pytest.mark.parametrize("classes", [(7, 3), (True, False), (1.0, 2.0), ("no", "yes")])
def test_it_predicts_the_users_labels_from_a_frame_a_file_and_an_array(classes, tmp_path):
    frame, numeric = patients(40, 4, classes), ["age", "marker"]
    frame.to_csv(tmp_path / "t.csv", index=False)
    for found, rows in [
        (assess(frame, label="outcome"), frame),
        (assess(tmp_path / "t.csv", label="outcome"), pd.read_csv(tmp_path / "t.csv")),
        (assess(frame[numeric].to_numpy(), frame["outcome"].tolist()), frame[numeric].to_numpy()),
    ]:
        score = metrics.accuracy_score(frame["outcome"], found.model().predict(rows))
        assert 1 - score == pytest.approx(found.classifiers["regularised"].training_error)


@pytest.mark.parametrize("with_y", [True, False])
def test_a_users_pipeline_gets_its_columns_by_name_and_comes_back_fitted(with_y):
    columns = make_column_transformer(
        (OneHotEncoder(handle_unknown="ignore"), ["site"]), (SimpleImputer(), ["age"])
    )
    mine = make_pipeline(columns, LogisticRegression())
    given = (OLD.drop(columns="outcome"), OLD["outcome"]) if with_y else (OLD,)
    found = assess(*given, estimators={"mine": mine}, primary="mine", predict=NEW.iloc[::-1, ::-1])
    expected = mine.fit(OLD, OLD["outcome"]).predict_proba(NEW)
    assert found.model().predict_proba(NEW) == pytest.approx(expected)
    assert found.predictions().sort_index()["probability_ill"].tolist() == pytest.approx(
        expected[:, 0]
    )
    assert found.validation["rows"] == 80
    assert "LogisticRegression()" in found.methods()
    if with_y:
        return
    keen = assess(*given, estimators=mine, classifiers=[], sensitivity=0.95).model()
    assert np.mean(keen.predict(NEW) == "ill") > np.mean(mine.predict(NEW) == "ill")


def test_the_validation_is_scikit_learns_and_its_rates_have_wilsons_intervals():
    found = assess(OLD, predict=NEW, level=0.95)
    table, measures = found.predictions(), found.validation["measures"]
    assert table["patient id"].equals(NEW["patient id"])
    assert table["observed"].tolist() == NEW["outcome"].tolist()
    truth, called, chances = (
        NEW["outcome"] == "ill",
        table["predicted"] == "ill",
        table["probability_ill"],
    )
    slope = LogisticRegression(alpha=0).fit(table[["score"]], truth).coef_[0, 0]
    assert measures["calibration_slope"]["estimate"] == pytest.approx(
        slope, rel=0.1
    )  # Firth's is less
    for name, theirs in {
        "auc": metrics.roc_auc_score(truth, chances),
        "brier": metrics.brier_score_loss(truth, chances),
        "ppv": metrics.precision_score(truth, called),
        "balanced_error": 1 - metrics.balanced_accuracy_score(truth, called),
    }.items():
        assert measures[name]["estimate"] == pytest.approx(theirs, abs=1e-6)
    for name, hits in {"error": called != truth, "sensitivity": called[truth]}.items():
        ends = binomtest(hits.sum(), len(hits)).proportion_ci(0.95, "wilson")
        assert measures[name]["interval"] == pytest.approx(list(ends))


@pytest.mark.parametrize("level", [0.8, 0.95])
def test_a_validations_intervals_have_their_level(level):
    rng, y = np.random.default_rng(0), (np.arange(120) < 40).astype(int)
    whole = Problem(read_frame(pd.DataFrame({"x": rng.random(120), "y": y})), request_of()).whole
    new = Table(whole.X, y.astype(str), ["x"], [])
    truths = {
        "auc": ndtr(1.5 / 2**0.5),
        "calibration_slope": 1,
        "sensitivity": ndtr(0.75 - np.log(2) / 1.5),
    }
    covered = []
    for _ in range(150):
        odds = 1.5 * rng.normal(1.5 * y - 0.75) - np.log(2)
        found = of_new_rows(Verdicts.of_log_odds(np.outer(odds, [1, 0])), new, whole, True, level)
        ends = {name: found["measures"][name]["interval"] for name in truths}
        covered.append([ends[name][0] <= truth <= ends[name][1] for name, truth in truths.items()])
    spread = 3 * np.sqrt(level * (1 - level) / 150)
    assert np.mean(covered, axis=0) == pytest.approx([level] * 3, abs=spread)


def test_new_rows_that_would_mislead_are_warned_of():
    def warned(new, **options):
        return " ".join(said(assess(OLD, predict=new, **options).warnings))

    assert warned(NEW) == ""
    mixed = pd.concat([NEW, OLD.dropna()[:5]])
    assert "5 of the 85 new rows have the very" in warned(mixed.drop(columns="outcome"))
    assert assess(OLD, predict=mixed).validation == assess(OLD, predict=NEW).validation
    assert assess(OLD, predict=mixed, keep_copies=True).validation["rows"] == 85
    assert "In 'marker', most of the new rows lie outside" in warned(
        NEW.assign(marker=NEW["marker"] * 1e3)
    )
    assert re.search("category that was not assessed.*'toe'", warned(NEW.replace("hip", "toe")))
    assert re.search("class that was not assessed.*'unsure'", warned(NEW.replace("ill", "unsure")))


def test_one_class_one_row_and_no_labels_get_what_can_be_said():
    ill = assess(OLD, predict=NEW[NEW["outcome"] == "ill"])
    assert list(ill.validation["measures"]) == ["error"]
    assert "need rows of 'well' too" in " ".join(str(ill).split())
    one = assess(OLD, predict=NEW.drop(columns="outcome")[1:2])
    assert (one.validation, sum(one.predicted.values())) == (None, 1)
    assert "observed" not in one.predictions()


def test_merged_classes_and_a_panel_of_the_selected_features_carry_over_to_new_rows():
    X, y = blobs([15, 15, 15], 30, 6)
    frame = pd.DataFrame(X).add_prefix("gene").assign(grade=y)
    found = assess(frame[::2], label="grade", positive=[1, 2], select=3)
    panel = frame[[*(each["name"] for each in found.selection["features"]), "grade"]][1::2]
    again = assess(frame[::2], label="grade", positive=[1, 2], select=3, predict=panel)
    assert again.validation["classes"] == {"0": 7, "1 or 2": 15}
    assert again.predictions()["predicted"].tolist() == found.model().predict(frame[1::2]).tolist()
