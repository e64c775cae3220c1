"""Titles and captions for `snakemake --report`, taken from the report's own text."""

import html
import re
from pathlib import Path
from typing import Any

from smalln.studies import STUDIES

_PACKAGE = Path(__file__).parents[1]


def category(wildcards: Any) -> str:
    return STUDIES[wildcards.study].source


def subcategory(wildcards: Any) -> str:
    return STUDIES[wildcards.study].title


def labels(wildcards: Any) -> dict[str, str]:
    return {"figure": _figure(wildcards)[0]}


def caption(wildcards: Any) -> str:
    """As reStructuredText, less the sentences that quote results."""
    title, body = _figure(wildcards)
    body = re.sub(r"(?s){%.*%}|{{.*?}}", "\0", body)
    sentences = re.split(r"(?<=\.)\s+", re.sub(r"<[^>]*>", "", body).strip())
    text = " ".join(f"{title}. {' '.join(s for s in sentences if chr(0) not in s)}".split())
    return re.sub(r"([*_|`\\])", r"\\\1", html.unescape(text))


def _figure(wildcards: Any) -> tuple[str, str]:
    path = _PACKAGE / STUDIES[wildcards.study].path / "section.html"
    section = path.read_text(encoding="utf-8")
    call = rf'(?s)parts\.figure\(results\.{wildcards.step}, "(.*?)"\) %}}(.*?){{% endcall'
    found = re.search(call, section)
    return (found[1], found[2]) if found else (wildcards.step, "")
