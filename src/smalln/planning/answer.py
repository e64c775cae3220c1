"""What each kind of plan finds."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

Point = dict[str, Any]  # `rows`, and what they buy


class Size(NamedTuple):
    """The rows that one criterion needs. If none do, `rows` is None and `why` says so.

    `std_error` is from the simulation, and is 0 for a formula.
    """

    aim: str
    rows: int | None
    std_error: float = 0
    simulated: bool = False
    why: str = ""


@dataclass(frozen=True)
class Answer:
    """`auc` and `error` are the best possible. `at` is what the plan's rows buy."""

    auc: float
    error: float
    sizes: dict[str, Size]
    binding: str | None
    curve: list[Point] = field(default_factory=list)
    at: list[Point] = field(default_factory=list)
    details: dict[str, Any] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def largest(sizes: dict[str, Size]) -> str | None:
    """The criterion that binds; None if one of them cannot be met."""
    if any(size.rows is None for size in sizes.values()):
        return None
    return max(sizes, key=lambda name: sizes[name].rows or 0)
