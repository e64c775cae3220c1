"""How numbers are written."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple, Protocol


class Unit(Protocol):
    """Whether a quantity is written in `percent`. Every measure says so of itself."""

    @property
    def percent(self) -> bool: ...


class _Share(NamedTuple):
    percent: bool = True


_SHARE = _Share()


def written(value: float, measure: Unit = _SHARE) -> str:
    if abs(value) >= 1e6:  # a limit that says nothing, as for a ratio over two sites
        return f"{value:.1e}"
    if not measure.percent:
        return f"{value:z.3f}" if 0.9895 < value < 1 or 0 < abs(value) < 0.0995 else f"{value:z.2f}"
    return f"{value:.1%}" if 0 < value < 0.0995 or 0.99 < value < 1 else f"{value:.0%}"


def span(interval: Sequence[float], measure: Unit = _SHARE) -> str:
    return " to ".join(_format_limit(end, measure) for end in interval)


def _format_limit(limit: float, measure: Unit) -> str:
    """Format `limit` with enough digits to show on which side of 0, or of an ideal 1, it lies."""
    text = written(limit, measure)
    if measure.percent:
        return text
    rounded = float(text)
    if rounded not in (0, 1) or abs(limit - rounded) < 1e-9:
        return text
    return f"{int(rounded) + Decimal(f'{limit - rounded:.1g}'):f}"


def bare(value: float, measure: Unit = _SHARE) -> str:
    """Without its unit, for a table or a list."""
    return f"{100 * value:z.1f}" if measure.percent else f"{value:z.3f}"


def finely(value: float, measure: Unit = _SHARE) -> str:
    """With enough digits to tell two close figures apart."""
    return f"{bare(value, measure)}%" if measure.percent else bare(value, measure)


def printed_gap(first: str, second: str) -> Decimal:
    """The first printed figure less the second, so that a reader's subtraction agrees."""
    return Decimal(first.removesuffix("%")) - Decimal(second.removesuffix("%"))


def apart(first: str, second: str, measure: Unit = _SHARE) -> str:
    """How far apart two printed figures are."""
    return with_unit(abs(printed_gap(first, second)), measure)


def with_unit(gap: Decimal, measure: Unit = _SHARE) -> str:
    if not measure.percent:
        return str(gap)
    return f"{gap} point" if str(gap) == "1" else f"{gap} points"


def signed_span(low: float, high: float, measure: Unit = _SHARE) -> str:
    """A difference's interval, with as many digits as show on which side of zero each end lies."""
    return f"{_signed(low, measure)} to {_signed(high, measure)}"


def _signed(value: float, measure: Unit) -> str:
    text = bare(value, measure)
    if float(text) or not value:
        return text
    scaled = 100 * value if measure.percent else value
    return f"{Decimal(f'{scaled:.1g}'):f}"


def cell(value: float, interval: Sequence[float], measure: Unit = _SHARE) -> str:
    """Format a `value` from 0 to 1 with its `interval`, for a narrow table."""
    low, high = (f"{100 * end:.0f}" if measure.percent else f"{end:z.2f}" for end in interval)
    return f"{bare(value, measure)} ({low} to {high})"


def percent(share: float) -> str:
    """For a level or an aim, which is written as it was given."""
    return f"{100 * share:.6g}%"
