"""What is wrong with an entry of `experiments:` that the schema accepts key by key."""

from collections import Counter
from collections.abc import Iterator

from smalln.errors import ExperimentError
from smalln.experiments import figures
from smalln.experiments.design import (
    RESERVED,
    Design,
    as_list,
    class_count,
    identity,
    is_table,
    rows_of,
)
from smalln.experiments.grid import digest
from smalln.experiments.ways import KINDS
from smalln.options import nearest_name
from smalln.tables.options import READING

CELLS, JOBS, FITS, RESULT_ROWS = 5000, 50_000, 2_000_000_000, 20_000_000
FEATURES, NUMBERS, CLASSES = 100_000, 60_000_000, 30
_KINDS = ("model", "path", "bundled", "class", "function")
_OF_A_TABLE = {"model", "path", "bundled", "priors", *READING} - {"group_pattern"}


def faults(design: Design) -> Iterator[str]:
    """Each begins with the key that it is about, if there is one."""
    if design.cell_count > CELLS:
        yield (
            f": `population`, `classifiers` and `n_per_class` give {design.cell_count:,} cells, "
            f"and the limit is {CELLS:,}."
        )
        return
    if not design.cells:
        yield ": an axis is an empty list, so there is nothing to compute."
        return
    if own := list(dict.fromkeys([*_of_parts(design), *_of_names(design)])):
        yield from own
        return
    if own := list(dict.fromkeys(figures.faults(design))):
        yield from own
        return
    rows = len(design.cells) * design.replicates * len(design.measures)
    fits = design.all_fits
    for count, most, what in [(rows, RESULT_ROWS, "rows of results"), (fits, FITS, "fits")]:
        if count > most:
            yield f".replicates: they give {count:,} {what}, and the limit is {most:,}."
            return
    jobs = sum(len(design.blocks(cell, way)) for cell in design.cells for way in design.parts)
    if jobs > JOBS:
        yield f".replicates: they give {jobs:,} jobs, and the limit is {JOBS:,}."


def _of_parts(design: Design) -> Iterator[str]:
    for spec, _ in design.populations:
        kinds = [key for key in _KINDS if key in spec]
        if len(kinds) - (spec.get("model") == "table" and is_table(spec)) != 1:
            yield f".population: give one of {', '.join(f'`{key}`' for key in _KINDS)}."
        if is_table(spec) and (unknown := spec.keys() - _OF_A_TABLE):
            known = ", ".join(sorted(_OF_A_TABLE))
            yield f".population.{min(unknown)}: unknown key. A table takes {known}."
        if is_table(spec) and str(spec.get("group", "none")).casefold() != "none":
            yield ".population.group: an experiment draws single rows, so it can only be none."
        if not is_table(spec) and not 2 <= class_count(spec) <= CLASSES:
            yield f".population: there must be 2 to {CLASSES} `classes`, got {class_count(spec)}."
        for key, most in [("dim", FEATURES), ("cells", 1_000_000)]:
            if isinstance(value := spec.get(key), int | float) and value > most:
                yield f".population.{key}: {value:,.0f} is past the limit of {most:,}."
        dim = spec["dim"] if isinstance(spec.get("dim"), int) else 1
        if (count := max(rows_of(size, spec) for size in design.sizes) * dim) > NUMBERS:
            yield (
                f".n_per_class: with `dim` {dim:,}, a training set has {count:,} numbers, and the "
                f"limit is {NUMBERS:,}."
            )
    if len({digest(identity(spec)) for spec, _ in design.populations}) < len(design.populations):
        yield ".population: one is listed twice, or two of its files have the same name."
    for spec, _ in design.classifiers:
        if not spec["name"]:
            yield ".classifiers: an entry needs a `name` or a `class`."
    counts = Counter((spec["name"], digest(axes)) for spec, axes in design.classifiers)
    for name in {name for (name, _), count in counts.items() if count > 1}:
        yield f".classifiers: {name!r} comes twice; give one another `name`, or use one entry."
    names = [spec["name"] for spec, _ in design.classifiers]
    for name in set(as_list(design.entry.get("reference", []))) - set(names):
        yield f".reference: {name!r} is none of the `classifiers`."


def _of_names(design: Design) -> Iterator[str]:
    from smalln.classifiers.registry import entry  # these are slow to import
    from smalln.experiments.measures import measure_of

    for spec, _ in design.classifiers:
        try:
            if "class" not in spec and spec["name"]:
                entry(spec["name"], "Without a `class`, a classifier")
        except ValueError as error:
            yield f".classifiers: {error}"
    for spec in design.measures:
        try:
            measure_of(spec)
        except ExperimentError as error:
            yield f".{error}"
    names = [spec["name"] for spec in design.measures]
    if len(set(names)) < len(names):
        yield ".measures: two have the same name."
    if {"name": "net_benefit"} in design.measures and design["threshold"] is None:
        yield ".measures: net_benefit needs a `threshold`."
    yield from _of_estimates(design)
    axes = [name for name in design.cell_columns if name in design.axes and name != "classifier"]
    if design["optimum"] not in [None, *axes]:
        yield f".optimum: {design['optimum']!r} is no axis. There are {', '.join(axes) or 'none'}."


def _of_estimates(design: Design) -> Iterator[str]:
    for spec, _ in design.ways:
        name = spec["name"]
        if "function" in spec:
            allowed = {"name", "function", "params"}
        elif name in KINDS:
            allowed = {"name", *KINDS[name].settings}
        else:
            nearest = nearest_name(name, KINDS)
            hint = f"Did you mean {nearest!r}?" if nearest else f"Choose from {', '.join(KINDS)}."
            yield f".estimates: {name!r} is not allowed. {hint}"
            continue
        for key in spec.keys() - allowed:
            yield f".estimates: {name} has no setting `{key}`."
    keys = Counter(way.key for way in design.ways)
    for key in (key for key, count in keys.items() if count > 1 or key in RESERVED):
        yield f".estimates: {key!r} is taken; use one entry with lists, or another `name`."
