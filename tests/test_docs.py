"""The examples in the README and the manual."""

import ast
import re
import shlex
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from running import make
from samples import COHORT, ROOT, public
from sklearn.datasets import load_breast_cancer
from snakemake.cli import get_argument_parser

from smalln import cli
from smalln.migrations import FORMER_STUDIES
from smalln.pipeline.config import checked, completed
from smalln.studies import STUDIES

PAGES = [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md"), ROOT / "reports" / "README.md"]
TEXTS = {str(page.relative_to(ROOT)): page.read_text() for page in sorted(PAGES)}
EXAMPLES = dict(part.split("\n", 1) for part in TEXTS["docs/examples.md"].split("\n## ")[1:])


def blocks(language):
    """Those that stand alone. The worked examples' blocks follow on from each other."""
    pattern = rf"(?s)```{language}\n(.*?)```"
    alone = {page: text for page, text in TEXTS.items() if page != "docs/examples.md"}
    return [(page, code) for page, text in alone.items() for code in re.findall(pattern, text)]


def commands(*start):
    lines = (line for _, code in blocks("sh") for line in re.split(r"\n|&&", code))
    words = (shlex.split(line.removeprefix("uv run "), comments=True) for line in lines)
    return [each[1:] for each in words if each[: len(start)] == list(start)]


@pytest.fixture
def patients(tmp_path, monkeypatch):
    """The README's table, in the working directory."""
    monkeypatch.chdir(tmp_path)
    data = load_breast_cancer(as_frame=True)
    table = data.data.assign(outcome=data.target_names[data.target])[::8]
    table.to_csv("patients.csv", index=False)
    return table


def run_python(code):
    """A comment gives the value of its line."""
    scope = {}
    for statement in ast.parse(code).body:
        comment = code.splitlines()[statement.lineno - 1].partition("  # ")[2]
        if not comment:
            exec(ast.unparse(statement), scope)
            continue
        values = np.ravel(eval(ast.unparse(statement), scope))
        for value, shown in zip(values, re.findall(r"\d[\d.]*", comment), strict=True):
            assert f"{value:.{len(shown.partition('.')[2])}f}" == shown


@pytest.mark.parametrize(("page", "code"), [pytest.param(*b, id=b[0]) for b in blocks("python")])
def test_python_examples_run_and_give_the_numbers_beside_them(page, code):
    run_python(code)


@pytest.mark.parametrize(
    "titles",
    [["A clinician's pilot", "A notebook"], *([title] for title in list(EXAMPLES)[2:])],
    ids=" and ".join,
)
def test_worked_examples_give_what_they_show(titles, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    if "colon.csv" in (text := "".join(EXAMPLES[title] for title in titles)):
        shutil.copy(public("clean/colon.csv"), tmp_path)
    for language, code in re.findall(r"(?s)```(\w+)\n(.*?)```", text):
        if language == "python":
            run_python(code)
        elif language == "sh":
            assert cli.main(shlex.split(code.replace("\\\n", ""))[1:]) == 0
            printed = capsys.readouterr().out
        elif language == "text":
            assert [part for part in code.strip().split("\n\n") if part not in printed] == []
        elif language == "yaml":
            [entry] = (config := yaml.safe_load(code))["datasets"]
            stored = f"results/datasets/{Path(entry['path']).stem}/predictions.csv"
            make(tmp_path, config, stored)
            written = Path(entry["predict"]).with_suffix(".predictions.csv")
            pd.testing.assert_frame_equal(
                pd.read_csv(stored)[list(ours := pd.read_csv(written))], ours
            )


@pytest.mark.parametrize("arguments", commands("smalln", "assess"), ids=" ".join)
def test_assess_examples_run_and_the_readme_shows_the_real_output(arguments, patients, capsys):
    assert cli.main(arguments) == 0
    if arguments == ["assess", "--example"]:
        assert capsys.readouterr().out.startswith(dict(blocks("text"))["README.md"])


@pytest.mark.parametrize(
    ("page", "code"), [pytest.param(*b, id=b[0]) for b in blocks("yaml") if "path:" in b[1]]
)
def test_config_examples_read_their_tables(page, code, patients, tmp_path):
    (tmp_path / "data").mkdir()
    renamed = patients.rename(columns={"mean radius": "age", "mean texture": "dose"})
    renamed.to_csv("data/patients.csv", index=False)
    make(tmp_path, yaml.safe_load(code), "results/datasets/patients/table.npz")
    assert (tmp_path / "results/datasets/patients/table.npz").exists()


def test_the_worked_experiment_runs_and_finds_what_the_manual_says(tmp_path):
    first = {kind: dict(reversed(blocks(kind))) for kind in ("python", "yaml")}
    code, config = (own["docs/example-experiment.md"] for own in first.values())
    (tmp_path / "banded.py").write_text(code)
    [entry] = (config := yaml.safe_load(config))["experiments"]
    # No cell depends on another, so these are the numbers of the whole study.
    entry |= {"n_per_class": [20], "measures": ["error"], "estimates": []}
    entry["classifiers"].remove("logistic")
    [found] = make(tmp_path, config, "results/experiments/taper/differences.csv")
    for row in found.query("taper == 0.9").itertuples():
        assert (
            f"by {abs(row.mean):.3f} ± {row.std_error:.3f}" in TEXTS["docs/example-experiment.md"]
        )


@pytest.mark.parametrize("arguments", commands("smalln", "validate"), ids=" ".join)
def test_validate_examples_run(arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(COHORT, tmp_path)
    assert cli.main(arguments) == 0


def test_every_config_example_is_accepted():
    assert [checked(completed(yaml.safe_load(code))) for _, code in blocks("yaml")]


def test_the_example_of_the_texts_gives_the_numbers_that_it_quotes(tmp_path_factory):
    page = "docs/studies.md"
    for code in (code for name, code in blocks("yaml") if name == page):
        config, target = yaml.safe_load(code), "results/tables/learning_curves/kappa.csv"
        [table] = make(tmp_path_factory.mktemp("book"), config | {"precision": "quick"}, target)
        row = table.query("classifier == 'fisher' and delta == 2.56 and n_per_class == 50")
        assert f"{row['kappa'].item():.3f}." in TEXTS[page]


def test_the_grants_paragraph_is_what_its_command_prints(capsys):
    assert cli.main(commands("smalln", "plan", "--auc")[0]) == 0
    assert capsys.readouterr().out.startswith(dict(blocks("text"))["docs/plan.md"])


def test_the_long_running_commands_are_ones_that_the_programs_accept():
    assert [cli._parser().parse_args(line) for line in commands("smalln") if line[0] != "run"]
    assert [get_argument_parser().parse_args(line[1:]) for line in commands("smalln", "run")]
    assert [get_argument_parser().parse_args(line) for line in commands("snakemake")]
    targets = {"report", *re.findall(r"(?m)^(\w+):", (ROOT / "Makefile").read_text())}
    assert {word for line in commands("make") for word in line if "=" not in word} <= targets


def test_every_link_leads_to_a_file_and_the_readme_lists_every_page():
    for page, text in TEXTS.items():
        for link in re.findall(r'(?:\]\(|src=")(?!http)([^)"#]+)', text):
            assert ((ROOT / page).parent / link).exists(), f"{link} in {page}"
        assert not page.startswith("docs") or f"({page})" in TEXTS["README.md"]


def test_the_manual_lists_every_study_and_the_changelog_its_former_name():
    assert [name for name in STUDIES if f"| `{name}` |" not in TEXTS["docs/studies.md"]] == []
    for former, name in FORMER_STUDIES.items():
        assert f"`{former}` is now `{name}`" in TEXTS["CHANGELOG.md"]


def test_the_manual_does_not_advise_dropping_censored_participants():
    text = " ".join(TEXTS["docs/tables.md"].split())
    assert "leave out the cases that were censored" not in text
    assert "Do not drop the participants who were censored" in text
