"""`plan`, against published sizes and against scikit-learn on new rows."""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from running import make
from samples import ROOT, blobs, read_r_values
from scipy.special import expit
from scipy.stats import kstest, norm, t
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

import smalln
from smalln.cli import main
from smalln.planning import development, signature
from smalln.planning.cohort import Cohort, _normal
from smalln.planning.logistic import fitted
from smalln.planning.request import request_of
from smalln.planning.search import Simulation, mean_below

RILEY = pd.read_csv(ROOT / "tests" / "reference" / "planning" / "riley.csv")  # from pmsampsize
USUAL = {"auc": 0.85, "prevalence": 0.2, "predictors": 10}


@pytest.fixture
def few_replicates(monkeypatch):
    monkeypatch.setattr(development, "_REPLICATES", (200, 200))
    monkeypatch.setattr(signature, "_REPLICATES", (200, 200))


@pytest.mark.parametrize("row", RILEY.to_dict("records"))
def test_rileys_criteria(row):
    name = {"csrsquared": "r2", "nagrsquared": "nagelkerke", "cstatistic": "auc"}[row["given"]]
    given = {name: row["value"], "prevalence": row["prevalence"], "slope": row["shrinkage"]}
    found = smalln.plan(**given, predictors=row["parameters"], simulate=False)
    sizes = [*found.to_dict()["details"]["riley"].values(), found.rows]
    tolerance = 0 if name == "r2" else 0.006  # pmsampsize simulates or rounds the R squared
    assert sizes == pytest.approx([row[n] for n in ("n1", "n2", "n3", "n")], rel=tolerance)
    assert name != "auc" or found.rows == row["n_by_quadrature"]


def test_pavlous_sizes():
    found = smalln.plan(**USUAL, slope=0.9, slope_range=(0.85, 1.15)).to_dict()
    assert found["criteria"] == pytest.approx(
        {"riley": 307, "slope": 535, "slope_range": 701}, rel=0.03
    )
    assert (found["binding"], found["rows"]) == ("slope_range", found["criteria"]["slope_range"])
    [there] = [point for point in found["curve"] if point["rows"] == 307]
    assert there["calibration_slope"] == pytest.approx(0.835, abs=0.015)
    assert there["auc"] == pytest.approx(0.835, abs=0.001)
    assert found["lower_auc"]["rows"] > found["rows"]


def test_the_sizes_for_a_validation():
    """Those of pmvalsampsize's tests, where the second is simulated."""
    given = {"auc": 0.8, "prevalence": 0.018, "logit_mean": -5, "logit_sd": 2.5, "oe_width": 1}
    found = smalln.plan(**given, sensitivity=0.9, specificity=0.6, specificity_width=0.05).criteria
    assert (found["oe"], found["auc"], found["slope"]) == (905, 4252, pytest.approx(4500, rel=0.03))
    assert found["sensitivity"] == np.ceil(0.9 * 0.1 / 0.018 * (3.92 / 0.1) ** 2)
    assert found["specificity"] == np.ceil(0.6 * 0.4 / 0.982 * (3.92 / 0.05) ** 2)


@pytest.mark.parametrize(
    "more", [{}, {"correlation": 0.5, "noise": 2}, {"binary": 4, "correlation": 0.3}]
)
def test_a_models_true_values_agree_with_many_new_rows(more):
    cohort, rng = Cohort(request_of(USUAL | {"predictors": 6} | more)), np.random.default_rng(0)
    X = cohort._predictors(1, 400_000, rng)[0].T.astype(float)
    logits = cohort._truth[0] + X @ cohort._truth[1:]
    y = rng.random(len(X)) < expit(logits)
    assert (y.mean(), roc_auc_score(y, logits)) == pytest.approx((0.2, 0.85), abs=0.004)
    peer = LogisticRegression(alpha=0, tol=1e-10).fit(X[:150], y[:150])
    rows = np.vstack([np.ones(150), X[:150].T])[None]
    model, separated = fitted(rows, 1.0 * y[None, :150], cohort._truth)
    assert model[0] == pytest.approx([*peer.intercept_, *peer.coef_[0]], abs=1e-4)
    scores = peer.decision_function(X)
    slope = LogisticRegression(alpha=0).fit(scores[:, None], y).coef_[0, 0]
    judged = cohort._on_people if "binary" in more else cohort._by_quadrature
    assert np.ravel(judged(model))[1:] == pytest.approx(
        [roc_auc_score(y, scores), 1 - peer.score(X, y)], abs=0.005
    )
    assert (judged(model)[0][0], separated[0]) == (pytest.approx(slope, rel=0.03), False)


