"""Cloning, fitting and questioning any classifier, many times over."""

import copy
import traceback
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax
from sklearn.base import clone

from smalln.arrays import Floats, Integers
from smalln.classifiers.base import LinearRule, PosteriorRule, Rule, by_class
from smalln.classifiers.preparation import Standardiser
from smalln.classifiers.searches import MinimumErrorClassifier
from smalln.remarks import Remark

_LEAST = 1e-300
_LARGEST, _DECIMALS = 1e280, 12  # of a score
_TWO = np.arange(2)


class Verdicts(NamedTuple):
    """What a trained classifier says of some rows. None stands for what it cannot give.

    Attributes
    ----------
    decided : The number of each row's class.
    ranking : (rows, classes). A class's column is larger for rows that are more like that class.
        Beyond two classes these are the probabilities, if there are any, as for scikit-learn's AUC.
    probabilities : (rows, classes).
    """

    decided: Integers
    ranking: Floats | None
    probabilities: Floats | None

    @classmethod
    def of_log_odds(cls, scores: Floats) -> Verdicts:
        """From the log of each class's probability, plus any constant for each row.

        Classes that differ by a rounding error are tied, and a tie goes to the first.
        """
        probabilities = softmax(scores, axis=1)
        ranking = _margins(scores[:, 1] - scores[:, 0]) if scores.shape[1] == 2 else probabilities
        is_best = scores >= scores.max(axis=1, keepdims=True) - 10.0**-_DECIMALS
        return cls(is_best.argmax(axis=1), ranking, probabilities)

    def moved(self, odds: Floats) -> Verdicts:
        """With the scores and the probabilities for priors that are `odds` times as large."""
        if self.probabilities is None or self.ranking is None or (odds == 1).all():
            return self
        probabilities = self.probabilities * odds
        probabilities /= probabilities.sum(axis=1, keepdims=True)
        ranking = self.ranking + np.log(odds / odds[::-1]) if len(odds) == 2 else probabilities
        return Verdicts(self.decided, ranking, probabilities)


def failure(error: Exception) -> Remark:
    """What an estimator raised, in one line. Another's message may quote a cell, so is private."""
    message = str(error).strip().partition("\n")[0]
    whole = f"{type(error).__name__}: {message}"
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    if frame.f_globals.get("__name__", "").startswith("smalln."):
        return Remark(message if type(error) is ValueError else whole)
    return Remark(f"It raised {type(error).__name__}.", whole)


def is_estimator(given: Any) -> bool:
    return not isinstance(given, type) and hasattr(given, "fit") and hasattr(given, "predict")


def is_ours(rule: Any) -> bool:
    """A user's subclass may have replaced `fit` or `predict`, so it does not count."""
    return isinstance(rule, Rule) and type(rule).__module__.startswith("smalln.")


def trained(estimator: Any, X: Any, y: NDArray[Any], seed: int | np.random.Generator) -> Any:
    """A fitted copy. Any `random_state` that is unset gets `seed`, or one number drawn from it."""
    if ours := is_ours(estimator):  # cloning and checking would take longer than most fits
        model, settings = copy.copy(estimator), vars(estimator)
    else:
        model = clone(estimator, safe=False)
        settings = model.get_params() if hasattr(model, "get_params") else {}
    if unset := [key for key in settings if key.endswith("random_state") and settings[key] is None]:
        state = seed % 2**32 if isinstance(seed, int) else int(seed.integers(2**31))
        model.set_params(**dict.fromkeys(unset, state))
    if ours:
        return model._train(X, y)
    model.fit(X.copy(), y.copy())
    return model


def decisions(model: Any, X: Any, labels: NDArray[Any] = _TWO) -> Integers:
    """The place in `labels` of each row's predicted class."""
    predicted = np.ravel(model.predict(X.copy()))
    matches = predicted.astype(object)[:, None] == labels.astype(object)
    if len(matches) != len(X) or not matches.any(axis=1).all():
        raise ValueError(
            f"{type(model).__name__} is not a classifier: it did not predict the labels "
            f"{', '.join(map(str, labels[:-1]))} and {labels[-1]}."
        )
    return np.asarray(matches.argmax(axis=1))


