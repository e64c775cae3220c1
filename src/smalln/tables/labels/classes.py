"""From a column of labels to the classes that are compared."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from smalln.errors import TableError
from smalln.remarks import Finding, Remark
from smalln.tables.column_map import Key
from smalln.tables.columns.missing_codes import LABEL_CODES
from smalln.tables.labels.class_names import event_class, one_spelling
from smalln.tables.options import Options
from smalln.tables.sheet import key
from smalln.tables.table import listed

MOST_CLASSES = 30
OUT_OF_SCOPE = (
    "smalln is for outcomes that are classes. A continuous outcome or a time to an event is out of "
    "its scope, and needs regression or survival analysis."
)
_FEW_CLASSES = 7
_UNKNOWN = ("unknown", "missing", "notknown", "notavailable", "notrecorded")

Values = NDArray[np.object_]
Spellings = dict[Key, Counter[str]]  # how often each class is written in each way


class Labels(NamedTuple):
    """Each row's label as a key, which is None if it is missing, and as it is written.

    `name` is that of their column.
    """

    keys: Values
    cells: Values
    name: str


class Classes(NamedTuple):
    """`of_rows` is None for a row that is left out. `positive` is the user's, or empty."""

    of_rows: Values
    positive: str
    others: int  # rows of classes that were not asked for
    notes: list[str]
    findings: list[Finding]


def compared_classes(labels: Labels, options: Options, as_given: bool) -> Classes:
    """With `as_given`, every label is a class."""
    written: Spellings = {}
    for value, text in zip(labels.keys, labels.cells, strict=True):
        if value is not None:
            written.setdefault(value, Counter())[text] += 1
    if not written:
        raise TableError(f"The classes are missing: {labels.name!r} is empty.")
    if not options.classes and not options.positive:
        _check_no_amounts(written, labels.name)
    notes: list[str] = []
    findings: list[Finding] = []
    class_of: dict[Key, Key] = {value: value for value in written}
    is_few = len(written) <= 2 * MOST_CLASSES
    if is_few:
        notes += [_one_class(forms) for forms in written.values() if len(forms) > 1]
    if is_few and not as_given:
        asked = [key(value) for value in options.classes]
        codes = [value for value in _codes(written) if value not in asked]
        class_of = _joined({v: written[v] for v in written if v not in codes}, asked)
        findings += _about_codes(codes, written) + _about_spellings(class_of, written)

    names = {value: _name(written[spelling]) for value, spelling in class_of.items()}
    sizes = Counter[str]()
    for value, name in names.items():
        sizes[name] += written[value].total()
    chosen, positive = _chosen(names, options, labels.name, sizes)
    _check_count(len(set(chosen.values())), labels.name, sizes)
    of_rows = np.array([chosen.get(value) for value in labels.keys], dtype=object)
    others = sum(written[value].total() for value in names.keys() - chosen.keys())
    return Classes(of_rows, positive, others, notes, findings)


def _check_no_amounts(written: Spellings, column: str) -> None:
    """A time to an event may be marked as censored, as in 12+."""
    are_numbers = all(isinstance(key(str(value).removesuffix("+")), float) for value in written)
    rows = sum(forms.total() for forms in written.values())
    is_sparse = len(written) > _FEW_CLASSES and rows < 3 * len(written)
    if are_numbers and (len(written) > MOST_CLASSES or is_sparse):
        raise TableError(
            f"{column!r} has {len(written):,} different numbers, and so is an amount. "
            f"{OUT_OF_SCOPE} If the numbers are classes, pick up to {MOST_CLASSES} with "
            "`classes`."
        )


def _name(forms: Counter[str]) -> str:
    return forms.most_common(1)[0][0]


def _one_class(forms: Counter[str]) -> Remark:
    return Remark(
        "Labels that differ only in case, spaces or a number's spelling are one class.",
        f"{listed(forms)} are one class.",
    )


