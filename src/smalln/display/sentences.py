"""Lists and counts in words, and paragraphs for the terminal."""

import textwrap
from collections.abc import Iterable

_WIDTH = 88


def joined(items: Iterable[str], word: str = "and") -> str:
    *first, last = items
    return f"{', '.join(first)} {word} {last}" if first else last


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def shortened(label: str, most: int) -> str:
    return label if len(label) <= most else f"{label[: most // 2]}…{label[1 - most // 2 :]}"


def wrapped(text: str, indent: str = "", mark: str = "") -> str:
    return textwrap.fill(
        text,
        _WIDTH,
        initial_indent=indent + mark,
        subsequent_indent=indent + " " * len(mark),
        break_on_hyphens=False,
    )


def listing(title: str, items: list[str]) -> str:
    return "\n".join([title, *(wrapped(item, "  ", "- ") for item in items)])
