"""The options of `plan`. docs/plan.md describes each.

An option's `step` lists the purposes that take it, and is empty if they all do.
"""

import math
from functools import partial
from typing import Any

from smalln.errors import OptionError
from smalln.options import (
    Check,
    Kind,
    Option,
    as_number,
    between,
    choice,
    parts_of,
    table_of,
    truth,
    whole,
)

PURPOSES = ("develop", "validate", "signature", "classifiers")
MOST_ROWS = 10_000_000
MOST_PREDICTORS = 1_000_000
_LEAST_WIDTH = 0.001  # a narrower interval takes millions of rows


def _slope_range(name: str, value: Any) -> tuple[float, ...]:
    ends = tuple(map(as_number, parts_of(value)))
    if len(ends) != 2 or not 0 < ends[0] < 1 < ends[1] < math.inf:
        raise OptionError(f"`{name}` needs two ends around 1, such as 0.85,1.15, not {value}.")
    return ends


def _correlation(name: str, value: Any) -> float:
    number = as_number(value)
    if not 0 <= number <= 0.99:
        raise OptionError(f"`{name}` must be from 0 to 0.99, not {value}.")
    return number


def _names(name: str, value: Any) -> tuple[str, ...]:
    return tuple(str(part).strip().lower() for part in parts_of(value))


def _option(name: str, help: str, check: Check, kind: Kind = Kind.NUMBER, **more: Any) -> Option:
    return Option(name, kind, help, check, **more)


_strength = partial(_option, section="how well the classes can be told apart (give one)")
_study = partial(_option, section="the study")
_develop = partial(_option, section="to develop a model", step="develop")
_validate = partial(
    _option, section="to validate a model: widths of 95 per cent intervals", step="validate"
)
_signature = partial(_option, section="for a signature among many features", step="signature")
_compare = partial(_option, section="to compare classifiers", step="classifiers")

OPTIONS = table_of(
    _strength(
        "auc",
        "that of the best possible model, such as 0.85",
        between(0.5, 1, 0.8, too_low="0.5 is no better than chance"),
    ),
    _strength("r2", "Cox and Snell's R squared", between(0, 1, 0.2)),
    _strength("nagelkerke", "Nagelkerke's R squared", between(0, 1, 0.3)),
    _strength("error", "the least possible error", between(0, 0.5, 0.15)),
    _strength("distance", "the Mahalanobis distance", between(0, 10, 1.5)),
    _study("prevalence", "the share of the rows with the outcome, such as 0.2", between(0, 1, 0.2)),
    _study(
        "predictors",
        "the number of candidate parameters or features",
        whole(1, MOST_PREDICTORS),
        step="develop signature classifiers",
    ),
    Option(
        "purpose",
        Kind.TEXT,
        "develop, validate, signature or classifiers; by default what the options imply",
        choice(*PURPOSES),
        section="the study",
    ),
    _study("rows", "a size that you can afford: what will it buy?", whole(10, MOST_ROWS)),
    _study("seed", "of the simulation; by default 0", whole(0, 2**63)),
    _develop(
        "slope", "the median calibration slope to aim for; by default 0.9", between(0.5, 1, 0.9)
    ),
    _develop("slope_range", "a range for the slope, such as 0.85,1.15", _slope_range),
    _develop(
        "chance",
        "of a slope in that range; by default 0.8",
        between(0, 1, 0.8),
        needs="slope_range",
    ),
    _develop(
        "auc_margin", "the most that the mean AUC may fall short of the best", between(0, 0.5, 0.02)
    ),
    _develop(
        "error_margin",
        "the same for the error; also for a signature and for classifiers",
        between(0, 0.5, 0.02),
        step="develop signature classifiers",
    ),
    _develop("penalty", "none or ridge", choice("none", "ridge"), kind=Kind.TEXT),
    _develop("correlation", "between the predictors", _correlation, step="develop classifiers"),
    _develop("binary", "how many predictors are binary", whole(0, MOST_PREDICTORS)),
    _develop(
        "binary_share",
        "the share of ones in those; by default 0.3",
        between(0, 1, 0.3),
        needs="binary",
    ),
    _develop(
        "noise",
        "how many predictors are pure noise",
        whole(0, MOST_PREDICTORS),
        step="develop classifiers",
    ),
    _develop("simulate", "without it, Riley's formulas alone", truth, kind=Kind.SWITCH),
    _validate("auc_width", "by default 0.1", between(_LEAST_WIDTH, 1, 0.1)),
    _validate("slope_width", "by default 0.2", between(_LEAST_WIDTH, 10, 0.2)),
    _validate(
        "oe_width",
        "for observed over expected events; by default 0.2",
        between(_LEAST_WIDTH, 10, 0.2),
    ),
    _validate("sensitivity_width", "such as 0.1", between(_LEAST_WIDTH, 1, 0.1)),
    _validate("specificity_width", "such as 0.1", between(_LEAST_WIDTH, 1, 0.1)),
    _validate(
        "sensitivity",
        "that you expect; by default that at the threshold, or at a risk equal to the prevalence",
        between(0, 1, 0.9),
    ),
    _validate("specificity", "likewise", between(0, 1, 0.7)),
    _validate("threshold", "the risk at which to act; it adds the net benefit", between(0, 1, 0.1)),
    _validate(
        "net_benefit_width",
        "for the net benefit over the prevalence; by default 0.2",
        between(_LEAST_WIDTH, 10, 0.2),
        needs="threshold",
    ),
    _validate("logit_mean", "of the model's risks, if you know it", between(-20, 20, -2)),
    _validate("logit_sd", "likewise", between(0.001, 20, 1.5)),
    _signature(
        "informative", "how many features differ between the classes", whole(1, MOST_PREDICTORS)
    ),
    _signature(
        "effect", "by how many standard deviations each does, in place of --auc", between(0, 10, 1)
    ),
    _compare("classifiers", "such as fisher,logistic,forest, or all", _names, kind=Kind.LIST),
    _compare(
        "target_error",
        "the error to aim for; by default the best possible plus 0.02",
        between(0, 0.5, 0.2),
    ),
)


def purposes_of(name: str) -> list[str]:
    """Those that take the option."""
    return OPTIONS[name].step.split() or list(PURPOSES)
