"""`simulate_error`: its shortcuts against whole training sets, and both against the reference."""

import numpy as np
import pytest
from samples import raudys
from scipy.stats import ks_2samp
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import smalln
from smalln import populations as p
from smalln.classifiers import FisherClassifier
from smalln.simulation import statistics

SKEWED = p.Gaussians([0, 0, 0, 0, 0, 1], [1, 2, 0, 1, 0, 0], [4, 2, 1, 1, 0.3, 0.1], prior=0.3)
WIDE = p.Gaussians(np.zeros(12), np.ones(12), 9, prior=0.5)
EQUAL, UNEQUAL = {"n_per_class": 5}, {"n1": 4, "n2": 15}


@pytest.mark.parametrize(
    ("rule", "population", "settings"),
    [
        ("euclidean", p.spherical(2, 1), UNEQUAL),
        ("euclidean", WIDE, UNEQUAL | {"unbiased": True}),
        ("euclidean", p.spherical(2, 2, prior=0.2), EQUAL),
        ("euclidean", SKEWED, UNEQUAL | {"unbiased": True}),
        ("euclidean", p.model_c(), EQUAL),
        ("diagonal", SKEWED, UNEQUAL),
        ("fisher", p.spherical(2, 1, prior=0.8), UNEQUAL),
        ("fisher", p.figure_1_2(), EQUAL),
        ("fisher", SKEWED, UNEQUAL | {"unbiased": True}),
        ("fisher", SKEWED, {"n_per_class": 4, "priors": "equal"}),
        ("pseudo_fisher", WIDE, {"n1": 2, "n2": 9}),
        ("pseudo_fisher", WIDE, {"n1": 1, "n2": 2}),
        ("pseudo_fisher", SKEWED, {"n1": 2, "n2": 4}),
        ("regularised", SKEWED, UNEQUAL | {"regularisation": 0.5}),
        ("regularised", p.model_c(), EQUAL | {"regularisation": 0.1, "priors": (0.4, 0.6)}),
    ],
)
def test_representations_have_the_distribution_of_plain_simulation(rule, population, settings):
    fast, plain = (
        smalln.simulate_error(rule, population=population, replicates=n, method=how, **settings)
        for n, how in [(10_000, "auto"), (2500, "plain")]
    )
    assert (fast.method, plain.method) == ("representation", "exact")
    assert ks_2samp(fast.errors, plain.errors).pvalue > 0.001
    assert fast.mean == pytest.approx(plain.mean, abs=4 * np.hypot(fast.std_error, plain.std_error))


@pytest.mark.parametrize(
    ("population", "settings"),
    [
        (p.spherical(2, 1), {"n1": 3, "n2": 9}),
        (p.figure_1_2(), {"n_per_class": 4}),
        (p.spherical(2, 5, variance_ratio=3, prior=0.3), {"n1": 9, "n2": 40}),
        (p.spherical(2, 6, variance_ratio=0.5), {"n1": 10, "n2": 40, "unbiased": True}),
    ],
)
def test_the_quadratic_representation_has_the_mean_of_plain_simulation(population, settings):
    fast, plain = (
        smalln.simulate_error(
            "quadratic", population=population, replicates=n, spread=s, **settings
        )
        for n, s in [(100_000, False), (800, True)]
    )
    assert (fast.std, plain.method) == (None, "exact")
    assert fast.mean == pytest.approx(plain.mean, abs=4 * np.hypot(fast.std_error, plain.std_error))


def test_all_135_reference_simulations_are_matched():
    table = raudys("simulation", "expected_error")
    assert len(table) == 135
    for row in table.itertuples():
        population = p.spherical(row.delta, row.dim)
        if row.mean_direction == "axis":
            population = p.Gaussians(np.zeros(row.dim), np.eye(row.dim)[0] * row.delta)
        found = smalln.simulate_error(
            row.classifier.replace("edc", "euclidean"),
            population=population,
            n_per_class=row.n_per_class,
            replicates=20_000,
            spread=False,
        )
        tolerance = 4 * np.hypot(found.std_error, row.std_error)
        assert found.mean == pytest.approx(row.computed, abs=tolerance), row
        if found.std is not None:
            theirs = float(row.note.partition("sd_conditional=")[2])
            assert found.std == pytest.approx(theirs, rel=0.1, abs=1e-4), row


def test_a_users_estimator_is_measured_exactly_if_linear_and_else_on_test_rows():
    setting = {"delta": 2, "dim": 4, "n_per_class": 10, "replicates": 300}
    ours = smalln.simulate_error("fisher", method="plain", **setting)
    linear = smalln.simulate_error(LinearDiscriminantAnalysis(), **setting)
    hidden = make_pipeline(StandardScaler(), FisherClassifier())
    tested = smalln.simulate_error(hidden, test_size=20, **setting)
    assert (linear.method, tested.method) == ("exact", "test set")
    exact = smalln.theory.exact_error("fisher", 2, 4, 10)
    for result in (ours, linear, tested):
        assert result.mean == pytest.approx(exact, abs=4 * result.std_error)
    # The test sets' own noise is larger than the spread, and must not be counted in it.
    assert tested.errors.std() > 1.4 * ours.std
    assert tested.std == pytest.approx(ours.std, rel=0.35)


