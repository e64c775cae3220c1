"""Results on disk: tidy CSV for tables, NumPy archives for samples, JSON for assessments."""

import io
import json
import re
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import IO, Any

import numpy as np
import pandas as pd

from smalln.digests import DigestStore
from smalln.errors import FormatError
from smalln.files import encode_content, write_whole
from smalln.pipeline.layout import CLAIMS, FORMAT
from smalln.remarks import Finding
from smalln.tables.column_map import Layout
from smalln.tables.table import Table

_TEXT_COLUMNS = dict.fromkeys(["printed", "count", "description", "note"], str)
_TABLE_TEXTS = ("features", "notes", "warnings", "positive")

# What a spreadsheet would take for a formula. Such a cell is written after an apostrophe.
_FORMULA = re.compile(r"'*(?:[=@\t\r]|[+-](?![\d.]+(?:e[+-]?\d+)?\Z))")


def save(result: Any, path: str, store: DigestStore | None = None) -> None:
    """Write the file whole or not at all, and record its digest in any `store`."""
    if isinstance(result, pd.DataFrame):
        # The ledger's columns are fixed; its format is that of the provenance.
        table = result if path.endswith(CLAIMS) else result.assign(format=FORMAT)
        result = as_csv(table)
    if isinstance(result, Table):
        result = vars(result) | {"layout": json.dumps(asdict(result.layout))}
    if path.endswith(".json"):
        result = json.dumps(result, indent=1) + "\n"
    if isinstance(result, dict):
        buffer = io.BytesIO()
        np.savez(buffer, **result, format=FORMAT)
        result = buffer.getvalue()
    content = encode_content(result)
    if store is not None:
        store.record(Path(path), content)
    write_whole(path, content)


def as_csv(table: pd.DataFrame) -> str:
    """A spreadsheet takes none of its cells or headings for a formula."""
    headings = [("'" if _FORMULA.match(str(name)) else "") + str(name) for name in table]
    return _with_texts(table, "'", "").to_csv(index=False, header=headings, lineterminator="\n")


def load(paths: Sequence[str]) -> Any:
    """What `save` wrote. Several CSV files are joined in order."""
    first = Path(paths[0])
    if first.suffix == ".csv":
        return pd.concat(map(read_csv, paths), ignore_index=True)
    if len(paths) > 1:
        raise ValueError(f"Only CSV files can be joined, not {first.name}.")
    if first.suffix == ".json":
        content = json.loads(first.read_bytes())
        check_format(content["format"], paths[0])
        return content
    if first.suffix != ".npz":
        return first.read_bytes()
    with np.load(first) as archive:
        arrays = dict(archive)
    check_format(arrays.pop("format", 1), paths[0])
    if first.name.endswith("table.npz"):
        texts = {name: each.tolist() for name, each in arrays.items() if name in _TABLE_TEXTS}
        layout = Layout(**json.loads(str(arrays.pop("layout", "{}"))))
        findings = [Finding(*each) for each in arrays.pop("findings", np.empty(0)).tolist()]
        return Table(**arrays | texts, layout=layout, findings=findings)
    return arrays


def read_csv(source: str | IO[bytes]) -> pd.DataFrame:
    table: pd.DataFrame = pd.read_csv(
        source, dtype=_TEXT_COLUMNS, keep_default_na=False, na_values=[""]
    )
    if "format" in table:
        check_format(table.pop("format").max(), getattr(source, "name", str(source)))
    return _with_texts(table, "", "'")


def check_format(found: Any, name: str) -> None:
    """A file that states no format is in format 1."""
    if found > FORMAT:
        raise FormatError(f"{name} is in format {found}, from a later smalln. Upgrade to read it.")


def _with_texts(table: pd.DataFrame, added: str, removed: str) -> pd.DataFrame:
    """Put a prefix on each cell that is like a formula, or take it off."""

    def changed(cell: Any) -> Any:
        is_formula = isinstance(cell, str) and _FORMULA.match(cell)
        return added + cell.removeprefix(removed) if is_formula else cell

    table = table.copy()
    for name in table.select_dtypes(exclude=["number", "bool"]):
        if any(isinstance(cell, str) and _FORMULA.match(cell) for cell in table[name]):
            table[name] = table[name].map(changed)
    return table
