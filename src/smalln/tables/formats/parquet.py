"""Parquet."""

import io

import pandas as pd

from smalln.errors import TableError
from smalln.tables.limits import check_bytes, check_size

SIGNATURES = (b"PAR1",)


def read(data: bytes) -> pd.DataFrame:
    from pyarrow import ArrowException, parquet

    try:
        file = parquet.ParquetFile(io.BytesIO(data))
        about = file.metadata
        check_size(about.num_rows, about.num_columns)
        check_bytes(sum(about.row_group(n).total_byte_size for n in range(about.num_row_groups)))
        frame: pd.DataFrame = file.read().to_pandas()
    except (ArrowException, OSError) as error:
        raise TableError(f"The Parquet file cannot be read: {error}") from None
    return frame.reset_index() if any(frame.index.names) else frame
