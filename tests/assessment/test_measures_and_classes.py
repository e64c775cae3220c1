"""`assess` with any measure and any number of classes, against scikit-learn and known truths."""

import numpy as np
import pandas as pd
import pytest
from samples import ROOT, blobs
from scipy.special import ndtr
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

import smalln
from smalln.assessment.display import html, plot, text
from smalln.assessment.serialise import from_dict
from smalln.display.numbers import written
from smalln.pipeline.figures import drawn
from smalln.pipeline.files import load
from smalln.resampling import measures

X, Y = blobs([36, 24], 6, 2.2)
TWO = ["regularised", "knn"]
LOSSES = {"error", "balanced_error", "auc"}
RATES = {"sensitivity", "specificity", "ppv", "npv"}


def estimates(result, name="regularised"):
    return {key: own.cross_validated for key, own in result.classifiers[name].measures.items()}


def test_every_measure_of_a_large_table_is_near_its_closed_form():
    rows, labels = smalln.populations.spherical(2, 2).sample(1500)
    found = smalln.assess(rows, labels, classifiers="regularised", priors={1: 0.2})
    cut = np.log(4) / 2
    sensitivity, specificity = ndtr(1 - cut), ndtr(1 + cut)
    tp, fp = 0.2 * sensitivity, 0.8 * (1 - specificity)
    expected = {
        "error": 0.2 - tp + fp,
        "balanced_error": 1 - (sensitivity + specificity) / 2,
        "auc": ndtr(2**0.5),
        "sensitivity": sensitivity,
        "specificity": specificity,
        "ppv": tp / (tp + fp),
        "npv": (0.8 - fp) / (1 - tp - fp),
        "calibration_slope": 1,
    }
    for name, truth in expected.items():
        own = found.classifiers["regularised"].measures[name]
        assert own.estimate == pytest.approx(truth, abs=np.ptp(own.interval))  # 4 standard errors
        assert np.ptp(own.interval) < 0.15 + 0.4 * (name == "calibration_slope")


@pytest.mark.parametrize("measure", sorted(LOSSES))
def test_the_measures_agree_with_each_other_whichever_leads(measure):
    found = smalln.assess(X, Y, classifiers=TWO, measure=measure, priors={1: 0.1})
    for name, rule in found.classifiers.items():
        own = estimates(found, name)
        tp, fp = 0.1 * own["sensitivity"], 0.9 * (1 - own["specificity"])
        assert own["error"] == pytest.approx(0.1 - tp + fp)
        assert 2 - 2 * own["balanced_error"] == pytest.approx(
            own["sensitivity"] + own["specificity"]
        )
        assert own["ppv"] == pytest.approx(tp / (tp + fp))
        low, high = rule.measures["sensitivity"].interval
        assert (1 - high, 1 - low) == pytest.approx(rule.class_errors["1"].interval)
        assert rule.confusion["1"]["1"] == pytest.approx(own["sensitivity"])
        assert all(m.interval[0] <= m.estimate <= m.interval[1] for m in rule.measures.values())
    assert f"What is the true {measures.MEASURES[measure].label}?" in str(found)


def test_the_measure_ranks_the_classifiers():
    class Timid(LogisticRegression):
        def predict(self, X):
            return np.zeros(len(X), int)

    options = {"classifiers": "tree", "estimators": Timid()}
    rows, labels = blobs([50, 50], 6, 2.5)
    assert smalln.assess(rows, labels, **options).recommended == "tree"
    assert smalln.assess(rows, labels, measure="AUC", **options).recommended == "Timid"


def test_positive_names_the_class_that_sensitivity_refers_to():
    labels = np.array(["well", "ill"])[Y]
    usual, other = (
        smalln.assess(X, labels, classifiers=TWO, **o) for o in ({}, {"positive": "well"})
    )
    assert (usual.positive, other.positive) == ("ill", "well")
    one, two = estimates(usual), estimates(other)
    for key, mirror in [
        ("sensitivity", "specificity"),
        ("ppv", "npv"),
        ("auc",) * 2,
        ("brier",) * 2,
    ]:
        assert one[key] == pytest.approx(two[mirror])


def test_what_a_classifier_cannot_give_is_absent_and_a_users_name_wins():
    class Bare:
        def fit(self, X, y):
            self.model = SVC().fit(X, y)

        def predict(self, X):
            return self.model.predict(X)

    own = {"svm": SVC(kernel="linear"), "bare": Bare()}
    found = smalln.assess(X, Y, classifiers=["regularised", "svm"], estimators=own, measure="auc")
    assert found.classifiers["svm"].description == "Your own estimator."
    assert {name: set(rule.measures) for name, rule in found.classifiers.items()} == {
        "regularised": set(measures.MEASURES) - {"net_benefit"},
        "svm": LOSSES | RATES,
        "bare": (LOSSES | RATES) - {"auc"},
    }
    assert "Not ranked" in found.warnings[-1]
    assert "<img" in found.to_html()
    with pytest.raises(ValueError, match="bare: It gives no scores for the AUC"):
        smalln.assess(X, Y, classifiers=[], estimators={"bare": Bare()}, measure="auc")


