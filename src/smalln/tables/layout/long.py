"""From a long table, with a row for each sample and feature, to one with a row for each sample."""

from dataclasses import replace

import numpy as np
import pandas as pd

from smalln.arrays import Integers
from smalln.errors import TableError
from smalln.tables import programs
from smalln.tables.grid import IDENTIFIERS, Declared
from smalln.tables.layout.long_guess import (
    MOST_RERUN,
    Long,
    codes_of,
    guessed_long,
    is_fixed_by,
    occurrences,
)
from smalln.tables.limits import check_size
from smalln.tables.options import Options
from smalln.tables.sheet import Sheet, find, loose
from smalln.tables.table import listed


def widened(sheet: Sheet, options: Options) -> Sheet:
    """The sheet itself, unless it is long. A sample stands where its first row stood."""
    long = _long_columns(sheet, options)
    if long is None:
        return sheet
    is_nameless = np.asarray(sheet.missing[:, [*long.samples, long.feature]].any(axis=1))
    if is_nameless.all():
        raise TableError("`long` names a column of samples or of features that is empty.")
    if is_nameless.any():
        doubt = "Left out for naming no sample or no feature: "
        sheet.warnings.append(sheet.remark(is_nameless, doubt, "."))
        sheet = sheet.only(~is_nameless)
    features = np.asarray(pd.factorize(sheet.keys(long.feature))[0])
    samples = _samples(sheet, long, features)
    check_size(int(samples.max()) + 1, int(features.max()) + 1)
    _check_units(sheet, long, features)

    others = [p for p in range(len(sheet.names)) if p not in (long.feature, long.value)]
    carried = [p for p in others if p in long.samples or is_fixed_by(codes_of(sheet, p), samples)]
    dropped = [sheet.heading(place) for place in others if place not in carried]
    for option, name in [("label", options.label), ("group", options.group)]:
        if options.labels is None and loose(str(name)) in map(loose, dropped):
            raise TableError(
                f"`{option}` names {name!r}, but that differs among the rows of one "
                f"{sheet.heading(long.samples[0])!r}. Correct it, or name with `long` all the "
                "columns that tell the samples apart, and then the feature and the value."
            )
    wide = _spread(sheet, long, samples, features, carried)
    named = [sheet.heading(place) for place in [*long.samples, long.feature, long.value]]
    sheet.notes.append(
        f"The table was long. Its {len(sheet.rows):,} rows became one for each "
        f"{' and '.join(map(repr, named[:-2]))}, with a column of {named[-1]!r} for each "
        f"{named[-2]!r}. If each row is a sample, set `long` to none."
    )
    if dropped:
        sheet.notes.append(f"Left out for differing among a sample's rows: {listed(dropped)}.")
    _warn_of_absent_counts(sheet, long, len(wide.rows) * (int(features.max()) + 1))
    return replace(wide, declared=replace(wide.declared, long=named, dropped=dropped))


def _long_columns(sheet: Sheet, options: Options) -> Long | None:
    if not options.long:
        return guessed_long(sheet, options)
    if len(options.long) == 1:  # none
        return None
    *samples, feature, value = (find(sheet, name, "long")[0] for name in options.long)
    if len({*samples, feature, value}) < len(options.long):
        raise TableError("`long` names one column twice.")
    return Long(samples, feature, value)


def _samples(sheet: Sheet, long: Long, features: Integers) -> Integers:
    """Each row's sample. One of the few that were measured again counts anew each time."""
    names = list(zip(*map(sheet.keys, long.samples), strict=True))
    samples = np.asarray(pd.factorize(pd.Series(names))[0])
    earlier = occurrences(samples, features)
    rerun = np.unique(samples[earlier > 0])
    is_partial = any(
        np.ptp(np.unique(features[samples == each], return_counts=True)[1]) for each in rerun[:100]
    )
    if len(rerun) > MOST_RERUN * (samples.max() + 1) or is_partial:
        sample, feature = sheet.heading(long.samples[0]), sheet.heading(long.feature)
        raise TableError(
            f"The long table repeats a pair of {sample!r} and {feature!r}, on "
            f"{sheet.where(earlier > 0, 4)}. If another column tells such rows apart, as a visit "
            "does, put it after the sample's in `long`. Otherwise keep one value for each pair, "
            "such as the mean of its replicates."
        )
    return np.asarray(pd.factorize(samples * (earlier.max() + 1) + earlier)[0])


def _check_units(sheet: Sheet, long: Long, features: Integers) -> None:
    for place in programs.named("unit", sheet.names):
        if place in (*long.samples, long.feature):
            continue
        units = pd.Series(sheet.keys(place))
        counts = units.groupby(features).nunique().to_numpy()
        if (counts > 1).any():
            rows = (features == counts.argmax()) & ~sheet.missing[:, place]
            raise TableError(
                f"{sheet.cells(long.feature, rows)[0]!r} is given in several units: "
                f"{listed(dict.fromkeys(sheet.cells(place, rows)))}. Convert it to one."
            )


def _spread(
    sheet: Sheet, long: Long, samples: Integers, features: Integers, carried: list[int]
) -> Sheet:
    """The features take the place of the values, among the `carried` columns."""
    sample_count = samples.max() + 1
    feature_rows = np.unique(features, return_index=True)[1]
    before = [place for place in carried if place < long.value]
    after = [place for place in carried if place > long.value]
    sources = np.array([*before, *[long.value] * len(feature_rows), *after])
    origins = np.full((sample_count, len(sources)), -1)  # the long table's row for each cell
    origins[samples, len(before) + features] = np.arange(len(samples))
    new_places = {place: int(np.flatnonzero(sources == place)[0]) for place in carried}
    for place, new_place in new_places.items():
        present = np.flatnonzero(~sheet.missing[:, place])
        origins[samples[present], new_place] = present
    first_rows = np.unique(samples, return_index=True)[1]
    rows = sheet.rows[first_rows]

    def text(wanted: Integers, place: int) -> list[str]:
        own = origins[np.searchsorted(rows, wanted), place]
        cells: list[str] = np.where(own < 0, "", sheet.cells(int(sources[place]), own)).tolist()
        return cells

    names = [sheet.names[place] for place in sources]
    names[len(before) : len(before) + len(feature_rows)] = sheet.cells(long.feature, feature_rows)
    declared = sheet.declared
    aside = {new_places[p]: reason for p, reason in declared.aside.items() if p in new_places}
    return replace(
        sheet,
        names=names,
        numbers=np.where(origins < 0, np.nan, sheet.numbers[origins, sources]),
        missing=(origins < 0) | sheet.missing[origins, sources],
        rows=rows,
        text=text,
        places=sheet.places[first_rows],
        unit=f"the sample of {sheet.unit}",
        declared=Declared(
            exact=True,
            categorical=frozenset(new_places[p] for p in declared.categorical if p in new_places),
            orders={
                new: declared.orders[p]
                for new, p in enumerate(sources.tolist())
                if p in declared.orders
            },
            aside=aside | {new_places[long.samples[0]]: IDENTIFIERS},
        ),
    )


def _warn_of_absent_counts(sheet: Sheet, long: Long, pairs: int) -> None:
    values = sheet.numbers[:, long.value]
    if len(values) < 0.95 * pairs and (values >= 1).all() and (values % 1 == 0).all():
        sheet.warnings.append(
            f"{pairs - len(values):,} pairs of a sample and a feature have no row, and count as "
            "missing. If the values are counts and no row means 0, add those rows."
        )
