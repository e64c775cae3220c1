"""Bookkeeping, and cells that stand for numbers: units, durations, non-detects and scales."""

import io
from datetime import timedelta

import numpy as np
import pandas as pd
import pytest

from smalln.errors import TableError
from smalln.tables import programs
from smalln.tables.new_table import read_new
from smalln.tables.read import read_frame

RNG = np.random.default_rng(0)
AMOUNTS = RNG.uniform(21, 36, 24).round(1)
BASE = pd.DataFrame({"x": RNG.normal(size=24).round(2), "outcome": ["case", "control"] * 12})


def with_column(cells, name="a"):
    return pd.concat([pd.DataFrame({name: cells}), BASE], axis=1)


def spelled(*forms):
    return [forms[row % len(forms)].format(amount) for row, amount in enumerate(AMOUNTS)]


@pytest.mark.parametrize(
    "name",
    [
        *("diagnostics_Image.original_Mean", "__no_feature", "X__ambiguous", "N_multimapping"),
        *("Plate ID", "QC Deviation from median", "Inc Ctrl 2", "REV__Q1", "NormScale_0_5"),
    ],
)
def test_bookkeeping_is_no_feature_unless_it_is_kept(name):
    table = read_frame(with_column(AMOUNTS, name))
    assert table.features == ["x"]
    assert "Set aside as bookkeeping of" in " ".join(table.notes)
    assert read_frame(with_column(AMOUNTS, name), keep=name).features == [name, "x"]


@pytest.mark.parametrize("name", ["count", "LOD", "diagnostic_score", "ambiguous", "length"])
def test_a_common_word_is_bookkeeping_only_beside_its_programs_other_names(name):
    assert read_frame(with_column(AMOUNTS, name)).features == [name, "x"]


def test_every_line_of_the_table_of_programs_has_a_known_role_and_a_source():
    table = pd.read_csv(programs.__file__.replace(".py", ".csv"), keep_default_na=False)
    assert all(role in programs.__doc__ for role in table["role"])
    assert (table[["pattern", "program", "source"]] != "").all(axis=None)
    assert ((table["advice"] != "") == (table["role"] == "format")).all()


@pytest.mark.parametrize(
    "forms",
    [
        ["{} mmol/L", "{}mmol/l"],
        ["{} x10^9/L", "{}×10⁹/L", "{} 10*9/l", "{} 10E9/L"],
        ["{} µg/dL", "{} ug/dl", "{} \u03bcg/dL"],
        ["{} year", "{} years"],
        ["{}°C"],
        ["{} kg/m²", "{} kg/m2"],
        ["{} mL/min/1.73 m2"],
        ["{} (ng/mL)"],
        ["{} furlongs"],
        ["{} mg/L", "{} mg/L", "<{} mg/L"],
    ],
)
def test_one_unit_is_dropped(read, forms):
    content = with_column(spelled(*forms)).to_csv(index=False)
    assert np.array_equal(read(content).X[:, 0], AMOUNTS)
    commas = content.replace(",", ";").replace(".", ",").replace("1,73", "1.73")
    assert np.array_equal(read(commas).X[:, 0], AMOUNTS)


@pytest.mark.parametrize(
    ("forms", "units"),
    [
        (["{} mmol/L", "{} mg/dL"], r"mmol/L \(12\), mg/dL \(12\)"),
        (["{} x10^9/L", "{} x10^9/L", "{} x10^6/L"], r"x10\^9/L \(16\), x10\^6/L \(8\)"),
        (["{}kg", "{}kg", "{}"], r"kg \(16\), no unit \(8\)"),
        (["{} mmol/mol", "{} mmol/mol", "{}%"], r"mmol/mol \(16\), % \(8\)"),
    ],
)
def test_mixed_units_are_refused_by_name(forms, units):
    with pytest.raises(TableError, match=f"'a' has mixed units: {units}"):
        read_frame(with_column(spelled(*forms)))


@pytest.mark.parametrize(
    "levels",
    [
        ["1a", "1b", "2a"],
        ["2 weeks", "6 months", "1 year"],
        ["<50 years", "50-70 years", ">70 years"],
    ],
)
def test_codes_and_bands_stay_categories(levels):
    assert len(read_frame(with_column(levels * 8)).features) == 4


def test_a_label_keeps_its_unit():
    table = read_frame(
        BASE.assign(outcome=["5 mg", "10 mg"] * 12), label="outcome", positive="5 mg"
    )
    assert set(table.labels) == {"5 mg", "10 mg"}


def test_new_rows_must_have_the_same_unit():
    table = read_frame(with_column(spelled("{} mmol/L")))
    new = pd.DataFrame({"a": ["3.5 mmol/l", "4"], "x": 0.0})
    assert read_new(table, new).X[:, 0].tolist() == [3.5, 4]
    with pytest.raises(TableError, match=r"assessed in mmol/L, but .* other units: 'mg/dL'"):
        read_new(table, new.assign(a="63 mg/dL"))


