"""A table saved another way is the same table, or gets a message that names the cause."""

import gzip

import numpy as np
import pandas as pd
import pytest
from samples import public, said

from smalln.errors import TableError
from smalln.tables.read import read_file, read_frame

PLAIN = "dose,größe,sick\n1.5,-2,yes\n2.25,1e3,no\n.5,7,yes\n4,0,no\n0.75,3,yes\n6,1,no\n"
VALUES = [[1.5, -2], [2.25, 1000], [0.5, 7], [4, 0], [0.75, 3], [6, 1]]
FRAME = pd.DataFrame(VALUES, columns=["dose", "größe"]).assign(sick=["yes", "no"] * 3)
BODY = PLAIN.partition("\n")[2]
EUROPEAN = PLAIN.replace(",", ";").replace(".", ",")
ARFF = "% note\n@relation r\n@attribute dose real\n@attribute 'größe' numeric\n"
ARFF += "@ATTRIBUTE sick {yes,no}\n\n@data\n% note\n" + BODY


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.rstrip(),
        "\n" + PLAIN.replace("\n", "\n\n") + ",,\n",
        *(PLAIN.replace("\n", end) for end in ["\r\n", "\r", ",\n"]),
        "dose,größe,sick\n" + BODY.replace("\n", ",\n"),
        *(PLAIN.replace(",", separator) for separator in [";", "\t", "|", " , ", "    "]),
        *(PLAIN.encode(encoding) for encoding in ["utf-8-sig", "utf-16", "cp1252"]),
        PLAIN.replace("ö", "o\u0308").replace("-", "\u2212"),
        PLAIN.replace("yes", '"yes"').replace(",7", ', "7"').replace("1e3", '"1,000"'),
        PLAIN.replace("7,yes", "7, YES "),
        "sep=;\n" + EUROPEAN,
        EUROPEAN.replace("1e3", "1.000"),
        "Trial results\nExported,2020-01-01\n\n"
        + PLAIN.replace("sick", "sick,").replace("s\n", "s,\n").replace("o\n", "o,\n"),
        "Trial, second arm\n" + PLAIN + "Source: the clinic\n",
        "Trial results,,\n,,\n" + PLAIN,
        "dose größe sick\n"
        + "".join(f'"{i}" {line}\n' for i, line in enumerate(BODY.replace(",", " ").splitlines())),
        FRAME.to_csv(),
        FRAME.to_string(index=False),
        gzip.compress(PLAIN.encode(), mtime=0),
        ARFF,
        lambda file: FRAME.to_excel(file, startrow=2, startcol=1, index=False),
        lambda file: FRAME.to_parquet(file),
    ],
)
def test_every_way_of_saving_gives_the_same_table(read, content):
    table = read(content)
    assert table.X.tolist() == VALUES
    assert (table.features, table.labels.tolist()) == (["dose", "größe"], ["yes", "no"] * 3)


@pytest.mark.parametrize("label", ["SICK", 3, "3", -1, "last", None])
def test_the_label_is_found_by_name_by_position_or_by_itself(read, label):
    assert read(PLAIN, label=label).X.tolist() == VALUES


@pytest.mark.parametrize("header", ["", "0,1,2\n", "400.5,410,kind\n"])
def test_a_header_of_numbers_is_told_from_none(read, header):
    assert read(header + BODY).X.tolist() == VALUES


def test_features_in_rows_with_the_labels_in_a_row_or_in_another_file(read, tmp_path):
    across = FRAME.set_axis([f"s{i}" for i in range(6)]).T
    assert read(across.to_csv(), transpose=True).X.tolist() == VALUES
    labels = tmp_path / "labels.tsv"
    labels.write_text(
        "sample\tkind\n" + "".join(f"S{i}\t{'yn'[i % 2]}\n" for i in (7, 5, 0, 3, 2, 1))
    )
    for content in (across[:2].to_csv(), across[:2].T.to_csv()):
        table = read(content, labels=labels)
        assert table.X.tolist() == [*VALUES[:4], VALUES[5]]
        assert "".join(table.labels) == "ynynn"
        assert "no label" in table.warnings[0]


def test_what_pandas_writes_is_read_to_the_last_bit(read):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(20, 3)) * [1e-200, 1, 1e200])
    assert np.array_equal(read(frame.assign(sick=[0, 1] * 10).to_csv()).X, frame)


@pytest.mark.parametrize("word", ["", "NA", "?", "NaN", "#DIV/0!", "-999.0", "n.d."])
def test_a_missing_cell_is_kept_as_missing_and_named(read, word):
    table = read(PLAIN.replace(",7,", f",{word},").replace(",", "\t"), missing=["-999", "N.D."])
    assert np.argwhere(np.isnan(table.X)).tolist() == [[2, 1]]
    assert "'größe', on line 4" in said(table.notes)[-1]


