"""Exact expected errors: the worst case, the best case, and the average over problems."""

import pandas as pd

from smalln.experiments.grid import grid
from smalln.theory import multinomial


def errors(bayes_errors: list[float], cells: list[int], sizes: list[int]) -> pd.DataFrame:
    table = pd.DataFrame(grid(bayes_error=bayes_errors, cells=cells, n_per_class=sizes))
    noise, count, rows = (table[name] for name in ("bayes_error", "cells", "n_per_class"))
    return table.assign(
        expected_error=multinomial.multinomial_worst_case(noise, count, rows),
        best_case=multinomial.multinomial_best_case(noise, rows),
        prior_averaged=multinomial.multinomial_prior_averaged(count, rows),
    )
