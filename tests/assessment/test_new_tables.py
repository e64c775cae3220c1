"""`--predict`, on files as their users save them."""

import csv
import json
import shlex
from html import unescape
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from samples import blobs

from smalln.cli import main

X, Y = blobs([24, 24], 12, 3)
FRAME = pd.DataFrame(X.round(2)).add_prefix("gene ").assign(outcome=np.array(["=well", "ill"])[Y])
FRAME.insert(0, "sample", [f"S{n:03}" for n in range(48)])
OLD, NEW = FRAME[FRAME.index % 4 > 0], FRAME[::4]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    OLD.to_csv("old.csv", index=False)
    NEW.to_csv("new.csv", index=False)


@pytest.fixture
def run(capsys):
    def predicted(new, *options, old="old.csv"):
        flags = ["--classifiers", "regularised", "--json", "--predictions", "out.csv", *options]
        assert main(["assess", old, "--predict", new, *flags]) == 0
        with Path("out.csv").open(encoding="utf-8", newline="") as file:
            return list(csv.reader(file))[1:], json.loads(capsys.readouterr().out)["validation"]

    return predicted


def test_the_spelling_of_the_new_file_changes_nothing(run):
    clean = run("new.csv")
    assert [row[0] for row in clean[0]] == NEW["sample"].tolist()
    assert {row[1] for row in clean[0]} == {"'=well", "ill"}
    other = NEW.iloc[:, ::-1].rename(columns=str.upper).assign(note="x").replace("ill", "ILL")
    other.to_csv("other.csv", index=False, sep=";", decimal=",")
    with pd.ExcelWriter("book.xlsx") as book:
        for name, part in {"a": OLD, "b": NEW}.items():
            part.replace("=well", " =well").to_excel(book, sheet_name=name, index=False)
    assert run("other.csv") == run("book.xlsx", "--predict-sheet", "b") == clean


def test_features_in_rows_and_a_file_of_labels(run):
    clean = run("new.csv")
    FRAME[["sample", "outcome"]].to_csv("labels.csv", index=False)
    for name, part in {"wide": OLD, "later": NEW}.items():
        part.drop(columns="outcome").set_index("sample").T.to_csv(f"{name}.csv")
    assert run("later.csv", "--labels", "labels.csv", old="wide.csv") == clean
    assert run("later.csv", "--predict-labels", "labels.csv") == clean
    # A cohort that numbers its samples as the first did must not get the first's labels.
    NEW.assign(sample=OLD["sample"][:12].tolist()).drop(columns="outcome").to_csv(
        "twice.csv", index=False
    )
    assert run("twice.csv", "--labels", "labels.csv", old="wide.csv")[1] is None


def test_without_a_header_the_label_column_may_be_absent(run):
    expected = [row[1:-1] for row in run("new.csv")[0]]
    OLD.iloc[:, [13, *range(1, 13)]].to_csv("bare.csv", index=False, header=False)
    NEW.iloc[:, 1:13].to_csv("rows.csv", index=False, header=False)
    rows, found = run("rows.csv", "--label", "1", old="bare.csv")
    assert ([row[1:] for row in rows], rows[0][0], found) == (expected, "1", None)


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        (lambda t: t.drop(columns="gene 3"), [], "lack the column 'gene 3'"),
        (lambda t: t.assign(**{"gene 3": "high"}), [], "'gene 3' held numbers, but"),
        (lambda t: pd.concat([t, t["gene 3"]], axis=1), [], "2 of the new columns are called"),
        (lambda t: t, ["--predictions", "new.csv"], "would be overwritten"),
    ],
)
def test_a_fault_in_the_new_table_is_named_and_nothing_is_written(
    change, options, message, capsys, tmp_path
):
    change(NEW).to_csv("new.csv", index=False)
    assert main(["assess", "old.csv", "--predict", "new.csv", *options]) == 2
    assert message in capsys.readouterr().err
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.usefixtures("few_splits")
def test_the_pages_command_makes_the_same_files_again(tmp_path):
    OLD.rename(columns={"gene 1": "-a $b"}).to_csv("it's old.csv", index=False)
    flags = "--classifiers euclidean --select 2,5 --priors ill=0.2 --missing=-99 --level 0.8"
    command = ["assess", "it's old.csv", "--ignore=-a $b", "--predict", "new.csv", *flags.split()]
    assert main([*command, "--html", "page.html"]) == 0
    made = {
        path: path.read_bytes()
        for path in [tmp_path / "page.html", tmp_path / "new.predictions.csv"]
    }
    shown = (tmp_path / "page.html").read_text().partition("<pre>")[2].partition("</pre>")[0]
    for path in made:
        path.unlink()
    assert main(shlex.split(unescape(shown))[1:]) == 0
    assert {path: path.read_bytes() for path in made} == made
