"""Each rule against a peer library or a direct formula."""

import numpy as np
import pytest
from scipy.linalg import block_diag
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial.distance import cdist
from scipy.special import expit
from scipy.stats import ks_2samp, multivariate_normal, truncnorm
from sklearn.covariance import ledoit_wolf_shrinkage
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid
from sklearn.svm import SVC

import smalln
from smalln import classifiers as c
from smalln import populations
from smalln.theory.zero_error import posterior


def problem(dim=5, sizes=(14, 23), gap=1.0, seed=0):
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.repeat([0, 1], sizes))
    mixing = np.eye(dim) + rng.normal(size=(dim, dim)) / np.sqrt(dim)
    return (rng.normal(size=(len(y), dim)) + gap * y[:, None]) @ mixing + 3, y


def moments(X, y):
    means = np.array([X[y == label].mean(axis=0) for label in (0, 1)])
    residuals = X - means[y]
    return means[1] - means[0], means.mean(axis=0), residuals.T @ residuals / (len(X) - 2)


def assert_plug_in(rule, X, y, inverse, offset=0):
    difference, middle, _ = moments(X, y)
    new = problem(X.shape[1], seed=9)[0]
    expected = (new - middle) @ inverse @ difference + offset
    assert rule.fit(X, y).decision_function(new) == pytest.approx(expected, rel=1e-7, abs=1e-7)


def test_euclidean_and_fisher_match_scikit_learn():
    (X, y), new = problem(), problem(seed=1)[0]
    assert (
        c.EuclideanClassifier().fit(X, y).predict(new) == NearestCentroid().fit(X, y).predict(new)
    ).all()
    theirs = LinearDiscriminantAnalysis().fit(X, y)
    ours = c.FisherClassifier(priors="empirical").fit(X, y)
    ratio = ours.coef_ / theirs.coef_  # releases of scikit-learn divide by N or by N - 2
    assert ratio == pytest.approx(ratio.mean())
    assert ratio.mean() == pytest.approx(1, abs=2.1 / len(X))
    middle = theirs.means_.mean(axis=0)[None]
    assert ours.predict_proba(middle) == pytest.approx(theirs.predict_proba(middle))


@pytest.mark.parametrize("dim", [5, 35, 36, 80])
def test_pooled_rules_match_their_matrices(dim):
    X, y = problem(dim)
    S, eye = moments(X, y)[2], np.eye(dim)
    unit = np.trace(S) / dim
    assert_plug_in(c.EuclideanClassifier(priors={1: 0.2, 0: 0.8}), X, y, eye / unit, -np.log(4))
    assert_plug_in(c.DiagonalClassifier(), X, y, np.diag(1 / np.diag(S)))
    assert_plug_in(c.PseudoFisherClassifier(), X, y, np.linalg.pinv(S, rcond=1e-12))
    shrunk = (S + 0.3 * eye) * unit / (unit + 0.3)
    assert_plug_in(c.RegularisedClassifier(0.3), X, y, np.linalg.inv(shrunk))
    assert_plug_in(c.RegularisedClassifier(np.inf), X, y, eye / unit)
    blocks = block_diag(*(S[a : a + 3, a : a + 3] for a in range(0, dim, 3)))
    assert_plug_in(c.BlockDiagonalClassifier(3), X, y, np.linalg.inv(blocks))
    share = ledoit_wolf_shrinkage(X - np.outer(y, moments(X, y)[0]))
    shrunk = (1 - share) * S + share * unit * eye
    assert_plug_in(c.RegularisedClassifier(), X, y, np.linalg.inv(shrunk))


def test_fisher_does_not_depend_on_the_features_units():
    X, y = problem()
    units = 10.0 ** np.array([-30, -5, 0, 9, 30])
    for rule in (c.FisherClassifier(), c.PseudoFisherClassifier(), c.QuadraticClassifier()):
        plain = rule.fit(X, y).decision_function(X)
        assert rule.fit(X * units, y).decision_function(X * units) == pytest.approx(plain)


def test_the_tree_type_covariance_multiplies_correlations_along_the_strongest_tree():
    X, y = problem(9)
    S = moments(X, y)[2]
    scales = np.sqrt(np.outer(np.diag(S), np.diag(S)))
    tree = minimum_spanning_tree(2 - np.abs(S / scales)).toarray() > 0
    implied = np.where(tree | tree.T | np.eye(9, dtype=bool), S / scales, 0)
    for k in range(9):
        implied = np.where(implied == 0, np.outer(implied[:, k], implied[k]), implied)
    assert_plug_in(c.TreeCovarianceClassifier(), X, y, np.linalg.inv(implied * scales))


