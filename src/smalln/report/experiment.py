"""An experiment's section, as words, figures and rows of text."""

from collections.abc import Iterator
from typing import Any

from smalln.display.sentences import joined
from smalln.experiments import wording
from smalln.experiments.design import Design
from smalln.experiments.figures import DEVIATION, TRUTH, FigureDesign, figures_of
from smalln.experiments.findings import findings
from smalln.experiments.plot import MOST_PANELS, Drawing
from smalln.experiments.tables import tables_of


def experiment_section(design: Design, results: dict[str, Any]) -> dict[str, Any]:
    summary = results["summary"]
    has_formulas = bool(summary[["formula", "exact"]].count().any())
    figures = [
        {
            "picture": results[name],
            "title": layout.title or _title(layout),
            "caption": " ".join(_caption(design, layout, results, has_formulas)),
        }
        for name, layout in figures_of(design).items()
    ]
    return {
        "name": design["name"],
        "aim": design["aim"] or "",
        "design": wording.design_in_words(design, results["theory"], summary),
        "findings": findings(design, results),
        "failures": list(wording.failures(design, summary, results["estimates"])),
        "figures": figures,
        "tables": list(tables_of(design, results)),
        "has_formulas": has_formulas,
        "cites_nedelko": any(way.spec["name"] == "nedelko" for way in design.ways),
    }


def _title(layout: FigureDesign) -> str:
    if layout.y == [TRUTH]:
        return "Learning curves" if layout.x == "n_per_class" else "The true performance"
    if layout.y == [DEVIATION]:
        return "The distribution of estimate less truth"
    return "The estimates against the truth"


def _caption(
    design: Design, layout: FigureDesign, results: dict[str, Any], has_formulas: bool
) -> Iterator[str]:
    drawing = Drawing(results[layout.table], design, layout)
    yield f"The horizontal axis is the {drawing.name_of(layout.x)}."
    if layout.colour:
        yield f"The colour shows the {joined(map(drawing.name_of, layout.colour))}."
    if DEVIATION in layout.y:
        yield (
            "A box holds the middle half of the training sets, with a mark at the median, and its "
            "line holds 90%. A good estimate has a short box on the grey line."
        )
    if layout.y != [DEVIATION]:
        yield (
            "Each point is a mean over training sets, and its bar spans two standard errors each "
            "way."
        )
    if "bias" in layout.y:
        yield "A negative bias means that the estimate is below the true value."
    if "rmse" in layout.y:
        yield "The best estimate has the least root mean squared error (RMSE)."
    if "coverage" in layout.y:
        yield "The coverage should reach the grey line, which is the intervals' level."
    if layout.y == [TRUTH] and has_formulas:
        yield "A dashed line is the classifier's formula, or its exact value where that is known."
    if layout.y == [TRUTH] and layout.x == design["optimum"]:
        yield "A ring marks each line's best point."
    if drawing.panel_count > MOST_PANELS:
        yield "Only the first panels are drawn; the tables have all."
