"""From what a file holds to a sheet with a label for each row, from a column or a sample sheet."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from smalln.errors import TableError
from smalln.tables.columns.notes import label_note
from smalln.tables.grid import Grid
from smalln.tables.labels.classes import Labels
from smalln.tables.labels.guess import LABEL_NAMES, find_label
from smalln.tables.labels.sample_sheet import LabelsFile, family_note, with_columns_of
from smalln.tables.layout.conversion import from_frame, index_of, sheet_of
from smalln.tables.options import Column, Options
from smalln.tables.screening.groups import named_column
from smalln.tables.sheet import Sheet, find, loose
from smalln.tables.table import naming_guesses

CHOICES = ("keep", "categorical", "case_sensitive", "baseline")  # that make a column a feature


class Labelled(NamedTuple):
    """A sheet with its rows' `labels`, from the column at `place` or from a file.

    `identifiers` are the places of its IDs, and `beside` is what else is known of its rows.
    `affixes` stood around the IDs in the names of the samples' columns.
    """

    sheet: Sheet
    labels: Labels
    place: int | None
    identifiers: list[int]
    beside: Sheet | None
    affixes: Sequence[str] = ()


def with_labels(content: Grid | pd.DataFrame, options: Options, as_given: bool) -> Labelled:
    file = None if options.labels is None else LabelsFile.read(options)
    family = file.family_in(content, options) if file else None
    if as_given and isinstance(content, pd.DataFrame):
        sheet = from_frame(content, options, as_given)
    elif file and family and isinstance(content, Grid):
        samples = file.samples(content, family)
        sheet = sheet_of(content, replace(options, transpose=True), samples=samples)
        sheet.notes.append(family_note(family, options))
    else:
        is_transposed = options.transpose or bool(file and file.names_columns(content))
        sheet = sheet_of(content, replace(options, transpose=is_transposed))
    sheet.warnings.extend(file.warnings if file else [])
    with naming_guesses(sheet.warnings):
        if file is None:
            return _with_label_column(sheet, index_of(content, sheet), options)
        labelled = _joined(sheet, file)
    wanted = [name for option in CHOICES for name in getattr(options, option)]
    return labelled._replace(
        sheet=with_columns_of(sheet, labelled.beside, wanted),
        affixes=family.affixes if family and family.affixes else (),
    )


def places_of(sheet: Sheet, wanted: Sequence[Column], option: str) -> set[int]:
    return {place for name in wanted for place in find(sheet, name, option, several=True)}


def ignored_places(sheet: Sheet, beside: Sheet | None, options: Options) -> set[int]:
    """A column of the sample sheet needs no ignoring, and nor does one that a long table lost."""
    others = [*sheet.declared.dropped, *(beside.names if beside else [])]
    elsewhere = set(map(loose, others)) - set(map(loose, sheet.names if others else []))
    own = [name for name in options.ignore if loose(str(name)) not in elsewhere]
    return places_of(sheet, own, "ignore")


def group_place(sheet: Sheet, beside: Sheet | None, options: Options) -> set[int]:
    """Empty unless `group` names one of the sheet's own columns."""
    if options.group is None or not options.has_group:
        return set()
    source, place = named_column(sheet, beside, options.group, "group")
    return {place} if source is sheet else set()


def _joined(sheet: Sheet, file: LabelsFile) -> Labelled:
    """The labels come from a second file."""
    id_place, rows = file.joined(sheet, sheet.is_transposed)
    if (rows < 0).all():
        raise file.unmatched(sheet, id_place or 0, sheet.is_transposed)
    if file.in_order and id_place is None and len(sheet.names) - len(rows) in (1, 2):
        sheet.warnings.append(
            "The CLS file fits the rows and the columns alike. The rows were taken for the "
            "samples; if the columns are, use `transpose`."
        )
    sheet.notes.append(file.note(sheet, id_place, rows))
    identifiers = [] if id_place is None else [id_place]
    return Labelled(sheet, file.labels(rows), None, identifiers, file.others(rows))


def _with_label_column(sheet: Sheet, index: Sheet | None, options: Options) -> Labelled:
    if options.label is not None:
        [place] = find(sheet, options.label, "label")
    elif sheet.declared.first_sample and not sheet.declared.labels:
        raise TableError("The file holds no classes. Give a CLS file or a table as `labels`.")
    else:
        place = _guessed_label(sheet, index, options)
    sheet.notes.append(label_note(sheet, place, options.label is None))
    labels = Labels(sheet.keys(place), sheet.cells(place), sheet.heading(place))
    identifiers = [0] if sheet.is_transposed and place and sheet.declared.exact else []
    return Labelled(sheet, labels, place, identifiers, index)


def _guessed_label(sheet: Sheet, index: Sheet | None, options: Options) -> int:
    varying = [name for name in sheet.declared.dropped if name.casefold() in LABEL_NAMES]
    if varying:
        raise TableError(
            f"Which column is the label? {varying[0]!r} differs among the rows of one sample of "
            "the long table. Correct it, or name another with `label`."
        )
    roles = [options.by, options.site, options.batch, *options.baseline, *options.keep]
    spellings = {loose(str(name)) for name in roles if name is not None}
    taken = {place for place, name in enumerate(sheet.names) if loose(name) in spellings}
    taken |= ignored_places(sheet, index, options) | group_place(sheet, index, options)
    return find_label(sheet, taken)
