"""Whatever holds rows in Python, as a pandas frame or an array, within the limits."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from smalln.tables.limits import check_size


def rows_of(X: Any) -> pd.DataFrame | NDArray[Any]:
    """A frame if the columns have names, as those of polars and Arrow do."""
    shape = getattr(X, "shape", ())
    if len(shape) == 2:
        check_size(*shape)
    if isinstance(X, pd.DataFrame):
        return X
    if hasattr(X, "collect_schema") and not shape:
        raise ValueError("X is a lazy frame; pass X.collect().")
    if hasattr(X, "__arrow_c_stream__") and len(shape) == 2:
        table = pa.table(X)
        frame: pd.DataFrame = table.cast(pa.schema(map(_usual, table.schema))).to_pandas()
        return frame
    if hasattr(X, "toarray"):
        X = X.toarray()
    array = np.ma.filled(X.astype(float), np.nan) if np.ma.isMaskedArray(X) else np.asarray(X)
    if array.ndim != 2:
        hint = " For one feature, pass X.reshape(-1, 1)." if array.ndim == 1 else ""
        raise ValueError(f"X must be 2-D (rows, features), got shape {array.shape}.{hint}")
    return array


def _usual(field: Any) -> Any:
    """Arrow cannot give pandas the categories of polars as they are."""
    if not pa.types.is_dictionary(field.type) or field.type.value_type != pa.string_view():
        return field
    return field.with_type(pa.dictionary(pa.int32(), pa.large_string(), field.type.ordered))
