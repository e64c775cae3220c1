"""What earlier releases stored still opens."""

import json
import shutil

import pytest
from running import make
from samples import ROOT

from smalln.assessment import serialise
from smalln.assessment.display import html, text
from smalln.migrations import FORMER_STUDIES, present_path, rename_result_folders
from smalln.pipeline.config import checked, completed
from smalln.planning import text as plan_text
from smalln.studies import STUDIES
from smalln.validation import display as validation_display
from smalln.validation import record as validation_record
from smalln.validation import text as validation_text


def config(**keys):
    return checked(completed(keys))


@pytest.mark.parametrize(("former", "name"), FORMER_STUDIES.items())
def test_a_studys_former_name_means_the_same_in_a_config(former, name):
    settings = {"replicates": {"quick": 7}}
    old, new = (config(run=[key], studies={key: settings}) for key in (former, name))
    assert old == new != config(run=[name])
    assert former not in STUDIES


def test_of_settings_under_both_names_the_later_win():
    first = {"noises": [0], "replicates": {"quick": 7}}
    both = config(studies={"label_noise": first, "signal": {"noises": [0.1]}})
    settings = both["studies"]["label_noise"]
    assert (settings["noises"], settings["replicates"]["quick"]) == ([0.1], 7)


def test_result_folders_get_their_present_names_and_nothing_is_lost(tmp_path):
    names = [
        "results/tables/large/bias.csv",
        "reports/figures/signal/mine.txt",
        "results/datasets/large/rules.csv",
        "results/fit/rates/old.csv",
        "results/fit/convergence_rates/new.csv",
    ]
    for name in names:
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(name)
    assert rename_result_folders(tmp_path) == ["results/tables/large", "reports/figures/signal"]
    assert present_path(names[0]) == "results/tables/larger_samples/bias.csv"
    for name, place in zip(names, [*map(present_path, names[:3]), *names[3:]], strict=True):
        assert (tmp_path / place).read_text() == name


@pytest.mark.parametrize(
    "name", ["assessment.json", "assessment-0.2-primary.json", "assessment-0.2-chosen.json"]
)
def test_the_pipeline_makes_a_page_and_a_figure_of_a_stored_assessment(name, tmp_path):
    results = tmp_path / "results" / "datasets" / "t"
    results.mkdir(parents=True)
    shutil.copy(ROOT / "tests" / "stored" / name, results / "assessment.json")
    shutil.copy(ROOT / "tests" / "stored" / "table.npz", results)
    (tmp_path / "t.csv").touch()
    targets = ["reports/datasets/t.html", "reports/figures/datasets/t/answers.png"]
    page, figure = make(tmp_path, {"datasets": [{"path": "t.csv"}]}, *targets)
    assert b"estimated it by a model" in page
    assert figure.startswith(b"\x89PNG")


def read_version_0_3(kind):
    return json.loads((ROOT / "tests" / "stored" / f"{kind}-0.3.json").read_text())


def assert_contains(actual, stored):
    """Assert that every value of `stored` is in `actual`, which may have further keys."""
    if isinstance(stored, dict):
        for key, value in stored.items():
            assert_contains(actual[key], value)
    elif isinstance(stored, list):
        for pair in zip(actual, stored, strict=True):
            assert_contains(*pair)
    else:
        assert actual == stored


def test_an_assessment_of_version_0_3_opens_whole_and_keeps_its_methods():
    stored = read_version_0_3("assessment")
    result = serialise.from_dict(stored)
    assert_contains(serialise.to_dict(result), stored)
    printed = " ".join(text.as_text(result, details=True).split())
    for phrase in ["averaged by their rows", "is the mean over the folds", "absolute coefficients"]:
        assert phrase in printed
    assert not [word for word in ("random-effects", "profile", "corrected,") if word in printed]
    assert "<img" in html.page_for(result, "t.csv", None, {})


def test_a_validation_and_a_plan_of_version_0_3_open_whole_and_keep_their_methods():
    stored = read_version_0_3("validation")
    result = validation_record.from_dict(stored)
    assert_contains(validation_record.to_dict(result), stored)
    printed = " ".join(validation_text.as_text(result, details=True).split())
    assert ("averaged by their rows" in printed, "profile" in printed) == (True, False)
    assert "<img" in validation_display.as_page(result)
    printed = " ".join(plan_text.as_text(read_version_0_3("plan"), details=True).split())
    assert ("only the given number" in printed, "worst case" in printed) == (True, False)
