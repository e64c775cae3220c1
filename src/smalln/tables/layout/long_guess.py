"""Whether a table is long, with a row for each sample and feature, and which columns say which."""

import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from smalln.arrays import Integers
from smalln.errors import TableError
from smalln.tables import programs
from smalln.tables.options import Options
from smalln.tables.sheet import Sheet, loose

MOST_RERUN = 0.1  # the share of the samples that may have been measured twice, as controls are
_MOST_COLUMNS = 100
_LEAST_SAMPLES = 6
_LEAST_UNNAMED = 3  # features, where the name of their column does not say that they are such
_MOST_VARYING = 3  # columns of measurements. With more, a row is a sample in its own right.
# The rows of one subject on several occasions are samples, and are grouped.
_OCCASION = re.compile(
    r"(?i).*(visit|time|date|day|week|month|year|session|occasion|period|phase|wave|round|trial"
    r"|rep(licate|eat|etition)?\b|eye|side|site|cent(re|er)|rater|reader|batch|plate|condition).*"
)

Codes = Callable[[int], Integers]


class Long(NamedTuple):
    """The places of the columns. Several may together name the sample."""

    samples: list[int]
    feature: int
    value: int


class _Crossing(NamedTuple):
    """`varying` are the measurements that depend on both. Some samples may have been `rerun`."""

    sample: int
    feature: int
    varying: list[int]
    rerun: float


def codes_of(sheet: Sheet, place: int) -> Integers:
    """Each row's value in the order of first appearance, from 0; or -1 if it is missing."""
    values = sheet.cells(place) if sheet.words[:, place].any() else sheet.numbers[:, place]
    return np.asarray(pd.factorize(np.where(sheet.missing[:, place], np.array(None), values))[0])


def is_fixed_by(codes: Integers, groups: Integers) -> bool:
    """Whether each group has one value, apart from missing ones."""
    rows = (codes >= 0) & (groups >= 0)
    one_value = np.zeros(groups.max() + 1, dtype=codes.dtype)
    one_value[groups[rows]] = codes[rows]
    return bool((one_value[groups[rows]] == codes[rows]).all())


def occurrences(samples: Integers, features: Integers) -> Integers:
    """How often each row's pair has come before."""
    pairs = pd.DataFrame({"sample": samples, "feature": features})
    return np.asarray(pairs.groupby(["sample", "feature"]).cumcount(), dtype=np.intp)


def guessed_long(sheet: Sheet, options: Options) -> Long | None:
    """None for a table with a row for each sample. One that leaves doubt is refused."""
    if not sheet.named or not 3 <= len(sheet.names) <= _MOST_COLUMNS:
        return None
    if len(sheet.rows) < 2 * _LEAST_SAMPLES:
        return None
    features = programs.named("feature", sheet.names)
    crossings = list(_crossings(sheet, options, list(features)))
    if not crossings:
        return None
    named = [each for each in crossings if each.feature in features]
    best = min(named or crossings, key=lambda each: each.rerun > MOST_RERUN)
    values = _values(sheet, best.varying)
    has_name = best.feature in features or programs.has_role("value", sheet.names[values[0]])
    has_sample = bool(named) or programs.has_role("sample", sheet.names[best.sample])
    is_plain = has_name and has_sample and len(values) == 1 and len(best.varying) <= _MOST_VARYING
    if is_plain and best.rerun <= MOST_RERUN and (named or not options.has_group):
        return Long([best.sample], best.feature, values[0])
    if options.group is not None and not named:  # the user has said what the rows are
        return None
    sample, feature, value = map(sheet.heading, (best.sample, best.feature, values[0]))
    twice = " Where a pair comes twice, add the column that tells those rows apart at the front."
    raise TableError(
        f"The table seems to be long, with a row for each {sample!r} and {feature!r}. Give `long` "
        f"the columns of the sample, the feature and the value, such as {sample},{feature},{value}."
        f"{twice if best.rerun > MOST_RERUN else ''} If each row is a sample, set `long` to none."
    )


