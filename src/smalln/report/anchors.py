"""Where in the report the texts' tables, figures and examples stand."""

import re

from smalln.studies.declaration import Study

_ITEM = re.compile(r"(Table|Figure|Example) (\d+(?:\.\d+)?)")
_KINDS = ["Table", "Figure", "Example"]


class Anchors:
    """The sections claim their anchors as they are written, and the contents then link to them."""

    def __init__(self) -> None:
        self._taken = set[str]()

    def claim(self, title: str) -> str:
        """An id, for the first title that begins with a text's own number. Otherwise nothing."""
        if not (found := _ITEM.match(title)) or found[0] in self._taken:
            return ""
        self._taken.add(found[0])
        return _id(found[0])

    def target(self, item: str, study: str) -> str:
        """An item with no table or figure of its own is found in its study's section."""
        return _id(item) if item in self._taken else study

    def index(self, studies: list[Study]) -> list[list[tuple[str, str]]]:
        """The tables, the figures and the examples in their text's order, each with its target."""
        links = [(item, self.target(item, each.name)) for each in studies for item in each.covers]
        links.sort(key=lambda link: [int(part) for part in re.findall(r"\d+", link[0])])
        kinds = ([link for link in links if link[0].startswith(kind)] for kind in _KINDS)
        return [kind for kind in kinds if kind]


def linked_across(pages: dict[str, str]) -> dict[str, str]:
    """A link to an anchor that its own page lacks leads to the page that has it."""
    anchors = {name: set(re.findall(r' id="([^"]+)"', html)) for name, html in pages.items()}

    def linked(name: str) -> str:
        def link(found: re.Match[str]) -> str:
            home = next((each for each in [name, *pages] if found[1] in anchors[each]), name)
            return found[0] if home == name else f'href="{home}.html#{found[1]}"'

        return re.sub(r'href="#([^"]+)"', link, pages[name])

    return {name: linked(name) for name in pages}


def _id(item: str) -> str:
    return re.sub(r"\W", "-", item.lower())
