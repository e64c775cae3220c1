"""When a target is reached, as data. A page that shows it does not depend on the model."""

from dataclasses import dataclass

from smalln.records import Part


@dataclass(frozen=True, eq=False)
class Chance(Part):
    rows: int
    chance: float


@dataclass(frozen=True, eq=False)
class Reach(Part):
    """A size that is beyond the `farthest` is None.

    `rows` runs from a chance of one in four to one of three in four, and `even` has an even chance.
    Each is the least with its chance, among the sizes of two digits and those in `chances`.
    """

    reachable: bool
    rows: list[int | None]
    even: int | None
    farthest: int
    chances: list[Chance]
