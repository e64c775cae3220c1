"""Columns that say which row or subject this is, or when, and so describe nothing."""

import re
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from smalln.arrays import Flags
from smalln.tables.grid import DATES, IDENTIFIERS
from smalln.tables.sheet import Sheet

_MOST_CATEGORIES = 100
_BY_LUCK = 1e-3  # the chance of setting aside any true feature of a table, by one test

_ID = re.compile(r"(?i:(.*[ _.-])?id|id[ _.-].*|unnamed: [\d.]+|row[ _.]?names?)|.*[a-z]I[Dd]")
_NUMBER = r"([ _.-]?(code|id|name|no\.?|nr\.?|nbr|num|number|#))*"
_PERHAPS_ID = re.compile(
    r"(?i)(subject|patient|participant|sample|case|record|row|name|index|mrn)" + _NUMBER
)
_INDEX = re.compile(
    r"(?i:idx|ix|ind|#|n[°º]|№|(s|sl|sr|lfd)?[ ./]*(no|nr)\.?|s/n|num|number|obs(ervation)?|line"
    r"|seq(uence)?|serial|entry|(run )?order|level_\d|_+index_level_\d_+|\.\.\.\d|)"
    rf"(?i:{_NUMBER})|X(\.\d)?"
)
_SUBJECTS = (
    "subj(ect)?|patient|participant|proband|person|individual|volunteer|donor|animal|mouse|rat"
    "|specimen|speaker|pair"
)
_SUBJECT = re.compile(
    rf"(?i)({_SUBJECTS}){_NUMBER}|(.*[ _.-])?({_SUBJECTS}|pat|pt)[ _.-]?(id|no\.?|nr\.?|num|number)"
    r"|usubjid|[per]id|mrn"
)
# What many subjects share. Nothing says that new cases will come from other ones.
_SITE = re.compile(
    r"(?i).*(site|cent(re|er)|hosp|clinic|ward|lab|batch|plate|run|chip|slide|lane|well|trial"
    r"|cohort|visit|time|arm|treat|group|class|region|country|doctor|phy|rater|scanner|device).*"
)
_MEASUREMENT = re.compile(
    r"(?i)(?<![a-z])(year|month|week|day|hour|time|round|age|dose|score|height|weight|bmi|count)"
)
# Such a column may also hold species or counts.
_CREATURE = re.compile(
    r"(?i)(cow|calf|pig|dog|fish|bird|hen|sheep|goat|horse|rabbit|monkey|plant|tree|child|infant"
    rf"|student|athlete|user|litter){_NUMBER}"
)
_ONE_CREATURE = re.compile(r".*\d|(.*\W)?\w")
_ONE_SUBJECT = re.compile(rf"(?i)({_SUBJECTS}|pat|pt|id)([ _#-]*\d+|[ _-][a-z]{{1,2}})|[ps]0\d+")
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    r"(?i)\d{1,4}([-/.])\d{1,2}\1\d{1,4}([ T].*)?|\d{1,2}:\d\d(:\d\d.*| ?[ap]m)?"
    rf"|(\d{{1,2}}[-. ]+{_MONTH}|{_MONTH}\.? \d{{1,2}},?)[-. ]+\d{{2,4}}( .*)?"
)
_DATE_NAME = re.compile(r"(?i)(?!hla)(.*[ _.-])?(date|timestamp|dob)([ _.-].*)?")  # no gene


def looks_like_id(sheet: Sheet, place: int) -> bool:
    """Of a column that is no feature, among however few rows."""
    name = sheet.names[place]
    cells = sheet.cells(place)
    if _ID.fullmatch(name) or _PERHAPS_ID.fullmatch(name):
        return True
    return not place and len(set(cells)) == len(cells)


def names_subjects(name: str) -> bool:
    return bool(_SUBJECT.fullmatch(name))


def spells_subjects(sheet: Sheet, place: int) -> bool:
    """Whether most of its cells are such as P017 or Mouse 3."""
    cells = sheet.cells(place, np.flatnonzero(sheet.words[:, place])[:200])
    one = _ONE_CREATURE if names_creatures(sheet.names[place]) else _ONE_SUBJECT
    return 2 * sum(bool(one.fullmatch(cell)) for cell in cells) > len(cells)


def names_creatures(name: str) -> bool:
    return bool(_CREATURE.fullmatch(name))


def names_cases(name: str) -> bool:
    """Whether it is the name of a column of IDs, and not of those of sites or batches."""
    is_id = _ID.fullmatch(name) or _PERHAPS_ID.fullmatch(name)
    return bool(is_id or name == "column 1") and not _SITE.fullmatch(name)


