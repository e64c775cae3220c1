import json
import subprocess
import sys

import pandas as pd
import pytest
from workflows import output_of

import smalln
from smalln.cli import main


@pytest.fixture
def table(tmp_path):
    X, y = smalln.populations.spherical(3, 3).sample(12)
    labels = pd.Series(y).map({0: "<script>$x^2$", 1: "well"})
    pd.DataFrame(X, columns=list("abc")).assign(outcome=labels).to_csv(
        tmp_path / "t.csv", index=False
    )
    return tmp_path / "t.csv"


def test_json_is_the_librarys_result_and_the_page_keeps_text_as_text(table, capsys):
    page = table.with_name("page.html")
    arguments = ["--json", "--seed", "3", "--priors", "well=0.6", "--ignore", "b,c", "--html", page]
    assert main(["assess", str(table), *map(str, arguments)]) == 0
    expected = smalln.assess(table, seed=3, priors={"well": 0.6}, ignore=["b", "c"]).to_dict()
    assert json.loads(capsys.readouterr().out) == expected
    assert "<script" not in page.read_text()
    assert "&lt;script&gt;" in page.read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--label", "outcom"], "--label names 'outcom'"),
        (["--priors", "0.3"], "--priors must give a class its probability"),
        (["--seed", "-1"], "seed must be"),
        (["--labels", "absent.csv"], "In the file of labels: The file cannot be read"),
        (["--html", "TABLE"], "would be overwritten"),
        (["--html", "no/such/folder.html"], "folder that exists"),
    ],
)
def test_a_fault_is_one_paragraph_and_status_2(table, capsys, arguments, message):
    assert main(["assess", str(table), *(a.replace("TABLE", str(table)) for a in arguments)]) == 2
    output = capsys.readouterr()
    assert (output.out, output.err.count("\n")) == ("", 1)
    assert message in output.err


def test_help_imports_no_numerical_library():
    code = (
        "import sys, smalln.cli as c; sys.stdout = None; c.main([]); sys.stdout = sys.__stdout__; "
        "print('numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_init_makes_a_folder_that_plans_the_main_job_and_replaces_nothing(tmp_path, capsys):
    study = tmp_path / "new" / "my study"
    assert main(["init", str(study)]) == 0
    command = [sys.executable, "-m", "snakemake", "--dry-run"]
    assert "reports/index.html" in output_of(command, study)
    (study / "config.yaml").write_text("seed: 7\n")
    (study / "Snakefile").unlink()
    assert main(["init", str(study)]) == main(["init", str(study / "config.yaml")]) == 2
    assert "already has config.yaml" in capsys.readouterr().err
    assert (study / "config.yaml").read_text() == "seed: 7\n"
    assert not (study / "Snakefile").exists()
