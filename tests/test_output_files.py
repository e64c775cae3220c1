"""A command replaces only what it wrote and nobody changed, and survives its streams."""

import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest
from samples import COHORT

from smalln.cli import main
from smalln.files import write_whole

pytestmark = pytest.mark.usefixtures("few_splits")

ASSESS = ["assess", "t.csv", "--classifiers", "regularised", "--threads", "1"]
VALIDATE = ["validate", str(COHORT), "--label", "outcome", "--risk", "risk_a"]
PLAN = ["plan", "--auc", "0.8", "--prevalence", "0.2", "--predictors", "5", "--no-simulate"]


@pytest.fixture(autouse=True)
def tables(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = pd.read_csv(COHORT)[["age", "marker", "outcome"]]
    for name, start in [("t.csv", 0), ("u.csv", 60), ("a/new.csv", 120), ("b/new.csv", 180)]:
        Path(name).parent.mkdir(exist_ok=True)
        table[start : start + 60].to_csv(name, index=False)


def assert_refused(command, path, cause, capsys):
    content = Path(path).read_bytes()
    capsys.readouterr()
    assert main(command) == 2
    assert f"{cause}. Name another file" in capsys.readouterr().err
    assert Path(path).read_bytes() == content
    assert main([*command, "--force"]) == 0
    assert Path(path).read_bytes() != content


@pytest.mark.parametrize(
    "command",
    [
        [*ASSESS, "--tables", "out.md"],
        [*ASSESS, "--scores", "out.csv"],
        [*ASSESS, "--predict", "a/new.csv", "--predictions", "out.csv"],
        [*VALIDATE, "--tables", "out.tex"],
        [*PLAN, "--tables", "out.xlsx"],
        [*PLAN, "--html", "out.html"],
    ],
    ids=lambda command: " ".join([command[0], *command[-2:]]),
)
def test_an_output_is_replaced_only_while_it_is_unchanged(command, capsys):
    assert main(command) == main(command) == 0
    with Path(command[-1]).open("ab") as file:
        file.write(b"\nMy paragraph.\n")
    assert_refused(command, command[-1], "has changed since smalln wrote it", capsys)
    assert main(command) == 0


def test_a_file_that_looks_like_smallns_is_not_replaced(capsys):
    Path("new.predictions.csv").write_text(
        "id,predicted,score,probability_0,probability_1\n1,1,0.4054651081,0.4,0.6\n"
    )
    command = [*ASSESS, "--predict", "a/new.csv"]
    assert_refused(command, "new.predictions.csv", "has no record of writing", capsys)


def test_a_default_name_is_reused_only_for_the_same_input(capsys):
    name, cause = "new.predictions.csv", "made from another input"
    assert main([*ASSESS, "--predict", "a/new.csv"]) == 0
    assert main([*ASSESS, "--predict", "./a/new.csv", "--transform", "rank"]) == 0
    assert_refused([*ASSESS, "--predict", "b/new.csv"], name, cause, capsys)
    shutil.copy("a/new.csv", "b/new.csv")
    assert_refused([*ASSESS, "--predict", "b/new.csv"], name, cause, capsys)
    assert_refused(["assess", "u.csv", *ASSESS[2:], "--predict", "b/new.csv"], name, cause, capsys)
    assert main([*ASSESS, "--predict", "a/new.csv", "--predictions", name]) == 0


def test_an_edit_during_the_analysis_is_kept(monkeypatch):
    def edit_and_render(plan):
        Path("out.html").write_text("mine")
        return "page"

    monkeypatch.setattr("smalln.planning.display.as_page", edit_and_render)
    assert main([*PLAN, "--html", "out.html"]) == 2
    assert Path("out.html").read_text() == "mine"


def test_an_unwritable_state_directory_only_makes_force_necessary(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "t.csv"))
    assert [main([*PLAN, "--tables", "out.md"]) for _ in range(2)] == [0, 2]


def test_concurrent_writers_each_write_a_whole_file():
    contents = [bytes([value]) * 1_000_000 for value in range(40)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda content: write_whole("a/out", content), contents))
    assert Path("a/out").read_bytes() in contents
    assert sorted(path.name for path in Path("a").iterdir()) == ["new.csv", "out"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a POSIX shell and /dev/full")
@pytest.mark.parametrize(
    ("arguments", "redirection", "status"),
    [
        ([*PLAN, "--tables", "out.md"], ">&-", 0),
        (["init", "study"], ">&- 2>&- <&-", 0),
        (["--version"], ">&-", 0),
        (PLAN, "| true", 0),
        (["init", "study"], "| true", 0),
        (PLAN, ">/dev/full", 2),
    ],
)
def test_a_closed_stream_gives_no_traceback(arguments, redirection, status):
    program = [sys.executable, "-c", "import sys, smalln.cli; sys.exit(smalln.cli.main())"]
    command = f"{shlex.join([*program, *arguments])} {redirection}"
    result = subprocess.run(command, shell=True, capture_output=True, text=True, timeout=120)
    assert result.returncode == status
    assert len(result.stderr.splitlines()) == (status != 0)
    assert Path("out.md").exists() == ("out.md" in arguments)
