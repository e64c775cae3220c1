"""A user's own rules, keys and code; the workflow as a module; and Snakemake's other modes."""

import json
import shutil
import sys
from zipfile import ZipFile

import pytest
import yaml
from samples import ROOT
from workflows import output_of, planned, snakemake

from smalln.cli import main

SNAKEMAKE = [sys.executable, "-m", "snakemake", "--cores", "2"]
TABLE = "x,y\n" + "".join(f"{n % 7}.5,{'ab'[n % 2]}\n" for n in range(20))
ESTIMATOR = """
from helper import CUT
class Cut:
    def fit(self, X, y): return self
    def predict(self, X): return (X[:, 0] < CUT) * 1
"""
EXPERIMENT = {
    "name": "mine",
    "population": {"model": "gaussian", "delta": 2, "dim": 1},
    "classifiers": ["euclidean", {"class": "own.Cut"}],
    "n_per_class": [5],
    "replicates": 3,
}


def test_own_rules_keys_and_a_table_that_a_rule_makes(tmp_path):
    assert main(["init", str(tmp_path)]) == 0
    (tmp_path / "raw.csv").write_text(TABLE)
    config = {"run": [], "runs": "raw.csv", "datasets": [{"path": "made/t.csv", "label": "y"}]}
    (tmp_path / "config.yaml").write_text(yaml.safe_dump(config))
    with (tmp_path / "Snakefile").open("a") as file:
        file.write('rule clean:\n input: config["runs"]\n output: "made/t.csv"\n')
        file.write(' shell: "cp {input} {output}"\n')
    command = [*SNAKEMAKE, "results/datasets/t/table.npz", "reports/provenance.json"]
    output_of([*command, *["--sdm", "conda"] * bool(shutil.which("conda"))], tmp_path)
    record = json.loads((tmp_path / "reports" / "provenance.json").read_text())
    assert (len(record["inputs"]["data/t/t.csv"]), "runs" in record["config"]) == (64, False)
    assert "Nothing to be done" in output_of(command, tmp_path)
    (tmp_path / "raw.csv").write_text(TABLE + "1,a\n")
    assert "rule read_dataset" in output_of([*command, "--dry-run"], tmp_path)


@pytest.mark.slow
def test_a_module_with_a_prefix_and_part_of_a_config(tmp_path):
    (tmp_path / "t.csv").write_text(TABLE)
    part = {"run": [], "datasets": [], "experiments": [EXPERIMENT | {"classifiers": "fisher"}]}
    part["experiments"][0]["population"] = {"path": "t.csv", "label": "y"}
    (tmp_path / "Snakefile").write_text(
        f"module smalln:\n snakefile: {str(ROOT / 'workflow' / 'Snakefile')!r}\n"
        f" config: {part!r}\n prefix: 'inner'\nuse rule * from smalln as smalln_*\n"
    )
    output_of(SNAKEMAKE, tmp_path)
    assert "Experiment: mine" in (tmp_path / "inner" / "reports" / "index.html").read_text()
    assert not (tmp_path / "results").exists()


@pytest.mark.skipif(not shutil.which("rsync"), reason="the fs storage plugin needs rsync")
def test_a_storage_provider(tmp_path):
    (tmp_path / "store").mkdir()
    (tmp_path / "store" / "t.csv").write_text(TABLE)
    storage = ["--default-storage-provider", "fs", "--default-storage-prefix", f"{tmp_path}/store"]
    target, config = "results/datasets/t/table.npz", "datasets=[{path: t.csv, header: true}]"
    snakemake(tmp_path, target, *storage, "--config", config)
    assert (tmp_path / "store" / target).exists()


@pytest.mark.slow
def test_an_edit_or_a_new_value_reruns_its_cells_alone_and_the_archive_verifies(tmp_path, capfd):
    def cells():
        return sorted(name.split("/")[-1][:6] for name in planned(tmp_path) if "/cells/" in name)

    (tmp_path / "own.py").write_text(ESTIMATOR)
    (tmp_path / "helper.py").write_text("CUT = 0")
    (tmp_path / "config.yaml").write_text(yaml.safe_dump({"run": [], "experiments": [EXPERIMENT]}))
    assert "2 cells of 3 replicates: 6 fits" in snakemake(tmp_path, "archive")
    assert main(["verify", str(tmp_path / "reports" / "archive.zip"), "--run-code"]) == 0
    assert "code/helper.py will be run" in capfd.readouterr().out
    (tmp_path / "helper.py").write_text("CUT = 1")
    assert cells() == ["Cut-5-"]
    (tmp_path / "helper.py").write_text("CUT = 0")
    larger = EXPERIMENT | {"n_per_class": [9, 5]}
    (tmp_path / "config.yaml").write_text(yaml.safe_dump({"run": [], "experiments": [larger]}))
    assert cells() == ["Cut-9-", "euclid"]


def test_an_archive_of_many_data_sets_needs_no_long_argument(tmp_path):
    """Linux takes at most 128 KiB in one."""
    names = [f"reports/{n:0200}.html" for n in range(1000)]
    (tmp_path / "reports").mkdir()
    (tmp_path / "reports" / "provenance.json").write_text(
        '{"packages": {"smalln": "1"}, "commit": null, "python": "3"}'
    )
    told = {"about": "", "settings": {"results": ["reports/provenance.json", *names], "files": {}}}
    command = [sys.executable, ROOT / "workflow/scripts/launch.py", "archive.py", "--threads", "1"]
    command += ["--archive", "a.zip", "--results", *["reports/provenance.json"] * 1001]
    output_of(command, tmp_path, input=json.dumps(told))
    assert set(names) < set(ZipFile(tmp_path / "a.zip").namelist())
