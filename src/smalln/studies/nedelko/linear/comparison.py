"""The printed bias of Fisher's discriminant, beside each rule that it might belong to."""

import pandas as pd

from smalln.studies.printed import printed_cells


def readings(bias: pd.DataFrame) -> pd.DataFrame:
    rules = bias.filter(regex=r"^(d|N|S(_F|_midpoint|_one_feature)?(_std_error)?)$")
    return rules.assign(printed_S_F=printed_cells("linear", "S_F", bias))
