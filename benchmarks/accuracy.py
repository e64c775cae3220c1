"""How right `assess` is in each of many conditions. See docs/accuracy.md.

python benchmarks/accuracy.py [FOLDER ...] [--pilots 200] [--cache FOLDER] [--only TEXT]
                              [--output FILE]
"""

from pathlib import Path

import conditions
import numpy as np
import pandas as pd
from judging import judged, peer_optimism
from pilots import Pilots, arguments, in_parallel, tables_in
from printing import show

from smalln.resampling.measures import losses

_KEYS = ["family", "condition", "role", "measure", "factor"]
_MAIN_ROLES = ["headline", "headline by AUC", "best of four", "best of four by AUC", "forest"]
# What a condition is held to. It misses only by more than two Monte Carlo errors.
_OPTIMISM, _PESSIMISM, _COVERAGE, _BAND_COVERAGE, _GAIN_ON_NOISE = 0.015, 0.03, 0.9, 0.88, 0.02


def by_condition(figures: pd.DataFrame) -> pd.DataFrame:
    """The means over the pilots, each with its Monte Carlo error."""
    figures = figures.dropna(subset="covered")
    better = np.where(figures["measure"] == "auc", 1, -1)
    figures = figures.assign(
        optimism=(better * (figures["estimate"] - figures["truth"])).where(
            figures["measure"].isin(losses())
        ),
        gain=better * (figures["estimate"] - figures["today"]),
        off=(figures["estimate"] - figures["truth"]).abs(),
        off_without_gain=(figures["today"] - figures["truth"]).abs(),
    )
    columns = ["truth", "optimism", "covered", "width", "prototype", "gain", "off"]
    pilots = figures.groupby([*_KEYS, "seed"], sort=False)[[*columns, "off_without_gain"]].mean()
    grouped = pilots.groupby(_KEYS, sort=False)
    errors = grouped[["optimism", "covered", "gain"]].sem().add_suffix("_error")
    return grouped.mean().join(errors).assign(pilots=grouped.size()).reset_index()


def misses(table: pd.DataFrame) -> pd.DataFrame:
    now = table["factor"] == 1
    later = table["factor"] == 4
    most_covered = table["covered"] + 2 * table["covered_error"]
    least_gain = table["gain"] - 2 * table["gain_error"]
    faults = {
        "optimism": now & (table["optimism"] - 2 * table["optimism_error"] > _OPTIMISM),
        "pessimism": now & (table["optimism"] + 2 * table["optimism_error"] < -_PESSIMISM),
        "coverage": now & (most_covered < _COVERAGE),
        "band": later & (most_covered < _BAND_COVERAGE),
        "gain": later & table["condition"].str.startswith("noise") & (least_gain > _GAIN_ON_NOISE),
    }
    columns = [
        *_KEYS[:-1],
        "pilots",
        "optimism",
        "optimism_error",
        "covered",
        "covered_error",
        "gain",
    ]
    return pd.concat({name: table.loc[flags, columns] for name, flags in faults.items()})


