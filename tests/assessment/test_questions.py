"""`assess` against scikit-learn and known truths, and on the inputs that its peers get wrong."""

import json
import zlib
from functools import partial

import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.compose import make_column_transformer
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.svm import SVC

import smalln
from smalln import classifiers as c
from smalln import populations
from smalln.assessment.display.wording import summary
from smalln.assessment.serialise import from_dict
from smalln.classifiers.entry import Classifier
from smalln.classifiers.registry import CLASSIFIERS

X, Y = populations.spherical(2.5, 6).sample(n1=36, n2=24)
QUICK = ["euclidean", "diagonal", "fisher", "regularised", "quadratic", "knn", "parzen", "tree"]
assess = partial(smalln.assess, classifiers=QUICK)


def numbers(result):
    rules = result.classifiers.values()
    return [(r.training_error, r.true_error, r.interval, r.m_prime, r.forecast) for r in rules]


@pytest.fixture(scope="module")
def result():
    return smalln.assess(X, Y, target_error=0.05, estimators=LogisticRegression())


def test_errors_match_repeated_cross_validation(result):
    splits = RepeatedStratifiedKFold(n_splits=10, n_repeats=5, random_state=0)
    theirs = 1 - cross_val_score(LogisticRegression(), X, Y, cv=splits).mean()
    rule = result.classifiers["LogisticRegression"]
    assert (rule.measured[-1].rows, rule.measured[-1].error) == (54, rule.true_error)
    assert rule.true_error == pytest.approx(theirs, abs=0.02)  # the splits differ
    assert rule.training_error == pytest.approx(1 - LogisticRegression().fit(X, Y).score(X, Y))
    for each in result.classifiers.values():
        by_class = [point.error for point in each.class_errors.values()]
        assert np.dot(by_class, [0.6, 0.4]) == pytest.approx(each.true_error)
        assert each.interval[0] <= each.true_error <= each.interval[1]


def test_the_result_has_the_promised_shape(result):
    found = json.loads(json.dumps(result.to_dict()))
    assert found.items() >= {"format": 1, "rows": 60, "features": 6, "signal": True}.items()
    assert found["classes"] == {"0": 36, "1": 24}
    assert {120, 240, 600} <= {
        point["rows"] for point in found["classifiers"]["fisher"]["forecast"]
    }
    assert len(found["target"]["rows"]) == 2
    assert "an estimate, not a bound" in " ".join(result.to_text(details=True).split())
    assert "<img" in result._repr_html_()


def test_estimates_and_forecasts_are_right_on_average_for_gaussians():
    model, found = populations.spherical(2, 10), []
    for seed in range(12):
        rules = assess(*model.sample(40, seed=seed), classifiers=QUICK[:4]).classifiers
        found.append(
            [[rules[n].true_error, rules[n].forecast[3].error] for n in ("euclidean", "fisher")]
        )
    truth = [smalln.theory.exact_error(n, 2, 10, [40, 160]) for n in ("euclidean", "fisher")]
    assert np.mean(found, axis=0) == pytest.approx(np.array(truth), abs=0.035)  # 3 standard errors


def test_the_classes_names_change_nothing_and_the_seed_does():
    tied = X.round()  # nearest neighbours then tie often
    first, second = (assess(tied, np.array(names)[Y]) for names in (["a", "b"], ["z", "y"]))
    assert numbers(first) == numbers(second) != numbers(assess(tied, Y, seed=1))
    assert first.input_hash == second.input_hash


def test_class_counts_do_not_leak_and_noise_is_promised_no_gain():
    noise, labels = np.random.default_rng(0).normal(size=(40, 50)), np.arange(40) < 12
    svm = SVC(kernel="linear", C=1e-8, class_weight="balanced")
    found = assess(noise, labels, priors="equal", estimators={"svm": svm}, target_error=0.1)
    assert (found.signal, found.target["reachable"]) == (False, False)
    assert found.classifiers["svm"].true_error == pytest.approx(0.5, abs=0.15)
    for rule in found.classifiers.values():
        assert rule.true_error == rule.forecast[3].error
        assert all(point.interval[1] >= 0.5 for point in [rule, *rule.forecast])
    said = " ".join(str(found).split())
    for words in [
        "no signal at this size",
        "not show that there is none",
        "No gain can be promised",
    ]:
        assert words in said


