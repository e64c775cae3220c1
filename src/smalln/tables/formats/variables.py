"""The variables of a statistics program, with what it declares of them, as a grid."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

from smalln.remarks import Remark
from smalln.tables.grid import DATES, Cell, Declared, Grid, Row, rectangle, spelled
from smalln.tables.sheet import key
from smalln.tables.table import first_of, listed

_NO_ANSWER = re.compile(
    r"(?i)unknown|missing|refused|no (answer|response|data)|(do not|don.t) know|dk|n/?a"
    r"|not (known|applicable|available|asked|answered|measured|recorded|done)"
)


@dataclass(frozen=True)
class Variable:
    """`labels` are the words for its codes."""

    name: str
    cells: list[Cell]
    labels: Mapping[Cell, str] = field(default_factory=dict)
    is_ordinal: bool = False
    is_date: bool = False


def grid_of(variables: Sequence[Variable], note: str, missing: Sequence[str]) -> Grid:
    """A variable whose every value has a label is one of categories. `missing` may name codes."""
    absent = set(map(key, missing))
    columns = list[list[Cell]]()
    categorical = set()
    orders = {}
    partly = {}
    for place, variable in enumerate(variables):
        labels = variable.labels
        met = _answers(variable, absent)
        if met and met <= labels.keys():
            words = _distinct({code: labels[code] for code in met})
            columns.append([words.get(cell, "") for cell in variable.cells])
            categorical.add(place)
            if variable.is_ordinal and all(isinstance(code, float) for code in labels):
                orders[place] = _order({**labels, **words})
        elif labels:
            columns.append([cell if cell in met else "" for cell in variable.cells])
            codes = [f"{spelled(code)} = {label}" for code, label in labels.items() if code in met]
            if codes and not variable.is_ordinal:
                partly[variable.name] = f"{variable.name!r} ({listed(codes, 3)})"
        else:
            columns.append(variable.cells)
    header: Row = (0, [variable.name for variable in variables])
    rows = chain([header], enumerate(zip(*columns, strict=True), 1))
    dates = {place: DATES for place, variable in enumerate(variables) if variable.is_date}
    declared = Declared(
        exact=True, unit="row", categorical=frozenset(categorical), orders=orders, aside=dates
    )
    grid = rectangle(rows, [note], declared)
    if partly:
        doubt = (
            "Only some values have labels in {}, so the codes were used. If a code means no "
            "answer, name it with `missing`; if a feature's codes are nominal, make it categorical."
        )
        private = first_of(list(partly.values()), 5)
        grid.warnings.append(Remark(doubt.format(listed(partly, 5)), doubt.format(private)))
    return grid


def _answers(variable: Variable, absent: set[str | float]) -> set[Cell]:
    """The values of a labelled variable that occur, and do not mean a missing cell."""
    labels = variable.labels
    if not labels:
        return set()
    met = {cell for cell in set(variable.cells) - {""} if key(spelled(cell)) not in absent}
    met -= {code for code, label in labels.items() if key(label) in absent}
    if not met <= labels.keys():  # among amounts, a label often marks what is no amount
        met -= {code for code, label in labels.items() if _NO_ANSWER.fullmatch(label.strip())}
    return met


def _order(labels: Mapping[Cell, str]) -> dict[str, float | None]:
    """Each answer's code. One such as "don't know" has no place on the scale."""
    return {
        label: None if _NO_ANSWER.fullmatch(label.strip()) else float(code)
        for code, label in labels.items()
    }


def _distinct(labels: dict[Cell, str]) -> dict[Cell, str]:
    """Two codes stay two categories, though their labels are alike."""
    counts = Counter(map(key, labels.values()))
    return {
        code: label if label.strip() and counts[key(label)] == 1 else f"{label} ({spelled(code)})"
        for code, label in labels.items()
    }