def test_the_training_error_matches_a_closed_form():
    # On its own rows, the nearest mean sees the distance between the sample means.
    none = smalln.simulate_error(
        "knn", delta=1, dim=2, n_per_class=5, replicates=5, training_error=True
    )
    assert none.training_error == none.training_std == 0
    found = smalln.simulate_error(
        "euclidean", delta=2, dim=100, n_per_class=50, training_error=True
    )
    expected = smalln.theory.bayes_error(np.sqrt(4 + 2 * 100 / 50))
    assert found.training_error == pytest.approx(expected, abs=4 * found.training_std_error + 0.001)


def test_the_seed_fixes_a_random_estimator_too():
    forest = RandomForestClassifier(3)
    first, again, other = (
        smalln.simulate_error(forest, delta=2, dim=2, n_per_class=9, replicates=3, seed=seed).mean
        for seed in (1, 1, 2)
    )
    assert first == again != other
    assert forest.random_state is None


def test_sets_that_cannot_be_separated_are_counted_and_left_out():
    found = smalln.simulate_error("maximal_margin", delta=0, dim=3, n_per_class=4, replicates=400)
    assert found.replicates + found.skipped == 400
    assert 100 < found.skipped < 300
    assert found.mean == pytest.approx(0.5)
    with pytest.raises(ValueError, match="0 of 5 training sets were separable"):
        smalln.simulate_error("zero_error", delta=0, dim=2, n_per_class=50, replicates=5)


@pytest.mark.parametrize(
    ("rule", "changes", "message"),
    [
        ("fisher", {"dim": 30}, "singular.*regularised"),
        ("quadratic", {"dim": 10, "spread": False}, "11 rows in each class"),
        ("fischer", {}, "Did you mean 'fisher'"),
        ("fisher", {"smoothing": 1}, "no option 'smoothing'"),
        ("fisher", {"n_per_class": 2.5}, "whole number"),
        ("fisher", {"n_per_class": [10, 20]}, "single number"),
        ("fisher", {"replicates": 1}, "replicates must be"),
        ("fisher", {"population": p.model_c()}, "its own delta"),
        ("fisher", {"delta": None}, "Give delta and dim"),
        ("regularised", {"regularisation": -1}, "regularisation must be"),
        (FisherClassifier, {}, "object with fit and predict"),
        (LinearRegression(), {}, "not a classifier"),
    ],
)
def test_bad_input_is_named(rule, changes, message):
    with pytest.raises((ValueError, TypeError), match=message):
        smalln.simulate_error(rule, **{"delta": 2, "dim": 3, "n_per_class": 10} | changes)


@pytest.mark.parametrize(("dim", "rows"), [(1, 3), (2, 9), (7, 3), (20, 30), (33, 12)])
def test_the_reduction_gives_the_weights_of_a_plain_solve(dim, rows):
    rng, variances = np.random.default_rng(dim), np.geomspace(1e3, 1e5, dim)
    setting = statistics.Setting(p.Gaussians(variances, -variances, variances), rows, rows)
    roots, sides = statistics._roots(setting, 11, rng), rng.normal(size=(11, dim))
    ridges = np.geomspace(10, 1e7, 6)
    factors = np.triu(roots) * np.sqrt(setting.population._spectrum.values / setting.degrees)
    for method in (statistics._by_reduction, statistics._by_eigenvectors):
        found = method(setting, roots, sides, ridges)
        for weights, factor, side in zip(found, factors, sides, strict=True):
            S = factor.T @ factor
            sums = [(S + r * np.eye(dim)) / (1 + r * dim / np.trace(S)) for r in ridges]
            assert weights == pytest.approx(np.linalg.solve(sums, side), rel=1e-6)


@pytest.mark.parametrize("how", [{}, {"training_error": True}])
def test_a_list_of_lambdas_gives_what_each_gives_alone(how):
    settings = {"population": p.model_c(), "n_per_class": 12, **how}
    settings["replicates"], ridges = 20 if how else 3000, [0, 1e-12, 0.1, 3, np.inf]
    together = smalln.simulate_error("regularised", regularisation=ridges, **settings)
    for place, ridge in enumerate(ridges):
        alone = smalln.simulate_error("regularised", regularisation=ridge, **settings)
        assert together.errors[:, place] == pytest.approx(alone.errors)
        assert together.mean[place] == pytest.approx(alone.mean)
        assert together.std_error[place] == pytest.approx(alone.std_error)


@pytest.mark.parametrize("ridges", [[], [[1, 2]], [1, -1], [1, np.nan], [1, None]])
def test_a_bad_list_of_lambdas_is_refused(ridges):
    with pytest.raises(ValueError, match="regularisation"):
        smalln.simulate_error("regularised", delta=2, dim=3, n_per_class=9, regularisation=ridges)
