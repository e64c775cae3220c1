"""Table 3.3's printed values beside ours."""

import pandas as pd

from smalln.studies.printed import printed_cells


def compared(kappa: pd.DataFrame) -> pd.DataFrame:
    table = kappa[["rule", "delta", "dim", "n_per_class", "kappa"]]
    return table.assign(printed_kappa=printed_cells("zero_error", "kappa", kappa))
