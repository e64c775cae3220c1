"""Tables for a paper."""

import numpy as np
import openpyxl
import pandas as pd
import pytest

import smalln
from smalln.cli import main
from smalln.display.table_files import as_latex, as_markdown, save_tables
from smalln.display.tables import Tabulation

TABLE = Tabulation(
    "5% of_all", [["name", "value"], ["=1+1", "0.10"], ["a|b <i> & $", "−2"]], "A note."
)


def test_a_users_text_stays_text(tmp_path):
    assert r"| a\|b \<i\> \& \$ |" in as_markdown([TABLE])
    assert r"\caption{5\% of\_all. A note.}" in as_latex([TABLE])
    assert r"\& \$ &" in as_latex([TABLE])
    save_tables([TABLE], tmp_path / "t.xlsx")
    rows = openpyxl.load_workbook(tmp_path / "t.xlsx").active["A3:B5"]
    assert [[cell.value for cell in row] for row in rows] == TABLE.cells
    assert {cell.data_type for row in rows for cell in row} == {"s"}


@pytest.mark.usefixtures("few_splits")
@pytest.mark.parametrize("ending", ["md", "tex", "xlsx"])
def test_the_command_replaces_only_its_own_file(ending, tmp_path, capsys):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 2))).add_prefix("x")
    frame.assign(outcome=[0, 1] * 15).to_csv(tmp_path / "t.csv", index=False)
    path = tmp_path / f"tables.{ending}"
    command = ["assess", str(tmp_path / "t.csv"), "--classifiers", "fisher", "--tables", str(path)]
    assert main(command) == 0
    first = path.read_bytes()
    assert (main(command), path.read_bytes()) == (0, first)
    path.write_text("my own")
    assert (main(command), path.read_text()) == (2, "my own")


def test_a_plan_has_its_tables_and_an_unknown_ending_is_refused(tmp_path):
    plan = smalln.plan(auc=0.85, prevalence=0.2, predictors=10, simulate=False)
    plan.save_tables(tmp_path / "plan.md")
    assert "307" in (tmp_path / "plan.md").read_text()
    with pytest.raises(ValueError, match=r"ends in \.md"):
        plan.save_tables(tmp_path / "plan.doc")
