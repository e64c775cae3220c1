"""`smalln run`, in a folder that `smalln init` started."""

import subprocess
import sys

import psutil
import pytest
import yaml
from samples import COHORT
from workflows import is_alive, output_of, wait_until

from smalln.cli import main


@pytest.fixture
def study(tmp_path, monkeypatch, capsys):
    assert main(["init", str(tmp_path)]) == 0
    monkeypatch.chdir(tmp_path)
    capsys.readouterr()
    return tmp_path


def test_a_new_folder_has_a_short_config_of_the_users_own_work(study):
    text = (study / "config.yaml").read_text()
    config = yaml.safe_load(text)
    assert len(text.splitlines()) <= 35
    assert [len(config[key]) for key in ("run", "datasets", "plans", "experiments")] == [0, 1, 1, 1]
    assert main(["init", "--texts", "texts"]) == 0
    assert "scissors" in yaml.safe_load((study / "texts" / "config.yaml").read_text())["run"]


def test_it_says_only_where_the_report_is(study, capsys):
    (study / "config.yaml").write_text("{run: [], datasets: []}")
    line = f"The report is {study}/reports/index.html\n"
    assert main(["run"]) == 0
    assert capsys.readouterr() == (line, "")
    assert line in (study / "logs" / "run.log").read_text()  # as Snakemake alone says it


def test_a_failure_ends_with_the_jobs_message_and_its_log(study, capsys):
    (study / "config.yaml").write_text("{run: [], datasets: [{path: t.csv, label: outcom}]}")
    (study / "t.csv").write_text("a,outcome\n" + "1,x\n2,y\n" * 10)
    assert main(["run"]) == 1
    message, log, _ = capsys.readouterr().err.splitlines()
    assert "'outcom'" in message
    assert log == "That is the end of logs/read_dataset/t.log"


SMALLN = [sys.executable, "-c", "import sys, smalln.cli; sys.exit(smalln.cli.main())"]
BLOCKING_ESTIMATOR = """
import pathlib, time
from sklearn.dummy import DummyClassifier

class Blocking(DummyClassifier):
    def fit(self, X, y):
        pathlib.Path("started").touch()
        time.sleep(200)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's signal at a parent's death")
def test_a_second_run_leaves_the_log_alone_and_no_job_outlives_a_killed_run(study, capsys):
    (study / "mine.py").write_text(BLOCKING_ESTIMATOR)
    entry = {"name": "slow", "population": {"model": "gaussian", "delta": 2, "dim": 2}}
    entry |= {"classifiers": [{"name": "own", "class": "mine.py:Blocking"}], "n_per_class": [5]}
    config = {"run": [], "datasets": [], "experiments": [entry], "precision": "quick"}
    (study / "config.yaml").write_text(yaml.safe_dump(config))
    log = study / "logs" / "run.log"
    with subprocess.Popen([*SMALLN, "run"]) as first:
        try:
            wait_until((study / "started").exists)
            logged = log.read_text()
            assert main(["run"]) == 2
            assert "is locked by another run" in capsys.readouterr().err
            assert log.read_text().startswith(logged)
            children = psutil.Process(first.pid).children(recursive=True)
        finally:
            first.kill()
    wait_until(lambda: not any(map(is_alive, children)), timeout=30)
    # If the kill hit another job too, Snakemake would report its incomplete output first.
    assert main(["run", "--rerun-incomplete"]) == 1
    assert "--unlock" in capsys.readouterr().err


@pytest.mark.slow
def test_a_run_keeps_a_copy_of_an_edited_output_and_leaks_no_semaphore(study):
    entry = {"path": str(COHORT), "name": "t", "label": "outcome", "predict": str(COHORT)}
    (study / "config.yaml").write_text(yaml.safe_dump({"run": [], "datasets": [entry]}))
    target = "results/datasets/t/predictions.csv"
    output_of([*SMALLN, "run", target, "--cores", "2"], study)
    assert "leaked" not in "".join(path.read_text() for path in study.glob("logs/**/*.log"))
    original = (study / target).read_text()
    (study / target).write_text(original + "my note\n")
    rerun = [*SMALLN, "run", target, "--forcerun", "predict_new_rows"]
    assert f"{target} was edited" in output_of(rerun, study)
    assert "edited" not in output_of(rerun, study)
    [backup] = study.glob(f"edited/*/{target}")
    assert (backup.read_text(), (study / target).read_text()) == (original + "my note\n", original)


def test_windows_is_told_to_use_wsl(study, monkeypatch, capsys):
    monkeypatch.setattr("sys.platform", "win32")
    assert main(["run"]) == 2
    assert "run the pipeline in WSL" in capsys.readouterr().err
