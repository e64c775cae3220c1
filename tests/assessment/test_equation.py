"""What is printed of the fitted model is enough to recompute it, and reveals no sample."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale

import smalln

pytestmark = pytest.mark.usefixtures("few_splits")


def simulate_patients():
    rng = np.random.default_rng(0)
    latent = rng.normal(size=(150, 5))
    frame = pd.DataFrame(
        {
            "bili": np.exp(latent[:, 0]).round(3),
            "count": np.maximum(np.exp(latent[:, 1]) - 0.5, 0).round(2),
            "change": 30 * latent[:, 2],
            "male": (latent[:, 3] > 0).astype(int),
            "year": (2015 + 2 * latent[:, 4]).round(),
        }
    )
    frame.loc[:9, "bili"] = np.nan
    return frame, (rng.random(150) < expit(latent.sum(axis=1))).astype(int)


X, Y = simulate_patients()


def assess(classifier, features=X, **options):
    return smalln.assess(features, Y, classifiers=classifier, threads=1, **options)


def compute_printed_risks(text):
    """Apply the printed table to `X`, with no other knowledge of the model."""
    block = text.partition("fitted on all the rows\n")[2].partition("\n\n")[0]
    note = " ".join(block.split())
    replacements = dict(re.findall(r"In log\((\w+)\), 0 is replaced by ([\d.]+\d)", note))
    functions = {"log": np.log, "asinh": np.arcsinh}
    columns = {name: X[name].replace(0, float(replacements.get(name, 0))) for name in X}
    _, (_, intercept), *rows = (re.split(r"\s{2,}", line.strip()) for line in block.splitlines())
    score = float(intercept)
    for term, coefficient, mean in (row for row in rows if len(row) == 3):
        score += float(coefficient) * eval(term, functions, columns).fillna(float(mean))
    return expit(score)


@pytest.mark.parametrize("classifier", ["regularised", "plain_logistic", "lasso"])
@pytest.mark.parametrize("options", [{}, {"transform": "log"}, {"transform": "log", "select": 4}])
def test_the_printed_equation_gives_the_models_risks(classifier, options):
    result = assess(classifier, **options)
    expected = result.model().predict_proba(X)[:, 1]
    actual = compute_printed_risks(result.to_text(details=True))
    assert actual.tolist() == pytest.approx(expected, abs=2e-3)


def test_odds_ratios_and_a_trees_questions_name_the_transformed_features():
    ratios = assess("plain_logistic", transform="log").odds_ratios.terms
    names = [re.sub(r"\d.*", "", term.feature) for term in ratios]
    assert names == ["log(bili)", "log(count)", "asinh(change / ", "male", "log(year)"]
    frame = pd.DataFrame({"male": Y ^ (np.arange(150) < 9), "bili": X["bili"]})
    assert assess("optimal_tree", frame, transform="log").tree[0].startswith("If 'male' is below")


def test_a_rank_model_has_no_equation_and_says_why():
    result = assess("plain_logistic", transform="rank")
    assert (result.fitted.terms, result.fitted.intercepts) == (None, None)
    for text in (" ".join(result.to_text(details=True).split()), result.to_html()):
        assert "No equation is given" in text
        assert "classifier, fitted on all the rows" not in text
    assert result.odds_ratios.terms[0].feature == "rank(bili)"


@pytest.mark.parametrize(
    ("classifier", "l1_ratio", "objective"),
    [("logistic", 0, "half the sum of the squared"), ("lasso", 1, "the sum of the absolute")],
)
def test_the_printed_penalty_and_its_scale_give_the_coefficients(classifier, l1_ratio, objective):
    complete = X.drop(columns="bili")
    result = assess(classifier, complete)
    penalty = re.search(rf"was ([\d.]+), which multiplies {objective}", result.methods())[1]
    peer = LogisticRegression(alpha=float(penalty), l1_ratio=l1_ratio, solver="saga", tol=1e-8)
    expected = peer.fit(scale(complete), Y).coef_[0]
    actual = [term.coefficients["1"] * term.deviation for term in result.fitted.terms]
    assert actual == pytest.approx(expected[expected != 0], abs=2e-3)
    assert ("corrected AIC" in result.methods()) == (classifier == "lasso")


def test_no_summary_reveals_under_five_values():
    events, others = np.flatnonzero(Y == 1), np.flatnonzero(Y == 0)
    frame = X.assign(pair=np.nan, lopsided=np.nan)
    frame.loc[[events[0], others[0]], "pair"] = [3.25, 8.5]
    frame.loc[[*events[:6], others[1]], "lopsided"] = np.arange(7.0)
    result = assess("regularised", frame, keep=["pair", "lopsided"])
    terms = {term.feature: term for term in result.fitted.terms}
    assert (terms["pair"].mean, terms["pair"].deviation) == (None, None)
    assert "5.875" not in result.to_text(details=True) + str(result.to_dict())
    # The overall mean and that of one class would give the other class's single value.
    assert terms["lopsided"].mean == pytest.approx(3)
    assert [summary.mean for summary in result.participants[-1].classes.values()] == [None, None]
