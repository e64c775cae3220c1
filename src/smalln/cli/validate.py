"""`smalln validate`."""

import argparse
import json
import sys
from typing import Any

from smalln.cli.flags import add_flags, keywords_of
from smalln.cli.output import output_flags, printed, with_flags
from smalln.cli.output_files import OutputFiles
from smalln.remarks import in_private_only, privately
from smalln.validation.options import OPTIONS


def declare(commands: Any) -> None:
    validate = commands.add_parser(
        "validate",
        help="how well an existing model's risks hold",
        description="Do the risks in a column rank the cases, are they calibrated, and are they "
        "of use? Nothing is fitted.",
        epilog="A COLUMN is a name, or a position from 1, or 'last'. Separate several by commas.",
        argument_default=argparse.SUPPRESS,
    )
    validate.add_argument("table", help="with the outcomes and the risks, in any format of assess")
    add_flags(validate, OPTIONS)
    output_flags(validate)


def run(options: dict[str, Any]) -> int:
    try:
        output = _validate(options.pop("table"), options)
    except (ValueError, OSError) as error:
        raise ValueError(with_flags(str(error))) from None
    return printed(output)


def _validate(table: str, options: dict[str, Any]) -> str:
    from smalln.assessment.record import worded
    from smalln.validation import wording
    from smalln.validation.api import validate
    from smalln.validation.record import to_dict
    from smalln.validation.text import as_text

    as_json = options.pop("json", False)
    details = options.pop("details", False)
    paths: dict[str, Any] = {
        name: options.pop(name) for name in ("html", "tables") if name in options
    }
    outputs = OutputFiles(paths, [table, options.get("labels", table)], options.pop("force", False))
    options = keywords_of(options, OPTIONS)
    result = validate(table, **options)
    public = worded(result, with_flags)
    if "tables" in paths:
        outputs.write_tables(wording.tables(public))
    if "html" in paths:
        from smalln.validation.display import page_for

        outputs.write("html", page_for(public, table, options | paths))
    if as_json:
        for remark in in_private_only([*result.findings, *result.warnings]):
            print(with_flags(remark), file=sys.stderr)  # the JSON does not say where
        return json.dumps(to_dict(public), indent=1)
    return as_text(worded(result, lambda remark: with_flags(privately(remark))), details)