def test_selection_inside_a_pipeline_happens_inside_the_folds():
    noise, labels = np.random.default_rng(1).normal(size=(30, 1000)), np.arange(30) % 2
    selecting = make_pipeline(SelectKBest(k=10), c.EuclideanClassifier())
    found = assess(noise, labels, estimators={"selecting": selecting})
    assert found.classifiers["selecting"].training_error < 0.1
    low, high = found.classifiers["selecting"].interval
    assert 0.1 < low < 0.5 < high


def test_a_pipeline_gets_the_frame_and_a_broken_estimator_costs_only_itself():
    frame = pd.DataFrame({"colour": np.where(X[:, 0] > 0, "red", "blue"), "size": X[:, 1]})
    encoded = make_pipeline(
        make_column_transformer((OneHotEncoder(), ["colour"])), LogisticRegression()
    )
    found = assess(frame, Y, estimators=[encoded, LinearRegression(), Ridge(alpha=-1)])
    assert list(found.unavailable) == ["LinearRegression", "Ridge"]
    assert found.classifiers["LogisticRegression"].true_error < 0.5


def test_groups_stay_together():
    rng = np.random.default_rng(0)
    groups = np.repeat(np.arange(20), 5)
    rows, labels = rng.normal(size=(20, 5))[groups] + 0.05 * rng.normal(size=(100, 5)), groups % 2
    loose, kept = (assess(rows, labels, groups=g) for g in (None, groups))
    assert loose.classifiers["knn"].true_error < 0.1
    assert kept.classifiers["knn"].true_error > 0.3
    assert not kept.signal


def test_a_singular_class_covariance_and_a_thousand_features_are_no_obstacle():
    rng, labels = np.random.default_rng(0), np.arange(20) % 2
    rows = rng.normal(size=(20, 2)) + 3 * labels[:, None]
    rows[labels == 0, 1] = 2 * rows[labels == 0, 0]
    assert assess(rows, labels).classifiers["quadratic"].true_error < 0.3
    wide = assess(rng.normal(size=(20, 1000)) + labels[:, None], labels)
    assert wide.classifiers["parzen"].true_error < 0.05


@pytest.mark.parametrize("others", [0, 2])
def test_a_copy_of_the_label_is_named_as_a_leak(others):
    labels = np.arange(20) % 2
    rows = np.column_stack([labels, np.random.default_rng(0).normal(size=(20, others))])
    found = assess(rows, labels)
    assert "'0' gives the class of every row" in found.warnings[0]
    assert found.classifiers["diagonal"].true_error < 0.01


def test_one_wild_value_costs_about_one_row(result):
    wild = X * 1e-10
    wild[0, 0] = 1e300
    found = assess(wild, Y).classifiers["regularised"].true_error
    assert found == pytest.approx(result.classifiers["regularised"].true_error, abs=0.08)


def test_labels_of_any_type_are_echoed_and_a_blank_is_no_class():
    labels = np.array([None, *Y[1:]], dtype=object)
    found = assess(X, labels)
    assert found.classes == {"0": 35, "1": 24}
    assert "no label: row 0" in str(found)


def test_priors_weigh_the_classes_and_move_the_threshold(result):
    rare = assess(X, Y, priors={1: 0.05}).classifiers["regularised"]
    errors = [rare.class_errors[label].error for label in "01"]
    assert rare.true_error == pytest.approx(np.dot(errors, [0.95, 0.05]))
    assert errors[1] > result.classifiers["regularised"].class_errors["1"].error


def test_near_the_peak_more_rows_are_forecast_to_harm_fishers_rule():
    found = assess(*populations.spherical(5, 80).sample(20))
    assert found.classifiers["fisher"].forecast[1].error > found.classifiers["fisher"].true_error
    assert "can make Fisher's classifier worse" in found.warnings[0]


