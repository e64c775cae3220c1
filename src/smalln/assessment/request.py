"""What a user asks of `assess`, checked before anything is fitted."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from smalln.assessment.options import ANALYSIS
from smalln.classifiers.menu import column_steps, menu, named
from smalln.errors import OptionError
from smalln.options import between, checked_options, one_of
from smalln.resampling.intervals import LEVEL
from smalln.resampling.measures import ERROR, losses
from smalln.resampling.threshold import RISK
from smalln.tables.table import listed

_AIMS = {"sensitivity": "sensitivity", "specificity": "specificity", "threshold": RISK}


class Goal(NamedTuple):
    """A value of the measure that has this name."""

    measure: str
    value: float


@dataclass(frozen=True)
class Request:
    """As the arguments of `assess`. `classifiers` are the built-in ones; `aim` is a threshold's.

    The measure `is_measure_open` if neither it nor a target for it was given.
    """

    classifiers: tuple[str, ...] = ()
    estimators: Mapping[str, Any] = field(default_factory=dict)
    measure: str = ERROR.name
    primary: str | None = None
    level: float = LEVEL
    at: tuple[int, ...] = ()
    target: Goal | None = None
    select: tuple[int, ...] | str = ()
    transform: str | None = None
    aim: Goal | None = None
    priors: Any = None
    seed: int = 0
    is_measure_open: bool = False

    @property
    def threshold(self) -> float | None:
        """The risk at which to act, if one is given."""
        return self.aim.value if self.aim and self.aim.measure == RISK else None


def request_of(**given: Any) -> Request:
    """Each option is checked by its entry, and here with the others."""
    options = checked_options(ANALYSIS, given)
    try:
        estimators = named(options.pop("estimators", None))
        classifiers = tuple(menu(options.pop("classifiers", None), estimators))
    except ValueError as error:
        raise OptionError(str(error)) from None
    picking = [name for name, estimator in estimators.items() if column_steps(estimator)]
    if picking and options.keys() & {"select", "transform"}:
        raise OptionError(
            f"`select` and `transform` cannot come before {listed(picking)}, which picks its own "
            "columns; make them steps of that pipeline."
        )
    if "primary" in options:
        options["primary"] = one_of("primary", options["primary"], [*classifiers, *estimators])
    # At a low threshold, the classifier with the least error is one that finds few cases.
    is_open = options.keys().isdisjoint({"measure", "target"})
    if is_open and "threshold" in options:
        options["measure"] = "auc"
    target = _target(
        options.get("measure", ERROR.name),
        options.pop("target", None),
        options.pop("target_error", None),
    )
    aims = {name: options.pop(name) for name in _AIMS if name in options}
    aim = _aim(aims)
    return Request(
        classifiers, estimators, target=target, aim=aim, is_measure_open=is_open, **options
    )


def _target(measure: str, target: float | None, target_error: float | None) -> Goal | None:
    if target is not None and target_error is not None:
        raise OptionError("Give `target` or `target_error`, not both.")
    if target_error is not None:
        return Goal(ERROR.name, target_error)
    if target is None:
        return None
    if losses()[measure].of_pairs:
        try:
            between(0.5, 1, 0.85)("target", target)
        except OptionError as error:
            raise OptionError(f"For the {losses()[measure].label}, {error}") from None
    return Goal(measure, target)


def _aim(aims: Mapping[str, float]) -> Goal | None:
    if len(aims) > 1:
        first, second, *_ = aims
        raise OptionError(f"One threshold can follow `{first}` or `{second}`, not both.")
    return next((Goal(_AIMS[name], value) for name, value in aims.items()), None)
