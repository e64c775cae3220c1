"""The limit on a search's work."""

import math
import time
from collections.abc import Callable, Iterable
from numbers import Real
from typing import Any

from smalln.checks import whole_number

# A step is one to three nanoseconds of one core's time, and is counted alike on every machine.
DEFAULT_STEPS = 10_000_000_000
_UNLIMITED = 2**62
_TRIAL_SHARE = 16

Size = dict[str, int]  # such as {"rows": 100, "features": 5}


class BudgetExceededError(RuntimeError):
    """An exhaustive search or count needs more steps than it is allowed.

    Attributes
    ----------
    best
        From `best_linear` and `best_tree`, the best classifier found so far; otherwise None.
    lower_bound
        From those two, a number of errors that no classifier gets below; otherwise None.
    diagnosis
        The message, without its advice on arguments.

    Examples
    --------
    >>> import numpy as np
    >>> import smalln
    >>> X = np.random.default_rng(0).random((200, 5))
    >>> try:
    ...     smalln.best_tree(X, np.arange(200) % 2, leaves=6, max_steps=1000)
    ... except smalln.BudgetExceededError as error:
    ...     print(error.lower_bound <= error.best.errors)
    True
    """

    best: Any = None
    lower_bound: int | None = None
    diagnosis = ""


class Exhausted(Exception):
    """Unwinds a search that has run out of steps or time; public functions catch it."""


class Budget:
    """Steps and seconds left. With a time limit, steps are unlimited unless given too."""

    def __init__(self, max_steps: int | None = None, time_limit: float | None = None) -> None:
        if time_limit is not None and not (isinstance(time_limit, Real) and time_limit > 0):
            raise ValueError(
                f"time_limit must be a positive number of seconds, got {time_limit!r}."
            )
        if max_steps is None:
            max_steps = DEFAULT_STEPS if time_limit is None else _UNLIMITED
        self.max_steps = min(whole_number("max_steps", max_steps), _UNLIMITED)
        self.spent, self.timed, self._seconds = 0, time_limit is not None, time_limit
        self._deadline = time.monotonic() + (math.inf if time_limit is None else time_limit)

    @classmethod
    def unlimited(cls) -> Budget:
        return cls(_UNLIMITED)

    def fraction(self, share: int) -> Budget:
        """A fresh budget of one in `share` of this one's steps and seconds."""
        return Budget(self.max_steps // share + 1, self._seconds and self._seconds / share)

    @property
    def steps_left(self) -> int:
        return self.max_steps - self.spent

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def spend(self, steps: int, cut_short: bool = False) -> None:
        self.spent += steps
        if cut_short or self.steps_left < 0 or self.seconds_left < 0:
            raise Exhausted

    def sizes_expected(self, cost: Callable[..., float], size: Size) -> Size:
        """For each part of `size`, the value at which `cost(**size)` would fit the budget."""
        smaller = {}
        for name, value in size.items():
            low, high = 0, value
            while high - low > 1:
                middle = (low + high) // 2
                fits = cost(**{**size, name: middle}) <= self.max_steps
                low, high = (middle, high) if fits else (low, middle)
            # If even the given size should have fitted, the data are unusually hard: halve it.
            smaller[name] = low if cost(**size) > self.max_steps else value // 2
        return smaller

    def sizes_tried(self, finishes: Callable[..., bool], size: Size) -> Size:
        """For each part of `size`, a value at which `finishes(budget, **size)` with steps to spare.

        The spare steps keep these trials short, and let other rows or features fit as well.
        """
        smaller = {}
        for name, value in size.items():
            trial = 8 if name == "rows" else 1
            while trial < value:
                budget = self.fraction(_TRIAL_SHARE)
                if not finishes(budget, **{**size, name: trial}):
                    break
                smaller[name] = trial
                if budget.steps_left < budget.spent:
                    break
                trial += max(trial // 2, 1)
        return smaller

    def refusal(
        self, work: str, size: Size, smaller: Size, best: Any = None
    ) -> BudgetExceededError:
        """The error for `work` of this size, with sizes that would do and the best rule so far."""
        options = [
            _amount(name, value)
            for name, value in smaller.items()
            if value >= (1 if name in ("features", "levels") else 2)
        ]
        given = ", ".join(_amount(name, value) for name, value in size.items())
        diagnosis = f"{work} ({given}) needs more than its budget of {self.max_steps:,} steps."
        other = ""
        if best is not None:
            diagnosis += f" The fewest errors are between {best.lower_bound:,} and {best.errors:,}."
            other = ", or pass time_limit to get the best rule found by then"
        if options:
            diagnosis += f" Cutting down to about {', or '.join(options)} should work."
        error = BudgetExceededError(f"{diagnosis} You can also raise max_steps{other}.")
        error.diagnosis = diagnosis
        if best is not None:
            error.best, error.lower_bound = best, best.lower_bound
        return error


def _amount(name: str, value: int) -> str:
    return f"{value:,} {name.replace('leaves', 'leaf').removesuffix('s') if value == 1 else name}"


def within_total[T](
    search: Callable[[T, Budget], int], problems: Iterable[T], total_steps: float
) -> list[int]:
    """Solve problems in turn, each on the default budget, until ten or more spend the total."""
    answers = []
    for problem in problems:
        budget = Budget()
        answers.append(search(problem, budget))
        total_steps -= budget.spent
        if total_steps < 0 and len(answers) >= 10:
            break
    return answers
