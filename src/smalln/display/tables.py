"""A table of text, as the terminal and the pages show it."""

from typing import NamedTuple

from smalln.display.sentences import wrapped

SIGNATURE = "Tables written by smalln"  # in a file of them


class Tabulation(NamedTuple):
    """`cells` begin with the heading, and so many of their first columns hold `texts`."""

    title: str
    cells: list[list[str]]
    note: str
    texts: int = 1


def table_text(table: Tabulation) -> str:
    """Text is set to the left, and numbers to the right."""
    widths = [max(map(len, column)) for column in zip(*table.cells, strict=True)]
    lines = [wrapped(table.title)]
    for row in table.cells:
        texts = map(str.ljust, row[: table.texts], widths[: table.texts], strict=True)
        numbers = map(str.rjust, row[table.texts :], widths[table.texts :], strict=True)
        lines.append(f"  {'   '.join([*texts, *numbers])}".rstrip())
    return "\n".join([*lines, wrapped(table.note, "  ")])