def is_index_name(name: str) -> bool:
    return bool(name and _INDEX.fullmatch(name))


def is_measurement_name(name: str) -> bool:
    return bool(_MEASUREMENT.search(name))


def named_as_subjects(sheet: Sheet, place: int) -> bool:
    name = sheet.names[place]
    return (
        bool(_SUBJECT.fullmatch(name) or _ID.fullmatch(name)) and len(set(sheet.cells(place))) > 3
    )


def row_numbers(sheet: Sheet) -> Flags:
    """The columns that number the rows, perhaps with gaps.

    Measurements that differ by 1 are tied half as often, so many such pairs and no tie mark codes.
    """
    count, width = sheet.numbers.shape
    sure = np.zeros(width, dtype=bool)
    rising = np.zeros(width, dtype=bool)
    with np.errstate(invalid="ignore", over="ignore"):
        whole = ~(np.floor(sheet.numbers) < sheet.numbers).any(axis=0)
        whole &= 10 * np.isfinite(sheet.numbers).sum(axis=0) >= 9 * count
        if count < 10 or not whole.any():
            return sure
        values = sheet.numbers[:, whole]
        steps = np.diff(values, axis=0)
        gaps = np.diff(np.sort(values, axis=0), axis=0)
    distinct = ~(gaps == 0).any(axis=0)
    pairs = (gaps == 1).sum(axis=0)
    rising[whole] = distinct & ~((steps > 0).any(axis=0) & (steps < 0).any(axis=0))
    crowded = pairs * np.log(2 / 3) < np.log(_BY_LUCK / whole.sum())
    runs = (steps != 1).sum(axis=0) + 1  # a count may start again with each class
    # X is also what R calls a column without a name.
    names = sheet.names if "Y" not in sheet.names else [n.replace("X", "x") for n in sheet.names]
    indices = np.flatnonzero(whole).tolist()
    named = np.array([i < 4 and bool(_INDEX.fullmatch(names[i])) for i in indices], dtype=bool)
    sure[whole] = distinct & (crowded | named | (rising[whole] & (pairs >= 5)))
    sure[whole] |= (count >= 8 * runs) & ((runs <= 4) | named)
    return sure


def is_regular(values: NDArray[Any]) -> bool:
    """Whether the values come in blocks, or equally often."""
    counts = np.bincount(pd.factorize(values)[0])
    return bool((values[1:] != values[:-1]).sum() < len(counts) or np.ptp(counts) == 0)


def no_feature(sheet: Sheet, place: int, values: NDArray[Any], measured: bool) -> str:
    """Why the column describes no row, or nothing if it may.

    `values` are its cells that are not missing, and `measured` says that they look like amounts,
    though they are not read as such.
    """
    name = sheet.names[place]
    numeric = values.dtype.kind == "f"
    if numeric and (np.floor(values) != values).any():
        if _ID.fullmatch(name) and (_SUBJECT.fullmatch(name) or _PERHAPS_ID.fullmatch(name)):
            return IDENTIFIERS  # such as 12.1 and 12.2
        return DATES if _DATE_NAME.fullmatch(name) else ""
    distinct = len(set(values.tolist()))
    rows = len(values)
    if not numeric:
        cells = sheet.cells(place, np.flatnonzero(~sheet.missing[:, place])[:200])
        if 2 * sum(bool(_DATE.fullmatch(cell)) for cell in cells) > len(cells):
            return DATES
        if distinct > 3 and spells_subjects(sheet, place):
            return IDENTIFIERS
    if _DATE_NAME.fullmatch(name) and distinct > 2:
        return DATES
    if (not name and not place) or (_ID.fullmatch(name) and distinct > 2):
        return IDENTIFIERS
    if _PERHAPS_ID.fullmatch(name) and distinct > min(10, rows / 2):
        return IDENTIFIERS
    if _SUBJECT.fullmatch(name) and distinct > 3:
        return IDENTIFIERS
    if numeric:
        counting = values.max() == values.min() + distinct - 1
        serial = not sheet.named and not place and values.min() >= 10_000 and distinct > 0.8 * rows
        if serial or (counting and distinct == rows >= 10):
            return IDENTIFIERS
        is_creature = distinct > 3 and _CREATURE.fullmatch(name) and is_regular(values)
        return IDENTIFIERS if is_creature else ""
    if measured and sheet.words[:, place].any():
        return ""
    many = (2 * distinct > rows >= 10 and not measured) or distinct > _MOST_CATEGORIES
    return IDENTIFIERS if many else ""
