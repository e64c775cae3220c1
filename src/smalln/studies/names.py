"""How figures and the report call the rules, and the ways to choose one."""

RULE_NAMES = {
    "euclidean": "Euclidean",
    "diagonal": "diagonal",
    "fisher": "Fisher",
    "pseudo_fisher": "pseudo-Fisher",
    "regularised": "regularised",
    "block_diagonal": "block-diagonal",
    "tree_covariance": "tree-type",
    "naive_bayes": "variances by class",
    "quadratic": "quadratic",
    "minimum_error": "minimum error",
    "zero_error": "zero error",
    "maximal_margin": "maximal margin",
    "parzen": "Parzen",
    # Ways to choose among rules.
    "cross_validation": "cross-validation",
    "curve": "Nedel'ko's curve",
    "improved_vc": "improved VC",
    "vc": "VC",
    "cart": "pruned CART",
    "training_error": "training error",
}
