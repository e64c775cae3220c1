"""R's rds and RData files, by rdata: a data frame, or a matrix of numbers."""

import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from smalln.errors import TableError
from smalln.tables.formats.variables import Variable, grid_of
from smalln.tables.grid import Cell, Grid, typed
from smalln.tables.limits import CELLS, check_size
from smalln.tables.table import listed

_WORKSPACES = tuple(b"RD%c%d\n" % (coding, version) for coding in b"XAB" for version in (2, 3))
_OBJECTS = (b"X\n\0\0\0", b"B\n\2\0\0\0", b"B\n\3\0\0\0", b"A\n2\n", b"A\n3\n")
SIGNATURES = (*_WORKSPACES, *_OBJECTS)
BYTES = 8 * CELLS  # such a file does not give its table's size beforehand

_SECONDS = {"secs": 1, "mins": 60, "hours": 3600, "days": 86_400, "weeks": 604_800}
_EXPORT = (
    "Save a data frame or a matrix by saveRDS. Of a Bioconductor or Seurat object, save its "
    "values, such as assay(x), and give its samples' table, such as as.data.frame(colData(x)), as "
    "`labels`."
)

Attributes = Mapping[str, Any]


class _Table(NamedTuple):
    """The `columns` are arrays, or variables that have no name yet."""

    names: Sequence[str]
    columns: Sequence[Any]
    row_names: Any


def read(data: bytes, name: str | None, encoding: str | None, missing: Sequence[str]) -> Grid:
    """`name` picks one of several tables."""
    tables = dict(_tables(_parsed(data, encoding), ""))
    if not tables:
        raise TableError(f"The R file holds no data frame, and no matrix of numbers. {_EXPORT}")
    chosen = [each for each in tables if name is None or _is_called(each, name)]
    if len(chosen) != 1:
        raise TableError(f"Choose a table with `sheet`: the R file has {listed(tables, 20)}.")
    table = tables[chosen[0]]
    if not table.columns:
        raise TableError("The file is empty.")
    variables = []
    if np.asarray(table.row_names).dtype.kind in "UO":
        variables.append(Variable("", _cells(table.row_names)))
    for column_name, column in zip(table.names, table.columns, strict=True):
        if isinstance(column, np.ndarray) and column.ndim == 1:
            check_size(len(column), len(table.columns))
            column = Variable("", _cells(column))
        if not isinstance(column, Variable):
            raise TableError(
                f"Column {str(column_name)!r} is a list or a matrix. In R, unnest or drop it."
            )
        variables.append(replace(column, name=str(column_name)))
    note = f"The table is the R file's {chosen[0]!r}." if chosen[0] else "The file is from R."
    return grid_of(variables, note, missing)


def _is_called(title: str, name: str) -> bool:
    return name.strip().casefold() in (title.casefold(), title.casefold().rpartition("$")[2])


def _parsed(data: bytes, encoding: str | None) -> Any:
    import rdata  # slow to import

    expansions = dict(rdata.parser.DEFAULT_ALTREP_MAP)
    for kind in (b"compact_intseq", b"compact_realseq"):
        expansions[kind] = partial(_sequence, expansions[kind])
    try:
        with warnings.catch_warnings(action="ignore"):  # of each class that it has no type for
            parsed = rdata.parser.parse_data(data, altrep_constructor_dict=expansions)
            encoding = encoding or parsed.extra.encoding or "utf-8"
            return rdata.conversion.convert(parsed, _CLASSES, default_encoding=encoding)
    except TableError:
        raise
    except Exception as error:  # rdata has no error type of its own
        cause = str(error) or type(error).__name__
        raise TableError(f"The R file cannot be read: {cause[:200]}. {_EXPORT}") from None


def _sequence(expand: Callable[[Any], Any], state: Any) -> Any:
    """R stores 1:n in a few bytes, however large n is."""
    if state.value[0] > CELLS / 10:
        check_size(int(state.value[0]), 1)
    return expand(state)


def _tables(content: Any, name: str) -> Iterator[tuple[str, _Table]]:
    """Those of a workspace, and of the lists in it."""
    if isinstance(content, _Table):
        yield name, content
    elif getattr(content, "ndim", 0) == 2:
        yield name, _matrix(content)
    elif isinstance(content, dict) and "$" not in name:
        for part, value in content.items():
            yield from _tables(value, f"{name}${part}" if name else str(part))


def _matrix(matrix: Any) -> _Table:
    names = [None, None]
    if hasattr(matrix, "coords"):  # it has dimnames
        names = [matrix.coords[dim].values if dim in matrix.coords else None for dim in matrix.dims]
        matrix = matrix.values
    rows, columns = names
    numbered = [f"V{place + 1}" for place in range(matrix.shape[1])]
    return _Table(
        numbered if columns is None else columns, list(matrix.T), [] if rows is None else rows
    )


def _cells(values: Any) -> list[Cell]:
    return list(map(typed, np.ma.asarray(getattr(values, "values", values)).tolist()))


def _data_frame(columns: Any, attributes: Attributes) -> _Table:
    names = attributes["names"].tolist()
    if len(columns) < len(names):  # they come as a mapping, which has lost the namesakes
        twice = {name for name in names if names.count(name) > 1}
        raise TableError(f"The R table has several columns called {listed(twice)}; rename them.")
    values = columns.values() if isinstance(columns, dict) else columns
    return _Table(names, list(map(_flat, values)), attributes["row.names"])


def _flat(column: Any) -> Any:
    """A vector may have names, and scale() gives a matrix of one column."""
    column = column.values if hasattr(column, "coords") else column
    return column[:, 0] if getattr(column, "shape", ())[1:] == (1,) else column


def _factor(codes: Any, attributes: Attributes) -> Variable:
    levels = enumerate(attributes["levels"].tolist(), 1)
    labels: dict[Cell, str] = {float(code): level or "NA" for code, level in levels}
    return Variable("", _cells(codes), labels, is_ordinal="ordered" in attributes["class"])


def _labelled(codes: Any, attributes: Attributes) -> Variable:
    """As the package haven keeps the variables of SPSS and Stata."""
    cells = _cells(codes)
    absent = set(_cells(attributes.get("na_values", [])))
    low, high = attributes.get("na_range", (np.inf, np.inf))
    cells = ["" if c in absent or (isinstance(c, float) and low <= c <= high) else c for c in cells]
    labels = attributes.get("labels", ())
    if not hasattr(labels, "coords"):
        return Variable("", cells)
    words = labels.coords[labels.dims[0]].values.tolist()
    return Variable("", cells, dict(zip(_cells(labels), words, strict=True)))


def _date(values: Any, attributes: Attributes) -> Variable:
    return Variable("", _cells(values), is_date=True)


def _duration(values: Any, attributes: Attributes) -> Variable:
    return Variable("", _cells(values * _SECONDS[attributes["units"][0]]))


_CLASSES: dict[str | bytes, Callable[[Any, Attributes], Any]] = {
    "data.frame": _data_frame,
    "factor": _factor,
    "haven_labelled": _labelled,
    "Date": _date,
    "POSIXct": _date,
    "difftime": _duration,
}
