"""What every population can do: give samples, and say how wrong a rule is."""

import warnings
from copy import copy
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from smalln.arrays import Floats
from smalln.checks import whole_number
from smalln.classifiers.base import Rule
from smalln.classifiers.training import affine_form, trained
from smalln.populations import limits
from smalln.populations.source import Source
from smalln.theory import domains
from smalln.theory.expected import Problem

Seed = int | np.random.Generator

_LARGE_SAMPLE = 10_000


class Population(Source):
    """Two classes, labelled 0 and 1. Errors count a tie as half an error.

    Parameters
    ----------
    prior
        The probability of the first class.

    Attributes
    ----------
    dim
        The number of features.
    prior
        The probability of the first class, 0.
    stand_in
        None, or what this model replaces: one that Raudys uses and does not define.

    Examples
    --------
    >>> from smalln import classifiers, populations
    >>> model = populations.spherical(2.56, 5)
    >>> fitted = classifiers.FisherClassifier().fit(*model.sample(20, seed=1))
    >>> round(model.bayes_error(), 3), round(model.conditional_error(fitted), 3)
    (0.1, 0.118)
    """

    stand_in: str | None = None

    def __init__(self, prior: float) -> None:
        self.prior = domains.single("prior", domains.probabilities("prior", prior))

    def __repr__(self) -> str:
        label = f", a stand-in for {self.stand_in}" if self.stand_in else ""
        return f"<{type(self).__name__}: dim {self.dim}, prior {self.prior:g}{label}>"

    def sample(
        self,
        n_per_class: int | None = None,
        *,
        n1: int | None = None,
        n2: int | None = None,
        seed: Seed = 0,
    ) -> tuple[Floats, NDArray[np.int64]]:
        """Rows `X` and labels `y`: `n_per_class` of each class, or `n1` of 0 and then `n2` of 1.

        Parameters
        ----------
        n_per_class
            The rows of each class, in place of `n1` and `n2`.
        n1
            The rows of class 0.
        n2
            The rows of class 1.
        seed
            An integer or a NumPy generator.

        Returns
        -------
        tuple of arrays
            The rows `X` and their labels `y`.
        """
        return self._sample(whole_sizes(n_per_class, n1, n2), np.random.default_rng(seed))

    def bayes_error(self) -> float:
        """The least error that any rule can have (Raudys, equation 3.1)."""
        chances, weights = self._posteriors()
        return float(weights @ np.minimum(chances, 1 - chances))

    def asymptotic_error(self, classifier: Any, *, seed: Seed = 0, **options: Any) -> float:
        """A classifier's error when trained on ever more rows, in the priors' proportions (3.1.4).

        `classifier` is an estimator, or a name with `options`, as in `smalln.simulate_error`. Where
        no closed form is known, this warns, and measures one fit to 10,000 rows.

        Parameters
        ----------
        classifier
            An estimator, or the name of a classifier.
        seed
            An integer or a NumPy generator.
        **options
            The settings of a named classifier.

        Returns
        -------
        float
            The error in the limit of large samples.
        """
        rule = self._rule(classifier, options)
        if (known := limits.asymptotic_error(self, rule)) is not None:
            return known
        rng = np.random.default_rng(seed)
        first = int(np.clip(round(_LARGE_SAMPLE * self.prior), 2, _LARGE_SAMPLE - 2))
        fitted = trained(rule, *self._sample((first, _LARGE_SAMPLE - first), rng), rng)
        warnings.warn(
            f"No closed form gives the asymptotic error of {type(rule).__name__} here; this is the "
            f"error of one fit to {_LARGE_SAMPLE:,} rows.",
            stacklevel=2,
        )
        return self.conditional_error(fitted, seed=rng)

    def conditional_error(self, rule: Any, *, test_size: int = 100_000, seed: Seed = 0) -> float:
        """The true error of a rule that was trained on labels 0 and 1 (Raudys, section 3.1.2).

        It is exact where docs/simulation.md says so, as for any linear classifier. Otherwise it is
        measured on `test_size` new rows of each class.

        Parameters
        ----------
        rule
            A fitted classifier.
        test_size
            The new rows of each class, where the error has no closed form.
        seed
            An integer or a NumPy generator.

        Returns
        -------
        float
            The error on new cases.
        """
        classes = np.asarray(getattr(rule, "classes_", getattr(rule, "classes", [0, 1]))).tolist()
        if not hasattr(rule, "predict") or classes != [0, 1]:
            raise ValueError("rule must be a classifier that was trained on the labels 0 and 1.")
        rng, size = np.random.default_rng(seed), whole_number("test_size", test_size, 2)
        rule.predict(self._draw(0, 1, rng))  # an unfitted rule, or other features, raise here
        exact = self._exact_error(rule, rng)
        return self._test_error(rule, size, rng)[0] if exact is None else exact

    @property
    def _priors(self) -> Floats:
        return np.array([self.prior, 1 - self.prior])

    def _exact_class_errors(self, rule: Any, rng: np.random.Generator) -> Floats | None:
        """Each is the error where its class is the only one."""
        first, second = copy(self), copy(self)
        first.prior, second.prior = 1, 0
        errors = [each._exact_error(rule, rng) for each in (first, second)]
        return None if None in errors else np.array(errors)

    def _exact_error(self, rule: Any, rng: np.random.Generator) -> float | None:
        plane = affine_form(rule, lambda: self._sample((100, 100), rng)[0])
        return None if plane is None else float(self._linear_errors(*plane))

    def _mixed(self, first: ArrayLike, second: ArrayLike) -> Floats:
        """The error, from the chance of deciding for class 1 in each class."""
        return np.asarray(
            self.prior * np.asarray(first) + (1 - self.prior) * (1 - np.asarray(second))
        )

    def _known_limit(self, rule: Rule) -> float | None:
        """An asymptotic error that this kind of population has a closed form for."""
        return None

    def _problem(self) -> Problem:
        raise ValueError(f"No formula covers {self!r}; use simulate_error.")

    def _linear_errors(self, weights: Floats, intercepts: Floats | float) -> Floats:
        raise NotImplementedError

    def _means(self) -> Floats:
        raise NotImplementedError

    def _covariances(self) -> Floats:
        raise NotImplementedError

    def _posteriors(self) -> tuple[Floats, Floats]:
        """Values of the chance of class 1 at a point, and their probabilities."""
        raise NotImplementedError


def whole_sizes(n_per_class: int | None, n1: int | None, n2: int | None) -> tuple[int, int]:
    first, second = (
        whole_number("The size of a class", domains.single("The size of a class", size))
        for size in domains.given_sizes(n_per_class, n1, n2)
    )
    return first, second
