"""Numbers that are written with their unit, such as 8.8 mmol/L or 7.2 x10^9/L."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from smalln.errors import TableError
from smalln.tables.layout.numerals import QUANTITY

_NO_UNIT = "no unit"
_FEW_VALUES = 10  # with no more, 2 weeks and 6 months are categories
_PART = (
    r"(10-?e?\d+)?([fpnumcdk]?(g|l|m|mol|eq|i?u|s|hz|pa|v|cal|kat|bq|gy|osm)[23]?|%|°[cf]?|"
    r"(cm|mm)(hg|h2o)|lb|oz|in|ft|cc|bpm|ppm|ppb|(cell|copie|sec|second|min|minute|h|hr|hour|d|day"
    r"|w|wk|week|mo|month|y|yr|year)s?|lbs|24h|1\.73m2)?"
)
_KNOWN = re.compile(rf"{_PART}(/{_PART})*")


def unit_of(cells: Sequence[str], column: str, advice: str) -> str | None:
    """The one unit that the cells have, if they are amounts. Several raise, with `advice`."""
    quantities = [match for match in map(QUANTITY.fullmatch, cells) if match]
    if 2 * len(quantities) <= len(cells) or all(match["bound"] for match in quantities):
        return None
    spellings = {plain_unit(match["unit"]): match["unit"] for match in reversed(quantities)}
    are_known = all(map(_KNOWN.fullmatch, spellings))
    has_fractions = any(re.search(r"\d[.,]\d", match["number"]) for match in quantities)
    is_apart = all(match["gap"] for match in quantities)
    # Otherwise they may be codes, such as 12a and 12b.
    if not are_known and not (is_apart and (has_fractions or len(spellings) == 1)):
        return None
    counts = Counter(spellings[plain_unit(match["unit"])] for match in quantities)
    counts.update("%" if cell.endswith("%") else _NO_UNIT for cell in cells if _is_bare(cell))
    if len(counts) == 1:
        return next(iter(counts))
    if not has_fractions and len(set(cells)) <= _FEW_VALUES:
        return None
    shown = ", ".join(f"{unit} ({count:,})" for unit, count in counts.most_common(5))
    raise TableError(
        f"Column {column!r} has mixed units: {shown}. Convert its numbers to one unit.{advice}"
    )


def without_unit(cells: Sequence[str], unit: str) -> dict[str, str]:
    """The number of each cell that has this unit."""
    quantities = filter(None, map(QUANTITY.fullmatch, set(cells)))
    return {
        match.string: match.string[: match.end("number")]
        for match in quantities
        if plain_unit(match["unit"]) == plain_unit(unit)
    }


def plain_unit(unit: str) -> str:
    """The same for every spelling: x10^9/L and ×10⁹/l, µg and ug, or year and years."""
    folded = unicodedata.normalize("NFKC", unit).casefold().replace("\u03bc", "u")
    bare = re.sub(r"[\s^*()\[\]]|[x×](?=\s*10)|\.$", "", folded)
    return re.sub(r"(?<=[a-z]{3})s$|(?<=^yr|^hr|^lb|^wk)s$|(?<=10)e", "", bare)


def _is_bare(cell: str) -> bool:
    """Whether it is a number without a unit. Zero needs none."""
    return bool(re.fullmatch(r"[-+]?[\d.,]*[1-9][\d.,]*\s?%?", cell))
