"""Where a group holds both classes, the AUC is that between rows of different groups."""

import numpy as np
import pytest
from scipy import stats
from sklearn.model_selection import cross_val_score

import smalln

pytestmark = pytest.mark.usefixtures("few_splits")

SHIFT = np.full(3, 3**-0.5)


def simulate_pairs(pair_count, seed):
    """Return pairs of unit-variance rows that are correlated by 0.9, and differ by `SHIFT`."""
    rng = np.random.default_rng(seed)
    groups, y = np.divmod(np.arange(2 * pair_count), 2)
    X = 0.9**0.5 * rng.normal(size=(pair_count, 3))[groups] + np.outer(y, SHIFT)
    return X + 0.1**0.5 * rng.normal(size=X.shape), y, groups


def assess(X, y, groups, **options):
    return smalln.assess(X, y, groups=groups, classifiers="regularised", threads=1, **options)


def test_the_estimate_pairs_different_groups_and_cross_validated_is_scikit_learns():
    X, y, groups = simulate_pairs(30, 0)
    result = assess(X, y, groups, by=np.zeros(60) + (groups >= 15))
    scores = result.scores().assign(group=lambda frame: groups[frame["row"]])
    cases, controls = (scores[scores["observed"] == label] for label in (1, 0))
    pairs = cases.merge(controls, on=["repeat", "fold"]).query("group_x != group_y")
    is_concordant = pairs["score_x"] > pairs["score_y"]
    auc = result.headline.measures["auc"]
    assert auc.estimate == pytest.approx(is_concordant.mean())
    peer = cross_val_score(result.model(), X, y, cv=result.splits(), scoring="roc_auc")
    assert auc.cross_validated == pytest.approx(peer.mean())
    in_subgroup = (pairs["group_x"] < 15) & (pairs["group_y"] < 15)
    first_subgroup = next(iter(result.subgroups.values()))
    assert first_subgroup.measures["auc"].estimate == pytest.approx(
        is_concordant[in_subgroup].mean()
    )
    assert "only rows of different groups" in result.methods()


@pytest.mark.parametrize("pair_count", [10, 20])
def test_the_estimate_is_not_optimistic_even_with_one_pair_in_a_fold(pair_count):
    optimism, usual_optimism, covered = [], [], []
    for seed in range(30):
        result = assess(*simulate_pairs(pair_count, seed))
        weights = np.array([term.coefficients["1"] for term in result.fitted.terms])
        truth = stats.norm.cdf(weights @ SHIFT / np.linalg.norm(weights) / 2**0.5)
        auc = result.headline.measures["auc"]
        optimism.append(auc.estimate - truth)
        usual_optimism.append(auc.cross_validated - truth)
        covered.append(auc.interval[0] <= truth <= auc.interval[1])
    assert np.mean(optimism) < 2 * stats.sem(optimism) < np.mean(usual_optimism)
    assert np.mean(covered) >= 0.9
