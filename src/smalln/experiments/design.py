"""An entry of `experiments:` as its cells. It imports nothing heavy."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath
from typing import Any, NamedTuple

from smalln.experiments.grid import Variant, digest, variant_count, variants
from smalln.experiments.ways import KINDS, LABELINGS, Way, named, with_defaults
from smalln.options import Kind
from smalln.tables.options import READING

Spec = dict[str, Any]
Size = int | list[int]  # the rows of every class, or of each

DEFAULTS: Spec = {"sampling": "equal", "test_size": 1000, "threshold": None, "level": 0.9}
FILE_KEYS = ("path", "labels", "covariance", "covariance2")  # of a population, where they are text
_DEPTHS = {"priors": 1, "mean1": 1, "mean2": 1, "probabilities": 2}
_DEPTHS |= dict.fromkeys(["covariance", "covariance2"], 2)
_LISTS = [name for name, option in READING.items() if option.kind in (Kind.LIST, Kind.WORDS)]
_RESULT_COLUMNS = (
    "classifier n_per_class measure mean std_error sd replicate replicates failed failure method "
    "true formula exact bayes estimate bias rmse coverage width reference format q05 q25 median "
    "q75 q95 best rival lead clear compared candidates low high"
)
RESERVED = _RESULT_COLUMNS.split()
_REPLICATES = {"quick": 50, "standard": 500, "publication": 5000}
_LARGE = 1_000_000  # numbers in a training set, from which it is not built if that can be helped
_BLOCK_FITS, _LARGEST_BLOCK = 10_000, 500


class Cell(NamedTuple):
    """`columns` are its values in the result files."""

    population: Spec
    classifier: Spec
    n_per_class: Size
    columns: dict[str, Any]

    @property
    def name(self) -> str:
        """That of its files. It depends on no other cell."""
        words = re.sub(r"[^A-Za-z0-9]+", "_", self.classifier["name"])[:30]
        size = "_".join(map(str, as_list(self.n_per_class)))
        return f"{words}-{size}-{digest([identity(self.population), self.classifier])}"


@dataclass(frozen=True, eq=False)
class Design:
    entry: Spec
    precision: str = "standard"

    def __getitem__(self, key: str) -> Any:
        return self.entry.get(key, DEFAULTS.get(key))

    @property
    def sizes(self) -> list[Size]:
        return as_list(self.entry["n_per_class"])

    @property
    def measures(self) -> list[Spec]:
        return list(map(named, as_list(self.entry.get("measures", "error"))))

    @cached_property
    def ways(self) -> list[Way]:
        taken = {*self.population_columns, *self.classifier_columns}
        return [
            Way(spec, {"estimate": spec["name"]} | _named(axes, "estimate_", taken))
            for own in self.entry.get("estimates", [])
            for spec, axes in variants(with_defaults(own, self.entry), {})
        ]

    @property
    def replicates(self) -> int:
        given = self.entry.get("replicates", _REPLICATES)
        return int(given[self.precision] if isinstance(given, Mapping) else given)

    @property
    def cell_count(self) -> int:
        populations = sum(variant_count(own, _depths(own)) for own in self._populations)
        classifiers = sum(variant_count(own, {}) for own in self._classifiers)
        return populations * classifiers * len(self.sizes)

    @cached_property
    def populations(self) -> list[Variant]:
        """Here `axes` has every setting, so that populations of different models are told apart."""
        specs = [each.spec for own in self._populations for each in variants(own, _depths(own))]
        return [Variant(spec, _named(_flat(identity(spec)), "population_")) for spec in specs]

    @cached_property
    def classifiers(self) -> list[Variant]:
        taken = {name for each in self.populations for name in each.axes}
        return [
            Variant(spec, {"classifier": spec["name"]} | _named(axes, "classifier_", taken))
            for own in self._classifiers
            for spec, axes in variants(own, {})
        ]

    @cached_property
    def cells(self) -> list[Cell]:
        return [
            Cell(population, classifier, size, first | second | {"n_per_class": _shown(size)})
            for population, first in self.populations
            for classifier, second in self.classifiers
            for size in self.sizes
        ]

    @property
    def population_columns(self) -> list[str]:
        return list(dict.fromkeys(name for each in self.populations for name in each.axes))

    @property
    def classifier_columns(self) -> list[str]:
        return list(dict.fromkeys(name for each in self.classifiers for name in each.axes))

    @property
    def estimate_columns(self) -> list[str]:
        return list(dict.fromkeys(["estimate", *(n for way in self.ways for n in way.columns)]))

    @property
    def cell_columns(self) -> list[str]:
        return [*self.population_columns, *self.classifier_columns, "n_per_class"]

    @cached_property
    def axes(self) -> dict[str, int]:
        """The columns that vary, with the number of values of each."""
        rows = [cell.columns for cell in self.cells] + [way.columns for way in self.ways]
        counts = {}
        for name in [*self.cell_columns, *self.estimate_columns]:
            own = [row for row in rows if ("estimate" in row) == (name in self.estimate_columns)]
            values = {row.get(name) for row in own}
            if len(values) > 1:
                counts[name] = len(values - {None})
        return counts

    @property
    def parts(self) -> list[Way | None]:
        """Of a cell's work, each with its own jobs. None stands for the true values."""
        return [None, *self.ways]

    @property
    def all_fits(self) -> int:
        return self.replicates * sum(self.fits(c, way) for c in self.cells for way in self.parts)

    def fits(self, cell: Cell, way: Way | None) -> int:
        """In one replicate."""
        if way is None:
            return 1 + LABELINGS * ({"name": "capacity"} in self.measures)
        return 1 + way.kind.fits(way.spec, rows_of(cell.n_per_class, cell.population))

    def fit_settings(self, cell: Cell, way: Way | None) -> Spec:
        """What a job reads beside its cell."""
        shared = {key: self[key] for key in ("sampling", "threshold")} | {"measures": self.measures}
        if way is not None:
            return shared | {"way": way.spec}
        dim = cell.population.get("dim")
        is_large = (
            isinstance(dim, int) and dim * rows_of(cell.n_per_class, cell.population) >= _LARGE
        )
        return shared | {
            "test_size": self["test_size"],
            "may_represent": is_large and not self.ways,
        }

    def blocks(self, cell: Cell, way: Way | None) -> list[range]:
        """The replicates of each job. Every replicate has its own seed, so this moves no number."""
        size = min(max(_BLOCK_FITS // self.fits(cell, way), 5), _LARGEST_BLOCK)
        total = self.replicates
        return [range(start, min(start + size, total)) for start in range(0, total, size)]

    @property
    def _populations(self) -> list[Spec]:
        given = as_list(self.entry["population"])
        return [{"model": each} if isinstance(each, str) else each for each in given]

    @property
    def _classifiers(self) -> list[Spec]:
        return list(map(named, as_list(self.entry["classifiers"])))


def name_of(cell: Cell, way: Way | None) -> str:
    """That of the files of a cell's true values, or of one estimate of them."""
    return cell.name if way is None else f"{cell.name}-{way.name}"


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def is_table(population: Spec) -> bool:
    return "path" in population or "bundled" in population


def class_count(population: Spec) -> int:
    classes, priors = population.get("classes"), population.get("priors")
    return classes if isinstance(classes, int) else len(priors) if isinstance(priors, list) else 2


def rows_of(size: Size, population: Spec) -> int:
    """In a training set. A table counts as two classes."""
    return size * class_count(population) if isinstance(size, int) else sum(size)


def data_files(population: Spec) -> dict[str, str]:
    return {key: population[key] for key in FILE_KEYS if isinstance(population.get(key), str)}


def identity(population: Spec) -> Spec:
    """What names its streams and files. A data file goes by its name alone, and 2.0 is 2."""
    named = {key: PurePath(path).name for key, path in data_files(population).items()}
    whole = {k: int(v) for k, v in population.items() if isinstance(v, float) and v.is_integer()}
    return population | named | whole


def _shown(size: Size) -> int | str:
    return size if isinstance(size, int) else " + ".join(map(str, size))


def _depths(population: Spec) -> dict[str, int]:
    return _DEPTHS | dict.fromkeys(_LISTS if is_table(population) else (), -1)


def _flat(spec: Spec) -> Spec:
    flat: Spec = {key: value for key, value in spec.items() if key != "params"}
    return flat | dict(spec.get("params", {}))


def _named(values: Spec, prefix: str, taken: Any = ()) -> Spec:
    """As columns: no name is a result's, and a value is a number or a short text."""
    reserved = {*RESERVED, *KINDS, *taken}
    return {prefix * (name in reserved) + name: _short(value) for name, value in values.items()}


def _short(value: Any) -> Any:
    if isinstance(value, str | int | float):
        return value
    if isinstance(value, Mapping) and value.keys() == {"class"}:
        return named(value)["name"]
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 60 else f"{text[:30]}... ({digest(value)[:6]})"
