"""From a file, a data frame or a bundled data set to a `Table`, with a note of every change."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from smalln.errors import TableError
from smalln.tables import formats
from smalln.tables.column_map import Key, Layout
from smalln.tables.columns.notes import feature_notes
from smalln.tables.columns.units import odd_units
from smalln.tables.drafting import drafted
from smalln.tables.grid import Grid
from smalln.tables.labelling import Labelled, with_labels
from smalln.tables.labels.classes import Classes, Labels, about_event, compared_classes
from smalln.tables.options import Options
from smalln.tables.screening.design import with_design
from smalln.tables.screening.doubts import of_reading, of_sites
from smalln.tables.screening.draft import Draft
from smalln.tables.screening.groups import as_text, named_column, subject_names
from smalln.tables.screening.screen import Screening, screened
from smalln.tables.sheet import key
from smalln.tables.table import Table, naming_guesses


def read_file(path: str | Path, **options: Any) -> Table:
    settings = Options.of(options)
    return table_of(content_of(Path(path), settings), settings)


def read_frame(frame: pd.DataFrame, as_given: bool = False, /, **options: Any) -> Table:
    """`as_given` is for what was an array: every row is a sample, and all numbers are features."""
    return table_of(frame, Options.of(options), as_given)


def read_bundled(name: str, **options: Any) -> Table:
    return read_frame(bundled_frame(name), label="label", **options)


def bundled_frame(name: str) -> pd.DataFrame:
    """A data set that ships with scikit-learn."""
    from sklearn import datasets  # slow to import

    data = getattr(datasets, f"load_{name}")(as_frame=True)
    frame: pd.DataFrame = data.data.assign(label=data.target_names[data.target])
    return frame


def content_of(path: Path, options: Options) -> Grid | pd.DataFrame:
    content = formats.load(path, options)
    if isinstance(content, Grid) and content.declared.in_order:
        raise TableError("A CLS file holds only labels. Name the table, and give this as `labels`.")
    return content


def table_of(
    content: Grid | pd.DataFrame, options: Options, as_given: bool = False, only_kept: bool = False
) -> Table:
    """The stages in their order. With `only_kept`, the features are just those that are kept."""
    labelled = with_labels(content, options, as_given)
    sheet = labelled.sheet
    if only_kept:
        sheet = replace(sheet, declared=replace(sheet.declared, holds_risks=True))
        labelled = labelled._replace(sheet=sheet)
    with naming_guesses(sheet.warnings):
        classes = compared_classes(labelled.labels, options, as_given)
        draft, design = drafted(labelled, classes, options, only_kept)
        units = [each.place for each in design.units if each.sheet is sheet]
        screening = screened(draft, [*labelled.identifiers, *units], options, as_given)
        table = _table(labelled, classes, screening, options)
        return with_design(table, design, sheet, screening.draft)


def _table(labelled: Labelled, classes: Classes, screening: Screening, options: Options) -> Table:
    draft = screening.draft
    sheet = draft.sheet
    features = draft.features
    warnings = [*sheet.warnings, *of_reading(draft, options.missing), *screening.warnings]
    if options.group is None:
        warnings += of_sites(draft)
    warnings += odd_units(draft.X, features.names, sheet)
    event = [] if classes.positive else about_event(draft.classes.tolist())
    identifier = next(iter([*labelled.identifiers, *features.identifiers]), None)
    spellings = _spellings(labelled.labels, classes)
    bookkeeping = sorted(sheet.declared.bookkeeping - draft.choices.keep)
    layout = Layout(
        sheet.names,
        sheet.named,
        features.sources,
        features.categories,
        label=None if labelled.place is None else sheet.names[labelled.place],
        identifier=None if identifier is None else sheet.names[identifier],
        spellings=list(spellings),
        classes=list(spellings.values()),
        missing=list(options.missing),
        decimal=options.decimal,
        transposed=sheet.is_transposed,
        affixes=labelled.affixes,
        codes=[draft.codes.get(place, []) for place in features.sources],
        unfit=[sheet.names[place] for place in [*screening.aside, *draft.codes, *bookkeeping]],
        as_given=screening.as_given,
        conversions=[{"place": place, **asdict(each)} for place, each in draft.conversions.items()],
        long=sheet.declared.long,
        references=features.references,
    )
    layout = _with_group(layout, screening, options)
    return Table(
        draft.X,
        draft.classes,
        features.names,
        notes=[*sheet.notes, *feature_notes(sheet, features, draft.X)],
        warnings=warnings,
        groups=np.arange(len(draft.y)) if draft.groups is None else draft.groups,
        kept=sheet.rows,
        positive=classes.positive,
        layout=layout,
        ids=np.array([] if identifier is None else sheet.cells(identifier), dtype=str),
        findings=[*classes.findings, *screening.findings, *event],
        subjects=as_text(_subjects(draft, layout, identifier, options)),
    )


def _spellings(labels: Labels, classes: Classes) -> dict[Key, str]:
    """The class of each label that was met."""
    rows = zip(labels.keys, labels.cells, classes.of_rows, strict=True)
    return {
        form: name
        for label_key, text, name in dict.fromkeys(rows)
        if name is not None
        for form in (key(name), key(text), label_key)
    }


def _subjects(
    draft: Draft, layout: Layout, identifier: int | None, options: Options
) -> Iterable[object]:
    """What new rows are matched with. With `group` set to none, no rows share a subject."""
    for sheet in filter(None, [draft.sheet, draft.beside]):
        headings = [sheet.heading(place) for place in range(len(sheet.names))]
        if layout.group in headings:
            return subject_names(sheet, headings.index(layout.group), layout, options)
    if identifier is None or options.group is not None:
        return []
    return draft.sheet.keys(identifier)


def _with_group(layout: Layout, screening: Screening, options: Options) -> Layout:
    """With the column by which new rows are grouped."""
    subjects = screening.subjects
    if subjects is not None:
        return replace(layout, group=subjects.name, subject_pattern=subjects.pattern)
    if options.group is None or not options.has_group:
        return layout
    draft = screening.draft
    source, place = named_column(draft.sheet, draft.beside, options.group, "group")
    return replace(layout, group=source.heading(place))
