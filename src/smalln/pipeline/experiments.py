"""The files and settings of the user's experiments."""

from collections.abc import Iterator
from functools import cache
from importlib.metadata import packages_distributions, version
from typing import Any

from smalln.display.sentences import counted, joined
from smalln.experiments import user_code
from smalln.experiments.design import Cell, Design, Spec, data_files, identity, is_table, name_of
from smalln.experiments.figures import figures_of
from smalln.experiments.grid import digest
from smalln.experiments.ways import Way
from smalln.pipeline.config import Config
from smalln.pipeline.datasets import READING
from smalln.pipeline.stage import Call

_ALWAYS = {"numpy", "pandas", "scipy", "sklearn", "smalln"}  # which every fingerprint has
_FOLDER = "results/experiments/{}"


class Experiments:
    """The wildcards are `experiment`, and `population` for a table or `cell` and `block`.

    A `cell` names its true values, or one estimate of them.
    """

    def __init__(self, config: Config) -> None:
        self._seed = config["seed"]
        self.designs = {e["name"]: Design(e, config["precision"]) for e in config["experiments"]}
        self._parts = {
            (name, name_of(cell, way)): (cell, way)
            for name, design in self.designs.items()
            for cell in design.cells
            for way in design.parts
        }

    def table_call(self, wildcards: Any) -> Call:
        specs = self._populations(wildcards)
        spec = next(each for each in specs if digest(identity(each)) == wildcards.population)
        settings = {key: spec[key] for key in ("path", "bundled", *READING) if key in spec}
        return Call(_about(wildcards), settings, files=list(data_files(spec).values()))

    def fit_call(self, wildcards: Any) -> Call:
        """No estimate's job knows of another, and none knows the level or the figures."""
        design = self._design(wildcards)
        cell, way = self._part(wildcards)
        block = design.blocks(cell, way)[int(wildcards.block)]
        settings = {
            "experiment": wildcards.experiment,
            "seed": self._seed,
            "population": cell.population,
            "classifier": cell.classifier,
            "n_per_class": cell.n_per_class,
            "first": block.start,
            "count": len(block),
        }
        return self._with_sources(wildcards, settings | design.fit_settings(cell, way))

    def theory_call(self, wildcards: Any) -> Call:
        entry = self._design(wildcards).entry
        read = ("population", "classifiers", "n_per_class", "sampling", "measures")
        return self._with_sources(wildcards, {key: entry[key] for key in read if key in entry})

    def design_call(self, wildcards: Any) -> Call:
        """The aim is for the report alone, and the replicates come as files."""
        entry = self._design(wildcards).entry
        unread = ("aim", "replicates", "figures")
        return Call(_about(wildcards), {k: v for k, v in entry.items() if k not in unread})

    def figure_call(self, wildcards: Any) -> Call:
        layout = figures_of(self._design(wildcards))[wildcards.step]
        settings = {"entry": self.design_call(wildcards).settings, "layout": layout._asdict()}
        return Call(_about(wildcards), settings)

    def plotted_table(self, wildcards: Any) -> str:
        layout = figures_of(self._design(wildcards))[wildcards.step]
        return f"{_FOLDER.format(wildcards.experiment)}/{layout.table}.csv"

    def figures(self) -> list[str]:
        return [
            f"reports/figures/experiments/{name}/{figure}.png"
            for name, design in self.designs.items()
            for figure in figures_of(design)
        ]

    def tables(self, wildcards: Any) -> list[str]:
        """Those of a cell, or else of the whole experiment."""
        folder = _FOLDER.format(wildcards.experiment)
        specs = self._populations(wildcards)
        return [f"{folder}/tables/{digest(identity(s))}.table.npz" for s in specs if is_table(s)]

    def matrices(self, wildcards: Any) -> list[str]:
        specs = (spec for spec in self._populations(wildcards) if not is_table(spec))
        return list(dict.fromkeys(path for spec in specs for path in data_files(spec).values()))

    def code(self, wildcards: Any) -> list[str]:
        return code_of(self._specs(wildcards))[0]

    def blocks(self, wildcards: Any) -> list[str]:
        design = self._design(wildcards)
        folder = _FOLDER.format(wildcards.experiment)
        return [
            f"{folder}/cells/{name_of(cell, way)}.{number}.csv"
            for cell in design.cells
            for way in design.parts
            for number in range(len(design.blocks(cell, way)))
        ]

    def each(self, *patterns: str) -> list[str]:
        return [pattern.format(experiment=name) for name in self.designs for pattern in patterns]

    def work(self) -> Iterator[str]:
        for name, design in self.designs.items():
            about = "about " if design.ways else ""
            axes = [f"{axis} ({count})" for axis, count in design.axes.items()]
            yield (
                f"Experiment {name} has {counted(len(design.cells), 'cell')} of "
                f"{design.replicates:,} replicates: {about}{design.all_fits:,} fits in all."
                + (f" Its axes are {joined(axes)}." if axes else "")
            )

    def _with_sources(self, wildcards: Any, settings: Spec) -> Call:
        files, versions = code_of(self._specs(wildcards))
        return Call(_about(wildcards), settings, (), [*files, *self.matrices(wildcards)], versions)

    def _design(self, wildcards: Any) -> Design:
        if wildcards.experiment not in self.designs:
            raise ValueError(f"The config has no experiment {wildcards.experiment!r}.")
        return self.designs[wildcards.experiment]

    def _part(self, wildcards: Any) -> tuple[Cell, Way | None]:
        return self._parts[wildcards.experiment, wildcards.cell]

    def _populations(self, wildcards: Any) -> list[Spec]:
        if wildcards.get("cell"):
            return [self._part(wildcards)[0].population]
        return [spec for spec, _ in self._design(wildcards).populations]

    def _specs(self, wildcards: Any) -> list[Spec]:
        if wildcards.get("cell"):
            cell, way = self._part(wildcards)
            measures = self._design(wildcards).measures
            return [cell.population, cell.classifier, *measures, *([way.spec] if way else [])]
        return specs_of(self._design(wildcards))


def specs_of(design: Design) -> list[Spec]:
    return [
        spec for spec, _ in [*design.populations, *design.classifiers, *design.ways]
    ] + design.measures


def code_of(specs: list[Spec]) -> tuple[list[str], dict[str, str]]:
    """The files of the user's code that these run, and the versions of further packages."""
    found = [_sources(path) for path in dict.fromkeys(user_code.import_paths(specs))]
    tops = sorted({top for _, packages in found for top in packages} - _ALWAYS)
    versions = {name: version(name) for top in tops for name in _distributions().get(top, [])}
    return sorted({str(file) for files, _ in found for file in files}), versions


_sources = cache(user_code.sources)
_distributions = cache(packages_distributions)


def _about(wildcards: Any) -> str:
    return f"experiment {wildcards.experiment}"
