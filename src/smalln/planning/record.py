"""A plan as plain data, which is what its JSON holds."""

import os
from dataclasses import asdict, replace
from importlib.metadata import version
from math import ceil
from typing import Any

from threadpoolctl import threadpool_limits

from smalln.checks import thread_count
from smalln.errors import PlanError
from smalln.options import checked_options
from smalln.planning.answer import Answer
from smalln.planning.consistency import checked_together
from smalln.planning.development import development
from smalln.planning.options import OPTIONS
from smalln.planning.request import STRENGTHS, Request, request_of
from smalln.planning.signature import signature
from smalln.planning.validation import validation

Record = dict[str, Any]


def _comparison(request: Request, effort: float, curve: bool) -> Answer:
    from smalln.planning.classifiers import comparison  # scikit-learn is slow to import

    return comparison(request, effort, curve)


_PURPOSES = {
    "develop": development,
    "validate": validation,
    "signature": signature,
    "classifiers": _comparison,
}
_LOWER = 0.05
_LOWER_EFFORT = 0.25


def planned(threads: int | None = None, **options: Any) -> Record:
    threads = (os.process_cpu_count() or 1) if threads is None else thread_count(threads)
    request = replace(request_of(options), threads=threads)
    doubts = checked_together(request)
    with threadpool_limits(1):  # the last bits depend on the threads
        answer = _PURPOSES[request.purpose](request, 1, True)
        if answer.binding is None and not request.rows:
            unmet = next(size for size in answer.sizes.values() if size.rows is None)
            if request.purpose == "classifiers":
                raise PlanError(f"No classifier reaches the target; for {unmet.aim}, {unmet.why}.")
            raise PlanError(f"No size gives {unmet.aim}: {unmet.why}.")
        lower = _weaker(request, answer.auc - _LOWER)
    rows = request.rows or _needed(answer) or 0
    share = request.prevalence
    return {
        "format": 1,
        "version": version("smalln"),
        "purpose": request.purpose,
        "rows": rows,
        "events": _events(rows, share),
        "needed": _needed(answer),
        "binding": answer.binding,
        "criteria": {name: size.rows for name, size in answer.sizes.items()},
        "sizes": {
            name: size._asdict() | {"events": size.rows and _events(size.rows, share)}
            for name, size in answer.sizes.items()
        },
        "lower_auc": lower,
        "best": {"auc": answer.auc, "error": answer.error},
        "details": answer.details,
        "at": answer.at,
        "curve": answer.curve,
        "warnings": [*doubts, *answer.warnings],
        "given": _plain(checked_options(OPTIONS, options | {"seed": request.seed or None})),
        "assumptions": _plain({k: v for k, v in asdict(request).items() if k != "threads"}),
    }


def _weaker(request: Request, auc: float) -> Record | None:
    """None if that is no better than chance, or is past the limits."""
    if auc < 0.505:
        return None
    own: Any = dict.fromkeys([*STRENGTHS, "rows"]) | {"auc": auc}
    try:
        answer = _PURPOSES[request.purpose](replace(request, **own), _LOWER_EFFORT, False)
    except PlanError:
        return None
    criteria = {name: size.rows for name, size in answer.sizes.items()}
    return {"auc": auc, "rows": _needed(answer), "criteria": criteria}


def _needed(answer: Answer) -> int | None:
    return None if answer.binding is None else answer.sizes[answer.binding].rows


def _events(rows: int, prevalence: float) -> int:
    return ceil(round(rows * prevalence, 9))


def _plain(values: Record) -> Record:
    return {name: list(own) if isinstance(own, tuple) else own for name, own in values.items()}
