"""The symbols of the two texts, and their formulas as MathML."""

from latex2mathml.converter import convert
from markupsafe import Markup

SYMBOLS = {
    "Nedel'ko": {
        "S": "the bias: the true error less the training error, averaged over training sets",
        "N": "the sample size",
        "d": "the number of features",
        "L": "the most leaves that a tree may have",
        "C": "the number of ways in which a family of classifiers can label the training rows",
        "H": "the capacity: the mean of log₂ C, in bits",
        "M′": "the training rows for each bit of capacity, N / H",
        "M": "the training rows for each value of a discrete feature",
        "F": "the training error",
        "k": "the number of neighbours that vote",
        "d′": "the number of features at which linear classifiers have the same capacity",
        "VC": "Vapnik and Chervonenkis' estimate of the bias",
    },
    "Raudys": {
        "n": "the number of features",
        "N": "the sample size",
        "N₁, N₂": "the training rows of the first and of the second class",
        "δ": "the Mahalanobis distance between the class means",
        "δ*": "the part of that distance which the Euclidean classifier can use",
        "n*": "the effective dimensionality: the number of features that it pays for",
        "κ": "the expected error over its limit in large samples, so that 1 is ideal",
        "τ": "the power of 1/N at which the error approaches its limit",
        "λ": "the amount of smoothing or of regularisation",
        "γ": "the coefficient of variation of the inverse eigenvalues of the sample covariance",
        "Σ": "a class's covariance matrix",
        "r": "the intrinsic dimensionality: the number of directions in which the rows vary",
        "k": "the number of neighbours that vote",
    },
}


def math(tex: str) -> Markup:
    """Within a line."""
    return Markup(convert(tex))


def formula(tex: str, number: str = "") -> Markup:
    """On a line of its own, with the number that it has in its text."""
    shown = Markup(convert(tex, display="block"))
    return Markup('<div class="formula">{}<span>{}</span></div>').format(shown, number)