def test_text_is_encoded_and_what_describes_no_row_is_set_aside_in_a_file_or_a_frame(read):
    rows = np.arange(12)
    frame = pd.DataFrame(
        {
            "PatientID": rows * 7 + 100,
            "who": [f"person {chr(65 + i)}" for i in rows],
            "seen": pd.date_range("2020-01-01", periods=12),
            "unit": "mg",
            "void": np.nan,
            "site": ["a", "b", "C", "c", None, "b"] * 2,
            "lipid": rows**2,
            "outcome": rows % 2,
        }
    )
    for table in (read(frame.to_csv(index=False)), read_frame(frame)):
        assert said(table.features) == ["site = c", "site = a", "site = b", "lipid"]
        assert np.array_equal(table.X[:6, 0], [0, 0, 1, 1, np.nan, 0], equal_nan=True)
        notes = " ".join(table.notes)
        for words in [
            "identifiers: 'PatientID', 'who'",
            "dates: 'seen'",
            "constant: 'unit'",
            "empty: 'void'",
        ]:
            assert words in notes
    assert "PatientID" in read_frame(frame, keep="patientid").features
    assert "lipid = 4" in said(read_frame(frame, categorical=["lipid"]).features)


def test_more_classes_are_read_and_can_be_chosen(read):
    three = PLAIN.replace("4,0,no", "4,0,maybe")
    assert set(read(three).labels) == {"yes", "no", "maybe"}
    assert read(three, positive="Yes").labels.tolist() == ["yes", "not yes"] * 3
    assert read(three, classes=["no", "yes"]).kept.tolist() == [0, 1, 2, 4, 5]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "empty"),
        ("dose,sick\n", {}, "only one row"),
        ("a\nb\nc\n", {}, "only one column"),
        (b"PK\x03\x04...", {}, "no xlsx workbook"),
        (b"PAR1...", {}, "Parquet file cannot be read"),
        (b"\x1f\x8b...", {}, "cannot be read"),
        (bytes(range(256)), {}, "binary"),
        (PLAIN, {"label": "sik"}, "Did you mean 'sick'"),
        (PLAIN, {"positive": "ill"}, "names 'ill', but 'sick' holds"),
        (PLAIN.replace("größe", "sick"), {"label": "sick"}, "2 columns are called so"),
        (PLAIN.replace(",7,", ",7,8,"), {}, "Line 4 has 4 cells"),
        (PLAIN.replace(",7,", ","), {}, "Line 4 has 2 cells"),
        (PLAIN.replace("1.5,", ""), {}, "Line 2 has 2 cells"),
        (PLAIN.replace(",7,", ',"7,'), {}, "not valid CSV"),
        *(
            (
                PLAIN.replace(",7,", f",{cell},"),
                {},
                f"'größe' seems to hold numbers.*'{cell}' on line 4",
            )
            for cell in ["inf", "1_0", "<5 mg", "7 kg", "seven"]
        ),
        (PLAIN.replace(",7,", ",1e999,"), {}, "infinite or too large on line 4"),
        ("a;sick\n1,500;yes\n2,250;no\n", {}, "'1,500' may be a fraction"),
        (PLAIN.replace("yes", "no"), {"label": "sick"}, "gives 1 class"),
        ("a,b,c\n1,0,1\n2,1,1\n3,0,0\n", {}, "Choose with `label` from 'b', 'c'"),
        (
            "a,b,sick\n" + "0.1,0.1,yes\n0.1,0.1,no\n" * 5,
            {},
            r"No feature is left.*constant: 'a', 'b'",
        ),
    ],
)
def test_a_fault_is_named_with_its_place(read, content, options, message):
    with pytest.raises(TableError, match=message):
        read(content, **options)


@pytest.mark.parametrize(
    ("name", "options", "shape", "smaller"),
    [
        ("sonar.csv", {}, (208, 60), 97),
        ("breast-cancer-wisconsin.data", {}, (699, 9), 241),
        ("processed.cleveland.data", {"label": "last", "positive": 0}, (303, 13), 139),
        ("biodeg.csv", {"keep_copies": True}, (1055, 41), 356),
        ("messidor_features.arff", {"label": 19, "keep_copies": True}, (1151, 19), 540),
        ("parkinsons.data", {}, (195, 22), 48),
        ("golub_train_first2000genes.csv", {"labels": "golub_labels.tsv"}, (38, 2000), 11),
    ],
)
def test_public_files_as_they_were_found(name, options, shape, smaller):
    if "labels" in options:
        options = {"labels": public(f"raw/{options['labels']}")}
    table = read_file(public(f"raw/{name}"), **options)
    assert (table.X.shape, np.unique(table.labels, return_counts=True)[1].min()) == (shape, smaller)
