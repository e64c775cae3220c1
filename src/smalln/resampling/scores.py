"""Stored scores: what each fit of a classifier said of the rows that it was tested on."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from smalln.arrays import Flags, Floats, Integers
from smalln.classifiers.training import Verdicts


@dataclass(frozen=True, eq=False)
class Scores:
    """`Verdicts` with an entry for each fit and each row that it was tested on.

    Attributes
    ----------
    fits, rows : Each entry's fit, from 0, and its row's place in the sample.
    all_fits : How many fits there were, if the last of them may have no entry.
    """

    fits: Integers
    rows: Integers
    decided: Integers
    ranking: Floats | None
    probabilities: Floats | None
    all_fits: int = 0

    @classmethod
    def of(cls, rows: Integers, verdicts: Verdicts) -> Scores:
        """One fit's `verdicts` on these `rows`."""
        return cls(np.zeros_like(rows), rows, *verdicts)

    @classmethod
    def pooled(cls, parts: Sequence[Verdicts]) -> Scores:
        """Verdicts on one stretch of rows after another, as if one fit had tested them all."""
        verdicts = _joined(parts)
        return cls.of(np.arange(len(verdicts.decided)), verdicts)

    @classmethod
    def joined(cls, parts: Sequence[Scores]) -> Scores:
        """Each of the parts is one fit's."""
        fits = np.repeat(np.arange(len(parts)), [len(part.rows) for part in parts])
        rows = np.concatenate([part.rows for part in parts])
        return cls(fits, rows, *_joined([part.verdicts for part in parts]))

    @property
    def verdicts(self) -> Verdicts:
        return Verdicts(self.decided, self.ranking, self.probabilities)

    @property
    def n_fits(self) -> int:
        return self.all_fits or int(self.fits[-1]) + 1

    def only(self, rows: Flags) -> Scores:
        """Of these of the sample's rows, which are numbered anew."""
        entries = rows[self.rows]
        return Scores(
            self.fits[entries],
            (np.cumsum(rows) - 1)[self.rows[entries]],
            self.decided[entries],
            None if self.ranking is None else self.ranking[entries],
            None if self.probabilities is None else self.probabilities[entries],
            self.n_fits,
        )

    def training_rows(self, n_rows: int) -> float:
        """The mean number of a sample's `n_rows` that a fit was not tested on."""
        return n_rows - len(self.rows) / self.n_fits


def _joined(parts: Sequence[Verdicts]) -> Verdicts:
    """What one of the parts lacks, the whole lacks."""

    def whole(arrays: Sequence[Floats | None]) -> Floats | None:
        present = [array for array in arrays if array is not None]
        return np.concatenate(present) if len(present) == len(arrays) else None

    return Verdicts(
        np.concatenate([part.decided for part in parts]),
        whole([part.ranking for part in parts]),
        whole([part.probabilities for part in parts]),
    )


@dataclass(frozen=True, eq=False)
class Resampled:
    """One classifier's scores on one sample.

    Attributes
    ----------
    folds : (repeats, rows). The fold in which each repeat of the cross-validation held a row out.
    held_out : The scores of that cross-validation, whose fits go by repeat and then by fold.
    learning_curve : By the share of the rows that were trained on, the scores of the others.
    training : The scores of all the rows, from the fit on all of them.
    features : The number that reached the classifier's last step in that fit.
    random_errors : The training error on each of some fair random labelings, if any were fitted.
    kept : If features are selected, the places of those that each fold's fit kept.
    """

    folds: Integers
    held_out: Scores
    learning_curve: dict[float, Scores]
    training: Scores
    features: int
    random_errors: Floats
    kept: list[Integers] = field(default_factory=list)

    @property
    def n_folds(self) -> int:
        return int(self.folds.max()) + 1
