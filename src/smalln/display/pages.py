"""The templates of every page. Each value is escaped, so users' text stays text."""

import base64
import json
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

RESOURCES = ("display/*.html", "display/style.css")


def templates() -> Environment:
    """A template goes by its path in the package."""
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parents[1]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["json_in_base64"] = _json_in_base64
    return environment


def _json_in_base64(stored: dict[str, Any]) -> str:
    return base64.b64encode(json.dumps(stored).encode()).decode()
