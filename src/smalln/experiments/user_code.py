"""Classes and functions that a config names: in a package, or in a file of the study folder."""

import ast
import sys
from collections.abc import Iterator, Mapping
from importlib import import_module
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any

from smalln.errors import ExperimentError


def imported(path: str) -> Any:
    """`path` is module.name, module:name or file.py:name."""
    folder, module, name = _parts(path)
    sys.dont_write_bytecode = True  # an edit within one second would keep the old bytecode
    sys.path[:0] = [own for own in (str(folder.absolute()), str(Path.cwd())) if own not in sys.path]
    try:
        return getattr(import_module(module), name)
    except Exception as error:
        raise ExperimentError(f"{path} cannot be imported. {described(error)}") from None


def described(error: BaseException) -> str:
    """In one line, which names no folder."""
    message = str(error).strip().partition("\n")[0].replace(f"{Path.cwd()}/", "")
    return f"{type(error).__name__}: {message}"[:300]


def import_paths(spec: Any) -> Iterator[str]:
    if isinstance(spec, Mapping):
        yield from (spec[key] for key in ("class", "function") if isinstance(spec.get(key), str))
    for inner in spec.values() if isinstance(spec, Mapping) else spec if type(spec) is list else ():
        yield from import_paths(inner)


def sources(path: str) -> tuple[list[Path], list[str]]:
    """The files that it runs, and the installed packages that they import. Nothing is run."""
    folder, module, _ = _parts(path)
    files, packages, waiting = dict[Path, None](), set[str](), [module]
    while waiting:
        names = waiting.pop().split(".")
        if (root := _root(names[0], folder)) is None:
            packages.add(names[0])
            continue
        for depth in range(1, len(names) + 1):
            stem = root.joinpath(*names[:depth])
            for file, package in [(stem / "__init__.py", depth), (Path(f"{stem}.py"), depth - 1)]:
                if file.is_file() and file not in files:
                    files[file] = None
                    waiting += _imports(file, names[:package])
    return sorted(files), sorted(packages - sys.stdlib_module_names)


def _parts(path: str) -> tuple[Path, str, str]:
    module, _, name = path.rpartition(":" if ":" in path else ".")
    if module.endswith(".py"):
        return Path(module).parent, Path(module).stem, name
    return Path(), module or name, name


def _root(top: str, folder: Path) -> Path | None:
    """The folder that holds a module, unless an installer put it there."""
    for root in (folder, Path()):
        if (root / f"{top}.py").is_file() or (top and any((root / top).glob("*.py"))):
            return root
    found = (
        PathFinder.find_spec(top) if top not in {"", "smalln", *sys.stdlib_module_names} else None
    )
    if not found or not found.origin or "-packages" in found.origin:
        return None
    return Path(found.origin).parents[bool(found.submodule_search_locations)]


def _imports(file: Path, package: list[str]) -> Iterator[str]:
    try:
        nodes = ast.walk(ast.parse(file.read_bytes()))
    except SyntaxError, ValueError:  # the job that imports it will say so
        return
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            above = package[: len(package) + 1 - node.level] if node.level else []
            for alias in node.names:
                yield ".".join(filter(None, [*above, node.module, alias.name]))
