"""The answers as data. It imports no text or plot, so editing those reruns no assessment."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from smalln.forecast.reach import Chance
from smalln.records import Part
from smalln.resampling.calibration import ExtremeRisks
from smalln.resampling.diagrams import Calibration, Diagram
from smalln.resampling.evaluation import DecisionCurve, Estimated
from smalln.resampling.measures import Loss, losses
from smalln.resampling.pooling import PooledMeasures

Interval = tuple[float, float]
_REMARKS = ("notes", "findings", "warnings")

CLEAR_LEVEL = 0.95  # of a lead's interval; the user's `level` does not change the choice
RESAMPLES = 1000  # of the correction for that choice

# What may be found of the batches.
HARMLESS = "harmless"
CONFOUNDED = "confounded"
COINCIDING = "coinciding"


@dataclass(frozen=True)
class Point:
    """An error, with its interval, at a number of rows."""

    rows: int
    error: float
    interval: Interval


@dataclass(frozen=True)
class Value:
    """Any measure, with its interval, at a number of rows."""

    rows: int
    estimate: float
    interval: Interval


@dataclass(frozen=True)
class Lead:
    """How the recommended classifier compares with its chief `rival`, on the splits that all share.

    Attributes
    ----------
    default : The one that is kept unless it is clearly beaten, if it was assessed.
    rows : Those that were split.
    values : The two classifiers' cross-validated measures, with the recommended one's first.
    interval, level : The paired interval of its lead, which is positive where it is better.
    """

    default: str | None
    rival: str
    rows: int
    values: tuple[float, float]
    interval: Interval
    level: float


@dataclass(frozen=True)
class MeasureAssessment:
    """One measure of one classifier. Only those that are forecast have the two lists.

    `estimate` is `cross_validated`, with any correction for the classifier's having been chosen.
    If a group holds several classes, the AUC's `estimate` pairs only rows of different groups.
    Before version 0.3 it came from a model, and such a record has no `cross_validated`.
    A `confounded` one may be that of the batches.
    """

    training: float | None
    estimate: float
    interval: Interval
    cross_validated: float | None
    measured: list[Value] | None = None
    forecast: list[Value] | None = None
    confounded: bool = False

    @property
    def uncorrected(self) -> float | None:
        """The estimate before any correction for the choice of the classifier."""
        if self.cross_validated is None or not self.measured:
            return self.cross_validated
        return self.measured[-1].estimate


@dataclass(frozen=True)
class RuleAssessment:
    """One classifier's answers; docs/assess-output.md describes each."""

    training_error: float
    true_error: float
    interval: Interval
    class_errors: dict[str, Point]
    m_prime: float | None
    implied_bias: float | None
    measured: list[Point]
    forecast: list[Point]
    rows_used: int
    label: str
    description: str
    measures: dict[str, MeasureAssessment]
    confusion: dict[str, dict[str, float]]
    confusion_intervals: dict[str, dict[str, Interval]]
    splits: int
    folds: int
    repeats: int | None
    estimator: str | None
    reads_given: bool
    differences: dict[str, Estimated] | None = None


@dataclass(frozen=True, eq=False)
class Aim(Part):
    """The value of the sensitivity or the specificity that the threshold is set for."""

    measure: str
    value: float


@dataclass(frozen=True, eq=False)
class Target(Part):
    """A `value` of a measure, and the sizes that reach it; see `forecast.reach.Reach`."""

    measure: str
    value: float
    error: float | None
    reachable: bool
    rows: list[int | None]
    even: int | None
    farthest: int
    chances: list[Chance]


@dataclass(frozen=True, eq=False)
class KeptFeature(Part):
    """With the share of the cross-validation's fits that kept it."""

    name: str
    share: float


@dataclass(frozen=True, eq=False)
class FeatureCount(Part):
    """The measures with so many features, selected `inside` each fit or first `on_all_rows`."""

    count: int
    share: float
    inside: dict[str, Estimated]
    on_all_rows: dict[str, Estimated]


@dataclass(frozen=True, eq=False)
class Selection(Part):
    """The `features` that are kept on all the rows, and the `others` that the `fits` often kept."""

    count: int
    features: list[KeptFeature]
    others: list[KeptFeature]
    fits: int
    by_count: list[FeatureCount]


@dataclass(frozen=True, eq=False)
class Threshold(Part):
    """The positive class's score from which it is named; and its probability, if that follows."""

    score: float
    probability: float | None


@dataclass(frozen=True, eq=False)
class Term(Part):
    """A feature of a linear classifier, after any transform. Its `coefficients` are by class.

    With too few observed values, it has no `mean` and `deviation`. Under a logarithm, a value of 0
    or less is replaced by `zero_replacement`, which is given if the table has such values.
    """

    feature: str
    coefficients: dict[str, float]
    mean: float | None
    deviation: float | None
    zero_replacement: float | None = None


@dataclass(frozen=True, eq=False)
class Fit(Part):
    """What a paper gives of the classifier that is fitted on all the rows."""

    threshold: Threshold | None = None
    intercepts: dict[str, float] | None = None
    terms: list[Term] | None = None
    penalty: float | None = None
    penalty_norm: str | None = None


@dataclass(frozen=True, eq=False)
class OddsRatio(Part):
    """For one unit of a feature, or for a category against its `reference`."""

    feature: str
    reference: str | None
    estimate: float
    interval: Interval | None