def _values(sheet: Sheet, varying: list[int]) -> list[int]:
    """Those of the `varying` columns that have the plainest name for a value."""
    known = {p: line for p, line in programs.named("value", sheet.names).items() if p in varying}
    first = next(iter(known.values()), None)
    return [place for place, line in known.items() if line == first] or varying


def _crossings(sheet: Sheet, options: Options, named: list[int]) -> Iterator[_Crossing]:
    """The likeliest come first."""
    codes: Codes = cache(partial(codes_of, sheet))
    places = range(len(sheet.names))
    is_text = 2 * sheet.words.sum(axis=0) > len(sheet.rows)
    label = [p for p in places if loose(sheet.names[p]) == loose(str(options.label))]
    unnamed = [p for p in places if is_text[p] and not _OCCASION.fullmatch(sheet.names[p])]
    features = [place for place in dict.fromkeys([*named, *unnamed]) if place not in label]
    measured = _measured(sheet, options) if features else []
    if not measured or (len(measured) > 2 * _MOST_VARYING and not named):
        return
    known_samples = programs.named("sample", sheet.names)
    is_whole = np.asarray(~(np.floor(sheet.numbers) < sheet.numbers).any(axis=0))
    for sample in dict.fromkeys([*known_samples, *np.flatnonzero(is_whole).tolist()]):
        count = codes(sample).max() + 1
        if sample in named and sample not in known_samples:
            continue
        if not _LEAST_SAMPLES <= count <= len(sheet.rows) / 1.5 or sample in label:
            continue
        for feature in features:
            least = (2 if is_text[feature] else 5) if feature in named else _LEAST_UNNAMED
            if feature == sample or codes(feature).max() + 1 < least:
                continue
            is_known = feature in named and sample in known_samples
            rerun = _rerun(codes(sample), codes(feature), is_known)
            if rerun is None:
                continue
            varying = [
                place
                for place in measured
                if not any(is_fixed_by(codes(place), codes(by)) for by in (sample, feature))
            ]
            has_value = any(programs.has_role("value", sheet.names[place]) for place in varying)
            most = _MOST_VARYING if feature in named else 1
            is_measured = 0 < len(varying) <= most or (is_known and has_value)
            # A label that changes with the feature belongs to single rows.
            is_labelled = all(is_fixed_by(codes(place), codes(sample)) for place in label)
            if is_measured and (is_labelled or (is_known and has_value)):
                yield _Crossing(sample, feature, varying, rerun)


def _measured(sheet: Sheet, options: Options) -> list[int]:
    """The columns that may hold the values."""
    taken = {loose(str(name)) for name in (options.label, options.group, *options.ignore)}
    bookkeeping = programs.named("bookkeeping", sheet.names)
    values = programs.named("value", sheet.names)
    is_numeric = 3 * np.isfinite(sheet.numbers).sum(axis=0) > len(sheet.rows)
    with np.errstate(invalid="ignore"):
        counts_rows = (np.diff(sheet.numbers, axis=0) == 1).mean(axis=0) > 0.9
    return [
        place
        for place, name in enumerate(sheet.names)
        if place not in bookkeeping
        and loose(name) not in taken
        and (place in values or (is_numeric[place] and not counts_rows[place]))
    ]


def _rerun(samples: Integers, features: Integers, is_known: bool) -> float | None:
    """The share of the samples that have a feature twice. None unless the two columns cross.

    Where their names do not say what they are, nearly every pair must come exactly once.
    """
    rows = (samples >= 0) & (features >= 0)
    if rows.mean() < 0.9:
        return None
    sample_count = samples.max() + 1
    feature_count = features.max() + 1
    pairs, counts = np.unique(samples[rows] * feature_count + features[rows], return_counts=True)
    filled = len(pairs) / (sample_count * feature_count)
    rerun = len(np.unique(pairs[counts > 1] // feature_count)) / sample_count
    if is_known:
        is_shared = len(pairs) >= 1.5 * max(sample_count, feature_count)
        return float(rerun) if is_shared and (filled >= 0.8 or rerun <= MOST_RERUN) else None
    return 0.0 if filled >= 0.7 and not rerun else None
