"""What reruns, and what a fault costs. The folder has a space in its name."""

import json
import os
import shutil

import numpy as np
import pandas as pd
import pytest
import yaml
from workflows import AWKWARD_FILE, contents, planned, prepare, small_config, snakemake

import smalln

PUBLISHED = {"reports/index.html", "reports/provenance.json"}


def test_a_second_run_does_nothing_even_after_a_move(copy):
    assert "Nothing to be done" in snakemake(copy, cores=1)


def test_a_parameter_reruns_its_study_and_the_report_alone(copy):
    assert planned(copy, "--config", "studies={neighbours: {N: 50}}") == {
        "results/fit/neighbours/errors.0.csv",
        "results/tables/neighbours/bias.csv",
        "reports/figures/neighbours/figure2.png",
        "results/claims.csv",
        *PUBLISHED,
    }


def test_a_changed_target_reruns_the_assessment_alone(copy):
    config = small_config()
    config["datasets"][0]["target_error"] = 0.1
    (copy / "config.yaml").write_text(yaml.safe_dump(config))
    assert planned(copy) == {
        "results/datasets/mine/assessment.json",
        "reports/figures/datasets/mine/answers.png",
        "reports/datasets/mine.html",
        "reports/tables/datasets/mine.md",
        *PUBLISHED,
    }


def test_the_pipeline_gives_the_assessment_of_the_library(finished):
    stored = json.loads((finished / "results/datasets/mine/assessment.json").read_text())
    menu = small_config()["datasets"][0]["classifiers"]
    expected = smalln.assess(finished / AWKWARD_FILE, label="outcome", classifiers=menu)
    assert stored == expected.to_dict()


def test_more_replicates_keep_the_whole_blocks(copy):
    files = planned(copy, "--config", "studies={linear: {replicates: {quick: 150}}}")
    assert {name for name in files if "/fit/" in name} == {"results/fit/linear/errors.1.csv"}


def test_a_changed_table_reruns_its_data_set_and_the_report_alone(copy):
    with (copy / AWKWARD_FILE).open("a") as file:
        file.write("1,2,3,=SUM(A1)\n")
    files = planned(copy)
    assert {name for name in files if "/datasets/mine/" not in name} == {
        "reports/datasets/mine.html",
        "reports/tables/datasets/mine.md",
        *PUBLISHED,
    }
    assert len(files) == 11


@pytest.mark.slow
def test_a_change_is_seen_by_file_times_alone_even_in_a_table_that_looks_old(copy):
    by_time = ["--rerun-triggers", "mtime"]
    changed = planned(copy, *by_time, "--config", "studies={neighbours: {N: 50}}")
    assert "results/fit/neighbours/errors.0.csv" in changed
    assert planned(copy, *by_time) == set()  # a dry run leaves no trace
    with (copy / AWKWARD_FILE).open("a") as file:
        file.write("1,2,3,=SUM(A1)\n")
    os.utime(copy / AWKWARD_FILE, (0, 0))
    assert "results/datasets/mine/table.npz" in planned(copy, *by_time)
    assert "MAY BE STALE" in snakemake(copy, "--dry-run", "--rerun-triggers", "code")


def test_nothing_is_trusted_once_snakemakes_records_are_lost(copy):
    shutil.rmtree(copy / ".snakemake")
    made = {name for name in contents(copy) if "figures" not in name or name.endswith(".png")}
    further = ("nedelko.html", "ledger.html", ".tex", ".xlsx")  # which are no job's first output
    assert planned(copy) == {name for name in made if not name.endswith(further)}


@pytest.mark.slow
def test_another_cell_or_data_set_leaves_every_other_number(finished, copy):
    config = small_config()
    config["studies"]["linear"]["cells"].insert(0, {"d": 1, "N": 3})
    config["studies"]["neighbours"]["k"].insert(0, 2)
    config["datasets"].insert(0, config["datasets"][0] | {"name": "another"})
    snakemake(prepare(copy, config), "results/claims.csv", "results/datasets/another/curves.csv")
    for name in ("tables/linear/bias.csv", "tables/neighbours/bias.csv", "claims.csv"):
        old, new = (set((f / "results" / name).read_text().splitlines()) for f in (finished, copy))
        assert old <= new
    assert not [name for name in planned(copy) if "/mine/" in name]


def test_the_input_is_unchanged_and_every_result_states_its_format(finished, tmp_path):
    fresh = prepare(tmp_path, small_config())
    for name in (AWKWARD_FILE, "config.yaml"):
        assert (finished / name).read_bytes() == (fresh / name).read_bytes()
    readers = {".csv": pd.read_csv, ".npz": np.load, ".json": lambda p: json.loads(p.read_text())}
    for name in contents(finished).keys() - {"results/claims.csv"}:
        if read := readers.get((finished / name).suffix):
            assert np.all(read(finished / name)["format"] == 1), name


def test_a_misspelled_key_stops_the_run_before_any_job(tmp_path):
    assert "precison: unknown key" in snakemake(tmp_path, "--config", "precison=quick", fails=True)
    assert contents(tmp_path) == {}


def test_a_bad_table_is_explained_on_the_console(tmp_path):
    config = small_config() | {"run": []}
    config["datasets"][0]["label"] = "outcomes"
    output = snakemake(prepare(tmp_path, config), fails=True)
    assert ".csv: `label` names 'outcomes', but there is no such column" in output


@pytest.mark.slow
def test_bad_data_sets_cost_no_other_result_if_the_run_keeps_going(finished, copy):
    config = small_config()
    config["datasets"] += [{"path": "empty.csv"}, {"path": "absent.csv"}]
    (prepare(copy, config) / "empty.csv").touch()
    shutil.rmtree(copy / "results" / "tables" / "neighbours")
    output = snakemake(copy, "--keep-going", fails=True)
    assert "Error in empty.csv: " in output
    assert "Error in absent.csv: " in output
    assert "Traceback" not in output
    ours, theirs = contents(copy), contents(finished)
    assert {name for name in theirs if ours[name] != theirs[name]} == PUBLISHED
    assert b"lacks the data sets that failed: absent, empty." in ours["reports/index.html"]
    assert b"Data set: mine" in ours["reports/index.html"]
    assert planned(prepare(copy, small_config())) == PUBLISHED


def test_a_missing_file_stops_any_other_run_before_any_job(tmp_path):
    output = snakemake(tmp_path, "--config", "datasets=[{path: absent.csv}]", fails=True)
    assert "names absent.csv, but there is no file" in output
    assert "Traceback" not in output
