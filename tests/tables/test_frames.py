"""Frames of other libraries, arrays and sparse matrices."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from samples import blobs
from scipy import sparse

import smalln
from smalln.tables.read import read_frame

X, Y = blobs([15, 15], 3, 2)
FRAME = pd.DataFrame(X, columns=["a", "b", "c"]).assign(
    site=pd.Categorical(["x", "y", "z"] * 10), sex=["f", "m", None] * 10, y=Y
)


def assessed(*given, **options):
    return smalln.assess(*given, classifiers="regularised", threads=1, **options)


@pytest.mark.parametrize("other", [pl.from_pandas, pa.table, pa.record_batch])
def test_polars_and_arrow_give_what_pandas_gives(other):
    usual, own = assessed(FRAME, predict=FRAME), other(FRAME)
    found = assessed(own, predict=own)
    assert found.to_dict() == usual.to_dict()
    assert found.model().predict(own).tolist() == usual.model().predict(FRAME).tolist()
    apart = assessed(other(FRAME.drop(columns="y")), own["y"])
    assert apart.classifiers == usual.classifiers


def test_an_array_is_taken_as_given():
    ranks = np.column_stack([X[:, 0].argsort().argsort(), X[:, 1:]])
    assert assessed(ranks, Y).features == 3
    assert "`ignore`" in assessed(np.column_stack([np.arange(30), X]), Y).warnings[0]


@pytest.mark.parametrize("kind", [sparse.csr_matrix, sparse.coo_array])
def test_a_sparse_matrix_is_its_array(kind):
    found = assessed(kind(X), Y, predict=kind(X))
    assert found.to_dict() == assessed(X, Y, predict=X).to_dict()
    assert found.model().predict(kind(X)).tolist() == found.model().predict(X).tolist()
    with pytest.raises(ValueError, match="The limits are"):
        assessed(kind((100_000, 100_000)), np.arange(100_000) % 2)


def test_numbers_among_text_with_decimal_commas_stay_numbers():
    frame = pd.DataFrame({"a": [1.001, "2,5", 3.125, "0,75"], "y": [0, 1] * 2})
    assert read_frame(frame).X.ravel().tolist() == [1.001, 2.5, 3.125, 0.75]
