"""The distribution of the error, beside the large-sample theory."""

import numpy as np
import pandas as pd

from smalln.simulation.tallies import pooled, tally
from smalln.studies.raudys.formulas import spherical_errors
from smalln.theory import fisher
from smalln.theory.normal import bayes_error

_KEYS = ["delta", "dim", "n_per_class"]
_BINS = 50


def moments(errors: pd.DataFrame) -> pd.DataFrame:
    groups = errors.groupby(_KEYS)["error"]
    table = pooled(pd.DataFrame(tally(dict(zip(_KEYS, k, strict=True)), v) for k, v in groups))
    setting = table["delta"], table["dim"], 2 * table["n_per_class"]
    return table.assign(
        bayes_error=bayes_error(table["delta"]),
        exact=spherical_errors(table, "fisher", exact=True),
        formula=spherical_errors(table, "fisher"),
        large_sample=fisher.fisher_large_sample_error(*setting),
        sd_formula=fisher.fisher_error_deviation(*setting),
    )


def histogram(errors: pd.DataFrame) -> pd.DataFrame:
    """Each bin's density, simulated and by the two chi-squares. The top 0.5% is left out."""
    parts = []
    for _, rows in errors.groupby(_KEYS):
        delta, dim, size = (rows[key].iloc[0] for key in _KEYS)
        edges = np.linspace(bayes_error(delta), rows["error"].quantile(0.995), _BINS + 1)
        shares = np.histogram(rows["error"], edges)[0] / len(rows)
        theory = np.diff(fisher.fisher_error_cdf(edges, delta, dim, 2 * size))
        columns = {"low": edges[:-1], "high": edges[1:], "simulated": shares, "formula": theory}
        parts.append(pd.DataFrame({"n_per_class": size, **columns}))
    table = pd.concat(parts, ignore_index=True)
    table[["simulated", "formula"]] /= (table["high"] - table["low"]).to_numpy()[:, None]
    return table
