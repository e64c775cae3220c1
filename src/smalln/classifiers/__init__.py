"""The classifiers of Raudys' chapter 3, as scikit-learn estimators.

See docs/api.md. The names in ``__all__`` are public; the modules behind them are private.
"""

from smalln.classifiers.fisher import (
    EuclideanClassifier,
    FisherClassifier,
    PseudoFisherClassifier,
    RegularisedClassifier,
)
from smalln.classifiers.local import NearestNeighbourClassifier, ParzenClassifier
from smalln.classifiers.multinomial import MultinomialClassifier
from smalln.classifiers.perceptron import PerceptronClassifier
from smalln.classifiers.quadratic import QuadraticClassifier
from smalln.classifiers.searches import MinimumErrorClassifier, OptimalTreeClassifier
from smalln.classifiers.separating import MaximalMarginClassifier, ZeroErrorClassifier
from smalln.classifiers.structured import (
    BlockDiagonalClassifier,
    DiagonalClassifier,
    TreeCovarianceClassifier,
)

__all__ = [
    "BlockDiagonalClassifier",
    "DiagonalClassifier",
    "EuclideanClassifier",
    "FisherClassifier",
    "MaximalMarginClassifier",
    "MinimumErrorClassifier",
    "MultinomialClassifier",
    "NearestNeighbourClassifier",
    "OptimalTreeClassifier",
    "ParzenClassifier",
    "PerceptronClassifier",
    "PseudoFisherClassifier",
    "QuadraticClassifier",
    "RegularisedClassifier",
    "TreeCovarianceClassifier",
    "ZeroErrorClassifier",
]
