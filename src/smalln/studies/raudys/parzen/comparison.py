"""Table 3.6's printed values beside ours, under each reading of the kernel."""

import pandas as pd

from smalln.studies.printed import printed_cells


def gaps(kappa: pd.DataFrame) -> pd.DataFrame:
    """`gap` is in per cent of ours, and `deviations` in those of one training set's kappa."""
    printed = printed_cells("parzen", "kappa", kappa.assign(variance_factor=1))
    keys = ["delta", "dim", "rows_per_feature", "n_per_class", "lambda", "variance_factor"]
    return kappa[[*keys, "kappa"]].assign(
        printed_kappa=printed,
        gap=100 * (printed / kappa["kappa"] - 1),
        deviations=(printed - kappa["kappa"]) / kappa["kappa_sd"],
    )
