"""From a file to a grid of typed cells, or for Parquet to a data frame.

The format is told by the content, not by the name.
"""

from pathlib import Path

import pandas as pd

from smalln.errors import TableError
from smalln.tables.formats import (
    adat,
    arff,
    cls,
    delimited,
    gct,
    geo,
    parquet,
    r_data,
    readstat,
    workbook,
)
from smalln.tables.formats.source import bytes_of
from smalln.tables.formats.text import decoded
from smalln.tables.grid import Grid
from smalln.tables.limits import BYTES
from smalln.tables.options import Options
from smalln.tables.table import naming_guesses

_BINARY = dict.fromkeys([*workbook.SIGNATURES, *parquet.SIGNATURES, *readstat.SIGNATURES], BYTES)
_BINARY |= dict.fromkeys(r_data.SIGNATURES, r_data.BYTES)


def load(path: Path, options: Options) -> Grid | pd.DataFrame:
    data = bytes_of(path, _BINARY)
    if data.startswith(workbook.SIGNATURES):
        return workbook.read(data, options.sheet, options.transpose)
    if data.startswith(r_data.SIGNATURES):
        return r_data.read(data, options.sheet, options.encoding, options.missing)
    if options.sheet is not None:
        raise TableError("`sheet` is given, but the file is not an Excel workbook, or from R.")
    if data.startswith(parquet.SIGNATURES):
        return parquet.read(data)
    if data.startswith(readstat.SIGNATURES):
        return readstat.read(data, options.encoding, options.missing)
    text, notes, warnings = decoded(data, options.encoding)
    del data
    with naming_guesses(warnings):
        named = (adat, arff, cls, gct, geo)
        form = next((each for each in named if each.begins(text)), delimited)
        grid: Grid = form.read(text)
    grid.notes[:0] = notes
    grid.warnings[:0] = warnings
    return grid
