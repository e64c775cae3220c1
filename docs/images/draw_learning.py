"""Draw the README's first picture: python docs/images/draw_learning.py"""

from pathlib import Path

import numpy as np
from matplotlib.ticker import PercentFormatter

from smalln import expected_error, populations
from smalln.display.figures import COLOURS, house_style, logarithmic, panels

sizes, model = np.unique(np.geomspace(13, 300, 40).astype(int)), populations.model_c()
with house_style():
    figure, [axes] = panels()
    figure.set_figheight(2.1)
    for colour, name, label in [
        (COLOURS[0], "euclidean", "a simple classifier: the nearest class mean"),
        (COLOURS[1], "fisher", "a complex one: Fisher's linear discriminant"),
    ]:
        errors = expected_error(name, population=model, n_per_class=sizes, exact=True)
        axes.plot(sizes, errors, color=colour, label=label)
    axes.set(xlabel="samples per class", ylabel="true error", ylim=(0, 0.15))
    axes.set_title("The best classifier depends on the sample size (20 correlated features)")
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    logarithmic(axes, "x")
    axes.legend()
    figure.savefig(Path(__file__).with_name("learning.png"), dpi=150)
