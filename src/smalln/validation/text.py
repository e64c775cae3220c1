"""A validation for the terminal."""

from smalln.assessment.display.text import laid_out
from smalln.validation import wording
from smalln.validation.record import Record


def as_text(result: Record, details: bool = False) -> str:
    """The answers; with `details`, also every table and the methods."""
    command = result.precision.command if result.precision else ""
    return laid_out(
        result,
        wording.overview(result),
        wording.summary(result),
        ("To plan a validation study from these estimates", command),
        list(wording.tables(result)) if details else [],
        wording.methods(result) if details else None,
    )
