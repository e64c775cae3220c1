"""What earlier releases stored, in today's form: configs, result folders and assessments."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

_Stored = dict[str, Any]

_UNASKED = ("primary", "transform", "aim", "selection", "predicted", "validation")
_UNKNOWN = ("positive", "roc", "calibration", "fitted")

# Version 0.1 named these studies so. Version 0.2 still gave their folders those names.
FORMER_STUDIES = {
    "accuracy": "formula_accuracy",
    "bounds": "vc_bounds",
    "cells": "categorical_features",
    "experts": "combined_experts",
    "favourable": "favourable_data",
    "intrinsic": "intrinsic_dimension",
    "large": "larger_samples",
    "rates": "convergence_rates",
    "signal": "label_noise",
    "smoothing": "parzen_smoothing",
    "spread": "error_spread",
    "structural": "tree_size",
}
_STUDY_FOLDERS = (
    "results/data",
    "results/fit",
    "results/theory",
    "results/tables",
    "reports/figures",
)


def with_present_names(config: Mapping[str, Any]) -> dict[str, Any]:
    """Of a study's settings under both its names, the later ones win."""
    renamed = dict(config)
    if isinstance(config.get("run"), list):
        renamed["run"] = [FORMER_STUDIES.get(str(name), name) for name in config["run"]]
    if isinstance(config.get("studies"), Mapping):
        renamed["studies"] = {}
        for name, settings in config["studies"].items():
            study = {FORMER_STUDIES.get(name, name): settings}
            renamed["studies"] = merged(renamed["studies"], study)
    return renamed


def merged(defaults: Any, given: Any) -> Any:
    """Mappings are merged at every depth. Anything else that is `given` replaces its default."""
    if not (isinstance(defaults, Mapping) and isinstance(given, Mapping)):
        return given
    return {**defaults, **{key: merged(defaults.get(key), value) for key, value in given.items()}}


def present_path(path: str) -> str:
    """Of a file in a study folder or an archive."""
    parts = path.split("/")
    if len(parts) > 2 and "/".join(parts[:2]) in _STUDY_FOLDERS:
        parts[2] = FORMER_STUDIES.get(parts[2], parts[2])
    return "/".join(parts)


def rename_result_folders(study_folder: Path) -> list[str]:
    """Under its former name a folder would go stale unseen. It returns those that were renamed."""
    renamed = []
    for former in (f"{top}/{name}" for top in _STUDY_FOLDERS for name in FORMER_STUDIES):
        present = study_folder / present_path(former)
        if (study_folder / former).is_dir() and not present.exists():
            (study_folder / former).rename(present)
            renamed.append(former)
    return renamed


def predates_version_0_4(version: str) -> bool:
    """Return whether a result of `version` has the intervals and the AUC of 0.3 or earlier."""
    return version.startswith(("0.1.", "0.2.", "0.3."))


def upgraded(result: _Stored) -> _Stored:
    """An assessment, with the keys that earlier versions lacked, as far as the others tell."""
    if "measure" not in result:
        result = _from_version_0_1(result)
    if "lead" not in result:
        result = _from_version_0_2(result)
    if result["fitted"] and "penalty_norm" not in result["fitted"]:
        result = _upgrade_from_version_0_3(result)
    return result


def _upgrade_from_version_0_3(result: _Stored) -> _Stored:
    """Add the norm of the penalty, which was the ridge's for every classifier but the lasso."""
    norm = "l1" if result["recommended"] == "lasso" else "l2"
    has_penalty = result["fitted"].get("penalty") is not None
    return result | {"fitted": result["fitted"] | {"penalty_norm": norm if has_penalty else None}}


def _from_version_0_2(result: _Stored) -> _Stored:
    """Its estimates were a model's, so none of them is `cross_validated`."""
    rules = {}
    for name, rule in result["classifiers"].items():
        measures = {key: own | {"cross_validated": None} for key, own in rule["measures"].items()}
        rules[name] = rule | {"measures": measures, "repeats": None}
    target = result["target"] and result["target"] | {"farthest": 100 * result["rows"]}
    added = {"classifiers": rules, "target": target, "lead": None, "auc_between_groups": None}
    return result | added


def _from_version_0_1(result: _Stored) -> _Stored:
    rules = {
        name: _rule_from_version_0_1(name, rule) for name, rule in result["classifiers"].items()
    }
    target = result["target"]
    target = target and target | {"measure": "error", "value": target["error"], "even": None}
    added = {"measure": "error", "level": 0.9, "at": [], "target": target, "classifiers": rules}
    added |= {"groups": 0, "missing_cells": 0}  # not recorded, and so there are no methods to give
    return result | dict.fromkeys(_UNASKED + _UNKNOWN) | added


def _rule_from_version_0_1(name: str, rule: _Stored) -> _Stored:
    error = {
        "training": rule["training_error"],
        "estimate": rule["true_error"],
        "interval": rule["interval"],
    }
    for key in ("measured", "forecast"):
        error[key] = [point | {"estimate": point["error"]} for point in rule[key]]
    errors = {label: point["error"] for label, point in rule["class_errors"].items()}
    confusion = {
        label: {other: 1 - wrong if other == label else wrong for other in errors}
        for label, wrong in errors.items()
    }
    return rule | {
        "label": name,
        "description": "",
        "measures": {"error": error},
        "confusion": confusion,
        "confusion_intervals": {},
        "splits": 0,
        "folds": 0,
        "reads_given": False,
        "estimator": None,
        "differences": None,
    }
