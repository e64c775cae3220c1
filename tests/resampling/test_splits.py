import numpy as np
import pytest
from samples import as_sample

from smalln.resampling.folds import folds_of
from smalln.resampling.splits import subsample, training_sets


def sample_of(y, groups=None):
    return as_sample(np.zeros((len(y), 1)), y, groups)


@pytest.mark.parametrize("sizes", [(20, 20), (36, 24), (93, 7), (5, 40, 21, 60)])
def test_the_folds_are_stratified_and_as_many_as_the_smallest_class_allows(sizes):
    y = np.repeat(np.arange(len(sizes)), sizes)
    repeats = folds_of(sample_of(y), 0)
    assert len(np.unique(repeats, axis=0)) == 5
    for folds in repeats:
        counts = np.array([np.bincount(y[folds == fold]) for fold in range(folds.max() + 1)])
        assert len(counts) == min(10, *sizes)
        assert np.ptp(counts, axis=0).max() <= 1
        assert np.ptp(counts.sum(axis=1)) <= 1


@pytest.mark.parametrize("seed", range(20))
def test_every_fold_has_whole_groups_and_every_class(seed):
    rng = np.random.default_rng(seed)
    groups = np.unique(rng.integers(rng.integers(8, 40), size=90), return_inverse=True)[1]
    n_classes = 2 + seed % 3
    y = rng.permutation(np.arange(90) % 7 % n_classes)
    sample = sample_of(y, groups)
    for folds in folds_of(sample, seed):
        assert len(set(zip(groups, folds, strict=True))) == groups.max() + 1
        assert len(set(zip(y, folds, strict=True))) == n_classes * (folds.max() + 1)
        assert n_classes > 2 or folds.max() + 1 == min(10, sample.units.min())


@pytest.mark.parametrize("sizes", [(20, 20), (20, 40, 20, 60)])
@pytest.mark.parametrize("share", [0.2, 0.6, 0.8])
def test_every_training_set_is_drawn_within_the_classes_of_a_sorted_file(share, sizes):
    y = np.repeat(np.arange(len(sizes)), sizes)
    sets = np.array(list(training_sets(y, np.arange(len(y)), share, np.random.default_rng(0))))
    assert np.abs(sets @ np.eye(len(sizes))[y] - np.multiply(sizes, share)).max() <= 1
    assert np.ptp(sets.sum(axis=0)) == 0


@pytest.mark.parametrize("seed", range(10))
def test_no_group_is_divided_and_every_class_is_trained_on(seed):
    rng = np.random.default_rng(seed)
    groups = np.unique(rng.integers(30, size=120), return_inverse=True)[1]
    y = groups % 3 if seed % 2 else rng.integers(3, size=120)
    sets = [*training_sets(y, groups, 0.6, rng), subsample(y, groups, 50, rng, least=3)]
    assert len(sets) == 6
    for train in sets:
        assert not set(groups[train]) & set(groups[~train])
        assert np.bincount(y[train]).min() >= 2