def verdicts(model: Any, X: Any, labels: NDArray[Any]) -> Verdicts:
    """The classes are numbered by their places in `labels`."""
    known = np.asarray(getattr(model, "classes_", np.sort(labels))).tolist()
    order = [known.index(label) for label in labels.tolist()]
    rule, _ = last_rule(model)
    if is_ours(rule) and isinstance(rule, PosteriorRule):
        rows = X if rule is model else model[0].transform(X)
        predicted = Verdicts.of_log_odds(by_class(rule._scores(rows))[:, order])
        assert predicted.probabilities is not None
        predicted.probabilities[predicted.probabilities < rule._zero_below] = 0
        return predicted

    def asked(method: str) -> Floats | None:
        if not hasattr(model, method):
            return None
        try:
            values = np.asarray(getattr(model, method)(X.copy()), dtype=float)
        except AttributeError, NotImplementedError:  # a wrapper whose model lacks the method
            return None
        if len(labels) == 2 and values.size == len(X):
            values = np.outer(values, [-1, 1]) + np.array([method == "predict_proba", 0])
        usable = values.shape == (len(X), len(labels)) and not np.isnan(values).any()
        return values[:, order] if usable else None

    decided = decisions(model, X, labels)
    probabilities = asked("predict_proba")
    if len(labels) > 2:
        ranking = asked("decision_function") if probabilities is None else probabilities
        return Verdicts(decided, ranking, probabilities)
    # Probabilities round to 0 and 1 where margins still differ, so the margins come first.
    margins = asked("decision_function")
    if margins is None and probabilities is not None:
        # Like scikit-learn's AUC, this reads the probability of the model's second class alone.
        second = probabilities[:, order.index(1)]
        log_odds = np.log(np.maximum(second, _LEAST) / np.maximum(1 - second, _LEAST))
        margins = np.outer(log_odds, [-1, 1])[:, order]
    return Verdicts(decided, None if margins is None else _margins(margins[:, 1]), probabilities)


def _margins(scores: Floats) -> Floats:
    """Both classes' ranking from the second one's scores, without the last bits, which are rounding
    errors and would break ties."""
    return np.outer(scores.clip(-_LARGEST, _LARGEST).round(_DECIMALS), [-1, 1])


def second_shares(rule: Any, X: Floats) -> Floats:
    """The share of each row's decision that goes to class 1: a half where one of ours is tied."""
    if is_ours(rule):
        return np.asarray((np.sign(rule._scores(X)) + 1) / 2)
    return decisions(rule, X).astype(float)


def last_rule(rule: Any) -> tuple[Any, Callable[[Floats, Floats], tuple[Floats, Floats]]]:
    """The rule after any standardising, and what takes its linear scores back to the columns."""
    match getattr(rule, "steps", None):
        case [(_, Standardiser() as scaler), (_, last)]:
            return last, scaler.unscaled
    return rule, lambda weights, intercepts: (weights, intercepts)


def affine_form(rule: Any, probes: Callable[[], Floats]) -> tuple[Floats, float] | None:
    """A linear rule's weights and intercept. A stranger's must give its decisions on `probes`."""
    if is_ours(rule):
        linear = isinstance(rule, LinearRule | MinimumErrorClassifier)
        return (rule.coef_[0], rule.intercept_[0]) if linear else None
    last, unscaled = last_rule(rule)
    if not hasattr(last, "coef_") or np.size(getattr(last, "intercept_", [])) != 1:
        return None
    X, plane = probes(), unscaled(np.reshape(last.coef_, (1, -1)), np.ravel(last.intercept_))
    weights, intercept = plane[0][0], plane[1][0]
    if weights.shape != X.shape[1:] or not weights.any():
        return None
    # Rows moved to just either side of the hyperplane would show another threshold.
    scores = X @ weights + intercept
    X = np.vstack([X, X - np.outer(scores * (1 - 1e-3), weights) / (weights @ weights)])
    agrees = (second_shares(rule, X) == (X @ weights + intercept > 0)).all()
    return (weights.astype(float), float(intercept)) if agrees else None
