"""Simulated and computed values, with their standard errors, as the report sets them."""

from math import floor, isfinite, isnan, log10


def measured(value: float, std_error: float = 0, digits: int = 3) -> str:
    """A value to `digits` decimals; with its standard error, to as many as that needs, up to 5."""
    if not isfinite(value):
        return "–" if isnan(value) else "∞"
    if not isfinite(std_error):
        return f"{value:,.{digits}f} ± ∞"
    if std_error > 0:
        digits = max(digits, min(-floor(log10(std_error)), 5))
    text = f"{value:,.{digits}f}".replace("-", "−")
    return f"{text} ± {std_error:,.{digits}f}" if std_error > 0 else text


def like(value: float, printed: str, std_error: float = 0) -> str:
    """A value with one more decimal than a printed number; a whole number as it is."""
    if not std_error and (abs(value) >= 1e7 or value % 1 == 0) and "." not in printed:
        return plain(value)
    return measured(value, std_error, len(printed.partition(".")[2]) + 1)


def signed(value: float, digits: int = 3) -> str:
    return f"{round(value, digits) + 0.0:+.{digits}f}".replace("-", "−")


def percent(value: float) -> str:
    return "–" if isnan(value) else f"{value:.1%}".replace("-", "−")


def whole(value: int | str) -> str:
    """A count, in full up to a trillion."""
    text = str(int(value))
    return f"{int(text):,}" if len(text) <= 12 else f"{text[0]}.{text[1:3]}e{len(text) - 1}"


def plain(value: float) -> str:
    """A setting, or a value whose size is not known in advance."""
    if not isfinite(value):
        return measured(value)
    return (
        f"{value:,.0f}"
        if 1000 <= value < 1e7
        else f"{value:.3g}".replace("e+0", "e").replace("e+", "e")
    )
