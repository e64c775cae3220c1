"""The figures of a user's own work. `test_odd_grids.py` redraws those of the studies."""

import numpy as np
import pandas as pd
import pytest
import yaml
from matplotlib.patches import Rectangle
from running import make
from sklearn.datasets import load_breast_cancer

from smalln.pipeline import figures

CONFIG = yaml.safe_load("""
run: []
dataset_replicates: {standard: 5}
datasets:
  - {name: t, path: t.csv, classifiers: [regularised, euclidean], target: 0.07,
     select: [1, 3], predict: new.csv, leaves: [2]}
plans:
  - {name: a, auc: 0.8, prevalence: 0.3, predictors: 5, simulate: false}
  - {name: b, auc: 0.8, prevalence: 0.3, purpose: validate}
  - {name: c, auc: 0.9, predictors: 8, classifiers: [fisher, euclidean]}
  - {name: d, auc: 0.8, prevalence: 0.4, predictors: 2, slope: 0.8}
experiments:
  - {name: e, population: {model: gaussian, delta: 2, dim: 3}, classifiers: [fisher], level: 0.83,
     n_per_class: [10, 20], estimates: [training, cross_validation], replicates: 6}
""")
FIGURES = [
    "datasets/t/answers",
    "datasets/t/errors",
    "experiments/e/curves",
    "experiments/e/scores",
]
FIGURES += [f"plans/{name}/curves" for name in "abcd"]


def heights(axes):
    """Of every line, band, bar and cell. In a panel whose rows are names, they are the widths."""
    sideways = any(text.get_text()[:1].isalpha() for text in axes.get_yticklabels())
    along = 0 if sideways else 1
    for line in axes.lines:
        points = line.get_xydata()
        upright = line.get_transform() == axes.get_xaxis_transform()
        yield from points[:, 0 if upright else along]
    for each in axes.collections:
        if (cells := each.get_array()) is not None:
            yield from np.ravel(cells)
        else:
            yield from (point[along] for path in each.get_paths() for point in path.vertices)
    bars = [bar for bar in axes.patches if isinstance(bar, Rectangle)]  # a histogram has no scale
    yield from (bar.get_width() if sideways else bar.get_height() for bar in bars)


def numbers(table):
    """With the ends of the error bars, which follow from two columns."""
    table = table.apply(pd.to_numeric, errors="coerce")
    for name in (name for name in table if name.endswith("std_error")):
        if (mean := name.removesuffix("std_error").rstrip("_") or "mean") in table:
            for side in (-2, 2):
                table[f"{mean}{side}"] = table[mean] + side * table[name]
    values = table.to_numpy(dtype=float).ravel()
    return np.r_[values[np.isfinite(values)], 0, 0.5, 1]


@pytest.mark.parametrize("name", FIGURES)
@pytest.mark.xdist_group("figure data")
def test_a_figures_csv_holds_every_value_that_it_draws(name, folder, monkeypatch):
    drawn, rendered = [], figures.rendered
    monkeypatch.setattr(figures, "rendered", lambda f, kind: drawn.append(f) or rendered(f, kind))
    [table] = make(folder, CONFIG, f"reports/figures/{name}.csv")
    held = numbers(table)
    for axes in drawn[0].axes:
        values = [value for value in heights(axes) if np.isfinite(value)]
        lacking = {value for value in values if not np.isclose(held, value, 1e-9, 1e-12).any()}
        assert values
        assert not lacking, axes.get_title() or axes.get_ylabel()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, data = tmp_path_factory.mktemp("figures"), load_breast_cancer(as_frame=True)
    table = data.data.iloc[:, 8:14].assign(label=data.target)
    table[::9].to_csv(folder / "t.csv", index=False)
    table[4::9].to_csv(folder / "new.csv", index=False)
    return folder