def test_fishers_peak_is_forecast_at_its_height():
    model = populations.spherical(6, 156)
    point = assess(*model.sample(20)).classifiers["fisher"].forecast[3]
    truth = smalln.theory.exact_error("fisher", 6, 156, 80)
    assert point.rows == 160
    assert truth > 0.3
    assert point.error == pytest.approx(truth, abs=0.05)


@pytest.mark.parametrize(
    ("gains", "words"),
    [
        ((1e-4, 2e-4, -1e-4), "Next to nothing, even at ten times the rows. "),
        ((-1e-4, 0.01, 0.02), "About 0.0 points at twice the rows, 1.0 at four times and 2.0 at"),
        ((-0.03, 0.01, 0.02), "2.0 at ten times. Below 0, the error rises. "),
    ],
)
def test_no_gain_and_a_loss_are_put_in_words(result, gains, words):
    found = result.to_dict()
    rule = found["classifiers"][found["recommended"]]
    rule["measures"]["error"]["forecast"] = [
        {"rows": 60 * factor, "estimate": rule["true_error"] - gain, "interval": [0, 1]}
        for factor, gain in zip((2, 4, 10), gains, strict=True)
    ]
    assert words in dict(summary(from_dict(found)))["What would more rows buy?"]


def test_a_class_interval_holds_a_rule_that_swings_between_the_classes():
    class Fickle(ClassifierMixin, BaseEstimator):
        """Names one class for all rows, as if by tossing a coin."""

        def fit(self, X, y):
            self.classes_ = np.unique(y)
            self.named_ = self.classes_[zlib.crc32(X.tobytes()) % 2]
            return self

        def predict(self, X):
            return np.full(len(X), self.named_)

    rules = assess(X, Y, estimators={"fickle": Fickle()}).classifiers
    assert [p.interval for p in rules["fickle"].class_errors.values()] == [(0, 1), (0, 1)]
    assert all(np.ptp(p.interval) < 0.4 for p in rules["euclidean"].class_errors.values())


def test_a_new_classifier_is_one_entry(monkeypatch):
    entry = Classifier("bayes", "naive Bayes", "Normal.", lambda s: GaussianNB(priors=s.priors))
    monkeypatch.setitem(CLASSIFIERS, "bayes", entry)
    found = assess(X, Y, classifiers="bayes,regularised")
    training = 1 - GaussianNB().fit(X, Y).score(X, Y)
    assert found.classifiers["bayes"].training_error == pytest.approx(training)
    assert "naive Bayes" in str(found)


def test_a_large_table_is_subsampled_for_the_slow_rules():
    found = assess(*populations.spherical(2, 2).sample(2500))
    assert [found.classifiers[name].rows_used for name in ("fisher", "knn")] == [5000, 1000]
    assert found.classifiers["fisher"].true_error == pytest.approx(0.1587, abs=0.02)
    assert "subsample of 1,000 rows" in found.notes[-1]


@pytest.mark.parametrize(
    ("rows", "labels", "options", "message"),
    [
        (X[:20], [0] * 19 + [1], {}, "at least 5 rows.*'0' has 19 and '1' has 1"),
        (np.full((20, 3), 0.1), [0, 1] * 10, {}, "No feature is left"),
        (X, Y[1:], {}, "60 rows, but y has shape"),
        (X[:, 0], Y, {}, "2-D"),
        (X, Y, {"classifiers": ["logistc"]}, "got 'logistc'. Did you mean 'logistic'"),
        (X, Y, {"classifiers": []}, "nothing to assess"),
        (X, Y, {"estimators": ["svm"]}, "give built-in names as `classifiers`"),
        (X, Y, {"measure": "ppv"}, "one of error, balanced_error, auc"),
        (X, Y, {"threads": 0}, "threads"),
        (X, Y, {"target_error": 10}, "between 0 and 1"),
        (X, Y, {"priors": {0: 0.5, 1: 0.6}}, "sum to 1"),
        (X, Y, {"priors": {"ill": 0.5}}, "the classes are"),
        (X, Y, {"groups": Y}, "at least 5 groups"),
    ],
)
def test_bad_input_is_named(rows, labels, options, message):
    with pytest.raises(ValueError, match=message):
        assess(rows, labels, **options)