@dataclass(frozen=True, eq=False)
class OddsRatios(Part):
    """Of the positive class. They are by Firth's penalty if the classes separate."""

    firth: bool
    terms: list[OddsRatio]
    interval_method: str = "wald"


@dataclass(frozen=True, eq=False)
class Summary(Part):
    """Of a feature in some rows. Too few have no `mean` and `deviation`."""

    present: int
    missing: int
    mean: float | None
    deviation: float | None


@dataclass(frozen=True, eq=False)
class Characteristic(Part):
    """A feature in each class, and in the new rows."""

    feature: str
    is_indicator: bool
    classes: dict[str, Summary]
    new_rows: Summary | None


@dataclass(frozen=True, eq=False)
class Figures(Part):
    measures: dict[str, Estimated]


@dataclass(frozen=True, eq=False)
class Subset(Part):
    """A subgroup or a site. With two classes, `events` are its rows of the positive one."""

    rows: int
    events: int | None
    classes: dict[str, int]
    measures: dict[str, Estimated]


@dataclass(frozen=True, eq=False)
class AddedValue(Part):
    """The `covariates` alone, and with so many `others`.

    The net benefits are at the `threshold`. There is a `gain` if the interval of the difference in
    the AUC, or without confounded batches in the Brier score, shows one.
    """

    covariates: list[str]
    others: int
    threshold: float
    baseline: Figures
    with_rest: Figures
    differences: dict[str, Estimated]
    gain: bool
    baseline_curve: DecisionCurve | None


@dataclass(frozen=True, eq=False)
class BatchEffect(Part):
    """How well the batch alone predicts the class.

    If the `verdict` is that they are confounded, every AUC is within the batches, but for the
    headline classifier's `auc_across_batches`.
    """

    column: str
    batches: int
    auc: Estimated
    p_value: float
    verdict: str
    auc_across_batches: Estimated | None = None


@dataclass(frozen=True, eq=False)
class Validation(Part):
    """The new rows that have labels. `counts` are by the true and then the decided class."""

    rows: int
    classes: dict[str, int]
    priors: dict[str, float]
    counts: dict[str, dict[str, int]]
    measures: dict[str, Estimated]
    roc: Diagram | None = None
    calibration: Calibration | None = None
    decision_curve: DecisionCurve | None = None
    extreme_risks: ExtremeRisks | None = None


@dataclass(frozen=True, repr=False)
class Record:
    """The four answers; docs/assess-output.md describes each field."""

    rows: int
    features: int
    classes: dict[str, int]
    priors: dict[str, float]
    signal: bool
    p_value: float
    recommended: str
    reason: str
    selection_correction: float
    lead: Lead | None
    target: Target | None
    warnings: list[str]
    notes: list[str]
    classifiers: dict[str, RuleAssessment]
    unavailable: dict[str, str]
    seed: int
    input_hash: str
    version: str
    measure: str
    level: float
    positive: str | None
    primary: str | None
    at: list[int]
    transform: str | None
    aim: Aim | None
    groups: int
    missing_cells: int
    roc: Diagram | None
    calibration: Calibration | None
    auc_between_groups: float | None = None
    findings: list[str] = field(default_factory=list)
    preparation: list[str] = field(default_factory=list)
    positive_known: bool = True
    overtaken: None = None  # a key of format 1, for a claim that no pilot can support
    categorical_columns: int = 0
    selection: Selection | None = None
    fitted: Fit | None = None
    predicted: dict[str, int] | None = None
    validation: Validation | None = None
    threshold: float | None = None
    decision_curve: DecisionCurve | None = None
    added_value: AddedValue | None = None
    by: str | None = None
    subgroups: dict[str, Subset] | None = None
    site: str | None = None
    sites: dict[str, Subset] | None = None
    across_sites: PooledMeasures | None = None
    batch: BatchEffect | None = None
    predictors: list[str] | None = None
    participants: list[Characteristic] | None = None
    odds_ratios: OddsRatios | None = None
    tree: list[str] | None = None
    effective_dim: float | None = None
    extreme_risks: ExtremeRisks | None = None

    @property
    def is_reweighted(self) -> bool:
        return are_reweighted(self.priors, self.classes)

    @property
    def is_confounded(self) -> bool:
        return self.batch is not None and self.batch.verdict != HARMLESS

    @property
    def is_coinciding(self) -> bool:
        return self.batch is not None and self.batch.verdict == COINCIDING

    @property
    def headline(self) -> RuleAssessment:
        """The recommended classifier's answers, or the primary one's."""
        return self.classifiers[self.recommended]

    @property
    def leading(self) -> Loss:
        """The measure that ranked the classifiers."""
        return losses()[self.measure]


def are_reweighted(priors: Mapping[str, float], classes: Mapping[str, int]) -> bool:
    """Whether the priors differ from the classes' shares of the rows."""
    rows = sum(classes.values())
    return any(abs(priors[name] - count / rows) > 1e-9 for name, count in classes.items())


def worded[Remarked](record: Remarked, wording: Callable[[str], str]) -> Remarked:
    """An assessment's or a validation's, with each remark on the table in this `wording`."""
    remarks = {name: list(map(wording, getattr(record, name))) for name in _REMARKS}
    return replace(record, **remarks)  # type: ignore[type-var]
