"""A plan in words. Everything here reads its record, so all displays agree."""

import shlex
from collections.abc import Iterator
from typing import Any

from smalln.display.sentences import joined
from smalln.display.tables import Tabulation
from smalln.planning.development import USUAL_RANGE
from smalln.planning.validation import LABELS

Record = dict[str, Any]

TITLES = {
    "develop": "The sample size to develop a prediction model",
    "validate": "The sample size to validate a prediction model",
    "signature": "The sample size to select features and classify",
    "classifiers": "The sample size that each classifier needs",
}
_RILEY = {
    "shrinkage": "a shrinkage of at most {loss:g}%",
    "optimism": "an optimism of at most 0.05 in Nagelkerke's R²",
    "mean_risk": "the mean risk to within 0.05",
}
_STRENGTHS = {
    "r2": "a Cox–Snell R² of {:g}",
    "nagelkerke": "a Nagelkerke R² of {:g}",
    "error": "an error of {:g}",
    "distance": "a Mahalanobis distance of {:g}",
}


def answers(plan: Record) -> list[tuple[str, str]]:
    """Questions and their answers."""
    rows = f"{plan['rows']:,} rows"
    first = f"Are {rows} enough?" if plan["assumptions"]["rows"] else "How many rows?"
    parts = [
        (first, " ".join(_how_many(plan))),
        (f"What will {rows} buy?", bought(plan)),
        ("Why do the sizes differ?", " ".join(_why(plan))),
        ("What if the AUC is 0.05 lower?", lower(plan)),
        ("What is assumed?", " ".join(assumed(plan))),
    ]
    return [(question, answer) for question, answer in parts if answer]


def with_events(plan: Record, name: str) -> str:
    size = plan["sizes"][name]
    return f"{size['rows']:,} rows ({size['events']:,} events)"


def aim_of(plan: Record) -> str:
    if plan["purpose"] == "classifiers":
        return f"a mean error of {plan['details']['target_error']:.3f}"
    return str(plan["sizes"][plan["binding"]]["aim"])


def _how_many(plan: Record) -> Iterator[str]:
    binding = plan["binding"]
    if binding is None:
        yield "No. No size within the limits meets the aims; the table says why."
        return
    size = plan["sizes"][binding]
    if plan["assumptions"]["rows"]:
        yield "Yes." if plan["rows"] >= size["rows"] else "No."
    if plan["purpose"] == "classifiers":
        yield f"The {size['aim']} classifier needs the fewest for {aim_of(plan)}:"
        yield f"{with_events(plan, binding)}."
    else:
        yield f"You need {with_events(plan, binding)}."
        yield f"The criterion that binds is {size['aim']}." if len(plan["sizes"]) > 1 else ""
    if size["std_error"]:
        yield f"That size is simulated, with a standard error of {_rows(size['std_error'])}."


def _rows(value: float) -> str:
    return f"{max(value, 1):,.0f} row{'s' if value >= 1.5 else ''}"


def _range(point: Record, name: str, digits: int = 3) -> str:
    low = point[f"{name}_low"]
    high = point[f"{name}_high"]
    return f"{point[name]:.{digits}f} ({low:.{digits}f} to {high:.{digits}f})"


def bought(plan: Record) -> str:
    if not plan["at"]:
        return ""
    at = plan["at"][0]
    best = plan["best"]
    ranges = "The ranges hold 80% of studies of that size."
    if plan["purpose"] == "validate":
        widths = [f"{at[f'{n}_width']:.3f} for the {LABELS[n]}" for n in plan["criteria"]]
        return f"The 95% intervals will have widths of {joined(widths)}."
    if plan["purpose"] == "classifiers":
        errors = [
            f"{p['error']:.3f} for {plan['sizes'][p['classifier']]['aim']}" for p in plan["at"]
        ]
        return f"The mean error will be {joined(errors)}. The best possible is {best['error']:.3f}."
    if plan["purpose"] == "signature":
        return (
            f"The mean error will be {_range(at, 'error')}, where the best possible is "
            f"{best['error']:.3f}. {ranges} It is best to keep about {at['kept']:,.0f} features, "
            f"of which {at['found']:,.1f} will be informative on average."
        )
    return (
        f"The model will have a mean AUC of {_range(at, 'auc')}, where the best possible is "
        f"{best['auc']:.3f}, and a median calibration slope of "
        f"{_range(at, 'calibration_slope', 2)}. {ranges} Of {at['replicates']:,} simulated "
        f"samples, {round(at['separated'] * at['replicates']) or 'none'} had separated classes."
    )


