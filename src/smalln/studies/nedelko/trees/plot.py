"""Figure 4."""

import pandas as pd
from matplotlib.figure import Figure

from smalln.studies.nedelko.curve_plot import against_curve


def best_tree(bias: pd.DataFrame, curve: pd.DataFrame) -> Figure:
    return against_curve(bias, curve, "L", "L = {}")
