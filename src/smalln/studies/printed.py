"""The numbers that the texts print. No simulation may read them.

Only Table 3.2's theory is computed from any, since its distances must be inferred.
"""

from pathlib import Path

import numpy as np
import pandas as pd

from smalln.studies import STUDIES

RESOURCES = ("studies/*/*/printed.csv",)

_OPTIONAL = ("cell", "column", "reading")


def printed_values(study: str) -> pd.DataFrame:
    """A study's `printed.csv`, or no rows; docs/development.md gives its columns."""
    path = Path(__file__).parents[1] / STUDIES[study].path / "printed.csv"
    if not path.exists():
        return pd.DataFrame()
    text = dict.fromkeys(["printed", "note", *_OPTIONAL], str)
    table = pd.read_csv(path, dtype=text, keep_default_na=False)
    table = table.assign(**{name: "" for name in _OPTIONAL if name not in table})
    return table.assign(
        cell=table["cell"].where(table["cell"] != "", table["params"]),
        column=table["column"].where(table["column"] != "", table["quantity"]),
    )


def parsed(cell: str) -> dict[str, float | str]:
    """The values of "name=value;name=value", as numbers where they are."""

    def value(text: str) -> float | str:
        try:
            return float(text)
        except ValueError:
            return text

    return {name: value(text) for name, text in (pair.split("=") for pair in cell.split(";"))}


def matching(table: pd.DataFrame, cell: str) -> pd.Series[bool]:
    matches = [table[name] == value for name, value in parsed(cell).items()]
    return pd.concat(matches, axis=1).all(axis=1)


def printed_cells(study: str, column: str, table: pd.DataFrame) -> pd.Series[float]:
    """The printed value of `column` for each row of a study's table; NaN where there is none."""
    values = pd.Series(np.nan, table.index)
    for claim in printed_values(study).to_dict("records"):
        if claim["column"] == column:
            values[matching(table, claim["cell"])] = float(claim["printed"])
    return values
