"""Pairing the rows of several arguments by their pandas indexes. It does not import pandas."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from smalln.errors import TableError


def get_index(values: Any) -> Any:
    """Return the index of a pandas Series or DataFrame, and None for any other `values`."""
    index = getattr(values, "index", None)
    return index if hasattr(index, "get_indexer") else None


def is_default_index(index: Any) -> bool:
    """Return whether `index` is 0, 1, 2 and so on."""
    return index.inferred_type == "integer" and np.array_equal(index, np.arange(len(index)))


def align_rows(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Return `arguments`, which are keyed by name, with their rows in one order.

    Arrays, default indexes and identical indexes pair by position. Any other index is aligned to
    the first one that is not a default index. Arguments of different lengths are returned
    unchanged, for the caller to report.

    Raises
    ------
    TableError
        If two indexes hold different or duplicate labels, or one is a permutation of a default one.
    """
    indexes = {name: get_index(values) for name, values in arguments.items()}
    indexes = {name: index for name, index in indexes.items() if index is not None}
    default_names = [name for name, index in indexes.items() if is_default_index(index)]
    labelled_names = [name for name in indexes if name not in default_names]
    aligned = dict(arguments)
    if not labelled_names or len({len(index) for index in indexes.values()}) > 1:
        return aligned
    reference = labelled_names[0]
    for name in labelled_names:
        index = indexes[name]
        if default_names and set(index) == set(range(len(index))):
            raise TableError(
                f"The index of {name} is a permutation of the default index of {default_names[0]}, "
                f"so it is ambiguous which rows belong together. Pass {name}.sort_index() to pair "
                f"them by index, or {name}.to_numpy() to pair them by position."
            )
        if not index.equals(indexes[reference]):
            positions = _find_positions(index, indexes[reference], name, reference)
            aligned[name] = arguments[name].iloc[positions]
    return aligned


def _find_positions(index: Any, reference_index: Any, name: str, reference_name: str) -> Any:
    """Return the position in `index` of each label of `reference_index`."""
    advice = f"Give both the same index, or pass {name}.to_numpy() to pair the rows by position."
    if not (index.is_unique and reference_index.is_unique):
        raise TableError(
            f"The indexes of {reference_name} and {name} differ and have duplicate labels, so the "
            f"rows cannot be aligned. {advice}"
        )
    positions = index.to_flat_index().get_indexer(reference_index.to_flat_index())
    if (positions < 0).any():
        example = reference_index[positions < 0].tolist()[0]
        raise TableError(
            f"The index of {name} lacks {(positions < 0).sum():,} of the {len(index):,} labels in "
            f"the index of {reference_name}, such as {example!r}. {advice}"
        )
    return positions
