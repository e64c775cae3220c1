import pytest

from smalln.display.numbers import span
from smalln.resampling.measures import MEASURES


@pytest.mark.parametrize(
    ("interval", "expected"),
    [
        ((-0.004, 0.25), "-0.004 to 0.25"),
        ((-0.00004, 0.0003), "-0.00004 to 0.0003"),
        ((1.003, 1.7), "1.003 to 1.70"),
        ((0.6, 0.99996), "0.60 to 0.99996"),
        ((0.2, 1.9e43), "0.20 to 1.9e+43"),
        ((0, 1), "0.00 to 1.00"),
    ],
)
def test_a_limit_shows_on_which_side_of_0_or_1_it_lies(interval, expected):
    assert span(interval, MEASURES["calibration_slope"]) == expected
