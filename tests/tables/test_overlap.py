"""New rows of assessed subjects are no external validation, but namesakes of another cohort are."""

import numpy as np
import pandas as pd
import pytest

import smalln
from smalln.tables.new_table import read_new
from smalln.tables.read import read_frame


def visits(seed, subjects=40, times=3, dim=12):
    """A subject's rows are alike, and its class is noise."""
    rng = np.random.default_rng(seed)
    subject = np.repeat(np.arange(subjects), times)
    X = rng.normal(size=(subjects, dim))[subject] + 0.5 * rng.normal(size=(len(subject), dim))
    frame = pd.DataFrame(X).add_prefix("x")
    frame.insert(0, "patient", [f"P{number + 1:02}" for number in subject])
    frame["outcome"] = np.where(subject % 2, "ill", "well")
    return frame


def split(frame):
    """The last visits of 20 assessed subjects are among the new rows, with 10 other subjects."""
    subject, visit = np.divmod(np.arange(len(frame)), 3)
    is_new = (subject >= 30) | ((subject < 20) & (visit == 2))
    return frame[~is_new].reset_index(drop=True), frame[is_new].reset_index(drop=True)


def new_table(old, new, **options):
    return read_new(read_frame(old, **options), new, **options)


def test_the_validation_is_that_of_the_unseen_subjects(few_splits):
    old, new = split(visits(0))
    options = {"classifiers": "knn", "threads": 1}
    mixed = smalln.assess(old, predict=new, **options)
    assert mixed.validation == smalln.assess(old, predict=new[20:], **options).validation
    assert len(mixed.predictions()) == 50
    assert "assessed subjects made up 20 of the 50 new rows" in " ".join(str(mixed).split())


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("form", ["found", "named", "stems", "pattern", "retyped", "one row each"])
def test_they_are_found_however_the_subjects_are_named(form, seed):
    frame, options = visits(seed), {}
    if form in ("stems", "pattern"):
        frame["patient"] += np.tile(["_a", "_b", "_c"], 40)
        frame = frame.rename(columns={"patient": "sample_id"})
    if form == "pattern":
        options = {"group": "sample_id", "group_pattern": r"(P\d+)"}
    if form == "named":
        options = {"group": "patient"}
    old, new = split(frame)
    if form == "retyped":
        new = new.assign(patient=new["patient"].str.lower()).rename(columns={"patient": "Patient"})
    if form == "one row each":
        old = old.drop_duplicates("patient")
    assert new_table(old, new, **options).repeated.tolist() == list(range(20))


@pytest.mark.parametrize("options", [{"keep_copies": True}, {"group": "none"}])
def test_an_option_keeps_them(options):
    table = new_table(*split(visits(0)), **options)
    assert (table.repeated.tolist(), table.findings, table.warnings) == ([], [], [])


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("is_sorted", [False, True])
def test_another_cohort_with_the_same_numbers_stays(seed, is_sorted):
    old, new = visits(seed, 60, 1, 3), visits(seed + 100, 45, 1, 3)
    for frame in (old, new) if is_sorted else ():
        frame["x0"] = np.sort(frame["x0"])
    table = new_table(old, new[new.index % 7 > 0])  # some were excluded
    assert len(table.repeated) == 0
    assert "stand in 38 of the 38 new rows" in table.warnings[-1]


def test_row_numbers_get_no_remark():
    old = visits(0, 60, 1).assign(patient=range(1, 61))
    table = new_table(old, visits(1, 45, 1).assign(patient=range(1, 46)))
    assert (table.repeated.tolist(), table.findings, table.warnings) == ([], [], [])


def test_a_few_shared_ids_need_no_likeness():
    table = new_table(visits(0, 30, 1), visits(1, 50, 1)[27:])
    assert table.repeated.tolist() == [0, 1, 2]
