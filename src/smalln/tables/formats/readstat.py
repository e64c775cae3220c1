"""SPSS, Stata and SAS files, by pyreadstat."""

import io
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from smalln.errors import TableError
from smalln.tables.formats.text import encoding_warning
from smalln.tables.formats.variables import Variable, grid_of
from smalln.tables.grid import Grid, typed
from smalln.tables.limits import CELLS, ROWS, check_size


class _Format(NamedTuple):
    """`reader` is pyreadstat's function, and `dates` matches the display formats of dates."""

    program: str
    signatures: tuple[bytes, ...]
    reader: str
    dates: str


_OLD_STATA = tuple(bytes([version, order, 1]) for version in range(104, 116) for order in (1, 2))
_NO_UNICODE = (*_OLD_STATA, b"<stata_dta><header><release>117")
# The formats of a length of time, such as TIME and DTIME, are left as seconds.
_SPSS_DATES = r"[AEJS]?DATE|QYR|MOYR|WKYR|YMDHMS|WKDAY|MONTH"
_SAS_DATES = (
    r"DATE|(YYMM|MMYY|YYQ|YYMON|DDMMYY|MMDDYY|MONYY|MONNAME|JUL|WEEK|WORDDAT|DOWNAME|MDYAMPM|TOD)"
    r"|(YEAR|MONTH|DAY|QTR)\d*\.?$|(IS|[BE])8601[DL]|DT(DATE|MONYY|WKDATX|YEAR|YYQC)|NLDAT|EURDF"
)
_FORMATS = (
    _Format("SPSS", (b"$FL2", b"$FL3"), "read_sav", _SPSS_DATES),
    _Format("Stata", (*_OLD_STATA, b"<stata_dta>"), "read_dta", r"%-?(t[cdwmqhyb]|d)"),
    _Format("SAS", (bytes(12) + b"\xc2\xea\x81\x60",), "read_sas7bdat", _SAS_DATES),
    _Format("SAS", (b"HEADER RECORD*******LIB",), "read_xport", _SAS_DATES),
)
SIGNATURES = tuple(signature for each in _FORMATS for signature in each.signatures)


def read(data: bytes, encoding: str | None, missing: Sequence[str]) -> Grid:
    form = next(each for each in _FORMATS if data.startswith(each.signatures))
    values, about = _contents(data, form, encoding)
    displays = about.original_variable_types
    variables = [
        Variable(
            name,
            list(map(typed, cells)),
            about.variable_value_labels.get(name, {}),
            is_ordinal=about.variable_measure.get(name) == "ordinal",
            is_date=bool(re.match(form.dates, displays.get(name) or "", re.IGNORECASE)),
        )
        for name, cells in values.items()
    ]
    labelled = ", and its value labels are used" if about.variable_value_labels else ""
    grid = grid_of(variables, f"The file is from {form.program}{labelled}.", missing)
    if data.startswith(_NO_UNICODE) and not encoding and not grid.is_ascii():
        grid.warnings.append(encoding_warning("windows-1252"))
    return grid


def _contents(data: bytes, form: _Format, encoding: str | None) -> tuple[Any, Any]:
    """Each variable's values, and what the file says of them."""
    import pyreadstat  # slow to import

    reader = getattr(pyreadstat, form.reader)
    options = {"output_format": "dict", "encoding": encoding, "disable_datetime_conversion": True}
    try:
        about = reader(io.BytesIO(data), metadataonly=True, **options)[1]
        check_size(about.number_rows or 0, about.number_columns)
        most = min(ROWS, CELLS // max(about.number_columns, 1)) + 1  # not every file gives its rows
        values, about = reader(io.BytesIO(data), row_limit=most, **options)
    except (
        pyreadstat.ReadstatError,
        pyreadstat.PyreadstatError,
        UnicodeError,
        OverflowError,
    ) as error:
        raise TableError(
            f"The {form.program} file cannot be read: {error}. If its text is the cause, give its "
            "`encoding`."
        ) from None
    return values, about
