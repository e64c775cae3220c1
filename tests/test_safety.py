"""By default no file of the user's is lost, and no page, JSON or archive holds a row's data."""

import base64
import json
import os
import re

import numpy as np
import pandas as pd
import pytest
from running import make
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import smalln
from smalln.cli import main
from smalln.experiments.trusted import untrusted

pytestmark = pytest.mark.usefixtures("few_splits")
N = np.arange(60)
QUICK = ["--classifiers", "regularised", "--threads", "1"]
PLAN = ["plan", "--auc", "0.8", "--prevalence", "0.2", "--predictors", "5", "--no-simulate"]


def patients(seed):
    values = np.random.default_rng(seed).normal(20, 2, (60, 4)).round(2) + N[:, None] % 2
    return pd.DataFrame(values, columns=list("abcd")).assign(outcome=["well", "ill"] * 30)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    patients(0).to_csv("t.csv", index=False)
    patients(1).to_csv("new.csv", index=False)
    return tmp_path


@pytest.mark.parametrize(
    ("command", "name"),
    [
        (["assess", "t.csv", *QUICK, "--html", "out"], "out"),
        (["assess", "t.csv", *QUICK, "--scores", "out"], "out"),
        (["assess", "t.csv", *QUICK, "--predict", "new.csv"], "new.predictions.csv"),
        ([*PLAN, "--html", "out"], "out"),
    ],
)
def test_only_smallns_own_file_is_replaced_without_force(folder, capsys, command, name):
    for mine in ["<!doctype html>\n<p>mine", "id,predicted,score\n1,ill,0.5\n"]:
        (folder / name).write_text(mine)
        assert main(command) == 2
        assert "--force" in capsys.readouterr().err
        assert (folder / name).read_text() == mine
    (folder / name).chmod(0o600)
    assert main([*command, "--force"]) == main(command) == 0
    assert ((folder / name).stat().st_mode & 0o777, (folder / name).read_text() != mine) == (
        0o600,
        1,
    )


@pytest.mark.parametrize("link", [os.link, os.symlink])
@pytest.mark.parametrize("name", ["t.csv", "new.csv"])
def test_an_input_is_never_replaced(folder, capsys, link, name):
    before = (folder / name).read_bytes()
    link(name, "alias")
    assert main(["assess", "t.csv", "--predict", "new.csv", "--html", "alias", "--force"]) == 2
    assert "in use" in capsys.readouterr().err
    assert (folder / name).read_bytes() == before


def test_a_write_that_fails_leaves_the_good_page(folder, monkeypatch):
    assert main([*PLAN, "--html", "page"]) == 0
    good = (folder / "page").read_bytes()

    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert main([*PLAN, "--rows", "500", "--html", "page"]) == 2
    assert (folder / "page").read_bytes() == good
    assert sorted(path.name for path in folder.iterdir()) == ["new.csv", "page", "t.csv"]


@pytest.mark.parametrize(
    "name", ["reports/index.html", "reports/archive.zip", "results/claims.csv"]
)
def test_a_folder_with_the_users_own_results_is_refused(folder, capsys, name):
    (folder / name).parent.mkdir()
    (folder / name).write_text("mine")
    assert main(["init", "."]) == 2
    assert name in capsys.readouterr().err
    assert not (folder / "Snakefile").exists()


def test_running_out_of_memory_is_said_in_words(monkeypatch, capsys):
    monkeypatch.setattr("smalln.planning.record.planned", lambda *_, **__: np.empty(10**15))
    assert main(PLAN) == 2
    assert "not enough memory" in capsys.readouterr().err


def planted(seed):
    """Each marker is in a place that a remark might quote. The numbers start with 7700."""
    frame = patients(seed).astype({"b": object})
    frame.insert(0, "id", [f"MRN{seed}x{n}" for n in N])
    frame["kind"] = ["MRNrare", f"MRNonly{seed}", "mrnRARE", *["x", "y", "z"] * 19]
    frame["twofold"] = ["MRNfirst", *["usual"] * 59]
    frame.loc[3, "a"] = 7700.31
    frame.loc[4, "b"] = "<0.7700"
    frame.loc[5, "c"] = np.nan
    frame.loc[6, "outcome"] = "MRNclass" if seed else ""
    frame = pd.concat([frame, frame[7:9]])
    header, body = frame.to_csv(index=False).split("\n", 1)
    units = ",MRNunit,mg,mg,mg,,,"
    return f"MRN title\n{header}\n{units}\n{body}Note: MRN770003 withdrew consent\n"


