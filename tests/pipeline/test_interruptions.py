"""A run that is stopped resumes by the documented command, and ends with the same bytes."""

import contextlib
import os
import shutil
import signal
import subprocess
import time

import psutil
import pytest
from workflows import SNAKEMAKE, differing, output_of, prepare, small_config, snakemake

pytestmark = pytest.mark.slow

RESUME = ["--rerun-incomplete"]


def stop_when(folder, pattern, stop):
    """Start or resume a run, and stop it as soon as a file like `pattern` appears."""
    command = [*SNAKEMAKE, "--cores", "2", *RESUME]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    # A shell starts a job in the background with Ctrl-C ignored, and children inherit that.
    quiet["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, cwd=folder, start_new_session=True, **quiet) as run:
        deadline = time.monotonic() + 200
        while not any(folder.glob(pattern)) and run.poll() is None and time.monotonic() < deadline:
            time.sleep(0.002)
        assert run.poll() is None
        stop(run)
        assert run.wait(100) != 0
    snakemake(folder, "--unlock")


def kill_tree(run):
    os.killpg(run.pid, signal.SIGSTOP)
    for process in [*psutil.Process(run.pid).children(recursive=True), run]:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()


def press_ctrl_c(run):
    os.killpg(run.pid, signal.SIGINT)


def test_kills_and_ctrl_c_change_no_byte_nor_do_the_cores(finished, tmp_path):
    folder = prepare(tmp_path, small_config())
    stop_when(folder, "results/data/linear/*.npz", kill_tree)
    stop_when(folder, "results/fit/linear/*.csv", press_ctrl_c)
    stop_when(folder, "reports/figures/linear/*.png", kill_tree)  # before that job's other files
    half = folder / "reports" / ".index.html.partial"  # as a kill while writing leaves it
    half.write_text("<!doctype html><p>half")
    snakemake(folder, *RESUME, cores=1)
    assert differing(folder, finished) == []


def test_a_full_disk_changes_no_byte(finished, copy, tmp_path):
    """The run goes on a small disk of its own, which is then copied to a large one."""
    private = ["unshare", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.run([*private, "true"], check=False).returncode:
        pytest.skip("needs unshare, to mount a small disk")
    for name in ("reports/figures/linear", "results/tables/linear"):
        shutil.rmtree(copy / name)
    script = """
        mkdir small && mount -t tmpfs -o size=20m none small && cp -a copy/. small && cd small
        head -c $(($(df --output=avail -B1 . | tail -1) - 100000)) /dev/zero > filler
        "$@"; status=$?
        rm filler; cp -a . ../resumed; exit $status
    """
    command = [*private, "bash", "-c", script, "bash", *SNAKEMAKE, "--cores", "2"]
    assert "No space left on device" in output_of(command, tmp_path, fails=True)
    snakemake(tmp_path / "resumed", "--unlock")
    snakemake(tmp_path / "resumed", *RESUME)
    assert differing(tmp_path / "resumed", finished) == []
