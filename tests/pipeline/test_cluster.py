"""The SLURM profile, on a real SLURM of one node."""

from pathlib import Path

import pytest
from samples import ROOT
from workflows import SNAKEMAKE, differing, output_of, prepare, small_config

pytestmark = pytest.mark.slurm

COMMAND = [Path(__file__).with_name("one_node_slurm.sh"), *SNAKEMAKE]
COMMAND += ["--profile", ROOT / "workflow" / "profiles" / "slurm"]
# This SLURM has no accounting database, and answers at once.
COMMAND += ["--slurm-status-command", "squeue", "--slurm-init-seconds-before-status-checks", "1"]
COMMAND += ["--seconds-between-status-checks", "1"]


def test_slurm_gives_the_bytes_of_a_local_run(finished, tmp_path):
    output = output_of(COMMAND, prepare(tmp_path, small_config()), timeout=900)
    assert differing(tmp_path, finished) == []
    jobs = len(list(tmp_path.glob("logs/benchmarks/**/*.tsv")))
    assert 5 < output.count("has been submitted with SLURM jobid") < jobs - 5  # some are grouped


def test_a_bad_table_is_explained_on_the_console(tmp_path):
    config = small_config() | {"run": []}
    config["datasets"][0]["label"] = "outcomes"
    output = output_of(COMMAND, prepare(tmp_path, config), fails=True, timeout=900)
    assert "`label` names 'outcomes', but there is no such column" in output
    assert "data sets that failed: mine" in (tmp_path / "reports" / "index.html").read_text()
