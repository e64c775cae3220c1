"""What is known of an experiment's cells without simulation."""

from typing import Any

import numpy as np
import pandas as pd

from smalln.classifiers.training import is_ours
from smalln.experiments.design import Cell, Design, Spec, identity
from smalln.experiments.estimators import description, estimator_of
from smalln.experiments.grid import digest
from smalln.experiments.measures import measures_of
from smalln.experiments.sources import sizes_of, source_of
from smalln.populations.base import Population
from smalln.populations.source import Source
from smalln.tables.table import Table
from smalln.theory.expected import expected_error
from smalln.theory.formulas import formula_of

_KINDS = ("formula", "exact")


def theory(tables: dict[str, Table], design: Design, populations: list[Spec]) -> pd.DataFrame:
    """A row for each cell. It sets every cell up, so a fault of the design shows here at once.

    `populations` are the design's, with their files as they can be opened.
    """
    rows = []
    for (spec, _), opened in zip(design.populations, populations, strict=True):
        source = source_of(opened, tables.get(digest(identity(spec))))
        measures_of(design.measures, len(source._priors))
        about = {"features": source.dim, "classes": len(source._priors)}
        bayes = source.bayes_error() if isinstance(source, Population) else np.nan
        for cell in (cell for cell in design.cells if cell.population == spec):
            sizes = sizes_of(source, cell.n_per_class, design["sampling"])
            rule = estimator_of(cell.classifier, source, sizes)
            rows.append(
                {"cell": cell.name, **about, "rows": sum(sizes), "bayes": bayes}
                | {key: _formula(cell, rule, source, sizes, key == "exact") for key in _KINDS}
                | {"description": description(cell.classifier, source)}
            )
    return pd.DataFrame(rows)


def _formula(cell: Cell, rule: Any, source: Source, sizes: tuple[int, ...], exact: bool) -> float:
    """NaN where none applies: to this rule as it is set, to this population, or at this size."""
    name, given = cell.classifier["name"], cell.classifier.get("params", {})
    if "class" in cell.classifier or not is_ours(rule) or not isinstance(source, Population):
        return np.nan
    try:
        own = {k: v for k, v in rule.get_params().items() if k in formula_of(name).option_names}
        options = {key: value for key, value in own.items() if value is not None} | given
        n1, n2 = sizes
        return float(expected_error(name, population=source, n1=n1, n2=n2, exact=exact, **options))
    except ValueError, TypeError:
        return np.nan
