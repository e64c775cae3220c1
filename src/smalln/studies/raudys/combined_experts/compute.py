"""The multinomial rule over the experts' decisions: simulated, and by each of the book's ways."""

import pandas as pd

from smalln.populations.cells import Cells
from smalln.simulation.tallies import pooled
from smalln.studies.trials import Trials
from smalln.theory import multinomial


def trials(sizes: list[int], cells: pd.DataFrame, seed: int, block: int, size: int) -> pd.DataFrame:
    trials, model = (
        Trials("experts", seed, block, size),
        Cells(cells[["true_first", "true_second"]].T),
    )
    for n in sizes:
        trials.simulate({"n_per_class": n}, "multinomial", model)
    return trials.table()


def errors(trials: pd.DataFrame, cells: pd.DataFrame) -> pd.DataFrame:
    """All but `simulated` and `true_bayes_error` come from the validation set, as in the book."""
    table, seen = pooled(trials), cells[["first", "second"]].to_numpy().T
    noise, occupied = multinomial.multinomial_bayes_error(seen), int(seen.any(axis=0).sum())
    sizes = table["n_per_class"]
    return table.assign(
        cells=len(cells),
        nonempty_cells=occupied,
        bayes_error=noise,
        true_bayes_error=multinomial.multinomial_bayes_error(
            cells[["true_first", "true_second"]].T
        ),
        expected_error=multinomial.multinomial_error(seen, sizes),
        effective_worst_case=multinomial.multinomial_worst_case(noise, max(occupied, 2), sizes),
        worst_case=multinomial.multinomial_worst_case(noise, len(cells), sizes),
    )


def book() -> pd.DataFrame:
    """What follows from the counts and the Bayes error that Example 12 gives."""
    cells, empty, noise, sizes = 729, 297, 0.059, [25, 50, 100]
    worst = multinomial.multinomial_worst_case(noise, cells - empty, sizes)
    given = {"cells": cells, "empty": empty, "nonempty_cells": cells - empty, "bayes_error": noise}
    return pd.DataFrame({**given, "n_per_class": sizes, "effective_worst_case": worst})
