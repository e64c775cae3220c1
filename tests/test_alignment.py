"""Arguments with pandas indexes are paired by those, in every entry point."""

import numpy as np
import pandas as pd
import pytest
from samples import COHORT

import smalln
from smalln.alignment import align_rows

pytestmark = pytest.mark.usefixtures("few_splits")

TABLE = pd.read_csv(COHORT)[:120].rename(index="p{}".format)
X, Y = TABLE[["age", "marker"]], TABLE["outcome"]
GROUPS = pd.Series(np.arange(120) // 2, TABLE.index)
SITES = pd.Series(np.arange(120) // 40, TABLE.index)


def shuffle(values, seed=0):
    return values.sample(frac=1, random_state=seed)


def assess(*arguments, **options):
    return smalln.assess(*arguments, classifiers="regularised", threads=1, **options)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("y", Y),
        ("y", Y.to_frame()),
        ("groups", GROUPS),
        ("by", SITES),
        ("site", SITES),
        ("batch", SITES),
    ],
)
def test_assess_aligns_each_argument_with_the_rows(name, values):
    expected = assess(X, **{"y": Y, name: values})
    assert assess(X, **{"y": Y, name: shuffle(values)}).to_dict() == expected.to_dict()


def test_the_labels_of_new_rows_are_aligned_with_a_frame_or_with_a_files_ids(tmp_path):
    def get_measures(new_rows, labels):
        return assess(X[:70], Y[:70], predict=new_rows, predict_labels=labels).validation.measures

    expected = get_measures(X[70:], Y[70:].to_numpy())
    X[70:].to_csv(tmp_path / "new.csv", index_label="id")
    assert get_measures(X[70:], shuffle(Y[70:])) == expected
    assert get_measures(tmp_path / "new.csv", shuffle(Y[70:])) == expected
    with pytest.raises(ValueError, match="predict_labels is a permutation"):
        get_measures(tmp_path / "new.csv", shuffle(Y[70:].reset_index(drop=True)))


def test_validate_aligns_every_form_of_risk():
    risks = TABLE[["risk_a", "risk_b"]]
    expected = smalln.validate(Y, risks, groups=GROUPS, by=SITES).to_dict()
    columns = {name: shuffle(risks[name], seed) for seed, name in enumerate(risks)}
    for risk in (shuffle(risks), columns):
        actual = smalln.validate(Y, risk, groups=shuffle(GROUPS, 5), by=shuffle(SITES, 6))
        assert actual.to_dict() == expected
    single = smalln.validate(Y, shuffle(risks["risk_a"]), groups=GROUPS).to_dict()
    in_table = smalln.validate(TABLE, "risk_a", label="outcome", groups=shuffle(GROUPS)).to_dict()
    assert single["measures"] == in_table["measures"] == expected["measures"]


def test_the_searches_and_the_distance_kernels_align_their_labels():
    assert smalln.best_linear(X, shuffle(Y)).errors == smalln.best_linear(X, Y.to_numpy()).errors
    assert smalln.best_tree(X, shuffle(Y), 3).errors == smalln.best_tree(X, Y.to_numpy(), 3).errors
    for function, settings in [(smalln.knn_errors, [1, 5]), (smalln.parzen_errors, [0.5, 2])]:
        expected = function(X[:70], Y[:70], settings, X_test=X[70:], y_test=Y[70:])
        actual = function(X[:70], shuffle(Y[:70]), settings, X_test=X[70:], y_test=shuffle(Y[70:]))
        np.testing.assert_array_equal(actual, expected)


def test_a_series_of_priors_goes_by_its_index():
    result = assess(X, Y.map({0: "well", 1: "ill"}), priors=pd.Series({"well": 0.9, "ill": 0.1}))
    assert result.priors == pytest.approx({"well": 0.9, "ill": 0.1})


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ([0, 1, 2], [7, 5, 9], [0, 1, 2]),
        (["b", "c", "a"], [0, 1, 2], [0, 1, 2]),
        ([2, 0, 1], [2, 0, 1], [0, 1, 2]),
        (["a", "a", "b"], ["a", "a", "b"], [0, 1, 2]),
        ([2, 0, 1], [1, 2, 0], [1, 2, 0]),
        ([("a", 1), ("a", 2), ("b", 1)], [("b", 1), ("a", 1), ("a", 2)], [1, 2, 0]),
    ],
)
def test_which_rows_are_paired(first, second, expected):
    aligned = align_rows({"X": pd.Series(0, pd.Index(first)), "y": pd.Series(range(3), second)})
    assert aligned["y"].tolist() == expected


@pytest.mark.parametrize(
    ("first", "second", "message"),
    [
        ([0, 1, 2], [2, 0, 1], "y is a permutation of the default index of X"),
        ([2, 0, 1], [0, 1, 2], "X is a permutation of the default index of y"),
        (["a", "b", "c"], ["a", "b", "d"], "lacks 1 of the 3 labels .* such as 'c'"),
        (["a", "a", "b"], ["a", "b", "a"], "duplicate labels"),
    ],
)
def test_an_ambiguous_pairing_is_refused(first, second, message):
    with pytest.raises(ValueError, match=message):
        smalln.assess(pd.DataFrame({"x": range(3)}, first), pd.Series([0, 1, 0], second))