def test_the_quadratic_rule_compares_normal_densities():
    X, y = problem()
    first, second = (
        multivariate_normal(X[y == k].mean(axis=0), np.cov(X[y == k].T)).logpdf(X) for k in (0, 1)
    )
    scores = c.QuadraticClassifier(priors=(0.3, 0.7)).fit(X, y).decision_function(X)
    assert scores == pytest.approx(second - first + np.log(7 / 3))


@pytest.mark.parametrize(
    "rule",
    [c.EuclideanClassifier, c.FisherClassifier, c.BlockDiagonalClassifier, c.QuadraticClassifier],
)
def test_corrections_remove_the_bias_of_unequal_sizes(rule):
    population, between = populations.spherical(2, 6), [[1, -1, 1, -1, 1, -1]]  # true score 0
    samples = [population.sample(n1=18, n2=90, seed=seed) for seed in range(600)]
    plain, corrected = (
        np.array([rule(unbiased=u).fit(*s).decision_function(between)[0] for s in samples])
        for u in (False, True)
    )
    std_error = corrected.std() / np.sqrt(len(samples))
    assert abs(corrected.mean()) < 4 * std_error < abs(plain.mean())


@pytest.mark.parametrize(("dim", "gap"), [(1, 9), (2, 5), (20, 1.5), (90, 0)])
def test_the_maximal_margin_matches_a_support_vector_machine(dim, gap):
    X, y = problem(dim, gap=gap)
    ours, theirs = c.MaximalMarginClassifier().fit(X, y), SVC(kernel="linear", C=1e8, tol=1e-8)
    scores = ours.decision_function(X)
    assert scores == pytest.approx(theirs.fit(X, y).decision_function(X), rel=2e-3, abs=2e-3)
    assert ((2 * y - 1) * scores).min() == pytest.approx(1, abs=1e-9)
    assert ours.margin_ == pytest.approx(1 / np.linalg.norm(theirs.coef_), rel=1e-3)


def test_a_hairline_margin_on_unscaled_real_data_is_found():
    from sklearn.datasets import load_breast_cancer

    X, y = load_breast_cancer(return_X_y=True)
    assert c.MaximalMarginClassifier().fit(X, y).score(X, y) == 1
    assert c.ZeroErrorClassifier(random_state=0).fit(X, y).score(X, y) == 1


@pytest.mark.parametrize(
    ("dim", "margin", "prior"),
    [(2, 0, "random"), (3, 0.2, "random"), (12, 0.3, "random"), (12, 0.5, "euclidean")],
)
def test_the_zero_error_rule_draws_as_random_search_does(dim, margin, prior):
    population, rng = populations.spherical(4, dim), np.random.default_rng(0)
    X, y = population.sample(3, seed=1)
    difference, middle, S = moments(X, y)
    weights, intercepts = rng.normal(size=(200_000, dim)), rng.normal(size=200_000)
    if prior == "euclidean":
        centre = difference / np.sqrt(np.trace(S) / dim * 2 / 3)
        weights += centre
        intercepts *= np.sqrt(np.trace(S) / dim * (centre @ centre + dim) / 6)
    room = ((weights @ (X - middle).T + intercepts[:, None]) * (2 * y - 1)).min(axis=1)
    kept = room > margin * np.linalg.norm(weights, axis=1)
    searched = np.column_stack([intercepts, weights])[kept]

    rules = [c.ZeroErrorClassifier(prior, margin=margin, random_state=s) for s in range(300)]
    walked = np.array([[r.fit(X, y).decision_function([middle])[0], *r.coef_[0]] for r in rules])
    for summary in (np.linalg.norm, lambda v: v[0], lambda v: v[-1], lambda v: v[1:] @ difference):
        assert ks_2samp([*map(summary, walked)], [*map(summary, searched)]).pvalue > 0.001


@pytest.mark.parametrize("prior", ["random", "euclidean"])
@pytest.mark.parametrize(("size", "dim", "margin"), [(5, 50, 0), (20, 50, 0.3), (30, 50, 0)])
def test_rounding_does_not_change_a_seeds_zero_error_rule(size, dim, margin, prior):
    X, y = populations.spherical(3.76, dim).sample(size, seed=0)
    rounded = X * (1 + 2e-16 * np.random.default_rng(0).standard_normal(X.shape))
    rule = c.ZeroErrorClassifier(prior, margin=margin, random_state=0)
    first, second = (rule.fit(rows, y).coef_ for rows in (X, rounded))
    assert (rounded != X).any()
    np.testing.assert_allclose(first, second, atol=1e-8)


