"""From a sheet's columns to numeric features: what is set aside, encoded, or refused."""

import re
from collections import Counter
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from smalln.arrays import Flags, Floats
from smalln.errors import TableError
from smalln.remarks import Remark
from smalln.tables.column_map import Key, indicated
from smalln.tables.columns.detection_limits import UNSTATED, at_limits, undetected
from smalln.tables.columns.identifiers import named_as_subjects, no_feature
from smalln.tables.grid import IDENTIFIERS
from smalln.tables.layout.numerals import BOUND, MEASURE
from smalln.tables.limits import check_size
from smalln.tables.programs import BOOKKEEPING
from smalln.tables.sheet import Sheet, key
from smalln.tables.table import listed

NOT_NUMERIC = "If it holds no amounts, list the column under `categorical` or `ignore`."
_LEAST_NAMED = 5  # rows of a category; with fewer, its name may point to a person
_ABSENT = ("no", "n", "false", "none", "never", "absent", "negative", "neg", 0.0)
_GENOTYPE = re.compile(r"(?i)(([a-z])[/|]?\2)+")
_GENETIC_NAME = re.compile(r"(?i)allel|genotyp|haplotyp|locus")


@dataclass(frozen=True)
class Choices:
    """The places of the columns that these options name."""

    keep: set[int]
    categorical: set[int]
    case_sensitive: set[int]
    baseline: set[int]


@dataclass
class Features:
    """`aside` holds the columns' names for each reason, and `identifiers` the places of IDs.

    `encoded`, `limited` and `merged` describe the columns of categories, those with values beyond
    a limit, and those whose categories were joined. `sources`, `categories` and `references` are a
    `Layout`'s, and `values` has each source's numbers, or those of its categories.
    """

    columns: list[Floats] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    aside: dict[str, list[str]] = field(default_factory=dict)
    encoded: list[Remark] = field(default_factory=list)
    limited: list[Remark] = field(default_factory=list)
    merged: list[Remark] = field(default_factory=list)
    identifiers: list[int] = field(default_factory=list)
    values: list[Floats] = field(default_factory=list)
    sources: list[int] = field(default_factory=list)
    categories: list[list[Key]] = field(default_factory=list)
    references: list[str] = field(default_factory=list)


def features(sheet: Sheet, places: list[int], choices: Choices, numbering: Flags) -> Features:
    """`numbering` marks the columns of row numbers."""
    gathered = Features()
    wanted = choices.keep | choices.categorical | choices.case_sensitive | choices.baseline
    categorical = choices.categorical | sheet.declared.categorical
    for place in places:
        name = sheet.heading(place)
        present = ~sheet.missing[:, place]
        if place in sheet.declared.aside and place not in wanted:
            declared = sheet.declared.aside[place]
            gathered.aside.setdefault(declared, []).append(name)
            may_identify = not declared.startswith(BOOKKEEPING) and named_as_subjects(sheet, place)
            if declared == IDENTIFIERS or may_identify:
                gathered.identifiers.append(place)
            continue
        numbers = None if place in categorical else amounts(sheet, place)
        cased = numbers is None and (place in choices.case_sensitive or _has_alleles(sheet, place))
        values = (sheet.keys(place, cased) if numbers is None else numbers)[present]
        measured = numbers is None and _looks_measured(sheet, place)
        if not present.any():
            reason = "empty" if sheet.names[place] and sheet.named else None
        elif (values == values[0]).all():
            reason = "constant"
        elif place in wanted or (sheet.declared.as_given and numbers is not None):
            reason = ""
        elif numbering[place]:
            reason = IDENTIFIERS
        else:
            reason = no_feature(sheet, place, values, measured)
        if reason:
            gathered.aside.setdefault(reason, []).append(name)
            if reason == IDENTIFIERS:
                gathered.identifiers.append(place)
        elif reason is None:
            continue
        elif numbers is not None:
            _add_numbers(sheet, place, numbers, gathered)
        elif measured and place not in categorical:
            raise _strays(sheet, place)
        else:
            _add_categories(sheet, place, cased, gathered)
    return gathered


def amounts(sheet: Sheet, place: int) -> Floats | None:
    """The column's numbers, unless it holds words, or bands such as <1, 1, 2 and >2."""
    numbers = sheet.numbers[:, place]
    words = sheet.words[:, place]
    if not words.any():
        return numbers
    plain = np.unique(numbers[np.isfinite(numbers)])
    if not len(plain) or not all(map(BOUND.match, sheet.cells(place, words))):
        return None
    if plain[0] % 1 == 0 and (np.diff(plain) == 1).all() and not _looks_measured(sheet, place):
        return None
    numbers = at_limits(sheet, place)
    return None if np.isnan(numbers[words]).any() else numbers


