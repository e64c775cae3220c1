"""Where a run's files go."""

from collections.abc import Iterable
from pathlib import Path

FORMAT = 1  # of every result file

REPORT = "reports/index.html"
FURTHER_PAGES = {name: f"reports/{name}.html" for name in ("raudys", "nedelko", "ledger")}
RUN_LOG = "logs/run.log"
DIGESTS = ".snakemake/smalln/digests"  # of the outputs, as their jobs wrote them
EDITED = "edited"  # holds copies of outputs that the user edited, and that a run replaced
EDITED_NOTICE = "was edited, and this run replaces it. Your version is now"
PROVENANCE = "reports/provenance.json"
ARCHIVE = "reports/archive.zip"
CLAIMS = "results/claims.csv"
CHECKSUMS = "SHA256SUMS"  # in an archive
STUDY_FILES = {
    "data": "results/data/{study}/{step}.{block}.npz",
    "fit": "results/fit/{study}/{step}.{block}.csv",
    "theory": "results/theory/{study}/{step}.csv",
    "tables": "results/tables/{study}/{step}.csv",
    "figures": "reports/figures/{study}/{step}.png",
}


def report_line(folder: Path) -> str:
    return f"The report is {(folder / REPORT).absolute()}"


def with_siblings(paths: Iterable[str]) -> list[str]:
    """A figure's job also writes its PDF and its data."""
    return [
        each
        for path in paths
        for each in (
            [path[:-3] + end for end in ("png", "pdf", "csv")] if path.endswith(".png") else [path]
        )
    ]
