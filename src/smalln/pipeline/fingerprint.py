"""A digest of all the code that a module's results can depend on.

It follows the module's imports within smalln without running any. Comments, docstrings and layout
do not count. A module that reads files of the package lists their patterns in `RESOURCES`.
"""

import ast
import hashlib
import json
import sys
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from smalln.digests import compute_file_digest
from smalln.kernels._build import DIGESTS

_PACKAGE = Path(__file__).parents[1]
_ALWAYS = ("numpy", "pandas", "scikit-learn", "scipy")
_IF_IMPORTED = {n: n for n in ("jinja2", "latex2mathml", "matplotlib", "pyarrow", "pyreadstat")}
_IF_IMPORTED |= {"rdata": "rdata", "somadata": "somadata", "tabulate": "tabulate"}
_IF_IMPORTED |= {"xlsxwriter": "xlsxwriter"}
_IF_IMPORTED |= {"bs4": "beautifulsoup4", "python_calamine": "python-calamine"}
_PARSED = Path(".snakemake/smalln-code")


class _Module(NamedTuple):
    digest: str
    imports: frozenset[str]


@cache
def fingerprint(*modules: str | Path, package: Path = _PACKAGE) -> str:
    """A module is a name, or the path of a script."""
    digests = {name: _version(name) for name in _ALWAYS}
    waiting = list(modules)
    while waiting:
        name = waiting.pop()
        if isinstance(name, Path):
            digests[name.name], imports = _read(name, package)
            waiting += imports
            continue
        top = name.partition(".")[0]
        if name in DIGESTS:  # of what was compiled, which may not be what is on disk now
            digests[name] = DIGESTS[name]
        elif top in _IF_IMPORTED:
            digests[top] = _version(_IF_IMPORTED[top])
        elif top == "smalln" and name not in digests and name != "smalln.kernels._build":
            digests[name], imports = _read(name, package)
            waiting += imports
    return hashlib.sha256(repr(sorted(digests.items())).encode()).hexdigest()


def checksum_of(path: str) -> str:
    """Empty for a file that cannot be read: the job that needs it will say so."""
    try:
        return compute_file_digest(Path(path))
    except OSError:
        return ""


_version = cache(version)


@cache
def _source(name: str, package: Path) -> Path | None:
    stem = package.joinpath(*name.split(".")[1:])
    return next(
        (path for path in (stem / "__init__.py", stem.with_suffix(".py")) if path.is_file()), None
    )


@cache
def _read(name: str | Path, package: Path) -> _Module:
    path = name if isinstance(name, Path) else _source(name, package)
    if path is None:
        raise ModuleNotFoundError(f"{name} has no source to fingerprint; reinstall smalln.")
    code, names, patterns = _parsed(path.read_bytes())
    imports = set[str]()
    for parent, child in names:
        whole = f"{parent}.{child}"
        is_module = child and parent.startswith("smalln") and _source(whole, package)
        imports.add(whole if is_module or whole in DIGESTS else parent)
    resources = sorted(file for pattern in patterns for file in package.glob(pattern))
    content = repr([code, *map(compute_file_digest, resources)])
    return _Module(hashlib.sha256(content.encode()).hexdigest(), frozenset(imports))


def _parsed(source: bytes) -> Any:
    """A digest of the code, its imports and its resources. Parsing would slow every run's start."""
    key = hashlib.sha256(source + sys.version.encode() + _own_source()).hexdigest()
    with suppress(OSError, ValueError):
        return json.loads((_PARSED / key).read_bytes())
    tree = ast.parse(source)
    imports = []
    patterns = ()
    for node in ast.walk(tree):
        match node:
            case ast.Import(names=names):
                imports += [(alias.name, "") for alias in names]
            case ast.ImportFrom(module=str(parent), names=names):
                imports += [(parent, alias.name) for alias in names]
            case ast.Assign(targets=[ast.Name(id="RESOURCES")], value=value):
                patterns = ast.literal_eval(value)
            case ast.Expr(value=ast.Constant(value=str()) as docstring):
                docstring.value = ""
    found = hashlib.sha256(ast.unparse(tree).encode()).hexdigest(), imports, patterns
    with suppress(OSError):
        _PARSED.mkdir(exist_ok=True)  # only in a folder that a run has made
        (_PARSED / key).write_text(json.dumps(found))
    return found


@cache
def _own_source() -> bytes:
    return Path(__file__).read_bytes()
