"""What became of a table's columns, in words."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from smalln.arrays import Floats
from smalln.remarks import Remark
from smalln.tables.columns.features import Features
from smalln.tables.sheet import Sheet
from smalln.tables.table import first_of, listed


def label_note(sheet: Sheet, place: int, guessed: bool) -> str:
    number = place + 1
    ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if number % 100 // 10 == 1 else number % 10, "th")
    position = "last" if number == len(sheet.names) else f"{number}{ending}"
    where = f", the {position} column" if sheet.declared.first_sample is None else ""
    why = ", as the file says" if sheet.declared.labels == (place,) else "; no other looks like one"
    return f"The label is {sheet.names[place]!r}{where}{why * guessed}."


def feature_notes(sheet: Sheet, features: Features, X: Floats) -> Iterator[str]:
    for reason, names in features.aside.items():
        advice = sheet.format_feature_advice("If one is a feature, use `keep`.")
        advice = "" if reason in ("constant", "empty") else advice
        yield f"Set aside as {reason}: {listed(names)}.{advice}"
    if features.encoded and not sheet.declared.holds_risks:
        yield with_list("Encoded as categories: {}.", features.encoded, 8)
    if features.limited:
        advice = sheet.format_feature_advice(
            "If they are bands and not amounts, use `categorical`."
        )
        sentences = "Values beyond a detection limit take the limit, in {}." + advice
        yield with_list(sentences, features.limited, 5)
    twice = [name for name, count in Counter(features.names).items() if count > 1]
    if twice:
        yield f"More than one feature is called {listed(twice)}; all are used."
    gaps = np.isnan(X)
    if gaps.any() and not sheet.declared.holds_risks:
        gappy = listed(features.names[place] for place in np.flatnonzero(gaps.any(axis=0)))
        yield sheet.remark(
            np.asarray(gaps.any(axis=1)),
            f"Missing cells in {gappy}, on ",
            ", get the training rows' mean in each fit.",
        )


def with_list(sentence: str, parts: list[Remark], most: int) -> Remark:
    """The `sentence` with the first of the `parts` in its braces, in both their wordings."""
    private = [part.private for part in parts]
    return Remark(sentence.format(first_of(parts, most)), sentence.format(first_of(private, most)))
