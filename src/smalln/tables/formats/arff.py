"""Weka's ARFF, plain or sparse."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from smalln.errors import TableError
from smalln.tables.formats.text import lines_of, rows_of
from smalln.tables.grid import Declared, Grid, Row, rectangle
from smalln.tables.limits import check_size

_TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[{}]|%.*|[^\s,{}%]+""")
_NOT_PLAIN = re.compile(r"""['"%{]""")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}


class _Attribute(NamedTuple):
    """`kind` is "{" for categories, and `zero` is the value that a sparse row leaves out."""

    name: str
    kind: str
    zero: str


def begins(text: str) -> bool:
    return next(_statements(text), (0, ""))[1].lower().startswith("@relation")


def read(text: str) -> Grid:
    lines = _statements(text)
    warnings = list[str]()
    attributes = _attributes(lines)
    data = list(lines)
    check_size(len(data), len(attributes))
    declared = Declared(
        exact=True,
        decimal=".",
        categorical=frozenset(
            place for place, attribute in enumerate(attributes) if attribute.kind == "{"
        ),
        aside={
            place: "dates" for place, attribute in enumerate(attributes) if attribute.kind == "date"
        },
    )
    header: Row = (0, [each.name for each in attributes])
    rows = ((number, _cells(line, number, attributes, warnings)) for number, line in data)
    grid = rectangle(chain([header], rows), ["The file is ARFF."], declared)
    grid.warnings.extend(warnings[:1])
    return grid


def _statements(text: str) -> Iterator[tuple[int, str]]:
    lines = enumerate(map(str.strip, lines_of(text)), 1)
    return ((number, line) for number, line in lines if line and line[0] != "%")


def _tokens(line: str) -> list[str]:
    return [token for token in _TOKEN.findall(line) if token[0] != "%"]


def _unquoted(token: str) -> str:
    if len(token) < 2 or token[0] not in "'\"" or token[0] != token[-1]:
        return token
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), token[1:-1])


def _attributes(lines: Iterator[tuple[int, str]]) -> list[_Attribute]:
    """Takes the lines up to @data. A declaration may run over several."""
    declarations: list[list[str]] = []
    for _, line in lines:
        tokens = _tokens(line)
        if tokens and tokens[0].lower() == "@data":
            break
        if line[0] == "@":
            declarations.append([])
        declarations[-1] += tokens
    else:
        raise TableError("The file is ARFF, but has no line @data.")
    attributes = []
    for word, *rest in declarations:
        if word.lower() == "@attribute":
            name, kind, first = map(_unquoted, [*rest, "", "", ""][:3])
            kind = kind.lower()
            if kind == "relational":
                raise TableError(f"The attribute {name!r} is relational: its cells hold tables.")
            zero = {"{": first, "string": "", "date": ""}.get(kind, "0")
            attributes.append(_Attribute(name, kind, zero))
    return attributes


def _cells(line: str, number: int, attributes: list[_Attribute], warnings: list[str]) -> list[str]:
    if not _NOT_PLAIN.search(line) and len(cells := line.split(",")) == len(attributes):
        return cells
    tokens = _tokens(line)
    if len(tokens) > 3 and tokens[-3] == "{" and tokens[-1] == "}":
        del tokens[-3:]
        warnings[:] = ["The file gives its rows weights. They are not used: every row counts once."]
    if tokens[:1] == ["{"]:
        return _expanded(tokens, number, attributes)
    if len(tokens) == len(attributes):
        return list(map(_unquoted, tokens))
    # Not valid ARFF, but often met: spaces or per cent signs in values without quotes.
    quote = max("'\"", key=line.count)
    [(_, loose)] = rows_of([line], ",", number, quotechar=quote, escapechar="\\")
    if len(loose) != len(attributes):
        raise TableError(
            f"Line {number} does not have a cell for each of the {len(attributes)} attributes."
        )
    return list(map(str, loose))


def _expanded(tokens: list[str], number: int, attributes: list[_Attribute]) -> list[str]:
    cells = [each.zero for each in attributes]
    places = tokens[1:-1:2]
    values = tokens[2:-1:2]
    known = all(place.isdecimal() and int(place) < len(cells) for place in places)
    if not known or tokens[-1] != "}" or len(places) != len(values):
        raise TableError(
            f"Line {number} is no sparse row: it needs pairs of a position, from 0 to "
            f"{len(cells) - 1}, and a value, between braces."
        )
    for place, value in zip(places, values, strict=True):
        cells[int(place)] = _unquoted(value)
    return cells