def test_a_duration_is_its_seconds_however_it_is_saved(read):
    seconds = RNG.integers(-3000, 80_000, 24) + 0.5
    frame = with_column(pd.to_timedelta(seconds, unit="s"))
    assert np.array_equal(read_frame(frame).X[:, 0], seconds)
    assert np.array_equal(read(frame.to_parquet).X[:, 0], seconds)
    assert np.array_equal(read(frame.to_csv(index=False)).X[:, 0], seconds)


def test_a_workbooks_durations_are_seconds(read):
    import openpyxl

    seconds = RNG.integers(60, 80_000, 24)
    book = openpyxl.Workbook()
    book.active.append(["a", *BASE])
    for length, row in zip(seconds.tolist(), BASE.to_numpy().tolist(), strict=True):
        book.active.append([timedelta(seconds=length), *row])
    assert np.allclose(read(book.save).X[:, 0], seconds)


def test_a_clocks_time_is_a_duration_only_if_something_says_so():
    minutes = RNG.integers(60, 1400, 24)
    times = [f"{each // 60}:{each % 60:02}" for each in minutes]
    assert read_frame(with_column(times)).features == ["x"]
    assert np.array_equal(read_frame(with_column(times), keep="a").X[:, 0], 60 * minutes)
    assert np.array_equal(read_frame(with_column(times, "sleep_duration")).X[:, 0], 60 * minutes)
    assert read_frame(with_column(["30:00", *times[1:]])).X[0, 0] == 30 * 3600


@pytest.mark.parametrize(("word", "shift", "last"), [("Undetermined", 0, 40), ("No Cq", 6, 45)])
def test_a_non_detect_takes_the_last_cycle(word, shift, last):
    is_undetected = np.arange(24) % 3 > 0
    table = read_frame(with_column(np.where(is_undetected, word, (AMOUNTS + shift).astype(object))))
    assert np.array_equal(table.X[:, 0], np.where(is_undetected, last, AMOUNTS + shift))
    assert read_new(table, pd.DataFrame({"a": [word], "x": [word]})).X.tolist() == [[last, last]]


@pytest.mark.parametrize(
    ("name", "values"), [("a", AMOUNTS - 25), ("a", AMOUNTS * 9), ("Quantity", AMOUNTS)]
)
def test_a_non_detect_among_what_are_no_cycles_is_refused(name, values):
    with pytest.raises(TableError, match="beyond a detection limit"):
        read_frame(with_column(["Undetermined", *values[1:]], name))


def test_a_sample_that_is_mostly_undetected_stays_a_sample(read):
    cycles = pd.DataFrame(RNG.uniform(20, 35, (5, 24)).round(2)).astype(object)
    cycles.iloc[:4, 0] = "Undetermined"
    cycles.loc["outcome"] = BASE["outcome"].tolist()
    table = read(cycles.rename(index=str, columns="s{}".format).to_csv(), transpose=True)
    assert table.X[0, :4].tolist() == [40] * 4


@pytest.mark.parametrize(
    "message",
    [
        "float division by zero (MDEC-14)",
        "some new failure (a/Matrix)",
        "max() iterable argument is empty (MAXsOH)",
        "invalid value encountered in scalar divide (AATS8s)",
    ],
)
def test_a_descriptors_error_is_a_missing_cell(message):
    table = read_frame(with_column([*[message] * 15, *AMOUNTS[15:]]))
    np.testing.assert_array_equal(table.X[:, 0], [*[np.nan] * 15, *AMOUNTS[15:]])
    assert read_frame(with_column([message] * 24)).features == ["x"]


def test_a_missing_code_matches_in_single_precision(read):
    frame = with_column(np.float32([99.9, *AMOUNTS[1:]]))
    stata = io.BytesIO()
    frame.to_stata(stata, write_index=False)
    for table in (
        read_frame(frame, missing="99.9"),
        read(frame.to_parquet, missing="99.9"),
        read(stata.getvalue(), missing="99.9"),
    ):
        assert np.isnan(table.X[:, 0]).tolist() == [True] + [False] * 23


def test_ordered_categories_keep_their_order_in_new_rows_too():
    answers = ["never", "seldom", "often"]
    ranks = RNG.integers(3, size=24)
    frame = with_column(pd.Categorical.from_codes(ranks, answers, ordered=True))
    table = read_frame(frame)
    assert np.array_equal(table.X[:, 0], ranks + 1)
    assert read_new(table, pd.DataFrame({"a": ["Often"], "x": [0]})).X.tolist() == [[3, 0]]
    assert len(read_frame(frame, categorical="a").features) == 4
