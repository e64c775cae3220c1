"""Table 3.6."""

import pandas as pd

from smalln.simulation.tallies import pooled_means
from smalln.studies.raudys.formulas import with_kappa
from smalln.theory.parzen import parzen_error


def kappa(errors: pd.DataFrame) -> pd.DataFrame:
    """On spherical data the asymptotic error is the Bayes error, at any smoothing."""
    table = pooled_means(errors)
    smoothing = table["lambda"] * table["variance_factor"]
    table["formula"] = parzen_error(
        table["delta"], table["dim"], table["n_per_class"], smoothing=smoothing
    )
    table = with_kappa(table, kappa="simulated", kappa_formula="formula")
    table["kappa_sd"] = table["kappa_std_error"] * table["replicates"] ** 0.5  # with a test set's
    stated, halved = (table[table["variance_factor"] == factor] for factor in (1, 0.5))
    notes = halved["kappa"].map("With kernel variance λ/2 it is {:.2f}.".format)
    table.loc[stated.index, "kappa_note"] = notes.to_numpy()
    return table
