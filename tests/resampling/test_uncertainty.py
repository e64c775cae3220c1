"""The intervals, against their published formulas computed by hand."""

import numpy as np
import pandas as pd
import pytest
from samples import as_sample, blobs
from scipy import stats
from sklearn.metrics import roc_auc_score

import smalln
from smalln.classifiers.training import Verdicts
from smalln.resampling.measures import MEASURES
from smalln.resampling.scores import Scores
from smalln.resampling.uncertainty import on_new_rows

X, Y = blobs([30, 30], 8, 1.5)


@pytest.fixture(scope="module")
def result():
    return smalln.assess(X, Y, classifiers=["euclidean", "knn"], primary="euclidean")


def fold_errors(result, name):
    scores = result.scores(name)
    wrong = scores["predicted"] != scores["observed"]
    return wrong.groupby([scores["repeat"], scores["fold"]]).mean()


def test_a_difference_has_the_corrected_t_interval_with_one_row_added(result):
    gaps = fold_errors(result, "knn") - fold_errors(result, "euclidean")
    variance = (1 / 50 + 6 / 54) * gaps.var() + 1 / 60**2
    expected = stats.t(58, gaps.mean(), np.sqrt(variance)).interval(0.95)
    assert result.classifiers["knn"].differences["balanced_error"].interval == pytest.approx(
        expected
    )


def score_interval(value, variance):
    rows = (value * (1 - value) + 1 / 60) / (variance + 1 / 60**2)
    rows *= (stats.norm.ppf(0.975) / stats.t.ppf(0.975, 58)) ** 2
    spread = stats.norm.ppf(0.975) ** 2 / rows
    return np.sort(np.roots([1 + spread, -2 * value - spread, value**2]))


def test_an_error_has_the_score_interval_that_the_manual_gives(result):
    errors = fold_errors(result, "knn")
    variance = (1 / 50 + 1 / 9) * errors.var() + errors.groupby("repeat").mean().var()
    found = result.classifiers["knn"].measures["balanced_error"].interval
    assert found == pytest.approx(score_interval(errors.mean(), variance))


def test_an_auc_has_the_score_interval_that_the_manual_gives(result):
    aucs, placements = {}, []
    for key, fold in result.scores().groupby(["repeat", "fold"]):
        aucs[key] = roc_auc_score(fold["observed"], fold["score"])
        cases, controls = (fold[fold["observed"] == label] for label in (1, 0))
        wins = cases[["score"]].to_numpy() > controls["score"].to_numpy()
        placements += [*zip(cases["row"], wins.mean(axis=1), strict=True)]
        placements += [*zip(controls["row"], wins.mean(axis=0), strict=True)]
    aucs = pd.Series(aucs)
    by_row = pd.DataFrame(placements).groupby(0)[1].mean()
    influence = ((by_row - aucs.mean()) ** 2).sum() / 30**2
    variance = (
        max((1 / 50 + 1 / 9) * aucs.var(), 2 * influence) + aucs.groupby(level=0).mean().var()
    )
    found = result.classifiers["euclidean"].measures["auc"].interval
    assert found == pytest.approx(score_interval(aucs.mean(), variance))


@pytest.mark.parametrize("cells", [(30, 36, 12, 128), (9, 0, 0, 20), (1, 14, 3, 40)])
def test_a_fixed_models_rates_have_wilsons_intervals(cells):
    tp, fn, fp, tn = cells
    y, decided = np.repeat([1, 1, 0, 0], cells), np.repeat([1, 0, 1, 0], cells)
    scores, sample = Scores.pooled([Verdicts(decided, None, None)]), as_sample(y[:, None], y)
    counts = {
        "sensitivity": (tp, fn),
        "ppv": (tp, fp),
        "npv": (tn, fn),
        "error": (fp + fn, tp + tn),
    }
    for name, (hits, others) in counts.items():
        found = on_new_rows(MEASURES[name].estimate(scores, sample), sample, 0.95, bounded=True)
        expected = stats.binomtest(hits, hits + others).proportion_ci(0.95, "wilson")
        assert found == pytest.approx(tuple(expected), abs=1e-5), name


def test_copies_of_a_subjects_rows_do_not_narrow_an_interval(result):
    groups = np.repeat(np.arange(60), 4)
    copied = smalln.assess(X[groups], Y[groups], groups=groups, classifiers="euclidean")
    for name in ("error", "auc", "sensitivity"):
        one, four = (each.classifiers["euclidean"].measures[name] for each in (result, copied))
        assert four.interval == pytest.approx(one.interval, abs=0.01)


@pytest.mark.usefixtures("no_learning_curve")
@pytest.mark.parametrize(
    ("distance", "dim", "options"), [(0, 15, {}), (0.8, 150, {}), (0, 200, {"select": 5})]
)
def test_the_headline_is_unbiased_and_covered_where_there_is_little_signal(distance, dim, options):
    y = np.arange(36) % 2
    shift = np.full(dim, distance / dim**0.5)
    optimism, covered = [], []
    for seed in range(60):
        rows = np.random.default_rng(seed).normal(size=(36, dim)) + np.outer(y, shift)
        found = smalln.assess(rows, y, classifiers="regularised", seed=seed, threads=1, **options)
        truth = 0.5
        if distance:
            [weights] = found.model()[-1].coef_
            truth = stats.norm.cdf(weights @ shift / np.linalg.norm(weights) / 2**0.5)
        auc = found.classifiers["regularised"].measures["auc"]
        optimism.append(auc.estimate - truth)
        covered.append(auc.interval[0] <= truth <= auc.interval[1])
    assert abs(np.mean(optimism)) < 2 * stats.sem(optimism) < 0.05
    assert np.mean(covered) >= 0.9