def _looks_measured(sheet: Sheet, place: int) -> bool:
    """Mostly numbers, perhaps with units, or with many distinct numbers among the words."""
    cells = sheet.cells(place, ~sheet.missing[:, place])
    numbers = sheet.numbers[:, place]
    like = {cell for cell in set(cells) if MEASURE.fullmatch(cell)}
    count = (~np.isnan(numbers)).sum()
    return bool(
        2 * count >= len(cells) or len(like) > 10 or len(set(numbers[np.isfinite(numbers)])) > 5
    )


def _has_alleles(sheet: Sheet, place: int) -> bool:
    """Whether there are categories that differ only in letter case, as AA, Aa and aa do."""
    forms = set(sheet.cells(place, sheet.words[:, place]))
    count = len(set(map(key, forms)))
    if count == len({key(form, cased=True) for form in forms}):
        return False
    if _GENETIC_NAME.search(sheet.names[place]) or all(map(_GENOTYPE.fullmatch, forms)):
        return True
    return count == 1 and all(len(form) == 1 for form in forms)


def _strays(sheet: Sheet, place: int) -> TableError:
    words = np.isnan(at_limits(sheet, place)) & ~sheet.missing[:, place]
    strays = dict.fromkeys(sheet.cells(place, words))
    advice = "Correct the cells, or name such words with `missing`"
    if any(map(UNSTATED.fullmatch, strays)) or undetected(strays):
        advice = (
            "Where a value is beyond a detection limit, write the limit alone, as in '<0.5'. Only "
            "a word for 'not measured' belongs under `missing`"
        )
    return TableError(
        f"Column {sheet.heading(place)!r} seems to hold numbers, but has {listed(strays, 4)} on "
        f"{sheet.where(words, 4)}. {advice}.{sheet.format_feature_advice(NOT_NUMERIC)}"
    )


def check_finite(sheet: Sheet, place: int, numbers: Floats) -> None:
    vast = np.abs(numbers) > 1e305
    if vast.any():
        name = sheet.heading(place)
        raise TableError(f"Column {name!r} is infinite or too large on {sheet.where(vast)}.")


def _add_numbers(sheet: Sheet, place: int, numbers: Floats, gathered: Features) -> None:
    check_finite(sheet, place, numbers)
    gathered.sources.append(place)
    gathered.categories.append([])
    gathered.references.append("")
    gathered.columns.append(numbers)
    gathered.values.append(numbers)
    gathered.names.append(sheet.heading(place))
    words = sheet.words[:, place]
    if words.any():
        limits = listed(dict.fromkeys(sheet.cells(place, words)), 2)
        counted = f"{sheet.heading(place)!r} ({words.sum():,}"
        gathered.limited.append(Remark(f"{counted})", f"{counted} such as {limits})"))


def _add_categories(sheet: Sheet, place: int, cased: bool, gathered: Features) -> None:
    """An indicator for each category, or one for two. A fold drops those that it has not met."""
    keys = sheet.keys(place, cased)
    absent = sheet.missing[:, place]
    name = sheet.heading(place)
    pairs = list(zip(keys[~absent], sheet.cells(place, ~absent), strict=True))
    spellings = dict(pairs)
    check_size(len(keys), len(gathered.names) + len(spellings))
    gathered.sources.append(place)
    counts = Counter(keys[~absent])
    categories = _with_reference_last(counts)
    public = public_names(spellings, counts)
    gathered.categories.append(categories)
    gathered.references.append(public[categories[-1]])
    gathered.values.append(np.where(absent, np.nan, pd.factorize(keys)[0]))
    for category in indicated(categories):
        gathered.columns.append(np.where(absent, np.nan, keys == category))
        gathered.names.append(
            Remark(f"{name} = {public[category]}", f"{name} = {spellings[category]}")
        )
    ordered = [category for category, _ in counts.most_common()]
    gathered.encoded.append(
        Remark(
            f"{name!r} ({listed((public[category] for category in ordered), 5)})",
            f"{name!r} ({listed((spellings[category] for category in ordered), 5)})",
        )
    )
    for category, text in dict.fromkeys(pairs):
        if isinstance(category, str) and key(text, cased=True) != key(
            spellings[category], cased=True
        ):
            gathered.merged.append(
                Remark(repr(name), f"{name!r} ({listed([text, spellings[category]])})")
            )
            break


def public_names(spellings: dict[Key, str], counts: Counter[Key]) -> dict[Key, str]:
    """A rare category goes by a number."""
    rare = [category for category in _by_size(counts) if counts[category] < _LEAST_NAMED]
    return spellings | {category: f"rare category {n}" for n, category in enumerate(rare, 1)}


def _by_size(counts: Counter[Key]) -> list[Key]:
    """The commonest first. The order of the rows changes nothing."""
    return sorted(counts, key=lambda category: (-counts[category], str(category)))


def _with_reference_last(counts: Counter[Key]) -> list[Key]:
    """The reference is a word such as no, or else the commonest category."""
    ordered = _by_size(counts)
    # Beside other letters, N is no answer to a question.
    words = [word for word in _ABSENT if word in counts and (word != "n" or "y" in counts)]
    reference = words[0] if words else ordered[0]
    return [*(category for category in ordered if category != reference), reference]
