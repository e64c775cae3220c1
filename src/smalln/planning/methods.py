"""A plan as a paragraph for a protocol or a grant, with its references."""

from collections.abc import Iterator

from smalln.display.sentences import joined
from smalln.migrations import predates_version_0_4
from smalln.planning.wording import Record, aim_of, assumed, bought, lower, riley_parts, with_events

_REFERENCES = {
    "Riley and others 2019": "Riley RD, Snell KIE, Ensor J, et al. (2019). Minimum sample size for "
    "developing a multivariable prediction model: part II, binary and time-to-event outcomes. "
    "Statistics in Medicine 38, 1276–1296.",
    "Pavlou and others 2024": "Pavlou M, Ambler G, Qu C, et al. (2024). An evaluation of sample "
    "size requirements for developing risk prediction models with binary outcomes. BMC Medical "
    "Research Methodology 24, 146.",
    "Schall 1991": "Schall R (1991). Estimation in generalized linear models with random effects. "
    "Biometrika 78, 719–727.",
    "Riley and others 2021": "Riley RD, Debray TPA, Collins GS, et al. (2021). Minimum sample size "
    "for external validation of a clinical prediction model with a binary outcome. Statistics in "
    "Medicine 40, 4230–4251.",
    "Whittle and others 2025": "Whittle R, Ensor J, Archer L, et al. (2025). Extended sample size "
    "calculations for evaluation of prediction models using a threshold for classification. BMC "
    "Medical Research Methodology 25, 170.",
    "Dobbin and Simon 2007": "Dobbin KK, Simon RM (2007). Sample size planning for developing "
    "classifiers using high-dimensional DNA microarray data. Biostatistics 8, 101–117.",
    "Raudys 2001": "Raudys Š (2001). Statistical and Neural Classifiers: An Integrated Approach to "
    "Design. Springer, chapter 3.",
}


def methods(plan: Record) -> tuple[str, list[str]]:
    opening = (
        f"We planned the sample size with smalln {plan['version']}, on these assumptions. "
        + " ".join(assumed(plan))
    )
    rows = f"{plan['rows']:,} rows ({plan['events']:,} events)"
    decided = f"We therefore plan for {rows}."
    if plan["assumptions"]["rows"]:
        enough = plan["needed"] is not None and plan["rows"] >= plan["needed"]
        decided = f"We have {rows}, which {'meet' if enough else 'fall short of'} these aims."
    weaker = lower(plan) if plan["lower_auc"] else ""
    paragraph = " ".join(filter(None, [opening, *_found(plan), decided, bought(plan), weaker]))
    return paragraph, [text for name, text in _REFERENCES.items() if name in paragraph]


def _found(plan: Record) -> Iterator[str]:
    def needs(names: list[str], aim: str = "") -> str:
        return joined([_need(plan, name, aim) for name in names])

    simulated = [name for name, size in plan["sizes"].items() if size["simulated"]]
    formulas = [name for name in plan["sizes"] if name not in simulated]
    seed = f"seed {plan['assumptions']['seed']}"
    if plan["purpose"] == "validate":
        rates = [name for name in formulas if name in ("sensitivity", "specificity")]
        rileys = [name for name in formulas if name not in rates]
        yield f"The formulas of Riley and others 2021 give {needs(rileys)}."
        if rates:
            yield f"Those of Whittle and others 2025 give {needs(rates)}."
    elif plan["purpose"] == "develop":
        yield f"The criteria of Riley and others 2019 ask for {riley_parts(plan)}."
        if simulated:
            yield (
                "Because the first can fall short for a strong model (Pavlou and others 2024), we "
                f"also simulated its development ({seed}), which gave {needs(simulated)}."
            )
        if simulated and plan["assumptions"]["penalty"] == "ridge":
            yield "The penalty was estimated in each sample, by the iteration of Schall 1991."
    elif plan["purpose"] == "signature":
        yield from _describe_signature_formulas(plan)
        yield (
            f"Simulating ({seed}) a diagonal discriminant "
            "on the features with the largest t statistics, as many as are best on average, gave "
            f"{needs(simulated, 'the same aim')}."
        )
    else:
        yield f"The aim is {aim_of(plan)}."
        if formulas:
            yield f"The formulas in Raudys 2001 give {needs(formulas, 'the {} classifier')}."
        if simulated:
            yield f"Simulation ({seed}) gave {needs(simulated, 'the {} classifier')}."


def _describe_signature_formulas(plan: Record) -> Iterator[str]:
    count = plan["assumptions"]["informative"]
    size = "no size within the limits"
    if plan["criteria"]["dobbin_simon"] is not None:
        size = with_events(plan, "dobbin_simon")
    worst_case = f", in the worst case of 1 to {count:,} informative features" if count > 1 else ""
    if predates_version_0_4(plan["version"]):
        worst_case = ", if applied to only the given number of informative features"
    yield (
        f"For {plan['sizes']['simulation']['aim']}, the algorithm of Dobbin and Simon 2007 gives "
        f"{size}{worst_case}."
    )
    if "formula" not in plan["sizes"]:
        return
    changes = [f"takes exactly {count:,} features to be informative"] if count > 1 else []
    if plan["assumptions"]["prevalence"] != 0.5:
        changes.append("allows for what the larger class adds to the t-test's power")
    if changes:
        yield (
            f"smalln's form of their formula, which {joined(changes)}, gives "
            f"{with_events(plan, 'formula')}."
        )


def _need(plan: Record, name: str, aim: str) -> str:
    size = plan["sizes"][name]
    what = (aim or "{}").format(size["aim"])
    if size["rows"] is None:
        return f"no size for {what}"
    noise = (
        f" (Monte Carlo standard error {max(size['std_error'], 1):,.0f})"
        if size["std_error"]
        else ""
    )
    return f"{size['rows']:,} rows{noise}{' or fewer' if size['why'] else ''} for {what}"
