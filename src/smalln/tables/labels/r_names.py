"""Names that R has rewritten: its make.names turns PL-01 into PL.01, and 7b into X7b."""

import re
from collections import defaultdict
from collections.abc import Mapping

from smalln.tables.sheet import loose


def rewritten_pairs(ours: Mapping[int, str], theirs: Mapping[int, str]) -> dict[int, int]:
    """Their place for each of ours, where one name is what R makes of the other, and of no more."""
    alike = defaultdict[str, tuple[list[int], list[int]]](lambda: ([], []))
    for side, names in enumerate((ours, theirs)):
        for place, name in names.items():
            if name:
                alike[_rewritten(name)][side].append(place)
    return {
        one[0]: other[0]
        for form, (one, other) in alike.items()
        if len(one) == len(other) == 1 and form in (loose(ours[one[0]]), loose(theirs[other[0]]))
    }


def _rewritten(name: str) -> str:
    prefix = "" if re.match(r"[^\W\d_]|\.(?!\d)", name) else "X"
    return loose(prefix + re.sub(r"[^\w.]", ".", name))