def test_many_classes_get_the_whole_menu():
    rows, labels = blobs([10, 12, 8], 3, 4)
    found = smalln.assess(rows, np.array(["c", "a", "b"])[labels])
    assert (len(found.classifiers), list(found.unavailable)) == (12, [])
    assert (found.classes, found.positive) == ({"a": 12, "b": 8, "c": 10}, None)
    for rule in found.classifiers.values():
        matrix = pd.DataFrame(rule.confusion).T
        assert matrix.sum(axis=1).tolist() == pytest.approx([1, 1, 1])
        assert 1 - np.diag(matrix) @ [12, 8, 10] / 30 == pytest.approx(
            rule.measures["error"].cross_validated
        )
        assert (set(rule.measures), rule.m_prime) == (LOSSES, None)
    assert "class by class" in found.to_html()


def test_thirty_classes_are_assessed_and_more_are_refused():
    rows, labels = blobs([6] * 31, 8, 8)
    with pytest.raises(ValueError, match="At most 30 classes"):
        smalln.assess(rows, [f"kind {label}" for label in labels])
    with pytest.raises(ValueError, match="continuous outcome"):
        smalln.assess(rows, labels)
    found = smalln.assess(rows, labels, classes=range(30), classifiers="euclidean")
    new, truth = blobs([100] * 31, 8, 8)
    peer = smalln.classifiers.EuclideanClassifier().fit(rows[:180], labels[:180])
    low, high = found.classifiers["euclidean"].interval
    assert low <= 1 - peer.score(new[:3000], truth[:3000]) <= high
    assert max(map(len, found.to_text(details=True).splitlines())) <= 88


def test_a_small_class_is_named_and_the_advice_leaves_it_out():
    rows, labels = blobs([12, 3, 12], 3)
    with pytest.raises(ValueError, match=r"'1' has 3\. To leave it out.*`classes`: '0', '2'"):
        smalln.assess(rows, labels)
    assert smalln.assess(rows, labels, classes=[0, 2], classifiers=TWO).rows == 24
    assert smalln.assess(rows, labels, positive=2, classifiers=TWO).classes == {
        "2": 12,
        "not 2": 15,
    }


def test_a_new_measure_is_one_entry(monkeypatch):
    entry = measures.Rate(name="f1", label="F1", of=lambda c: 2 * c.tp / (2 * c.tp + c.fp + c.fn))
    monkeypatch.setitem(measures.MEASURES, "f1", entry)
    found = smalln.assess(X, Y, classifiers=TWO)
    own = estimates(found)
    assert own["f1"] == pytest.approx(2 / (1 / own["ppv"] + 1 / own["sensitivity"]))
    assert "F1" in found.to_text(details=True)


def keys(value, path=""):
    if isinstance(value, dict):
        return {path} | {key for name, own in value.items() for key in keys(own, f"{path}/{name}")}
    items = value if isinstance(value, list) else []
    return {path} | {key for own in items for key in keys(own, path)}


STORED = ROOT / "tests" / "stored"


@pytest.mark.parametrize(
    "name", ["assessment.json", "assessment-0.2-primary.json", "assessment-0.2-chosen.json"]
)
def test_an_assessment_of_an_earlier_release_opens_and_is_not_passed_off_as_measured(name):
    old = load([str(STORED / name)])
    rule = old["classifiers"][old["recommended"]]
    said = " ".join(text.as_text(from_dict(old), details=name != "assessment.json").split())
    assert f"error is about {written(rule['true_error'])} (" in said
    assert f"smalln {old['version']} estimated it by a model" in said
    assert "10-fold" not in said
    assert old["reason"] in said
    assert "<img" in html.page_for(from_dict(old), "t.csv", None, {})
    files = drawn(plot.figure_of, {"assessment": from_dict(old)})
    assert rule["true_error"] in files["csv"]["estimate"].tolist()


def test_the_keys_of_version_0_1_are_kept():
    old = load([str(STORED / "assessment.json")])
    table = load([str(STORED / "table.npz")])
    names = list(old["classifiers"])
    new = smalln.assess(table.X, table.labels, target_error=0.1, classifiers=names).to_dict()
    assert keys(old) - keys(new) <= {"/overtaken/by", "/overtaken/rows"}
    assert new["input_hash"] == old["input_hash"]


def test_the_keys_of_version_0_2_are_kept():
    old = load([str(STORED / "assessment-0.2-primary.json")])
    frame = pd.DataFrame(X[:, :5], columns=list("abcde")).assign(y=np.array(["well", "ill"])[Y])
    options = {"classifiers": TWO, "primary": "regularised", "select": [2, 5], "target_error": 0.1}
    options |= {"positive": old["positive"], "at": [120], "predict": frame[1::2]}
    new = smalln.assess(frame[::2], label="y", **options)
    lost = keys(old) - keys(new.to_dict())
    optional = ("/selection/others/", "/classifiers/knn/measures/calibration_slope")
    assert not [key for key in lost if not key.startswith(optional)]
