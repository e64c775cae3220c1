"""Where the workflow's files are: in the package if it came as a wheel, else in the checkout."""

import sys
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]

IS_CHECKOUT = not (_PACKAGE / "_workflow").is_dir()
HOME = _PACKAGE.parents[1] if IS_CHECKOUT else _PACKAGE / "_workflow"


def check_platform() -> None:
    """The rules are commands of Bash, and their processes are forked."""
    if sys.platform == "win32":
        raise ValueError(
            "On Windows, run the pipeline in WSL; assess, validate and plan work here."
        )
