"""Tables 3.4 and 3.5, and the universal curves beside their experiments."""

import numpy as np
import pandas as pd

from smalln.experiments.grid import grid
from smalln.simulation.tallies import pooled
from smalln.studies.raudys.formulas import spherical_errors, with_kappa
from smalln.theory.rates import rate_exponent, universal_learning_curve


def tau(dim: int, zero_error_sizes: list[int], fisher_sizes: list[int]) -> pd.DataFrame:
    parts = []
    for name, delta, sizes in [
        ("zero_error", 3.76, zero_error_sizes),
        ("fisher", 2.56, fisher_sizes),
        ("fisher", 3.76, fisher_sizes),
    ]:
        table = pd.DataFrame(grid(classifier=name, delta=delta, dim=dim, n_per_class=sorted(sizes)))
        table["formula"] = spherical_errors(table)
        table["expected_error"] = spherical_errors(table, exact=name == "fisher")
        table = with_kappa(table, kappa="expected_error", kappa_formula="formula")
        for column, kappa, asymptote in [
            ("tau", "kappa", None),
            ("tau_formula", "kappa_formula", None),
            ("slope", "kappa", 1),
        ]:
            inner = rate_exponent(table["n_per_class"], table[kappa], asymptote)
            table[column] = np.pad(inner, 1, constant_values=np.nan)
        if name == "fisher":
            table["kappa_note"] = table["kappa_formula"].map("Equation 3.10 gives {:.4f}.".format)
            note = "Equation 3.10 gives {:.2f}.".format
            table["tau_note"] = table["tau_formula"].map(note, na_action="ignore")
        parts.append(table)
    return pd.concat(parts)


def laws(trials: pd.DataFrame) -> pd.DataFrame:
    """`exponent` is the measured power of 1 / n between a size and the one before it."""
    parts = []
    for law, rows in pooled(trials).sort_values("n_total").groupby("law"):
        rows["excess"] = rows["simulated"] - rows["asymptote"]
        rows["excess_std_error"] = rows["simulated_std_error"]
        seen, steps = rows["excess"].where(rows["excess"] > 1e-12), np.log(rows["n_total"]).diff()
        relative = rows["excess_std_error"] / seen
        rows["exponent"] = -np.log(seen).diff() / steps
        rows["exponent_std_error"] = np.hypot(relative, relative.shift()) / steps
        shape = np.asarray(universal_learning_curve(str(law), rows["n_total"], 1))
        rows["formula"] = rows["weights"] * shape
        rows["exponent_formula"] = -np.log(shape[-1] / shape[0]) / steps.sum()
        parts.append(rows)
    return pd.concat(parts)
