"""An assessment as HTML. Every value is escaped, so users' text stays text."""

import base64
import warnings
from typing import Any

from smalln.assessment.display import clinical_tables, complexity, tabulation, wording
from smalln.assessment.display.curves import Panel
from smalln.assessment.display.methods import methods
from smalln.assessment.display.origin import Origin, origin_of
from smalln.assessment.display.panels import panels_of
from smalln.assessment.display.plot import alone
from smalln.assessment.record import (
    Record,
)
from smalln.assessment.serialise import to_dict
from smalln.classifiers.registry import CLASSIFIERS
from smalln.display.figures import house_style, rendered
from smalln.display.numbers import percent
from smalln.display.pages import templates
from smalln.resampling.measures import MEASURES

RESOURCES = ("assessment/display/*.html",)

_TEMPLATES = templates()


def as_page(result: Record, origin: Origin | None = None) -> str:
    """It needs no other file, and no reader who knows smalln."""
    return _rendered("page", result, origin=origin, stored=to_dict(result))


def page_for(
    assessment: Record, source: str | None, bundled: str | None, options: dict[str, Any]
) -> str:
    """The pipeline's job, for the file `source` or a `bundled` table."""
    if source is not None:
        return as_page(assessment, origin_of(source, options))
    return as_page(assessment, Origin(str(bundled), "snakemake --cores all", shell=True))


def as_section(result: Record, figure: str) -> str:
    """For the pipeline's report, which gives the HTML of its own `figure`."""
    return _rendered("section", result, figure=figure)


def as_cell(result: Record) -> str:
    """For a notebook: the answers, the warnings, the plots and one table."""
    return _rendered("cell", result)


def picture_of(panel: Panel, result: object) -> str:
    """An SVG in base 64. The browser sets its text, with letters that Matplotlib's font lacks."""
    with house_style(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        return base64.b64encode(rendered(alone(panel, result), "svg")).decode()


def _rendered(template: str, result: Record, **more: Any) -> str:
    def plain(name: str) -> str:
        rule = result.classifiers[name]
        if rule.estimator or name not in CLASSIFIERS:
            return f"Your own estimator: {rule.estimator}."
        return CLASSIFIERS[name].plain or CLASSIFIERS[name].sentence

    return _TEMPLATES.get_template(f"assessment/display/{template}.html").render(
        result=result,
        wording=wording,
        tabulation=tabulation,
        methods=methods,
        panels=panels_of(result),
        picture=lambda panel: picture_of(panel, result),
        command=wording.plan_command(result),
        asked_tables=list(clinical_tables.asked_for(result)),
        dimensionality=complexity.untold_dimensionality(result),
        plain=plain,
        measures=MEASURES,
        level=percent(result.level),
        **more,
    )
