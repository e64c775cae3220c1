"""A model's pipeline. Fitted again on any rows, it does all that a fit in `assess` does."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import clone
from sklearn.pipeline import Pipeline

from smalln.arrays import Integers
from smalln.assessment.model.steps import Decider, training_on
from smalln.classifiers.entry import Classifier
from smalln.classifiers.transforms import TRANSFORMS
from smalln.resampling.procedure import Procedure, Steps
from smalln.tables.layout.frames import rows_of


@dataclass(frozen=True, eq=False, repr=False)
class KnownGroups:
    """The group of each row that was assessed, by a hash of its cells.

    scikit-learn's cross-validation passes no groups to a fit, but the inner folds need them.
    """

    by_hash: dict[int, int]

    @classmethod
    def of(cls, rows: Any, groups: Integers) -> KnownGroups:
        """Cells that several groups have tell none of them."""
        pairs = pd.DataFrame({"hash": _hashes(rows), "group": groups}).drop_duplicates()
        pairs = pairs.drop_duplicates("hash", keep=False)
        return cls(dict(zip(pairs["hash"].tolist(), pairs["group"].tolist(), strict=True)))

    def groups(self, rows: Any) -> Integers:
        """A row that is not known is a group of its own."""
        hashes = _hashes(rows).tolist()
        return np.array([self.by_hash.get(key, -1 - place) for place, key in enumerate(hashes)])

    def __repr__(self) -> str:
        return f"KnownGroups({len(self.by_hash):,} rows)"


def _hashes(rows: Any) -> NDArray[np.uint64]:
    """Two readers of one file may differ in a number's last bits, so those are left out."""
    frame = pd.DataFrame(rows)
    with np.errstate(over="ignore"):
        frame = frame.apply(lambda cells: cells.astype("f4") if cells.dtype == "f8" else cells)
    return np.asarray(pd.util.hash_pandas_object(frame, index=False))


class Model(Pipeline):  # type: ignore[misc]
    """Its fit chooses the number of features and the threshold anew, by inner folds."""

    def __init__(
        self,
        steps: list[tuple[str, Any]],
        *,
        known_groups: KnownGroups | None = None,
        transform_input: Any = None,
        memory: Any = None,
        verbose: bool = False,
    ) -> None:
        super().__init__(steps, transform_input=transform_input, memory=memory, verbose=verbose)
        self.known_groups = known_groups

    def fit(self, X: Any, y: ArrayLike, groups: ArrayLike | None = None, **params: Any) -> Self:
        """Without `groups`, the rows that were assessed keep theirs."""
        steps = self.named_steps
        if groups is None and self.known_groups is not None:
            groups = self.known_groups.groups(self._read(X))
        if "select" in steps:
            params.setdefault("select__groups", groups)
        if "classify" in steps:
            params.setdefault("classify__groups", groups)
        if "classify" in steps and steps["classify"].aim is not None:
            params["classify__threshold"] = self._threshold(self._read(X), y, groups)
        super().fit(X, y, **params)
        return self

    def _read(self, X: Any) -> Any:
        return self["read"].transform(X) if "read" in self.named_steps else rows_of(X)

    def _threshold(self, rows: Any, y: ArrayLike, groups: ArrayLike | None) -> float:
        last: Decider = self["classify"]
        reads_given = "fill" not in self.named_steps
        entry = Classifier(
            "model",
            "model",
            "The last step's estimator.",
            lambda setting: clone(last.estimator, safe=False),
            reads="given" if reads_given else "filled",
            labels=last.codes,
            selects=last.selects,
        )
        X = np.zeros((len(rows), 1)) if reads_given else rows
        for name, step in self.steps:
            if name in TRANSFORMS:
                X = clone(step).fit_transform(X)
        selector = self.named_steps.get("select")
        counts = tuple(selector.counts) if selector else ()
        covariates = selector.covariates if selector else ()
        training = training_on(X, y, groups, last.labels, last.random_state, rows, covariates)
        return training.threshold(Procedure(entry, Steps(counts=counts, aim=last.aim)))
