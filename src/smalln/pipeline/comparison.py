"""Whether two runs gave the same numbers."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO, Any

from smalln.pipeline.files import read_csv
from smalln.pipeline.layout import CLAIMS

_SMALL = 1e-3  # below this size, the tolerance stops shrinking with the number
_UNCOMPARED = ("version",)


@dataclass
class Comparison:
    """Numbers may differ by `tolerance` of their size. Texts must be equal.

    `differences` are by file. Unless it is `strict`, what a later version adds does not count.
    """

    tolerance: float
    strict: bool = True
    numbers: int = 0
    identical: int = 0
    largest: float = 0
    differences: dict[str, list[str]] = field(default_factory=dict)

    def add(self, name: str, stored: IO[bytes], recomputed: IO[bytes]) -> None:
        try:
            old = dict(_values(name, stored, self.strict))
        except ValueError, TypeError:
            self.differs(name, " cannot be read")
            return
        new = dict(_values(name, recomputed, self.strict))
        for place in {**old, **new} if self.strict or not old else old:
            value = old.get(place, "nothing")
            again = new.get(place, "nothing")
            if not self._agree(value, again):
                self.differs(name, f", {place}: {value!r} is now {again!r}")

    def differs(self, name: str, how: str) -> None:
        self.differences.setdefault(name, []).append(name + how)

    def _agree(self, old: Any, new: Any) -> bool:
        if not all(isinstance(value, int | float) for value in (old, new)):
            return bool(old == new)
        self.numbers += 1
        self.identical += old == new
        gap = 0 if old == new else abs(old - new) / max(min(abs(old), abs(new)), _SMALL)
        self.largest = max(self.largest, gap)
        return bool(gap <= self.tolerance)


def _values(name: str, file: IO[bytes], strict: bool) -> Iterator[tuple[str, Any]]:
    if name.endswith(".json"):
        yield from _leaves("", json.load(file))
        return
    table = read_csv(file)
    if name == CLAIMS and not strict:  # a later version may add rows, and reword its judgements
        for claim in table.to_dict("records"):
            place = f"{claim['item']}, {claim['quantity']}, {claim['params']}"
            yield from ((f"{place}, {key}", claim[key]) for key in ("computed", "std_error"))
        return
    yield "rows", str(len(table))
    yield from ((f"column {column!s}", "present") for column in table)
    for column in table:
        for row, value in enumerate(table[column].tolist(), 1):
            yield f"row {row}, {column!s}", value if value == value else None


def _leaves(place: str, value: Any) -> Iterator[tuple[str, Any]]:
    if not isinstance(value, dict | list):
        yield place, value
        return
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        if key not in _UNCOMPARED:
            yield from _leaves(f"{place}/{key}", item)
