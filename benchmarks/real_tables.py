"""Time the exact searches on real tables: CSV files of numbers, with the label last."""

import argparse
import sys
from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median

import numpy as np
import pandas as pd
import peers
from inputs import timed
from races import Race, errors_of
from run import number, peer_result
from threadpoolctl import threadpool_limits

import smalln

PEERS = {"pycontree": peers.contree, "pytrees-rs": peers.pytrees}
LEAST_GROWTH = 30  # of a peer's time with each level, unless some tree makes no errors


def tables(folders):
    for path in sorted(path for folder in folders for path in Path(folder).glob("*.csv*")):
        table = pd.read_csv(path)
        name = f"{path.parent.name}/{path.name.partition('.')[0]}"
        yield name, table.iloc[:, :-1].to_numpy(float), pd.factorize(table.iloc[:, -1])[0]


def fewest(search, X, y, **options):
    """The errors, or -1 past the default budget."""
    try:
        return search(X, y, **options).errors
    except smalln.BudgetExceededError:
        return -1


def trees(folders, seconds):
    print("| table | size | classes | depth | errors | smalln, ms |", " | ".join(PEERS), "|")
    print("|---|---|--:|--:|--:|--:|--:|--:|")
    ratios, agree = defaultdict(list), True
    for name, X, y in tables(folders):
        last = dict.fromkeys(PEERS, 0.0)
        for depth in (2, 3, 4):
            perfect = smalln.best_tree(X, y, max_depth=depth, time_limit=0.3).errors == 0
            hopeful = [peer for peer in PEERS if perfect or last[peer] * LEAST_GROWTH < seconds]
            results = {}
            for peer in hopeful:
                rival = partial(PEERS[peer], depth=depth)
                results[peer] = peer_result(Race(name, peer, 1, [(X, y)], None, rival), seconds)
            results = {peer: r for peer, r in results.items() if not isinstance(r[0], Exception)}
            last = {peer: results[peer][1] if peer in results else np.inf for peer in PEERS}
            if not results:
                continue
            [errors], ours = timed(partial(fewest, smalln.best_tree, max_depth=depth), [(X, y)])
            cells = dict.fromkeys(PEERS, "")
            for peer, ([theirs], time) in results.items():
                ratios[peer, depth, y.max() > 1].append((time / ours, name))
                cells[peer] = number(time / ours) + f" ({theirs} errors)" * (theirs != errors)
                agree &= 0 <= errors <= theirs
            row = [name, "{:,} x {:,}".format(*X.shape), y.max() + 1, depth, errors]
            print(
                "|", *(f"{c} |" for c in [*row, number(1000 * ours), *cells.values()]), flush=True
            )
    print(
        "\n| peer | depth | classes | tables | geometric mean | least |\n|---|--:|---|--:|--:|---|"
    )
    for (peer, depth, many), found in sorted(ratios.items()):
        mean, (least, name) = geometric_mean(ratio for ratio, _ in found), min(found)
        row = [peer, depth, "more" if many else "two", len(found), number(mean)]
        print("|", *(f"{cell} |" for cell in [*row, f"{number(least)} ({name})"]))
    return agree


def linear(folders, draws):
    """The first columns and random ones, against normal points with random labels."""
    print("\n| table | size | column sets | refused | normal points, s | median | worst |")
    print("|---|---|--:|--:|--:|--:|---|")
    rng = np.random.default_rng(0)
    for name, X, y in tables(folders):
        for dim, rows in [(4, 1200), (5, 500)] if y.max() == 1 and X.shape[1] > 5 else []:
            chosen = rng.permutation(len(X))[:rows]
            normal = rng.normal(size=(len(chosen), dim)), rng.random(len(chosen)) < 0.5
            _, usual = timed(errors_of(smalln.best_linear), [normal])
            sets = [np.sort(rng.choice(X.shape[1], dim, replace=False)) for _ in range(draws - 1)]
            shares, refused = [], 0
            for columns in [np.arange(dim), *sets]:
                problem = X[chosen][:, columns], y[chosen]
                [errors], time = timed(partial(fewest, smalln.best_linear), [problem])
                shares.append((time / usual, columns.tolist()))
                refused += errors < 0
            middle, (worst, columns) = median(share for share, _ in shares), max(shares)
            row = [
                name,
                f"{len(chosen):,} x {dim}",
                draws,
                refused,
                f"{usual:.2f}",
                f"{middle:.2f}",
            ]
            print("|", *(f"{cell} |" for cell in [*row, f"{worst:.2f} {columns}"]), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("search", choices=["trees", "linear"])
    parser.add_argument("folders", nargs="+")
    parser.add_argument("--seconds", type=float, default=120, help="after which a peer is stopped")
    parser.add_argument("--draws", type=int, default=20, help="sets of columns for linear rules")
    options = parser.parse_args()
    with threadpool_limits(1):
        if options.search == "linear":
            return linear(options.folders, options.draws)
        return 0 if trees(options.folders, options.seconds) else 1


if __name__ == "__main__":
    sys.exit(main())
