"""The entries of an experiment's `figures`, with their defaults. It imports nothing heavy."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from smalln.experiments.design import Design, Spec, as_list

TRUTH = "truth"
DEVIATION = "deviation"
_CATEGORIES = ("classifier", "estimate")


class FigureDesign(NamedTuple):
    """`y` are the quantities, which each get their panels. The other fields name columns."""

    name: str
    y: list[str]
    x: str
    colour: list[str]
    panels: list[str]
    measures: list[str]
    title: str
    labels: dict[str, str]

    @property
    def table(self) -> str:
        """The result that it is drawn from."""
        return "summary" if self.y == [TRUTH] else "estimates"


def figures_of(design: Design) -> dict[str, FigureDesign]:
    figures = (_completed(spec, design) for spec in _specs(design))
    return {figure.name: figure for figure in figures}


def faults(design: Design) -> Iterator[str]:
    """Each begins with the key that it is about."""
    specs = _specs(design)
    measures = [spec["name"] for spec in design.measures]
    if len({spec["name"].lower() for spec in specs}) < len(specs):
        yield ".figures: two have the same `name`."
    for place, spec in enumerate(specs):
        where = f".figures[{place}]"
        quantities = as_list(spec.get("y", TRUTH))
        if quantities != [TRUTH] and (TRUTH in quantities or not design.ways):
            yield f"{where}.y: give `{TRUTH}` alone, or scores of the experiment's `estimates`."
        known = _columns(design, quantities)
        named = [name for key in ("x", "colour", "panels") for name in as_list(spec.get(key, []))]
        for name in named:
            if name not in [*known, "measure"] or spec.get("x") == "measure":
                yield f"{where}: {name!r} is no axis here. There are {', '.join(known)}."
            if named.count(name) > 1:
                yield f"{where}: {name!r} can have only one place."
        for name in set(as_list(spec.get("measures", []))) - set(measures):
            yield f"{where}.measures: {name!r} is none of the experiment's `measures`."


def _specs(design: Design) -> list[Spec]:
    defaults: list[Spec] = [{"name": "curves"}]
    if design.ways:
        defaults.append({"name": "scores", "y": ["bias", "rmse", "coverage"]})
        defaults.append({"name": "deviations", "y": DEVIATION})
    given = design["figures"] or defaults
    return [{"name": f"figure{place}"} | spec for place, spec in enumerate(given, 1)]


def _columns(design: Design, quantities: list[str]) -> list[str]:
    return design.cell_columns + (design.estimate_columns if quantities != [TRUTH] else [])


def _completed(spec: Spec, design: Design) -> FigureDesign:
    """Every axis gets a place, so that nothing is averaged. Settings follow their classifier."""
    quantities = as_list(spec.get("y", TRUTH))
    measures = as_list(spec.get("measures", [each["name"] for each in design.measures]))
    colour = as_list(spec.get("colour", []))
    panels = as_list(spec.get("panels", []))
    free = [name for name in _columns(design, quantities) if name in design.axes]
    free = [name for name in free if name not in [*colour, *panels]]
    x = spec.get("x") or _longest(free, design)
    free = [name for name in free if name != x]
    if "panels" in spec:
        colour = colour + free
    elif colour:
        panels = free
    else:
        compared = design.classifier_columns if quantities == [TRUTH] else design.estimate_columns
        colour = [name for name in free if name in compared] or free[:1]
        panels = [name for name in free if name not in colour]
    if "measure" not in [*colour, *panels]:
        panels = [*panels, "measure"]
    labels: dict[Any, Any] = spec.get("labels", {})
    texts = {str(key): str(text) for key, text in labels.items()}
    title = spec.get("title", "")
    return FigureDesign(spec["name"], quantities, x, colour, panels, measures, title, texts)


def _longest(axes: list[str], design: Design) -> str:
    """The setting with the most values. Of equal ones, the size; and without any, a category."""
    if design["optimum"] in axes:
        return str(design["optimum"])
    settings = [name for name in axes if name not in _CATEGORIES]
    ranked = sorted(settings or axes, key=lambda name: (design.axes[name], name == "n_per_class"))
    return ranked[-1] if ranked else "n_per_class"
