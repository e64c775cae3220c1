"""Text whose cells are separated by commas or the like."""

import re
from collections import Counter
from itertools import islice

from smalln.errors import TableError
from smalln.tables.formats.orange import with_roles
from smalln.tables.formats.text import lines_of, rows_of
from smalln.tables.grid import Grid, rectangle
from smalln.tables.limits import check_size

_SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
_AROUND = 100  # lines that may be titles, headers or notes


def read(text: str) -> Grid:
    declared = re.match(r'(?i)"?sep=(.)"?[^\w\r\n]*(?=[\r\n])', text)
    if declared:
        separator = declared[1]
        text = text[declared.end() :]
        width = _fit(text, separator)[1]
    else:
        fits = {separator: _fit(text, separator) for separator in _SEPARATORS}
        separator = max(_SEPARATORS, key=lambda s: fits[s][0] - 0.5 * (s == " "))
        width = fits[separator][1]
    if '"' not in text and separator != " ":  # every line is then a row, which is quickly counted
        blank = text.count(separator * max(width - 1, 1))
        check_size(text.count(separator) // max(width - 1, 1) - blank - _AROUND, width)
    notes = [f"The cells are separated by {_SEPARATORS.get(separator, repr(separator))}."]
    rows, roles = with_roles(rows_of(lines_of(text), separator), notes)
    return rectangle(rows, notes, roles, point=separator != ";")


def _fit(text: str, separator: str) -> tuple[float, int]:
    """The share of the first lines that have the usual number of cells, and that number."""
    widths = []
    try:
        for _, cells in islice(rows_of(lines_of(text), separator), 60):
            if any(cells):
                widths.append(len(cells))
    except TableError:
        widths.append(0)
    width, count = Counter(reversed(widths or [0])).most_common(1)[0]
    near = count + (width - 1 in widths[:1] and width > 2)  # R's header is a cell short
    return (near / len(widths) if width > 1 else 0), width
