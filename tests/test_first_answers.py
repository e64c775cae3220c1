"""A new user's first commands, which must be free of warnings on every platform and version."""

import json

import pytest
from samples import COHORT
from sklearn.datasets import load_wine

from smalln import assess
from smalln.cli import main

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def printed(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def output_of(*arguments):
        assert main(arguments) == 0
        out, err = capsys.readouterr()
        assert err == ""
        return out

    return output_of


def test_the_example_is_assessed_and_its_page_says_how(printed, tmp_path):
    text = printed("assess", "--example", "--html", "page.html", "--threads", "1")
    assert text.startswith("72 rows (48 'benign' and 24 'malignant') and 30 features.")
    assert "<pre>smalln assess --example --html" in (tmp_path / "page.html").read_text("utf-8")


def test_three_classes_are_assessed_with_selection():
    X, y = load_wine(return_X_y=True)
    result = assess(X[::4], y[::4], classifiers="logistic,lasso,svm", select=[3, 6], threads=1)
    assert result.headline.measures["error"].estimate < 0.2


def test_a_size_is_planned(printed):
    options = ["--auc", "0.85", "--prevalence", "0.2", "--predictors", "3", "--json"]
    assert 100 < json.loads(printed("plan", *options))["rows"] < 400


def test_risks_are_validated(printed):
    options = ["--label", "outcome", "--risk", "risk_a", "--html", "page.html"]
    assert "calibration slope" in printed("validate", str(COHORT), *options)
