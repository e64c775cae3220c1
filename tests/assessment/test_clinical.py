"""Thresholds, covariates, subgroups, sites, batches and the tables of a paper."""

import numpy as np
import pandas as pd
import pytest
from samples import COHORT
from scipy.special import expit
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

import smalln
from smalln.assessment.serialise import from_dict
from smalln.classifiers.likelihood import unpenalised

pytestmark = pytest.mark.usefixtures("few_splits")

TABLE = pd.read_csv(COHORT)[["age", "family_history", "marker", "outcome"]]
PLAIN = {"classifiers": "plain_logistic", "threads": 1}


def text_of(result):
    return " ".join(result.to_text(details=True).split())


def genes(seed, rows=100, count=300, effect=0.0):
    """Two covariates matter, and the first gene by its `effect`."""
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.normal(size=(rows, count))).add_prefix("g")
    frame = frame.assign(age=rng.normal(size=rows), psa=rng.normal(size=rows))
    risks = expit(frame["age"] + frame["psa"] + effect * frame["g0"])
    return frame.assign(outcome=(rng.random(rows) < risks).astype(int))


def plates(agreement, effect=0.0):
    """The plate moves every gene, and is the class in this share of the rows."""
    rng = np.random.default_rng(0)
    y = np.arange(102) % 2
    plate = np.where(rng.permutation(102) < round(102 * agreement), y, 1 - y)
    X = rng.normal(size=(102, 40)) + np.outer(plate, rng.normal(size=40))
    X[:, :5] += effect * y[:, None]
    return pd.DataFrame(X).add_prefix("g").assign(plate=plate + 1, outcome=y)


def test_odds_ratios_are_the_reference_ones_in_any_order_of_the_rows():
    for table in (TABLE, TABLE.sort_values("family_history", ascending=False)):
        result = smalln.assess(table, **PLAIN)
        terms = {term.feature: [term.estimate, *term.interval] for term in result.odds_ratios.terms}
        assert terms == {
            "age": pytest.approx([1.034, 0.995, 1.073], abs=1e-3),
            "family_history = yes": pytest.approx([3.991, 2.122, 7.504], abs=1e-3),
            "marker": pytest.approx([2.365, 1.696, 3.299], abs=1e-3),
        }
    assert "The predictors were age, family_history and marker." in result.methods()


def test_where_the_classes_separate_firths_odds_ratio_adds_a_half_to_each_cell():
    exposed = np.repeat([1, 1, 0], [6, 3, 11])
    is_event = np.repeat([True, False, False], [6, 3, 11])
    fit = unpenalised(np.column_stack([np.ones(20), exposed]), is_event)
    assert fit.is_firth
    assert np.exp(fit.terms[1]) == pytest.approx(6.5 * 11.5 / (3.5 * 0.5), rel=1e-4)


def test_the_participants_are_those_of_pandas():
    table = TABLE.assign(age=TABLE["age"].mask(TABLE.index < 7))
    result = smalln.assess(table[:200], predict=table[200:], classifiers="logistic")
    age = result.participants[0]
    for label, own in table[:200].groupby("outcome")["age"]:
        summary = age.classes[str(label)]
        assert [summary.mean, summary.deviation] == pytest.approx([own.mean(), own.std()])
        assert summary.missing == own.isna().sum()
    assert age.new_rows.mean == pytest.approx(table["age"][200:].mean())
    assert f"features was {result.fitted.penalty:.3g}" in result.methods()


def test_a_threshold_sets_the_decisions_and_the_net_benefit():
    result = smalln.assess(TABLE, threshold=0.1, classifiers=["plain_logistic", "svm"])
    scores = result.scores()
    is_treated = scores["probability_1"] >= 0.1
    is_event = scores["observed"] == 1
    measures = result.headline.measures
    assert measures["sensitivity"].estimate == pytest.approx(is_treated[is_event].mean())
    benefit = (is_treated & is_event).mean() - (is_treated & ~is_event).mean() / 9
    assert measures["net_benefit"].estimate == pytest.approx(benefit)
    new = TABLE.drop(columns="outcome")
    assert (result.model().predict(new) == (result.model().predict_proba(new)[:, 1] >= 0.1)).all()
    assert "svm. It gives no probabilities" in text_of(result)


def test_the_default_answer_has_no_part_that_was_not_asked_for():
    text = str(smalln.assess(TABLE, classifiers="regularised"))
    assert [word for word in ("net benefit", "expected", "subgroup", "site") if word in text] == []


def test_where_almost_no_case_is_found_the_auc_leads():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(400, 3))
    text = text_of(smalln.assess(X, (rng.random(400) < expit(X[:, 0] / 2 - 2.4)) * 1, **PLAIN))
    assert "What is the true AUC?" in text
    assert "finds almost no cases" in text


def test_null_genes_cost_a_baseline_little_and_are_said_to_add_nothing():
    options = {"baseline": ["age", "psa"], "select": [2, 20], **PLAIN}
    results = [smalln.assess(genes(seed), **options) for seed in range(5)]
    assert np.mean([each.added_value.differences["auc"].estimate for each in results]) > -0.03
    for result in results:
        assert (result.recommended, result.measure) == ("logistic", "auc")
        assert (result.signal, result.added_value.gain) == (True, False)
        assert "add nothing" in text_of(result)


