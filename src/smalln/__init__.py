"""How wrong a classifier trained on few samples really is.

The names in ``__all__`` are the public surface; every other submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from smalln import classifiers, populations, theory
    from smalln.assessment.api import assess
    from smalln.kernels.budget import BudgetExceededError
    from smalln.kernels.distances.errors import knn_errors, parzen_errors
    from smalln.kernels.linear.best import best_linear
    from smalln.kernels.linear.count import count_linear
    from smalln.kernels.trees.best import best_tree
    from smalln.kernels.trees.count import count_trees
    from smalln.planning.api import plan
    from smalln.simulation.capacity import effective_capacity
    from smalln.simulation.errors import simulate_error
    from smalln.theory.expected import expected_error
    from smalln.theory.planning import required_sample_size
    from smalln.theory.worst_case import worst_case_bias
    from smalln.validation.api import validate

__all__ = [
    "BudgetExceededError",
    "assess",
    "best_linear",
    "best_tree",
    "classifiers",
    "count_linear",
    "count_trees",
    "effective_capacity",
    "expected_error",
    "knn_errors",
    "parzen_errors",
    "plan",
    "populations",
    "required_sample_size",
    "simulate_error",
    "theory",
    "validate",
    "worst_case_bias",
]

# Imported on first use, so that `import smalln` does not wait for SciPy and scikit-learn.
_HOMES = {
    "BudgetExceededError": "kernels.budget",
    "assess": "assessment.api",
    "best_linear": "kernels.linear.best",
    "best_tree": "kernels.trees.best",
    "count_linear": "kernels.linear.count",
    "count_trees": "kernels.trees.count",
    "effective_capacity": "simulation.capacity",
    "expected_error": "theory.expected",
    "knn_errors": "kernels.distances.errors",
    "parzen_errors": "kernels.distances.errors",
    "plan": "planning.api",
    "required_sample_size": "theory.planning",
    "simulate_error": "simulation.errors",
    "validate": "validation.api",
    "worst_case_bias": "theory.worst_case",
}


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version(__name__)
    if name in ("classifiers", "populations", "theory"):
        return import_module(f"{__name__}.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
