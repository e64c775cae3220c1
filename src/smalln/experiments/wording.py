"""An experiment in words. The design follows the scheme of Morris, White and Crowther (2019)."""

from collections.abc import Iterator
from pathlib import PurePath

import pandas as pd

from smalln.display.sentences import joined
from smalln.experiments.compare import reference_of
from smalln.experiments.design import Design, Spec, is_table
from smalln.experiments.labels import classifier_label, labelled, measure_labels, settings_of, shown
from smalln.experiments.ways import LABELINGS

_SETTINGS = {
    "delta": "a Mahalanobis distance (delta) of {} between classes",
    "dim": "{} features (dim)",
    "informative": "means that differ in the first {} features (informative)",
    "ar1": "an AR(1) correlation (ar1) of {}",
    "rho": "a correlation (rho) of {} between features",
    "block": "independent blocks of {} features (block)",
    "classes": "{} classes",
    "prior": "a probability (prior) of {} for the first class",
    "prevalence": "a prevalence of {}",
    "auc": "a true AUC of {}",
    "variance_ratio": "{} times the variance in the second class (variance_ratio)",
}


def design_in_words(
    design: Design, theory: pd.DataFrame, summary: pd.DataFrame
) -> list[tuple[str, str]]:
    count, level = len(design.classifiers), f"{100 * design['level']:g}%"
    measures = joined(measure_labels(design).values())
    aim = f"To {'compare' if count > 1 else 'find'} the true {measures} of {_some(count)}"
    aim += ", and the ways to estimate it from one sample" * bool(design.ways) + "."
    ways = list(_ways(design))
    scores = (
        " An estimate's bias and root mean squared error (RMSE) are against the true value of "
        f"its own replicate, and its coverage is the share of its {level} intervals that hold it."
    )
    paired = f" Differences from {reference_label(design)} are paired." * (count > 1)
    return [
        ("Aims", design.entry.get("aim", aim)),
        ("Data", " ".join(_data(design))),
        (
            "Estimands",
            f"The true {measures} of each trained classifier on new cases, and the mean of that "
            f"over training sets. {_truths(design, summary)}",
        ),
        (
            "Methods",
            "\n".join(_methods(design, theory))
            + f"\nFrom each training set alone, the estimand is estimated by: {'; '.join(ways)}."
            * bool(ways),
        ),
        (
            "Performance measures",
            f"Means are over {design.replicates:,} replicates, less any whose fit failed, and ± "
            f"gives one Monte Carlo standard error.{paired}{scores * bool(ways)}",
        ),
    ]


def reference_label(design: Design) -> str:
    axes = next(axes for spec, axes in design.classifiers if spec == reference_of(design))
    return classifier_label(axes, design)


def failures(design: Design, summary: pd.DataFrame, estimates: pd.DataFrame) -> Iterator[str]:
    fits = labelled(summary, design).assign(what="the fit")
    ways = labelled(estimates, design)
    ways = ways.assign(what=ways["estimate_label"])
    for table in (fits, ways):
        for (name, what), own in table.groupby(["classifier_label", "what"], sort=False):
            by_measure = own.groupby("measure")[["failed", "replicates"]].sum()
            failed, counted = max(by_measure.to_numpy().tolist())
            if failed:
                yield (
                    f"For {name}, {what} failed in {failed:,} of {failed + counted:,} replicates, "
                    f"which the means leave out. {own['failure'].dropna().iloc[0]}"
                )


def _data(design: Design) -> Iterator[str]:
    kinds: dict[str, list[Spec]] = {}
    for spec, axes in design.populations:
        kinds.setdefault(_kind(spec), []).append(axes)
    for kind, own in kinds.items():
        values = pd.DataFrame(own, dtype=object)
        parts = [
            _SETTINGS.get(name, f"{name} = {{}}").replace(
                "{}", joined(map(shown, values[name].dropna().unique()), "or")
            )
            for name in map(str, values)
            if name not in ("model", "path", "bundled", "class", "function")
        ]
        yield kind + f", with {joined(parts)}" * bool(parts) + "."
    sizes = joined(dict.fromkeys(str(cell.columns["n_per_class"]) for cell in design.cells), "or")
    if design["sampling"] == "equal" or all(isinstance(size, list) for size in design.sizes):
        yield f"A training set has {sizes} rows of each class."
    else:
        yield f"A training set has {sizes} rows a class on average, in the priors' proportions."
    if len(design.classifiers) > 1:
        yield "In each replicate, all classifiers get the same training and test rows."


def _kind(spec: Spec) -> str:
    if is_table(spec):
        name = PurePath(spec["path"]).name if "path" in spec else spec["bundled"]
        return f"Rows drawn without replacement from the table {name}"
    if "model" not in spec:
        return f"Rows drawn by {spec.get('class') or spec['function']}"
    return "Gaussian classes" if spec["model"] == "gaussian" else f"The model {spec['model']}"


def _truths(design: Design, summary: pd.DataFrame) -> str:
    methods, tables = (
        " ".join(summary["method"].dropna()),
        [is_table(s) for s, _ in design.populations],
    )
    rows = [f"{design['test_size']:,} new rows of each class"] * (not all(tables))
    rows += ["a table's other rows"] * any(tables)
    parts = ["computed exactly" + " where a closed form exists" * ("test set" in methods)]
    parts = parts * ("exact" in methods) + [f"measured on {' or '.join(rows)}"] * (
        "test" in methods
    )
    drawn = " For large training sets it is drawn from its exact distribution, and is not paired."
    capacity = (
        f" The capacity is that of an exhaustive search which fits {LABELINGS} random labelings of "
        "the training rows equally well (Nedel'ko)."
    )
    sentence = f"It is {', and otherwise '.join(parts)}." * bool(parts)
    return sentence + drawn * ("repres" in methods) + capacity * ("random" in methods)


def _ways(design: Design) -> Iterator[str]:
    by_name: dict[str, list[Spec]] = {}
    for way in design.ways:
        by_name.setdefault(way.spec["name"], []).append(way.spec)
    kinds = {way.spec["name"]: way.kind for way in design.ways}
    for name, specs in by_name.items():
        settings = kinds[name].settings
        values = {k: joined(dict.fromkeys(str(s[k]) for s in specs), "or") for k in settings}
        method = kinds[name].method.format(**values) if settings else kinds[name].method
        method = method.replace(" and 1 repeats", "")
        if "outside" in values.get("select", ""):
            method += f", with the steps before the classifier fitted {values['select']} the splits"
        yield method


def _methods(design: Design, theory: pd.DataFrame) -> Iterator[str]:
    described = dict(zip(theory["cell"], theory["description"], strict=True))
    names: dict[str, tuple[str, list[Spec]]] = {}
    for cell in design.cells:
        own = names.setdefault(cell.classifier["name"], (described[cell.name], []))
        own[1].append(cell.classifier.get("params", {}))
    for name, (sentence, settings) in names.items():
        keys = dict.fromkeys(key for own in settings for key in own)
        values = {
            key: joined(dict.fromkeys(shown(own[key]) for own in settings if key in own), "or")
            for key in keys
        }
        given = settings_of(values, list(keys))
        yield f"{name}: {sentence}" + f" It has {given}." * bool(given)


def _some(count: int) -> str:
    return "one classifier" if count == 1 else f"{count} classifiers"
