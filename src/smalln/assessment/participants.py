"""The rows by their class, as the first table of a paper describes them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from smalln.arrays import Floats
from smalln.assessment.record import Characteristic, Summary
from smalln.resampling.sample import LEAST_ROWS
from smalln.tables.table import Table

MOST_FEATURES = 40


def participants(table: Table, places: Sequence[int], new: Table | None) -> list[Characteristic]:
    """Of the features at these places, as far as a table of a paper has room."""
    classes = sorted(set(table.labels.tolist()))
    described = []
    for place in places[:MOST_FEATURES]:
        values = table.X[:, place]
        described.append(
            Characteristic(
                feature=table.features[place],
                is_indicator=bool(np.isin(values[~np.isnan(values)], (0, 1)).all()),
                classes=_summarize_classes(
                    {name: values[table.labels == name] for name in classes}
                ),
                new_rows=None if new is None else _summary(new.X[:, place]),
            )
        )
    return described


def _summarize_classes(values: dict[str, Floats]) -> dict[str, Summary]:
    """Summarize each class's `values`, or none if the overall mean would then reveal a few."""
    summaries = {name: _summary(column) for name, column in values.items()}
    hidden_count = sum(each.present for each in summaries.values() if each.mean is None)
    if 0 < hidden_count < LEAST_ROWS:
        return {name: replace(s, mean=None, deviation=None) for name, s in summaries.items()}
    return summaries


def _summary(values: Floats) -> Summary:
    """A median would be a cell of the table, and so would the mean of a few rows nearly be."""
    present = values[~np.isnan(values)]
    missing = len(values) - len(present)
    if len(present) < LEAST_ROWS:
        return Summary(len(present), missing, None, None)
    size = np.abs(present).max() or 1  # so that no square overflows
    scaled = present / size
    return Summary(
        len(present), missing, float(size * scaled.mean()), float(size * scaled.std(ddof=1))
    )
