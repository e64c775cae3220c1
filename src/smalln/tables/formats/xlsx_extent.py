"""How far the values of an xlsx sheet reach. Calamine reads a sheet whole, so this comes first."""

import re
from pathlib import PurePosixPath
from string import ascii_uppercase, digits
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

from smalln.errors import TableError
from smalln.tables.formats.source import CHUNK
from smalln.tables.limits import CELLS, check_bytes, check_size

# A cell that has only a format closes at once.
_FILLED = re.compile(rb' r="([A-Z]+\d+)"[^>]*(?<!/)>(?!</)')
_VALUE = re.compile(rb"</(?:\w+:)?(?:v|is)>")
_AROUND = 100  # rows that may be titles, headers or notes


def sheet_parts(archive: ZipFile) -> dict[str, str]:
    """Each sheet's file in the archive, by the sheet's name."""
    check_bytes(max(each.file_size for each in archive.infolist()))
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    paths = {link.get("Id"): PurePosixPath("/xl", link.get("Target", "")) for link in links}
    return {
        sheet.attrib["name"]: str(paths[link]).lstrip("/")
        for sheet in fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        for attribute, link in sheet.attrib.items()
        if attribute.endswith("}id")
    }


def has_values(archive: ZipFile, part: str) -> bool:
    with archive.open(part) as file:
        return any(map(_VALUE.search, iter(lambda: file.read(CHUNK), b"")))


def check_extent(archive: ZipFile, part: str) -> None:
    rows = set[bytes]()
    columns = set[bytes]()
    values = 0
    closed = 0
    with archive.open(part) as file:
        while chunk := file.read(CHUNK):
            references = b" ".join(_FILLED.findall(chunk))
            if references:
                columns.update(references.translate(None, digits.encode()).split())
                rows.update(references.translate(None, ascii_uppercase.encode()).split())
                check_size(len(rows) - _AROUND, len(columns))
            elif count := len(_VALUE.findall(chunk)):  # cells need not state their places
                values = values + count
                closed = closed + chunk.count(b"row>")
                check_size(closed - _AROUND, values // max(closed, 1))
    if rows:
        last = max(columns, key=lambda name: (len(name), name))
        bottom = max(map(int, rows))
        width = sum((letter - 64) * 26**n for n, letter in enumerate(reversed(last)))
        if (bottom - _AROUND) * width > CELLS:
            raise TableError(
                f"The sheet has values as far as column {last.decode()} and row {bottom:,}, which "
                f"spans over the limit of {CELLS:,} cells. Delete those that lie outside the table."
            )
