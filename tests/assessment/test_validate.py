"""Given risks: the reference cohort's values, peers, and the three ways to ask."""

import base64
import json
import re

import numpy as np
import pandas as pd
import pytest
from running import make
from samples import COHORT, said
from scipy.special import expit, logit
from sklearn.metrics import roc_auc_score

import smalln
from smalln.cli import main

TABLE = pd.read_csv(COHORT)
Y = TABLE["outcome"]


@pytest.fixture(scope="module")
def both():
    return smalln.validate(COHORT, label="outcome", risk=["risk_a", "risk_b"], threshold=0.1)


@pytest.mark.parametrize(
    ("column", "values", "slope", "benefits"),
    [
        ("risk_a", [0.7660, 0.1739, 0.6464, -0.9428], 0.5765, [0.1433, 0.0917, 0.0419]),
        ("risk_b", [0.6650, 0.1609, 0.9173, -0.1187], 0.9638, [0.1322, 0.0600, 0.0290]),
    ],
)
def test_the_measures_are_the_reference_ones(both, column, values, slope, benefits):
    risk = both.risks[column]
    names = ["auc", "brier", "observed_expected", "calibration_intercept"]
    assert [risk.measures[name].estimate for name in names] == pytest.approx(values, abs=1e-4)
    assert risk.measures["calibration_slope"].estimate == pytest.approx(slope, abs=0.02)  # Firth's
    curve = pd.DataFrame(dict(list(vars(risk.decision_curve).items())[:5])).set_index("threshold")
    curve = curve.loc[[0.1, 0.2, 0.3]]
    assert curve["net_benefit"].tolist() == pytest.approx(benefits, abs=1e-4)
    assert curve["treat_all"].tolist() == pytest.approx([0.1296, 0.0208, -0.1190], abs=1e-4)


def test_columns_are_compared_by_delongs_variance(both):
    low, high = both.comparisons[0].differences["auc"].interval
    assert [(low + high) / 2, (high - low) / 3.92] == pytest.approx([0.1009, 0.0368], abs=1e-4)
    text = " ".join(str(both).split())
    assert "'risk_a' ranks the cases better" in text
    assert "too extreme" in text
    assert "65 events where 101 were expected" in text


def test_the_net_benefit_follows_the_priors():
    result = smalln.validate(Y, TABLE["risk_a"], threshold=0.1, priors={1: 0.05})
    is_treated = TABLE["risk_a"] >= 0.1
    expected = 0.05 * is_treated[Y == 1].mean() - 0.95 * is_treated[Y == 0].mean() / 9
    assert result.measures["net_benefit"].estimate == pytest.approx(expected)


def test_a_reversed_score_is_reported_as_it_stands_and_has_no_calibration():
    score = -10 * logit(TABLE["risk_a"])
    result = smalln.validate(Y, score)
    assert set(result.measures) == {"auc"}
    assert result.measures["auc"].estimate == pytest.approx(roc_auc_score(Y, score))
    assert "runs the wrong way" in result.warnings[0]
    cut = smalln.validate(Y, -score, threshold=-10).measures["sensitivity"].estimate
    assert cut == pytest.approx(np.mean(-score[Y == 1] >= -10))


def test_subgroups_and_sites_are_their_own_rows():
    wards = np.array(["a", "b", "c"])[np.arange(300) % 3]
    result = smalln.validate(Y, TABLE["risk_a"], by=wards, site=wards)
    aucs = [roc_auc_score(Y[wards == ward], TABLE["risk_a"][wards == ward]) for ward in "abc"]
    for parts in (result.subgroups, result.sites):
        assert [part.measures["auc"].estimate for part in parts.values()] == pytest.approx(aucs)
    assert result.across_sites.measures["auc"].estimate == pytest.approx(np.mean(aucs), abs=0.01)
    assert "<img" in result.to_html()


def test_the_page_holds_its_json():
    result = smalln.validate(Y, TABLE["risk_a"])
    [held] = re.findall(r'"validation.json" href="[^,]+,([^"]+)', result.to_html())
    assert json.loads(base64.b64decode(held)) == result.to_dict()


def test_rows_without_a_risk_are_left_out_and_never_filled_in():
    risks = TABLE["risk_a"].mask(np.arange(300) < 20)
    result = smalln.validate(Y, risks)
    assert result.measures == smalln.validate(Y[20:], risks[20:]).measures
    assert "20 of the 300 rows" in said(result.warnings)[0]


def test_the_rows_needed_are_those_of_plan(both):
    plan = smalln.plan(purpose="validate", auc=0.77, prevalence=0.217).to_dict()
    assert f"{both.precision.rows}" in json.dumps(plan)
    assert both.precision.rows > both.precision.criteria["auc"]


def test_a_fixed_models_new_rows_get_the_same_figures():
    features = TABLE[["age", "marker", "outcome"]]
    result = smalln.assess(features[:150], classifiers="logistic", predict=features[150:])
    given = smalln.validate(Y[150:], result.predictions()["probability_1"])
    for name, figure in given.measures.items():
        ours = result.validation.measures[name]
        assert [ours.estimate, *ours.interval] == pytest.approx([figure.estimate, *figure.interval])


def test_the_command_the_function_and_the_pipeline_agree(both, tmp_path, capsys):
    flags = ["--label", "outcome", "--risk", "risk_a,risk_b", "--threshold", "0.1", "--json"]
    assert main(["validate", str(COHORT), *flags, "--html", str(tmp_path / "page.html")]) == 0
    printed = json.loads(capsys.readouterr().out)
    entry = {"path": str(COHORT), "label": "outcome", "risk": list(both.risks), "threshold": 0.1}
    config = {"datasets": [entry], "run": [], "experiments": [], "plans": []}
    [stored] = make(tmp_path, config, "results/datasets/cohort/validation.json")
    for part in ("format", "rows", "measures", "decision_curve", "comparisons"):
        assert printed[part] == stored[part] == json.loads(json.dumps(both.to_dict()))[part]
    make(tmp_path, config, "reports/index.html", "reports/datasets/cohort.html", read=False)
    for page in ("page.html", "reports/index.html", "reports/datasets/cohort.html"):
        assert "65 events where 101 were expected" in (tmp_path / page).read_text()


@pytest.mark.parametrize(
    ("y", "risk", "message"),
    [
        (TABLE["marker"], TABLE["risk_a"], "continuous outcome"),
        (Y, np.column_stack([1 - TABLE["risk_a"], TABLE["risk_a"]]), "a column for each class"),
        (Y, TABLE["family_history"].map({"yes": "A", "no": "Z"}), "must hold numbers"),
        (Y.map({0: "left", 1: "right"}), expit(TABLE["marker"]), "Of which class"),
        (Y[:50], TABLE["risk_a"], "300 rows"),
    ],
)
def test_what_cannot_be_validated_is_refused_by_its_cause(y, risk, message):
    with pytest.raises(ValueError, match=message):
        smalln.validate(y, risk)
