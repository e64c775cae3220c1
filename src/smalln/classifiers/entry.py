"""What smalln knows of one classifier, and how it is fitted on a fold."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.pipeline import make_pipeline

from smalln.arrays import Flags, Floats
from smalln.classifiers.base import Rule
from smalln.classifiers.folds import Fold
from smalln.classifiers.preparation import Standardiser
from smalln.classifiers.training import Verdicts, trained, verdicts


class Setting(NamedTuple):
    """What a classifier is told of its task. It is the same for every training set.

    Attributes
    ----------
    priors : The classes' probabilities, to decide by.
    weights : Each of those over the class's share of the table.
    covariates : The places of the features that no selection may drop.
    """

    priors: tuple[float, ...]
    weights: tuple[float, ...]
    covariates: tuple[int, ...] = ()

    @classmethod
    def of(cls, priors: Floats, shares: Floats, covariates: tuple[int, ...] = ()) -> Setting:
        return cls(tuple(priors.tolist()), tuple((priors / shares).tolist()), covariates)


@dataclass(frozen=True, eq=False)
class Classifier:
    """One entry of the registry.

    Attributes
    ----------
    name, label, sentence : Its key, what readers call it, and what it does.
    make : Gives the scikit-learn estimator, for a real table of any shape.
    rule : The estimator that `simulate_error` takes by this name, if that has options.
    reads : The attribute of a `View` that it is fitted on. "rotated" is a fast path, for an
        estimator that depends only on lengths and distances.
    fast : Gives the estimator's log odds from the factorisations that a fold shares.
    labels : The classes' labels for `fit`, by default their numbers.
    follows_priors : Whether its probabilities are for the priors that `make` is told.
    in_menu, safe : Whether `assess` tries it by default, and keeps it unless it is clearly beaten.
    effort : The share of the usual fits that it gets, for a learning curve or a plan.
    subsampled : Whether a large table's rows are too many for it, unless it is the headline.
    two_classes : Why it takes no more classes than two, if so.
    selects : Whether it selects features by itself. It then takes `groups`, and gives `kept_`.
    gives_odds_ratios : Whether a result lists those, with their intervals.
    is_told_in_words : Whether it is a tree, whose tests a result gives.
    options : Without a `rule`, the settings of its estimator that a simulation may vary.
    shrunken : For a rule whose error peaks where rows equal features, the same with shrinkage.
    plain, source : What it does, for a reader from another field; and whom a paper cites for it.
    code : A user's estimator, as Python shows it.
    """

    name: str
    label: str
    sentence: str
    make: Callable[[Setting], Any]
    rule: type[Rule] | None = None
    reads: Literal["standardised", "rotated", "filled", "given"] = "standardised"
    fast: Callable[[Fold], Floats] | None = None
    labels: NDArray[Any] | None = None
    follows_priors: bool = True
    in_menu: bool = True
    safe: bool = False
    effort: float = 1
    subsampled: bool = True
    two_classes: str = ""
    selects: bool = False
    gives_odds_ratios: bool = False
    is_told_in_words: bool = False
    options: tuple[str, ...] = ()
    shrunken: Classifier | None = None
    plain: str = ""
    source: str = ""
    code: str | None = None

    def estimator(self, setting: Setting) -> Any:
        """Unfitted, with its preparation. `verdicts` is a faster way to the same scores."""
        model = self.make(setting)
        return model if self.reads in ("filled", "given") else make_pipeline(Standardiser(), model)

    def verdicts(
        self, fold: Fold, setting: Setting, seed: int, asked: Flags
    ) -> tuple[Verdicts, int]:
        """On the fold's `asked` rows; and the number of features that reached the last step."""
        view = fold.view
        if self.fast is not None:
            return Verdicts.of_log_odds(self.fast(fold)[asked]), view.dim
        model = self.fitted(fold, setting, seed)
        features = getattr(last_step(model), "n_features_in_", None) or view.X.shape[1]
        if self.reads == "rotated":  # fewer coordinates, but all the features
            features = view.dim
        if self.selects:
            features = len(setting.covariates) + len(model.kept_)
        rows = getattr(view, self.reads)[asked]
        return verdicts(model, rows, self._labels(setting)), int(features)

    def fitted(self, fold: Fold, setting: Setting, seed: int) -> Any:
        """One that `selects` stays with the fold, since it is asked again what it kept."""
        if self in fold.models:
            return fold.models[self]
        estimator = self.make(setting)
        if self.selects:
            estimator.set_params(groups=fold.groups)
        rows = getattr(fold.view, self.reads)[fold.view.train]
        model = trained(estimator, rows, self._labels(setting)[fold.y], seed)
        if self.selects:
            fold.models[self] = model
        return model

    def _labels(self, setting: Setting) -> NDArray[Any]:
        return np.arange(len(setting.priors)) if self.labels is None else self.labels


def last_step(estimator: Any) -> Any:
    return last_step(estimator.steps[-1][1]) if hasattr(estimator, "steps") else estimator
