"""A file past the limits is refused before its table is held in memory."""

import gzip
import tracemalloc
import zipfile
from unittest.mock import patch

import numpy as np
import openpyxl
import pandas as pd
import pyreadstat
import pytest

from smalln.errors import TableError
from smalln.tables import grid, limits
from smalln.tables.read import read_file

MEGABYTE = 1 << 20


def refused(path, message):
    """Before any cell is stored. Arrow holds those, and tracemalloc does not see its memory."""
    tracemalloc.start()
    try:
        with patch.object(grid, "packed", None), pytest.raises(TableError, match=message):
            read_file(path)
        assert tracemalloc.get_traced_memory()[1] < 150 * MEGABYTE
    finally:
        tracemalloc.stop()


def test_the_limit_of_rows_is_exact(read):
    content = "a,b\n" + "1.5,0\n2.5,1\n" * (limits.ROWS // 2) + ",\n" * 300
    assert len(read(content, label="b", keep="a").X) == limits.ROWS
    with pytest.raises(TableError, match="The limits are"):
        read(content + "1,0\n")


@pytest.mark.parametrize(
    ("piece", "message"),
    [
        (b"1.125,2.25,3.5,yes\n", "The limits are"),
        (b'"1",', "The limits are"),
        (b"1\t" * 999 + b"0\n", "The limits are"),
        (b"\n", "lines, which is the limit"),
        (b"a", "a cell of over"),
    ],
    ids=["rows", "columns", "cells", "blank lines", "one cell"],
)
def test_a_packed_file(tmp_path, piece, message):
    (tmp_path / "table").write_bytes(gzip.compress(piece * (MEGABYTE // len(piece))) * 1000)
    refused(tmp_path / "table", message)


def test_sparse_arff(tmp_path):
    head = "@relation r\n" + "".join(f"@attribute a{n} real\n" for n in range(5000))
    (tmp_path / "table").write_text(head + "@data\n" + "{1 1}\n" * 12_500)
    refused(tmp_path / "table", "The limits are")


def test_a_workbook(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "book"
    book.active["A1"], book.active["ZZ100000"] = 1, 2
    book.save(path)
    refused(path, "as far as column ZZ and row 100,000")
    rows = "".join(f'<row><c r="A{n}"><v>1</v></c></row>' for n in range(1, 210_000))
    with zipfile.ZipFile(path) as small, zipfile.ZipFile(tmp_path / "long", "w") as long:
        for name in small.namelist():
            long.writestr(name, rows if name.endswith("sheet1.xml") else small.read(name))
    refused(tmp_path / "long", "The limits are")


@pytest.mark.parametrize(
    "write", [pyreadstat.write_sav, pyreadstat.write_dta, pd.DataFrame.to_parquet]
)
def test_a_file_that_states_its_size(tmp_path, write):
    write(pd.DataFrame({"a": np.zeros(limits.ROWS + 1), "b": 1.0}), tmp_path / "table")
    refused(tmp_path / "table", "200,001 rows")
