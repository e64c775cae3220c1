"""A data set's jobs, run in this process."""

import numpy as np
import pandas as pd
import pytest
from running import make
from samples import blobs

import smalln


def test_many_classes_get_the_answers_the_curves_and_a_page(tmp_path):
    X, y = blobs([14, 14, 14], 3, 4)
    labels = np.array(["a", "<b>", "$c$"])[y]
    pd.DataFrame(X, columns=list("uvw")).assign(kind=labels).to_csv(tmp_path / "t.csv", index=False)
    dataset = {"path": "t.csv", "measure": "auc", "classifiers": ["regularised", "knn"]}
    files = [
        f"results/datasets/t/{name}" for name in ("assessment.json", "rules.csv", "curves.csv")
    ]
    answers, rules, curves, _ = make(
        tmp_path, {"run": [], "datasets": [dataset]}, *files, "reports/index.html"
    )
    assert (answers["measure"], list(answers["classifiers"])) == ("auc", ["regularised", "knn"])
    assert (len(rules), set(curves["rule"])) == (0, {"parzen", "knn"})
    page = (tmp_path / "reports" / "index.html").read_text()
    for words in ["What is the true AUC?", "class by class", "&lt;b&gt;", "are for two classes"]:
        assert words in page


@pytest.mark.usefixtures("few_splits")
def test_an_entry_gives_the_librarys_answers_a_page_and_predictions(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    X, y = blobs([30, 30], 20, 3)
    frame = pd.DataFrame(X).add_prefix("g").assign(site=list("uvw") * 20, outcome=y)
    frame[::3].to_csv("new.csv", index_label="id")
    frame[frame.index % 3 > 0].to_csv("t.csv", index_label="id")
    options = {"label": "outcome", "classifiers": ["regularised", "knn"], "primary": "knn"}
    options |= {"measure": "auc", "level": 0.95, "at": [99], "target": 0.9, "select": [2, 5]}
    options |= {"transform": "rank", "sensitivity": 0.8, "predict": "new.csv"}
    config = {"run": [], "datasets": [{"path": "t.csv", **options}]}
    files = [f"results/datasets/t/{name}" for name in ("assessment.json", "predictions.csv")]
    pages = ["reports/datasets/t.html", "reports/figures/datasets/t/answers.png"]
    answers, predictions, page, _ = make(tmp_path, config, *files, *pages)
    expected = smalln.assess("t.csv", **options)
    assert answers == expected.to_dict()
    assert predictions.astype(str).equals(expected.predictions().astype(str))
    assert page.decode().partition("<pre>")[0] == expected.to_html().partition("<pre>")[0]
    kinds = set(pd.read_csv("reports/figures/datasets/t/answers.csv")["kind"])
    assert kinds >= {"roc", "new rows' calibration", "confusion", "kept", "selected inside"}
