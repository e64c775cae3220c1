"""A plan as HTML."""

import base64
from typing import Any

from smalln.display.figures import house_style, rendered
from smalln.display.pages import templates
from smalln.planning import wording
from smalln.planning.methods import methods
from smalln.planning.plot import figure_of

RESOURCES = ("planning/*.html",)


def as_page(plan: wording.Record) -> str:
    """It needs no other file."""
    with house_style():
        picture = base64.b64encode(rendered(figure_of(plan), "svg")).decode()
    return _rendered("page", plan, picture=picture)


def as_section(plan: wording.Record, figure: str) -> str:
    """For the pipeline's report, which gives the HTML of its own `figure`."""
    return _rendered("section", plan, figure=figure, heading="h3")


def _rendered(template: str, plan: wording.Record, **more: Any) -> str:
    page = templates().get_template(f"planning/{template}.html")
    return page.render(plan=plan, wording=wording, methods=methods(plan), **more)
