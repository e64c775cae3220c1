"""The base of a result's parts, which can be read as their JSON objects can."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, eq=False)
class Part(Mapping[str, Any]):
    """Each field is an attribute and a key, so one line of code reads a result and its JSON.

    A subclass leaves `eq` off, and so compares as a mapping does.
    """

    def __getitem__(self, key: str) -> Any:
        return vars(self)[key]

    def __iter__(self) -> Iterator[str]:
        return iter(vars(self))

    def __len__(self) -> int:
        return len(vars(self))
