"""What is valid in a table, but would make the results mislead if the user did not mean it."""

from collections.abc import Iterator, Sequence

import numpy as np

from smalln.tables.columns.detection_limits import undetected
from smalln.tables.columns.identifiers import is_measurement_name, is_regular
from smalln.tables.columns.notes import with_list
from smalln.tables.layout.numerals import BOUND
from smalln.tables.screening.dependence import are_alike
from smalln.tables.screening.draft import Draft
from smalln.tables.table import listed

_LEAST_SITES = 8
_FEW_COLUMNS = 100  # among more, some counts will repeat regularly


def of_reading(draft: Draft, missing: Sequence[str]) -> Iterator[str]:
    if draft.sheet.declared.holds_risks:
        return
    merged = draft.features.merged
    if merged:
        sentences = (
            "Categories that differ only in letter case were taken as one, in {}. If they differ, "
            "as alleles do, use `case_sensitive`."
        )
        yield with_list(sentences, merged, 5)
    limits = [word for word in missing if BOUND.match(word) or undetected([word])]
    if limits:
        yield (
            f"`missing` names {listed(limits)}, so such cells get the mean, which is wrong for "
            "values beyond a detection limit. Leave it out, and they take the limit."
        )


def of_sites(draft: Draft) -> Iterator[str]:
    """Features that repeat regularly, with rows that are alike, though their classes differ."""
    if draft.groups is not None:
        return
    is_code = draft.is_text | (len(draft.sources) <= _FEW_COLUMNS)
    columns = np.flatnonzero(is_code & draft.is_open).tolist()
    places = [int(draft.sources[c]) for c in columns if _repeats_as_sites(draft, c)]
    if places:
        yield (
            f"{draft.named(places)} is used as a feature, but its values repeat as those of "
            "subjects or sites do. If new cases will come from others, the errors are too low; "
            "give it as `group`. If not, `keep` ends this warning."
        )


def _repeats_as_sites(draft: Draft, column: int) -> bool:
    values = draft.values[:, column]
    if np.isnan(values).any() or is_measurement_name(draft.sheet.names[draft.sources[column]]):
        return False
    levels, groups = np.unique(values, return_inverse=True)
    if not _LEAST_SITES <= len(levels) <= len(values) / 2 or (np.diff(levels) != 1).any():
        return False
    if not is_regular(values):
        return False
    others = np.delete(draft.values, column, axis=1)
    return are_alike(others, draft.y, groups)