def test_the_ridge_fit_is_a_fixed_point_of_schalls_iteration():
    X, y = blobs([40, 40], 5, 1.5)
    rows = np.vstack([np.ones(80), X.T])
    model = fitted(rows[None], 1.0 * y[None], np.full(6, 0.3), ridge=True)[0][0]
    risks = expit(model @ rows)
    penalty = (X.T @ (y - risks) / model[1:]).mean()
    peer = LogisticRegression(alpha=penalty, tol=1e-10).fit(X, y)
    assert model[1:] == pytest.approx(peer.coef_[0], abs=1e-3)
    curvature = rows * risks * (1 - risks) @ rows.T
    degrees = np.trace(np.linalg.solve(curvature + np.diag([0] + [penalty] * 5), curvature)) - 1
    assert penalty == pytest.approx(degrees / (model[1:] ** 2).sum(), rel=0.02)


@pytest.mark.usefixtures("few_replicates")
def test_separated_samples_are_counted_and_a_seed_repeats():
    found = smalln.plan(**USUAL, rows=30).to_dict()
    assert (found["rows"], found["at"][0]["separated"] > 0.5) == (30, True)
    assert "separated" in found["warnings"][0]
    assert smalln.plan(**USUAL, rows=30).to_dict() == found
    assert smalln.plan(**USUAL, rows=30, seed=1).criteria != found["criteria"]


def test_the_search_finds_a_known_size_with_an_honest_standard_error():
    def run(rows, count, rng):
        return {"loss": rng.normal(10 / rows, 0.02, count)}

    simulations = (Simulation(run, lambda _: 2000, 10, 10**5, seed, "") for seed in range(200))
    sizes = [each.least_size("", mean_below("loss", 0.025), 50) for each in simulations]
    rows = np.array([size.rows for size in sizes])
    assert rows.mean() == pytest.approx(400, rel=0.01)
    assert rows.std() == pytest.approx(np.mean([size.std_error for size in sizes]), rel=0.25)


@pytest.mark.usefixtures("few_replicates")
def test_a_signature_against_the_formula_as_published_and_whole_samples():
    found = smalln.plan(predictors=300, informative=5, effect=1, error_margin=0.08).to_dict()

    def accuracy(n):
        levels = np.geomspace(1e-8, 1, 5000)
        power = t.cdf(0.5 * np.sqrt(n) + t.ppf(levels / 2, n - 2), n - 2)
        return norm.cdf(0.5 * 5 * power / np.sqrt(5 * power + levels * 295)).max()

    size, aim = found["criteria"]["formula"], norm.cdf(0.5 * np.sqrt(5)) - 0.08
    assert accuracy(size - 1) < aim <= accuracy(size)
    rng, errors, [at] = np.random.default_rng(0), [], found["at"]
    true, y = 1.0 * (np.arange(300) < 5), np.arange(at["rows"]) % 2
    for _ in range(300):
        X = rng.normal(size=(len(y), 300)) + np.outer(y, true)
        means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
        gaps, variances = means[1] - means[0], (X - means[y]).var(axis=0)
        w = gaps / variances * ((-(gaps**2) / variances).argsort().argsort() < at["kept"])
        margins = np.array([means.mean(axis=0), true - means.mean(axis=0)]) @ w
        errors.append(norm.cdf(-margins / np.linalg.norm(w)).mean())
    assert at["error"] == pytest.approx(np.mean(errors), abs=0.02)


def test_classifiers_by_formula_and_by_simulation():
    given = {"distance": 2.56, "predictors": 8, "target_error": 0.13}
    found = smalln.plan(**given, classifiers="fisher,regularised,quadratic").to_dict()
    each = smalln.required_sample_size("fisher", target_error=0.13, delta=2.56, dim=8)
    assert found["criteria"]["fisher"] == 2 * each
    assert [size["simulated"] for size in found["sizes"].values()] == [False, True, False]
    assert found["rows"] == found["criteria"]["regularised"] < 2 * each
    [at] = smalln.plan(**given, classifiers=["fisher"], rows=40).to_dict()["at"]
    assert at["error"] == pytest.approx(
        smalln.expected_error("fisher", delta=2.56, dim=8, n_per_class=20)
    )


