"""An experiment's figures."""

from itertools import product
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text

from smalln.display.figures import GREY, INK, panels, series
from smalln.experiments.design import Design
from smalln.experiments.figures import DEVIATION, TRUTH, FigureDesign
from smalln.experiments.labels import estimate_labels, measure_labels, shown
from smalln.experiments.measures import measure_of

MOST_PANELS = 24
QUANTITIES = {
    TRUTH: "true {}",
    "estimated": "estimated {}",
    "bias": "bias",
    "rmse": "RMSE",
    "sd": "SD of estimate less truth",
    "coverage": "coverage",
    "width": "interval's width",
    DEVIATION: "estimate less true {}",
}
_MEANS = (TRUTH, "estimated")  # whose columns are `mean` and `std_error`
_MOST_TICKS = 8
_THEORY = [("formula", "--", ["formula", "exact"]), ("Bayes error", ":", ["bayes"])]


class Drawing:
    """One figure of an experiment, from its summary or from the scores of its estimates."""

    def __init__(self, table: pd.DataFrame, design: Design, layout: FigureDesign) -> None:
        self._design = design
        self._layout = layout
        self._names = {"measure": measure_labels(design), "estimate": estimate_labels(design)}
        table = table[table["measure"].isin(layout.measures)]
        rows = table.to_dict("records")
        titled = [name for name in layout.panels if name != "measure" or len(layout.measures) > 1]
        if layout.table == "summary":  # the vertical axis names the measure
            titled = [name for name in titled if name != "measure"]
        self._table = table.assign(
            panel_label=[self._words(row, layout.panels) for row in rows],
            title_label=[self._words(row, titled) for row in rows],
            colour_label=[self._words(row, layout.colour) for row in rows],
        )
        self._colours = list(self._table["colour_label"].unique())
        self._values = list(self._table[layout.x].dropna().unique())
        self._is_numeric = pd.api.types.is_float_dtype(table[layout.x]) or (
            pd.api.types.is_integer_dtype(table[layout.x])
        )
        if self._is_numeric:
            self._values.sort()

    @property
    def panel_count(self) -> int:
        return int(self._table["panel_label"].nunique()) * len(self._layout.y)

    def name_of(self, column: str) -> str:
        usual = "rows per class" if column == "n_per_class" else column
        return self._layout.labels.get(column, usual)

    def figure(self) -> Figure:
        quantities = self._layout.y
        parts = [part for _, part in self._table.groupby("panel_label", sort=False)]
        pairs = list(product(parts, quantities))[:MOST_PANELS]
        by_row = len(quantities) if len(quantities) > 1 else len(self._layout.measures)
        figure, axes = panels(max(len(pairs), 1), most_columns=3 if by_row % 3 == 0 else 2)
        for panel, (part, quantity) in zip(axes, pairs, strict=False):
            draw = self._boxes if quantity == DEVIATION else self._lines
            draw(panel, part, quantity)
            self._label(panel, part, quantity)
        return self._finished(figure)

    def _words(self, row: dict[Any, Any], columns: list[str]) -> str:
        present = [name for name in columns if not pd.isna(row[name])]
        return ", ".join(
            self._value(name, row[name])
            if name in ("classifier", *self._names)
            else f"{self.name_of(name)} = {self._value(name, row[name])}"
            for name in present
        )

    def _value(self, column: str, value: Any) -> str:
        usual = self._names.get(column, {}).get(value, shown(value))
        return self._layout.labels.get(value, usual) if isinstance(value, str) else usual

    @property
    def _is_to_scale(self) -> bool:
        return self._is_numeric and DEVIATION not in self._layout.y

    @property
    def _is_logarithmic(self) -> bool:
        if not self._is_to_scale or len(self._values) < 3 or self._values[0] <= 0:
            return False
        return _unevenness(np.log(self._values)) < _unevenness(self._values)

    def _places(self, values: Any, shift: float = 0) -> Any:
        """On the horizontal axis. A `shift` is a share of the least step between its values."""
        if not self._is_to_scale:
            return np.array([self._values.index(value) for value in values]) + shift
        places = np.array(values, dtype=float)
        if self._is_logarithmic:
            return places * np.exp(shift * np.diff(np.log(self._values)).min())
        return places + shift * min(np.diff(self._values), default=1)

    def _shift(self, colour: Any, span: float) -> float:
        count = len(self._colours)
        return span * (self._colours.index(colour) - (count - 1) / 2) / count

    def _lines(self, panel: Axes, part: pd.DataFrame, quantity: str) -> None:
        """They are moved a little sideways, so that their bars do not hide one another."""
        x = self._layout.x
        value = "mean" if quantity in _MEANS else quantity
        std_error = "std_error" if quantity in _MEANS else f"{quantity}_std_error"
        for label, own in part.groupby("colour_label", sort=False):
            colour, marker = series(self._colours.index(label))
            if own[x].isna().all():  # it has no such setting
                panel.axhline(own[value].iloc[0], color=colour, lw=1.2, label=f" {label}")
                continue
            own = own.dropna(subset=x)
            own = own.iloc[np.argsort(self._places(own[x]))]
            places = self._places(own[x], self._shift(label, 0.1 if self._is_to_scale else 0.4))
            style: Any = {"color": colour, "marker": marker, "ms": 4, "lw": 1.2}
            style["ls"] = "-" if self._is_numeric or x == "n_per_class" else ""
            bars = 2 * own[std_error].to_numpy(dtype=float)
            panel.errorbar(
                places, own[value].to_numpy(dtype=float), bars, label=f" {label}", **style
            )
            if quantity == TRUTH:
                self._theory_and_optimum(panel, own, places, colour)
        ideal = {"bias": 0, "coverage": self._design["level"]}.get(quantity)
        if ideal is not None:
            panel.axhline(ideal, color=GREY, lw=1)

    def _theory_and_optimum(self, panel: Axes, own: pd.DataFrame, places: Any, colour: str) -> None:
        plain = self._places(own[self._layout.x])
        theory = own["exact"].fillna(own["formula"]).to_numpy(dtype=float)
        if np.isfinite(theory).any():
            panel.plot(plain, theory, color=colour, ls="--", lw=1, marker="_")
        if own["bayes"].count():
            panel.plot(plain, own["bayes"].to_numpy(dtype=float), color=GREY, ls=":", lw=1)
        spec = next(m for m in self._design.measures if m["name"] == own["measure"].iloc[0])
        is_higher_better = measure_of(spec).is_higher_better
        has_best = is_higher_better is not None and own["mean"].count()
        if self._layout.x == self._design["optimum"] and has_best:
            best = own["mean"].argmax() if is_higher_better else own["mean"].argmin()
            ring: Any = {"ms": 11, "mfc": "none", "color": INK, "zorder": 5}
            panel.plot(places[best], own["mean"].iloc[best], "o", **ring)

    def _boxes(self, panel: Axes, part: pd.DataFrame, quantity: str) -> None:
        x = self._layout.x
        thickness = min(90 / len(self._colours) / len(self._values), 12)
        for label, own in part.dropna(subset=x).groupby("colour_label", sort=False):
            colour = series(self._colours.index(label))[0]
            places = self._places(own[x], self._shift(label, 0.8))
            panel.vlines(places, own["q05"], own["q95"], color=colour, lw=1)
            panel.vlines(
                places, own["q25"], own["q75"], color=colour, lw=thickness, label=f" {label}"
            )
            panel.plot(places, own["median"], "_", color="white", ms=thickness)
        panel.axhline(0, color=GREY, lw=1)

    def _label(self, panel: Axes, part: pd.DataFrame, quantity: str) -> None:
        layout = self._layout
        measures = {self._value("measure", name) for name in part["measure"]}
        usual = QUANTITIES[quantity].format(measures.pop() if len(measures) == 1 else "value")
        panel.set(xlabel=self.name_of(layout.x), ylabel=layout.labels.get(quantity, usual))
        if quantity == layout.y[len(layout.y) // 2]:
            panel.set_title(fill(part["title_label"].iloc[0], 44))
        if self._is_logarithmic:
            panel.set_xscale("log")
        ticks = self._values
        if self._is_to_scale:
            ticks = ticks[:: max(-(-len(ticks) // _MOST_TICKS), 1)]
        texts = [fill(self._value(layout.x, value), 16) for value in ticks]
        is_crowded = sum(map(len, texts)) > 28
        panel.set_xticks(self._places(ticks), texts, rotation=90 * is_crowded)
        panel.minorticks_off()

    def _finished(self, figure: Figure) -> Figure:
        """With one legend, and with users' names as plain text."""
        for name, dashes, columns in _THEORY if self._layout.table == "summary" else []:
            if self._table[columns].count().any():
                figure.axes[0].plot([], [], color=GREY, ls=dashes, lw=1, label=name)
        entries: dict[str, Any] = {}
        for panel in figure.axes:
            handles, labels = panel.get_legend_handles_labels()
            entries |= dict(zip(labels, handles, strict=True))
        order = [f" {label}" for label in self._colours if label] + [name for name, *_ in _THEORY]
        labels = [label for label in order if label in entries]
        if labels:
            count = 2 if max(map(len, labels)) > 28 else 3
            texts = [fill(label, 50) for label in labels]
            handles = [entries[label] for label in labels]
            figure.legend(handles, texts, loc="outside lower center", ncols=count)
            figure.set_figheight(figure.get_figheight() + 0.2 * len(labels) / count)
        for text in figure.findobj(Text):
            text.set_parse_math(False)
        return figure


def _unevenness(values: Any) -> float:
    return float(np.diff(values).std() / np.ptp(values))