def _ranges(table: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    return table.groupby(keys, sort=False).agg(
        conditions=("condition", "nunique"),
        least_optimism=("optimism", "min"),
        most_optimism=("optimism", "max"),
        covered=("covered", "mean"),
        least_covered=("covered", "min"),
    )


def report(figures: pd.DataFrame, table: pd.DataFrame) -> None:
    print("All shares are in %. A pilot's figures are compared with its own fit on new rows.")
    main = table[table["role"].isin(_MAIN_ROLES)]
    now = main[main["factor"] == 1]
    now_losses = now[now["measure"].isin(losses())]
    show("The error, balanced error and AUC", _ranges(now_losses, ["family", "role"]))
    headlines = now[now["role"] == "headline"]
    show("The headline, by measure", _ranges(headlines, ["measure"]))
    widths = headlines.dropna(subset="prototype").groupby("measure")[["width", "prototype"]].mean()
    widths.loc["all"] = widths.mean()
    show("Widths, for two classes", widths.assign(ratio=widths["width"] / widths["prototype"]))
    others = table[~table["role"].str.contains("headline|best") & (table["factor"] == 1)]
    if len(others):
        covered = others.pivot_table("covered", "role", "measure", aggfunc="min")
        show("Each classifier's least coverage", covered)
        choices = figures[figures["measure"] == "choice"]
        choices = choices.assign(excess=choices["regret"] - choices["regret of CV"])
        for title, own in choices.groupby(choices["condition"].str.startswith("real")):
            grouped = own[own["role"].str.startswith("headline")].groupby(["role", "condition"])
            means = grouped[["default kept", "regret", "regret of CV", "excess"]].mean()
            means["excess_error"] = grouped["excess"].sem()
            show(f"The choice, on {'real tables' if title else 'simulated classes'}", means)

    later = main[main["factor"] == 4]
    show("The band at 4 times the rows", _ranges(later, ["family", "role"]))
    show("The band, by multiple", _ranges(main[main["role"] == "headline"], ["factor"]))
    noise = later[later["condition"].str.startswith("noise")]
    show("The greatest mean gain on noise", noise.groupby("role")[["gain"]].max())
    real = later[(later["family"] + later["condition"]).str.contains("real")]
    real = real.assign(many=(real["family"] + real["condition"]).str.contains("many"))
    offs = real.groupby(["many", "family", "role", "measure"])[["off", "off_without_gain"]].mean()
    show("The mean absolute error at 4 times the rows of the real tables", offs)
    chances = figures[figures["measure"] == "chance"]
    ranges = pd.cut(chances["estimate"], [-1, 0.05, 0.25, 0.5, 0.75, 0.95, 1])
    reached = chances.groupby(ranges, observed=True).agg(
        forecasts=("truth", "size"), chance=("estimate", "mean"), reached=("truth", "mean")
    )
    show("A target's chance, and how often it was reached", reached)

    pilots = figures.drop_duplicates(["family", "condition", "seed"])
    found = pilots.assign(signal=pilots["signal"].astype(float))
    kinds = found["condition"].str.extract("^(noise|weak|middling|strong)")[0].fillna("real")
    show("Pilots with a signal", found.groupby(kinds)["signal"].agg(["size", "mean"]))


def beside_the_peer(missed: pd.DataFrame, pilots: dict[str, Pilots]) -> pd.DataFrame:
    """Cross-validation trains on fewer rows, so scikit-learn's may be as pessimistic as ours."""
    pessimistic = missed[missed.index.get_level_values(0) == "pessimism"]
    tasks = [
        (pilots[f"{row.family}: {row.condition}"], row.pilots, row.role, row.measure)
        for row in pessimistic.itertuples()
    ]
    peer = pd.Series(in_parallel(peer_optimism, tasks), pessimistic.index, dtype=float)
    return missed.assign(peer_optimism=peer)


def main() -> None:
    parser = arguments(__doc__, pilots=200)
    parser.add_argument("--only", default="", help="the conditions whose title has this text")
    parser.add_argument("--output", type=Path, default=Path("build/accuracy.csv"))
    options = parser.parse_args()
    tables = tables_in(options.folders)
    chosen = [*conditions.real_with_a_choice(tables), *conditions.simulated_with_a_choice()]
    chosen += [*conditions.simulated(), *conditions.real(tables)]
    chosen = [condition for condition in chosen if options.only in condition.title]
    pilots = {condition.title: Pilots(condition, options.cache) for condition in chosen}
    tasks = [(each, options.pilots) for each in pilots.values()]
    figures = pd.concat(in_parallel(judged, tasks), ignore_index=True)
    table = by_condition(figures)
    options.output.parent.mkdir(parents=True, exist_ok=True)
    table.to_csv(options.output, index=False)
    report(figures, table)
    show("Misses beyond two Monte Carlo errors", beside_the_peer(misses(table), pilots))
    print(f"\nEach condition's figures are in {options.output}.")


if __name__ == "__main__":
    main()
