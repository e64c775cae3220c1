"""A file's bytes, unpacked. A file past the limits is refused before it is held in memory."""

import bz2
import gzip
import io
import lzma
import re
import zlib
from collections.abc import Mapping
from itertools import chain
from pathlib import Path
from typing import IO, Any

from smalln.errors import TableError
from smalln.tables import programs
from smalln.tables.limits import BYTES, CELLS, FEATURES, ROWS, check_bytes, check_size

CHUNK = 1 << 22
_MOST_LINES = 5_000_000  # a spreadsheet may save a million blank ones

_PACKINGS: dict[bytes, Any] = {rb"\x1f\x8b": gzip, rb"BZh\d(1AY|\x17rE)": bz2, rb"\xfd7zXZ": lzma}


def bytes_of(path: Path, binary: Mapping[bytes, int]) -> bytes:
    """`binary` are the first bytes of the formats that are not text, with each one's limit."""
    try:
        check_bytes(path.stat().st_size)
        with path.open("rb") as opened:
            file: Any = opened if opened.seekable() else io.BytesIO(opened.read(BYTES + 1))
            start = file.read(10)
            file.seek(0)
            for signature, packing in _PACKINGS.items():
                if re.match(signature, start):
                    file = packing.open(file)
            _survey(file, binary)
            file.seek(0)
            data: bytes = file.read()
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        cause = getattr(error, "strerror", None) or error
        raise TableError(f"The file cannot be read: {cause}.") from None
    if not data:
        raise TableError("The file is empty.")
    return data


def _survey(file: IO[bytes], binary: Mapping[bytes, int]) -> None:
    """Counts roughly, a piece at a time. What is near a limit is left to the format to count."""
    first = file.read(CHUNK)
    _refuse_foreign(first)
    limit = next((most for signature, most in binary.items() if first.startswith(signature)), None)
    size = 0
    quoted = 0
    lines = 0
    rows = 0
    cells = 0
    for chunk in chain([first], iter(lambda: file.read(CHUNK), b"")):
        size += len(chunk)
        check_bytes(size, limit or BYTES)
        if limit is not None:
            continue
        if len(chunk) == CHUNK and not any(mark in chunk for mark in b"\r\n\t;|, "):
            raise TableError(f"The file is no table: it has a cell of over {CHUNK:,} bytes.")
        parts = chunk.split(b'"')
        chunk = b"x".join(parts[quoted::2])
        quoted = (quoted + len(parts) - 1) % 2
        lines = lines + max(chunk.count(b"\n"), chunk.count(b"\r"))
        if lines > _MOST_LINES:
            raise TableError(f"The file has over {_MOST_LINES:,} lines, which is the limit.")
        filled = [line for line in chunk.splitlines() if line.strip(b"\t;|, \0")]
        rows = rows + len(filled)
        cells = cells + _cells(b"\n".join(filled))
        if rows > 2 * ROWS or cells > min(1.05 * CELLS, 2 * FEATURES * rows):
            check_size(rows, cells // rows + 1)


def _refuse_foreign(start: bytes) -> None:
    """A format that is known, and not read."""
    for line in programs.lines("format"):
        if re.match(line.pattern.encode(), start, re.DOTALL):
            raise TableError(
                f"The file is {line.program}. smalln does not read that. {line.advice}."
            )


def _cells(text: bytes) -> int:
    """Commas may be decimal marks, so that another separator goes first."""
    counts = [text.count(mark) for mark in b"\t;|,"]
    return next(count for count in counts if 3 * count >= max(counts)) or len(text.split())
