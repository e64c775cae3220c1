"""Is there any signal? One permutation test, for linear, curved and sparse ones.

Three of its statistics are held-out scores of ridge regressions on the classes' indicators. Their
scaling and penalties come from all the rows, without the labels. That keeps the test exact, and
gives the scores a closed form. The fourth is the strength of the few strongest features.
"""

import numpy as np
import pandas as pd
from scipy.special import ndtr
from scipy.stats import rankdata

from smalln.arrays import Flags, Floats, Integers
from smalln.classifiers.fisher import ledoit_wolf_ridge
from smalln.classifiers.moments import principal_axes
from smalln.classifiers.preparation import Standardiser
from smalln.resampling.sample import Sample
from smalln.streams import stream

SIGNIFICANCE = 0.05
_PERMUTATIONS = 999
MOST_ROWS = 2000
LEAST_P_VALUE = 1 / (_PERMUTATIONS + 1)
_SLIGHT_RIDGE = 0.1  # finds a signal that lies along a direction of little variance
_LANDMARKS = 200
_STRONGEST = 4
_FEATURES_AT_ONCE = 2000


def p_value(whole: Sample, seed: int) -> float:
    """The statistics' p-values are joined by their harmonic mean, which is itself permuted."""
    sample = whole.reduced(MOST_ROWS, seed)
    rng = stream(seed, "permutations")
    labels = _labelings(sample, rng)
    rows = len(sample.y)
    # With two classes, the second says all.
    classes = [labels == label for label in range(len(sample.names) == 2, len(sample.names))]
    Z = Standardiser().fit_transform(sample.X)
    if sample.strata is not None:  # what a whole batch shares is the same in every labeling
        means = pd.DataFrame(Z).groupby(sample.strata).transform("mean").to_numpy()
        Z = Standardiser().fit_transform((Z - means).round(12))
    ranks = Standardiser().fit_transform(rankdata(Z, axis=0))
    smoothers = [
        _smoother(ranks),
        _smoother(Z, _SLIGHT_RIDGE),
        _smoother(_kernel(Z, rng), 1 / rows),
    ]
    statistics = [
        *(sum(_separation(root, flags, sample.groups) for flags in classes) for root in smoothers),
        _strongest(ranks, classes),
    ]
    joined = (1 / rankdata(-np.array(statistics).round(9), "max", axis=1)).sum(axis=0)
    return float((joined >= joined[0] - 1e-12).mean())


def labelings(sample: Sample, seed: int) -> Integers:
    """(rows, labelings), the true one first."""
    return _labelings(sample, stream(seed, "permutations"))


def _labelings(sample: Sample, rng: np.random.Generator) -> Integers:
    """Groups of one class trade labels, and a group of several shuffles its own.

    With strata, a label stays in its stratum.
    """
    groups = sample.groups
    y = sample.y
    kinds = y[np.unique(groups, return_index=True)[1]]
    pure = np.bincount(groups, y != kinds[groups]) == 0
    traded = np.tile(kinds, (_PERMUTATIONS, 1))
    strata = np.zeros(len(y), dtype=np.intp) if sample.strata is None else sample.strata
    group_strata = pd.factorize(pd.Series(strata).groupby(groups).agg(frozenset))[0]
    for stratum in range(group_strata.max() + 1):
        trading = pure & (group_strata == stratum)
        traded[:, trading] = rng.permuted(traded[:, trading], axis=1)
    labels = traded[:, groups]
    for group in np.flatnonzero(~pure):
        for stratum in np.unique(strata[groups == group]).tolist():
            is_member = (groups == group) & (strata == stratum)
            labels[:, is_member] = rng.permuted(np.tile(y[is_member], (_PERMUTATIONS, 1)), axis=1)
    return np.column_stack([y, labels.T])


def _kernel(Z: Floats, rng: np.random.Generator) -> Floats:
    """Centred features whose products are a Gaussian kernel's, by Nyström's method."""
    chosen = rng.permutation(len(Z))[:_LANDMARKS]
    lengths = np.vecdot(Z, Z)
    near = np.exp((2 * Z @ Z[chosen].T - lengths[:, None] - lengths[chosen]) / Z.shape[1])
    values, axes = np.linalg.eigh(near[chosen])
    features = near @ (axes[:, values > 1e-6] / np.sqrt(values[values > 1e-6]))
    return np.asarray(features - features.mean(axis=0))


def _smoother(X: Floats, ridge: float | None = None) -> Floats:
    """R such that R R' is the hat matrix. By default the ridge is Ledoit and Wolf's, plus 1."""
    values, axes = principal_axes(X.T, len(X))
    if ridge is None:
        ridge = min(ledoit_wolf_ridge(np.vecdot(X, X), (values**2).sum(), X.shape[1]) + 1, 1e4)
    return np.column_stack(
        [axes * np.sqrt(values / (values + ridge)), np.full(len(X), len(X) ** -0.5)]
    )


def _separation(root: Floats, flags: Flags, groups: Integers) -> Floats:
    """Sensitivity + specificity - 1 for each labeling, with each group left out in turn.

    A row near the boundary counts as part of an error, which finds more signals than counting.
    """
    labels = flags.astype(float)
    sizes = np.bincount(groups)
    totals = labels.sum(axis=0)
    relabelled = labels.copy()
    residuals = labels - root @ (root.T @ labels)
    alone = sizes[groups] == 1
    residuals /= np.where(alone, 1 - np.vecdot(root, root), 1)[:, None]
    for group in np.flatnonzero(sizes > 1):
        rows = groups == group
        kept = np.eye(sizes[group]) - root[rows] @ root[rows].T
        residuals[rows], relabelled[rows] = (
            np.linalg.solve(kept, residuals[rows]),
            labels[rows].sum(axis=0),
        )
    scores = (
        labels - residuals - (totals - relabelled) / (len(labels) - sizes[groups, None])
    ).round(12)
    votes = ndtr(scores / (np.sqrt((scores**2).mean(axis=0)) + 1e-300))
    inside = np.einsum("ij,ij->j", votes, labels)
    outside = votes.sum(axis=0) - inside
    return np.asarray(
        inside / np.maximum(totals, 1) - outside / np.maximum(len(labels) - totals, 1)
    )


def _strongest(ranks: Floats, classes: list[Flags]) -> Floats:
    """The sum of the few largest Kruskal-Wallis statistics, but for a constant factor."""
    best = np.empty((classes[0].shape[1], 0))
    for start in range(0, ranks.shape[1], _FEATURES_AT_ONCE):
        part = ranks[:, start : start + _FEATURES_AT_ONCE]
        strengths = sum(
            (flags.T.astype(float) @ part) ** 2 / np.maximum(flags.sum(axis=0), 1)[:, None]
            for flags in classes
        )
        best = np.sort(np.column_stack([best, strengths]), axis=1)[:, -_STRONGEST:]
    return np.asarray(best.sum(axis=1))
