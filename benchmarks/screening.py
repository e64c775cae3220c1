"""How often screening acts on good tables, and whether it finds faults that are put into them.

python benchmarks/screening.py FOLDER ... [--pilots 20]
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from pilots import in_parallel
from populations import csv_files
from printing import show

from smalln.assessment.cautions import of_skew
from smalln.errors import TableError
from smalln.tables.read import read_frame

_ROWS = 100  # of a pilot
_ACTIONS = {  # by the words of a finding
    "grouped": "subjects for the",
    "copies": "Exact copies",
    "codes": "as a missing value",
    "set aside": "set aside",
    "classes": "label",
}
_WARNINGS = {"units": "other units", "skew": "skewed", "marker": "separates", "sites": "or sites"}

Cases = Iterator[tuple[str, pd.DataFrame]]


def outcome(frame: pd.DataFrame) -> dict[str, bool]:
    """With no option, so that the label is guessed too."""
    try:
        table = read_frame(frame)
    except TableError:
        return {"stopped": True}
    warnings = " ".join([*table.warnings, *of_skew(table.X, table.features)])
    findings = [finding.sentence for finding in table.findings]
    acted = {kind: any(words in each for each in findings) for kind, words in _ACTIONS.items()}
    acted["classes"] &= not acted["set aside"]
    return acted | {"stopped": False} | {kind: w in warnings for kind, w in _WARNINGS.items()}


def innocent(pilot: pd.DataFrame, rng: np.random.Generator) -> Cases:
    yield "as it is", pilot
    ordered = pilot.sort_values("label", kind="stable")
    numbers = ordered.groupby("label").cumcount() + 1
    yield "sorted by class", ordered
    widest = pilot.iloc[:, :-1].nunique().idxmax()
    yield "sorted by a feature", pilot.sort_values(widest)
    names = {
        "IDs such as case_01": [
            f"{a}_{b:02}" for a, b in zip(ordered["label"], numbers, strict=True)
        ],
        "IDs of wells, by rows": [f"{'ABCDEFGHI'[n // 12]}{n % 12 + 1}" for n in range(len(pilot))],
        "IDs of wells, by columns": [f"{n // 8 + 1}{'ABCDEFGH'[n % 8]}" for n in range(len(pilot))],
        "IDs of 10 sites": [f"C{n // 10}-{n % 10:03}" for n in range(len(pilot))],
        "IDs that restart with each class": numbers,
    }
    for case, ids in names.items():
        yield case, ordered.assign(sample_id=ids)
    yield "gaps at random", _changed(pilot, rng.random(len(pilot)) < 0.3, widest, np.nan)
    skewed = np.append(999, rng.lognormal(5, 0.55, len(pilot) - 1).round())
    yield "a true 999", pilot.assign(triglycerides=skewed)


def faulty(pilot: pd.DataFrame, rng: np.random.Generator) -> Cases:
    widest = pilot.iloc[:, :-1].nunique().idxmax()
    is_first = (pilot["label"] == pilot["label"].mode()[0]).to_numpy()
    half = is_first & (rng.random(len(pilot)) < 0.5)
    yield "gaps in half of a class", _changed(pilot, half, widest, np.nan)
    yield "-999 in 3 cells", _changed(pilot, np.arange(len(pilot)) < 3, widest, -999)
    yield "a third of the rows twice", pd.concat([pilot, pilot[::3]])
    yield "the label as a code", pilot.assign(label_code=pd.factorize(pilot["label"])[0])
    ordered = pilot.sort_values("label")
    days = 44_000 + rng.integers(4, size=len(pilot)).cumsum()
    yield "a date in a sorted table", ordered.assign(drawn=days)
    visits = pilot[:30].loc[pilot.index[:30].repeat(3)].reset_index(drop=True)
    features = pilot.columns[:-1]
    visits[features] += rng.normal(0, 0.3 * pilot[features].std(), visits[features].shape)
    visits = visits.copy()  # in one block again, or pandas warns
    yield (
        "IDs such as P01a",
        visits.assign(id=[f"P{n // 3:02}{'abc'[n % 3]}" for n in visits.index]),
    )
    yield (
        "an unnamed subject's number",
        visits.assign(v=visits.index // 3).sample(80, random_state=0),
    )
    if len(measured := features[pilot[features].nunique() >= 10]):
        row = pilot.copy()
        row.loc[row.index[0], measured] *= 1000
        yield "a row times 1,000", row


def _changed(frame: pd.DataFrame, rows: np.ndarray, column: str, value: float) -> pd.DataFrame:
    return frame.assign(**{column: frame[column].mask(rows, value)})


def counted(path: Path, pilots: int) -> list[dict]:
    table = pd.read_csv(path)
    table = table.rename(columns={table.columns[-1]: "label"})
    table = table.astype(dict.fromkeys(table.columns[:-1], float)).copy()
    name = f"{path.parent.name}/{path.name}"
    rows = [{"table": name, "good": True, "case": "the whole table"} | outcome(table)]
    for seed in range(pilots):
        rng = np.random.default_rng(seed)
        pilot = table.sample(min(_ROWS, len(table)), random_state=seed)
        pilot = pilot[pilot.groupby("label").transform("size") >= 5]
        for good, cases in [(True, innocent(pilot, rng)), (False, faulty(pilot, rng))]:
            rows += [{"table": name, "good": good, "case": c} | outcome(f) for c, f in cases]
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, help="of CSV files, with the label last")
    parser.add_argument("--pilots", type=int, default=20, help=f"of {_ROWS} rows, for each table")
    options = parser.parse_args()
    tasks = [(path, options.pilots) for path in csv_files(options.folders)]
    found = pd.DataFrame(row for rows in in_parallel(counted, tasks) for row in rows)
    kinds = [*_ACTIONS, "stopped", *_WARNINGS]
    found[kinds] = found[kinds].astype(float).fillna(0)
    good = found[found["good"]]
    show(f"{len(tasks)} good tables, in %", good.groupby("case", sort=False)[kinds].mean())
    show("With a fault, in %", found[~found["good"]].groupby("case", sort=False)[kinds].mean())
    print("\nThe good tables on which it acted")
    for case, own in good.groupby("case", sort=False):
        for kind in [*_ACTIONS, "stopped"]:
            if tables := own[own[kind] > 0]["table"].value_counts().to_dict():
                print(f"{case}, {kind}: {tables}")


if __name__ == "__main__":
    main()
