"""The provenance, the archive, and computing it again."""

import getpass
import hashlib
import io
import json
import os
import re
import sys
from importlib.metadata import version
from pathlib import Path
from zipfile import ZipFile

import pytest
from samples import ROOT
from workflows import AWKWARD_FILE, output_of, prepare, small_config, snakemake

from smalln.cli import main
from smalln.pipeline.comparison import Comparison

SMALLN = Path(sys.executable).with_name("smalln")
# The nearest that one machine comes to another: other vector code in every library.
OTHER_MACHINE = {
    "OPENBLAS_CORETYPE": "Nehalem",
    "NPY_DISABLE_CPU_FEATURES": "X86_V3 X86_V4",
    "SMALLN_VECTOR_BITS": "128",
}


def members(folder):
    with ZipFile(folder / "reports" / "archive.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.slow
def test_an_archive_names_no_place_or_user_and_verifies_on_other_vector_code(copy, tmp_path):
    config = small_config()
    config["datasets"][0]["path"] = str(copy / AWKWARD_FILE)
    snakemake(prepare(copy, config), "archive")
    held = members(copy)
    record = json.loads(held["reports/provenance.json"])
    checksum = hashlib.sha256((copy / AWKWARD_FILE).read_bytes()).hexdigest()
    assert record["inputs"] == {f"data/mine/{AWKWARD_FILE}": checksum}
    assert checksum.encode() in held["reports/index.html"]
    assert record["config"]["studies"].keys() == {"linear", "neighbours", "multinomial"}
    assert f"numpy=={version('numpy')}\n".encode() in held["requirements.txt"]
    if (ROOT / ".git").exists():
        assert record["commit"] == output_of(["git", "rev-parse", "HEAD"], ROOT).strip()
        assert record["clean"] == (not output_of(["git", "status", "--porcelain"], ROOT))
    assert not [name for name in held if name.startswith("data/") or name.endswith(".npz")]
    private = [str(tmp_path), str(ROOT), sys.prefix, f"/{getpass.getuser()}/"]
    assert not [name for name in held for text in private if text.encode() in held[name]]
    pages = b"".join(held[f"reports/{name}.html"] for name in ("index", "nedelko", "ledger"))
    links = set(re.findall(r'href="(?!data:)([^"#]+)', pages.decode()))
    assert len(links) > 12
    assert {f"reports/{link}" for link in links} <= held.keys()

    (elsewhere := tmp_path / "elsewhere").mkdir()
    command = [SMALLN, "verify", copy / "reports" / "archive.zip", "--data", copy]
    output = output_of(command, elsewhere, env=os.environ | OTHER_MACHINE)
    assert "Every number came out the same." in output
    assert int(re.search(r"Compared ([\d,]+)", output)[1].replace(",", "")) > 500


@pytest.mark.slow
def test_verify_names_a_changed_number_and_a_table_that_it_lacks(copy, tmp_path):
    config = small_config() | {"run": ["neighbours"], "archive_data": True}
    snakemake(prepare(copy, config), "archive")
    held = members(copy)
    assert held[f"data/mine/{AWKWARD_FILE}"] == (copy / AWKWARD_FILE).read_bytes()
    held[f"data/mine/{AWKWARD_FILE}"] += b"1,2,3,ill\n"
    name = "results/tables/neighbours/bias.csv"
    held[name] = held[name].replace(b",0.5,", b",0.50001,", 1)
    figure = "reports/figures/neighbours/figure2"
    held[f"{figure}.csv"] = held[f"{figure}.csv"].rpartition(b"\ncurve")[0]
    held["reports/index.html"] += b" "
    del held[f"{figure}.pdf"]

    def verified():
        with ZipFile(tmp_path / "changed.zip", "w") as archive:
            for each, content in held.items():
                archive.writestr(each, content)
        return output_of([SMALLN, "verify", "changed.zip", "--work", "work"], tmp_path, fails=True)

    output = verified()
    assert re.search(rf"{name}, row 1, \w+: 0.50001 is now 0.5\n", output)
    assert "Data set mine was not checked" in output
    for words in [f"{figure}.csv, rows", f"{figure}.pdf is not in", "index.html has changed"]:
        assert words in output
    record = json.loads(held["reports/provenance.json"])
    del record["config"]["experiments"], record["config"]["report"], held["SHA256SUMS"]
    record["packages"]["smalln"] = "0.1.0"
    held["reports/provenance.json"] = json.dumps(record).encode()
    output = verified()
    assert "the method has changed since smalln 0.1.0" in output
    assert "NOT THE SAME: 1 differ, in 1 file." in output


@pytest.mark.slow
def test_verify_does_not_run_the_authors_code_unasked(tmp_path):
    trace = tmp_path / "trace"
    (study := tmp_path / "study").mkdir()
    code = f"from sklearn.svm import SVC as Mine\nopen({str(trace)!r}, 'w').close()\n"
    (study / "mine.py").write_text(code)
    entry = {"population": {"model": "gaussian", "delta": 2, "dim": 2}, "n_per_class": 5}
    experiments = [
        entry | {"name": name, "classifiers": [{"class": path}], "replicates": 2, "test_size": 20}
        for name, path in [("own", "mine.Mine"), ("plain", "sklearn.svm.SVC")]
    ]
    snakemake(prepare(study, {"run": [], "experiments": experiments}), "archive")
    trace.unlink()
    command = [SMALLN, "verify", study / "reports" / "archive.zip"]
    output = output_of(command, tmp_path, fails=True)
    assert "Experiment own was not checked: it needs 'mine.Mine'" in output
    assert "NOT ALL CHECKED: 1 skipped. The others came out the same." in output
    assert not trace.exists()


def test_a_run_does_not_replace_the_users_own_report(tmp_path):
    (tmp_path / "reports").mkdir()
    (page := tmp_path / "reports" / "index.html").write_text("mine")
    assert "smalln did not write" in snakemake(prepare(tmp_path, small_config()), fails=True)
    assert page.read_text() == "mine"


@pytest.mark.parametrize(
    ("again", "agrees"),
    [
        ("x,note\n1.0000001,a\n,\ninf,b\n", True),
        ("x,note,more\n1,a,1\n,,2\ninf,b,3\n", False),
        ("x,note\n1.00001,a\n,\ninf,b\n", False),
        ("x,note\n1,a\n0,\ninf,b\n", False),
        ("x,note\n1,a\n,\n1e300,b\n", False),
        ("x,note\n1,A\n,\ninf,b\n", False),
        ("x,note\n1,a\n,\ninf,b\n2,c\n", False),
        ("y,note\n1,a\n,\ninf,b\n", False),
    ],
)
def test_what_counts_as_the_same(again, agrees):
    found = Comparison(1e-6)
    found.add("t.csv", io.BytesIO(b"x,note\n1,a\n,\ninf,b\n"), io.BytesIO(again.encode()))
    assert (not found.differences) == agrees


@pytest.mark.parametrize(
    ("stored", "strict", "agrees"),
    [
        ("{}", True, False),
        ("{}", False, False),
        ("{", False, False),
        ('{"a": 1}', True, False),
        ('{"a": 1}', False, True),
    ],
)
def test_only_an_older_version_may_lack_a_key(stored, strict, agrees):
    found = Comparison(1e-6, strict)
    found.add("t.json", io.BytesIO(stored.encode()), io.BytesIO(b'{"a": 1, "b": 2}'))
    assert (not found.differences) == agrees


@pytest.mark.parametrize(("computed", "agrees"), [("1.5", True), ("1.6", False)])
def test_an_older_ledger_is_compared_by_its_numbers_wherever_they_now_stand(computed, agrees):
    head = "item,quantity,params,printed,computed,std_error,verdict,note\n"
    old = f"{head}Table 3.6,kappa,dim=3,1.4,1.5,0.01,differs,Rough.\n"
    new = f"{head}Table 3.2,kappa,dim=5,1,1,0,agrees,\n"
    new += f"Table 3.6,kappa,dim=3,1.4,{computed},0.01,agrees,\n"
    found = Comparison(1e-6, strict=False)
    found.add("results/claims.csv", io.BytesIO(old.encode()), io.BytesIO(new.encode()))
    assert (not found.differences) == agrees


def test_verify_refuses_what_is_no_archive(tmp_path, capsys):
    (tmp_path / "text.zip").write_text("no")
    ZipFile(tmp_path / "empty.zip", "w").close()
    for arguments, message in [
        (["text.zip"], "is damaged"),
        (["empty.zip"], "smalln did not make it"),
        (["absent.zip"], "No such file"),
        (["empty.zip", "--work", str(tmp_path)], "needs an empty folder"),
    ]:
        assert main(["verify", str(tmp_path / arguments[0]), *arguments[1:]]) == 2
        assert message in capsys.readouterr().err


def test_snakemakes_own_report_has_captions_and_categories(copy):
    snakemake(copy, "--report", "own.html")
    page = (copy / "own.html").read_text()
    for text in [
        "Data sets",
        "Findings",
        "Linear classifiers",
        "its distance from the multinomial curve",
    ]:
        assert text in page
