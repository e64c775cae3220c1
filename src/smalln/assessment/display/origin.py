"""Where an assessment's table came from, and the command that makes the assessment again."""

import shlex
from collections.abc import Iterator, Mapping
from os import PathLike
from pathlib import PurePath
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from smalln.alignment import is_default_index
from smalln.assessment.options import FILES, OPTIONS
from smalln.options import Kind, items_of
from smalln.tables.options import READING


class Origin(NamedTuple):
    """`table` is a file's name, or empty. `command` is for a shell, or else for Python."""

    table: str
    command: str
    shell: bool


def origin_of(source: Any, options: Mapping[str, Any], command: str = "assess") -> Origin:
    """`options` are the keywords of the `command` that were given, `y` among them."""
    path = PurePath(source).name if isinstance(source, str | PathLike) else ""
    options = {name: _without_folder(name, value) for name, value in options.items()}
    if path:
        try:
            flags = [flag for pair in sorted(options.items()) for flag in _flags(*pair)]
        except TypeError:
            pass
        else:
            words = ["smalln", command, ("./" if path.startswith("-") else "") + path, *flags]
            return Origin(path, shlex.join(words), shell=True)
    given = [f"{name}={_literal(name, value)}" for name, value in options.items() if name != "y"]
    arguments = [repr(path) if path else "X", *(["y"] if "y" in options else []), *given]
    return Origin(path, f"smalln.{command}({', '.join(arguments)})", shell=False)


def origin_of_example(options: Mapping[str, Any]) -> Origin:
    command = origin_of("example", options).command.replace("example", "--example", 1)
    return Origin("the Wisconsin example", command, shell=True)


def _without_folder(name: str, value: Any) -> Any:
    """A folder may name its owner, so a file goes by its name alone."""
    is_path = isinstance(value, PathLike) or (name in FILES and isinstance(value, str))
    return PurePath(value).name if is_path else value


def _flags(name: str, value: Any) -> Iterator[str]:
    """Raises TypeError for what only Python can pass."""
    flag = "--" + name.replace("_", "-")
    kind = OPTIONS[name].kind if name in OPTIONS else Kind.TEXT  # or an output of the command
    if kind in (Kind.FLAG, Kind.SWITCH):
        if value:
            yield flag
        elif kind is Kind.SWITCH:
            yield flag.replace("--", "--no-", 1)
        return
    is_data = kind in (Kind.FILE, Kind.SHARES) and not isinstance(value, str | Mapping)
    if kind is Kind.PYTHON or is_data:
        raise TypeError(name)

    if isinstance(value, Mapping):
        parts = [f"{label}={share}" for label, share in value.items()]
    else:
        parts = list(map(str, items_of(value)))
    # The command would part a name at its comma. A text of counts or classifiers is to be parted.
    is_parted = isinstance(value, str) and name not in READING
    if kind in (Kind.LIST, Kind.SHARES) and not is_parted and any("," in part for part in parts):
        raise TypeError(name)
    for text in parts if kind is Kind.WORDS or not parts else [",".join(parts)]:
        yield from [f"{flag}={text}"] if text.startswith("-") else [flag, text]


def _literal(name: str, value: Any) -> str:
    """Data stand under their keyword's name, so that none of them gets into a page."""
    is_data = name in ("groups", "predict", "predict_labels", "by", "site", "batch")
    if is_data and not isinstance(value, str | int):
        return name
    if name == "estimators":
        return name
    if isinstance(value, pd.Series):
        return repr(value.tolist() if is_default_index(value.index) else value.to_dict())
    return repr(value.tolist() if isinstance(value, np.ndarray | np.generic | pd.Index) else value)
