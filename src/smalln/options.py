"""What an option is. The functions, the flags and the config all check theirs by a table of these.

It imports no numerical library, so that `smalln --help` and a dry run are quick.
"""

import math
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from enum import Enum, auto
from typing import Any

from smalln.errors import OptionError

Check = Callable[[str, Any], Any]  # from an option's name and value, to the value in its type


class Kind(Enum):
    """How a value is written on the command line and in a config."""

    TEXT = auto()
    NUMBER = auto()
    FILE = auto()
    FLAG = auto()  # off unless it is given
    SWITCH = auto()  # on, off, or left to smalln
    LIST = auto()  # parted by commas
    WORDS = auto()  # a list whose items may hold commas, so the flag is repeated
    SHARES = auto()  # a mapping, written as CLASS=P,CLASS=P
    PYTHON = auto()  # only a function can take it


def as_given(name: str, value: Any) -> Any:
    return value


@dataclass(frozen=True)
class Option:
    """One keyword, which is also a flag and a key of the config.

    Attributes
    ----------
    help, shown_as, section : Its line in --help, the word for its value, and its heading there.
    step : The part of the work that reads it. In the pipeline, only that part reruns for it.
    needs : Another option, without which it means nothing.
    """

    name: str
    kind: Kind
    help: str
    check: Check = as_given
    default: Any = None
    shown_as: str = "X"
    section: str = ""
    step: str = ""
    needs: str | None = None


Options = Mapping[str, Option]


def table_of(*options: Option) -> Options:
    return {option.name: option for option in options}


def checked_options(table: Options, given: Mapping[str, Any]) -> dict[str, Any]:
    """Those that are not None, each in its type."""
    for name in given:
        if name not in table:
            raise unknown_option(name, table)
    present = {name: value for name, value in given.items() if value is not None}
    for name in present:
        needed = table[name].needs
        if needed is not None and needed not in present:
            raise OptionError(f"`{name}` needs `{needed}`.")
    return {name: table[name].check(name, value) for name, value in present.items()}


def unknown_option(name: object, known: Collection[str]) -> OptionError:
    nearest = nearest_name(name, known)
    if nearest is None:
        return OptionError(f"`{name}` is no option. There are {', '.join(known)}.")
    return OptionError(f"`{name}` is no option. Did you mean `{nearest}`?")


def nearest_name(given: object, known: Iterable[str]) -> str | None:
    spellings = {name.lower(): name for name in known}
    close = get_close_matches(str(given).lower(), spellings, n=1)
    return spellings[close[0]] if close else None


def one_of(name: str, value: Any, allowed: Collection[str]) -> str:
    """In any letter case, and with a space or a hyphen for an underscore."""
    if isinstance(value, str) and value in allowed:
        return value
    spellings = {choice.lower(): choice for choice in allowed}
    spelling = "_".join(str(value).lower().replace("-", " ").split())
    if spelling in spellings:
        return spellings[spelling]
    message = f"`{name}` must be one of {', '.join(allowed)}; got {value!r}."
    nearest = nearest_name(value, allowed)
    raise OptionError(message if nearest is None else f"{message} Did you mean {nearest!r}?")


def choice(*allowed: str) -> Check:
    return lambda name, value: one_of(name, value, allowed)


def as_number(value: Any) -> float:
    """NaN for what is no number. The command line gives text."""
    if isinstance(value, bool):
        return math.nan
    try:
        return float(value)
    except TypeError, ValueError, OverflowError:
        return math.nan


def between(
    low: float, high: float, example: float, from_low: bool = False, too_low: str = ""
) -> Check:
    """The bounds themselves are not allowed, unless `from_low` allows the lower.

    `too_low` says why the lower one is there.
    """

    def check(name: str, value: Any) -> float:
        number = as_number(value)
        if low < number < high or (from_low and number == low):
            return number
        message = f"`{name}` must lie between {low:g} and {high:g}, such as {example:g}, "
        message += f"but it is {value}"
        if high <= 1 and 1 < number < 100 and low < number / 100 < high:
            message += f"; for {number:g}%, write {number / 100:g}"
        if too_low and number <= low:
            message += f"; {too_low}"
        raise OptionError(f"{message}.")

    return check


def whole(low: int, high: int) -> Check:
    def check(name: str, value: Any) -> int:
        number = as_number(value)
        if not (low <= number <= high and number.is_integer()):
            raise OptionError(
                f"`{name}` must be a whole number from {low} to {high:,}, not {value}."
            )
        # A float cannot hold every digit of a large seed.
        return int(value) if str(value).isdecimal() else int(number)

    return check


def truth(name: str, value: Any) -> bool:
    """A nested --config gives it as text."""
    spelling = str(value).lower()
    if spelling not in ("true", "false", "1", "0"):
        raise OptionError(f"`{name}` must be true or false; got {value!r}.")
    return spelling in ("true", "1")


def items_of(value: Any) -> list[Any]:
    """Of a list, an array or a series; or the one value."""
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        return [value]
    return list(value)


def parts_of(value: Any) -> list[Any]:
    """As `items_of`, but text is parted at its commas."""
    return value.split(",") if isinstance(value, str) else items_of(value)
