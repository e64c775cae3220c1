"""An assessment for the terminal."""

from typing import Any

from smalln.assessment.display import clinical_tables, complexity, tabulation
from smalln.assessment.display.methods import methods
from smalln.assessment.display.wording import overview, plan_command, plan_title, summary
from smalln.assessment.record import (
    Record,
)
from smalln.display.sentences import listing, shortened, wrapped
from smalln.display.tables import Tabulation, table_text


def as_text(result: Record, details: bool = False) -> str:
    """The table as it was read, the warnings, the answers and one table; or all the `details`."""
    tables = [*clinical_tables.asked_for(result), tabulation.comparison(result)]
    answers = summary(result)
    if details:
        answers += _dimensionality(result)
        tables = tabulation.every_table(result)
    return laid_out(
        result,
        overview(result),
        answers,
        (plan_title(result), plan_command(result)),
        tables,
        methods(result) if details else None,
    )


def _dimensionality(result: Record) -> list[tuple[str, str]]:
    return [("How many dimensions?", text) for text in complexity.untold_dimensionality(result)]


def laid_out(
    result: Any,
    opening: str,
    answers: list[tuple[str, str]],
    command: tuple[str, str],
    tables: list[Tabulation],
    paper: tuple[str, list[str]] | None,
) -> str:
    """The `result` has the remarks. The `command` comes after its title, and may be empty."""
    blocks = [listing(wrapped(opening), result.notes)]
    if result.findings:
        blocks.append(listing("What was mended", result.findings))
    if result.warnings:
        blocks.append(listing("Warnings", result.warnings))
    blocks += [f"{question}\n{wrapped(answer, '  ')}" for question, answer in answers]
    if all(command):
        blocks.append("\n  ".join(command))
    for table in tables:
        cells = [[shortened(cell, 32) for cell in row] for row in table.cells]
        blocks.append(table_text(table._replace(cells=cells)))
    if paper is not None:
        paragraph, references = paper
        blocks += [f"Methods\n{wrapped(paragraph, '  ')}", listing("References", references)]
    text = "\n\n".join(blocks)
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text)  # no terminal codes
