"""What the commands' output shares."""

import argparse
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

SHOWING = ("details", "json", "html", "tables", "force")  # the flags that `output_flags` adds


def output_flags(parser: argparse.ArgumentParser) -> Callable[..., Any]:
    """Adds those that the commands share, and returns the way to add more beside them."""
    add = parser.add_argument_group("output").add_argument
    add("--details", action="store_true", help="also print every table, and a methods paragraph")
    add("--json", action="store_true", help="print one JSON object instead of text")
    add("--html", type=Path, metavar="FILE", help="also write a page with plots, to hand over")
    add("--tables", type=Path, metavar="FILE", help="also write every table: .md, .tex or .xlsx")
    add("--force", action="store_true", help="replace a file even if it is yours, or you edited it")
    return add


def with_flags(text: str) -> str:
    """The library calls an option `group_pattern`; here it is --group-pattern."""
    return re.sub(r"`([a-z_2]+)`", lambda found: "--" + found[1].replace("_", "-"), text)


def printed(output: str) -> int:
    """Returns the exit status."""
    encoding = sys.stdout.encoding or "utf-8"
    try:
        print(output.encode(encoding, "backslashreplace").decode(encoding), flush=True)
    except BrokenPipeError:  # a reader such as `head` has seen enough
        discard_stdout()
    return 0


def discard_stdout() -> None:
    """Point standard output at the null device, so that the flush at exit cannot fail."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def reopen_closed_streams() -> None:
    """Open the null device for each standard stream that the caller closed."""
    for name, mode in [("stdin", "r"), ("stdout", "w"), ("stderr", "w")]:
        if getattr(sys, name) is None:
            stream = Path(os.devnull).open(mode, errors="replace")  # noqa: SIM115
            os.set_inheritable(stream.fileno(), True)
            setattr(sys, name, stream)
