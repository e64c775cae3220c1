"""An assessment's figure: all its panels together, or each alone."""

from matplotlib.figure import Figure

from smalln.assessment.display.curves import Panel
from smalln.assessment.display.panels import panels_of
from smalln.assessment.record import (
    Record,
)
from smalln.display.figures import ShownFigure

_WIDTH, _HEIGHT = 3.6, 3.2  # of a panel, in inches


def figure_of(assessment: Record) -> Figure:
    return together(list(panels_of(assessment)), assessment)


def together(panels: list[Panel], result: object) -> Figure:
    rows: list[list[Panel]] = []
    for panel in sorted(panels, key=lambda each: each.wide):
        if rows and len(rows[-1]) == 1 and not panel.wide:
            rows[-1].append(panel)
        else:
            rows.append([panel])
    heights = [_HEIGHT * (1 + row[0].wide) for row in rows]
    figure = ShownFigure((2 * _WIDTH, sum(heights)), layout="constrained")
    strips = figure.subfigures(len(rows), height_ratios=heights, squeeze=False).flat
    for row, strip in zip(rows, strips, strict=True):
        for panel, part in zip(row, strip.subfigures(1, len(row), squeeze=False).flat, strict=True):
            part.suptitle(panel.title, fontsize=10, fontweight="bold", parse_math=False)
            panel.draw(part.subplots(), result)
    return figure


def alone(panel: Panel, result: object) -> Figure:
    scale = 1 + panel.wide
    figure = Figure((_WIDTH * scale, (_HEIGHT - 0.2) * scale), layout="constrained")
    panel.draw(figure.subplots(), result)
    return figure
