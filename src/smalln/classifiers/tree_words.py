"""A decision tree in sentences."""

from collections.abc import Iterator, Sequence
from typing import Any

from smalln.kernels.trees.shapes import Branch, Tree


def in_words(
    tree: Tree, features: Sequence[str], classes: Sequence[Any], tests: tuple[str, ...] = ()
) -> Iterator[str]:
    """One for each leaf. The `tests` are those on the way to this part of a larger tree."""
    if isinstance(tree, Branch):
        for side, words in [(tree.left, "is below"), (tree.right, "is at least")]:
            test = f"{features[tree.feature]} {words} {tree.threshold:.6g}"
            yield from in_words(side, features, classes, (*tests, test))
    elif tests:
        yield f"If {' and '.join(tests)}, it names {classes[tree]!r}."
    else:
        yield f"It always names {classes[tree]!r}."
