"""An assessment's record as the plain values of its JSON, and back."""

import json
from collections.abc import Mapping
from dataclasses import asdict, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from smalln.assessment.record import Record
from smalln.migrations import upgraded

_field_types = cache(get_type_hints)


def plain(record: Any) -> dict[str, Any]:
    """Any result's dataclass, as its JSON holds it."""
    values: dict[str, Any] = json.loads(
        json.dumps({"format": 1, **asdict(record)}, allow_nan=False)
    )
    return values


def to_dict(record: Record) -> dict[str, Any]:
    values = plain(record)
    for classifier in values["classifiers"].values():
        for measure in classifier["measures"].values():
            if measure["forecast"] is None:
                del measure["measured"], measure["forecast"]
            if not measure["confounded"]:
                del measure["confounded"]
    return values


def from_dict(stored: Mapping[str, Any]) -> Record:
    """Of what this or any earlier version stored."""
    record: Record = typed(upgraded(dict(stored)), Record)
    return record


def typed(value: Any, kind: Any) -> Any:
    """A plain `value` as the `kind` that a field declares."""
    if value is None or kind is NoneType:
        return None
    container = get_origin(kind)
    parts = get_args(kind)
    if container is UnionType:  # each is of one kind or None, in that order
        return typed(value, parts[0])
    if container is tuple:
        return tuple(value)
    if container is list:
        return [typed(item, parts[0]) for item in value]
    if container is dict:
        return {key: typed(item, parts[1]) for key, item in value.items()}
    if isinstance(kind, type) and is_dataclass(kind):
        names = [field.name for field in fields(kind) if field.name in value]
        return kind(**{name: typed(value[name], _field_types(kind)[name]) for name in names})
    return value
