"""Table 3.2's theory. It prints no distances, so each is inferred from one of its cells."""

import pandas as pd
from scipy.optimize import brentq

from smalln.studies.printed import parsed, printed_values
from smalln.theory.expected import expected_error
from smalln.theory.normal import bayes_error


def table3_2() -> pd.DataFrame:
    """Fisher's kappa at the smallest size rises steadily with the distance, and so fixes it."""
    theory = printed_values("real_data").query("quantity == 'kappa_theory'")
    cells = pd.DataFrame(map(parsed, theory["cell"])).assign(
        printed=theory["printed"].astype(float).to_numpy()
    )
    parts = []
    for _, rows in cells.groupby("data_set"):
        given = rows.query("classifier == 'fisher'").nsmallest(1, "n_per_class").iloc[0]
        delta = brentq(lambda delta, row: _kappa(row, delta) - row["printed"], 1, 8, (given,))
        kappas = {
            name: [_kappa(row, delta, exact) for _, row in rows.iterrows()]
            for name, exact in [("kappa", True), ("kappa_formula", False)]
        }
        parts.append(rows.drop(columns="printed").assign(delta=delta, **kappas))
    return pd.concat(parts).astype(dict.fromkeys(["data_set", "dim", "n_per_class"], int))


def _kappa(row: pd.Series[float], delta: float, exact: bool = True) -> float:
    sizes = {"dim": int(row["dim"]), "n_per_class": int(row["n_per_class"])}
    error = expected_error(str(row["classifier"]), delta=delta, exact=exact, **sizes)
    return float(error / bayes_error(delta))
