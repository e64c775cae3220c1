"""The formats of the field, each written in several ways, against the values that were written."""

import gzip

import numpy as np
import openpyxl
import pandas as pd
import pyreadstat
import pytest
from samples import said

from smalln.errors import InputError, TableError
from smalln.tables.new_table import read_new
from smalln.tables.read import read_file

X = np.random.default_rng(0).normal(5, 1, size=(12, 3)).round(3)
Y = ["ill"] * 5 + ["well"] * 7
NAMES, IDS = ["a", "b", "c"], [f"S-{n}" for n in range(12)]
FRAME = pd.DataFrame(X, columns=NAMES).assign(outcome=Y)


def same(table, names=NAMES, warned=""):
    assert (table.X.tolist(), table.labels.tolist(), table.features) == (X.tolist(), Y, names)
    assert warned in " ".join(said(table.warnings)) if warned else not table.warnings


def lines(rows, separator="\t"):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


@pytest.fixture
def saved(tmp_path):
    def save(text, name="second"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


GENES = [[name, "5", *column] for name, column in zip(NAMES, X.T, strict=True)]
GCT = lines([["#1.2"], [3, 12], ["Name", "Description", *IDS], *GENES])
CLS = "12 2 1\n# ill well\n" + " ".join(Y)


@pytest.mark.parametrize(
    "table",
    [
        GCT,
        GCT.replace("#1.2", "#1.2\t\t").replace("3\t12", "3\t12\t").replace("\n", "\r\n"),
        gzip.compress(GCT.encode()),
        GCT.split("\n", 2)[2].replace("\t5\t", "\tna\t"),
        FRAME[NAMES].to_csv(index=False),
    ],
)
@pytest.mark.parametrize("codes", [("ill", "well"), ("0", "1"), ("1", "2"), ("P", "Q")])
def test_a_cls_file_labels_the_samples_in_their_order(read, saved, table, codes):
    labels = "12\t2\t1\n#ill\twell\n" + "\t".join(codes[label == "well"] for label in Y) + "\n\n"
    same(read(table, labels=saved(labels)))


def test_gct_with_a_table_of_labels_or_with_its_own(read, saved):
    same(read(GCT, labels=saved(lines(list(zip(IDS, Y, strict=True))[::-1], ","))))
    about = [["state", "na", *Y], ["age", "na", *range(40, 64, 2)]]
    newer = lines([["#1.3"], [3, 12, 1, 2], ["id", "symbol", *IDS], *about, *GENES])
    same(read(newer))
    assert read(newer, keep="age").features == ["age", *NAMES]
    same(read(GCT.replace("3\t12", "4\t12"), labels=saved(CLS)), warned="says 4 features")


def test_numbers_in_cls_that_do_not_come_in_order_get_a_warning(read, saved):
    labels = "12 2 1\n# well ill\n" + " ".join("10"[label == "well"] for label in Y)
    same(read(GCT, labels=saved(labels)), warned="0 was taken to mean 'well'")


def test_new_samples_do_not_get_the_first_tables_cls(read, saved):
    labels, new = saved(CLS), saved(GCT.replace("S-", "T-"), "new")
    table = read(GCT, labels=labels)
    assert set(read_new(table, new, labels=labels).labels) == {""}
    same(read_new(table, new, labels, labels=labels))


def geo(details, values=True):
    top = [["!Series_title", '"A series"'], [], ["!Sample_title", *IDS]]
    top += [["!Sample_characteristics_ch1", *(f'"{cell}"' for cell in row)] for row in details]
    body = [['"ID_REF"', *(f'"GSM{n}"' for n in range(12))]]
    body += [[f'"{name}"', *rest] for name, _, *rest in GENES] * values
    return lines([*top, ["!series_matrix_table_begin"], *body, ["!series_matrix_table_end"]])


def test_geo_characteristics_are_labels_and_never_features(read, saved):
    state, sex = [f"disease: {y}" for y in Y], [f"sex: {'FM'[n % 2]}" for n in range(12)]
    age = [f"age: {40 + n * n}" for n in range(12)]
    same(read(geo([state, age])))
    same(read(geo([sex[:4] + state[4:], state[:4] + sex[4:]]), label="Disease"))
    same(read(geo([map("; ".join, zip(sex, state, strict=True))]), label="disease"))
    with pytest.raises(TableError, match="Choose with `label` from 'disease', 'relapse'"):
        read(geo([state, [cell.replace("sex", "relapse") for cell in sex]]))
    same(read(geo([state, sex])))
    paired = geo([state, [f"patient: {n % 6}" for n in range(12)]])
    assert read(paired, label="disease").groups.max() == 5
    assert read(paired, label="disease", group="patient").groups.max() == 5
    # The advice for a series without values works.
    with pytest.raises(TableError, match="give this file as `labels`"):
        read(geo([state], values=False))
    counts = FRAME[NAMES].set_axis(IDS).T.to_csv()
    same(read(counts, labels=saved(geo([state], values=False)), id="title"))


ROWS = [[y, *x, "note", n % 3] for n, (x, y) in enumerate(zip(X, Y, strict=True))]


@pytest.mark.parametrize("separator", ["\t", ","])
@pytest.mark.parametrize(
    "header",
    [
        [
            ["kind", *NAMES, "who", "batch"],
            ["discrete", *["continuous"] * 3, "string", "d"],
            ["class", "", "", "", "meta", "ignore"],
        ],
        [
            ["kind", *NAMES, "who", "batch"],
            ["ill well", *"cccsc"],
            ["c", "unit=mg", "", "", "", "w"],
        ],
        [["cD#kind", "C#a", "b", "c", "mS#who", "i#batch"]],
    ],
)
def test_oranges_roles(read, header, separator):
    same(read(lines([*header, *ROWS], separator)))


def test_letters_that_orange_uses_may_be_data(read):
    table = read("p,q,r,class\n" + "c,t,t,c\nc,c,c,i\nt,c,t,c\nt,t,c,i\n" * 3)
    assert len(table.X) == 12


ARFF = "% it's a note\n@RELATION 'r s'\n@attribute\ta\treal % mg\n@attribute 'b' numeric\n"
ARFF += '@attribute "c" real [0,9]\n@attribute outcome { ill ,\n well}\n@data % twelve\n'


@pytest.mark.parametrize(
    "form",
    [
        "{0} {1}\t{2} {3}",
        "{0}, {1}, {2}, '{3}' % it's fine, really",
        '{0},{1},{2},"{3}"%\n% 1,2,3,ill',
        "{{0 {0}, 1 {1},2 {2}, 3 '{3}'}}",
    ],
)
def test_arff(read, form):
    same(read(ARFF + "\n".join(form.format(*x, y) for x, y in zip(X, Y, strict=True))))


def test_sparse_arff_leaves_out_zeros_and_first_categories(read):
    table = read(ARFF + "{0 1, 3 well}\n{1 2}, {3}\n{2 ?}\n{2 3, 3 well}\n{}\n")
    expected = [[1, 0, 0], [0, 2, 0], [0, 0, np.nan], [0, 0, 3], [0, 0, 0]]
    assert np.array_equal(table.X, expected, equal_nan=True)
    assert table.labels.tolist() == ["well", "ill", "ill", "well", "ill"]
    assert "weights" in table.warnings[0]


def test_quotes_in_arff_hold_commas_and_per_cent_signs(read):
    head = "@relation r\n@attribute x real\n@attribute class {'5%, or less','it\\'s more'}\n@data\n"
    table = read(head + "1,'5%, or less'\n2,'it\\'s more'\n" * 2)
    assert table.labels.tolist() == ["5%, or less", "it's more"] * 2


@pytest.mark.parametrize(
    ("write", "options"),
    [("sav", {}), ("sav", {"compress": True}), ("dta", {"version": 12}), ("dta", {"version": 15})],
)
def test_spss_and_stata_with_their_value_labels(tmp_path, write, options):
    coded = FRAME.assign(
        outcome=[2] * 5 + [1] * 7,
        arm=[1, 2, 3] * 4,
        age=[99, *range(70, 37, -3)[::2], 41, 80, 62, 50, 47],
    )
    labels = {"outcome": {1: "well", 2: "ill"}, "arm": {1: "x", 2: "y", 3: "y", 4: "z"}}
    path, labels["age"] = tmp_path / "table", {99: "or more"}
    getattr(pyreadstat, f"write_{write}")(coded, path, variable_value_labels=labels, **options)
    same(read_file(path, ignore=["arm", "age"]), warned="'age' ('99 = or more')")
    for word in (99, "Or more"):
        table = read_file(path, missing=word)
        assert said(table.features[3:]) == ["arm = y (2)", "arm = y (3)", "arm = x", "age"]
        assert (np.argwhere(np.isnan(table.X)).tolist(), table.warnings) == ([[0, 6]], [])
    path.write_bytes(path.read_bytes()[:300])
    with pytest.raises(TableError, match="file cannot be read"):
        read_file(path)


def test_a_code_that_is_labelled_as_no_answer_is_missing(tmp_path):
    frame, labels = FRAME.assign(a=[7, *X[1:, 0]]), {"a": {7: "Don't know"}}
    pyreadstat.write_sav(frame, tmp_path / "table", variable_value_labels=labels)
    table = read_file(tmp_path / "table")
    assert (np.argwhere(np.isnan(table.X)).tolist(), table.warnings) == ([[0, 0]], [])


def test_values_that_spss_declares_missing_are_missing(tmp_path):
    frame = FRAME.assign(a=[-9, *X[1:, 0]])
    pyreadstat.write_sav(frame, tmp_path / "table", missing_ranges={"a": [-9]})
    assert np.argwhere(np.isnan(read_file(tmp_path / "table").X)).tolist() == [[0, 0]]


def book(rows, *merged, change=lambda sheet: None):
    sheet = openpyxl.Workbook().active
    for row in rows:
        sheet.append(list(row))
    for cells in merged:
        sheet.merge_cells(cells)
    change(sheet)
    return sheet.parent.save


CELLS = [["outcome", *NAMES], *([y, *x] for x, y in zip(X.tolist(), Y, strict=True))]


def test_merged_cells(read):
    same(read(book(CELLS, "A2:A6", "A7:A40")))
    titled = [["The trial"], ["outcome", "blood"], [None, *NAMES], *CELLS[1:], ["A note"]]
    same(read(book(titled, "A1:D1", "A2:A3", "B2:D2", "A4:A8", "A9:A15", "A16:D16")))
    across = [["sample", *IDS], *zip(*CELLS, strict=True)]
    same(read(book(across, "B2:F2", "G2:M2"), transpose=True))
    assert read(book(CELLS, "B2:B3", "C4:D4")).X[1:3].tolist() == [
        [X[0, 0], *X[1, 1:]],
        [*X[2, :2], X[2, 1]],
    ]


def test_number_cells_stay_numbers_beside_text_with_decimal_commas(read):
    rows = [[y, a, f"{b:.4f}".replace(".", ","), c] for y, a, b, c in CELLS[1:]]
    same(read(book([CELLS[0], *rows])))


def test_formats_and_hidden_sheets_are_no_part_of_a_workbook(read):
    def change(sheet):
        sheet["XFD1048576"].number_format = "0.00"
        sheet.parent.create_sheet("empty")["C3"].number_format = "0.00"
        lists = sheet.parent.create_sheet("lists")
        lists["A1"], lists.sheet_state = "ill", "hidden"

    same(read(book(CELLS, change=change)))


@pytest.mark.parametrize(
    ("word", "encoding"), [("болен", "cp1251"), ("chory ż", "cp1250"), ("患病", "gbk")]
)
def test_an_encoding_is_named_and_can_be_given(read, saved, word, encoding):
    data = FRAME.replace("ill", word).to_csv(index=False).encode(encoding)
    assert "`encoding`" in read(data).warnings[0]
    table = read(data, encoding=encoding)
    assert (table.labels[0], table.warnings) == (word, [])
    new = saved(data.decode(encoding))  # a second file may be Unicode
    assert read_new(table, new, encoding=encoding).labels[0] == word


def test_utf_16_without_its_mark(read):
    data = FRAME.to_csv(index=False).encode("utf-16-le")
    with pytest.raises(TableError, match="`encoding`, such as utf-16-le"):
        read(data)
    same(read(data, encoding="utf-16-le"))


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (GCT, {}, "holds no classes"),
        (CLS, {}, "holds only labels"),
        (CLS + " ill", {}, "says 12 samples, but it holds more"),
        ("#numeric\n#dose\n1 2 3", {}, "amounts"),
        (ARFF + "1,2,ill\n", {}, "Line 9 does not have a cell for each"),
        (ARFF + "{4 1}\n", {}, "Line 9 is no sparse row"),
        ("@relation r\n@attribute a real\n", {}, "no line @data"),
        ("!Series_title\tx\n", {}, "lacks the line"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), {}, "no xls workbook"),
        (GCT, {"encoding": "russian"}, "`encoding` must name one"),
        ("größe,y\n1,a\n".encode("cp1252"), {"encoding": "utf-8"}, "not valid utf-8"),
        ("größe\n1\n".encode("cp1252"), {}, "only one column.*windows-1252"),
    ],
)
def test_a_fault_is_named(read, content, options, message):
    with pytest.raises(InputError, match=message):
        read(content, **options)
