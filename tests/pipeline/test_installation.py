"""Each way to install, in a new environment outside the checkout. They build the last commit."""

import json
import os
import shutil
import sys
import tomllib

import pytest
from packaging.version import Version
from samples import ROOT
from workflows import AWKWARD_FILE, contents, output_of, prepare, small_config

pytestmark = pytest.mark.install

UV = os.environ.get("UV") or shutil.which("uv")
CONDA = next(filter(None, map(shutil.which, ["micromamba", "mamba", "conda"])), None)
OUTSIDE = {k: v for k, v in os.environ.items() if k not in ("VIRTUAL_ENV", "PYTHONPATH")}


def run(folder, *command, programs=None, **variables):
    path = os.pathsep.join(filter(None, [programs and str(programs), OUTSIDE["PATH"]]))
    return output_of(command, folder, timeout=900, env=OUTSIDE | {"PATH": path} | variables)


@pytest.fixture
def clone(tmp_path):
    run(tmp_path, "git", "clone", ROOT, "clone")
    return tmp_path / "clone"


def use(folder, programs):
    """Do as the README says, on the small config. Returns the provenance."""
    assert shutil.which("smalln", path=programs)
    run(folder, "smalln", "init", "--texts", "my study", programs=programs)
    study = folder / "my study"
    assert "figure3.png" in run(study, "snakemake", "--dry-run", programs=programs)
    run(prepare(study, small_config()), "snakemake", "--cores", "2", programs=programs)
    assert "Of 3 printed numbers" in (study / "reports" / "index.html").read_text()
    run(study, "snakemake", "--report", "run.html", programs=programs)
    answer = run(study, "smalln", "assess", AWKWARD_FILE, "--label", "outcome", programs=programs)
    assert "What is the true error?" in answer
    return json.loads((study / "reports" / "provenance.json").read_text())


@pytest.mark.parametrize("route", [pytest.param("wheel", marks=pytest.mark.slow), "sdist", "git"])
def test_a_new_environment_runs_the_pipeline_and_assess(route, clone, tmp_path):
    commit, source = run(clone, "git", "rev-parse", "HEAD").strip(), f"git+{clone.as_uri()}"
    if route != "git":
        run(clone, UV, "build", f"--{route}", "--python", sys.executable, "-o", tmp_path / "dist")
        [source] = (tmp_path / "dist").glob("smalln-*")
        shutil.rmtree(clone)
    run(tmp_path, UV, "venv", "--python", sys.executable, "env")
    run(tmp_path, UV, "pip", "install", "--compile-bytecode", "--python", "env", source)
    record = use(tmp_path, tmp_path / "env" / "bin")
    assert (record["commit"], record["clean"]) == (
        (None, None) if route == "sdist" else (commit, True)
    )
    assert Version(record["packages"]["scikit-learn"]) >= Version("1.10")
    if route == "wheel":
        assert_no_warnings(tmp_path, tmp_path / "env" / "bin")


def install_wheel(directory, clone, *requirements, extra=""):
    """Install a wheel of `clone` in a new environment, and return its directory of programs."""
    run(clone, UV, "build", "--wheel", "--python", sys.executable, "-o", directory / "dist")
    [wheel] = (directory / "dist").glob("smalln-*")
    run(directory, UV, "venv", "--python", sys.executable, "env")
    install = [UV, "pip", "install", "--compile-bytecode", "--python", "env"]
    run(directory, *install, f"{wheel}{extra}", *requirements)
    return directory / "env" / "bin"


def assert_no_warnings(directory, programs):
    strict = {"programs": programs, "PYTHONWARNINGS": "error"}
    assert run(directory, "smalln", "assess", "--example", **strict).startswith("72 rows")
    plan = ["--auc", "0.85", "--prevalence", "0.2", "--predictors", "3"]
    assert "Warning" not in run(directory, "smalln", "plan", *plan, **strict)
    run(directory, "smalln", "init", "first", **strict)
    # Snakemake's own process has warnings that smalln cannot fix, so it alone is not strict.
    snakemake = ["python", "-W", "default", "-m", "snakemake", "--cores", "2"]
    run(directory / "first", *snakemake, "--config", "precision=quick", **strict)
    assert "Plan: grant" in (directory / "first" / "reports" / "index.html").read_text()


