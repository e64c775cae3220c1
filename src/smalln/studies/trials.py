"""One block of a study's simulations."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from smalln.kernels.cone.widest import NotSeparableError
from smalln.populations.base import Population
from smalln.simulation.errors import simulate_error
from smalln.simulation.tallies import TALLY, Cell, cell_stream, tally
from smalln.theory.domains import TooFewRowsError


@dataclass
class Trials:
    """Collects a tally for each cell. `size` is the block's number of replicates."""

    study: str
    seed: int
    block: int
    size: int
    rows: list[dict[str, Any]] = field(default_factory=list)
    keys: dict[str, None] = field(default_factory=dict)

    def rng(self, cell: Cell) -> np.random.Generator:
        return cell_stream(self.seed, self.study, cell, self.block)

    def add(self, cell: Cell, errors: Any, noise: float = 0, skipped: int = 0) -> None:
        self.keys.update(dict.fromkeys(cell))
        if len(errors):
            self.rows.append(tally(cell, errors, noise, skipped))

    def simulate(
        self, cell: Cell, rule: Any, population: Population, times: float = 1, **options: Any
    ) -> None:
        """Run `times` the block's replicates at the cell's sizes, unless the rule is undefined."""
        sizes = {key: cell[key] for key in ("n_per_class", "n1", "n2") if key in cell}
        try:
            found = simulate_error(
                rule,
                population=population,
                replicates=max(round(times * self.size), 2),
                seed=self.rng(cell),
                spread=False,
                **sizes | options,
            )
        except TooFewRowsError, NotSeparableError:
            self.add(cell, [])
        else:
            noise = np.nan if found.std is None else found.errors.std(ddof=1) ** 2 - found.std**2
            self.add(cell, found.errors, noise, found.skipped)

    def table(self) -> pd.DataFrame:
        return pd.DataFrame(self.rows, columns=[*self.keys, *TALLY])
