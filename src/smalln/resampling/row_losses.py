"""A row's loss in each fit that tested it, by the entries of the scores. None without those."""

from dataclasses import replace

import numpy as np

from smalln.arrays import Floats, Integers
from smalln.resampling.estimate import count_tested_rows
from smalln.resampling.sample import Sample
from smalln.resampling.scores import Scores


def misses(scores: Scores, sample: Sample) -> Floats:
    return np.asarray(scores.decided != sample.y[scores.rows], dtype=float)


def squared_errors(scores: Scores, sample: Sample) -> Floats | None:
    """Of the positive class's probability."""
    if scores.probabilities is None:
        return None
    is_positive = sample.y[scores.rows] == sample.positive
    return np.asarray((scores.probabilities[:, sample.positive] - is_positive) ** 2)


def discordance(scores: Scores, sample: Sample, between_groups: bool = False) -> Floats | None:
    """The share of a row's pairs with rows of other classes that are ranked the wrong way round.

    Only rows that one fit tested are paired, since two fits' scores need not be comparable, and a
    row with no partner has NaN. Each other class counts alike, so the mean over the classes is 1
    less the AUC of Hand and Till (2001). With `between_groups`, rows of one group make no pair.
    """
    if scores.ranking is None:
        return None
    weights = 1 / count_tested_rows(scores, sample)[scores.fits, sample.y[scores.rows]]
    wrong, pairs = _count_pairs(scores.fits, weights, scores, sample, between_groups)
    return np.asarray(wrong / np.where(pairs > 1e-9, pairs, np.nan)).clip(0, 1)


def pairs_within(
    strata: Integers, scores: Scores, sample: Sample, between_groups: bool = False
) -> Floats:
    """(2, entries). An entry's wrongly ranked pairs in its fit and stratum, and all its pairs."""
    blocks = _subdivide(scores.fits, strata[scores.rows])
    return _count_pairs(blocks, np.ones(len(blocks)), scores, sample, between_groups)


def pool_single_group_fits(scores: Scores, sample: Sample) -> Scores:
    """Merge all the fits of `scores` into one if most entries are of fits that tested one group.

    Such a fit has no pair of rows from different groups, as in leave-one-group-out.
    """
    first_entries = np.unique(_subdivide(scores.fits, sample.groups[scores.rows]), True)[1]
    group_counts = np.bincount(scores.fits[first_entries])
    if np.mean(group_counts[scores.fits] > 1) >= 0.5:
        return scores
    return replace(scores, fits=np.zeros_like(scores.fits), all_fits=0)


def _subdivide(blocks: Integers, keys: Integers) -> Integers:
    """Number each distinct combination of `blocks` and `keys` from 0."""
    return np.unique(blocks * (keys.max() + 1) + keys, return_inverse=True)[1]


def _count_pairs(
    blocks: Integers, weights: Floats, scores: Scores, sample: Sample, between_groups: bool
) -> Floats:
    assert scores.ranking is not None
    y = sample.y[scores.rows]
    totals = _pairs(blocks, scores.ranking, y, weights)
    if between_groups:
        group_blocks = _subdivide(blocks, sample.groups[scores.rows])
        totals -= _pairs(group_blocks, scores.ranking, y, weights)
    return totals


def _pairs(blocks: Integers, ranking: Floats, y: Integers, weights: Floats) -> Floats:
    """(2, entries). The weight of an entry's wrongly ranked partners in its block, and of all."""
    totals = np.zeros((2, len(y)))
    for label, column in enumerate(ranking.T):
        ranks = np.unique(column, return_inverse=True)[1]
        in_class = y == label
        # Above a row of the class, or below a row of another, is the wrong side.
        for asked, keys in [(in_class, len(y) - 1 - ranks), (~in_class, ranks)]:
            totals += asked * np.array(_below(blocks, keys, np.where(asked, 0, weights)))
    return totals


def _below(blocks: Integers, ranks: Integers, weights: Floats) -> tuple[Floats, Floats]:
    """The weight in each entry's block that ranks below it, ties counting half; and all of it."""
    places = np.unique(blocks * len(ranks) + ranks, return_inverse=True)[1]
    tied = np.bincount(places, weights)
    totals = np.bincount(blocks, weights)
    below = (np.cumsum(tied) - tied / 2)[places] - (np.cumsum(totals) - totals)[blocks]
    return below, np.asarray(totals[blocks], dtype=float)
