"""Experiments through the workflow's rules, in this process."""

import re
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
import yaml
from running import make, planned
from samples import ROOT, blobs
from scipy.stats import norm

from smalln.experiments.design import Design
from smalln.experiments.figures import figures_of
from smalln.pipeline.config import checked, completed
from smalln.pipeline.experiments import Experiments

OWN = """
import numpy as np
from smalln.populations import spherical

def shifted(label, size, rng, gap):
    return rng.normal(gap * label, 1, (size, 1))

class Three:
    priors = [0.5, 0.25, 0.25]
    def draw(self, label, size, rng):
        return shifted(label, size, rng, 50)

def model(dim):
    return spherical(2, dim)

def wrong(model, X, y, times):
    return times * np.mean(model.predict(X) != y)

def constant(estimator, X, y, rng):
    return 0.25
"""


def summary_of(folder, **entry):
    entry = {"name": "e", "replicates": 4} | entry
    return make(
        folder, {"experiments": [entry]}, f"results/experiments/{entry['name']}/summary.csv"
    )[0]


def test_populations_of_the_users_own(tmp_path):
    (tmp_path / "code").mkdir()
    (tmp_path / "code" / "own_models.py").write_text(OWN)
    pd.DataFrame([[1, 0.5], [0.5, 1]], list("ab"), list("ab")).to_csv(tmp_path / "matrix.csv")
    populations = [
        {"function": "code/own_models.py:shifted", "params": {"gap": 2}},
        {"class": "code/own_models.py:Three"},
        {"function": "code/own_models.py:model", "params": {"dim": 1}},
        {"model": "gaussian", "delta": 2, "covariance": "matrix.csv"},
    ]
    found = summary_of(tmp_path, population=populations, classifiers=["fisher"], n_per_class=300)
    assert found["mean"].tolist() == pytest.approx(norm.cdf([-1, -25, -1, -1]), abs=0.012)
    assert found["method"].tolist() == ["test set", "test set", "exact", "exact"]


def test_a_table_is_tested_on_its_other_rows(tmp_path):
    X, y = blobs([40, 40], 3, 0)
    X[0, 0] = np.nan
    pd.DataFrame(X).add_prefix("x").assign(kind=y).to_csv(tmp_path / "t.csv", index=False)
    nearest = {"class": "sklearn.neighbors.KNeighborsClassifier", "params": {"n_neighbors": 1}}
    entry = {"population": {"path": "t.csv", "label": "kind"}, "classifiers": [nearest, "fisher"]}
    found = summary_of(tmp_path, **entry, n_per_class=30, replicates=20)
    assert found["mean"].tolist() == pytest.approx([0.5, 0.5], abs=0.1)  # 0.12 with its own rows
    errors = pd.read_csv(tmp_path / "results/experiments/e/replicates.csv")["true"]
    assert (errors * 20).tolist() == pytest.approx((errors * 20).round().tolist())
    with pytest.raises(SystemExit, match="38 leaves too few of a class's 40 rows"):
        summary_of(tmp_path, **entry, n_per_class=38, name="f")


def test_the_page_is_the_users_alone_and_their_text_stays_text(tmp_path):
    name = "<b>$x^$</b> =1"
    entry = {"name": "e", "population": {"model": "gaussian", "delta": 2, "dim": 30}, "aim": name}
    entry |= {"classifiers": ["fisher", {"name": name, "class": "sklearn.svm.SVC"}]}
    entry |= {"n_per_class": [8, 20], "replicates": 3, "estimates": ["training"], "test_size": 20}
    report = {"title": "A <i>title", "authors": ["Ö. One", "Two"], "abstract": "First.\n\nSecond."}
    config = {"run": [], "report": report, "experiments": [entry]}
    page = make(tmp_path, config, "reports/index.html")[0].decode()
    for words in [">A &lt;i&gt;title", "Ö. One, Two", "failed in 3 of 6", "Estimands", "Paired"]:
        assert words in page
    assert not re.findall(r"<b>\$|Calculator|breast|\bnan\b", re.sub(r'base64,[^"]*', "", page))


