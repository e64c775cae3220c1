"""The measures of given risks. They are the scores of a fit that smalln did not make."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from importlib.metadata import version
from itertools import combinations
from math import ceil
from typing import Any

import numpy as np

from smalln.arrays import Floats
from smalln.assessment import subsets
from smalln.assessment.external import validation
from smalln.assessment.record import Validation
from smalln.classifiers.training import Verdicts
from smalln.errors import TableError
from smalln.options import between
from smalln.planning import validation as sizes
from smalln.planning.request import request_of
from smalln.resampling.evaluation import Estimated, Evaluation
from smalln.resampling.intervals import LEVEL
from smalln.resampling.pooling import pool_sites
from smalln.resampling.sample import Sample, sample_of
from smalln.resampling.scores import Scores
from smalln.resampling.threshold import reaches
from smalln.tables.labels.class_names import event_class
from smalln.tables.table import Table, listed
from smalln.validation.record import Comparison, Precision, Record

_COMPARED = ("auc", "brier", "net_benefit", "sensitivity", "specificity")
_FEW_EVENTS = 20
_ROUNDING_ERROR = 1e-15  # a risk this near to 0 or 1 is 0 or 1, as 0.1 + 0.2 - 0.3 is


def validated(
    table: Table, threshold: float | None = None, level: float = LEVEL, priors: Any = None
) -> Record:
    """The table's features are the columns of risks."""
    sample = _sample(table, priors)
    columns = dict(zip(table.features, table.X.T, strict=True))
    has_risks = any(map(_are_risks, columns.values()))
    if has_risks and threshold is not None:
        sample = replace(sample, threshold=between(0, 1, 0.1)("threshold", threshold))
    evaluations = {
        name: _evaluation(values, sample, level, None if has_risks else threshold)
        for name, values in columns.items()
    }
    risks = {name: validation(evaluation) for name, evaluation in evaluations.items()}
    evaluation = next(iter(evaluations.values()))
    first = next(iter(risks.values()))
    compared = _COMPARED if threshold is not None else _COMPARED[:2]
    layout = table.layout
    subgroups = subsets.split_by(evaluation, table.subgroups) if layout.by else None
    sites = subsets.split_by(evaluation, table.sites) if layout.site else None
    return Record(
        rows=first.rows,
        classes=first.classes,
        priors=first.priors,
        positive=sample.names[sample.positive],
        groups=sample.n_groups,
        level=level,
        threshold=threshold,
        measures=first.measures,
        roc=first.roc,
        calibration=first.calibration,
        decision_curve=first.decision_curve,
        extreme_risks=first.extreme_risks,
        risks=risks,
        comparisons=[
            Comparison(one, other, evaluations[one].less(evaluations[other], compared))
            for one, other in combinations(evaluations, 2)
        ],
        precision=_precision(first.measures, float(sample.priors[sample.positive])),
        by=layout.by,
        subgroups=None if subgroups is None else subsets.described(subgroups),
        site=layout.site,
        sites=None if sites is None else subsets.described(sites),
        across_sites=None if sites is None else pool_sites(list(sites.values()), level),
        findings=[finding.line for finding in table.findings],
        preparation=[finding.sentence for finding in table.findings],
        warnings=[*table.warnings, *_doubts(columns, risks, sample)],
        notes=table.notes,
        version=version("smalln"),
    )


def _sample(table: Table, priors: Any) -> Sample:
    names = sorted(set(table.labels.tolist()))
    if len(names) > 2 or not (table.positive or event_class(names)):
        raise TableError(
            f"Of which class are these the risks? The classes are {listed(names, 30)}. Name it "
            "with `positive`."
        )
    return sample_of(table, priors)


def _are_risks(values: Floats) -> bool:
    """A column of just 0 and 1 is a test's verdict."""
    return bool(((values >= 0) & (values <= 1)).all() and not np.isin(values, (0, 1)).all())


def _evaluation(values: Floats, sample: Sample, level: float, cut: float | None) -> Evaluation:
    """A score that is no probability makes decisions only if it has a `cut`, or is 0 or 1."""
    positive = sample.positive
    order = [1 - positive, positive]  # it puts the second column in the positive class's place
    probabilities = None
    if _are_risks(values):
        probabilities = np.column_stack([1 - values, values])[:, order]
        probabilities[probabilities < _ROUNDING_ERROR] = 0
        cut = sample.threshold or 0.5
    elif np.isin(values, (0, 1)).all():
        cut = 0.5
    is_positive = reaches(values, np.inf if cut is None else cut)
    ranking = np.column_stack([-values, values])[:, order]
    verdicts = Verdicts(np.where(is_positive, positive, 1 - positive), ranking, probabilities)
    return Evaluation(Scores.pooled([verdicts]), sample, level, decides=cut is not None)


def _precision(measures: Mapping[str, Estimated], prevalence: float) -> Precision | None:
    """What `plan` gives for this AUC and prevalence. A score needs only the AUC's criterion."""
    auc = min(round(measures["auc"].estimate, 2), 0.99)
    prevalence = float(f"{prevalence:.3g}")
    if auc <= 0.5 or not 1e-4 <= prevalence <= 1 - 1e-4:
        return None
    request = request_of({"purpose": "validate", "auc": auc, "prevalence": prevalence})
    needed = sizes.validation(request, effort=1, curve=False).sizes
    criteria = {name: size.rows or 0 for name, size in needed.items()}
    if "brier" not in measures:
        criteria = {"auc": criteria["auc"]}
    binding = max(criteria, key=criteria.__getitem__)
    return Precision(
        rows=criteria[binding],
        events=ceil(criteria[binding] * prevalence),
        criteria=criteria,
        aim=needed[binding].aim,
        command=f"smalln plan --purpose validate --auc {auc:g} --prevalence {prevalence:g}",
    )


def _doubts(
    columns: Mapping[str, Floats], risks: Mapping[str, Validation], sample: Sample
) -> Iterator[str]:
    positive = sample.names[sample.positive]
    for name, values in columns.items():
        if risks[name].measures["auc"].interval[1] < 0.5:
            yield (
                f"{name!r} runs the wrong way: it is lower for {positive!r}. It is reported as it "
                "stands. If it is for the other class, name that as `positive`."
            )
        if values.min() >= 0 and 1 < values.max() <= 100 and (values % 1 > 0).any():
            yield f"If {name!r} holds percentages, divide it by 100 to have its calibration too."
    rarest = int(sample.units.argmin())
    if sample.units[rarest] < _FEW_EVENTS:
        yield (
            f"There are only {sample.units[rarest]} independent cases of {sample.names[rarest]!r}. "
            "Quote the intervals, not the estimates."
        )
