"""`simulate_error`: a rule's true error over many training sets."""

from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from smalln.arrays import Floats
from smalln.checks import choice, whole_number
from smalln.classifiers.training import second_shares
from smalln.kernels.cone.widest import NotSeparableError
from smalln.populations.base import Population, Seed, whole_sizes
from smalln.populations.models import spherical
from smalln.simulation import shortcuts
from smalln.simulation.replicate import Replicate, Streams


@dataclass(frozen=True, eq=False)
class SimulatedError:
    """The true errors of the classifiers trained on many training sets.

    For a list of lambdas, each error is an array with an entry for each, and `errors` has a column.

    Attributes
    ----------
    mean, std_error
        The expected error, and the standard error of that estimate.
    std
        The deviation of the true error between training sets, less any test set's noise. None if
        `spread=False` allowed a method that cannot give it.
    training_error, training_std_error, training_std
        The same for the training error, on request.
    replicates
        The training sets that count.
    skipped
        Those left out, because the classifier needs separable classes and they were not.
    method
        "representation" (no training set is built), "exact" (each classifier's error is), or "test
        set".
    errors
        Each replicate's value.

    Examples
    --------
    >>> import smalln
    >>> found = smalln.simulate_error("euclidean", delta=2, dim=5, n_per_class=10)
    >>> found.replicates, found.method
    (1000, 'representation')
    """

    mean: Any
    std: Any
    std_error: Any
    replicates: int
    method: str
    errors: Floats = field(repr=False)
    skipped: int = 0
    training_error: Any = None
    training_std: Any = None
    training_std_error: Any = None


def simulate_error(
    classifier: Any,
    *,
    delta: float | None = None,
    dim: int | None = None,
    n_per_class: int | None = None,
    n1: int | None = None,
    n2: int | None = None,
    prior: float | None = None,
    population: Population | None = None,
    replicates: int = 1000,
    seed: Seed = 0,
    training_error: bool = False,
    test_size: int = 2000,
    spread: bool = True,
    method: str = "auto",
    **options: Any,
) -> SimulatedError:
    """Train a classifier on many random training sets, and measure its true error.

    Parameters
    ----------
    classifier
        Any scikit-learn classifier, or a name: those of `expected_error`, "minimum_error",
        "maximal_margin", "perceptron", "tree" or "knn". A named classifier is told the priors.
    delta, dim, n_per_class, n1, n2, prior, population
        As in `expected_error`; single values.
    replicates
        The number of training sets.
    seed
        An integer or a NumPy generator. It also sets any `random_state` that is unset.
    training_error
        Measure the training error too. This needs whole training sets.
    test_size
        New rows of each class for each classifier, where its error has no closed form.
    spread
        False allows a much faster method for the quadratic classifier, which gives no `std`.
    method
        "plain" always builds whole training sets; "auto" avoids that where it is exact to.
    **options
        Settings of the named classifier; see `smalln.classifiers`. `regularisation` may be a list
        of numbers: each is tried on the same training sets, often at the cost of one.

    Returns
    -------
    SimulatedError
        The mean true error, its standard error, and each replicate's value.

    Examples
    --------
    >>> import smalln
    >>> found = smalln.simulate_error("fisher", delta=2.56, dim=50, n_per_class=100)
    >>> round(found.mean, 2)
    0.15
    """
    source = _population(delta, dim, prior, population)
    sizes = whole_sizes(n_per_class, n1, n2)
    rule = source._rule(classifier, options, sizes)
    count, rng = whole_number("replicates", replicates, 2), np.random.default_rng(seed)
    size = whole_number("test_size", test_size, 2)
    choice("method", method, ("auto", "plain"))
    ridges = np.array(options.get("regularisation"), dtype=object)
    if ridges.ndim > 1 or ridges.size == 0:
        raise ValueError(f"regularisation must be a number or a list of them, got {ridges!r}.")
    if method == "auto" and not training_error:
        shortcut = shortcuts.find(rule, source, sizes, spread)
        if shortcut is not None:
            errors = shortcut.errors(count, rng)
            mean, std, std_error = _summary(errors)
            known = std if shortcut.conditional else None
            return SimulatedError(mean, known, std_error, count, "representation", errors)
    if not ridges.ndim:
        return _trained(rule, source, sizes, count, rng, training_error, size)
    rules = [source._rule(classifier, options | {"regularisation": ridge}) for ridge in ridges]
    streams = [*(deepcopy(rng) for _ in rules[1:]), rng]
    return _side_by_side(
        [
            _trained(each, source, sizes, count, own, training_error, size)
            for each, own in zip(rules, streams, strict=True)
        ]
    )


def _trained(
    rule: Any,
    source: Population,
    sizes: tuple[int, int],
    count: int,
    rng: np.random.Generator,
    training_error: bool,
    size: int,
) -> SimulatedError:
    """From whole training sets."""
    rows, refusal = [], None
    for _ in range(count):
        try:
            own = Replicate.of(rule, source, sizes, Streams(rng, rng, rng))
        except NotSeparableError as error:
            refusal = error
            continue
        wrong = np.abs(second_shares(own.model, own.X) - own.y).mean() if training_error else 0
        truth = own.error(size, rng)
        rows.append((truth.value, truth.noise, not truth.exact, wrong))
    if len(rows) < 2:
        raise NotSeparableError(f"{len(rows)} of {count} training sets were separable. {refusal}")
    errors, noises, tested, wrongs = np.array(rows).T
    mean, std, std_error = _summary(errors)
    return SimulatedError(
        mean,
        float(np.sqrt(max(std**2 - noises.mean(), 0))),
        std_error,
        len(rows),
        "test set" if tested.any() else "exact",
        errors,
        count - len(rows),
        *(_summary(wrongs) if training_error else ()),
    )


def _side_by_side(results: list[SimulatedError]) -> SimulatedError:
    arrays: dict[str, Any] = {
        name: np.stack([getattr(result, name) for result in results], axis=-1)
        for name, value in vars(results[0]).items()
        if isinstance(value, float | np.ndarray)
    }
    return replace(results[0], **arrays)


def _population(
    delta: float | None, dim: int | None, prior: float | None, population: Population | None
) -> Population:
    if population is None:
        if delta is None or dim is None:
            raise ValueError("Give delta and dim, or a population.")
        return spherical(delta, dim, prior=0.5 if prior is None else prior)
    if delta is not None or dim is not None or prior is not None:
        raise ValueError("A population has its own delta, dim and prior; do not give them too.")
    if not isinstance(population, Population):
        raise TypeError(f"population must be one of smalln.populations, got {population!r}.")
    return population


def _summary(values: Floats) -> tuple[Any, Any, Any]:
    mean, deviation = values.mean(axis=0), values.std(axis=0, ddof=1)
    if values.ndim == 1:
        mean, deviation = float(mean), float(deviation)
    return mean, deviation, deviation / len(values) ** 0.5
