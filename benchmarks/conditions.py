"""The conditions in which accuracy.py tests `assess`."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from populations import Gaussians, RealTable

SIGNALS = {"noise": 0, "weak": 0.8, "middling": 1.5, "strong": 2.8}  # the classes' distance
_ALONE = {"classifiers": "regularised"}
_LEAST_ROWS = 10  # of a class


@dataclass(frozen=True)
class Design:
    """A population, and the subjects of each class in a pilot."""

    population: Gaussians | RealTable
    sizes: tuple[int, ...]


@dataclass(frozen=True)
class Condition:
    """Its pilots take the `designs` in turn, and are assessed with these `options`."""

    family: str
    name: str
    designs: tuple[Design, ...]
    options: dict[str, Any] = field(default_factory=_ALONE.copy)

    @property
    def title(self) -> str:
        return f"{self.family}: {self.name}"


def _gaussian(
    family: str, signal: str, sizes: tuple[int, ...], dim: int, note: str = "", **more: Any
) -> Condition:
    population = Gaussians(more.pop("distance", SIGNALS[signal]), dim, **more)
    rows = f"{len(sizes)} classes of {sizes[0]}" if len(sizes) > 2 else f"{sizes[0]} + {sizes[1]}"
    name = f"{signal}, {rows} by {dim}{note}"
    return Condition(family, name, (Design(population, sizes),))


def _with(condition: Condition, **options: Any) -> Condition:
    return replace(condition, options=condition.options | options)


def simulated() -> Iterator[Condition]:
    """For the regularised classifier."""
    for signal in SIGNALS:
        for dim in (10, 200):
            for size in (20, 50, 150):
                yield _gaussian("balanced", signal, (size, size), dim)
            for sizes in [(90, 10), (270, 30)]:
                yield _gaussian("1 to 9", signal, sizes, dim)
        yield _gaussian("balanced", signal, (30, 30), 30, ", correlated", correlation=0.8)
        yield _with(_gaussian("priors", signal, (30, 30), 20), priors={"1": 0.1})
        yield _with(_gaussian("threshold", signal, (40, 40), 10), sensitivity=0.9)
        yield _gaussian("groups", signal, (15, 15), 10, ", 3 rows each", visits=3)
        yield _gaussian("groups", signal, (10, 10), 200, ", 4 rows each", visits=4)
        yield _gaussian("groups", signal, (20, 20), 10, ", in pairs", paired=True)
        for sizes, dim in [((15,) * 3, 12), ((20,) * 5, 200), ((10,) * 10, 30)]:
            yield _gaussian("many classes", signal, sizes, dim)
    yield _gaussian("balanced", "noise", (18, 18), 15)
    yield _gaussian("balanced", "weak", (25, 25), 150)
    # A signal must be larger to be found among 500 features.
    for signal, distance in {"noise": 0, "weak": 1.2, "middling": 2, "strong": 3.5}.items():
        sparse = {"distance": distance, "informative": 10}
        for size in (25, 75):
            condition = _gaussian("select", signal, (size, size), 500, ", best 10", **sparse)
            yield _with(condition, select=10)
        condition = _gaussian("select", signal, (25, 25), 500, ", auto", **sparse)
        yield _with(condition, select="auto")


def _design(table: RealTable, rows: int) -> Design:
    """About so many rows in the table's own proportions; or, for many classes, a sixth each."""
    if len(table.sizes) > 2:
        sizes = np.full(len(table.sizes), rows // 6)
    else:
        sizes = np.maximum(np.round(rows * table.sizes / table.sizes.sum()), _LEAST_ROWS)
    return Design(table, tuple(sizes.astype(int).tolist()))


def _designs(table: RealTable) -> list[Design]:
    """A larger pilot takes at most a quarter of a class, or the rest would be a poor test of it."""
    small, large = _design(table, 60), _design(table, 180)
    if not table.allows(np.array(small.sizes)):
        return []
    return [small, large] if (4 * np.array(large.sizes) <= table.sizes).all() else [small]


def _kind(table: RealTable) -> str:
    return "two classes" if len(table.sizes) == 2 else "many classes"


def real(tables: list[RealTable]) -> Iterator[Condition]:
    """For the regularised classifier."""
    for table in tables:
        for design in _designs(table):
            name = f"{table.name}, {sum(design.sizes)} rows"
            yield Condition(f"real, {_kind(table)}", name, (design,))


def simulated_with_a_choice() -> Iterator[Condition]:
    """For the default classifiers, among which is the forest."""
    for condition in [
        _gaussian("menu", "noise", (18, 18), 15),
        _gaussian("menu", "weak", (25, 25), 150),
        _gaussian("menu", "middling", (30, 30), 20),
        _gaussian("menu", "strong", (20, 20), 10),
        _gaussian("menu", "noise", (90, 10), 30),
        _gaussian("menu", "middling", (90, 10), 10),
        _gaussian("menu", "weak", (15, 15), 10, ", 3 rows each", visits=3),
        _gaussian("menu", "weak", (15,) * 3, 12),
    ]:
        yield replace(condition, options={})


def real_with_a_choice(tables: list[RealTable]) -> Iterator[Condition]:
    """For the default classifiers. The pilots of a condition take the tables in turn."""
    for kind in ("two classes", "many classes"):
        by_table = [_designs(table) for table in tables if _kind(table) == kind]
        for place, size in enumerate(["small", "larger"]):
            designs = tuple(each[place] for each in by_table if len(each) > place)
            if designs:
                yield Condition("menu", f"real, {kind}, {size} pilots", designs, options={})
