"""A series matrix of the Gene Expression Omnibus: probes in rows, under the samples' details."""

import re
from collections import defaultdict
from itertools import chain, takewhile

from smalln.errors import TableError
from smalln.tables.formats.text import lines_of, rows_of
from smalln.tables.grid import DESCRIPTIONS, Declared, Grid, Row, rectangle, spelled

_DETAIL = re.compile(r'(?i)"?!sample_(title|description|(source_name|characteristics)_ch\d)\b')
_BEGIN = re.compile(r'(?i)(?<![^\r\n])"?!series_matrix_table_begin[^\r\n]*\s*')


def begins(text: str) -> bool:
    return bool(re.match(r'(?i)\s*"?!(series|sample)_', text))


def read(text: str) -> Grid:
    begin = _BEGIN.search(text)
    if not begin:
        raise TableError("The file is from GEO, but lacks the line !series_matrix_table_begin.")
    above = list(lines_of(text[: begin.end()]))
    body = text[begin.end() :]
    separator = next((mark for mark in "\t;," if mark in body[:20]), "\t")
    rows = rows_of(lines_of(body), separator, len(above) + 1)
    line, names = next(rows, (0, []))
    details = _details(above, separator, len(names) - 1)
    about = range(1, len(details) + 1)
    declared = Declared(
        exact=True,
        as_given=True,
        first_sample=1,
        aside=dict.fromkeys(about, DESCRIPTIONS),
        labels=tuple(about),
    )
    top: list[Row] = [(line, names), *((line, [name, *cells]) for name, cells in details.items())]
    values = takewhile(lambda row: not row[1] or not spelled(row[1][0]).startswith("!"), rows)
    grid = rectangle(chain(top, values), ["The file is a GEO series matrix."], declared)
    if "!series_matrix_table_end" not in body[-100_000:].lower():
        grid.warnings.append("The series matrix lacks its last line. Check that it is whole.")
    return grid


def _details(lines: list[str], separator: str, samples: int) -> dict[str, list[str]]:
    """Characteristics go by their own names, since samples need not list them in one order."""
    details = defaultdict[str, list[str]](lambda: [""] * samples)
    for number, line in enumerate(lines, 1):
        detail = _DETAIL.match(line)
        if not detail:
            continue
        field = detail[1].lower()
        [(_, cells)] = rows_of([line], separator, number)
        channel = f" ({field[-3:]})" if field.endswith("ch2") else ""
        for sample, cell in enumerate(map(spelled, cells[1 : samples + 1])):
            keyed = field.startswith("characteristics") and ":" in cell
            parts = cell.split(";") if keyed else [cell]
            for part in parts if all(":" in part for part in parts) else [cell]:
                name, value = part.split(":", 1) if keyed else (field, part)
                if value.strip():
                    cells_of_detail = details[name.strip() + channel * keyed]
                    cells_of_detail[sample] = "; ".join(
                        filter(None, [cells_of_detail[sample], value.strip()])
                    )
    return details
