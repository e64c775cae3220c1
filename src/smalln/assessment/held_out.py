"""One classifier's folds and held-out scores, in the terms of the table as it was given."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from smalln.arrays import Integers
from smalln.assessment.cross_validation import Fitted
from smalln.assessment.model.fitted import model_labels
from smalln.assessment.model.prediction import verdict_columns
from smalln.assessment.problem import Problem
from smalln.resampling.folds import training_flags
from smalln.resampling.scores import Scores


class HeldOut(NamedTuple):
    """`positions` are those of the sample's rows among the given ones, and `y` their classes."""

    positions: Integers
    y: Integers
    folds: Integers
    scores: Scores

    @classmethod
    def of(cls, fitted: Fitted, problem: Problem) -> HeldOut:
        positions = problem.table.kept[fitted.sample.places]
        return cls(positions, fitted.sample.y, fitted.scores.folds, fitted.scores.held_out)

    def splits(self) -> list[tuple[Integers, Integers]]:
        trains = training_flags(self.folds)
        return [(self.positions[train], self.positions[~train]) for train in trains]

    def frame(self, problem: Problem) -> pd.DataFrame:
        """The classes are written as the model predicts them."""
        labels = model_labels(problem)
        repeat, fold = np.divmod(self.scores.fits, self.folds.max() + 1)
        columns = {
            "row": self.positions[self.scores.rows],
            "repeat": repeat,
            "fold": fold,
            "observed": labels[self.y[self.scores.rows]],
        }
        return pd.DataFrame(columns | verdict_columns(self.scores.verdicts, problem, labels))
