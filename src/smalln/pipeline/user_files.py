"""The data files that a config names, and the names under which they are published."""

from collections.abc import Callable
from pathlib import PurePath
from typing import Any

from smalln.assessment.options import FILES
from smalln.experiments import design

FILE_KEYS = ("path", *FILES)  # of a data set

Rename = Callable[[str, str], str]  # from a file's public name and its path


def with_files(config: dict[str, Any], rename: Rename) -> dict[str, Any]:
    """A copy in which every data file has a new path."""
    datasets = [
        each | {key: rename(_public(each, key), each[key]) for key in FILE_KEYS if key in each}
        for each in config.get("datasets", [])
    ]
    experiments = [
        each | {"population": _renamed(each["population"], f"experiments/{each['name']}", rename)}
        for each in config.get("experiments", [])
    ]
    return config | {"datasets": datasets, "experiments": experiments}


def input_files(config: dict[str, Any]) -> dict[str, str]:
    """Each data file's path, by its public name."""
    found: dict[str, str] = {}
    with_files(config, found.setdefault)
    return found


def _public(dataset: dict[str, Any], key: str) -> str:
    folder = f"data/{dataset['name']}" + (f"/{key}" if key != "path" else "")
    return f"{folder}/{PurePath(dataset[key]).name}"


def _renamed(value: Any, folder: str, rename: Rename, key: str = "") -> Any:
    if isinstance(value, list):
        return [_renamed(item, folder, rename, key) for item in value]
    if isinstance(value, dict) and not key:
        return {name: _renamed(item, folder, rename, name) for name, item in value.items()}
    if isinstance(value, str) and key in design.FILE_KEYS:
        return rename(f"{folder}/{PurePath(value).name}", value)
    return value
