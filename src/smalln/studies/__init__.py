"""The studies that recompute the two texts. See docs/development.md for how to add one.

Importing this package loads declarations only, so that Snakemake starts quickly.
"""

from importlib import import_module

from smalln.studies.declaration import Study

RESOURCES = ("studies/*/*/__init__.py",)

_NAMES = {
    "nedelko": (
        "multinomial",
        "neighbours",
        "linear",
        "trees",
        "capacity",
        "larger_samples",
        "label_noise",
        "tree_size",
    ),
    "raudys": (
        "learning_curves",
        "error_spread",
        "favourable_data",
        "real_data",
        "scissors",
        "regularisation",
        "common_parameters",
        "unequal_sizes",
        "quadratic_remedies",
        "vc_bounds",
        "zero_error",
        "convergence_rates",
        "perceptron",
        "parzen",
        "parzen_growth",
        "parzen_smoothing",
        "intrinsic_dimension",
        "number_of_neighbours",
        "categorical_features",
        "combined_experts",
        "formula_accuracy",
    ),
}

STUDIES: dict[str, Study] = {
    name: import_module(f"{__name__}.{text}.{name}").STUDY
    for text, names in _NAMES.items()
    for name in names
}
