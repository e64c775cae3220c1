"""The entries of an experiment's `estimates`, as data. It imports nothing heavy."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from smalln.experiments.grid import digest

Spec = dict[str, Any]

LABELINGS = 10
BOLSTERS = 50  # points that are drawn around each row
DEFAULTS: Spec = {"folds": 5, "repeats": 1, "bootstraps": 50, "select": "inside"}
_ASSESS_FITS = 50


class Kind(NamedTuple):
    """`fits` are those that it adds to a replicate, from its settings and the training rows."""

    label: str
    method: str
    settings: tuple[str, ...] = ()
    fits: Callable[[Spec, int], int] = lambda settings, rows: 0


KINDS = {
    "training": Kind("resubstitution", "resubstitution, on the training rows themselves"),
    "bolstered": Kind(
        "bolstered resubstitution",
        "Braga-Neto and Dougherty's bolstered resubstitution, with spherical Gaussian kernels",
    ),
    "cross_validation": Kind(
        "cross-validation",
        "stratified cross-validation, with {folds} folds and {repeats} repeats",
        ("folds", "repeats", "select"),
        lambda settings, rows: settings["folds"] * settings["repeats"],
    ),
    "leave_one_out": Kind("leave-one-out", "leave-one-out", ("select",), lambda _, rows: rows),
    "bootstrap632": Kind(
        ".632 bootstrap",
        "Efron's .632 bootstrap, with {bootstraps} stratified resamples",
        ("bootstraps", "select"),
        lambda settings, rows: settings["bootstraps"],
    ),
    "bootstrap632_plus": Kind(
        ".632+ bootstrap",
        "Efron and Tibshirani's .632+ bootstrap, with {bootstraps} stratified resamples",
        ("bootstraps", "select"),
        lambda settings, rows: settings["bootstraps"],
    ),
    "inner_score": Kind("best inner score", "the best score of the classifier's own tuning"),
    "nedelko": Kind(
        "Nedel'ko's correction",
        f"Nedel'ko's correction of the training error, from {LABELINGS} random labelings",
        fits=lambda settings, rows: LABELINGS,
    ),
    "assess": Kind(
        "smalln's assess",
        "smalln's assess, with that classifier prespecified",
        fits=lambda settings, rows: _ASSESS_FITS,
    ),
}


class Way(NamedTuple):
    """One estimate with one value of each setting. `columns` are its values in the result files."""

    spec: Spec
    columns: dict[str, Any]

    @property
    def kind(self) -> Kind:
        if "function" in self.spec:
            return Kind(self.spec["name"], f"{self.spec['name']}, by {self.spec['function']}")
        return KINDS[self.spec["name"]]

    @property
    def key(self) -> str:
        """Its column among the replicates."""
        name, *settings = self.columns.items()
        return "_".join([name[1], *(f"{key}_{value}" for key, value in settings)])

    @property
    def name(self) -> str:
        """That of its files. It depends on no other estimate."""
        return f"{re.sub(r'[^A-Za-z0-9]+', '_', self.spec['name'])[:30]}-{digest(self.spec)[:8]}"


def with_defaults(given: Any, experiment: Mapping[str, Any]) -> Spec:
    """The experiment's own `folds` and the like hold for each estimate that has no others."""
    spec = named(given)
    kind = KINDS.get(spec["name"])
    if "function" in spec or kind is None:
        return spec
    return (
        {"name": spec["name"]} | {k: experiment.get(k, DEFAULTS[k]) for k in kind.settings} | spec
    )


def named(given: Any) -> Spec:
    """Without a `name`, a user's class or function goes by its own."""
    spec = {"name": given} if isinstance(given, str) else given
    path = str(spec.get("class", spec.get("function", "")))
    return {"name": re.split(r"[.:]", path)[-1]} | spec
