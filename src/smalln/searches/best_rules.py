"""How optimistic the best linear rule and the best trees are on a table."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from math import log2
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from smalln.arrays import Floats
from smalln.kernels.budget import BudgetExceededError
from smalln.kernels.linear.best import best_linear, fewest_linear_errors
from smalln.kernels.linear.count import count_linear
from smalln.kernels.trees.best import best_tree, fewest_tree_errors
from smalln.kernels.trees.count import count_trees
from smalln.searches.features import decimals_to_integers, principal_features
from smalln.searches.split import error_interval, split
from smalln.simulation.capacity import capacity_from, m_prime_error
from smalln.streams import stream
from smalln.tables.grid import tidy
from smalln.tables.table import Table, find_columns
from smalln.theory.vc import vc_bias
from smalln.theory.worst_case import worst_case_bias

_COUNT_STEPS = 4_000_000_000
_STEPS_PER_LABELING = 200_000_000  # on average; costlier searches get fewer random labelings
_UNKNOWN_CAPACITY: dict[str, Any] = {
    "capacity_method": "past the budget",
    "count": None,
    "replicates": None,
    **dict.fromkeys(["entropy", "entropy_std_error", "m_prime", "m_prime_std_error"], np.nan),
}


def best_rules(
    table: Table,
    *,
    seed: int,
    replicates: int,
    train_rows: int | None = None,
    linear_features: int | Sequence[str] = 3,
    tree_features: int | Sequence[str] = 5,
    leaves: Sequence[int] = (2, 3, 4),
    threads: int = 1,
) -> pd.DataFrame:
    """One row for the best linear rule and one for each size of tree; see docs/pipeline-output.md.

    The searches are for two classes, so a table of more has no rows.
    """
    if len(set(table.labels)) > 2:
        return pd.DataFrame(columns=["rule"])
    table, train = split(table, train_rows, seed)
    y, y_test = table.labels[train], table.labels[~train]
    linear = _columns(table, train, linear_features, "linear_features")
    tree = _columns(table, train, tree_features, "tree_features")
    rows = []
    for size in [None, *sorted(leaves)]:
        columns = tree if size else linear
        X, names = table.X[:, columns], [table.features[place] for place in columns]
        options: dict[str, Any] = {"threads": threads, **({"leaves": size} if size else {})}
        if size:
            rule = _best_so_far(partial(best_tree, X[train], y, **options))
            text = rule.describe(names)
        else:
            X, scales = decimals_to_integers(X)
            rule = _best_so_far(partial(best_linear, X[train], y, **options))
            text = _linear_text(rule.weights * scales, rule.intercept, names, rule.classes)
        predicted, capacity = rule.predict(X), _UNKNOWN_CAPACITY
        # Random labels are harder than the table's own, so they too can be past the budget.
        with suppress(BudgetExceededError):
            if rule.proven:
                fewest = fewest_tree_errors if size else fewest_linear_errors
                capacity = _capacity(
                    partial(count_trees if size else count_linear, X[train], **options),
                    partial(fewest, X[train], **options),
                    stream(seed, "labelings").random((replicates, len(y))) < 0.5,
                )
        training, held_out = np.mean(predicted[train] != y), np.mean(predicted[~train] != y_test)
        low, high = error_interval(held_out, len(y_test))
        rows.append(
            {
                "rule": "tree" if size else "linear",
                "leaves": size,
                "features": json.dumps(names, ensure_ascii=False),
                "train_rows": len(y),
                "held_out_rows": len(y_test),
                "training_error": training,
                **capacity,
                **_estimates(training, capacity["m_prime"]),
                "held_out_error": held_out,
                "held_out_low": low,
                "held_out_high": high,
                "description": text,
                "training_error_low": rule.lower_bound / len(y),
            }
        )
    return pd.DataFrame(rows).astype({"leaves": "Int64", "replicates": "Int64"})


def _best_so_far(search: Callable[[], Any]) -> Any:
    try:
        return search()
    except BudgetExceededError as error:
        return error.best


def _estimates(training: float, m_prime: float) -> dict[str, Any]:
    if np.isnan(m_prime):
        return dict.fromkeys(["implied_error", "vc_error", "improved_vc_error"], np.nan)
    return {
        "implied_error": training + worst_case_bias(m_prime, training),
        "vc_error": training + vc_bias(m_prime),
        "improved_vc_error": training + vc_bias(m_prime, training),
    }


def _columns(
    table: Table, train: NDArray[np.bool_], wanted: int | Sequence[str], key: str
) -> list[int]:
    if isinstance(wanted, int):
        return principal_features(table.X[train], wanted)
    return find_columns(list(map(tidy, wanted)), table.features, key)


def _capacity(
    count: Callable[..., int],
    fewest_errors: Callable[..., NDArray[np.int64]],
    labelings: NDArray[np.bool_],
) -> dict[str, Any]:
    replicates, rows = labelings.shape
    try:
        labeling_count = count(max_steps=_COUNT_STEPS)
    except BudgetExceededError:
        errors = fewest_errors(labelings, total_steps=replicates * _STEPS_PER_LABELING)
        found = capacity_from(errors, rows)
        method = {"capacity_method": "random labels", "count": None, "replicates": len(errors)}
        entropy, m_prime, spread = found.entropy, found.m_prime, m_prime_error(found)
    else:
        method = {"capacity_method": "counted", "count": str(labeling_count), "replicates": None}
        entropy, m_prime, spread = log2(labeling_count), rows / log2(labeling_count), 0.0
    return method | {
        "entropy": entropy,
        "entropy_std_error": entropy * spread / m_prime if entropy else np.inf,
        "m_prime": m_prime,
        "m_prime_std_error": spread,
    }


def _linear_text(weights: Floats, intercept: float, names: list[str], classes: NDArray[Any]) -> str:
    if not weights.any():
        return f"always {classes[-1 if intercept > 0 else 0]}"
    scale = np.abs(weights).max()
    terms = " ".join(f"{w / scale:+.8g} × {name}" for w, name in zip(weights, names, strict=True))
    return f"if {terms} > {-intercept / scale:.8g}:\n    {classes[-1]}\nelse:\n    {classes[0]}"