def riley_parts(plan: Record) -> str:
    loss = round(100 * (1 - (plan["assumptions"]["slope"] or 0.9)), 6)
    sizes = plan["details"]["riley"].items()
    return joined([f"{rows:,} rows for {_RILEY[name].format(loss=loss)}" for name, rows in sizes])


def _why(plan: Record) -> Iterator[str]:
    sizes = plan["criteria"]
    details = plan["details"]
    if plan["purpose"] == "signature":
        yield (
            "The formula is an approximation, for a rule that gives every chosen feature the same "
            "weight. The simulation estimates the weights and the threshold too."
        )
        if "formula" in sizes and sizes["dobbin_simon"] != sizes["formula"]:
            yield (
                "Dobbin and Simon's algorithm is more cautious: it guards against fewer "
                "informative features, and gives a smaller class as many rows as equal classes "
                "would need. The plan takes your assumptions as they are, so it follows smalln's "
                "formula and the simulation."
            )
        if details["dobbin_simon_any_number"] is not None:
            yield (
                "If the number of informative features may be anything up to 20, Dobbin and Simon "
                f"ask for {details['dobbin_simon_any_number']:,} rows."
            )
    if plan["purpose"] != "develop":
        return
    yield f"Riley's formulas ask for {riley_parts(plan)}."
    if "slope" not in sizes:
        return
    [there] = [point for point in plan["curve"] if point["rows"] == sizes["riley"]]
    slope = there["calibration_slope"]
    yield f"At {sizes['riley']:,} rows, the simulated median slope is {slope:.2f}."
    if plan["assumptions"]["penalty"] == "ridge":
        yield "The formula is for a fit without a penalty, and a ridge penalty shrinks by itself."
    elif (sizes["slope"] or 0) > 1.1 * details["riley"]["shrinkage"]:
        yield "The formula for shrinkage holds for weak effects, and falls short for strong ones."
    if "slope_range" in sizes:
        yield "A median is missed by half of all studies, whereas a range also bounds their spread."


def lower(plan: Record) -> str:
    found = plan["lower_auc"]
    if not found:
        return "No size within the limits would then meet the aims."
    if found["rows"] is None:
        return f"With an AUC of {found['auc']:.3g}, no size within the limits meets the aims."
    alone = ", by Riley's formula alone" if len(found["criteria"]) < len(plan["criteria"]) else ""
    return f"With an AUC of {found['auc']:.3g}, {found['rows']:,} rows would be needed{alone}."


def assumed(plan: Record) -> Iterator[str]:
    own = plan["assumptions"]
    purpose = plan["purpose"]
    details = plan["details"]
    auc = f"an AUC of {plan['best']['auc']:.3g}"
    given = [text.format(own[name]) + ", and so " for name, text in _STRENGTHS.items() if own[name]]
    model = "model to be validated" if purpose == "validate" else "best possible model"
    share = f"{100 * own['prevalence']:g}%"
    yield f"The prevalence is {share}, and the {model} has {''.join(given)}{auc}."
    count = f"{own['predictors']:,}"
    noise = own["noise"]
    if purpose == "validate":
        yield (
            f"The {'' if plan['warnings'] else 'model is well calibrated, and the '}logits of its "
            "risks are normal, with mean "
            f"{details['logit_mean']:.2f} and standard deviation {details['logit_sd']:.2f}."
        )
        rates = [
            f"its {n} is {details[n]:.2f}" for n in ("sensitivity", "specificity") if n in details
        ]
        yield from ([f"At the threshold, {joined(rates or [''])}."] if rates else [])
    elif purpose == "signature":
        yield (
            f"Of {count} independent normal features, {own['informative']:,} differ between the "
            f"classes, each with a standardised difference of {details['effect']:.3g}. The error "
            "is the mean of the two classes' errors."
        )
    elif purpose == "develop" and "slope" not in plan["criteria"]:
        yield f"The model has {count} parameters, and a Cox–Snell R² of {details['r2']:.3f}."
    else:
        kinds = (
            [f"{own['binary']:,} binary (with a share of {own['binary_share']:g})"]
            if own["binary"]
            else []
        )
        kinds += (
            [f"{own['predictors'] - own['binary']:,} normal"]
            if own["binary"] < own["predictors"]
            else []
        )
        tie = f"correlated by {own['correlation']:g}" if own["correlation"] else "independent"
        rest = f"; {noise:,} of them are pure noise, and the others" if noise else ", which"
        yield f"There are {joined(kinds)} predictors{rest} are {tie} and matter equally."
        if purpose == "classifiers":
            yield "The two classes are Gaussian with one covariance, which suits linear rules."
        else:
            fit = "with a ridge penalty" if own["penalty"] == "ridge" else "by maximum likelihood"
            yield f"The true risk is logistic in them, and all are fitted {fit}."


