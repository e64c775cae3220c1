"""From bytes to text, and from text to lines and rows."""

import codecs
import csv
import re
from collections.abc import Iterable, Iterator
from typing import Any

from smalln.errors import TableError
from smalln.tables.grid import Row


def decoded(data: bytes, encoding: str | None) -> tuple[str, list[str], list[str]]:
    """With notes and warnings. A file that is valid UTF-8 is taken as that."""
    from bs4.dammit import UnicodeDammit  # slow to import

    given = codecs.lookup(encoding).name if encoding else ""
    tried = [given] if "utf" in given else ["utf-8", given or "windows-1252", "latin-1"]
    decoding = UnicodeDammit(data, user_encodings=tried)
    text = decoding.unicode_markup or ""
    taken = decoding.original_encoding or ""
    if "\0" in text or re.search(r"[\x01-\x08\x0e-\x19]", text[:10_000]):
        raise TableError(
            f"The file is binary, or is text that cannot be read as {taken}. If it is text, name "
            "its `encoding`, such as utf-16-le. Otherwise save it as CSV in UTF-8, or as xlsx."
        )
    text = text.rstrip("\x1a")
    if taken.startswith("utf"):
        return text, [], []
    if given and taken != given:
        raise TableError(f"The file is not valid {encoding}; name another `encoding`.")
    if given:
        return text, [f"The file was read as {encoding}, as `encoding` says."], []
    return text, [], [encoding_warning(taken)]


def encoding_warning(taken: str) -> str:
    return (
        f"The file is not Unicode, and was read as {taken}. If names look garbled, give its "
        "`encoding`, such as cp1250 (Central European), cp1251 (Cyrillic) or gbk (Chinese)."
    )


def lines_of(text: str) -> Iterator[str]:
    if "\r" not in text:  # this pattern is many times as fast
        return (match[0] for match in re.finditer(r".*\n|.+", text))
    return (match[0] for match in re.finditer(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text))


def rows_of(lines: Iterable[str], separator: str, first: int = 1, **dialect: Any) -> Iterator[Row]:
    """`first` is the number of the first line."""
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True, **dialect)
    line = first
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + first
    except csv.Error as error:
        raise TableError(f"Line {line} is not valid CSV ({error}); check its quotes.") from None
