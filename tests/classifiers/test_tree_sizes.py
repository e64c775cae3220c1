"""The tree that chooses its own size, and a table's effective dimensionality."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn.utils.estimator_checks import check_estimator

import smalln
from smalln.assessment.dimensionality import effective_dimension
from smalln.classifiers import OptimalTreeClassifier
from smalln.classifiers.tree_sizes import CRITERIA
from smalln.theory.curve_table import tabulated_bias
from smalln.theory.tree_counts import tree_counts


def corner(rows, noise, seed=0):
    """Three leaves are right."""
    rng = np.random.default_rng(seed)
    X = rng.random((rows, 3))
    return X, ((X[:, 0] > 0.3) & (X[:, 1] > 0.3)) ^ (rng.random(rows) < noise)


@pytest.mark.parametrize("criterion", ["nedelko", "cross_validation"])
def test_scikit_learns_checks_pass(criterion):
    tree = OptimalTreeClassifier(leaves="auto", criterion=criterion, max_steps=10**6)
    results = check_estimator(tree, on_fail=None, on_skip=None)
    assert {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"} == {}


@pytest.mark.parametrize("criterion", CRITERIA)
def test_it_finds_the_true_size_and_the_best_tree_of_that_size(criterion):
    X, y = corner(200, 0.05)
    tree = OptimalTreeClassifier("auto", criterion=criterion).fit(X, y)
    assert (tree.leaves_, tree.rule_.errors) == (3, smalln.best_tree(X, y, 3).errors)


def test_nedelkos_estimate_is_near_that_from_exact_counts():
    X, y = corner(40, 0.1)
    risks = [smalln.best_tree(X, y, leaves).errors / 40 for leaves in (1, 2, 3, 4)]
    bits = np.log2([smalln.count_trees(X, leaves) for leaves in (1, 2, 3, 4)])
    assert np.log2(tree_counts(X, 4)) == pytest.approx(bits, rel=0.1)
    estimates = OptimalTreeClassifier("auto").fit(X, y).estimates_[:4]
    assert estimates == pytest.approx(risks + smalln.worst_case_bias(40 / bits, risks), abs=0.015)


def test_the_table_of_the_curve_holds_its_values():
    rng = np.random.default_rng(0)
    for m_prime, risk in zip(
        1 + 10 ** rng.uniform(-2, 2.5, 12), rng.uniform(0, 0.7, 12) ** 2, strict=True
    ):
        assert tabulated_bias(m_prime, risk) == pytest.approx(
            smalln.worst_case_bias(m_prime, risk), abs=0.001
        )


def test_a_wide_table_gets_the_sizes_that_fit_the_budget():
    X = np.random.default_rng(0).normal(size=(100, 5000))
    assert len(OptimalTreeClassifier("auto").fit(X, np.arange(100) % 2).estimates_) == 2


@pytest.mark.usefixtures("few_splits")
def test_the_words_of_assess_classify_as_its_model_does():
    X, y = corner(80, 0.05)
    frame = pd.DataFrame(50 + 20 * X, columns=["a", "b", "c"])
    result = smalln.assess(frame, np.where(y, "ill", "well"), classifiers="optimal_tree")
    said = pd.Series("", frame.index)
    for sentence in result.tree:
        tests, label = re.fullmatch(r"If (.*), it names '(.*)'\.", sentence).groups()
        query = tests.replace("'", "").replace("is below", "<").replace("is at least", ">=")
        said[frame.eval(query)] = label
    assert said.tolist() == result.model().predict(frame).tolist()
    assert "the optimal tree has 3 leaves" in str(result)


@pytest.mark.parametrize("rho", [0, 0.3])
def test_the_effective_dimensionality_is_that_of_the_population(rho):
    population = smalln.populations.equicorrelated(0.25, rho, 60)
    found = [effective_dimension(*population.sample(60, seed=seed)) for seed in range(10)]
    assert np.median(found) == pytest.approx(population.effective_dim, rel=0.15)