def tables(plan: Record) -> list[Tabulation]:
    return [criteria_table(plan), *([curve_table(plan)] if plan["curve"] else [])]


def criteria_table(plan: Record) -> Tabulation:
    weaker = (plan["lower_auc"] or {}).get("criteria", {})
    first = "classifier" if plan["purpose"] == "classifiers" else "criterion"
    cells = [[first, "rows", "events", "found by", "lower AUC"]]
    notes = []
    for name, size in plan["sizes"].items():
        counts = [_count(size["rows"]), _count(size["events"])]
        counts[0] += f" ± {max(size['std_error'], 1):,.0f}" if size["std_error"] else ""
        how = "simulation" if size["simulated"] else "formula"
        cells.append([size["aim"], *counts, how, _count(weaker.get(name))])
        notes += (
            [(f"For {size['aim']}, {size['why']}." if not size["rows"] else "")]
            if size["why"]
            else []
        )
        if size["why"] and size["rows"]:
            notes.append(f"{size['rows']:,} is {size['why']}.")
    note = "± gives one Monte Carlo standard error. " if "±" in str(cells) else ""
    note += "The last column has the rows for an AUC that is 0.05 lower."
    return Tabulation("The sizes", cells, " ".join(filter(None, [note, *notes])), 1)


def curve_table(plan: Record) -> Tabulation:
    points = plan["curve"]
    names = list(dict.fromkeys(name for point in points for name in point))
    names = [n for n in names if not n.endswith(("_low", "_high")) and n != "replicates"]
    names = [name for name in names if name != "std_error"]
    cells = [[name.replace("_", " ").replace("auc", "AUC").replace("oe", "O/E") for name in names]]
    cells += [[_cell(point, name) for name in names] for point in points]
    note = "The ranges hold 80% of studies." if "(" in str(cells) else ""
    if "slope_in_range" in names:
        low, high = plan["assumptions"]["slope_range"] or USUAL_RANGE
        note += (
            f" Slope in range is the share of studies whose calibration slope lies from {low:g} to "
            f"{high:g}. Separated is the share in which the predictors split the classes perfectly."
        )
    return Tabulation("The learning curve", cells, note, 0)


def _cell(point: Record, name: str) -> str:
    if f"{name}_low" in point:
        return _range(point, name, 2 if "slope" in name else 3)
    value = point[name]
    if name in ("slope_in_range", "separated"):
        return f"{value:.0%}"
    return f"{value:,.3f}".removesuffix(".000") if name != "classifier" else str(value)


def _count(value: int | None) -> str:
    return "–" if value is None else f"{value:,}"


def command(plan: Record) -> str:
    words = ["smalln", "plan"]
    for name, value in plan["given"].items():
        if name == "simulate":
            if not value:
                words.append("--no-simulate")
        else:
            text = ",".join(map(str, value)) if isinstance(value, list) else str(value)
            flag = "--" + name.replace("_", "-")
            words += [f"{flag}={text}"] if text.startswith("-") else [flag, text]
    return shlex.join(words)
