"""Tables for a paper: as Markdown, as LaTeX, and as a workbook. A user's text stays text."""

import re
from collections.abc import Callable, Iterable
from datetime import datetime
from io import BytesIO
from os import PathLike
from pathlib import Path

from tabulate import LATEX_ESCAPE_RULES, tabulate
from xlsxwriter import Workbook

from smalln.display.tables import SIGNATURE, Tabulation
from smalln.files import write_whole

_MARKUP = re.compile(r"([\\`*_\[\]<>|$&~#])")
_LATEX = str.maketrans(LATEX_ESCAPE_RULES | {"−": "$-$", "∞": r"$\infty$", "[": "{[}", "*": "{*}"})
_WIDEST = 40  # characters of a sheet's column


def as_markdown(tables: Iterable[Tabulation]) -> str:
    def escaped(text: str) -> str:
        return _MARKUP.sub(r"\\\1", text)

    blocks = [f"<!-- {SIGNATURE} -->"]
    for table in tables:
        blocks.append(f"**{escaped(table.title)}.** {escaped(table.note)}")
        blocks.append(_laid_out(table, "pipe", escaped))
    return "\n\n".join(blocks) + "\n"


def as_latex(tables: Iterable[Tabulation]) -> str:
    def escaped(text: str) -> str:
        return text.translate(_LATEX)

    blocks = [f"% {SIGNATURE}"]
    for table in tables:
        caption = escaped(" ".join(f"{table.title}. {table.note}".split()))
        lines = [r"\begin{table}", r"\centering", rf"\caption{{{caption}}}"]
        blocks.append("\n".join([*lines, _laid_out(table, "latex_raw", escaped), r"\end{table}"]))
    return "\n\n".join(blocks) + "\n"


def as_workbook(tables: Iterable[Tabulation]) -> bytes:
    """With a sheet for each table, and a fixed date, so that a rerun gives the same bytes."""
    buffer = BytesIO()
    with Workbook(buffer, {"in_memory": True}) as workbook:
        workbook.set_properties({"comments": SIGNATURE, "created": datetime(2000, 1, 1)})
        for number, table in enumerate(tables, 1):
            sheet = workbook.add_worksheet(f"Table {number}")
            sheet.write_string(0, 0, table.title, workbook.add_format({"bold": True}))
            sheet.write_string(len(table.cells) + 3, 0, table.note)
            for place, column in enumerate(zip(*table.cells, strict=True)):
                style = {"align": "left" if place < table.texts else "right"}
                heading = workbook.add_format(style | {"bold": True, "top": 1, "bottom": 1})
                body = workbook.add_format(style)
                sheet.set_column(place, place, min(max(map(len, column)) + 2, _WIDEST))
                for row, cell in enumerate(column):
                    sheet.write_string(row + 2, place, cell, body if row else heading)
            sheet.ignore_errors({"number_stored_as_text": "A:XFD"})
    return buffer.getvalue()


WRITERS: dict[str, Callable[[Iterable[Tabulation]], str | bytes]] = {
    "md": as_markdown,
    "tex": as_latex,
    "xlsx": as_workbook,
}


def writer_for(path: str | PathLike[str]) -> Callable[[Iterable[Tabulation]], str | bytes]:
    ending = Path(path).suffix.lower().lstrip(".")
    if ending not in WRITERS:
        raise ValueError(f"A file of tables ends in .md, .tex or .xlsx; got {str(path)!r}.")
    return WRITERS[ending]


def save_tables(tables: Iterable[Tabulation], path: str | PathLike[str]) -> None:
    write_whole(Path(path), writer_for(path)(tables))


def _laid_out(table: Tabulation, form: str, escaped: Callable[[str], str]) -> str:
    heading, *rows = ([escaped(" ".join(cell.split())) for cell in row] for row in table.cells)
    sides = ["left" if place < table.texts else "right" for place in range(len(heading))]
    return tabulate(rows, heading, form, colalign=sides if rows else None, disable_numparse=True)
