"""From the nearest mean to Fisher's rule (Raudys, sections 3.2 and 3.4)."""

import numpy as np

from smalln.arrays import Floats
from smalln.checks import choice, number
from smalln.classifiers.moments import NO_VARIANCE, Moments, PooledRule, whitening
from smalln.priors import Priors
from smalln.theory.domains import TooFewRowsError


class EuclideanClassifier(PooledRule):
    """The nearest class mean (Raudys, equation 3.2).

    Both move the threshold in units of the features' mean variance within the classes.

    Parameters
    ----------
    priors
        "equal", "empirical", a probability for each class, or a mapping from labels.
    unbiased
        Correct the threshold for unequal class sizes (equation 3.9).

    Examples
    --------
    >>> from smalln import classifiers, populations
    >>> model = populations.spherical(delta=4, dim=4)
    >>> X, y = model.sample(12, seed=1)
    >>> fitted = classifiers.EuclideanClassifier().fit(X, y)
    >>> round(model.conditional_error(fitted), 2)
    0.03
    """

    def __init__(self, *, priors: Priors = "equal", unbiased: bool = False) -> None:
        self.priors, self.unbiased = priors, unbiased

    def _solve(self, moments: Moments) -> Floats:
        return np.asarray(moments.difference / unit_variance(moments))

    def _bias(self, moments: Moments) -> float:
        choice("unbiased", self.unbiased, (True, False))
        return self.unbiased * len(moments.difference) * moments.imbalance


class FisherClassifier(PooledRule):
    """Fisher's linear discriminant (Raudys, section 3.4.1). It needs features + classes rows.

    Parameters
    ----------
    priors
        "equal", "empirical", a probability for each class, or a mapping from labels.
    unbiased
        Correct the threshold for unequal class sizes (equation 3.23).

    Examples
    --------
    >>> from smalln import classifiers, populations
    >>> model = populations.spherical(delta=4, dim=4)
    >>> X, y = model.sample(12, seed=1)
    >>> fitted = classifiers.FisherClassifier().fit(X, y)
    >>> round(model.conditional_error(fitted), 2)
    0.04
    """

    def __init__(self, *, priors: Priors = "equal", unbiased: bool = False) -> None:
        self.priors, self.unbiased = priors, unbiased

    def _solve(self, moments: Moments) -> Floats:
        return fisher_weights(moments, slice(None), "Fisher's rule")

    def _bias(self, moments: Moments) -> float:
        choice("unbiased", self.unbiased, (True, False))
        return self.unbiased * fisher_bias(moments, len(moments.difference))


class PseudoFisherClassifier(PooledRule):
    """Fisher's classifier with the pseudo-inverse of a singular covariance (Raudys, section 3.4.8).

    It is at its worst where the rows are about as many as the features.

    Parameters
    ----------
    priors
        "equal", "empirical", a probability for each class, or a mapping from labels.

    Examples
    --------
    >>> from smalln import classifiers, populations
    >>> model = populations.spherical(delta=4, dim=4)
    >>> X, y = model.sample(12, seed=1)
    >>> fitted = classifiers.PseudoFisherClassifier().fit(X, y)
    >>> round(model.conditional_error(fitted), 2)
    0.04
    """

    def __init__(self, *, priors: Priors = "equal") -> None:
        self.priors = priors

    def _solve(self, moments: Moments) -> Floats:
        root = whitening(moments.residuals, moments.degrees)
        features, rank = root.shape
        if not rank:
            raise (TooFewRowsError if moments.sizes.max() == 1 else ValueError)(
                "The pseudo-Fisher rule is undefined: no feature varies within a class. "
                "Use EuclideanClassifier ('euclidean')."
            )
        if rank < features:
            _, sizes, axes = np.linalg.svd(moments.residuals, full_matrices=False)
            root = axes[:rank].T * (np.sqrt(moments.degrees) / sizes[:rank])
        return np.asarray(root @ (moments.difference @ root))