@pytest.mark.parametrize(("size", "margin"), [(8, 0), (20, 0.5), (100, 0)])
def test_the_chain_keeps_equation_3_33_in_fifty_dimensions(size, margin):
    # Draw a hyperplane from 3.33, then rows that it separates, then a new one: the law is the same.
    delta, dim, rng = 3.76, 50, np.random.default_rng(0)
    population = populations.spherical(delta, dim)
    means = population._means()
    axis, (cosines, offsets, chances) = (
        means[1] / (delta / 2),
        posterior(delta, dim, size, size, "random", margin),
    )
    errors, y = [], np.repeat([0, 1], size)
    for place in rng.choice(chances.size, 80, p=chances.ravel()):
        cosine, offset = cosines[place // len(offsets), 0], offsets[place % len(offsets)]
        aside = rng.normal(size=dim)
        aside -= axis * (aside @ axis)
        normal = cosine * axis + np.sqrt(1 - cosine**2) * aside / np.linalg.norm(aside)
        signs, noise = 2 * y - 1, rng.normal(size=(2 * size, dim))
        least = margin - signs * (means[y] @ normal + offset)
        along = signs * truncnorm.rvs(least, np.inf, random_state=rng)
        X = means[y] + noise + np.outer(along - noise @ normal, normal)
        rule = c.ZeroErrorClassifier(margin=margin, class_means=means, random_state=rng).fit(X, y)
        errors.append(population.conditional_error(rule))
    expected = smalln.theory.zero_error_rule_error(delta, dim, size, margin=margin)
    assert np.mean(errors) == pytest.approx(expected, abs=4 * np.std(errors) / np.sqrt(80))


@pytest.mark.parametrize("dim", [6, 60])
def test_the_perceptron_goes_from_the_euclidean_rule_towards_the_maximal_margin(dim):
    X, y = populations.spherical(5, dim).sample(10)
    weights, intercepts = c.PerceptronClassifier(2000).fit(X, y).training_path()
    unit = weights[1:] / np.linalg.norm(weights[1:], axis=1, keepdims=True)
    difference, middle, _ = moments(X, y)
    assert unit[0] == pytest.approx(difference / np.linalg.norm(difference))
    widest = c.MaximalMarginClassifier().fit(X, y)
    margin = ((X @ weights[-1] + intercepts[-1]) * (2 * y - 1)).min() / np.linalg.norm(weights[-1])
    assert 0.98 < margin / widest.margin_ <= 1

    rows, plain = np.column_stack([np.ones(20), X - middle]), np.zeros(dim + 1)
    for t in range(1, 41):  # back-propagation as in a textbook
        output = expit(rows @ plain)
        plain += 0.0005 * 1.1**t * 2 * ((y - output) * output * (1 - output)) @ rows / 20
    assert [intercepts[40] + weights[40] @ middle, *weights[40]] == pytest.approx(plain)


def test_local_rules_match_direct_sums():
    (X, y), new = problem(2), problem(2, seed=1)[0]
    theirs = KNeighborsClassifier(5).fit(X, y).predict(new)
    assert (c.NearestNeighbourClassifier(5).fit(X, y).predict(new) == theirs).all()
    for window, kernel in [
        ("gaussian", np.exp(-cdist(new, X, "sqeuclidean") / (2 * 0.4))),
        ("box", cdist(new, X, "chebyshev") <= np.sqrt(3 * 0.4)),
    ]:
        second = 0.7 * kernel[:, y == 1].mean(axis=1) > 0.3 * kernel[:, y == 0].mean(axis=1)
        rule = c.ParzenClassifier(0.4, window=window, priors=(0.3, 0.7)).fit(X, y)
        assert (rule.predict(new) == second).all()


def test_searches_make_the_kernels_errors():
    X, y = problem(2)
    assert (c.MinimumErrorClassifier().fit(X, y).predict(X) != y).sum() == smalln.best_linear(
        X, y
    ).errors
    assert (c.OptimalTreeClassifier(3).fit(X, y).predict(X) != y).sum() == smalln.best_tree(
        X, y, 3
    ).errors


def test_the_multinomial_rule_compares_frequencies_not_counts():
    X = np.array([[0, 1], [0, 1], [-0.0, 1], [2, 0], [2, 0], [2, 0], [0, 1], [2, 0], [1, 1]])
    y, asked = [0] * 6 + [1] * 3, [[0, 1], [1, 1], [1, 0]]
    scores = c.MultinomialClassifier().fit(X, y).decision_function(asked)
    assert scores == pytest.approx([(1 / 3 - 1 / 2) / (1 / 3 + 1 / 2), 1, 0])
    assert c.MultinomialClassifier(priors=(0.4, 0.6)).fit(X, y).decision_function(asked)[0] == 0
