"""From a labelled sheet to the rows and the columns that the options leave for screening."""

from dataclasses import replace

import numpy as np

from smalln.errors import TableError
from smalln.tables.columns.conversions import conversion_notes, conversions_of, converted
from smalln.tables.columns.features import Choices
from smalln.tables.columns.identifiers import row_numbers
from smalln.tables.labelling import CHOICES, Labelled, group_place, ignored_places, places_of
from smalln.tables.labels.classes import Classes
from smalln.tables.options import Options
from smalln.tables.screening.design import Design, design_of
from smalln.tables.screening.draft import Draft
from smalln.tables.screening.groups import named_column, numbered_groups
from smalln.tables.table import listed


def drafted(
    labelled: Labelled, classes: Classes, options: Options, only_kept: bool
) -> tuple[Draft, Design]:
    """With `only_kept`, the features are just the columns that `keep` names."""
    sheet = labelled.sheet
    beside = labelled.beside
    _note_rows(labelled, classes)
    choices = Choices(*(places_of(sheet, getattr(options, each), each) for each in CHOICES))
    used = group_place(sheet, beside, options)
    if labelled.place is not None:
        used.add(labelled.place)
    if choices.case_sensitive & used:
        raise TableError("`case_sensitive` is for features. Give classes and groups other names.")
    taken = {*used, *labelled.identifiers, *choices.keep, *choices.baseline}
    design = design_of(sheet, beside, classes.of_rows, taken, options)

    every = range(len(sheet.names))
    ignored = ignored_places(sheet, beside, options) - used
    if ignored:
        sheet.notes.append(f"Ignored, as asked: {listed(map(sheet.heading, sorted(ignored)))}.")
    if only_kept:  # the others may still name the subjects
        ignored = {place for place in every if place not in taken}
    left_out = {*used, *ignored, *labelled.identifiers, *(design.no_features(sheet) - choices.keep)}
    places = [place for place in every if place not in left_out]

    no_amounts = choices.categorical | choices.case_sensitive
    no_amounts |= sheet.declared.aside.keys() - choices.keep - choices.baseline
    is_compared = np.not_equal(classes.of_rows, np.array(None))
    amounts = [place for place in places if place not in no_amounts]
    conversions = conversions_of(sheet.only(is_compared), amounts, choices.keep)
    sheet.notes.extend(conversion_notes(sheet, conversions))
    sheet = converted(sheet, conversions, options.missing)
    draft = Draft(
        sheet,
        beside,
        labelled.labels.name,
        classes.of_rows.astype(str),
        places,
        choices,
        row_numbers(sheet),  # before rows are left out, which makes gaps
        ignored=sorted(ignored),
        conversions=conversions,
    )
    return _grouped(draft.only(is_compared), options), design


def _note_rows(labelled: Labelled, classes: Classes) -> None:
    sheet = labelled.sheet
    unlabelled = np.equal(labelled.labels.keys, np.array(None))
    if unlabelled.any():
        sheet.warnings.append(sheet.remark(unlabelled, "Left out for having no label: ", "."))
    sheet.notes.extend(classes.notes)
    if classes.others:
        sheet.notes.append(f"{classes.others:,} rows of other classes were left out.")


def _grouped(draft: Draft, options: Options) -> Draft:
    if options.group is None or not options.has_group:
        return draft
    source, place = named_column(draft.sheet, draft.beside, options.group, "group")
    groups = numbered_groups(source, place, options.group_pattern)
    note = f"The rows are in {groups.max() + 1:,} groups, by {source.heading(place)!r}."
    draft.sheet.notes.append(note)
    return replace(draft, groups=groups)
