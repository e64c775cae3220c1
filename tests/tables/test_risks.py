"""The columns that `validate` reads: numbers, a test's results, and ordered grades."""

import re

import numpy as np
import pandas as pd
import polars as pl
import pytest
from samples import COHORT
from sklearn.metrics import roc_auc_score

import smalln
from smalln.cli import main
from smalln.validation.options import OPTIONS

TABLE = pd.read_csv(COHORT)
Y = TABLE["outcome"].map({0: "benign", 1: "malignant"})
IS_POSITIVE = TABLE["risk_a"] > 0.3
GRADES = pd.cut(TABLE["risk_a"], [0, 0.1, 0.4, 1], labels=["low", "medium", "high"])


@pytest.mark.parametrize(
    "words",
    [
        ("negative", "positive"),
        ("No", "Yes"),
        ("FALSE", "TRUE"),
        (False, True),
        ("-", "+"),
        ("Not detected", "Detected"),
        ("non-reactive", "reactive"),
        ("normal", "abnormal"),
        ("benign", "malignant"),
    ],
)
def test_a_tests_result_in_words_equals_that_in_numbers(words, tmp_path):
    results = IS_POSITIVE.map(dict(zip([False, True], words, strict=True))).mask(TABLE.index < 3)
    expected = smalln.validate(Y[3:], IS_POSITIVE[3:].astype(int)).measures
    is_event = TABLE["outcome"][3:] == 1
    assert expected["sensitivity"].estimate == pytest.approx(IS_POSITIVE[3:][is_event].mean())
    pd.DataFrame({"test": results, "outcome": Y}).to_csv(tmp_path / "t.csv", index=False)
    assert smalln.validate(tmp_path / "t.csv", "test", label="outcome").measures == expected
    assert smalln.validate(Y, results).measures == expected
    ordered = pd.Categorical(results, categories=words, ordered=True)
    assert smalln.validate(Y, ordered).measures == expected


def test_several_spellings_of_a_result_count_alike():
    spellings = np.array([["neg", "Negative", "NEG"], ["pos", "Positive", "POS"]])
    results = spellings[IS_POSITIVE.astype(int), np.arange(300) % 3]
    expected = smalln.validate(Y, IS_POSITIVE.astype(int)).measures
    assert smalln.validate(Y, results).measures == expected


@pytest.mark.parametrize(
    "grades",
    [
        GRADES,
        GRADES.array,
        GRADES.to_frame(),
        {"grade": GRADES},
        pl.Series(GRADES.tolist(), dtype=pl.Enum(["low", "medium", "high"])),
    ],
    ids=["series", "categorical", "frame", "mapping", "polars"],
)
def test_ordered_grades_beside_y_are_a_score(grades):
    expected = roc_auc_score(TABLE["outcome"], GRADES.cat.codes)
    assert smalln.validate(Y, grades).measures["auc"].estimate == pytest.approx(expected)


def replace_first(values, *cells):
    return [*cells, *values[len(cells) :]]


@pytest.mark.parametrize(
    ("column", "status", "expected"),
    [
        (GRADES.astype(str), 2, "Write grades as numbers"),
        (replace_first(np.where(IS_POSITIVE, "pos", "neg"), "unclear"), 2, "--missing"),
        (replace_first(TABLE["risk_a"], "failed"), 2, "seems to hold numbers"),
        (replace_first([f"{age}.5 mg" for age in range(300)], "3.5 g"), 2, "mixed units"),
        (replace_first(TABLE["risk_a"], "<0.01"), 0, "detection limit"),
        (replace_first(TABLE["risk_a"], 4500), 0, "other units"),
        (replace_first(np.where(IS_POSITIVE, "yes", "no"), "YES", "No"), 0, "counts as positive"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_message_advises_only_options_that_validate_has(
    column, status, expected, tmp_path, capsys
):
    pd.DataFrame({"test": column, "outcome": Y}).to_csv(tmp_path / "t.csv", index=False)
    assert main(["validate", str(tmp_path / "t.csv"), "--risk", "test"]) == status
    output = " ".join("".join(capsys.readouterr()).split()).partition("smalln plan")[0]
    assert expected in output
    assert {flag.replace("-", "_") for flag in re.findall(r"--([a-z-]+)", output)} <= OPTIONS.keys()


def test_the_note_on_grades_advises_no_option_of_assess():
    assert not [note for note in smalln.validate(Y, GRADES).notes if "`" in note]
