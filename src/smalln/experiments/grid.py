"""Settings in which a list is an axis, and their combinations. It imports nothing heavy."""

import hashlib
import json
from collections.abc import Mapping
from itertools import product
from math import prod
from typing import Any, NamedTuple

_GRIDS = ("param_grid", "param_distributions")  # scikit-learn takes a list of them as one


class Variant(NamedTuple):
    """`spec` has one value on every axis, and `axes` are those values by their names."""

    spec: Any
    axes: dict[str, Any]


def grid(**axes: Any) -> list[dict[str, Any]]:
    """A cell for every combination of the axes' values; an axis may be a single value."""
    values = [v if isinstance(v, list | range) else [v] for v in axes.values()]
    return [dict(zip(axes, cell, strict=True)) for cell in product(*values)]


def variants(value: Any, depths: Mapping[str, int], name: str = "") -> list[Variant]:
    """`depths` says of some keys how deep their lists of numbers are when they are one value."""
    parts = _parts(value, name)
    if parts is not None:
        choices = [variants(own, depths, inner) for inner, own in parts]
        return [_joined(value, chosen) for chosen in product(*choices)]
    if isinstance(value, Mapping):
        return [Variant({key: _unwrapped(own) for key, own in value.items()}, {})]
    if not _is_axis(value, name, depths):
        return [Variant(value, {})]
    found = []
    for item in value:
        inner = variants(item, depths, name) if isinstance(item, Mapping) else [Variant(item, {})]
        found += [Variant(own.spec, {name: own.spec}) for own in inner]
    return found


def variant_count(value: Any, depths: Mapping[str, int], name: str = "") -> int:
    """Without making them, which a vast grid would not allow."""
    parts = _parts(value, name)
    if parts is not None:
        return prod(variant_count(own, depths, inner) for inner, own in parts)
    if not _is_axis(value, name, depths):
        return 1
    return sum(variant_count(v, depths, name) if isinstance(v, Mapping) else 1 for v in value)


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]


class _Params(dict[str, Any]):
    """The arguments of a constructor, each of which may be an axis."""


def _parts(value: Any, name: str) -> list[tuple[str, Any]] | None:
    """Those that vary independently, with their names. A plain mapping is one argument."""
    if isinstance(value, _Params) or _is_object(value) or (isinstance(value, Mapping) and not name):
        return [
            (name, _Params(own)) if key == "params" else (f"{name}.{key}".lstrip("."), own)
            for key, own in value.items()
        ]
    if name == "before" and isinstance(value, list):
        return [(f"step{place}", step) for place, step in enumerate(value, 1)]
    if isinstance(value, list) and value and all(map(_is_named_step, value)):
        return [(step[0], step) for step in value]
    if _is_named_step(value) and value[0] == name:
        return [(name, value[0]), (name, value[1])]
    return None


def _joined(value: Any, parts: tuple[Variant, ...]) -> Variant:
    specs = [part.spec for part in parts]
    axes = {axis: own for part in parts for axis, own in part.axes.items()}
    return Variant(specs if isinstance(value, list) else dict(zip(value, specs, strict=True)), axes)


def _is_object(value: Any) -> bool:
    return isinstance(value, Mapping) and ("class" in value or "function" in value)


def _is_named_step(value: Any) -> bool:
    """As a Pipeline has them."""
    is_pair = isinstance(value, list) and len(value) == 2
    return is_pair and isinstance(value[0], str) and _is_object(value[1])


def _unwrapped(value: Any) -> Any:
    """Anywhere, a list that holds just one list stands for that."""
    is_wrapped = isinstance(value, list) and len(value) == 1 and isinstance(value[0], list)
    return value[0] if is_wrapped else value


def _is_axis(value: Any, name: str, depths: Mapping[str, int]) -> bool:
    """A negative depth is that of a key whose lists are never axes."""
    depth = -1 if name.rpartition(".")[2] in _GRIDS else depths.get(name, 0)
    if not isinstance(value, list) or depth < 0:
        return False
    for _ in range(depth):
        if not value or not isinstance(value := value[0], list):
            return isinstance(value, str)
    return True
