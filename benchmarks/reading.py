"""The time and memory of reading a table, beside a library that only loads its cells.

python benchmarks/reading.py [CSV_FILE ...]
"""

import argparse
import multiprocessing
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat
from scipy.io import arff

from smalln.tables.read import read_file


def write_arff(frame, path):
    kinds = ["real"] * (frame.shape[1] - 1) + ["{0,1}"]
    head = "".join(f"@attribute {name} {kind}\n" for name, kind in zip(frame, kinds, strict=True))
    path.write_text(f"@relation r\n{head}@data\n" + frame.to_csv(index=False, header=False))


def write_gct(frame, path):
    genes = frame.set_index(frame.index.map("s{}".format)).T
    genes = pd.concat([genes[-1:], genes[:-1]])
    sizes = f"{len(genes) - 1}\t{len(frame)}\t0\t1"
    path.write_text(f"#1.3\n{sizes}\n" + genes.to_csv(sep="\t", index_label="id"))


# Each format's peer, how to write it, how the peer reads it, and its smaller table.
FORMATS = {
    "csv": ("pandas", lambda f, p: f.to_csv(p, index=False), pd.read_csv, (2000, 100)),
    "gct": ("pandas", write_gct, partial(pd.read_csv, sep="\t", skiprows=2), (100, 2000)),
    "arff": ("SciPy", write_arff, arff.loadarff, (2000, 100)),
    "xlsx": (
        "openpyxl",
        lambda f, p: f.to_excel(p, index=False),
        partial(pd.read_excel, engine="openpyxl"),
        (2000, 50),
    ),
    "sav": ("pyreadstat", pyreadstat.write_sav, pyreadstat.read_sav, (2000, 100)),
    "parquet": ("pandas", pd.DataFrame.to_parquet, pd.read_parquet, (2000, 100)),
}


def ours(path):
    read_file(path, label="label")


def _measured(read, warm, path):
    read(warm)
    Path("/proc/self/clear_refs").write_text("5")  # Linux then forgets the peak so far
    start, before = time.process_time(), _peak()
    read(path)
    return time.process_time() - start, _peak() - before


def _peak():
    """In MB."""
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) / 1000


def measured(read, warm, path):
    """CPU seconds and megabytes, in a new process that has read a small file."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(_measured, (read, warm, path))


def table(rows, columns):
    values = np.random.default_rng(0).normal(size=(rows, columns)).round(4)
    return pd.DataFrame(values).add_prefix("x").assign(label=np.arange(rows) % 2)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", type=Path, help="real ones, with the label last")
    real = {path.name: pd.read_csv(path) for path in parser.parse_args().tables}
    print("| format | table | s | MB | peer | ratio | ten times the table: s | MB | ratio |")
    print("|---|---|--:|--:|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for form, (peer, write, theirs, (rows, columns)) in FORMATS.items():
            warm, path = (Path(folder, f"{name}.{form}") for name in ("warm", "table"))
            write(table(20, 5), warm)
            larger = (rows, 10 * columns) if columns > rows else (10 * rows, columns)
            cases = {f"{rows:,} by {columns:,}": [table(rows, columns), table(*larger)]}
            for name, own in real.items() if form == "csv" else ():
                cases[name] = [own.rename(columns={own.columns[-1]: "label"})]
            for name, frames in cases.items():
                cells = []
                for frame in frames:
                    write(frame, path)
                    seconds, memory = measured(ours, warm, path)
                    ratio = measured(theirs, warm, path)[0] / seconds
                    cells += [f"{seconds:.2f}", f"{memory:.0f}", f"{ratio:.2f}"]
                row = [form, name, *cells[:2], peer, *cells[2:], "", "", ""][:9]
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