class RegularisedClassifier(PooledRule):
    """Fisher's classifier with lambda added to the covariance's diagonal (Raudys, section 3.4.9).

    The sum is scaled back to the covariance's trace, so that priors keep their weight.

    Parameters
    ----------
    regularisation
        Lambda, in the features' squared units: 0 is Fisher's classifier and infinity the Euclidean
        one. "ledoit_wolf" chooses it by Ledoit and Wolf's formula, which aims at the covariance
        matrix and not at the error; `GridSearchCV` can aim at that.
    priors
        "equal", "empirical", a probability for each class, or a mapping from labels.

    Attributes
    ----------
    regularisation_
        The lambda that was used.

    Examples
    --------
    >>> from smalln import classifiers, populations
    >>> model = populations.spherical(delta=4, dim=4)
    >>> X, y = model.sample(12, seed=1)
    >>> fitted = classifiers.RegularisedClassifier(regularisation=0.5).fit(X, y)
    >>> round(model.conditional_error(fitted), 2)
    0.03
    """

    def __init__(
        self, regularisation: float | str = "ledoit_wolf", *, priors: Priors = "equal"
    ) -> None:
        self.regularisation, self.priors = regularisation, priors

    def _solve(self, moments: Moments) -> Floats:
        unit, difference = unit_variance(moments), moments.difference
        _, sizes, axes = np.linalg.svd(moments.residuals / np.sqrt(unit), full_matrices=False)
        values = sizes**2 / moments.degrees
        if isinstance(self.regularisation, str):
            choice("regularisation, unless a number,", self.regularisation, ("ledoit_wolf",))
            lengths = np.vecdot(moments.residuals, moments.residuals)
            ridge = ledoit_wolf_ridge(lengths, (values**2).sum(), len(difference))
        elif self.regularisation == np.inf:
            ridge = np.inf
        else:
            ridge = number("regularisation", self.regularisation) / unit
        self.regularisation_ = ridge * unit
        if ridge == 0:
            return fisher_weights(moments, slice(None), "Without regularisation, the rule")
        if ridge == np.inf:
            return np.asarray(difference / unit)
        within = axes @ difference
        weights = within / (values + ridge) @ axes
        if len(axes) < len(difference):
            weights += (difference - within @ axes) / ridge
        return np.asarray(weights * (1 + ridge) / unit)


def unit_variance(moments: Moments) -> float:
    """The mean variance. Where there is none, a value so small that priors only break ties."""
    apart = moments.means[1:] - moments.means[0]
    return float(moments.variances.mean() or 1e-12 * (apart**2).sum() or 1)


def fisher_weights(moments: Moments, features: slice, rule: str) -> Floats:
    residuals = moments.residuals[:, features]
    rows, dim = residuals.shape
    remedy = (
        "Use RegularisedClassifier ('regularised') or PseudoFisherClassifier ('pseudo_fisher')."
    )
    if rows < (least := dim + len(moments.sizes)):
        raise TooFewRowsError(
            f"{rule} is undefined: the covariance matrix of {dim} features is singular with "
            f"{rows} rows, and needs at least {least}. {remedy}"
        )
    root = whitening(residuals, moments.degrees)
    if root.shape[1] < dim:
        raise ValueError(
            f"{rule} is undefined: the covariance matrix of {dim} features is singular, of rank "
            f"{root.shape[1]}. Within the classes, a feature is constant or follows from others. "
            + remedy
        )
    return np.asarray(root @ (moments.difference[features] @ root))


def fisher_bias(moments: Moments, dim: int) -> float:
    rows = moments.sizes.sum()
    return float(rows / (rows - dim) * dim * moments.imbalance)


def ledoit_wolf_ridge(lengths: Floats, squares: float, dim: int) -> float:
    """Lambda from the residuals' squared lengths, and the sum of the eigenvalues' `squares`.

    It and the eigenvalues are over their mean.
    """
    rows = len(lengths)
    if not lengths.any():
        return np.inf
    noise = (((dim * lengths / lengths.mean()) ** 2).mean() - squares) / rows
    distance = squares - dim  # from a multiple of the identity
    # Residuals that are all alike, up to sign, show no noise and say nothing of other directions.
    return float(noise / (distance - noise)) if 1e-12 * squares < noise < distance else np.inf


def shrunken(residuals: Floats, values: Floats, dim: int) -> tuple[Floats, float]:
    """A covariance's eigenvalues after Ledoit and Wolf's shrinkage, and that of those at 0."""
    unit = max(values.sum() / dim, NO_VARIANCE)
    ridge = ledoit_wolf_ridge(np.vecdot(residuals, residuals), ((values / unit) ** 2).sum(), dim)
    share = 1 - 1 / (1 + ridge)
    return (1 - share) * values + share * unit, share * unit