def test_a_true_gain_is_found_and_both_arms_can_be_checked():
    table = genes(0, rows=160, effect=2.5)
    result = smalln.assess(table, baseline=["age", "psa"], select=[1, 5], classifiers="logistic")
    assert (result.added_value.gain, result.selection.features[0].name) == (True, "g0")
    X = table.drop(columns="outcome")
    y = table["outcome"]

    def mean_auc(model, columns):
        aucs = []
        for train, test in result.splits():
            fitted = clone(model).fit(X.loc[train, columns], y[train])
            aucs.append(roc_auc_score(y[test], fitted.decision_function(X.loc[test, columns])))
        return pytest.approx(np.mean(aucs), abs=0.002)

    added = result.added_value
    peer = LogisticRegression(alpha=1e-9, tol=1e-9)
    assert added.baseline.measures["auc"].estimate == mean_auc(peer, ["age", "psa"])
    assert added.with_rest.measures["auc"].estimate == mean_auc(result.model(), X.columns)


@pytest.mark.parametrize("count", [2, 4])
def test_each_site_is_judged_by_a_fit_on_the_others(count):
    X = TABLE[["age", "marker"]]
    y = TABLE["outcome"]
    centre = np.arange(300) % count
    result = smalln.assess(X.assign(centre=centre), y, site="centre", **PLAIN)
    assert result.features == 2
    for name, site in result.sites.items():
        own = centre == int(name)
        peer = LogisticRegression(alpha=1e-9, tol=1e-9, max_iter=1000).fit(X[~own], y[~own])
        risks = peer.predict_proba(X[own])[:, 1]
        assert (site.rows, site.events) == (own.sum(), y[own].sum())
        assert site.measures["auc"].estimate == pytest.approx(roc_auc_score(y[own], risks), 1e-3)
        ratio = y[own].sum() / risks.sum()
        assert site.measures["observed_expected"].estimate == pytest.approx(ratio, 1e-3)


def test_a_site_with_more_events_than_expected_is_remarked_on():
    is_ill = TABLE["outcome"] == 1
    centre = np.where(TABLE.index % 5 < np.where(is_ill, 3, 1), "west", "east")
    result = smalln.assess(TABLE.assign(centre=centre), site="centre", **PLAIN)
    assert "For 'west' the risks are too low" in text_of(result)


def test_subgroups_have_their_own_held_out_scores_and_the_json_opens_again():
    result = smalln.assess(TABLE, by="family_history", threshold=0.2, baseline="age", **PLAIN)
    scores = result.scores()
    squares = (scores["probability_1"] - scores["observed"]) ** 2
    briers = squares.groupby(TABLE["family_history"][scores["row"]].to_numpy()).mean()
    for name, subgroup in result.subgroups.items():
        assert subgroup.measures["brier"].estimate == pytest.approx(briers[name])
    stored = result.to_dict()
    assert type(result)(**vars(from_dict(stored))).to_dict() == stored
    assert "Decision curve" in result.to_html()


def test_a_batch_that_predicts_the_class_is_found_and_only_its_own_pairs_count():
    table = plates(0.89)
    result = smalln.assess(table, classifiers="regularised")
    assert (result.features, result.measure, result.signal) == (40, "auc", False)
    assert result.batch.auc_across_batches.estimate > 0.8
    scores = result.scores().assign(plate=lambda frame: table["plate"][frame["row"]].to_numpy())
    pairs = scores.query("observed == 1").merge(
        scores.query("observed == 0"), on=["repeat", "fold", "plate"]
    )
    measures = result.headline.measures
    assert measures["auc"].estimate == pytest.approx((pairs["score_x"] > pairs["score_y"]).mean())
    assert (measures["auc"].confounded, measures["error"].confounded) == (False, True)
    assert smalln.assess(plates(0.8, effect=1.5), classifiers="regularised").signal


def test_genes_that_show_only_the_batch_add_nothing_to_a_baseline():
    table = plates(0.85).assign(age=np.random.default_rng(1).normal(size=102))
    added = smalln.assess(
        table, label="outcome", baseline="age", classifiers="logistic"
    ).added_value
    assert added.differences["brier"].interval[1] < 0
    assert not added.gain


def test_harmless_batches_change_no_figure():
    table = plates(0.5, effect=0.8)
    result = smalln.assess(table, classifiers="regularised")
    without = smalln.assess(table.drop(columns="plate"), classifiers="regularised")
    assert (result.batch.verdict, result.classifiers) == ("harmless", without.classifiers)


def test_a_batch_that_is_the_class_is_said_to_be():
    result = smalln.assess(plates(1), classifiers="regularised")
    assert not result.signal
    assert "cannot tell them apart" in text_of(result)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"baseline": ["age", "marker", "family_history"]}, "names every feature"),
        ({"baseline": "agee"}, "Did you mean 'age'"),
        ({"baseline": "age", "primary": "svm"}, "both arms are alike"),
        ({"threshold": 10}, "write 0.1"),
        ({"threshold": 0.1, "sensitivity": 0.9}, "not both"),
        ({"by": "marker"}, "into bands"),
        ({"label": "marker"}, "continuous outcome"),
    ],
)
def test_a_question_that_cannot_be_asked_is_refused_by_its_cause(options, message):
    with pytest.raises(ValueError, match=message):
        smalln.assess(TABLE, **options)
