"""Each file of tests/cases/cases.csv against its clean twin. All their values are invented."""

import csv
import json
import shlex

import pytest
from samples import ROOT

from smalln.cli import main

FOLDER = ROOT / "tests" / "cases"
with (FOLDER / "cases.csv").open(encoding="utf-8") as file:
    CASES = list(csv.DictReader(file))


@pytest.fixture
def assessed(capsys, monkeypatch):
    def run(name, options):
        flags = ["--classifiers", "regularised", "--json", "--threads", "1", *shlex.split(options)]
        assert main(["assess", name, *flags]) == 0
        return json.loads(capsys.readouterr().out)

    monkeypatch.chdir(FOLDER)
    return run


@pytest.mark.parametrize("case", CASES, ids=[case["file"] for case in CASES])
def test_a_file_gives_what_its_twin_gives(assessed, case):
    name = case["file"]
    advice = " --encoding cp1251" * (name == "encoding_a.csv")
    advice += " --batch none" * (name == "olink_wide_a.csv")  # its plates follow the class
    own = assessed(name, case["options"] + advice)
    twin = assessed(case["twin"], case["twin_options"])
    for part in ("rows", "features", "classes", "groups", "positive", "classifiers"):
        assert own[part] == twin[part]
    assert len(own["warnings"]) == len(twin["warnings"])


def test_a_refusal_names_the_encoding_that_was_taken(capsys):
    arguments = ["assess", str(FOLDER / "encoding_a.csv"), "--label", "outcome"]
    for options in (["--positive", "болен"], ["--priors", "болен=0.5,здоров=0.5"]):
        assert main([*arguments, *options])
        assert {"windows-1252.", "--encoding,"} <= set(capsys.readouterr().err.split())