@pytest.mark.parametrize("name", ["r2", "nagelkerke", "error", "distance"])
def test_every_way_to_give_the_strength_agrees(name):
    usual = smalln.plan(**USUAL, simulate=False).to_dict()
    values = usual["details"] | usual["best"] | {"distance": np.sqrt(2) * norm.ppf(0.85)}
    found = smalln.plan(**USUAL | {"auc": None, name: values[name]}, simulate=False).to_dict()
    assert (found["rows"], found["best"]["auc"]) == (307, pytest.approx(0.85, abs=0.006))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ("--auc 0.4", "--auc must lie between 0.5 and 1.*no better than chance"),
        ("--prevalence 20", "for 20%, write 0.2"),
        ("--predictors 2.5", "whole number"),
        ("--r2 0.2", "just one of --auc, --r2"),
        ("--slope 1", "--slope must lie"),
        ("--slope-range 1.1,0.9", "two ends around 1"),
        ("--noise 10", "--noise must be below"),
        ("--auc-width 0.1", "--predictors is for the --purpose develop"),
        ("--predictors 5000 --slope 0.9", "at most 200 --predictors.*give --no-simulate"),
        ("--rows 1e9", "from 10 to 10,000,000"),
        ("--classifiers fisher --target-error 0.1", "the best possible is 0.1"),
        ("--classifiers fischer", "Did you mean 'fisher'"),
        ("--auc 0.99 --predictors 1 --binary 1", "cannot have that --auc"),
    ],
)
def test_an_impossible_plan_gets_one_sentence(changes, message, capsys):
    assert main(shlex.split(f"plan --auc 0.85 --prevalence 0.2 --predictors 10 {changes}")) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert re.search(message, line)


@pytest.mark.usefixtures("few_replicates")
def test_the_command_the_function_and_the_pipeline_agree(tmp_path, capsys):
    plans = [
        USUAL | {"predictors": 3, "penalty": "ridge", "error_margin": 0.01},
        USUAL | {"predictors": 500},
        {"auc": 0.8, "prevalence": 0.3, "purpose": "validate", "rows": 200},
        {"predictors": 100, "informative": 4, "auc": 0.9},
        USUAL | {"classifiers": ["fisher", "euclidean"], "rows": 50},
    ]
    files = [f"results/plans/plan{n}/plan.json" for n in range(1, len(plans) + 1)]
    page, *stored = make(tmp_path, {"run": [], "plans": plans}, "reports/index.html", *files)
    assert not re.findall(r"\b(?:nan|None|breast)\b", re.sub(r'base64,[^"]*', "", page.decode()))
    commands = re.findall(r"<code>smalln (plan .*?)</code>", page.decode())
    for options, record, command in zip(plans, stored, commands, strict=True):
        found = smalln.plan(**options)
        assert main([*shlex.split(command), "--json"]) == 0
        printed = json.loads(capsys.readouterr().out)
        assert found.to_dict() == record
        assert len(printed.pop("warnings")) == len(record.pop("warnings"))  # these name the flags
        assert printed == record
        assert all(f"{found.rows:,} rows" in text for text in (str(found), found.methods()))


@pytest.mark.usefixtures("few_splits", "few_replicates")
def test_assess_prints_a_command_that_runs(capsys):
    found = smalln.assess(*blobs([40, 20], 3, 2), classifiers="regularised")
    command = re.search(r"smalln (plan .*)", str(found))[1]
    auc = found.classifiers["regularised"].measures["auc"].estimate
    assert command == f"plan --auc {auc:.2f} --prevalence 0.333 --predictors 3"
    assert main(command.split()) == 0
    assert "You need" in capsys.readouterr().out


@pytest.mark.parametrize("option", ["auc_width", "slope_width", "oe_width", "sensitivity_width"])
def test_a_width_that_no_study_could_reach_is_refused(option):
    with pytest.raises(ValueError, match=rf"`{option}` must lie between 0\.001 and"):
        smalln.plan(auc=0.85, prevalence=0.2, **{option: 1e-300})


def test_the_search_goes_on_past_the_largest_sample_that_it_may_start_from(monkeypatch):
    monkeypatch.setattr("smalln.planning.development.MOST_NUMBERS", 400 * 11)
    monkeypatch.setattr("smalln.planning.development._WORK", 1e8)
    plan = smalln.plan(auc=0.85, prevalence=0.2, predictors=10)
    assert plan.criteria["riley"] < 400 < plan.rows


