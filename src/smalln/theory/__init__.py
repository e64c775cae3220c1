"""Formulas for the error against sample size, and for the bias of the training error.

"Raudys" is chapter 3 of Š. Raudys, *Statistical and Neural Classifiers* (Springer, 2001); see
docs/formulas.md. "Nedel'ko" is V. Nedel'ko, *Evaluating misclassification probability using
empirical risk*; see docs/formulas.md. The names in ``__all__`` are public; the modules are private.
"""

from smalln.theory.bounds import margin_bound, rigorous_vc_bound, structural_risk_choice, vc_bound
from smalln.theory.euclidean import (
    diagonal_error,
    effective_dimension,
    effective_distance,
    euclidean_error,
)
from smalln.theory.exact import exact_error
from smalln.theory.expected import expected_error
from smalln.theory.finite import finite_worst_distribution
from smalln.theory.fisher import (
    block_diagonal_error,
    eigenvalue_variation,
    fisher_error,
    fisher_error_cdf,
    fisher_error_deviation,
    fisher_large_sample_error,
    pseudo_fisher_error,
)
from smalln.theory.multinomial import (
    effective_cells,
    multinomial_bayes_error,
    multinomial_best_case,
    multinomial_error,
    multinomial_prior_averaged,
    multinomial_worst_case,
)
from smalln.theory.neighbours import knn_bias
from smalln.theory.normal import bayes_error
from smalln.theory.parzen import parzen_density_moments, parzen_error, parzen_sample_growth
from smalln.theory.planning import best_dimension, overtaking_size, required_sample_size
from smalln.theory.quadratic import quadratic_error
from smalln.theory.rates import network_complexity, rate_exponent, universal_learning_curve
from smalln.theory.regularised import (
    best_regularisation,
    regularised_asymptotic_error,
    regularised_error,
)
from smalln.theory.vc import vc_bias
from smalln.theory.worst_case import worst_case_bias, worst_distribution
from smalln.theory.zero_error import zero_error_rule_error

__all__ = [
    "bayes_error",
    "best_dimension",
    "best_regularisation",
    "block_diagonal_error",
    "diagonal_error",
    "effective_cells",
    "effective_dimension",
    "effective_distance",
    "eigenvalue_variation",
    "euclidean_error",
    "exact_error",
    "expected_error",
    "finite_worst_distribution",
    "fisher_error",
    "fisher_error_cdf",
    "fisher_error_deviation",
    "fisher_large_sample_error",
    "knn_bias",
    "margin_bound",
    "multinomial_bayes_error",
    "multinomial_best_case",
    "multinomial_error",
    "multinomial_prior_averaged",
    "multinomial_worst_case",
    "network_complexity",
    "overtaking_size",
    "parzen_density_moments",
    "parzen_error",
    "parzen_sample_growth",
    "pseudo_fisher_error",
    "quadratic_error",
    "rate_exponent",
    "regularised_asymptotic_error",
    "regularised_error",
    "required_sample_size",
    "rigorous_vc_bound",
    "structural_risk_choice",
    "universal_learning_curve",
    "vc_bias",
    "vc_bound",
    "worst_case_bias",
    "worst_distribution",
    "zero_error_rule_error",
]
