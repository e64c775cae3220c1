"""Learning curves and their bands, from made-up measurements."""

import json

import numpy as np
import pytest

import smalln
from smalln.forecast.calibration import FILE, Calibration, calibration
from smalln.forecast.curve import Curve
from smalln.forecast.measurement import Measurement
from smalln.forecast.targets import reaching
from smalln.resampling.uncertainty import Uncertainty


def measured(rows, loss, dim=5, **others):
    """Of two equal classes, and a rule that does not overfit."""
    found = Measurement(
        rows=rows,
        classes=2,
        dim=dim,
        features=dim,
        units=rows,
        of_pairs=False,
        today=loss,
        training=loss,
        chance=0.5,
    )
    return found._replace(**others)


def curve(rows, loss, signal=True, shrunken=None, **others):
    uncertainty = Uncertainty(np.nan, degrees=rows - 1, rows=rows / 1.5)
    return Curve(measured(rows, loss, **others), uncertainty, calibration(), signal, shrunken)


def random_curves(count):
    rng = np.random.default_rng(0)
    for _ in range(count):
        rows, classes, dim = rng.integers(10, 3000), rng.integers(2, 31), rng.integers(2, 5000)
        loss, training = rng.uniform(0, 1, 2) ** 2
        about = {"classes": classes, "chance": 1 - 1 / classes, "dim": dim}
        yield curve(rows, loss, training=training, features=rng.choice([1, dim]), **about)


def test_four_numbers_are_fitted_and_their_tables_are_recorded():
    stored = json.loads(FILE.read_text())
    assert list(stored["numbers"]) == list(Calibration._fields)
    assert len(stored["numbers"]) == 4
    assert {len(digest) for digest in stored["tables"].values()} == {64}


@pytest.mark.parametrize("error", [0, 0.05, 0.45, 0.6])
def test_without_a_gap_there_is_no_gain(error):
    assert curve(50, error).losses([50, 5000]).tolist() == [error, error]


def test_without_a_signal_there_is_no_gain_the_band_reaches_chance_and_a_target_comes_no_nearer():
    unproven = curve(200, 0.38, signal=False, training=0, dim=500)
    low, high = unproven.band([400, 800, 2000], 0.95)
    assert unproven.losses(2000) == 0.38
    assert (high >= 0.5).all()
    assert (np.diff(low) < 0).all()
    target = reaching(unproven, 0.25)
    assert not target["reachable"]
    assert len({each["chance"] for each in target["chances"]}) == 1


def test_a_weak_signal_in_a_wide_table_is_not_forecast_to_fall_much_faster_than_it_can():
    today, later = smalln.theory.exact_error("euclidean", 2.5, 50_000, [248, 992])
    found = curve(496, today, training=0, dim=50_000)
    low, high = found.band(1984, 0.95)
    assert low < later < high
    assert found.losses(1984) == pytest.approx(later, abs=0.06)


def test_a_curve_starts_at_todays_figure_and_interval_and_only_falls():
    for found in random_curves(200):
        sizes = found.rows * np.geomspace(1, 100, 9)
        losses, (low, high) = found.losses(sizes), found.band(sizes, 0.9)
        assert losses[0] == found.found.today
        assert (low[0], high[0]) == pytest.approx(found.uncertainty.interval(losses[0], 0.9))
        assert (np.diff(losses) <= 1e-12).all()
        assert ((low >= 0) & (low <= losses) & (losses <= high) & (high <= 1)).all()


@pytest.mark.parametrize(("dim", "loss"), [(5, 0.2), (38, 0.45), (42, 0.6), (80, 0.3)])
def test_a_curve_with_a_peak_starts_at_todays_figure_too(dim, loss):
    found = curve(40, loss, dim=dim, shrunken=measured(40, 0.2, dim, training=0.05))
    assert found.losses(40) == loss


def test_each_size_of_a_target_is_the_first_with_its_chance():
    rng = np.random.default_rng(1)
    for found in random_curves(200):
        target = min(found.found.today * rng.uniform(0.3, 1.3), 0.99)
        reach = reaching(found, target)
        (first, last), even = reach["rows"], reach["even"]
        for size, chance in [(first, 0.25), (even, 0.5), (last, 0.75)]:
            assert size is None or found.chances(size, target) >= chance
            earlier = [each for each in reach["chances"] if size is None or each["rows"] < size]
            assert all(each["chance"] < chance for each in earlier)