def markers_in(text):
    pictures = [base64.b64decode(each) for each in re.findall(r"svg\+xml;base64,([^\"]*)", text)]
    text = re.sub(r"base64,[^\"]*", "", text)
    found = re.findall(r"(?i)mrn\w*|(?<!\d)7700\.3|<0\.7700|secret", text)
    return found + re.findall("MRN", b"".join(pictures).decode())


def test_the_page_and_the_json_hold_no_marker_but_the_terminal_does(folder, capsys):
    (home := folder / "secret").mkdir()
    for seed, name in enumerate(["t.csv", "new.csv"]):
        (home / name).write_text(planted(seed))
    command = ["assess", str(home / "t.csv"), "--predict", str(home / "new.csv"), *QUICK]
    assert main([*command, "--json", "--html", str(home / "page.html")]) == 0
    assert markers_in(capsys.readouterr().out + (home / "page.html").read_text()) == []
    assert main(command) == 0
    assert {"MRN770003", "MRNunit", "MRNonly1", "7700.3"} <= {*markers_in(capsys.readouterr().out)}

    result = smalln.assess(home / "t.csv", classifiers="regularised", select=8)
    shown = [result.to_html(), result._repr_html_(), json.dumps(result.to_dict()), result.methods()]
    assert markers_in(" ".join(shown)) == []


def test_what_an_archive_packs_holds_no_marker(tmp_path, capsys):
    (home := tmp_path / "secret").mkdir()
    for seed, name in enumerate(["t.csv", "new.csv"]):
        (home / name).write_text(planted(seed))
    entry = {"path": str(home / "t.csv"), "predict": str(home / "new.csv"), "leaves": [2]}
    config = {"run": [], "datasets": [entry | {"classifiers": ["regularised"]}]}
    make(tmp_path, config, "reports/index.html", "reports/datasets/t.html")
    files = [*(tmp_path / "reports").rglob("*"), *(tmp_path / "results").rglob("*")]
    texts = [path.read_text() for path in files if path.suffix in (".html", ".json", ".csv")]
    assert (len(texts) > 8, markers_in(" ".join(texts))) == (True, [])
    assert "MRN770003" in capsys.readouterr().out


def test_an_estimators_own_message_stays_private():
    frame = patients(0).assign(kind=["MRNrare", *["x"] * 59])
    own = make_pipeline(make_column_transformer((OneHotEncoder(), ["kind"])), LogisticRegression())
    result = smalln.assess(frame, classifiers="regularised", estimators={"own": own})
    assert (markers_in(json.dumps(result.to_dict())), "MRNrare" in str(result)) == ([], True)


def test_no_point_of_a_calibration_curve_is_one_rows_score():
    result = smalln.assess(patients(0), classifiers="regularised", predict=patients(1)[:6])
    risks = result.predictions()["probability_ill"].to_numpy()
    assert np.abs(np.subtract.outer(result.validation.calibration.x, risks)).min() > 1e-6


def test_a_users_pipeline_does_not_get_a_leak():
    frame = patients(0)
    y = frame.pop("outcome")
    frame["outcome_code"] = y == "ill"

    def error(*steps):
        own = {"own": make_pipeline(*steps, LogisticRegression())}
        result = smalln.assess(frame, y, classifiers=[], estimators=own)
        assert "'outcome_code' held the label" in result.methods()
        return result.classifiers["own"].true_error

    assert error(StandardScaler()) > 0.15
    assert error(make_column_transformer((StandardScaler(), ["a", "b"]))) > 0.15
    with pytest.raises(ValueError, match="may use 'outcome_code'"):
        error(make_column_transformer((StandardScaler(), ["a"]), remainder="passthrough"))


@pytest.mark.parametrize(
    ("spec", "named"),
    [
        ({"class": "sklearn.svm.SVC", "params": {"C": [1, 10]}}, []),
        ({"class": "smalln.classifiers:FisherClassifier"}, []),
        ({"class": "mine.py:Mine"}, ["mine.py:Mine"]),
        ({"function": "sklearn.svm.SVC"}, ["sklearn.svm.SVC"]),
        ({"class": "sklearn.datasets.fetch_openml"}, ["sklearn.datasets.fetch_openml"]),
        ({"class": "sklearn.svm.SVC", "params": {"C": [{"class": "os.getcwd"}]}}, ["os.getcwd"]),
        ({"class": "sklearn.pipeline.Pipeline", "params": {"memory": "."}}, ["the setting memory"]),
    ],
)
def test_only_estimators_with_plain_values_are_trusted(spec, named):
    assert list(untrusted({"classifiers": ["fisher", spec]})) == named
