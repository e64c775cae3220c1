"""What is said about a table. Pages, JSON and archives are handed over, so they quote no cell."""

from collections.abc import Iterable
from typing import NamedTuple, Self


class Remark(str):
    """Text that can be handed over, with a `private` wording for the terminal and the log.

    It is the public text wherever it is used as text, so that an oversight leaks nothing.
    """

    private: str

    def __new__(cls, public: str, private: str = "") -> Self:
        remark = super().__new__(cls, public)
        remark.private = private or public
        return remark


def privately(text: str) -> str:
    return text.private if isinstance(text, Remark) else text


def in_private_only(remarks: Iterable[str]) -> list[str]:
    """The private wordings of those that say more than may be handed over."""
    return [privately(remark) for remark in remarks if privately(remark) != remark]


def within(before: str, text: str, after: str = "") -> Remark:
    """Both wordings of `text`, with words around them."""
    return Remark(before + text + after, before + privately(text) + after)


class Finding(NamedTuple):
    """What was `seen` in a table and `done` about it, as clauses; and the option to `undo` that."""

    seen: str
    done: str
    undo: str

    @property
    def sentence(self) -> Remark:
        return within("", self.seen, f", so {self.done}.")

    @property
    def line(self) -> Remark:
        return within("", self.sentence, f" To undo this, {self.undo}.")