def test_an_experiment_without_an_aim_prints_no_none(tmp_path):
    entry = {"name": "e", "population": {"model": "gaussian", "delta": 2, "dim": 3}}
    entry |= {"classifiers": ["fisher", "euclidean"], "n_per_class": [8, 20], "replicates": 3}
    [page] = make(tmp_path, {"run": [], "experiments": [entry]}, "reports/index.html")
    assert not re.findall(r"\bNone\b", re.sub(r'base64,[^"]*', "", page.decode()))


def test_a_measure_and_an_estimate_of_the_users_own(tmp_path):
    (tmp_path / "own_ways.py").write_text(OWN)
    measure = {"function": "own_ways.wrong", "params": {"times": 2}, "better": "lower"}
    entry = {"population": {"model": "gaussian", "delta": 2, "dim": 2}, "classifiers": "fisher"}
    entry |= {"measures": ["error", measure], "estimates": [{"function": "own_ways.constant"}]}
    error, doubled = summary_of(tmp_path, **entry, n_per_class=20, test_size=5000)["mean"]
    assert doubled == pytest.approx(2 * error, abs=0.01)
    [row] = pd.read_csv(tmp_path / "results/experiments/e/estimates.csv").itertuples()
    assert (row.estimate, row.bias) == ("constant", pytest.approx(0.25 - error))


ENTRY = {
    "name": "e",
    "population": {"model": "gaussian", "delta": 2, "dim": [2, 4, 8]},
    "classifiers": ["fisher", "knn"],
    "n_per_class": [10, 20],
    "estimates": ["training", "cross_validation", "assess"],
}


def fit_jobs(entry):
    """By their files, all that they are told."""

    class Wildcards(SimpleNamespace):
        def get(self, name):
            return getattr(self, name, None)

    experiments = Experiments(checked(completed({"experiments": [entry]})))
    names = [path.rpartition("/")[2] for path in experiments.blocks(Wildcards(experiment="e"))]
    parts = {name: name.split(".") for name in names}
    return {
        name: experiments.fit_call(Wildcards(experiment="e", cell=cell, block=block))
        for name, (cell, block, _) in parts.items()
    }


@pytest.mark.parametrize(
    "change",
    [{"estimates": ["assess"]}, {"estimates": []}, {"level": 0.8}, {"figures": [{"x": "dim"}]}],
)
def test_some_changes_fit_nothing_again(change):
    before = fit_jobs(ENTRY)
    after = fit_jobs(ENTRY | change)
    assert after == {name: before[name] for name in after}


def test_a_figure_gives_every_axis_a_place():
    curves = figures_of(Design(ENTRY))["curves"]
    assert (curves.x, curves.colour, curves.panels) == (
        "dim",
        ["classifier"],
        ["n_per_class", "measure"],
    )
    [own] = figures_of(Design(ENTRY | {"figures": [{"y": "bias", "panels": "estimate"}]})).values()
    assert (own.x, own.colour) == ("dim", ["classifier", "n_per_class"])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"classifiers": ["fishr"]}, "Did you mean 'fisher'"),
        ({"measures": ["eror"]}, "Did you mean 'error'"),
        ({"estimates": [{"name": "training", "folds": 3}]}, "no setting `folds`"),
        ({"figures": [{"x": "features"}]}, "'features' is no axis"),
        ({"figures": [{"y": "variance"}]}, "'variance' is not allowed"),
        ({"optimum": "delta"}, "'delta' is no axis"),
    ],
)
def test_a_slip_is_refused_before_any_job(change, message):
    with pytest.raises(ValueError, match=message):
        checked(completed({"experiments": [ENTRY | change]}))


@pytest.mark.parametrize("path", sorted((ROOT / "examples").glob("*_*.yaml")), ids=lambda p: p.stem)
def test_a_published_design_is_short_and_plans_its_jobs(path, tmp_path):
    assert len(path.read_text().splitlines()) <= 40
    outputs = [
        name for names, _ in planned(tmp_path, yaml.safe_load(path.read_text())) for name in names
    ]
    assert "reports/index.html" in outputs
    assert [name for name in outputs if name.startswith(("results/datasets", "results/fit"))] == []
