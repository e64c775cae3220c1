"""Lengths of time, such as 26:30:00 or 1 days 02:30:00. They become seconds."""

import re
from collections.abc import Sequence

_DURATION = re.compile(
    r"(?P<sign>-)?(?:(?P<days>\d+) days?,? ?)?"
    r"(?:\+?(?P<first>\d+):(?P<second>[0-5]\d(?:\.\d+)?)(?::(?P<third>[0-5]\d(?:\.\d+)?))?)?"
)
_NAME = re.compile(r"(?i).*(dur(ation)?\b|duration|elapsed|latency|length|stay|delay|time.?to\W).*")


def may_be_duration(cell: str) -> bool:
    return ":" in cell and bool(_DURATION.fullmatch(cell))


def are_durations(cells: Sequence[str], column: str, is_kept: bool) -> bool:
    """Under 24 hours they may be times of day, unless the column's name or the user says not."""
    matches = [_DURATION.fullmatch(cell) for cell in set(cells) if may_be_duration(cell)]
    if 2 * len(matches) <= len(set(cells)):
        return False
    if is_kept or _NAME.fullmatch(column.replace("_", " ")):
        return True
    return any(match["days"] or int(match["first"]) > 24 for match in matches if match)


def seconds(cells: Sequence[str]) -> dict[str, float]:
    """Two parts are hours and minutes, unless other cells have three."""
    matches = [match for match in map(_DURATION.fullmatch, set(cells)) if match and match.string]
    has_three = any(match["third"] for match in matches)
    lengths = {}
    for match in matches:
        parts = [float(part) for part in match.group("first", "second", "third") if part]
        steps = [60, 1] if has_three and len(parts) == 2 else [3600, 60, 1]
        clock = sum(part * step for part, step in zip(parts, steps, strict=False))
        days = 86_400 * float(match["days"] or 0)
        if not match["sign"]:
            lengths[match.string] = days + clock
        else:  # pandas writes minus one hour as -1 days +23:00:00
            lengths[match.string] = clock - days if days else -clock
    return lengths
