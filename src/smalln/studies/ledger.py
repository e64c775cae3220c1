"""The ledger: every printed number beside ours, with a verdict by one rule."""

from typing import Any

import numpy as np
import pandas as pd

from smalln.studies.printed import matching, printed_values

COLUMNS = ["item", "quantity", "params", "printed", "computed", "std_error", "verdict", "note"]
_STANDARD_ERRORS = 3
_CLOSE = 0.03


def verdict(
    printed: float, decimals: int, computed: float, sampling_error: float, truncated: bool = False
) -> str:
    """`sampling_error` is the standard error of the difference, from our runs and the text's."""
    unit, excess = 10.0**-decimals * (1 + 1e-9), computed - printed
    rounding = unit if truncated and excess > 0 else unit / 2
    if abs(excess) <= rounding + _STANDARD_ERRORS * sampling_error:
        return "agrees"
    return "close" if abs(excess) <= _CLOSE * abs(computed) < np.inf else "differs"


def claims(studies: list[str], **tables: pd.DataFrame) -> pd.DataFrame:
    """A row for each printed number whose cell is in `tables`, which are named "study/table"."""
    rows = []
    for study in studies:
        for claim in printed_values(study).to_dict("records"):
            table = tables[f"{study}/{claim['table']}"]
            cells = table[matching(table, claim["cell"])].dropna(subset=claim["column"])
            rows += [_judged(claim, cell) for cell in cells.head(1).to_dict("records")]
    return pd.DataFrame(rows, columns=COLUMNS)


def _judged(claim: dict[Any, Any], cell: dict[Any, Any]) -> dict[str, Any]:
    column, reading = claim["column"], claim["reading"]
    computed, std_error = cell[column], cell.get(f"{column}_std_error", 0.0)
    theirs = cell.get(f"{column}_sd", 0.0) / np.sqrt(claim["samples"]) if claim["samples"] else 0
    both = np.hypot(std_error, theirs)
    found = verdict(
        float(claim["printed"]), claim["decimals"], computed, both, reading == "truncated"
    )
    notes = [claim["note"], cell.get(f"{column}_note")]
    return {
        **claim,
        "computed": computed,
        "std_error": std_error,
        "verdict": "stand-in" if reading == "stand-in" else found,
        "note": " ".join(note for note in notes if note and isinstance(note, str)),
    }