@pytest.mark.slow
def test_the_extra_imbalanced_passes_its_test_in_a_separate_environment(clone, tmp_path):
    programs = install_wheel(tmp_path, clone, "pytest", extra="[imbalanced]")
    selection = ["tests/experiments/test_numbers.py", "-k", "undersampling"]
    assert "1 passed" in run(clone, "pytest", *selection, programs=programs)


def test_the_published_designs_run_in_new_folders(clone, tmp_path):
    programs = install_wheel(tmp_path, clone, extra="[imbalanced]")
    for design in (path.stem for path in (ROOT / "examples").glob("*_20??.yaml")):
        run(tmp_path, "smalln", "init", design, "--example", design, programs=programs)
        run(tmp_path / design, "smalln", "run", "--config", "precision=quick", programs=programs)
        assert "Experiment: " in (tmp_path / design / "reports" / "index.html").read_text()


def test_the_lowest_versions_that_are_allowed_run_it_too(clone, tmp_path):
    lowest = ["--resolution", "lowest-direct", "--python", "env"]
    run(tmp_path, UV, "venv", "--python", sys.executable, "env")
    project = tomllib.loads((clone / "pyproject.toml").read_text())
    needs = project["project"]["dependencies"] + project["build-system"]["requires"]
    run(
        tmp_path,
        UV,
        "pip",
        "install",
        "--compile-bytecode",
        *lowest,
        *needs,
        "cmake>=3.20",
        "ninja>=1.11",
    )
    programs = tmp_path / "env" / "bin"
    build = ["--no-build-isolation", "--no-deps", "--no-config", "--python", "env", clone]
    run(tmp_path, UV, "pip", "install", *build, programs=programs)
    assert use(tmp_path, programs)["packages"]["snakemake"] == "9.27.2"
    example = run(tmp_path, "smalln", "assess", "--example", programs=programs)
    assert "Warning" not in example
    for name in ("old_xls_a.xls", "merged_cells_a.xlsx", "encoding_a.csv"):
        table = ROOT / "tests" / "cases" / name
        run(tmp_path, "smalln", "assess", table, "--classifiers", "fisher", programs=programs)


@pytest.mark.skipif(not CONDA, reason="needs micromamba, mamba or conda")
def test_the_conda_environment_runs_the_pipeline_and_assess(clone, tmp_path):
    run(clone, CONDA, "env", "create", "--yes", "-f", "environment.yml", "-p", tmp_path / "env")
    assert use(tmp_path, tmp_path / "env" / "bin")["clean"]


def test_an_edit_in_a_clone_reruns_what_depends_on_it(clone, tmp_path):
    study = prepare(tmp_path / "study", small_config())

    def redone_after(name, old, new):
        path = clone / "src" / "smalln" / name
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))
        before = {name: (study / name).stat().st_mtime_ns for name in contents(study)}
        run(clone, "make", f"UV={UV}", f"ARGS=--directory {study}")
        return {name for name in before if (study / name).stat().st_mtime_ns != before[name]}

    run(clone, "make", f"UV={UV}", f"ARGS=--directory {study}")
    text = redone_after("studies/nedelko/linear/section.html", "Does the", "Did the")
    pages = {f"reports/{name}.html" for name in ("index", "nedelko", "ledger")}
    assert text == {*pages, "reports/provenance.json"}  # the tree is no longer clean
    plot = redone_after("studies/nedelko/linear/plot.py", "0.52", "0.55")
    assert "reports/figures/linear/fisher.png" in plot
    assert not [name for name in plot if name.startswith("results/")]
    kernel = redone_after("kernels/linear/_boxes.pyx", "SHORT_WAVE = 64", "SHORT_WAVE = 32")
    assert {"results/fit/linear/errors.0.csv", "results/datasets/mine/rules.csv"} <= kernel
    assert "results/fit/neighbours/errors.0.csv" not in kernel
