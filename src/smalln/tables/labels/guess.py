"""Which column is the label, if the user does not say. A wrong guess is worse than a question."""

import re

import numpy as np

from smalln.arrays import Flags, Integers
from smalln.errors import TableError
from smalln.tables.columns.features import amounts
from smalln.tables.labels.class_names import words_of
from smalln.tables.labels.classes import MOST_CLASSES
from smalln.tables.sheet import Sheet
from smalln.tables.table import listed

_FEW = 10
LABEL_NAMES = {"class", "label", "labels", "target", "outcome", "diagnosis", "y"}
_OUTCOME_NAMES = LABEL_NAMES | {
    *("status", "response", "disease", "condition", "phenotype", "result", "event"),
    *("survived", "died", "death", "dead", "relapse", "recurrence"),
}
_COVARIATE = re.compile(
    r"sex|gender|(fe)?male|smok\w*|alcohol|race|ethnic\w*|marital|married|education|employment"
    r"|menopaus\w*|age|batch|plate|site|cent(re|er)|hospital|cohort|visit|arm|treatment"
)
_ELSEWHERE = "If the labels are in a row, use `transpose`; if in another file, `labels`."


def find_label(sheet: Sheet, taken: set[int]) -> int:
    """The column that the file declares, or else the one beside which no other could be meant."""
    taken = taken | sheet.declared.bookkeeping
    declared = [place for place in sheet.declared.labels if place not in taken]
    if len(declared) == 1:
        return declared[0]
    taken = taken | sheet.declared.aside.keys()
    free = declared or [place for place in range(len(sheet.names)) if place not in taken]
    free = [place for place in free if not sheet.missing[:, place].all()]
    counts, is_text = _values(sheet)
    possible = _possible(sheet, free, counts, is_text)
    guess = _guess(sheet, free, possible, is_text, bool(declared))
    if guess is not None:
        return guess

    shown = listed(dict.fromkeys(sheet.names[place] for place in possible or declared), 20)
    if declared:
        raise TableError(f"Which is the label? Choose with `label` from {shown}.")
    if not possible:
        raise TableError(
            f"No column looks like a label with 2 to {MOST_CLASSES} classes. Name it with `label`; "
            f"there are {listed(sheet.names)}. {_ELSEWHERE}"
        )
    raise TableError(
        f"Which column is the label? Choose with `label` from {shown}. A continuous "
        f"outcome or a time to an event is out of scope. {_ELSEWHERE}"
    )


def _values(sheet: Sheet) -> tuple[Integers, Flags]:
    """How many different values each column has, and whether they are words."""
    seen = sheet.numbers.copy()
    seen[np.isnan(seen)] = np.inf
    seen.sort(axis=0)
    counts = ((seen[1:] != seen[:-1]) & (seen[1:] < np.inf)).sum(axis=0) + 1
    is_text = np.array(sheet.words.any(axis=0))
    for place in np.flatnonzero(is_text).tolist():
        counts[place] = len(set(sheet.keys(place)) - {None})
        is_text[place] = amounts(sheet, place) is None
    return counts, is_text


def _possible(sheet: Sheet, free: list[int], counts: Integers, is_text: Flags) -> list[int]:
    """Over ten values may well be amounts: they need a plain name, or no column of fewer."""
    most = np.clip(len(sheet.rows) // 2, 2, MOST_CLASSES)
    possible = [
        place
        for place in free
        if 2 <= counts[place] <= most
        and (counts[place] == 2 or is_text[place] or place == free[-1] or _hints(sheet, place))
    ]
    plain = ("class", "label", "labels")
    few = [p for p in possible if counts[p] <= _FEW or sheet.names[p].casefold() in plain]
    return few or possible


def _guess(
    sheet: Sheet, free: list[int], possible: list[int], is_text: Flags, is_declared: bool
) -> int | None:
    named = [place for place in possible if sheet.names[place].casefold() in _OUTCOME_NAMES]
    if len(named) == 1 and sheet.names[named[0]].casefold() in LABEL_NAMES:
        return named[0]
    amounts_named = [p for p in {*free} - {*possible} if sheet.names[p].casefold() in LABEL_NAMES]
    if amounts_named:
        return None
    meant = [place for place in possible if not _is_covariate(sheet.names[place])]
    if len(meant) == 1:
        [place] = meant
        before = [other for other in free if other < place and not is_text[other]]
        stands_apart = place == free[-1] or len(before) <= (place > 0 and _is_key(sheet, free[0]))
        return place if is_declared or stands_apart or _hints(sheet, place) else None
    texts = [place for place in meant if is_text[place]]
    hinted = [place for place in meant if _hints(sheet, place)]
    if not is_declared and texts == free[-1:] and (hinted == texts or not sheet.named):
        return texts[0]
    return None


def _hints(sheet: Sheet, place: int) -> bool:
    """Whether its name ends as an outcome's does, such as disease_status."""
    return bool(_OUTCOME_NAMES.intersection(words_of(sheet.names[place])[-1:]))


def _is_covariate(name: str) -> bool:
    words = words_of(name)
    is_outcome = bool((_OUTCOME_NAMES - {"status", "class"}).intersection(words[-1:]))
    return any(map(_COVARIATE.fullmatch, words)) and not is_outcome


def _is_key(sheet: Sheet, place: int) -> bool:
    """Whether it holds whole numbers that all differ, as IDs do."""
    numbers = sheet.numbers[:, place]
    return bool((numbers == np.round(numbers)).all()) and len(set(numbers)) == len(numbers)
