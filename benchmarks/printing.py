"""The benchmarks' tables."""

import pandas as pd


def show(title: str, frame: pd.DataFrame) -> None:
    """Shares are shown in percent."""
    shares = frame.select_dtypes(float).columns
    in_percent = frame.assign(**{name: (100 * frame[name]).round(1) for name in shares})
    print(f"\n{title}\n{in_percent.to_string()}")
