"""What a plan is asked for, checked before anything is computed. It imports nothing heavy."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from smalln.errors import PlanError
from smalln.options import checked_options
from smalln.planning.options import OPTIONS, PURPOSES, purposes_of

STRENGTHS = ("auc", "r2", "nagelkerke", "error", "distance", "effect")
_NEEDED = {
    "develop": ("prevalence", "predictors"),
    "validate": ("prevalence",),
    "signature": ("predictors", "informative"),
    "classifiers": ("predictors",),
}


@dataclass(frozen=True)
class Request:
    """None stands for what was not given. docs/plan.md describes each."""

    purpose: str
    auc: float | None = None
    r2: float | None = None
    nagelkerke: float | None = None
    error: float | None = None
    distance: float | None = None
    effect: float | None = None
    prevalence: float = 0.5
    predictors: int = 1
    rows: int | None = None
    seed: int = 0
    slope: float | None = None
    slope_range: tuple[float, float] | None = None
    chance: float = 0.8
    auc_margin: float | None = None
    error_margin: float | None = None
    penalty: str = "none"
    correlation: float = 0
    binary: int = 0
    binary_share: float = 0.3
    noise: int = 0
    simulate: bool = True
    auc_width: float = 0.1
    slope_width: float = 0.2
    oe_width: float = 0.2
    sensitivity: float | None = None
    specificity: float | None = None
    sensitivity_width: float | None = None
    specificity_width: float | None = None
    threshold: float | None = None
    net_benefit_width: float = 0.2
    logit_mean: float | None = None
    logit_sd: float | None = None
    informative: int = 1
    classifiers: tuple[str, ...] = ()
    target_error: float | None = None
    threads: int = 1


def request_of(options: Mapping[str, Any]) -> Request:
    given = checked_options(OPTIONS, options)
    purpose = given.setdefault("purpose", _implied_purpose(given))
    for name in given:
        if purpose not in purposes_of(name):
            owner = purposes_of(name)[0]
            raise PlanError(f"`{name}` is for the `purpose` {owner}, but this one is {purpose}.")

    strengths = [name for name in STRENGTHS if name in given]
    if len(strengths) != 1:
        possible = [name for name in STRENGTHS if purpose in purposes_of(name)]
        names = ", ".join(f"`{name}`" for name in strengths or possible)
        raise PlanError(f"Say how well the classes can be told apart, by just one of {names}.")
    for name in _NEEDED[purpose]:
        if name not in given:
            raise PlanError(f"`{name}` is needed for the `purpose` {purpose}.")
    request = Request(**given)
    _check_together(request, given)
    return request


def _implied_purpose(given: Mapping[str, Any]) -> str:
    """To develop a model, unless an option is only for another purpose."""
    others = [purposes_of(name)[0] for name in given if "develop" not in purposes_of(name)]
    return min(others, key=PURPOSES.index, default="develop")


def _check_together(request: Request, given: Mapping[str, Any]) -> None:
    for name, spare in [("binary", 0), ("informative", 0), ("noise", 1)]:
        count = getattr(request, name)
        if count > request.predictors - spare:
            bound = "below" if spare else "at most"
            raise PlanError(f"`{name}` must be {bound} `predictors`, but it is {count:,}.")
    if min(request.prevalence, 1 - request.prevalence) < 1e-4:
        raise PlanError("`prevalence` must be from 0.0001 to 0.9999, which is the limit.")
    if ("logit_mean" in given) != ("logit_sd" in given):
        raise PlanError("`logit_mean` and `logit_sd` must be given together.")
    if "target_error" in given and "error_margin" in given:
        raise PlanError("Give `target_error` or `error_margin`, not both.")
    asked = given.keys() & {"slope_range", "auc_margin", "error_margin"}
    if asked and not request.simulate:
        raise PlanError(f"`{min(asked)}` needs the simulation, which `simulate` turns off.")
