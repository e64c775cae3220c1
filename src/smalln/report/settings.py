"""A ledger's row, in words."""

import re

from smalln.studies.names import RULE_NAMES

_QUANTITIES = {
    "M_prime": "rows for each bit of capacity, M′",
    "S": "bias of the training error, S",
    "S_F": "bias of Fisher's classifier",
    "asymptotic_error": "error in large samples",
    "crossing_n_per_class": "rows per class at which the curves cross",
    "d_prime": "features of a linear classifier with the same capacity, d′",
    "delta": "Mahalanobis distance, δ",
    "effective_delta": "distance that the Euclidean classifier can use, δ*",
    "effective_dim": "effective dimensionality, n*",
    "entropy_vc_over_exact_ratio": "improved VC estimate over the exact bias",
    "expected_error": "expected error",
    "gamma": "variation of the inverse eigenvalues, γ",
    "kappa": "expected error over its limit, κ",
    "kappa_experiment": "expected error over its limit, κ, by experiment",
    "kappa_theory": "expected error over its limit, κ, in theory",
    "n_per_class_needed": "rows per class that are needed",
    "n_per_class_of_minimum": "rows per class with the least error",
    "n_total_over_effective_dim": "rows for each effective dimension",
    "nonempty_cells": "occupied cells",
    "sd_conditional_error": "standard deviation of the true error",
    "tau": "power of 1/N at which the error falls, τ",
    "vc_bound": "VC bound on the true error",
    "vc_over_exact_ratio": "VC estimate over the exact bias",
}
_WORDS = {
    "L": "leaves",
    "M": "rows per cell",
    "N": "rows",
    "bayes_error": "Bayes error",
    "cov_ratio": "ratio of the covariances",
    "d": "features",
    "delta": "distance δ",
    "dim": "features",
    "edc": "Euclidean",
    "effective_delta": "δ*",
    "effective_dim": "n*",
    "empirical_error": "training error",
    "empirical_risk": "training error",
    "eta": "failure probability",
    "inf": "∞",
    "kappa": "κ",
    "lambda": "smoothing λ",
    "n1": "rows of the first class",
    "n2": "rows of the second",
    "n_per_class": "rows per class",
    "n_total": "rows",
    "rho": "correlation",
    "zee_random_prior": "zero-error with a random prior",
    "zee_euclidean_prior": "zero-error with a Euclidean prior",
} | RULE_NAMES


def item_name(item: str) -> str:
    return item.replace("table", "Table ").replace("text", "The text")


def quantity(name: str) -> str:
    return _QUANTITIES.get(name, name.replace("_", " "))


def settings(params: str) -> str:
    """The ledger's "name=value;name=value"."""
    text = re.sub(r"\w+", lambda word: _WORDS.get(word[0], word[0]), params)
    return text.replace("=", " = ").replace(";", ", ").replace("_", " ")
