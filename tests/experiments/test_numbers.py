"""An experiment's numbers, against closed forms and scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import mahalanobis, pdist, squareform
from scipy.stats import multivariate_normal, norm
from sklearn.base import clone
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GridSearchCV, LeaveOneOut, cross_val_predict
from sklearn.svm import SVC

import smalln
from smalln.classifiers import FisherClassifier
from smalln.errors import ExperimentError
from smalln.experiments.compare import compared
from smalln.experiments.design import Design, name_of
from smalln.experiments.estimates import Estimation
from smalln.experiments.estimators import estimator_of
from smalln.experiments.fit import replicates
from smalln.experiments.measures import measure_of
from smalln.experiments.sources import source_of
from smalln.experiments.theory import theory
from smalln.experiments.ways import with_defaults
from smalln.populations.many_gaussians import _both_below
from smalln.resampling.measures import MEASURES
from smalln.resampling.sample import plain_sample
from smalln.simulation.replicate import Replicate, Streams

GAUSSIAN = {"model": "gaussian", "delta": 2, "dim": 5}


def run(population=GAUSSIAN, classifiers="fisher", n_per_class=10, count=3, **more):
    entry = {"name": "e", "population": population, "classifiers": classifiers} | more
    design = Design(entry | {"n_per_class": n_per_class})
    fits = {
        name_of(cell, way): replicates(
            None,
            cell.population,
            0,
            count,
            experiment="e",
            seed=0,
            classifier=cell.classifier,
            n_per_class=cell.n_per_class,
            **design.fit_settings(cell, way),
        )
        for cell in design.cells
        for way in design.parts
    }
    return compared(design, fits, theory({}, design, [spec for spec, _ in design.populations]))


def estimated(rule, X, y, way, measures=("error",), seed=0):
    sample = plain_sample(X, y, np.bincount(y) / len(y))
    own = [measure_of({"name": name}) for name in measures]
    rng = np.random.default_rng(seed)
    found = Estimation(
        rule, clone(rule).fit(X, y), sample, own, with_defaults(way, {}), rng
    ).found()
    return [guess.estimate for guess in found.values()]


def test_fishers_error_agrees_with_the_exact_value_for_any_correlation():
    summary = run(GAUSSIAN | {"ar1": [0, 0.8]}, count=600).summary
    exact = smalln.expected_error("fisher", delta=2, dim=5, n_per_class=10, exact=True)
    assert (abs(summary["mean"] - exact) < 3 * summary["std_error"]).all()
    assert summary["std_error"].max() < 0.003
    assert summary["exact"].tolist() == pytest.approx([exact] * 2)
    assert summary["bayes"].tolist() == pytest.approx([norm.cdf(-1)] * 2)


def test_a_large_training_set_is_not_built():
    [row] = run(GAUSSIAN | {"dim": 500}, n_per_class=2000, count=200).summary.to_dict("records")
    assert row["method"] == "representation"
    assert row["mean"] == pytest.approx(row["exact"], abs=3 * row["std_error"])


def test_classifiers_share_samples_and_no_cell_depends_on_another():
    lda = {"name": "lda", "class": "sklearn.discriminant_analysis.LinearDiscriminantAnalysis"}
    found = run(classifiers=["fisher", lda, "knn"], n_per_class=[10, 20], measures=["error", "auc"])
    same = found.differences.query("classifier == 'lda'")
    assert same[["mean", "std_error"]].abs().max().max() < 1e-12
    alone = run(classifiers="knn", n_per_class=20).replicates["true"]
    among = found.replicates.query("classifier == 'knn' & n_per_class == 20 & measure == 'error'")
    assert alone.tolist() == among["true"].tolist()


@pytest.mark.parametrize(
    ("settings", "correlations"),
    [
        ({"ar1": 0.5}, [1, 0.5, 0.25, 0.125]),
        ({"rho": 0.3, "block": 2, "informative": 2}, [1, 0.3, 0, 0]),
        ({"covariance": (np.eye(4) + 1).tolist(), "classes": 4}, [2, 1, 1, 1]),
    ],
)
def test_gaussian_classes_have_their_covariance_and_distance(settings, correlations):
    classes = source_of(GAUSSIAN | {"dim": 4} | settings, None)._classes
    assert classes[0].covariance[0] == pytest.approx(correlations)
    inverse = np.linalg.inv(classes[0].covariance)
    distances = [mahalanobis(a.mean, b.mean, inverse) for a in classes for b in classes if a != b]
    assert distances == pytest.approx([2] * len(distances))
    assert np.count_nonzero(classes[0].mean.round(9)) <= settings.get("informative", 4)


@pytest.mark.parametrize(
    ("population", "classifier"),
    [
        (GAUSSIAN | {"prior": 0.8, "variance_ratio": 2, "ar1": 0.5}, "logistic"),
        (GAUSSIAN | {"priors": [0.5, 0.3, 0.2], "ar1": 0.5}, "logistic"),
        (GAUSSIAN | {"classes": 3}, "regularised"),
        ({"model": "unfavourable_cells", "bayes_error": 0.2, "cells": 6}, "logistic"),
    ],
)
def test_exact_values_agree_with_many_new_rows(population, classifier):
    source, rng = source_of(population, None), np.random.default_rng(0)
    count = len(source._priors)
    estimator = estimator_of({"name": classifier}, source, [15] * count)
    own = Replicate.of(estimator, source, [15] * count, Streams(rng, rng, rng))
    X, y = source._sample([100_000] * count, rng)
    errors = (own.model.predict(X) != y).reshape(count, -1).mean(axis=1)
    expected = {"error": errors @ source._priors, "balanced_error": errors.mean()}
    if count == 2:
        auc = roc_auc_score(y, own.model.decision_function(X))
        expected |= {"auc": auc, "sensitivity": 1 - errors[1]}
    for name, value in expected.items():
        assert own.truth(MEASURES[name], 2)[:2] == (pytest.approx(value, abs=0.005), True)


@pytest.mark.parametrize("correlation", [-0.999, -0.4, 0, 0.7, 0.9999])
def test_the_bivariate_normal_distribution(correlation):
    peer = multivariate_normal(cov=[[1, correlation], [correlation, 1]])
    assert _both_below(0.3, 0.5, correlation) == pytest.approx(peer.cdf([0.3, 0.5]), abs=1e-6)


def test_estimates_agree_with_scikit_learn():
    X, y = smalln.populations.spherical(1.5, 4).sample(12)
    rule = LinearDiscriminantAnalysis()
    accuracy = rule.fit(X, y).score(X, y)
    assert estimated(rule, X, y, "training", ["error", "accuracy"]) == pytest.approx(
        [1 - accuracy, accuracy]
    )
    scores = cross_val_predict(rule, X, y, cv=LeaveOneOut(), method="decision_function")
    found = estimated(rule, X, y, "leave_one_out", ["error", "auc"])
    assert found == pytest.approx([((scores > 0) != y).mean(), roc_auc_score(y, scores)])
    seed = int(np.random.default_rng(1).integers(2**31))
    library = smalln.assess(X, y, classifiers=[], estimators={"e": rule}, seed=seed)
    assert estimated(rule, X, y, "assess", seed=1) == [library.classifiers["e"].true_error]
    search = GridSearchCV(SVC(), {"C": [0.1, 1]}, scoring="roc_auc")
    assert estimated(search, X, y, "inner_score", ["error", "auc"]) == [
        search.fit(X, y).best_score_
    ]


def test_bolstered_resubstitution_is_its_closed_form_for_a_hyperplane():
    X, y = smalln.populations.spherical(1.5, 2).sample(40)
    rule = LinearDiscriminantAnalysis().fit(X, y)
    distances = squareform(pdist(X)) + np.where(np.equal.outer(y, y), np.eye(80) * 99, 99)
    widths = np.bincount(y, distances.min(axis=1))[y] / 40 / 1.177  # the paper's alpha
    margins = rule.decision_function(X) * (2 * y - 1) / np.linalg.norm(rule.coef_)
    exact = norm.cdf(-margins / widths).mean()
    assert estimated(rule, X, y, "bolstered") == pytest.approx([exact], abs=0.008)


def test_selecting_outside_the_folds_flatters_noise_and_inside_does_not():
    noise = GAUSSIAN | {"delta": 0, "dim": 500}
    way = {"name": "cross_validation", "select": ["inside", "outside"], "folds": [3, 5]}
    found = run(
        noise, [{"name": "euclidean", "select": 10}], 15, 12, estimates=[way], test_size=200
    )
    biases = found.estimates.set_index(["select", "folds"])["bias"]
    assert biases["inside"].abs().max() < 0.1
    assert biases["outside"].max() < -0.3
    [contest] = found.winners.to_dict("records")
    assert ("inside" in contest["best"], contest["clear"]) == (True, False)


def test_a_winner_needs_a_lead_beyond_the_monte_carlo_error():
    lda = {"name": "lda", "class": "sklearn.discriminant_analysis.LinearDiscriminantAnalysis"}
    assert run(classifiers=["fisher", lda], count=20).winners["clear"].tolist() == [False]
    [contest] = run(classifiers=["fisher", "euclidean"], count=60).winners.to_dict("records")
    assert (contest["best"], contest["clear"]) == ("euclidean", True)


def test_the_optimum_is_that_of_the_exact_errors():
    population = {"model": "equicorrelated", "mean": 0.4, "rho": 0.25, "dim": [2, 4, 16]}
    found = run(population, n_per_class=[12, 200], count=60, optimum="dim")
    exact = found.summary.pivot(index="dim", columns="n_per_class", values="exact")
    assert found.optima["best"].tolist() == exact.idxmin().tolist() == [4, 16]


def test_the_logistic_population_has_its_auc_and_undersampling_moves_the_intercept():
    pytest.importorskip("imblearn", reason="runs with `-m slow`, in a separate environment")
    population = {"model": "logistic", "auc": 0.75, "prevalence": 0.1, "dim": 2}
    plain = {"name": "plain", "class": "sklearn.linear_model.LogisticRegression"}
    even = plain | {
        "name": "even",
        "before": {"class": "imblearn.under_sampling.RandomUnderSampler"},
    }
    measures = ["auc", "roc_auc", "calibration_intercept"]
    found = run(population, [plain, even], [[4500, 500]], measures=measures, test_size=10_000)
    expected = [0.75, 0.75, 0, 0.75, 0.75, np.log(1 / 9)]
    assert found.summary["mean"].tolist() == pytest.approx(expected, rel=0.03, abs=0.015)


def test_capacity_is_that_of_the_library():
    nearest = {"name": "knn", "params": {"k": 1}}
    summary = run(GAUSSIAN, [nearest, "fisher"], 20, 100, measures="capacity", test_size=2).summary
    X = np.random.default_rng(0).normal(size=(40, 5))
    fisher = smalln.effective_capacity(FisherClassifier(), X=X, replicates=1500).entropy
    assert summary["mean"].tolist() == pytest.approx([40, fisher], rel=0.1)


def test_the_known_biases_of_one_neighbour_on_noise():
    ways = ["training", "cross_validation", "bootstrap632", "bootstrap632_plus", "nedelko"]
    nearest = {"name": "knn", "params": {"k": 1}}
    found = run(GAUSSIAN | {"delta": 0}, [nearest], 15, 40, estimates=ways, bootstraps=20)
    table = found.estimates.set_index("estimate")
    assert table["mean"].tolist() == pytest.approx([0, 0.5, 0.632 / 2, 0.48, 0.5], abs=0.05)
    gaps = found.replicates["cross_validation"] - found.replicates["true"]
    assert table.loc["cross_validation", "rmse"] == pytest.approx((gaps**2).mean() ** 0.5)
    assert table.loc["training", "coverage"] == 0


def test_a_fixed_seed_does_not_make_the_replicates_equal():
    params = {"strategy": "uniform", "random_state": 0}
    guess = {"class": "sklearn.dummy.DummyClassifier", "params": params}
    first, again = (
        run(classifiers=[guess], count=9, estimates=["training"]).replicates["training"]
        for _ in "12"
    )
    assert (first.nunique() > 3, first.tolist()) == (True, again.tolist())


def test_a_failed_fit_or_estimate_is_counted():
    found = run(GAUSSIAN | {"dim": 8}, n_per_class=[3, 5, 9], estimates=["cross_validation"])
    assert found.summary[["replicates", "failed"]].to_numpy().tolist() == [[0, 3], [3, 0], [3, 0]]
    assert "singular" in found.summary["failure"][0]
    assert found.estimates[["n_per_class", "failed"]].to_numpy().tolist() == [[5, 3], [9, 0]]


def test_every_model_and_classifier_runs():
    needs = {"delta": 2, "dim": 3, "mean": 1, "rho": 0.2, "intrinsic_dim": 2, "bayes_error": 0.1}
    models = [
        *("bimodal", "collinear", "curved", "example_10", "figure_1_2", "model_c", "model_d"),
        {"model": "equicorrelated"} | {key: needs[key] for key in ("mean", "rho", "dim")},
        {"model": "intrinsic"} | {key: needs[key] for key in ("delta", "dim", "intrinsic_dim")},
        {"model": "favourable_cells", "bayes_error": 0.1},
        {"model": "Cells", "probabilities": [[0.7, 0.3], [0.2, 0.8]]},
        {"model": "Gaussians", "mean1": [0, 0], "mean2": [[1, 1], [2, 2]], "covariance": [1, 2]},
    ]
    summary = run(models, "euclidean", count=2).summary
    assert (len(summary), summary["failed"].sum()) == (13, 0)
    assert (summary["mean"] >= summary["bayes"] - 1e-9).all()
    names = list(smalln.classifiers.registry.CLASSIFIERS)
    summary = run(GAUSSIAN | {"delta": 9, "dim": 2}, names, count=2, test_size=50).summary
    assert (len(summary), summary["failed"].sum()) == (len(names), 0)


def test_lists_are_axes_at_any_depth():
    tree = {"class": "sklearn.tree.DecisionTreeClassifier", "params": {"max_depth": [1, 2]}}
    bags = {"class": "sklearn.ensemble.BaggingClassifier", "params": {"estimator": tree}}
    population = GAUSSIAN | {"priors": [[0.5, 0.5], [0.8, 0.2]]}
    found = run(population, [bags], count=2, test_size=20, sampling="proportional").summary
    assert found["estimator.max_depth"].tolist() == [1, 2, 1, 2]
    assert pd.unique(found["priors"]).tolist() == ["[0.5, 0.5]", "[0.8, 0.2]"]


@pytest.mark.parametrize("values", [[0.1, 1], [[0.1, 1]]])
def test_a_list_inside_an_argument_is_no_axis(values):
    svm = {"class": "sklearn.svm.SVC", "params": {"gamma": [0.1, 1]}}
    steps = [["scale", {"class": "sklearn.preprocessing.StandardScaler"}], ["svm", svm]]
    params = {"estimator": {"class": "sklearn.pipeline.Pipeline", "params": {"steps": steps}}}
    search = {"class": "sklearn.model_selection.GridSearchCV"}
    search["params"] = params | {"param_grid": {"svm__C": values}}
    design = Design({"population": GAUSSIAN, "classifiers": [search], "n_per_class": 9})
    assert design.axes == {"svm.gamma": 2}
    made = estimator_of(design.classifiers[1].spec, source_of(GAUSSIAN, None), [9, 9])
    assert (made.param_grid, made.estimator[-1].gamma) == ({"svm__C": [0.1, 1]}, 1)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"population": {"model": "gausian"}}, "Did you mean 'gaussian'"),
        ({"population": {"model": "gaussian", "dim": 3}}, "needs `delta`"),
        ({"population": GAUSSIAN | {"ar2": 0.5}}, "no setting 'ar2'"),
        ({"population": GAUSSIAN | {"ar1": 1.5}}, "between -1 and 1"),
        ({"population": GAUSSIAN | {"rho": -0.9}}, "positive definite"),
        ({"population": GAUSSIAN | {"informative": 9}}, "`informative` is 9"),
        ({"population": {"function": "math.sqrt"}}, r"function of \(label, size, rng\)"),
        ({"classifiers": "fischer"}, "Did you mean 'fisher'"),
        ({"classifiers": [{"name": "knn", "params": {"n": 1}}]}, "no option 'n'"),
        ({"classifiers": [{"class": "sklearn.svm.SVD"}]}, "cannot be imported"),
        ({"classifiers": [{"class": "sklearn.svm.SVC", "params": {"c": 1}}]}, "cannot be made"),
        ({"classifiers": [{"class": "sklearn.decomposition.PCA"}]}, "`fit` and `predict`"),
        ({"measures": ["acuracy"]}, "'acuracy' is none of.*Did you mean 'accuracy'"),
        ({"n_per_class": 2}, "classifier fisher failed in every cell.*singular"),
        ({"n_per_class": [[5, 5, 5]]}, "is not for 2 classes"),
    ],
)
def test_a_fault_of_the_design_is_no_failed_fit(changes, message):
    with pytest.raises(ExperimentError, match=message):
        run(**changes)
