"""`smalln assess`."""

import argparse
import json
import os
import sys
from pathlib import Path
from typing import Any

from smalln.assessment.options import FILES, OPTIONS
from smalln.cli.flags import add_flags, keywords_of
from smalln.cli.output import output_flags, printed, with_flags
from smalln.cli.output_files import OutputFiles, hash_source
from smalln.digests import compute_file_digest
from smalln.remarks import in_private_only, privately

_EXAMPLE_STEP = 8  # which leaves the size of a pilot study


def declare(commands: Any) -> None:
    assess = commands.add_parser(
        "assess",
        help="how well a labelled table can be classified",
        description="How optimistic is the training error, what is the true error, which "
        "classifier suits this sample size, and what would more rows buy?",
        epilog="A COLUMN is a name, or a position from 1, or 'last'. Separate several by commas.",
        argument_default=argparse.SUPPRESS,
    )
    add = assess.add_argument
    source = assess.add_mutually_exclusive_group(required=True)
    kinds = "CSV, Excel, R, SPSS, Stata, SAS, GCT, GEO, ADAT, ARFF, Orange or Parquet"
    source.add_argument("table", nargs="?", default=None, help=kinds)
    example = "in place of a table, 72 rows of the Wisconsin breast cancer data"
    source.add_argument("--example", action="store_true", help=example)
    add_flags(assess, OPTIONS)
    add("--threads", type=int, metavar="N", help="fits to run at once; by default one a core")
    add = output_flags(assess)
    add("--scores", type=Path, metavar="FILE", help="also write the held-out scores, as CSV")
    add(
        "--predictions",
        type=Path,
        metavar="FILE",
        help="the CSV to write; by default NEW_TABLE's name with .predictions.csv, in this folder",
    )


def run(options: dict[str, Any]) -> int:
    from smalln.resampling.parallel import start_workers_early

    options.pop("example", None)
    if "threads" not in options:
        start_workers_early()
    try:
        output = _assess(options.pop("table"), options)
    except (ValueError, OSError) as error:
        raise ValueError(with_flags(str(error))) from None
    return printed(output)


def _assess(table: str | None, options: dict[str, Any]) -> str:
    """Without a `table`, it is the example."""
    from smalln.assessment.api import assess
    from smalln.assessment.display.tabulation import every_table
    from smalln.assessment.display.text import as_text
    from smalln.assessment.record import worded
    from smalln.assessment.serialise import to_dict
    from smalln.pipeline.files import as_csv
    from smalln.tables.read import bundled_frame

    as_json = options.pop("json", False)
    details = options.pop("details", False)
    outputs = _pop_outputs(table, options)
    options = keywords_of(options, OPTIONS)
    if table is None:
        rows = bundled_frame("breast_cancer")[::_EXAMPLE_STEP]
        labelled: dict[str, Any] = {"label": "label"} | options
        result = assess(rows, **labelled)
    else:
        result = assess(table, **options)
    found = worded(result, with_flags)
    for name, frame in [("predictions", result.predictions), ("scores", result.scores)]:
        if name in outputs.paths:
            outputs.write(name, as_csv(frame()))
            print(f"The {name} are in {outputs.paths[name]}.", file=sys.stderr)
    if "tables" in outputs.paths:
        outputs.write_tables(every_table(found))
    if "html" in outputs.paths:
        from smalln.assessment.display.html import as_page
        from smalln.assessment.display.origin import origin_of, origin_of_example

        options.pop("threads", None)
        options |= outputs.paths
        origin = origin_of_example(options) if table is None else origin_of(table, options)
        outputs.write("html", as_page(found, origin))
    if as_json:
        for remark in in_private_only([*result.findings, *result.warnings]):
            print(with_flags(remark), file=sys.stderr)  # the JSON does not say where
        return json.dumps(to_dict(found), indent=1)
    return as_text(worded(result, lambda remark: with_flags(privately(remark))), details)


def _pop_outputs(table: str | None, options: dict[str, Any]) -> OutputFiles:
    """Remove the output files from `options`, and check them."""
    names = ("predictions", "scores", "html", "tables")
    paths: dict[str, Path] = {name: options.pop(name) for name in names if name in options}
    inputs = [options[name] for name in FILES if name in options] + [table] * (table is not None)
    force = options.pop("force", False)
    if "predict" not in options:
        if "predictions" in paths:
            raise ValueError("`predictions` needs new rows, as `predict`.")
        return OutputFiles(paths, inputs, force)
    new_table = Path(options["predict"])
    defaults = [] if "predictions" in paths else ["predictions"]
    stem = Path(new_table.name.removesuffix(".gz")).stem
    paths.setdefault("predictions", Path(f"{stem}.predictions.csv"))
    # Other rows in the same file are another input too. A pipe can be read only once.
    is_readable = new_table.is_file() and os.access(new_table, os.R_OK)
    source = hash_source(
        [table and Path(table).resolve(), options.get("sheet")],
        [new_table.resolve(), options.get("predict_sheet")],
        compute_file_digest(new_table) if is_readable else os.urandom(16),
    )
    return OutputFiles(paths, inputs, force, source, defaults)
