import shutil
from pathlib import Path

import pytest

import smalln
from smalln.pipeline import fingerprint as module
from smalln.pipeline.fingerprint import fingerprint

PACKAGE = Path(smalln.__file__).parent
WATCHED = {
    "search": "smalln.studies.nedelko.linear.compute",
    "trees": "smalln.studies.nedelko.trees.compute",
    "plot": "smalln.studies.nedelko.linear.plot",
    "ledger": "smalln.studies.ledger",
    "report": "smalln.report.page",
    "assessment": "smalln.assessment.run",
}


def changed(copy):
    return {
        name
        for name, watched in WATCHED.items()
        if fingerprint(watched, package=copy) != fingerprint(watched)
    }


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(PACKAGE, tmp_path / "smalln")


@pytest.mark.parametrize(
    ("file", "addition", "expected"),
    [
        ("kernels/linear/exact.py", "x = 1", {"search", "assessment", "report"}),
        ("assessment/display/wording.py", "x = 1", {"report"}),
        ("forecast/calibration.json", " ", {"assessment"}),
        ("checks.py", "x = 1", {"search", "trees", "assessment", "report"}),
        ("checks.py", "# a comment", set()),
        ("display/figures.py", "x = 1", {"plot", "report"}),
        ("studies/nedelko/linear/printed.csv", "\n", {"ledger", "report"}),
        ("studies/nedelko/trees/section.html", "<p>", {"report"}),
        ("display/style.css", "p {}", {"report"}),
    ],
)
def test_an_edit_changes_the_fingerprints_of_its_users_alone(copy, file, addition, expected):
    (copy / file).write_text((copy / file).read_text() + addition)
    assert changed(copy) == expected


def test_a_docstring_does_not_count(copy):
    path = copy / "kernels" / "rows.py"
    path.write_text(path.read_text().replace("Repeated rows", "Rows that repeat"))
    assert changed(copy) == set()


def test_a_recompiled_kernel_counts(copy, monkeypatch):
    before = {name: fingerprint(watched) for name, watched in WATCHED.items()}
    monkeypatch.setitem(module.DIGESTS, "smalln.kernels.trees._labelings", "other")
    assert [n for n in WATCHED if fingerprint(WATCHED[n], package=copy) != before[n]] == ["trees"]


def test_a_new_numpy_counts(copy, monkeypatch):
    before = fingerprint(WATCHED["trees"])
    installed = module._version
    monkeypatch.setattr(
        module, "_version", lambda name: "9" if name == "numpy" else installed(name)
    )
    assert fingerprint(WATCHED["trees"], package=copy) != before
