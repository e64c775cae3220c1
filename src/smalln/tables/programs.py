"""What is known of particular programs' files. It is data: programs.csv has a line for each fact.

A line's `pattern` is a regular expression for a whole name, in any letter case, in which `_` also
stands for any one character that is no letter or digit. If the line has a pattern `beside`, it
holds only in a table that has such a name too. Its `role` says what the name is:

bookkeeping : a column that is no feature.
description, flag : with features in rows, a column of numbers that is no sample; and a column
    whose mark makes a feature bookkeeping.
control, no_sample : in an ADAT file, the type of such a feature, and of a row that is no sample.
header, annotation : the first cell of the row that names the columns, and of one that describes
    them.
family : what stands around the samples' IDs in the usual family of columns. The first line wins.
sample, feature, value, unit : the columns of a long table. An earlier line wins.
failure : a cell's text for a value that could not be computed. {column} is its column's name.
undetected : a cell's text for a qPCR reaction that never rose above its threshold.
format : the first bytes of a file that is not read. `advice` says how to export it.
"""

import csv
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

RESOURCES = ("tables/programs.csv",)
BOOKKEEPING = "bookkeeping"
_NO_LETTER = re.compile(r"\W")


class Line(NamedTuple):
    role: str
    pattern: str
    beside: str
    program: str
    advice: str
    source: str

    @property
    def bookkeeping(self) -> str:
        """The reason for which such a column is set aside."""
        return f"{BOOKKEEPING} of {self.program}"


@cache
def lines(role: str) -> list[Line]:
    with Path(__file__).with_suffix(".csv").open(encoding="utf-8", newline="") as file:
        return [Line(**row) for row in csv.DictReader(file) if row["role"] == role]


def named(role: str, names: Sequence[str]) -> dict[int, Line]:
    """The places of the `names` that have this role, in the order of their lines."""
    any_line = "|".join(f"(?:{line.pattern})" for line in lines(role))
    places = [place for place, name in enumerate(names) if fits(any_line, name)]
    known: dict[int, Line] = {}
    for line in lines(role):
        own = [place for place in places if fits(line.pattern, names[place])]
        if own and (not line.beside or any(fits(line.beside, name) for name in names)):
            known |= {place: line for place in own if place not in known}
    return known


def has_role(role: str, name: str) -> bool:
    return any(fits(line.pattern, name) for line in lines(role))


def fits(pattern: str, name: str) -> bool:
    whole = _compiled(pattern).fullmatch
    # R puts an X before a name that begins with an underscore.
    return bool(name and (whole(name) or whole(_NO_LETTER.sub("_", name.replace("X__", "__")))))


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.DOTALL)
