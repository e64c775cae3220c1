"""Which column is the label, which labels are one class, and which class is the event."""

import numpy as np
import pandas as pd
import pytest

import smalln
from smalln.errors import TableError
from smalln.tables.labels.class_names import event_class
from smalln.tables.new_table import read_new
from smalln.tables.read import read_frame

N = np.arange(60)
VALUES = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 3)), columns=list("abc"))
ONE, OTHER = N % 2, N // 2 % 2


def labelled(labels, **options):
    return read_frame(VALUES.assign(outcome=np.resize(np.array(labels, object), 60)), **options)


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        (["Yes", "Y", "No", "N"], ["Yes", "Yes", "No", "No"]),
        (["pos", "positive", "neg"], ["positive", "positive", "neg"]),
        (["yes", 1, "no", 0], ["yes", "yes", "no", "no"]),
        (["M", "malignant", "B", "benign"], ["malignant", "malignant", "benign", "benign"]),
        (["case", "cases", "ctrl", "control"], ["cases", "cases", "control", "control"]),
        (["Y", "yes", "no", "maybe"], ["yes", "yes", "no", "maybe"]),
        (["non-responder", "non responder", "x"], ["non-responder", "non-responder", "x"]),
    ],
)
def test_spellings_of_a_class_are_one_class_unless_each_is_named(labels, classes):
    table = labelled(labels)
    assert table.labels[: len(labels)].tolist() == classes
    assert "another spelling" in table.findings[0].line
    assert len(set(labelled(labels, classes=labels).labels)) == len(labels)


def test_new_rows_may_spell_a_class_another_way():
    new = read_new(labelled(["Yes", "No"]), VALUES.assign(outcome=["Y", "N"] * 30))
    assert new.labels.tolist() == ["Yes", "No"] * 30


@pytest.mark.parametrize(
    "labels",
    [
        ["A", "AB", "B", "O"],
        ["I", "II", "III"],
        ["AD", "ADHD", "control"],
        ["ER+", "ER-", "ER"],
        ["positive", "negative", 0],
        ["N", "normal", "neutrophil"],
        [-1, 0, 1],
        [0, 1, 9],
        [60, 77, 88, 95],
    ],
)
def test_classes_that_only_look_alike_stay_apart(labels):
    table = labelled(labels)
    assert (len(set(table.labels)), table.findings) == (len(labels), [])


@pytest.mark.parametrize("code", [-9, -999, 888, 9999, "Unknown"])
def test_a_code_for_an_unknown_label_is_no_class(code):
    table = labelled([1, 2, code])
    assert (set(table.labels), len(table.X)) == ({"1", "2"}, 40)
    assert len(labelled([1, 2, code], classes=[1, 2, code]).X) == 60


@pytest.mark.parametrize(
    ("columns", "label"),
    [
        ({"smoking_status": OTHER, "disease": ONE}, "disease"),
        ({"outcome": ONE, "sex": OTHER, "diabetes": N % 3 % 2}, "outcome"),
        ({"sex": OTHER, "tumour_type": ONE}, "tumour_type"),
        ({"sex": OTHER, "disease_status": ONE, "weight": N**0.5}, "disease_status"),
        ({"sex": OTHER, "blood_pressure": N**0.5}, None),
        ({"treated": OTHER, "outcome": N**0.5}, None),
        ({"diabetes": OTHER, "hba1c": N**0.5}, None),
        ({"insurance_status": OTHER, "cancer": ONE}, None),
        ({"class": N % 3, "survived": ONE}, None),
        ({"relapse": ONE, "ward": np.where(OTHER, "east", "west")}, None),
    ],
)
def test_the_label_is_guessed_only_if_no_other_column_could_be_meant(columns, label):
    if label is None:
        with pytest.raises(TableError, match=f"Choose with `label` from '{next(iter(columns))}'"):
            read_frame(VALUES.assign(**columns))
    else:
        assert read_frame(VALUES.assign(**columns)).layout.label == label


@pytest.mark.parametrize(
    ("reference", "event"),
    [
        *(("normal", "tumour"), ("Healthy controls", "PD"), ("benign", "x"), ("alive", "dead")),
        *(("0", "1"), ("No", "Yes"), ("B", "M"), ("adjacent normal", "HCC"), ("wild-type", "KO")),
        *(
            ("non-responder", "responder"),
            ("survivor", "non-survivor"),
            ("ER negative", "ER positive"),
        ),
        *(
            ("normal", "abnormal"),
            ("no relapse", "relapse"),
            ("polyp", "cancer"),
            ("False", "True"),
        ),
    ],
)
def test_the_event_is_known_by_name(reference, event):
    assert event_class([reference, event]) == event_class([event, reference]) == event


@pytest.mark.parametrize(
    "names",
    [("ALL", "AML"), ("1", "2"), ("luminal", "triple negative"), ("good control", "poor control")],
)
def test_other_names_do_not_tell(names):
    assert event_class(names) is None


@pytest.mark.usefixtures("few_splits")
def test_the_commoner_class_can_be_the_event_and_an_unknown_one_is_asked_for():
    is_event = N % 3 > 0
    rows, options = VALUES.add(is_event, axis=0), {"classifiers": "regularised"}
    result = smalln.assess(rows, np.where(is_event, "tumour", "normal"), sensitivity=0.9, **options)
    found = result.classifiers["regularised"].confusion["tumour"]["tumour"]
    assert (result.positive, found) == ("tumour", pytest.approx(0.9, abs=0.06))

    kinds = np.where(is_event, "ALL", "AML")
    text = " ".join(str(smalln.assess(rows, kinds, **options)).split())
    assert ("of 'AML' and" in text, "of 'ALL'." in text, "sensitivity is" in text) == (1, 1, 0)
    with pytest.raises(TableError, match="Name it with `positive`"):
        smalln.assess(rows, kinds, sensitivity=0.9, **options)
