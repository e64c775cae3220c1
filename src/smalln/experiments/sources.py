"""From an experiment's `population` to something that gives samples."""

import inspect
from collections.abc import Callable
from difflib import get_close_matches
from functools import partial
from typing import Any

import numpy as np

from smalln import populations
from smalln.arrays import Floats
from smalln.errors import ExperimentError
from smalln.experiments.design import Size, Spec, class_count, data_files, is_table
from smalln.experiments.logistic import Logistic
from smalln.experiments.user_code import described, imported
from smalln.populations.finite import FiniteSource
from smalln.populations.source import Source
from smalln.populations.structured import gaussian
from smalln.priors import class_priors
from smalln.resampling.sample import sample_of
from smalln.tables.matrix import read_matrix
from smalln.tables.table import Table

MODELS: dict[str, Callable[..., Source]] = {
    name: getattr(populations, name) for name in populations.__all__ if name != "Population"
} | {"gaussian": gaussian, "logistic": Logistic}
_LEAST_TESTED = 5  # rows of each class


def source_of(spec: Spec, table: Table | None) -> Source:
    """`table` is what was read, if the population is one."""
    try:
        if table is not None and is_table(spec):
            return _of_table(table, spec.get("priors"))
        return _of_model(spec) if "model" in spec else _of_code(spec)
    except (ValueError, TypeError) as error:
        raise ExperimentError(f"population: {error}") from None


def sizes_of(source: Source, n_per_class: Size, sampling: str) -> tuple[int, ...]:
    """In proportion to the priors, the classes have `n_per_class` rows on average."""
    count = len(source._priors)
    if isinstance(n_per_class, list) and len(n_per_class) != count:
        raise ExperimentError(f"n_per_class: {n_per_class} is not for {count} classes.")
    sizes = np.full(count, n_per_class)
    if sampling == "proportional" and isinstance(n_per_class, int):
        sizes = np.diff(np.round(np.cumsum([0, *source._priors]) * sizes.sum())).astype(int)
    if sizes.min() < 1:
        raise ExperimentError(f"n_per_class: with {n_per_class}, the rarest class gets no row.")
    for rows, size in zip(source._rows, sizes, strict=True) if type(source) is FiniteSource else ():
        if len(rows) < size + _LEAST_TESTED:
            raise ExperimentError(
                f"n_per_class: {n_per_class} leaves too few of a class's {len(rows)} rows to test "
                f"on; at least {_LEAST_TESTED} are needed."
            )
    return tuple(sizes.tolist())


def _of_table(table: Table, priors: Any) -> Source:
    """The positive class is the last."""
    if table.groups.max() + 1 < len(table.groups):
        raise ValueError(
            "The table has several rows for a subject, but an experiment draws single rows, so its "
            "errors would be too low. Give one row for each subject, or set `group` to none."
        )
    whole = sample_of(table, priors)
    order = sorted(range(len(whole.names)), key=lambda label: label == whole.positive)
    return FiniteSource(whole.X, [np.flatnonzero(whole.y == k) for k in order], whole.priors[order])


def _of_model(spec: Spec) -> Source:
    settings = spec | {key: read_matrix(path) for key, path in data_files(spec).items()}
    name = str(settings.pop("model"))
    if name not in MODELS:
        close = get_close_matches(name.lower(), MODELS, n=1)
        hint = f" Did you mean {close[0]!r}?" if close else ""
        raise ValueError(f"`model` must be one of {', '.join(MODELS)}; got {name!r}.{hint}")
    known = dict(inspect.signature(MODELS[name]).parameters)
    if name == "gaussian":
        settings["priors"] = _priors(spec)
        settings = {key: v for key, v in settings.items() if key not in ("prior", "classes")}
    takes = ", ".join([*known, *["prior", "classes"] * (name == "gaussian")]) or "none"
    if unknown := [key for key in settings if key not in known]:
        raise ValueError(f"{name} has no setting {unknown[0]!r}; it takes {takes}.")
    if absent := [k for k, own in known.items() if own.default is own.empty and k not in settings]:
        raise ValueError(f"{name} needs `{absent[0]}`; it takes {takes}.")
    return MODELS[name](**settings)


def _priors(spec: Spec) -> Floats:
    """`prior` is that of the first class, and the others share the rest."""
    count, given = class_count(spec), spec.get("priors", "equal")
    if "prior" in spec:
        if "priors" in spec or not 0 < spec["prior"] < 1:
            raise ValueError("Give either `priors`, or a `prior` between 0 and 1.")
        given = [spec["prior"], *[(1 - spec["prior"]) / (count - 1)] * (count - 1)]
    return class_priors(given, np.arange(count), np.full(count, 1 / count))


def _of_code(spec: Spec) -> Source:
    path = spec.get("class") or spec["function"]
    code, settings = imported(path), spec.get("params", {})
    if unknown := spec.keys() - {"class", "function", "params", "classes", "prior", "priors"}:
        raise ValueError(f"{min(unknown)!r} is no key of it; settings of {path} go under `params`.")
    try:
        if not inspect.isclass(code) and "rng" in inspect.signature(code).parameters:
            return _Drawn(partial(code, **settings), _priors(spec), path)
        made = code(**settings)
        if isinstance(made, Source):
            return made
        own = {"priors": list(made.priors)} if hasattr(made, "priors") else {}
        return _Drawn(made.draw, _priors(spec if "prior" in spec else own | spec), path)
    except ExperimentError:
        raise
    except Exception as error:
        raise ValueError(
            f"{path} must be a function of (label, size, rng), or give an object with such a "
            f"method `draw`, or one of smalln.populations. {described(error)}"
        ) from None


class _Drawn(Source):
    def __init__(self, draw: Callable[..., Any], priors: Floats, path: str) -> None:
        self._function, self._probabilities, self._path, self.dim = draw, priors, path, 0
        self.dim = self._draw(0, 2, np.random.default_rng(0)).shape[1]

    @property
    def _priors(self) -> Floats:
        return self._probabilities

    def _draw(self, label: int, size: int, rng: np.random.Generator) -> Floats:
        try:
            rows = np.asarray(self._function(label, size, rng), dtype=float)
        except Exception as error:
            raise ExperimentError(f"{self._path} cannot draw rows. {described(error)}") from None
        if rows.ndim != 2 or rows.shape != (size, self.dim or rows.shape[1]):
            raise ExperimentError(
                f"{self._path} must give an array of {size} rows by the features, but gave one of "
                f"shape {rows.shape}."
            )
        return rows
