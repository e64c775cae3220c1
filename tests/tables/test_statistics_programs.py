"""What SPSS, Stata, SAS and R declare, and the formats that are refused by name."""

import bz2
import io
import lzma
import pickle

import numpy as np
import pandas as pd
import pyreadstat
import pytest
from samples import ROOT

from smalln.errors import TableError
from smalln.tables.read import read_file

CASES = ROOT / "tests" / "cases"
R = CASES / "r"
RNG = np.random.default_rng(0)
BASE = pd.DataFrame({"x": RNG.normal(size=24).round(2), "outcome": ["case", "control"] * 12})


@pytest.fixture
def saved(tmp_path):
    def read(writer, column, options=None, **declared):
        path = tmp_path / "table"
        getattr(pyreadstat, writer)(BASE.assign(a=column), path, **declared)
        return read_file(path, **{"label": "outcome"} | (options or {}))

    return read


def test_an_ordinal_item_keeps_its_codes_but_for_one_of_no_answer(saved):
    codes = np.array([0.0, 1, 3, 8, 1, 0, 8, 3] * 3)
    labels = {"a": {0: "none", 1: "mild", 3: "severe", 8: "don't know"}}
    declared = {"variable_value_labels": labels, "variable_measure": {"a": "ordinal"}}
    table = saved("write_sav", codes, **declared)
    np.testing.assert_array_equal(table.X[:, 1], np.where(codes == 8, np.nan, codes))
    assert "a = mild" in saved("write_sav", codes, {"categorical": "a"}, **declared).features
    as_label = saved("write_sav", codes, {"label": "a", "ignore": "outcome"}, **declared)
    assert "severe" in as_label.labels


@pytest.mark.parametrize(
    ("writer", "display"),
    [
        *(
            ("write_dta", each)
            for each in ("%tdDD/NN/CCYY", "%tm", "%tq", "%tw", "%-tcHH:MM", "%dD_m_Y")
        ),
        *(("write_sav", each) for each in ("MOYR8", "QYR8", "WKYR10", "EDATE10", "DATETIME23.2")),
        *(("write_xport", each) for each in ("DATE9.", "YYMMDD10.", "MONYY7.", "E8601DA10.")),
    ],
)
def test_a_date_is_one_in_every_display_format(saved, writer, display):
    table = saved(writer, RNG.integers(500, 700, 24) * 1.0, variable_format={"a": display})
    assert table.features == ["x"]
    assert "Set aside as dates: 'a'" in " ".join(table.notes)


@pytest.mark.parametrize(
    ("writer", "display"),
    [
        ("write_sav", "TIME8"),
        ("write_sav", "DTIME11"),
        ("write_xport", "TIME8."),
        ("write_xport", "DOLLAR8."),
    ],
)
def test_a_length_of_time_is_a_number_beyond_a_day_too(saved, writer, display):
    seconds = RNG.integers(600, 300_000, 24) * 1.0
    assert np.allclose(saved(writer, seconds, variable_format={"a": display}).X[:, 1], seconds)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("cohort.rds", {}),
        ("cohort_version_2.rds", {}),
        ("one_table.RData", {}),
        ("two_tables.RData", {"sheet": "cohort"}),
    ],
)
def test_an_r_file_gives_what_r_wrote_as_text(name, options):
    table = read_file(R / name, **options)
    twin = read_file(R / "twin.csv")
    np.testing.assert_allclose(table.X, twin.X)
    assert table.labels.tolist() == twin.labels.tolist()
    assert "Set aside as dates: 'seen', 'drawn'" in " ".join(table.notes)


def test_an_r_matrix_of_genes_is_joined_to_an_r_sample_sheet():
    table = read_file(R / "two_tables.RData", sheet="counts", labels=R / "cohort.rds", keep="pain")
    twin = pd.read_csv(R / "twin.csv")
    assert np.array_equal(table.X[:, :5], pd.read_csv(R / "counts.csv", index_col=0).T)
    np.testing.assert_array_equal(table.X[:, 5], twin["pain"])
    assert table.labels.tolist() == twin["outcome"].tolist()


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("two_tables.RData", "Choose a table with `sheet`: the R file has 'cohort', 'counts'"),
        ("namesakes.rds", "several columns called 'a'"),
        ("vast.rds", "2,000,000,000 rows"),
        ("s4.rds", "no data frame.* Bioconductor"),
    ],
)
def test_an_r_file_that_is_no_one_table_is_refused(name, message):
    with pytest.raises(TableError, match=message):
        read_file(R / name)


def test_a_cut_file_is_refused(read):
    whole = lzma.decompress((R / "cohort.rds").read_bytes())
    for content in (whole[:900], lzma.compress(whole)[:300], bz2.compress(whole)[:300]):
        with pytest.raises(TableError, match="cannot be read"):
            read(content)


@pytest.mark.parametrize("packing", [bz2, lzma])
def test_any_file_may_be_packed(read, packing):
    table = read(packing.compress(BASE.to_csv(index=False).encode()))
    assert np.array_equal(table.X[:, 0], BASE["x"])


def test_an_adats_controls_are_neither_samples_nor_features(read):
    text = (CASES / "somascan_a.adat").read_text()
    text = text.replace("Type\tProtein", "Type\tSpuriomer").replace("S1\tSample", "S1\tBuffer")
    table = read(text.replace("\n", "\r\n") + "\r\n\r\n", label="SampleGroup")
    twin = read_file(CASES / "somascan_a_twin.csv", label="SampleGroup")
    assert np.array_equal(table.X, twin.X[1:, 1:])
    assert table.ids[0] == "S2"


def as_bytes(write):
    write(buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\x89HDF\r\n\x1a\n" + bytes(99), "AnnData.*to_csv.*biom convert"),
        (b'{"id": null, "format": "Biological Observation Matrix 1.0.0"}', "BIOM.*biom convert"),
        (BASE.to_json(orient="records").encode(), "JSON"),
        (pickle.dumps(BASE), "pickle"),
        (as_bytes(BASE.to_feather), "Feather"),
        (as_bytes(lambda file: np.savez(file, x=[1])), "NumPy"),
        (bz2.compress(b"%%MatrixMarket matrix coordinate\n2 2 1\n1 1 1\n"), "Matrix Market"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_format_that_is_not_read_is_refused_by_name(read, content, message):
    with pytest.raises(TableError, match=message):
        read(content)
