"""Refits the forecast's numbers on the pilots of accuracy.py's conditions. See docs/method.md.

python benchmarks/calibrate.py FOLDER ... [--pilots 50] [--cache FOLDER] [--output FILE]
"""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

import conditions
import numpy as np
import pandas as pd
from pilots import FACTORS, Pilots, arguments, in_parallel, tables_in
from populations import RealTable
from scipy.optimize import minimize

from smalln.assessment.performance import curves_of
from smalln.forecast.calibration import FILE, Calibration
from smalln.forecast.curve import Curve
from smalln.forecast.measurement import Measurement
from smalln.resampling.intervals import LEVEL
from smalln.resampling.measures import losses

_FIRST_SEED = 1000  # accuracy.py judges other pilots than these
# A band that covers 95% on average falls short where curves are steep, so a miss is charged as if
# the band were to cover this share.
_CHARGED_LEVEL = 0.98


def cases_of(pilots: Pilots, count: int) -> pd.DataFrame:
    """A row for each pilot, classifier, loss and size. Fisher's peak has no fitted number."""
    rows = []
    for seed in range(_FIRST_SEED, _FIRST_SEED + count):
        pilot = pilots.pilot(seed)
        for name, fitted in pilot.fitted.items():
            curves = {} if fitted.shrunken else curves_of(fitted, {}, pilot.has_signal)
            for loss, curve in curves.items():
                low, high = curve.uncertainty.interval(curve.found.today, LEVEL)
                today = curve.found._asdict() | {"low": low, "high": high, "signal": curve.signal}
                today["is_real"] = isinstance(pilot.design.population, RealTable)
                for factor in pilot.truths.keys() & FACTORS:
                    truth = losses()[loss].shown(pilot.truths[factor][name, loss])
                    rows.append(today | {"size": factor * curve.rows, "truth": truth})
    # A condition with many classifiers counts for the root of their number.
    return pd.DataFrame(rows).assign(weight=len(pilot.fitted) ** 0.5 / max(len(rows), 1))


@dataclass(frozen=True)
class _Today:
    """Stands for the uncertainties of many cases at once."""

    cases: pd.DataFrame

    def score_intervals(self, values: np.ndarray, level: float) -> tuple[np.ndarray, np.ndarray]:
        return self.cases["low"].to_numpy(), self.cases["high"].to_numpy()


def _curve(cases: pd.DataFrame, numbers: Calibration) -> Curve:
    """One curve whose fields are arrays."""
    found = Measurement(*(cases[field].to_numpy() for field in Measurement._fields))
    return Curve(found, _Today(cases), numbers, cases["signal"].to_numpy())


def _least(cost, start: list[float]) -> list[float]:
    return minimize(cost, start, method="Nelder-Mead", bounds=[(0, 5)] * len(start)).x.tolist()


def calibrated(cases: pd.DataFrame) -> Calibration:
    """The gain has the least absolute error on the real tables, and the band the least interval
    score (Gneiting and Raftery 2007) in all the conditions."""
    real = cases[cases["is_real"]]

    def absolute_error(gain: np.ndarray) -> float:
        forecast = _curve(real, Calibration(*gain, 0, 0)).losses(real["size"].to_numpy())
        return np.average(np.abs(forecast - real["truth"]), weights=real["weight"])

    gain = _least(absolute_error, [0.5, 0.5])

    def interval_score(band: np.ndarray) -> float:
        low, high = _curve(cases, Calibration(*gain, *band)).band(cases["size"].to_numpy(), LEVEL)
        outside = np.maximum(low - cases["truth"], 0) + np.maximum(cases["truth"] - high, 0)
        return np.average(high - low + 2 / (1 - _CHARGED_LEVEL) * outside, weights=cases["weight"])

    return Calibration(*gain, *_least(interval_score, [0.5, 0.5]))


def main() -> None:
    parser = arguments(__doc__, pilots=50)
    parser.add_argument("--output", type=Path, default=FILE, help="by default the package's own")
    options = parser.parse_args()
    tables = tables_in(options.folders)
    if not tables:
        parser.error("The gain is fitted on real tables, so name a folder of those.")
    chosen = [*conditions.real_with_a_choice(tables), *conditions.simulated()]
    chosen += conditions.real(tables)
    tasks = [(Pilots(condition, options.cache), options.pilots) for condition in chosen]
    parts = [part for part in in_parallel(cases_of, tasks) if len(part)]
    numbers = calibrated(pd.concat(parts, ignore_index=True))
    record = {
        "numbers": {name: round(value, 2) for name, value in numbers._asdict().items()},
        "command": f"benchmarks/calibrate.py --pilots {options.pilots}",
        "tables": {t.name: hashlib.sha256(t.path.read_bytes()).hexdigest() for t in tables},
    }
    options.output.write_text(json.dumps(record, indent=2) + "\n")
    print(json.dumps(record["numbers"], indent=2))


if __name__ == "__main__":
    main()
