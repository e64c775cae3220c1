"""A figure's three files: PNG, PDF, and the data that it is drawn from."""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from smalln.assessment.display.figure_data import points_of
from smalln.display.figures import house_style, panels, rendered


def drawn(
    plot: Callable[..., Figure], inputs: Mapping[str, Any], **settings: Any
) -> dict[str, Any]:
    tables = {
        name: (value if isinstance(value, pd.DataFrame) else points_of(value)).astype(object)
        for name, value in inputs.items()
    }
    data = pd.concat(tables, names=["table"]).reset_index("table")
    return files_of(lambda: plot(**inputs, **settings), data)


def files_of(draw: Callable[[], Figure], data: pd.DataFrame) -> dict[str, Any]:
    with house_style():
        figure = draw()
        png = rendered(figure, "png")
        figure.set_layout_engine(None)  # the layout takes longer than the drawing, and is done
        return {"png": png, "pdf": rendered(figure, "pdf"), "csv": data}


def rehearse() -> None:
    """Draw a figure to no purpose, so that Matplotlib loads all that it loads on first use."""

    def draw() -> Figure:
        figure, [axes] = panels()
        axes.semilogy([1, 100])
        return figure

    files_of(draw, pd.DataFrame())
