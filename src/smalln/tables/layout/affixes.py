"""Names that hold samples' IDs inside a prefix, a suffix or a path: `LFQ intensity K1`."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from smalln.errors import TableError
from smalln.tables import programs
from smalln.tables.table import listed

Tokens = tuple[str, ...]

_TOKEN = re.compile(r"\d+|[^\W\d_]+")
_EXTENSION = re.compile(r"(?<=.)\.[^\W\d_]\w{0,7}$")
_RIVAL = 0.8  # of the IDs that the fullest family holds


class Family(NamedTuple):
    """Names with the same text around an ID. `matches` gives each one's ID, by their places.

    Without `affixes`, the text differs from name to name.
    """

    affixes: tuple[str, str] | None
    matches: dict[int, int]

    @property
    def title(self) -> str:
        return " ... ".join(filter(None, (part.strip(" _.:-") for part in self.affixes or ())))


def families(names: Sequence[str], ids: Sequence[str]) -> list[Family]:
    """Those that hold the most IDs, each ID once."""
    known = _by_tokens(ids)
    candidates = _with_affixes(list(map(_file_name, names)), known)
    for others in (_with_affixes(names, known), [_one_to_one(holding_one(names, ids))]):
        if _most(others) > _most(candidates):
            candidates = others
    least = max(_RIVAL * _most(candidates), 1)
    return [family for family in candidates if len(family.matches) >= least]


def holding_one(names: Sequence[str], ids: Sequence[str]) -> dict[int, int]:
    """Each name's ID, if it holds just one. A bare number is too common in names to count."""
    known = {tokens: n for tokens, n in _by_tokens(ids).items() if not "".join(tokens).isdecimal()}
    longest = max(map(len, known), default=0)
    matches = {}
    for place, name in enumerate(names):
        spans = list(_spans(name, known, longest))
        outermost = {
            number
            for start, end, number in spans
            if not any(a <= start and end <= b and other != number for a, b, other in spans)
        }
        if len(outermost) == 1:
            matches[place] = outermost.pop()
    return matches


def chosen_family(names: Sequence[str], ids: Sequence[str], wanted: str | None) -> Family | None:
    """The only one, the usual one, or the one that the option `columns` names."""
    every = families(names, ids)
    candidates = every
    if wanted is not None:
        candidates = [family for family in every if _tokens(family.title) == _tokens(wanted)]
        having = [name if wanted.casefold() in name.casefold() else "" for name in names]
        candidates = candidates or families(having, ids)
        if not candidates:
            titles = [family.title for family in every if family.title]
            others = f" There are {listed(titles, 20)}." if titles else ""
            raise TableError(f"`columns` names {wanted!r}, but no sample's column has it.{others}")
    if len(candidates) < 2:
        return next(iter(candidates), None)
    titles = [family.title for family in candidates]
    usual = programs.named("family", [re.sub(r"\W+", "_", title) for title in titles])
    if not usual:
        raise TableError(
            "Each sample has several columns. Choose with `columns` the ones that hold its values: "
            f"{listed(titles, 20)}."
        )
    return candidates[next(iter(usual))]


def members(names: Sequence[str], affixes: Sequence[str]) -> dict[int, str]:
    """The names that have these affixes, by their places, with what stands between."""
    prefix, suffix = map(re.escape, affixes)
    pattern = re.compile(f"{prefix}(.+){suffix}", re.IGNORECASE)
    matches = (pattern.fullmatch(_file_name(name)) or pattern.fullmatch(name) for name in names)
    return {place: match[1] for place, match in enumerate(matches) if match}


def _file_name(name: str) -> str:
    is_path = "\\" in name or name.count("/") > 1 or _EXTENSION.search(name)
    return re.split(r"[\\/]", name)[-1] if is_path else name


def _tokens(text: str) -> Tokens:
    """Its runs of letters and of digits, so that K1 is not found in K10."""
    return _plain([token.casefold() for token in _TOKEN.findall(text)])


def _plain(tokens: Sequence[str]) -> Tokens:
    """A spreadsheet drops the zeros before an ID that is a number."""
    is_number = len(tokens) == 1 and tokens[0].isdecimal()
    return (tokens[0].lstrip("0") or "0",) if is_number else tuple(tokens)


def _by_tokens(ids: Sequence[str]) -> dict[Tokens, int]:
    """IDs that are files' names go without their folders, and an extension that all share."""
    shortened = list(map(_file_name, ids))
    extensions = {match and match[0] for match in map(_EXTENSION.search, shortened)}
    if len(extensions) == 1:
        shortened = [_EXTENSION.sub("", name) for name in shortened]
    tokens = list(map(_tokens, shortened))
    counts = Counter(tokens)
    return {each: number for number, each in enumerate(tokens) if each and counts[each] == 1}


def _spans(name: str, known: dict[Tokens, int], longest: int) -> Iterator[tuple[int, int, int]]:
    """Where an ID starts and ends in the name, and its place."""
    found = list(_TOKEN.finditer(name))
    tokens = [match[0].casefold() for match in found]
    for first in range(len(tokens)):
        for last in range(first, min(first + longest, len(tokens))):
            number = known.get(_plain(tokens[first : last + 1]))
            if number is not None:
                yield found[first].start(), found[last].end(), number


def _with_affixes(names: Sequence[str], known: dict[Tokens, int]) -> list[Family]:
    longest = max(map(len, known), default=0)
    by_affixes = defaultdict[tuple[str, str], dict[int, int]](dict)
    for place, name in enumerate(names):
        for start, end, number in _spans(name, known, longest):
            by_affixes[name[:start], name[end:]][place] = number
    return [_one_to_one(matches, affixes) for affixes, matches in by_affixes.items()]


def _one_to_one(matches: dict[int, int], affixes: tuple[str, str] | None = None) -> Family:
    return Family(affixes, matches if len(set(matches.values())) == len(matches) else {})


def _most(candidates: list[Family]) -> int:
    return max((len(family.matches) for family in candidates), default=0)
