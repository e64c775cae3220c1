"""The options of `validate`. Those that `assess` has too are its entries."""

from dataclasses import replace
from math import isfinite
from typing import Any

from smalln.assessment.options import ANALYSIS
from smalln.errors import OptionError
from smalln.options import Kind, Option, as_number, items_of, table_of
from smalln.tables.options import READING

# Nothing is fitted, so no column is a feature.
_OF_FEATURES = ("baseline", "batch", "ignore", "categorical", "case_sensitive", "keep_copies")


def _columns(name: str, value: Any) -> list[str]:
    columns = [str(column).strip() for column in items_of(value)]
    if not 0 < len(set(columns)) == len(columns) <= 7:
        raise OptionError(f"`{name}` must name from 1 to 7 different columns; got {value!r}.")
    return columns


def _threshold(name: str, value: Any) -> float:
    if not isfinite(as_number(value)):
        raise OptionError(f"`{name}` must be a number, such as 0.1; got {value!r}.")
    return as_number(value)


OWN = table_of(
    Option("risk", Kind.LIST, "a model's risks, or any score", _columns, shown_as="COLUMN"),
    Option("threshold", Kind.NUMBER, "the risk or score at which to act", _threshold, shown_as="T"),
    ANALYSIS["level"],
    ANALYSIS["priors"],
)
OF_TABLE = {name: option for name, option in READING.items() if name not in _OF_FEATURES}
OF_TABLE["site"] = replace(READING["site"], help="also give the measures at each site, and pooled")
OF_TABLE["keep"] = replace(READING["keep"], help="has no code such as 999 for a missing value")
OPTIONS = {**OWN, **OF_TABLE}
