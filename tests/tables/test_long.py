"""Tables with a row for each sample and feature. pandas' `melt` makes them from wide ones."""

import numpy as np
import pandas as pd
import pytest

import smalln
from smalln.errors import OptionError, TableError
from smalln.tables.read import read_frame

RNG = np.random.default_rng(0)
ANALYTES = ["IL6", "Total protein", "TNF", "CRP"]
WIDE = pd.DataFrame(RNG.normal([3, 70, 8, 20], 1, (20, 4)).round(2), columns=ANALYTES)
WIDE.insert(0, "sample", [f"s{number}" for number in range(20)])
WIDE["outcome"] = ["case", "control"] * 10
VALUES = WIDE[ANALYTES].to_numpy()


def melted(wide=WIDE, sample="sample", feature="variable", value="value"):
    long = wide.melt([name for name in wide if name not in ANALYTES], None, feature, value)
    return long.rename(columns={"sample": sample})


@pytest.mark.parametrize(
    "names",
    [
        ("sample", "variable", "value"),
        ("USUBJID", "PARAMCD", "AVAL"),
        ("who", "gene", "tpm"),
        ("patient", "region", "value"),
    ],
)
def test_a_long_table_gives_the_wide_one(read, names):
    table = read(melted(WIDE, *names).to_csv())
    assert np.array_equal(table.X, VALUES)
    assert table.features == ANALYTES
    assert table.labels.tolist() == WIDE["outcome"].tolist()
    assert table.ids.tolist() == WIDE["sample"].tolist()
    assert not table.warnings


@pytest.mark.parametrize("seed", range(5))
def test_any_order_and_any_gaps_give_what_pandas_pivots(read, seed):
    long = melted().sample(frac=0.9, random_state=seed)
    table = read(long.to_csv(index=False))
    pivoted = long.pivot(index="sample", columns="variable", values="value")
    np.testing.assert_array_equal(table.X, pivoted.loc[table.ids, table.features])


def test_what_a_sample_has_once_stays_and_the_rest_goes(read):
    long = melted(WIDE.assign(age=RNG.uniform(30, 70, 20).round(1)))
    long["method"] = long["variable"].str.len()
    long.loc[20:, "outcome"] = None
    table = read(long.to_csv(index=False), ignore="method")
    assert table.features == ["age", *ANALYTES]
    assert "Left out for differing among a sample's rows: 'method'." in table.notes


def test_where_the_columns_are_in_doubt_they_are_asked_for(read):
    long = melted(WIDE, "who", "what", "size")
    with pytest.raises(TableError, match=r"seems to be long.* such as who,what,size"):
        read(long.to_csv(index=False))
    assert np.array_equal(read(long.to_csv(index=False), long="who,what,size").X, VALUES)
    assert len(read(long.to_csv(index=False), long="none").X) == 80

    two = melted(value="raw").assign(scaled=RNG.normal(size=80))
    with pytest.raises(TableError, match="`long`"):
        read(two.to_csv(index=False))


def test_visits_are_told_apart_by_a_further_column(read):
    visits = pd.concat([melted().assign(visit=1), melted().assign(visit=2).eval("value = -value")])
    content = visits.rename(columns={"sample": "patient"}).to_csv(index=False)
    with pytest.raises(TableError, match="Where a pair comes twice"):
        read(content)
    with pytest.raises(TableError, match="repeats a pair of 'patient' and 'variable', on lines 82"):
        read(content, long="patient,variable,value")
    table = read(content, long="patient,visit,variable,value", ignore="visit")
    assert np.array_equal(table.X, np.vstack([VALUES, -VALUES]))
    assert table.groups.tolist() == [*range(20)] * 2


def test_a_control_on_every_plate_does_no_harm(read):
    control = melted(WIDE[:1].assign(sample="control", outcome=None))
    table = read(pd.concat([control, melted(), control]).to_csv(index=False))
    assert np.array_equal(table.X, VALUES)


@pytest.mark.parametrize("occasion", ["visit", "timepoint", "eye"])
def test_a_subjects_occasions_stay_rows(read, occasion):
    table = read(melted(WIDE, "patient", occasion).to_csv(index=False))
    assert len(table.X) == 80
    assert table.groups.max() == 19


def test_repeated_rows_with_many_measurements_stay_rows(read):
    rows = melted(WIDE, "patient", "test", "a").assign(
        **dict(zip("bcde", RNG.normal(size=(4, 80)), strict=True))
    )
    assert len(read(rows.to_csv(index=False)).X) == 80


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        ({"outcome": "control"}, {"label": "outcome"}, "'outcome', but that differs among"),
        ({"outcome": "control"}, {}, "'outcome' differs among the rows of one sample"),
        ({"unit": "mg/L"}, {}, "'IL6' is given in several units: 'mg/L', 'pg/mL'"),
        ({"value": "clotted"}, {}, "'clotted' on the sample of line 2"),
    ],
)
def test_a_fault_in_one_row_is_named(read, change, options, message):
    long = melted().assign(unit="pg/mL").astype(object)
    long.loc[0, list(change)] = list(change.values())
    with pytest.raises(TableError, match=message):
        read(long.to_csv(index=False), **options)


def test_counts_without_their_zeros_are_warned_of(read):
    long = melted().assign(value=RNG.poisson(30, 80)).drop(range(20, 30))
    assert "If the values are counts" in " ".join(read(long.to_csv(index=False)).warnings)


def test_the_option_needs_three_columns():
    with pytest.raises(OptionError, match="the sample, the feature and the value"):
        read_frame(melted(), long="sample,value")


def test_a_long_frame_is_assessed_and_predicted_as_the_wide_one():
    options = {"label": "outcome", "classifiers": "regularised", "threads": 1}
    new = WIDE[:3].drop(columns="outcome").assign(IL6=[1.0, 3.0, 5.0])
    long = smalln.assess(melted(), predict=melted(new), **options)
    wide = smalln.assess(WIDE, predict=new, **options)
    assert long.to_dict()["classifiers"] == wide.to_dict()["classifiers"]
    pd.testing.assert_frame_equal(long.predictions(), wide.predictions())
    assert np.array_equal(long.model().predict_proba(new), long.model().predict_proba(melted(new)))
