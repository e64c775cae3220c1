"""Telling the files that any version of smalln wrote from a user's, which it must not replace."""

import csv
import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from pathlib import Path
from zipfile import ZipFile, is_zipfile

from smalln.digests import DigestStore
from smalln.pipeline.layout import (
    ARCHIVE,
    CLAIMS,
    DIGESTS,
    EDITED,
    FURTHER_PAGES,
    PROVENANCE,
    REPORT,
)

_SIGNATURE = re.compile(rb'<p class="byline">smalln \d|was computed by smalln \d')
_LONGEST_LINE = 100_000


def _is_page(path: Path) -> bool:
    with path.open("rb") as file:
        is_html = file.read(1000).lstrip().startswith(b"<!doctype html>")
        return is_html and any(map(_SIGNATURE.search, file))


def _is_ledger(path: Path) -> bool:
    return _read_header(path)[:5] == ["item", "quantity", "params", "printed", "computed"]


def _is_provenance(path: Path) -> bool:
    with path.open("rb") as file:
        return b'"smalln":' in file.read(_LONGEST_LINE)


def _is_archive(path: Path) -> bool:
    if not is_zipfile(path):
        return False
    with ZipFile(path) as archive:
        return PROVENANCE in archive.namelist()


def _read_header(path: Path) -> list[str]:
    with path.open(encoding="utf-8", errors="replace") as file:
        return next(csv.reader([file.readline(_LONGEST_LINE)]), [])


def check_study_folder(folder: Path) -> None:
    """Snakemake deletes a job's outputs before it starts, so this must come before any job."""
    tests: dict[str, Callable[[Path], bool]] = {
        REPORT: _is_page,
        **dict.fromkeys(FURTHER_PAGES.values(), _is_page),
        CLAIMS: _is_ledger,
        PROVENANCE: _is_provenance,
        ARCHIVE: _is_archive,
    }
    present = [name for name in tests if (folder / name).is_file()]
    foreign = [n for n in present if (folder / n).stat().st_size and not tests[n](folder / n)]
    if foreign:
        raise ValueError(
            f"{folder.absolute()} has {' and '.join(foreign)}, which smalln did not write and a "
            "run would replace. Move that away, or use another folder. Nothing was changed."
        )


def back_up_edited_outputs(outputs: Iterable[str]) -> Iterator[tuple[str, Path]]:
    """Copy each of `outputs` that changed since a job wrote it, and yield it with its copy's path.

    The `outputs` are those of the jobs that are about to run, which Snakemake will delete.
    """
    store = DigestStore(Path(DIGESTS))
    directory = Path(EDITED, f"{datetime.now():%Y-%m-%d_%H-%M-%S}")
    for output in outputs:
        path = Path(output)
        if store.is_modified(path):
            backup = directory.joinpath(*(part for part in path.parts if part not in ("/", "..")))
            backup.parent.mkdir(parents=True, exist_ok=True)
            yield output, Path(shutil.copy2(path, backup))
