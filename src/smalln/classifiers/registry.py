"""Every classifier that has a name. docs/development.md shows how to add one."""

from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

from smalln.arrays import Floats
from smalln.classifiers import fisher, local, searches, separating, structured
from smalln.classifiers.base import Rule, by_class
from smalln.classifiers.entry import Classifier, Setting
from smalln.classifiers.folds import Fold
from smalln.classifiers.logistic import LassoLogistic, PlainLogistic, RidgeLogistic
from smalln.classifiers.multinomial import MultinomialClassifier
from smalln.classifiers.perceptron import PerceptronClassifier
from smalln.classifiers.preparation import Standardiser
from smalln.classifiers.quadratic import QuadraticClassifier, ShrunkenQuadratic
from smalln.classifiers.training import is_estimator
from smalln.classifiers.trees import Forest, SizedTree, SmallTree
from smalln.classifiers.tuned_local import TunedNeighbours, TunedParzen


def _of_the_book(name: str, label: str, sentence: str, rule: type[Rule], **more: Any) -> Classifier:
    """A rule that serves on a real table as it is. Unless `more` says so, it is off the menu."""
    usual: dict[str, Any] = {
        "in_menu": False,
        "source": "Raudys 2001",
        "two_classes": "" if rule._many_classes else "It is defined for two classes only.",
    }
    return Classifier(
        name, label, sentence, lambda s: _told(rule, {"priors": s.priors}), rule, **usual | more
    )


def _told(rule: type[Rule], known: dict[str, Any], **options: Any) -> Rule:
    return rule(**{key: known[key] for key in known.keys() & rule().get_params()} | options)


def _quadratic(fold: Fold) -> Floats:
    rows, model = fold.view.rotated, ShrunkenQuadratic(priors=fold.priors, dim=fold.view.dim)
    return by_class(model._train(rows[fold.view.train], fold.y)._scores(rows))


