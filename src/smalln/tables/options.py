"""The options of reading a table. docs/tables.md describes each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from smalln.errors import OptionError
from smalln.options import Kind, Option, checked_options, items_of, parts_of, table_of, truth

Column = str | int


def _column(name: str, value: Any) -> Any:
    if isinstance(value, bool):  # as YAML reads no, off and their like
        raise OptionError(f"`{name}` must be text (put it in quotes), or a position; got {value}.")
    if isinstance(value, list | Mapping):
        raise OptionError(f"`{name}` must name one column; got {value!r}.")
    return value


def _texts(name: str, value: Any) -> list[str]:
    if isinstance(value, Mapping):
        raise OptionError(f"`{name}` must be a value or a list of them; got {value!r}.")
    return [str(item).strip() for item in items_of(value)]


def _long(name: str, value: Any) -> list[str]:
    columns = _texts(name, parts_of(value))
    if len(columns) < 3 and [column.casefold() for column in columns] != ["none"]:
        raise OptionError(
            f"`{name}` must name the columns of the sample, the feature and the value, or be none; "
            f"got {','.join(columns)!r}."
        )
    return columns


def _decimal(name: str, value: Any) -> str:
    if value not in (".", ","):
        raise OptionError(f"`{name}` must be '.' or ',', got {value!r}.")
    return str(value)


def _encoding(name: str, value: Any) -> str:
    try:
        "a".encode(value)
    except LookupError, TypeError, ValueError:
        raise OptionError(
            f"`{name}` must name one, such as utf-8, cp1251 or gbk, got {value!r}."
        ) from None
    return str(value)


_of_classes = partial(Option, step="reading", section="classes and groups")
_of_design = partial(
    Option, kind=Kind.TEXT, check=_column, shown_as="COLUMN", step="reading", section="the design"
)
_of_table = partial(Option, step="reading", section="reading the table")
_columns = partial(_of_table, kind=Kind.LIST, check=_texts, shown_as="COLUMN")

READING = table_of(
    _of_classes(
        "label",
        Kind.TEXT,
        "the classes; needed if another column could be meant",
        _column,
        shown_as="COLUMN",
    ),
    _of_classes(
        "positive",
        Kind.LIST,
        "what sensitivity refers to; it stands against all the rest",
        _texts,
        shown_as="CLASS",
    ),
    _of_classes(
        "classes", Kind.LIST, "compare these, and leave out the rest", _texts, shown_as="CLASS"
    ),
    _of_classes(
        "group",
        Kind.TEXT,
        "keep the rows of one subject or site in one fold; by default by any subjects that are "
        "found, and with 'none' by nothing",
        _column,
        shown_as="COLUMN",
    ),
    _of_classes(
        "group_pattern",
        Kind.TEXT,
        "the part of that column that names the group",
        shown_as="REGEX",
        needs="group",
    ),
    _of_classes("keep_copies", Kind.FLAG, "count a row and its exact copies separately", truth),
    _of_design("by", help="also give the measures in each of its subgroups"),
    _of_design("site", help="also leave out one site at a time"),
    _of_design(
        "batch", help="of the laboratory; by default a column named so, and with 'none' no column"
    ),
    _columns("baseline", help="is a covariate, to which the others must add", section="the design"),
    _columns("ignore", help="is no feature"),
    _columns("keep", help="is a feature as it stands, though like an ID, a date or a leak"),
    _columns("categorical", help="holds categories, not amounts"),
    _columns("case_sensitive", help="has categories like Aa and aa"),
    _of_table(
        "missing", Kind.WORDS, "means a missing cell; may be repeated", _texts, shown_as="WORD"
    ),
    _of_table(
        "decimal", Kind.TEXT, "'.' or ',', where the file leaves doubt", _decimal, shown_as="MARK"
    ),
    _of_table(
        "encoding",
        Kind.TEXT,
        "of text that is not Unicode, such as cp1251",
        _encoding,
        shown_as="NAME",
    ),
    _of_table("header", Kind.SWITCH, "whether the first row holds names", truth),
    _of_table("sheet", Kind.TEXT, "of a workbook, or a table of an R file", shown_as="NAME"),
    _of_table("transpose", Kind.FLAG, "features are in rows, and samples in columns", truth),
    _of_table(
        "long",
        Kind.LIST,
        "the columns of a table with a row for each sample and feature; or 'none'",
        _long,
        shown_as="SAMPLE,FEATURE,VALUE",
    ),
    _of_table(
        "labels",
        Kind.FILE,
        "a CLS file, or a sample sheet with an ID and a label for each sample",
        shown_as="FILE",
    ),
    _of_table(
        "id",
        Kind.TEXT,
        "the ID in that file; by default its first column",
        _column,
        shown_as="COLUMN",
        needs="labels",
    ),
    _of_table(
        "columns",
        Kind.TEXT,
        "what stands beside the IDs in the columns to use, such as 'LFQ intensity'",
        lambda name, value: str(value),
        shown_as="TEXT",
        needs="labels",
    ),
)


@dataclass(frozen=True)
class Options:
    """The values of `READING`, as the reader uses them."""

    label: Column | None = None
    positive: Sequence[str] = ()
    classes: Sequence[str] = ()
    group: Column | None = None
    group_pattern: str | None = None
    keep_copies: bool = False
    by: Column | None = None
    site: Column | None = None
    batch: Column | None = None
    baseline: Sequence[Column] = ()
    ignore: Sequence[Column] = ()
    keep: Sequence[Column] = ()
    categorical: Sequence[Column] = ()
    case_sensitive: Sequence[Column] = ()
    missing: Sequence[str] = ()
    decimal: str | None = None
    encoding: str | None = None
    header: bool | None = None
    sheet: str | None = None
    transpose: bool = False
    long: Sequence[str] = ()
    labels: str | Path | None = None
    id: Column | None = None
    columns: str | None = None

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Options:
        options = cls(**checked_options(READING, given))
        if options.group_pattern is not None and not options.has_group:
            raise OptionError("`group_pattern` needs a `group` column to look in.")
        if len(options.long) > 1 and options.transpose:
            raise OptionError("A table is either `long` or needs `transpose`; give one of them.")
        return options

    @property
    def has_group(self) -> bool:
        """Whether `group` names a column. With none, it says that the rows are independent."""
        return self.group is not None and not is_none(self.group)


def is_none(column: Column) -> bool:
    return str(column).strip().casefold() == "none"