@pytest.mark.usefixtures("few_replicates")
@pytest.mark.parametrize(("prevalence", "rows"), [(0.5, 42), (0.2, 105), (0.1, 210)])
def test_dobbin_and_simons_size_is_that_of_mkmisc(prevalence, rows):
    given = {"predictors": 22_000, "informative": 1, "effect": 1.6, "error_margin": 0.1}
    plan = smalln.plan(**given, prevalence=prevalence)
    assert plan.criteria["dobbin_simon"] == rows
    assert f"Dobbin and Simon 2007 gives {rows} rows" in plan.methods()


@pytest.mark.usefixtures("few_replicates")
@pytest.mark.parametrize("row", read_r_values("ssize_pcc").to_dict("records"))
def test_dobbin_and_simons_size_is_the_worst_case_over_the_informative_features(row):
    options = {name: row[name] for name in ("effect", "prevalence", "predictors", "informative")}
    plan = smalln.plan(**options, error_margin=row["margin"])
    assert plan.criteria["dobbin_simon"] == row["rows"]
    assert f"Dobbin and Simon 2007 gives {row['rows']} rows" in plan.methods()
    assert plan.rows == max(plan.criteria["formula"], plan.criteria["simulation"])


def test_the_manual_gives_the_largest_difference_from_pmsampsize():
    differences = []
    for row in read_r_values("pmsampsize").to_dict("records"):
        options = {name: row[name] for name in ("prevalence", "predictors")}
        plan = smalln.plan(**options, **{row["given"]: row["value"]}, simulate=False)
        sizes = plan.to_dict()["details"]["riley"]
        differences += [abs(row[name] / size - 1) for name, size in sizes.items()]
    assert f"by up to {max(differences):.0%}" in (ROOT / "docs" / "plan.md").read_text()


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs CPU affinity")
@pytest.mark.usefixtures("few_replicates")
def test_the_default_thread_count_follows_the_cpu_affinity(monkeypatch):
    thread_counts = set()

    def create_pool(count):
        thread_counts.add(count)
        return ThreadPoolExecutor(count)

    monkeypatch.setattr("smalln.planning.cohort.ThreadPoolExecutor", create_pool)
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(allowed)])
    try:
        smalln.plan(auc=0.8, prevalence=0.3, predictors=2)
    finally:
        os.sched_setaffinity(0, allowed)
    assert thread_counts == {1}


def test_the_size_for_the_net_benefit_gives_its_width_and_each_formula_has_its_source():
    given = {"auc": 0.8, "prevalence": 0.2, "sensitivity": 0.8, "specificity": 0.6}
    plan = smalln.plan(**given, threshold=0.15)
    rows = plan.criteria["net_benefit"]
    counts = np.random.default_rng(0).multinomial(rows, [0.16, 0.04, 0.32, 0.48], 20_000).T
    benefits = (counts[0] - counts[2] * 0.15 / 0.85) / (counts[0] + counts[1])
    assert 3.92 * benefits.std() == pytest.approx(0.2, rel=0.03)
    riley, whittle = plan.methods().partition("\n")[0].split("Whittle and others 2025")
    assert ("net benefit" in riley, "for the sensitivity" in riley) == (True, False)
    assert "for the sensitivity" in whittle


@pytest.mark.parametrize(
    "more",
    [
        {"logit_mean": -5, "logit_sd": 0.5},
        {"logit_mean": -0.85, "logit_sd": 0.1},
        {"sensitivity": 0.95, "specificity": 0.95},
    ],
)
def test_inputs_that_contradict_each_other_are_refused(more):
    with pytest.raises(ValueError, match="contradict"):
        smalln.plan(auc=0.8, prevalence=0.3, **more)


@pytest.mark.usefixtures("few_replicates")
def test_the_threads_change_no_number_and_no_heavy_library_is_loaded():
    assert smalln.plan(**USUAL, threads=1).to_dict() == smalln.plan(**USUAL, threads=3).to_dict()
    code = (
        "import sys; from smalln.cli import main;"
        "main('plan --auc 0.8 --prevalence 0.5 --predictors 2'.split());"
        "assert not {'sklearn', 'matplotlib', 'pandas'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)


def test_the_predictors_are_normal():
    drawn = _normal((7, 3, 5001), np.random.default_rng(0))
    assert kstest(drawn.ravel(), "norm").pvalue > 0.01
    assert np.abs(np.corrcoef(drawn.reshape(21, -1)) - np.eye(21)).max() < 0.06
