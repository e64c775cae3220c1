"""The answers on a classifier's complexity: how large a tree, and how many features."""

from collections.abc import Iterator

from smalln.assessment.record import Record
from smalln.display.sentences import counted


def tree(result: Record) -> Iterator[str]:
    if result.tree is not None:
        leaves = "1 leaf" if len(result.tree) == 1 else f"{len(result.tree)} leaves"
        yield f"On all the rows, the optimal tree has {leaves}."
        yield from result.tree


def feature_count(result: Record) -> Iterator[str]:
    selection = result.selection
    if selection is None or result.added_value or len(selection.by_count) < 2 or not result.signal:
        return
    share = next(each.share for each in selection.by_count if each.count == selection.count)
    yield (
        f"Of the numbers that were tried, {counted(selection.count, 'feature')} "
        f"{'suits' if selection.count == 1 else 'suit'} these rows best, and {share:.0%} of the "
        "fits chose the same."
    )
    later = min(2 * selection.count, result.features)
    if later > selection.count:  # benchmarks/feature_counts.py tests this
        yield (
            f"With four times the rows, about {later:,} would probably suit a little better, "
            "unless "
            "only a few features matter."
        )
    yield from dimensionality(result)


def dimensionality(result: Record) -> Iterator[str]:
    if result.effective_dim is not None:
        size = f"{float(f'{result.effective_dim:.2g}'):,g}"
        yield (
            f"The effective dimensionality of the {counted(result.features, 'feature')} (Raudys, "
            f"equation 3.7) is about {size}: the Euclidean classifier needs as many rows here as "
            "it "
            f"would for {size} independent features."
        )


def untold_dimensionality(result: Record) -> list[str]:
    """For the details, unless the answers have it."""
    return [] if any(feature_count(result)) else list(dimensionality(result))
