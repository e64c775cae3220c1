"""Whether the batch in which a row was measured predicts its class."""

from dataclasses import replace

import numpy as np

from smalln.arrays import Floats, Integers
from smalln.assessment import permutation
from smalln.assessment.record import COINCIDING, CONFOUNDED, HARMLESS, BatchEffect
from smalln.classifiers.training import Verdicts
from smalln.resampling.evaluation import Evaluation
from smalln.resampling.folds import folds_of, training_flags
from smalln.resampling.sample import Sample
from smalln.resampling.scores import Scores

# A batch predicts the class if its AUC and its p-value are as striking as one of these pairs.
_TELLING = ((0.65, 0.05), (0.55, 0.001))
_LEAST_ODD = 3  # groups outside their batch's commonest class, without which no pairs can be had


def batch_effect(
    sample: Sample, batches: Integers, column: str, level: float, seed: int
) -> BatchEffect:
    auc = _alone(sample, batches, level, seed).measures(["auc"])["auc"]
    p_value = _p_value(sample, batches, seed)
    verdict = HARMLESS
    if any(auc.estimate >= least and p_value <= most for least, most in _TELLING):
        commonest = _counts(batches, sample.y, sample).argmax(axis=1)
        odd_groups = np.unique(sample.groups[sample.y != commonest[batches]])
        has_pairs = len(odd_groups) >= _LEAST_ODD and _are_paired(sample, batches, seed)
        verdict = CONFOUNDED if has_pairs else COINCIDING
    return BatchEffect(column, int(batches.max()) + 1, auc, p_value, verdict)


def _alone(sample: Sample, batches: Integers, level: float, seed: int) -> Evaluation:
    """A held-out row's probabilities are the classes' shares among its batch's training rows."""
    folds = folds_of(sample, seed)
    parts = []
    for train in training_flags(folds):
        counts = _counts(batches, sample.y, sample, train) + sample.shares
        verdicts = Verdicts.of_log_odds(np.log(counts)[batches[~train]])
        parts.append(Scores.of(np.flatnonzero(~train), verdicts))
    return Evaluation(Scores.joined(parts), sample, level, int(folds.max()) + 1)


def _are_paired(sample: Sample, batches: Integers, seed: int) -> bool:
    """Whether any fold holds rows of one batch and of different classes."""
    for folds in folds_of(sample, seed):
        cells = folds * (batches.max() + 1) + batches
        if (np.count_nonzero(_counts(cells, sample.y, sample), axis=1) > 1).any():
            return True
    return False


def _p_value(whole: Sample, batches: Integers, seed: int) -> float:
    """Of Pearson's statistic, by the permutations that keep each group's rows together."""
    sample = replace(whole, X=batches[:, None].astype(float)).reduced(permutation.MOST_ROWS, seed)
    own_batches = np.unique(sample.X[:, 0], return_inverse=True)[1]
    statistics = []
    for labels in permutation.labelings(sample, seed).T:
        counts = _counts(own_batches, labels, sample)
        expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / len(labels)
        statistics.append((counts**2 / expected).sum())
    return float(np.mean(np.array(statistics) >= statistics[0] - 1e-9))


def _counts(
    batches: Integers, y: Integers, sample: Sample, rows: np.ndarray | slice = slice(None)
) -> Floats:
    """(batches, classes)."""
    n_classes = len(sample.names)
    cells = np.bincount((batches * n_classes + y)[rows], minlength=(batches.max() + 1) * n_classes)
    return cells.reshape(-1, n_classes).astype(float)
