"""SomaScan's ADAT, by somadata: a row for each sample, with its details before its values."""

import csv
import io
import re
import warnings
from itertools import chain

from smalln.errors import TableError
from smalln.tables import programs
from smalln.tables.formats.text import lines_of
from smalln.tables.grid import DESCRIPTIONS, Declared, Grid, Row, rectangle, typed


def begins(text: str) -> bool:
    return bool(re.match(r'(?:\s*"?!Checksum.*\n)?\s*"?\^HEADER', text))


def read(text: str) -> Grid:
    import somadata

    lines = io.StringIO("".join(line for line in lines_of(text) if line.strip()), newline=None)
    try:
        with warnings.catch_warnings(action="ignore"):  # of parts that are not used here
            values, details, reagents, _ = somadata.parse_file(lines, compatibility_mode=True)
        names = [f"seq.{each}" for each in reagents["SeqId"]]
    except somadata.io.adat.errors.AdatReadError, csv.Error, LookupError, ValueError, NameError:
        raise TableError(
            "The file is SomaScan's ADAT, but is damaged, or no longer separated by tabs. Use the "
            "file as it was delivered."
        ) from None
    controls = programs.named("control", reagents.get("Type", []))
    aside = dict.fromkeys(range(len(details)), DESCRIPTIONS)
    aside |= {len(details) + place: line.bookkeeping for place, line in controls.items()}
    declared = Declared(
        exact=True, as_given=True, unit="row", aside=aside, labels=tuple(range(len(details)))
    )
    no_samples = programs.named("no_sample", details.get("SampleType", []))
    notes = ["The file is SomaScan's ADAT."]
    if no_samples:
        notes.append(f"{len(no_samples):,} calibrators, buffers and controls were left out.")
    header: Row = (0, [*details, *names])
    rows = (
        (number + 1, [*(column[number] for column in details.values()), *map(typed, row)])
        for number, row in enumerate(values)
        if number not in no_samples
    )
    return rectangle(chain([header], rows), notes, declared)
