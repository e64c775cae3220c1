"""Orange's headers: rows of types and roles under the names, or prefixes as in `cD#outcome`."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from smalln.tables.grid import DATES, Declared, Row, spelled

_TYPES = {"c": "C", "continuous": "C", "numeric": "C", "n": "C", "d": "D", "discrete": "D"}
_TYPES |= {"categorical": "D", "s": "S", "string": "S", "text": "S", "t": "T", "time": "T"}
_ROLES = {"c": "c", "class": "c", "m": "m", "meta": "m", "i": "i", "ignore": "i"}
_ROLES |= {"w": "w", "weight": "w"}
_PREFIXED = re.compile(r"([cmi][CDTS]?|[CDTS][cmi]?)#(.+)")
_ASIDE = {
    "c": "classes by the file's header",
    "m": "meta columns by the file's header",
    "i": "ignored by the file's header",
    "w": "weights, which are not used",
    "S": "free text by the file's header",
    "T": DATES,
}


def with_roles(rows: Iterator[Row], notes: list[str]) -> tuple[Iterator[Row], Declared]:
    """The rows under a plain header, and what Orange's header declared, if there is one."""
    top = list(islice(rows, 3))
    names, types, roles = (
        [spelled(cell).strip() for cell in cells] for _, cells in [*top, *[(0, [])] * 3][:3]
    )
    prefixed = [_PREFIXED.fullmatch(name) for name in names]
    marks = _marks(len(names), types, roles)
    if marks:
        body = rows
    elif any(match and "c" in match[1] for match in prefixed):
        marks = [match[1] if match else "" for match in prefixed]
        body = chain(top[1:], rows)
        names = [match[2] if match else name for match, name in zip(prefixed, names, strict=True)]
    else:
        return chain(top, rows), Declared()
    notes.append("The header gives the columns' types and roles, as Orange writes them.")
    reasons = (next((_ASIDE[mark] for mark in _ASIDE if mark in letters), "") for letters in marks)
    declared = Declared(
        exact=True,
        categorical=frozenset(place for place, letters in enumerate(marks) if "D" in letters),
        aside={place: reason for place, reason in enumerate(reasons) if reason},
        labels=tuple(place for place, letters in enumerate(marks) if "c" in letters),
    )
    padded = (
        (line, ["" if cell == "~" else cell for cell in cells] + [""] * (len(names) - len(cells)))
        for line, cells in body
    )
    return chain([(top[0][0], names)], padded), declared


def _marks(width: int, types: list[str], roles: list[str]) -> list[str]:
    """Each column's type and role as letters, or nothing if these are not such rows."""
    types, roles = ([*cells, *[""] * width][:width] for cells in (types, roles))
    # A type may be a list of the categories, and a role may have attributes such as time=20.
    kinds = [
        _TYPES.get(cell.lower(), "D" if " " in cell else ("?" if cell else "")) for cell in types
    ]
    words = [[w for w in re.split(r"(?<!\\) +", cell) if w and "=" not in w] for cell in roles]
    parts = ["".join(_ROLES.get(word.lower(), "?") for word in cell_words) for cell_words in words]
    marks = [kind + part for kind, part in zip(kinds, parts, strict=True)]
    typed = any(cell.lower() in _TYPES for cell in types) or (not any(types) and "class" in roles)
    return marks if typed and not all(parts) and "?" not in "".join(marks) else []
