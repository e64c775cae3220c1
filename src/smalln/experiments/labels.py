"""The rows of an experiment's tables, with the words by which a reader tells them apart."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from smalln.experiments.design import Design
from smalln.experiments.measures import measure_of


def labelled(table: pd.DataFrame, design: Design) -> pd.DataFrame:
    """Adds `population_label`, `classifier_label`, `estimate_label` and `measure_label`."""
    varying = [name for name in design.population_columns if name in design.axes]
    measures = measure_labels(design)
    rows = table.to_dict("records")
    return table.assign(
        population_label=[settings_of(row, varying) for row in rows],
        classifier_label=[classifier_label(row, design) for row in rows],
        estimate_label=[estimate_label(row, design) if "estimate" in row else "" for row in rows],
        measure_label=[measures[row["measure"]] for row in rows],
    )


def measure_labels(design: Design) -> dict[str, str]:
    return {spec["name"]: measure_of(spec).label for spec in design.measures}


def estimate_labels(design: Design) -> dict[str, str]:
    return {way.spec["name"]: way.kind.label for way in design.ways}


def classifier_label(row: Mapping[Any, Any], design: Design) -> str:
    return _with_settings(row["classifier"], row, design.classifier_columns[1:])


def estimate_label(row: Mapping[Any, Any], design: Design) -> str:
    return _with_settings(
        estimate_labels(design)[row["estimate"]], row, design.estimate_columns[1:]
    )


def _with_settings(name: str, row: Mapping[Any, Any], settings: list[str]) -> str:
    own = settings_of(row, settings)
    return f"{name} ({own})" if own else str(name)


def settings_of(row: Mapping[Any, Any], names: list[str]) -> str:
    values = {name: row[name] for name in names if name in row and not pd.isna(row[name])}
    return ", ".join(f"{name} = {shown(value)}" for name, value in values.items())


def shown(value: Any) -> str:
    return f"{value:.10g}" if isinstance(value, float) else str(value)
