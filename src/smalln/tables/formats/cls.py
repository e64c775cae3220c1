"""GenePattern's CLS: the classes of a table's samples, in their order."""

import re

from smalln.errors import TableError
from smalln.remarks import Remark
from smalln.tables.grid import Declared, Grid, rectangle
from smalln.tables.limits import check_size
from smalln.tables.table import listed

_START = re.compile(r"\s*(\d+)[ \t]+\d+[ \t]+1[ \t]*[\r\n]\s*#([^\r\n]*)|\s*#numeric\s")


def begins(text: str) -> bool:
    return bool(_START.match(text))


def read(text: str) -> Grid:
    start = _START.match(text)
    if not start or start[1] is None:
        raise TableError("This CLS file holds amounts, not classes.")
    check_size(count := int(start[1]), 2)
    names = start[2].split()
    codes = text[start.end() :].split(maxsplit=count)
    if len(codes) != count:
        held = f"{len(codes):,}" if len(codes) < count else "more"
        raise TableError(f"The CLS file's first line says {count:,} samples, but it holds {held}.")
    met = list(dict.fromkeys(codes))
    warnings = []
    numberings = ([str(n + first) for n in range(len(names))] for first in (0, 1))
    if {code.casefold() for code in met} <= {name.casefold() for name in names}:
        order = names = met
    elif order := next((each for each in numberings if set(met) <= set(each)), []):
        if met != order[: len(met)]:  # GSEA would give the first name to the first code met
            taken = f"In the CLS file, {order[0]} was taken to mean {names[0]!r}, though the"
            warnings.append(
                Remark(
                    f"{taken} codes are met in another order. If it does not, write the names.",
                    f"{taken} first sample has {met[0]}. If that one is {names[0]!r}, write the "
                    "names instead.",
                )
            )
    elif len(order := met) != len(names):
        raise TableError(f"The CLS file names {listed(names)}, but its samples have {listed(met)}.")
    classes = dict(zip(order, names, strict=True))
    rows = [["sample", "class"], *([str(n), classes[code]] for n, code in enumerate(codes, 1))]
    grid = rectangle(enumerate(rows), [], Declared(exact=True, in_order=True))
    grid.warnings.extend(warnings)
    return grid
