"""A tree that is fitted on all the rows, in words and in the table's own units."""

import numpy as np

from smalln.arrays import Flags
from smalln.assessment.problem import Problem
from smalln.classifiers.preparation import Standardiser
from smalln.classifiers.training import trained
from smalln.classifiers.tree_words import in_words
from smalln.kernels.trees.shapes import Branch, Tree


def tree_rule(problem: Problem, name: str) -> list[str]:
    """A leaf names the class that the model decides for, which follows any priors or threshold."""
    procedure = problem.procedures()[name]
    training = problem.training()
    whole = problem.whole
    places = np.arange(whole.X.shape[1])
    if procedure.steps.counts:
        places = training.columns(procedure.steps.counts)
    scaler = Standardiser().fit(problem.prepared[:, places])
    Z = scaler.transform(problem.prepared[:, places])
    model = trained(procedure.classifier.make(problem.setting), Z, whole.y, problem.request.seed)
    decided = training.verdicts(procedure, np.ones(len(Z), dtype=bool))[0].decided

    def in_units(node: Tree, rows: Flags) -> Tree:
        if not isinstance(node, Branch):
            return int(decided[rows][0])
        column = model.features_[node.feature]
        is_left = Z[:, column] < node.threshold
        return Branch(
            int(places[scaler.varies_][column]),
            float(node.threshold * scaler.scales_[column] + scaler.centres_[column]),
            in_units(node.left, rows & is_left),
            in_units(node.right, rows & ~is_left),
        )

    tree = in_units(model.rule_._tree, np.ones(len(Z), dtype=bool))
    pairs = zip(problem.table.features, problem.term_names, strict=True)
    features = [repr(str(feature)) if feature == term else term for feature, term in pairs]
    return list(in_words(tree, features, whole.names))
