"""The checks in their order. Each mends what it can tell, and stops where it cannot."""

from dataclasses import dataclass, field

import numpy as np

from smalln.arrays import Flags
from smalln.errors import TableError
from smalln.remarks import Finding, Remark
from smalln.tables.columns.identifiers import is_measurement_name
from smalln.tables.columns.missing_codes import codes_in
from smalln.tables.options import Options
from smalln.tables.screening import gaps
from smalln.tables.screening.copies import find_copies
from smalln.tables.screening.draft import Draft
from smalln.tables.screening.follow_up import follow_up_times
from smalln.tables.screening.label_copies import telling_columns
from smalln.tables.screening.running import running_numbers
from smalln.tables.screening.subjects import Subjects, find_subjects, groups_in, unnamed_subjects
from smalln.tables.table import listed

_KEEP = "name the column with `keep`"


@dataclass
class Screening:
    """The `draft` as it stands, and what has been said of it.

    Attributes
    ----------
    identifiers : The places of columns of IDs, beside those that the draft itself sets aside.
    as_given : Whether the columns stay as they are, as an array's do. A fault is then a warning.
    aside : The places of the columns that were set aside.
    subjects : Those that were found, if the user named no `group`.
    """

    draft: Draft
    identifiers: list[int]
    as_given: bool
    findings: list[Finding] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    aside: list[int] = field(default_factory=list)
    subjects: Subjects | None = None

    def places(self, flags: Flags) -> list[int]:
        """Of these of the draft's `sources`, but for those that the user keeps."""
        places: list[int] = self.draft.sources[flags & self.draft.is_open].tolist()
        return places

    def set_aside(self, places: list[int], seen: str, remark: str = "") -> None:
        """`seen` goes on from the columns' names."""
        if not places:
            return
        seen = f"{self.draft.named(places)} {seen}"
        if self.as_given:
            self.warnings.append(f"{seen}, which makes the errors too low. If so, use `ignore`.")
            return
        self.draft = self.draft.without(places)
        self.aside += places
        done = "they were set aside" if len(places) > 1 else "it was set aside"
        self.findings.append(Finding(seen, done + remark, _KEEP))

    def ask(self, places: list[int], doubt: str) -> None:
        """`doubt` goes on from the columns' names, and ends in what `ignore` is for."""
        if not places:
            return
        question = f"{self.draft.named(places)} {doubt}, name it with `ignore`."
        if not self.as_given:
            raise TableError(f"{question} If it is a true measurement, name it with `keep`.")
        self.warnings.append(f"{question} The errors here are then too low.")


def screened(draft: Draft, identifiers: list[int], options: Options, as_given: bool) -> Screening:
    """Copies and subjects come before the leaks, whose tests must know the independent rows."""
    screening = Screening(draft, identifiers, as_given)
    _missing_codes(screening)
    if not options.keep_copies:
        _copies(screening)
    if not as_given:
        _subjects(screening, may_group=options.group is None)
        _follow_up(screening)
    _running_numbers(screening)
    _gaps(screening)
    _label_copies(screening)
    return screening


def _missing_codes(screening: Screening) -> None:
    draft = screening.draft
    is_amount = draft.is_open & ~draft.is_text
    by_column = {
        column: numbers for column, numbers in codes_in(draft.values).items() if is_amount[column]
    }
    if not by_column:
        return
    cells = sum(
        np.isin(draft.values[:, column], numbers).sum() for column, numbers in by_column.items()
    )
    codes = sorted({code for numbers in by_column.values() for code in numbers})
    by_place = {int(draft.sources[column]): numbers for column, numbers in by_column.items()}
    seen = (
        f"{draft.named(by_place)} had {' or '.join(f'{code:.10g}' for code in codes)} in "
        f"{cells:,} of the cells, far outside the other values"
    )
    if screening.as_given:
        screening.warnings.append(f"{seen}. If that means a missing value, name it with `missing`.")
        return
    screening.draft = draft.with_codes(by_place)
    screening.findings.append(Finding(seen, "that was read as a missing value", _KEEP))


def _copies(screening: Screening) -> None:
    draft = screening.draft
    spare, conflicting = find_copies(draft.values, draft.y, draft.groups)
    if conflicting.any():
        doubt = ", the features are exactly those of a row of another class. Check the labels."
        screening.warnings.append(draft.sheet.remark(conflicting, "On ", doubt))
    if spare.any():
        seen = f"Exact copies of other rows made up {spare.sum():,} of the {len(spare):,} rows"
        located = Remark(seen, f"{seen} ({draft.sheet.where(spare, 4)})")
        screening.findings.append(Finding(located, "each was counted once", "set `keep_copies`"))
        screening.draft = draft.only(~spare)


def _subjects(screening: Screening, may_group: bool) -> None:
    draft = screening.draft
    subjects = None
    if may_group:
        identifiers = [*screening.identifiers, *draft.features.identifiers, *draft.ignored]
        subjects = find_subjects(draft, identifiers)
    if subjects is not None:
        draft = draft.grouped(subjects.groups)
    unnamed = unnamed_subjects(draft)
    if may_group and subjects is None and unnamed:
        subjects = Subjects(groups_in(draft.sheet, unnamed[0]), draft.sheet.heading(unnamed[0]))
        draft = draft.grouped(subjects.groups)
        unnamed = [unnamed[0], *(place for place in unnamed_subjects(draft) if place != unnamed[0])]
    screening.draft = draft
    screening.subjects = subjects
    if subjects is not None:
        column = f"column {listed([subjects.name])}"
        source = f"A part of the IDs in {column}" if subjects.pattern else f"The {column}"
        seen = f"{source} gave {subjects.n_groups:,} subjects for the {len(draft.y):,} rows"
        done = "each subject's rows were kept in one fold"
        screening.findings.append(Finding(seen, done, "set `group` to none"))
    codes = [place for place in unnamed if not is_measurement_name(draft.sheet.names[place])]
    screening.set_aside(codes, "had many repeated values that each belonged to one class")


def _follow_up(screening: Screening) -> None:
    screening.set_aside(
        screening.places(follow_up_times(screening.draft)),
        "held a time of follow-up, which is a part of the outcome",
        "; censoring is not handled, and a case that was followed only briefly counts as free of "
        "the event",
    )


def _running_numbers(screening: Screening) -> None:
    sure, doubtful, harmless = map(screening.places, running_numbers(screening.draft))
    screening.ask(
        doubtful, "may hold dates or running numbers, and goes with the class. If it does"
    )
    if harmless:
        doubt = "may hold dates as numbers. If so, use `ignore`."
        screening.warnings.append(f"{screening.draft.named(harmless)} {doubt}")
    screening.set_aside(sure, "ran with the sorted rows, as a date or an accession number does")


def _gaps(screening: Screening) -> None:
    draft = screening.draft
    columns = [column for column in gaps.telling_gaps(draft) if draft.is_open[column]]
    if columns:
        first = "the first" if len(columns) > 1 else "it"
        screening.set_aside(
            draft.sources[columns].tolist(),
            f"had gaps that give the label away ({first} was missing in "
            f"{gaps.described(draft, columns[0])})",
        )


def _label_copies(screening: Screening) -> None:
    copies, twins, markers = map(screening.places, telling_columns(screening.draft))
    screening.ask(
        twins,
        "gives the class of every row. If it is the label in other words, a subdivision of the "
        "classes, or something that follows from the outcome",
    )
    if markers:
        screening.warnings.append(
            f"{screening.draft.named(markers)} separates the classes perfectly by itself. If it "
            "was measured after the outcome, that is a leak; use `ignore`."
        )
    screening.set_aside(copies, "held the label in another form")
