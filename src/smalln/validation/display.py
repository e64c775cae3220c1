"""A validation's figures and pages. Every value is escaped, so users' text stays text."""

from collections.abc import Iterator
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from smalln.assessment.display import curves, figure_data, phrases
from smalln.assessment.display.curves import Panel
from smalln.assessment.display.html import picture_of
from smalln.assessment.display.origin import Origin, origin_of
from smalln.assessment.display.plot import together
from smalln.display.numbers import percent
from smalln.display.pages import templates
from smalln.resampling.measures import MEASURES
from smalln.validation import wording
from smalln.validation.record import Record, to_dict

RESOURCES = ("validation/*.html",)


def figure_of(result: Record) -> Figure:
    return together(list(_panels(result)), result)


def points_of(result: Record) -> pd.DataFrame:
    """The numbers that the figure draws."""
    rows = [
        {"risk": name, **row}
        for name, risk in result.risks.items()
        for row in figure_data.of_curves(risk.roc, risk.calibration, risk.decision_curve)
    ]
    rows += figure_data.of_subsets("subgroup", result.subgroups, "auc")
    rows += figure_data.of_subsets("site", result.sites, "auc")
    if result.across_sites:
        rows += figure_data.list_pooled_rows(result.across_sites, "auc")
    return pd.DataFrame(rows)


def as_page(result: Record, origin: Origin | None = None) -> str:
    return _rendered("page", result, origin=origin, stored=to_dict(result))


def page_for(result: Record, source: str, options: dict[str, Any]) -> str:
    """The pipeline's job."""
    return as_page(result, origin_of(source, options, "validate"))


def as_section(result: Record, figure: str) -> str:
    """For the pipeline's report, which gives the HTML of its own `figure`."""
    return _rendered("section", result, figure=figure)


def _rendered(template: str, result: Record, **more: Any) -> str:
    return (
        templates()
        .get_template(f"validation/{template}.html")
        .render(
            result=result,
            wording=wording,
            methods=wording.methods,
            command=result.precision.command if result.precision else "",
            panels=_panels(result),
            picture=lambda panel: picture_of(panel, result),
            measures=MEASURES,
            level=percent(result.level),
            **more,
        )
    )


def _panels(result: Record) -> Iterator[Panel]:
    band = f"pointwise {percent(result.level)} band"
    yield Panel("ROC curve", f"{curves.roc_caption(result.positive)} It has a {band}.", _roc)
    if any(risk.calibration for risk in result.risks.values()):
        yield Panel("Calibration", curves.calibration_caption(band), _calibration)
    if any(risk.decision_curve for risk in result.risks.values()):
        yield Panel("Decision curve", curves.decision_caption(band), _decision)
    caption = "The AUC of the first column in each, with its interval. The rows are in brackets."
    if result.subgroups:
        overall = {"all": result.measures}
        yield curves.forest_panel(str(result.by), caption, result.subgroups, overall, "auc")
    if result.sites and result.across_sites:
        caption += f" {phrases.explain_pooled(result.across_sites)}"
        pooled = phrases.label_pooled(result.across_sites)
        yield curves.forest_panel(str(result.site), caption, result.sites, pooled, "auc")


def _roc(axes: Axes, result: Record) -> None:
    rocs = {name: risk.roc for name, risk in result.risks.items()}
    curves.draw_roc(axes, rocs, {} if result.threshold is None else result.measures)


def _calibration(axes: Axes, result: Record) -> None:
    own = {name: risk.calibration for name, risk in result.risks.items()}
    curves.draw_calibration(axes, own, result.positive)


def _decision(axes: Axes, result: Record) -> None:
    own = {name: risk.decision_curve for name, risk in result.risks.items()}
    curves.draw_decision(axes, own, result.threshold)