_REGULARISED = _of_the_book(
    "regularised",
    "regularised",
    "Fisher's linear discriminant, with Ledoit and Wolf's shrinkage of the covariance matrix.",
    fisher.RegularisedClassifier,
    fast=Fold.regularised,
    plain="A weighted sum of the features that allows for their correlations, with caution.",
    source="Ledoit and Wolf 2004",
    in_menu=True,
    safe=True,
    subsampled=False,
)
_PSEUDO_FISHER = _of_the_book(
    "pseudo_fisher",
    "pseudo-Fisher",
    "Fisher's linear discriminant, with a pseudo-inverse where the covariance matrix is singular.",
    fisher.PseudoFisherClassifier,
    fast=Fold.pseudo_fisher,
    plain="A weighted sum of the features that takes their correlations at face value.",
    subsampled=False,
    shrunken=_REGULARISED,
)
_ENTRIES = [
    _of_the_book(
        "euclidean",
        "Euclidean",
        "The nearest class mean.",
        fisher.EuclideanClassifier,
        fast=Fold.euclidean,
        plain="Names the class whose average row is nearest.",
        in_menu=True,
        subsampled=False,
    ),
    _of_the_book(
        "diagonal",
        "diagonal",
        "The nearest class mean, with each feature divided by its deviation within the classes.",
        structured.DiagonalClassifier,
        fast=Fold.diagonal,
        plain="Names the class whose average row is nearest, trusting steady features more.",
        in_menu=True,
        subsampled=False,
    ),
    replace(
        _PSEUDO_FISHER, name="fisher", label="Fisher", rule=fisher.FisherClassifier, in_menu=True
    ),
    _REGULARISED,
    Classifier(
        "quadratic",
        "quadratic",
        "A normal density for each class, with Ledoit and Wolf's shrinkage of each covariance.",
        lambda setting: ShrunkenQuadratic(priors=setting.priors),
        QuadraticClassifier,
        fast=_quadratic,
        plain="Lets each class have its own spread, so that the boundary can curve.",
        source="Ledoit and Wolf 2004",
        subsampled=False,
    ),
    Classifier(
        "knn",
        "k-NN",
        "The vote of the k nearest rows, with k from 1 to 25 chosen by leave-one-out.",
        lambda setting: TunedNeighbours(setting.weights),
        local.NearestNeighbourClassifier,
        plain="Nearest neighbours: the few most similar rows vote.",
        source="Raudys 2001",
        reads="rotated",
    ),
    Classifier(
        "parzen",
        "Parzen",
        "A Gaussian kernel density for each class, with its width chosen by leave-one-out.",
        lambda setting: TunedParzen(priors=setting.priors),
        local.ParzenClassifier,
        plain="Kernel density: all rows vote, and the more similar ones count more.",
        source="Raudys 2001",
        reads="rotated",
    ),
    Classifier(
        "tree",
        "tree",
        "The tree with the fewest training errors on the 5 strongest features, of 3 leaves (4 for"
        " more than three classes).",
        lambda setting: SmallTree(setting.weights),
        searches.OptimalTreeClassifier,
        plain="At most two yes-or-no questions, each about one feature.",
    ),
    Classifier(
        "logistic",
        "logistic",
        "Ridge logistic regression, with the penalty chosen by approximate leave-one-out.",
        lambda setting: RidgeLogistic(priors=setting.priors),
        reads="rotated",
        effort=0.5,
        plain="Logistic regression, with its coefficients shrunk towards zero.",
        source="le Cessie and van Houwelingen 1992",
    ),
    Classifier(
        "lasso",
        "lasso",
        "Sparse logistic regression on the 300 strongest features, with the penalty chosen by the"
        " corrected AIC (AICc).",
        lambda setting: LassoLogistic(priors=setting.priors),
        plain="Logistic regression that drops the features that add little.",
        source="Tibshirani 1996",
        effort=0.3,
    ),
    Classifier(
        "svm",
        "SVM",
        "A support vector machine with a Gaussian (RBF) kernel, at scikit-learn's defaults.",
        lambda setting: SVC(class_weight=dict(enumerate(setting.weights))),
        reads="rotated",
        effort=0.8,
        plain="A support vector machine: a smooth, curved boundary between the classes.",
        source="Cortes and Vapnik 1995",
    ),
    Classifier(
        "forest",
        "forest",
        "A random forest of 100 trees, with the root of the number of features tried at each cut.",
        lambda setting: Forest(setting.weights),
        plain="A random forest: the vote of 100 decision trees.",
        source="Breiman 2001",
        effort=0.3,
    ),
    Classifier(
        "plain_logistic",
        "plain logistic",
        "Logistic regression without a penalty, or with Firth's where the classes separate.",
        lambda setting: PlainLogistic(priors=setting.priors),
        plain="Ordinary logistic regression, which gives odds ratios.",
        source="Firth 1993",
        in_menu=False,
        effort=0.5,
        two_classes="It is defined for two classes only.",
        gives_odds_ratios=True,
    ),
    Classifier(
        "optimal_tree",
        "optimal tree",
        "The tree with the fewest training errors on the 10 strongest features, whose number of "
        "leaves, from 1 to 6, is chosen in each fit by the bias of Nedel'ko's curve.",
        lambda setting: SizedTree(setting.weights),
        plain="A few yes-or-no questions, each about one feature; the rows decide how many.",
        in_menu=False,
        effort=0.3,
        options=("criterion",),
        is_told_in_words=True,
    ),
    _PSEUDO_FISHER,
    _of_the_book(
        "block_diagonal",
        "block-diagonal",
        "Fisher's rule for independent blocks of neighbouring features.",
        structured.BlockDiagonalClassifier,
    ),
    _of_the_book(
        "tree_covariance",
        "tree-type",
        "Fisher's rule where each feature depends on one other.",
        structured.TreeCovarianceClassifier,
    ),
    _of_the_book(
        "minimum_error",
        "minimum error",
        "The linear rule with the fewest training errors.",
        searches.MinimumErrorClassifier,
    ),
    _of_the_book(
        "zero_error",
        "zero error",
        "A random hyperplane that makes no training error.",
        separating.ZeroErrorClassifier,
    ),
    _of_the_book(
        "maximal_margin",
        "maximal margin",
        "The widest hyperplane that makes no training error.",
        separating.MaximalMarginClassifier,
    ),
    _of_the_book(
        "perceptron",
        "perceptron",
        "A sigmoid unit that is trained with a growing step.",
        PerceptronClassifier,
    ),
    _of_the_book(
        "multinomial",
        "multinomial",
        "Each distinct row is a cell, and goes to the class that is likelier there.",
        MultinomialClassifier,
    ),
]
CLASSIFIERS = {entry.name: entry for entry in _ENTRIES}
# A baseline of covariates is compared with one of these, by default the first.
WITH_BASELINE = ("logistic", "plain_logistic")


def entry(name: Any, option: str, others: Iterable[str] = ()) -> Classifier:
    """`option` is what an error calls the name, and `others` are names that it may have meant."""
    if isinstance(name, str) and name in CLASSIFIERS:
        return CLASSIFIERS[name]
    known = [*CLASSIFIERS, *others]
    close = get_close_matches(str(name).lower(), known, n=1)
    hint = f" Did you mean {close[0]!r}?" if close else ""
    raise ValueError(f"{option} must be one of {', '.join(known)}; got {name!r}.{hint}")


def resolved(classifier: Any, options: dict[str, Any], setting: Setting, **known: Any) -> Any:
    """An estimator as it is, or the named rule with `options` and what it can use of `known`."""
    if not isinstance(classifier, str):
        if not is_estimator(classifier):
            raise TypeError(
                f"classifier must be a name or an object with fit and predict, got {classifier!r}."
            )
        if options:
            raise TypeError(f"{next(iter(options))!r} is not an argument; set it on the estimator.")
        return classifier
    found = entry(classifier, "classifier")
    model = found.make(setting) if found.rule is None else found.rule()
    settings = model.get_params() if found.rule else dict.fromkeys(found.options)
    if unknown := [key for key in options if key not in settings]:
        taken = ", ".join(settings) or "none"
        raise TypeError(f"{classifier!r} has no option {unknown[0]!r}; it takes {taken}.")
    if found.rule is None:
        return make_pipeline(Standardiser(), model.set_params(**options))
    return _told(found.rule, known | {"priors": setting.priors}, **options)