def _codes(written: Spellings) -> list[Key]:
    """The labels that stand for an unknown class, if two classes are left without them."""
    rest = [value for value in written if value not in (*_UNKNOWN, *LABEL_CODES)]
    if len(rest) < 2:
        return []
    numbers = [value for value in rest if isinstance(value, float)] or [0.0]
    reach = max(numbers) - min(numbers)
    return [
        value
        for value in written.keys() - rest
        if isinstance(value, str) or not min(numbers) - reach <= value <= max(numbers) + reach
    ]


def _joined(written: Spellings, asked: Sequence[Key]) -> dict[Key, Key]:
    """Each label's class goes by its longest spelling. Two that are `asked` for stay apart."""
    meant = one_spelling(written)
    class_of = {}
    for value in written:
        alike = [other for other in written if meant[other] == meant[value]]
        is_apart = sum(other in asked for other in alike) > 1
        class_of[value] = value if is_apart else max(alike, key=lambda v: len(_name(written[v])))
    return class_of if len(set(class_of.values())) > 1 else {value: value for value in written}


def _about_codes(codes: list[Key], written: Spellings) -> list[Finding]:
    if not codes:
        return []
    rows = sum(written[code].total() for code in codes)
    shown = listed(sorted(_name(written[code]) for code in codes))
    seen = f"The label {shown} stood for an unknown class in {rows:,} of the rows"
    return [Finding(seen, "those were left out", "name it among the `classes`")]


def _about_spellings(class_of: Mapping[Key, Key], written: Spellings) -> list[Finding]:
    joined = {value: spelling for value, spelling in class_of.items() if value != spelling}
    if not joined:
        return []
    rows = sum(written[value].total() for value in joined)
    pairs = [
        f"{_name(written[v])!r} for {_name(written[spelling])!r}" for v, spelling in joined.items()
    ]
    seen = f"In {rows:,} of the rows the label was another spelling of a class"
    return [
        Finding(
            Remark(seen, f"{seen} ({', '.join(pairs)})"),
            "they were counted in that class",
            "name each spelling among the `classes`",
        )
    ]


def about_event(classes: Iterable[str]) -> list[Finding]:
    """It needs no remark that the rarer class is the event, or that 1 is."""
    sizes = Counter(classes)
    event = event_class(sizes)
    if event is None or 2 * sizes[event] <= sizes.total() or isinstance(key(event), float):
        return []
    seen = f"By the classes' names, {listed([event])} was the event, though it was the commoner"
    return [Finding(seen, "the sensitivity refers to it", "name the other class as `positive`")]


def _chosen(
    names: dict[Key, str], options: Options, column: str, sizes: Counter[str]
) -> tuple[dict[Key, str], str]:
    """The classes after the options `classes` and `positive`, and the positive one's name."""

    def named(values: Sequence[str], option: str) -> list[str]:
        unknown = [value for value in values if key(value) not in names]
        if unknown:
            raise TableError(
                f"`{option}` names {listed(unknown)}, but {column!r} holds {_listed(sizes)}."
            )
        return list(dict.fromkeys(names[key(value)] for value in values))

    if options.classes:
        wanted = named(options.classes, "classes")
        names = {value: name for value, name in names.items() if name in wanted}
    if not options.positive:
        return names, ""
    ones = named(options.positive, "positive")
    positive = " or ".join(ones)
    rest = set(names.values()) - set(ones)
    other = rest.pop() if len(rest) == 1 else f"not {positive}"
    return {value: positive if name in ones else other for value, name in names.items()}, positive


def _check_count(count: int, column: str, sizes: Counter[str]) -> None:
    if count < 2:
        raise TableError(
            f"Two classes or more are needed, but {column!r} gives 1 class: {_listed(sizes)}."
        )
    if count > MOST_CLASSES:
        raise TableError(
            f"At most {MOST_CLASSES} classes can be compared, but {column!r} gives {count:,} "
            f"classes: {_listed(sizes)}. Pick some with `classes`, or one against the rest with "
            "`positive`. If these are no classes, name another `label`."
        )


def _listed(sizes: Counter[str]) -> str:
    shown = ", ".join(f"{name!r} ({size})" for name, size in list(sizes.items())[:20])
    return f"{shown} and more" if len(sizes) > 20 else shown
