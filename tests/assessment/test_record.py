"""The record survives its JSON, and a new measure is one entry."""

import json
from dataclasses import fields

import numpy as np
import pytest
from samples import blobs

import smalln
from smalln.assessment.display.html import as_page
from smalln.assessment.record import Record
from smalln.assessment.serialise import from_dict, to_dict
from smalln.resampling.measures import MEASURES, Loss

pytestmark = pytest.mark.usefixtures("few_splits")
X, Y = blobs((45, 15), 4)


@pytest.mark.parametrize("primary", [None, "euclidean"])
def test_a_record_is_read_back_whole(primary):
    options = {"classifiers": "regularised,euclidean", "select": [2, 4], "sensitivity": 0.8}
    options |= {"predict": X + 0.1, "predict_labels": Y, "target": 0.1, "primary": primary}
    result = smalln.assess(X, Y, **options)
    read = from_dict(json.loads(json.dumps(result.to_dict())))
    for field in fields(Record):
        assert getattr(read, field.name) == getattr(result, field.name), field.name
    assert to_dict(read) == result.to_dict()
    assert as_page(read).partition("<h2>Methods")[0] == result.to_html().partition("<h2>Methods")[0]
    assert (
        read.validation.measures["auc"].estimate == read.validation["measures"]["auc"]["estimate"]
    )


def test_a_new_loss_is_shown_with_its_own_direction_and_baseline(monkeypatch):
    def doubt(scores, sample):
        return 1 - scores.probabilities[np.arange(len(scores.rows)), sample.y[scores.rows]]

    entry = Loss(
        name="confidence",
        label="confidence",
        meaning="the mean probability that the true class gets.",
        by_row=doubt,
        is_higher_better=True,
        baseline=lambda priors: float(1 - priors @ priors),
        baseline_words="The classes' shares alone would give {value}.",
    )
    monkeypatch.setitem(MEASURES, entry.name, entry)
    result = smalln.assess(X, Y, classifiers="regularised", measure="confidence")
    scores = result.scores()
    expected = np.where(scores["observed"], scores["probability_1"], scores["probability_0"]).mean()
    stored = result.to_dict()["classifiers"]["regularised"]["measures"]["confidence"]
    assert stored["estimate"] == pytest.approx(expected)
    assert stored["interval"][0] < expected < stored["interval"][1]
    assert stored["forecast"][-1]["estimate"] >= expected - 1e-9
    for shown in (" ".join(str(result).split()), result.to_html()):
        assert f"confidence is about {expected:.0%}" in shown
        assert "shares alone would give 62%" in shown  # 0.75² + 0.25²
        assert "too high" in shown
