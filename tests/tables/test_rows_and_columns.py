"""What is no sample or no feature is left out, and what only resembles it stays."""

import numpy as np
import pandas as pd
import pytest
from samples import said

from smalln.errors import TableError
from smalln.tables.new_table import read_new
from smalln.tables.read import read_frame

RNG = np.random.default_rng(1)
X, N = RNG.lognormal(2, 0.3, size=(48, 6)).round(2), np.arange(48)
NAMES = list("abcdef")
FRAME = pd.DataFrame(X, columns=NAMES).assign(outcome=np.where(N < 20, "ill", "well"))
NAMED = FRAME.assign(sample=[f"S{n}" for n in N])[["sample", *FRAME]]


def text(frame, **options):
    return frame.to_csv(index=False, **options)


def same(table, warned=""):
    assert (table.X.tolist(), table.labels.tolist()) == (X.tolist(), FRAME["outcome"].tolist())
    assert warned in " ".join(said(table.warnings)) if warned else not table.warnings


@pytest.mark.parametrize(
    "names",
    [
        [400, 410, 420, 430, 440, 450],
        [4000.2, 3996.3, 3992.5, 3988.6, 3984.8, 3980.9],
        [7157, 672, 1956, 4609, 5728, 207],
        [5, 6, 7, 8, 9, 10],
    ],
)
@pytest.mark.parametrize("codes", [False, True])
def test_a_header_of_numbers(read, names, codes):
    labels = (N >= 20).astype(int) if codes else FRAME["outcome"]
    frame = pd.DataFrame(X, NAMED["sample"].tolist(), names)
    frame.insert(3, "grade", list(labels))
    for content in (text(frame), frame.to_csv(), frame.to_csv(index_label=False), frame.to_excel):
        table = read(content, label="grade")
        assert (table.X.tolist(), table.features) == (X.tolist(), list(map(str, names)))


def test_a_first_row_in_doubt_gets_a_warning_whose_advice_works(read):
    body = text(FRAME.assign(outcome=(N >= 20) * 1), header=False)
    content = "70.5,30.5,90.5,60.5,80.5,50.5,1\n" + body
    assert "`header`" in read(content).warnings[0]
    assert read(content, header=True).X.tolist() == X.tolist()


@pytest.mark.parametrize("seed", range(30))
def test_no_sample_is_taken_for_a_header_or_a_summary(read, seed):
    rng = np.random.default_rng(seed)
    shape = 30, rng.integers(2, 12)
    values = [
        rng.normal(size=shape).round(1),
        rng.integers(2, 8, shape),
        rng.poisson(0.5, shape) * 2,
    ]
    frame = pd.DataFrame(values[seed % 3]).assign(
        rating=rng.choice(["poor", "average", "max", "total"], 30), y=["SD", "PD", "N"] * 10
    )
    for content in (text(frame, header=False), text(frame.add_prefix("x"))):
        assert len(read(content, label="last").X) == 30


def test_words_alone_may_lack_a_header(read):
    words = pd.DataFrame(RNG.choice(["low", "mid", "high"], (40, 4)), columns=list("abcd"))
    for header in (False, True):
        assert len(read(text(words, header=header), label="last").X) == 40
    questions = text(words).replace("\n", "\nHow far?,How fast?,How safe?,Which?\n", 1)
    assert len(read(questions, label="last").X) == 40


@pytest.mark.parametrize(
    "further",
    [
        ",mg/dL,%,kg,1/min,cm,,",
        "code,mg,mg,mg,mg,mg,1,ill or well",
        ",,,,years,,,\n,num,num,num,num,num,num,factor",
        "nm,400,410,420,430,440,450,",
    ],
)
def test_further_rows_of_the_header(read, tmp_path, further):
    content = text(NAMED).replace("\n", f"\n{further}\n", 1)
    table = read(content)
    same(table)
    assert (table.features, "header: line" in " ".join(said(table.notes))) == (NAMES, True)
    same(read(content.removeprefix("sample")))
    same(read_frame(pd.read_csv(tmp_path / "table")))


def test_joined_files_repeat_their_header(read):
    same(read(text(NAMED[:30]) + text(NAMED[30:])))


@pytest.mark.parametrize("first", ["S0,n.d.,n.d.,n.d.,n.d.,n.d.,n.d.,ill", "x,1 g,2 g,,,,,"])
def test_a_first_sample_with_words_is_no_header(read, first):
    with pytest.raises(TableError, match=r"on line 2|no label: line 2"):
        raise TableError(*said(read(text(NAMED).replace("\n", f"\n{first}\n", 1)).warnings))


def summaries(rows, words, column="sample", **others):
    found = rows[NAMES].agg(list(words.values())).round(1)
    return found.assign(**{column: list(words)} | others)


ILL, WELL = NAMED[:20], NAMED[20:]
USUAL = {"Mean": "mean", "SD": "std", "n": "count"}


@pytest.mark.parametrize(
    "parts",
    [
        [NAMED, summaries(NAMED, {"TOTAL:": "sum"})],
        [summaries(NAMED, USUAL, outcome="ill"), NAMED],
        [ILL, summaries(ILL, USUAL, outcome="ill"), WELL, summaries(WELL, USUAL, outcome="well")],
        [NAMED, *(summaries(p, {f"Mean of group {len(p)}": "mean"}) for p in (ILL, WELL))],
        [NAMED, summaries(NAMED, {"Max": "max", "Min": "min", "SEM": "sem"}, outcome="well")],
        [FRAME, summaries(FRAME, {"Average": "mean", "St. dev.": "std"}, "outcome")],
        [ILL, summaries(ILL, {"Mittelwert": "mean"}, outcome="ill"), WELL],
        [NAMED, NAMED.describe().assign(outcome="ill").rename_axis("sample").reset_index()],
        [NAMED.assign(sample=N), summaries(NAMED, USUAL, outcome="well")],
        [ILL, summaries(ILL, {"Snitt": "mean", "Avvik": "std"}, outcome="ill"), WELL],
        [FRAME, FRAME[NAMES].agg(["mean"]).assign(outcome="well")],
    ],
)
def test_summary_rows(read, parts):
    frame = pd.concat(parts)
    frame = frame[[name for name in NAMED if name in frame]]
    for table in (read(text(frame)), read_frame(frame)):
        same(table)
        assert "Left out as summaries" in " ".join(table.notes)


