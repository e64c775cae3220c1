"""The measures of one fixed model on rows that it has not seen."""

from dataclasses import replace

import numpy as np

from smalln.arrays import Flags, Integers
from smalln.assessment.record import Validation
from smalln.classifiers.training import Verdicts
from smalln.resampling.calibration import count_extreme_risks
from smalln.resampling.evaluation import Evaluation
from smalln.resampling.sample import Sample
from smalln.resampling.scores import Scores
from smalln.tables.table import Table


def of_new_rows(
    verdicts: Verdicts, new: Table, whole: Sample, own_priors: bool, level: float
) -> Validation | None:
    """None if no row has a label.

    With `own_priors` the figures are for the new rows' shares, and otherwise for `whole`'s priors.
    """
    labelled: Flags = new.labels != ""
    labelled[new.repeated] = False
    if not labelled.any():
        return None
    y: Integers = np.array([whole.names.index(label) for label in new.labels[labelled]])
    shares = np.bincount(y, minlength=len(whole.names)) / len(y)
    sample = replace(
        whole,
        X=new.X[labelled],
        y=y,
        groups=np.unique(new.groups[labelled], return_inverse=True)[1],
        priors=shares if own_priors or not shares.all() else whole.priors,
        places=np.flatnonzero(labelled),
        strata=None,
    )
    return validation(Evaluation(Scores.pooled([verdicts]).only(labelled), sample, level))


def validation(evaluation: Evaluation) -> Validation:
    """Where a class is lacking, only the errors can be measured."""
    sample = evaluation.sample
    counts = np.zeros((len(sample.names), len(sample.names)), dtype=int)
    np.add.at(counts, (sample.y, evaluation.scores.decided), 1)
    counted = Validation(
        rows=len(sample.y),
        classes=sample.by_class(sample.sizes),
        priors=sample.by_class(sample.priors),
        counts={
            name: sample.by_class(np.array(row)) for name, row in sample.by_class(counts).items()
        },
        measures=evaluation.measures(),
        extreme_risks=count_extreme_risks(evaluation.scores, sample),
    )
    if not evaluation.decides:
        counted = replace(counted, counts={})
    if not evaluation.has_every_class:
        return counted
    return replace(
        counted,
        roc=evaluation.roc(),
        calibration=evaluation.calibration(),
        decision_curve=evaluation.decision_curve(),
    )
