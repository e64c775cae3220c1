"""The ways to choose a tree's size, on real tables. See docs/api.md.

python benchmarks/tree_criteria.py FOLDER ... [--pilots 20]
"""

import numpy as np
import pandas as pd
from pilots import arguments, in_parallel, tables_in
from populations import RealTable
from printing import show

from smalln.classifiers.tree_sizes import TreeSizes
from smalln.classifiers.trees import SIZED_FEATURES
from smalln.streams import stream
from smalln.studies.nedelko.tree_size.compute import choices


def errors(table: RealTable, rows: int, seed: int) -> list[tuple]:
    sizes = np.round(rows * table.sizes / table.sizes.sum()).astype(int)
    if not table.allows(sizes):
        return []
    pilot, new = table.draw(sizes, stream(seed, table.name, rows))
    weights = (table.sizes / table.sizes.sum() / np.bincount(new.y))[new.y]
    candidates = TreeSizes(pilot.X, pilot.y, most_features=SIZED_FEATURES)
    return [
        (table.name, rows, seed, method, weights @ (tree.predict(new.X) != new.y))
        for method, _, tree in choices(candidates)
    ]


def main() -> None:
    options = arguments(__doc__, pilots=20).parse_args()
    tasks = [
        (table, rows, seed)
        for table in tables_in(options.folders)
        if len(table.sizes) == 2
        for rows in (30, 60, 120)
        for seed in range(options.pilots)
    ]
    lines = [line for lines in in_parallel(errors, tasks) for line in lines]
    long = pd.DataFrame(lines, columns=["table", "rows", "seed", "method", "error"])
    wide = long.pivot(index=["table", "rows", "seed"], columns="method", values="error")
    excess = wide.sub(wide["cross_validation"], axis=0).groupby(["rows", "table"]).mean()
    show("The held-out error, in %", wide.groupby("rows").mean())
    show("Less that of cross-validation's choice", excess.groupby("rows").mean())
    show("Its standard error between the tables", excess.groupby("rows").sem())
    show("Its worst on any table", excess.groupby("rows").max())
    print(f"\nTables at each size: {excess.groupby('rows').size().to_dict()}")


if __name__ == "__main__":
    main()
