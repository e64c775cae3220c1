"""Every study on grids at the edge of what the schema allows: the report must still be whole."""

import io
import re

import numpy as np
import pandas as pd
import pytest
import yaml
from running import make

from smalln.display.figures import _STYLE, house_style, rendered
from smalln.pipeline import figures
from smalln.pipeline.files import read_csv
from smalln.pipeline.job import named
from smalln.studies import STUDIES

GRIDS = yaml.safe_load("""
multinomial: {loads: [0.001, 1000000], cells: 1, rows: [2]}
neighbours: {k: [1], N: 2, d: 1}
capacity: {cells: [{d: 9, N: 3}, {d: 1, N: 4}]}
linear: {cells: [{d: 7, N: 2}]}
trees: {cells: [{d: 2, N: 30, L: 1}, {d: 1, N: 30, L: 40}]}
larger_samples:
  {linear: [{d: 7, N: 2}], trees: [{d: 2, N: 30, L: 1}, {d: 1, N: 3, L: 40}]}
label_noise:
  {linear: [{d: 7, N: 2}], trees: [{d: 2, N: 3, L: 1}, {d: 2, N: 2, L: 9}], noises: [0.5]}
tree_size: {sizes: [5, 500], features: 1, leaves: 6}
learning_curves: {deltas: [0.01, 10], dim: 2, sizes: [1]}
error_spread: {delta: 10, dim: 2, sizes: [2]}
favourable_data: {sizes: [1], bimodal_sizes: [2]}
real_data: {sizes: [2, 110], features: [1]}
scissors: {sizes: [2], peaking_sizes: [2], features: 1}
regularisation: {sizes: [2], lambdas: [1.0e-10]}
common_parameters: {delta: 0.01, dims: [1, 7], rows_per_feature: 0.01}
unequal_sizes: {dim: 300, n1: 1, linear_n1: 1, ratios: [0.5, 3]}
quadratic_remedies: {delta: 10, dim: 2, n1: 5, ratios: [3]}
parzen_growth: {delta: 10, dims: [1], sizes: [2, 50], lambdas: [1000000], kappa: 1.0001}
number_of_neighbours: {delta: 0.01, dim: 2, sizes: [2], k: [2, 9]}
vc_bounds: {dim: 2, eta: 0.999, totals: [2], sizes: [3], features: 6}
zero_error: {deltas: [10], dim: 2, sizes: [1], trained_sizes: [400], margins: [100]}
convergence_rates:
  {dim: 2, zero_error_sizes: [2, 3, 1000000], fisher_sizes: [2, 999999, 1000000], totals: [20, 21]}
perceptron: {delta: 0.01, dim: 2, n_per_class: 40, initial_variances: [100], iterations: 1}
parzen: {deltas: [10], dims: [1], rows_per_feature: [0.01], lambdas: [1000000]}
parzen_smoothing: {sizes: [2], lambdas: [1], spherical_dims: [1]}
intrinsic_dimension: {delta: 0.01, dim: 2, intrinsic_dims: [2], n_per_class: 50}
categorical_features: {bayes_errors: [0], cells: [2], sizes: [2]}
combined_experts: {expert_rows: 1, validation_rows: 1, sizes: [2]}
formula_accuracy: {deltas: [10], dims: [1], rows_per_feature: [0.01]}
""")
FEW = {"replicates": {"standard": 2}}


@pytest.fixture(autouse=True)
def coarse_pictures(monkeypatch):
    monkeypatch.setitem(_STYLE, "savefig.dpi", 60)
    monkeypatch.setattr(
        figures, "rendered", lambda f, kind: rendered(f, kind) if kind == "png" else b""
    )


def text_of(page):
    return re.sub(r"(?s)<style>.*?</style>|<script>.*?</script>|<[^>]*>", " ", page.decode())


def redrawn(study, step, path):
    """A figure from its CSV file alone."""
    cells, tables = pd.read_csv(path, dtype=str, keep_default_na=False), {}
    for name in (need.rpartition("/")[2] for need in step.needs):
        own = cells[cells["table"] == name].drop(columns="table")
        tables[name] = read_csv(io.BytesIO(own.to_csv(index=False).encode()))
    with house_style():
        plot = named(study.function_of(step))
        return rendered(plot(**tables), "png")


@pytest.mark.parametrize("name", STUDIES)
def test_an_odd_grid_gives_a_whole_section_whose_figures_follow_from_their_csv(name, tmp_path):
    studies = {"multinomial": GRIDS["multinomial"]}
    studies[name] = GRIDS[name] | (FEW if name != "multinomial" else {})
    changes = {"run": [name], "datasets": [], "studies": studies}
    own_page = f"reports/{STUDIES[name].path.split('/')[1]}.html"
    first, page = make(tmp_path, changes, "reports/index.html", own_page)
    count = sum(step.stage == "figures" for step in STUDIES[name].steps)
    assert page.count(b"<img") == count - (name == "parzen")  # that needs printed cells
    assert not re.findall(r"\b(?:nan|inf|None|Undefined)\b", text_of(first + page))

    study, text = STUDIES[name], page.decode()
    for item in study.covers:
        target = re.search(rf'href="#([^"]*)">{item}<', text)[1]
        assert f'id="{target}"' in text
    for number in re.findall(r"[Ee]quations?\s+(3\.\d+[ab]?)", text):
        assert f'id="equation-{number.replace(".", "-")}"' in text
    own = text_of(re.search(rb"(?s)<section>.*</section>", page)[0])
    assert set(re.findall(r"[δκλγΣ]\*?|n\*|[Md]′", own)) <= set(study.symbols)
    for step in (step for step in study.steps if step.stage == "figures"):
        stem = tmp_path / "reports" / "figures" / study.name / step.name
        png = stem.with_suffix(".png").read_bytes()
        assert redrawn(study, step, stem.with_suffix(".csv")) == png, step.name


RNG = np.random.default_rng(0)
TABLES = {
    "ten rows": (RNG.normal(size=(10, 2)), [0, 1] * 5),
    "nearly constant": (np.eye(60)[:, :2], [0, 1] * 30),
    "holes": (np.where(RNG.random((60, 3)) < 0.3, np.nan, RNG.random((60, 3))), [0, 1] * 30),
    "label copied": (np.array([[0.0], [1.0]] * 30), [0, 1] * 30),
    "wide": (RNG.normal(size=(40, 500)), [0, 1] * 20),
    "vast and tiny": (RNG.normal(size=(60, 2)) * [1e300, 1e-300], [0, 1] * 30),
    "rare class": (RNG.normal(size=(60, 2)), [0] * 55 + [1] * 5),
}


@pytest.mark.parametrize("name", TABLES)
def test_the_report_survives_an_odd_table(name, tmp_path, few_splits):
    X, y = TABLES[name]
    pd.DataFrame(X).add_prefix("x").assign(y=y).to_csv(tmp_path / "odd.csv", index=False)
    changes = {
        "run": [],
        "datasets": [{"path": "odd.csv", "label": "y", "keep": ["x0"]}],
        "dataset_replicates": {"standard": 5},
    }
    [page] = make(tmp_path, changes, "reports/index.html")
    assert not re.findall(r"\b(?:nan|inf|None|Undefined)\b", text_of(page))
    assert ("too few to trace" in text_of(page)) == (min(np.bincount(y)) < 18)
