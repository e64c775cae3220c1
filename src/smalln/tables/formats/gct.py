"""GenePattern's GCT, versions 1.2 and 1.3: features in rows, after columns that describe them."""

import re
from itertools import chain

from smalln.errors import TableError
from smalln.tables.formats.text import lines_of, rows_of
from smalln.tables.grid import DESCRIPTIONS, Declared, Grid, is_filled, rectangle, spelled

# A spreadsheet pads the first two lines with its separator.
_START = re.compile(
    r'\s*"?#1\.[23]"?[\s,;]+(\d+)([\t,; ])[\t ]*(\d+)(?:[\t,; ]+(\d+)[\t,; ]+(\d+))?'
)


def begins(text: str) -> bool:
    return bool(_START.match(text))


def read(text: str) -> Grid:
    start = _START.match(text)
    assert start
    features = int(start[1])
    samples = int(start[3])
    described = int(start[4] or 1)
    annotated = int(start[5] or 0)
    rows = rows_of(lines_of(text), start[2].replace(" ", "\t"))
    rows = (row for row in rows if any(map(is_filled, row[1])))
    for _ in range(3):  # the version, the sizes and the header
        line, names = next(rows, (0, []))
    names = list(names)
    while names and not is_filled(names[-1]):
        names.pop()
    if len(names) < described + 2:
        raise TableError("The file is GCT, but has no header of samples, separated by tabs.")
    if start[4] is None and len(names) == samples + 1 and "desc" not in spelled(names[1]).lower():
        described = 0
    about = range(1, annotated + 1)
    declared = Declared(
        exact=True,
        as_given=True,
        first_sample=described + 1,
        aside=dict.fromkeys(about, DESCRIPTIONS),
        labels=tuple(about),
    )
    grid = rectangle(chain([(line, names)], rows), ["The file is GCT."], declared)
    shape = len(grid.lines) - 1 - annotated, grid.width - 1 - described
    if shape != (features, samples):
        grid.warnings.append(
            f"The file's second line says {features:,} features and {samples:,} samples, but it "
            f"holds {shape[0]:,} and {shape[1]:,}. Check that it is whole."
        )
    return grid