def test_a_sample_may_have_the_name_of_a_statistic(read):
    same(read(text(NAMED.replace({"S3": "Max", "S4": "SD", "S47": "N"}))))
    same(read(text(NAMED.replace("S47", "Total knee"))), warned="line 49 ('Total knee')")


GAPPY = np.sort(RNG.choice(70, 48, replace=False))


@pytest.mark.parametrize(
    "columns",
    [
        {"place": GAPPY},
        {"place": RNG.permutation(GAPPY)},
        {"place": np.where(N < 20, N + 101, N + 181)},
        {"place": np.where(N < 20, N, N - 20)},
        {"No.": RNG.permutation(N**2)},
        {"Unnamed: 0.1": N * 7, "Unnamed: 0": N * 3},
        {"X.1": RNG.permutation(N * 7), "X": N * 3},
        {"level_0": N * 7, "...1": N * 3},
    ],
)
def test_row_numbers(read, columns):
    frame = pd.concat([pd.DataFrame(columns), FRAME], axis=1)
    for table in (read(frame.to_csv()), read_frame(frame)):
        assert table.features == NAMES
    assert read_frame(frame, keep=list(columns)).features == [*columns, *NAMES]


def test_counts_are_no_row_numbers_and_no_subjects():
    counts = RNG.poisson(RNG.lognormal(4, 2, 3000) + 3, size=(24, 3000))
    assert read_frame(pd.DataFrame(counts).assign(y=N[:24] // 12)).X.shape == (24, 3000)


def test_a_gene_is_no_date():
    assert "HLA-DOB" in read_frame(FRAME.rename(columns={"a": "HLA-DOB"})).features


@pytest.mark.parametrize("below", ["<{}", "< {}", "≤{}", "<={}"])
@pytest.mark.parametrize("limit", [5.5, 9.5])
@pytest.mark.parametrize("mark", ".,")
def test_values_beyond_a_limit_take_it(read, below, limit, mark):
    cells = [below.format(limit) if v < limit else ">12" if v > 12 else str(v) for v in X[:, 0]]
    frame = FRAME.assign(a=[cell.replace(".", mark) for cell in cells])
    content = text(frame, sep=";", decimal=mark)
    for table in (read(content), read(content.partition("\n")[2]), read_frame(frame)):
        assert table.X[:, 0].tolist() == X[:, 0].clip(limit, 12).tolist()
        assert "detection limit" in table.notes[-1]
    assert read_new(read_frame(FRAME), frame).X.tolist() == table.X.tolist()


def test_what_only_resembles_a_limit():
    bands = FRAME.assign(age=["<40", "40-60", ">60"] * 16, outcome=["<5", ">5"] * 24)
    table = read_frame(bands)
    assert (table.features[-1], set(table.labels)) == ("age = 40-60", {"<5", ">5"})
    with pytest.raises(TableError, match=r"has '<LOD' on row 0\. .*write the limit"):
        read_frame(FRAME.assign(a=["<LOD", "<2", *X[2:, 0]]))
    table = read_frame(FRAME.assign(a=["<2", *X[1:, 0]]), missing="<2")
    assert "Leave it out, and they take the limit" in table.warnings[0]


def test_letter_case_in_categories():
    frame = FRAME.assign(g=["AA", "Aa", "aa"] * 16, rh=["CcD", "ccd", "x"] * 16)
    table = read_frame(frame)
    assert table.features[6:] == ["g = Aa", "g = aa", "g = AA", "rh = x"]
    assert "`case_sensitive`" in table.warnings[0]
    table = read_frame(frame, case_sensitive="rh")
    assert (table.features[9:], table.warnings) == (["rh = ccd", "rh = x", "rh = CcD"], [])
    assert read_new(table, frame[::-1]).X.tolist() == table.X[::-1].tolist()
    assert "'aA'" in said(read_new(table, frame.assign(g="aA")).warnings)[0]


@pytest.mark.parametrize(
    ("form", "rewritten"), [("PL-{} a", "PL.{}.a"), ("0{}", "X0{}"), ("1-{}", "X1.{}")]
)
def test_ids_that_r_rewrote(read, tmp_path, form, rewritten):
    labels = tmp_path / "labels"
    FRAME["outcome"].set_axis(map(form.format, N))[::-1].to_csv(labels, index_label="id")
    across = FRAME[NAMES].set_axis(map(rewritten.format, N)).T
    for content in (across.to_csv(), across.T.to_csv()):
        same(read(content, labels=labels))
    with pytest.raises(TableError, match=r"or its header \('Q"):
        read(across.set_axis([f"Q{900 + n}" for n in N], axis=1).to_csv(), labels=labels)


def test_new_columns_that_r_rewrote_match_but_others_like_them_do_not():
    table = read_frame(FRAME.rename(columns={"a": "IL-6", "b": "CD4+"}))
    new = read_new(table, FRAME.rename(columns={"a": "IL.6", "b": "CD4-"}))
    assert (new.X[:, 0].tolist(), new.absent.tolist()) == (X[:, 0].tolist(), [1])
