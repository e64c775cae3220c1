"""The answers of `validate` as data."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from smalln.assessment.record import Subset, Validation
from smalln.assessment.serialise import plain, typed
from smalln.records import Part
from smalln.resampling.calibration import ExtremeRisks
from smalln.resampling.diagrams import Calibration, Diagram
from smalln.resampling.evaluation import DecisionCurve, Estimated
from smalln.resampling.pooling import PooledMeasures


@dataclass(frozen=True, eq=False)
class Comparison(Part):
    """The `first` column's measures less the `second`'s, on the same rows."""

    first: str
    second: str
    differences: dict[str, Estimated]


@dataclass(frozen=True, eq=False)
class Precision(Part):
    """The `rows` that each of the `criteria` needs, and the `plan` command that gives them."""

    rows: int
    events: int
    criteria: dict[str, int]
    aim: str
    command: str


@dataclass(frozen=True, repr=False)
class Record:
    """docs/clinical.md describes each field. Those of one column are of the first."""

    rows: int
    classes: dict[str, int]
    priors: dict[str, float]
    positive: str
    groups: int
    level: float
    threshold: float | None
    measures: dict[str, Estimated]
    roc: Diagram | None
    calibration: Calibration | None
    decision_curve: DecisionCurve | None
    risks: dict[str, Validation]
    comparisons: list[Comparison]
    precision: Precision | None
    by: str | None
    subgroups: dict[str, Subset] | None
    site: str | None
    sites: dict[str, Subset] | None
    across_sites: PooledMeasures | None
    findings: list[str]
    preparation: list[str]
    warnings: list[str]
    notes: list[str]
    version: str
    extreme_risks: ExtremeRisks | None = None


def to_dict(record: Record) -> dict[str, Any]:
    return plain(record)


def from_dict(stored: Mapping[str, Any]) -> Record:
    record: Record = typed(stored, Record)
    return record
