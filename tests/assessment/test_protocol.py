"""What a study's protocol fixes: the classifier, the level, the sizes, the target and the steps."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from samples import ROOT, blobs, said
from sklearn.compose import make_column_transformer
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import smalln
from smalln.classifiers import EuclideanClassifier

X, Y = blobs([36, 24], 6, 2.2)
CASES = ROOT / "tests" / "cases"
assess = partial(smalln.assess, classifiers=["regularised", "euclidean"])


def test_the_primary_classifier_is_the_headline_and_gets_no_correction():
    ring, menu = CASES / "advice_ring.csv", ["euclidean", "knn", "quadratic"]
    chosen = assess(ring, classifiers=menu)
    alone, named = (
        assess(ring, classifiers=m, primary=chosen.recommended) for m in (chosen.recommended, menu)
    )
    assert chosen.selection_correction > 0 == named.selection_correction
    assert named.classifiers[named.primary] == alone.classifiers[named.primary]
    poor = assess(ring, classifiers=menu, primary="Euclidean")
    assert (poor.recommended, poor.classifiers["euclidean"].differences) == ("euclidean", None)
    assert poor.classifiers["knn"].differences["error"].interval[1] < 0
    assert poor.classifiers["knn"].differences["auc"].interval[0] > 0
    assert "k-NN and quadratic classifiers are better" in poor.reason


def test_a_difference_is_paired():
    found = assess(*blobs([36, 24], 6, 1.2), primary="regularised", measure="auc").classifiers
    one, other = (found[name].measures["auc"] for name in ("regularised", "euclidean"))
    gap = found["euclidean"].differences["auc"]
    assert gap.estimate == pytest.approx(other.estimate - one.estimate)
    assert np.ptp(gap.interval) < 0.7 * np.ptp(one.interval)  # unpaired, it would be 1.4 times


def intervals(value, path=()):
    if isinstance(value, dict | list):
        for key, own in value.items() if isinstance(value, dict) else enumerate(value):
            if key == "interval" or (len(path) > 2 and path[-2] == "confusion_intervals"):
                yield own
            elif key == "low":
                yield np.mean(own), np.mean(value["high"])
            else:
                yield from intervals(own, (*path, key))


def test_the_level_widens_every_interval_and_moves_no_estimate():
    new, labels = blobs([40, 40], 6, 2.2)
    options = {"primary": "euclidean", "select": [3, 6], "at": [20], "target": 0.1}
    narrow, wide = (
        assess(X, Y, level=level, predict=new, predict_labels=labels, **options)
        for level in (0.8, 0.95)
    )
    inner, outer = (np.array([*intervals(each.to_dict())]) for each in (narrow, wide))
    assert len(inner) > 140
    assert (np.ptp(outer, axis=1) > np.ptp(inner, axis=1)).all()
    assert narrow.to_frame()["estimate"].equals(wide.to_frame()["estimate"])
    assert narrow.target == wide.target
    assert "95% interval" in str(wide)


def test_forecasts_at_given_sizes_are_on_the_curve_and_near_the_exact_error():
    model = smalln.populations.spherical(2.5, 20)
    found = assess(*model.sample(100), classifiers="euclidean", at=[30, 200, 333, 400, 9000])
    frame = found.to_frame().query("measure == 'error'").set_index("rows")
    assert frame.index.is_unique
    assert frame.loc[200:, "estimate"].is_monotonic_decreasing
    assert frame.loc[200, "estimate"] == found.classifiers["euclidean"].true_error
    for rows in (30, 400, 9000):
        truth = smalln.theory.exact_error("euclidean", 2.5, 20, rows // 2)
        assert frame.loc[rows, "low"] < truth < frame.loc[rows, "high"]
    assert "with 333 rows" in " ".join(str(found).split())
    assert "checked up to 10 times" in found.warnings[-1]


def test_a_target_is_in_the_chosen_measure_and_agrees_with_the_forecast():
    rows, labels = blobs([30, 30], 40, 2.2)
    now = assess(rows, labels, measure="auc", primary="regularised").classifiers["regularised"]
    later = now.measures["auc"].forecast[3]
    found = assess(rows, labels, measure="auc", primary="regularised", target=later.estimate)
    assert (found.target["measure"], found.target["error"]) == ("auc", None)
    assert found.target["even"] == pytest.approx(later.rows, rel=0.05)
    assert found.target["chances"][2]["chance"] == pytest.approx(0.5)
    assert assess(X, Y, target=0.1).target == assess(X, Y, target_error=0.1).target


def test_on_noise_selection_stays_at_chance_and_the_mistake_is_shown():
    y, found = np.arange(50) % 2, []
    for seed in range(3):
        noise = np.random.default_rng(seed).normal(size=(50, 3000))
        found.append(assess(noise, y, classifiers="euclidean", select=[5, 50]))
        low, high = found[-1].classifiers["euclidean"].interval
        assert low < 0.5 <= high
        assert found[-1].selection["by_count"][1]["on_all_rows"]["error"]["estimate"] < 0.05
    errors = [each.classifiers["euclidean"].true_error for each in found]
    assert np.mean(errors) == pytest.approx(0.5, abs=0.08)
    assert "would have claimed" in " ".join(str(found[0]).split())


def test_selection_finds_the_features_and_its_errors_are_a_scikit_learn_pipelines():
    rows, y = np.random.default_rng(0).normal(size=(60, 300)), np.arange(60) % 2
    rows[:, [7, 70, 170]] += 1.4 * y[:, None]
    result = assess(rows, y, classifiers="euclidean", select=[3, 100])
    found = result.selection
    assert {each["name"] for each in found["features"]} == {"7", "70", "170"}
    assert min(each["share"] for each in found["features"]) > found["others"][0]["share"]
    assert sum(each["share"] for each in found["by_count"]) == pytest.approx(1)
    splits = result.splits()
    for each in found["by_count"]:
        steps = SelectKBest(k=each["count"]), StandardScaler(), EuclideanClassifier()
        inside = cross_val_score(make_pipeline(*steps), rows, y, cv=splits)
        before = cross_val_score(
            make_pipeline(*steps[1:]), steps[0].fit_transform(rows, y), y, cv=splits
        )
        for key, theirs in [("inside", inside), ("on_all_rows", before)]:
            assert each[key]["error"]["estimate"] == pytest.approx(1 - theirs.mean())


def test_a_threshold_moves_the_decisions_and_leaves_the_ranking():
    rows, labels = blobs([150, 60], 4, 1.5)
    usual, keen = (
        assess(rows, labels, classifiers="regularised", **o) for o in ({}, {"sensitivity": 0.9})
    )
    before, after = (each.classifiers["regularised"].measures for each in (usual, keen))
    assert before["sensitivity"].estimate < 0.7
    assert after["sensitivity"].estimate == pytest.approx(0.9, abs=0.03)
    assert after["auc"] == before["auc"]
    model = keen.model()
    called = model.predict_proba(rows)[:, 1] >= keen.fitted["threshold"]["probability"]
    assert (model.predict(rows) == called).all()


@pytest.mark.parametrize(
    ("name", "words", "remedy"),
    [("one_row_in_other_units", "line 5", "rank"), ("skewed", "'a'", "log")],
)
def test_other_units_and_skew_are_warned_of_and_the_remedy_works(name, words, remedy):
    plain, path = assess(CASES / "advice_plain.csv"), CASES / f"advice_{name}.csv"
    warning = said(assess(path).warnings)[0]
    assert all(each in warning for each in [words, "`transform`", remedy])
    mended = assess(path, transform=remedy)
    errors = [each.classifiers["regularised"].true_error for each in (plain, mended)]
    assert errors[1] == pytest.approx(errors[0], abs=0.03)
    assert not plain.warnings
    assert not any("skewed" in each for each in mended.warnings)


@pytest.mark.parametrize("factor", [1000, 0.001])
def test_one_cell_in_other_units_is_named(factor):
    frame = pd.DataFrame(X * 10 + 70).add_prefix("x")
    frame.loc[11, "x2"] *= factor
    assert "in 'x2' on row 11" in str(assess(frame, Y, classifiers="euclidean"))


@pytest.mark.parametrize(
    ("sizes", "options", "words"),
    [
        ((60, 12), {"measure": "auc"}, "for the AUC: '1' has only 12 rows"),
        ((60, 6), {}, "for the error to say anything"),
        (
            (40, 30),
            {"sensitivity": 0.98},
            "at least 62; at the present shares that takes about 145",
        ),
        ((60, 12), {}, None),
        ((25, 25), {"measure": "auc"}, None),
    ],
)
def test_too_few_events_depend_on_what_is_asked(sizes, options, words):
    found = assess(*blobs(sizes, 2, 3), classifiers="euclidean", **options)
    assert [words in each for each in found.warnings if "events" in each] == [True] * bool(words)


PICKING = make_pipeline(make_column_transformer(("passthrough", [0])), LogisticRegression())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"level": 95}, "`level` must lie between 0.5 and 1, such as 0.95, but it is 95"),
        ({"level": float("nan")}, "`level`"),
        ({"primary": "svm"}, r"`primary` must be one of regularised, euclidean; got 'svm'"),
        ({"select": [2, 7]}, "`select` must be from 1 to the table's 6 features; got 7"),
        ({"select": 0}, "'auto' or numbers of features"),
        ({"select": [2.5]}, "'auto' or numbers of features"),
        ({"select": True}, "'auto' or numbers of features"),
        ({"select": []}, "'auto' or numbers of features"),
        ({"select": 2, "estimators": {"mine": PICKING}}, "'mine', which picks its own columns"),
        ({"at": [100, -5]}, "`at` must be numbers of rows"),
        ({"at": range(100, 200)}, "at most 20"),
        ({"measure": "auc", "target": 0.1}, "For the AUC, `target` must lie between 0.5 and 1"),
        ({"target": 0.1, "target_error": 0.1}, "not both"),
        ({"transform": "sqrt"}, "log, rank; got 'sqrt'"),
        ({"sensitivity": 90}, "`sensitivity` must lie between 0 and 1"),
        ({"sensitivity": 0.9, "specificity": 0.9}, "not both"),
        ({"predict": X[:, :4]}, "have 4 columns, but those that were assessed had 6"),
        ({"predict_labels": Y}, "needs `predict`"),
    ],
)
def test_a_bad_option_is_named_before_any_fit(options, message, monkeypatch):
    monkeypatch.delattr("smalln.assessment.run.CrossValidation")
    with pytest.raises(ValueError, match=message):
        assess(X, Y, **options)


def test_a_threshold_needs_two_classes():
    with pytest.raises(ValueError, match="there are 3; set one against the rest with `positive`"):
        assess(*blobs([9, 9, 9], 2), specificity=0.9)
