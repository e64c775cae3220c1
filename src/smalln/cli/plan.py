"""`smalln plan`."""

import argparse
import json
from typing import Any

from smalln.cli.flags import add_flags, keywords_of
from smalln.cli.output import SHOWING, output_flags, printed, with_flags
from smalln.cli.output_files import OutputFiles
from smalln.planning.options import OPTIONS


def declare(commands: Any) -> None:
    parser = commands.add_parser(
        "plan",
        help="the sample size to ask for, before there are any data",
        description="How many rows must a study have? By the usual formulas and by simulation.",
        epilog="Example: smalln plan --auc 0.85 --prevalence 0.2 --predictors 10",
        usage="smalln plan --auc AUC --prevalence SHARE --predictors COUNT [option ...]",
        argument_default=argparse.SUPPRESS,
        allow_abbrev=False,
    )
    add_flags(parser, OPTIONS)
    parser.add_argument("--threads", type=int, metavar="N", help="by default one a core")
    add = output_flags(parser)
    add("--methods", action="store_true", help="print only a paragraph for a protocol or a grant")


def run(options: dict[str, Any]) -> int:
    from smalln.planning.request import request_of

    shown = {name: options.pop(name, None) for name in (*SHOWING, "methods", "threads")}
    options = keywords_of(options, OPTIONS)
    try:
        request_of(options)  # a slip is named before the libraries are loaded
        paths = {name: shown[name] for name in ("html", "tables") if shown[name]}
        outputs = OutputFiles(paths, [], bool(shown["force"]))
        return printed(_planned(options, shown, outputs))
    except ValueError as error:
        raise ValueError(
            with_flags(str(error)).replace("turn --simulate off", "give --no-simulate")
        ) from None


def _planned(options: dict[str, Any], shown: dict[str, Any], outputs: OutputFiles) -> str:
    from smalln.planning import text, wording
    from smalln.planning.record import planned

    plan = planned(shown["threads"], **options)
    plan["warnings"] = list(map(with_flags, plan["warnings"]))
    if shown["html"]:
        from smalln.planning.display import as_page  # Matplotlib is slow to import

        outputs.write("html", as_page(plan))
    if shown["tables"]:
        outputs.write_tables(wording.tables(plan))
    if shown["json"]:
        return json.dumps(plan, indent=1)
    return text.methods_text(plan) if shown["methods"] else text.as_text(plan, shown["details"])
