"""A table of options as flags, and back."""

import argparse
from typing import Any

from smalln.options import Kind, Option, Options


def add_flags(parser: argparse.ArgumentParser, table: Options) -> None:
    sections: dict[str, Any] = {"": parser}
    for option in table.values():
        if option.kind is Kind.PYTHON:
            continue
        if option.section not in sections:
            sections[option.section] = parser.add_argument_group(option.section)
        flag = "--" + option.name.replace("_", "-")
        sections[option.section].add_argument(flag, help=option.help, **_parsing(option))


def _parsing(option: Option) -> dict[str, Any]:
    if option.kind is Kind.FLAG:
        return {"action": "store_true"}
    if option.kind is Kind.SWITCH:
        return {"action": argparse.BooleanOptionalAction}
    if option.name == "classes":  # their names may also be parted by spaces
        return {"action": "extend", "nargs": "+", "metavar": option.shown_as}
    if option.kind in (Kind.LIST, Kind.WORDS):
        return {"action": "append", "metavar": option.shown_as}
    return {"metavar": option.shown_as}


def keywords_of(parsed: dict[str, Any], table: Options) -> dict[str, Any]:
    """As a function takes them. A flag that is not in the `table` stays as it is."""
    keywords = dict(parsed)
    for name in parsed.keys() & table.keys():
        if table[name].kind is Kind.LIST:
            keywords[name] = ",".join(parsed[name]).split(",")
        if table[name].kind is Kind.SHARES and "=" in parsed[name]:
            pairs = (pair.rpartition("=") for pair in parsed[name].split(","))
            keywords[name] = {label: share for label, _, share in pairs}
    return keywords
