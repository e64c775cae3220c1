"""What an experiment found, in sentences. A winner is named only where its lead is clear."""

from collections.abc import Iterator, Mapping

import pandas as pd

from smalln.display.sentences import joined
from smalln.experiments.design import Design
from smalln.experiments.labels import labelled, measure_labels, settings_of, shown

_MOST_NAMED = 8


def findings(design: Design, results: Mapping[str, pd.DataFrame]) -> list[str]:
    """The first answers the aim, which is that of the estimates if there are any."""
    winners = results["winners"]
    of_estimates = _of_estimates(design, results["estimates"], winners)
    of_classifiers = _of_classifiers(design, results["summary"], winners)
    return [*of_estimates, *_of_optima(design, results["optima"]), *of_classifiers]


def _of_estimates(design: Design, estimates: pd.DataFrame, winners: pd.DataFrame) -> Iterator[str]:
    table = labelled(estimates, design).dropna(subset="rmse")
    for name, own in table.groupby("measure", sort=False):
        label = measure_labels(design)[str(name)]
        contests = winners[(winners["compared"] == "estimate") & (winners["measure"] == name)]
        means = own.groupby("estimate_label")[["rmse", "bias"]].mean().sort_values("rmse")
        figures = [
            f"{row.rmse:.3f} ({row.bias:+z.3f}) for {row.Index}" for row in means.itertuples()
        ]
        quantity = f"root mean squared error (RMSE) in estimating the true {label}"
        opening = f"For the {quantity}, the mean over the settings"
        if len(contests):
            opening = f"{_verdict(contests, f'the least {quantity}', 'estimate')} The mean RMSE"
        yield f"{opening}, with the bias in brackets, is {joined(figures)}."


def _of_classifiers(design: Design, summary: pd.DataFrame, winners: pd.DataFrame) -> Iterator[str]:
    table = labelled(summary, design).dropna(subset="mean")
    for name, own in table.groupby("measure", sort=False):
        label = measure_labels(design)[str(name)]
        contests = winners[(winners["compared"] == "classifier") & (winners["measure"] == name)]
        if len(contests):
            yield _verdict(contests, f"the best mean {label}", "classifier")
            continue
        parts = own.groupby("classifier_label", sort=False)["mean"]
        spans = [f"{_span(means)} for {classifier}" for classifier, means in parts]
        is_listed = 1 < len(spans) <= _MOST_NAMED
        yield f"The mean true {label} is {joined(spans) if is_listed else _span(own['mean'])}."


def _of_optima(design: Design, optima: pd.DataFrame) -> Iterator[str]:
    axis = design["optimum"]
    others = [name for name in design.axes if name in optima and name != "n_per_class"]
    for name, own in optima.groupby("measure", sort=False):
        label = measure_labels(design)[str(name)]
        lines: dict[str, list[str]] = {}
        for row in own.to_dict("records"):
            lines.setdefault(settings_of(row, others), []).append(shown(row["best"]))
        opening = "The"
        if "n_per_class" in own:
            opening = f"With {joined(map(shown, own['n_per_class'].unique()))} rows per class, the"
        bests = [joined(values) + f" for {words}" * bool(words) for words, values in lines.items()]
        yield (
            f"{opening} value of {axis} that gives the best mean {label} is "
            f"{'; '.join(bests[:_MOST_NAMED])}. A table gives the values that are not clearly "
            "worse."
        )


def _verdict(contests: pd.DataFrame, quality: str, noun: str) -> str:
    total = len(contests)
    wins = contests.loc[contests["clear"].astype(bool), "best"].value_counts()
    if wins.empty:
        return f"No {noun} has {quality} by more than the Monte Carlo error."
    if wins.iloc[0] == total:
        return f"The {noun} with {quality} is {wins.index[0]}{', in every setting' * (total > 1)}."
    counts = joined([f"{name} in {count}" for name, count in wins.items()])
    text = f"Of {total} settings, the {noun} with {quality} is {counts}."
    if wins.sum() < total:
        text += f" In the other {total - wins.sum()}, no lead is beyond the Monte Carlo error."
    return text


def _span(means: pd.Series[float]) -> str:
    low, high = f"{means.min():z.3f}", f"{means.max():z.3f}"
    return low if low == high else f"from {low} to {high}"
