"""A linear classifier's equation, as a table from which its predictions can be recomputed."""

from math import ceil, log10

from smalln.assessment.record import Fit, Record, Term
from smalln.display.tables import Tabulation

_MAX_TERMS = 30
_MIN_DIGITS = 5
_PENALTY_TERMS = {
    "l1": "the sum of the absolute coefficients",
    "l2": "half the sum of the squared coefficients",
}


def tabulate_equation(result: Record, fitted: Fit) -> Tabulation:
    """Return the table of the intercepts and terms of `fitted`, with a note on how to apply it."""
    intercepts = fitted.intercepts or {}
    terms = fitted.terms or []
    if len(terms) > _MAX_TERMS:
        terms = sorted(terms, key=lambda term: -(term.deviation or 0) * _get_magnitude(term))
    style = f"z.{_count_digits(terms)}g"
    cells = [["feature", *(["coefficient"] if len(intercepts) == 1 else intercepts), "mean"]]
    cells.append(["intercept", *(format(value, style) for value in intercepts.values()), ""])
    for term in terms[:_MAX_TERMS]:
        mean = "" if term.mean is None else format(term.mean, style)
        cells.append([term.feature, *(format(c, style) for c in term.coefficients.values()), mean])
    note = "A row's score is the intercept plus each coefficient times its value."
    if len(intercepts) > 1:
        note += " Each class has a score."
    elif threshold := fitted.threshold:
        odds = "the log odds of" if threshold.probability is not None else "larger for"
        note += f" It is {odds} {result.positive!r}."
        note += f" A row whose score is over {threshold.score:z.4g} is put in that class."
    note += _explain_values(result, terms[:_MAX_TERMS])
    if fitted.penalty is not None:
        note += f" In this fit, {describe_penalty(fitted)}."
    note += " The coefficients predict; they are no causal effects."
    if len(terms) > _MAX_TERMS:
        note += f" These are the strongest {_MAX_TERMS} of {len(terms):,}; the JSON has all."
    title = f"The {result.headline.label} classifier, fitted on all the rows"
    return Tabulation(title, cells, note)


def describe_penalty(fitted: Fit) -> str:
    """Return a clause with the penalty of `fitted` and the objective that gives it a scale."""
    penalty_term = _PENALTY_TERMS[str(fitted.penalty_norm)]
    return (
        f"the penalty on the standardised features was {fitted.penalty:.3g}, which multiplies "
        f"{penalty_term} and is subtracted from the total log-likelihood"
    )


def _explain_values(result: Record, terms: list[Term]) -> str:
    """Return the sentences on transformed, zero and missing values of the `terms`."""
    if result.transform is None:
        note = " A missing value gets the mean."
    else:
        note = (
            " The values and the means are those after the transform, whose logarithms are "
            "natural. A missing value's term gets that mean."
        )
    for term in terms:
        if term.zero_replacement is not None:
            note += f" In {term.feature}, 0 is replaced by {term.zero_replacement:g}."
    if any(term.mean is None for term in terms):
        note += " A mean of under 5 values is not given."
    return note


def _get_magnitude(term: Term) -> float:
    return max(map(abs, term.coefficients.values()))


def _count_digits(terms: list[Term]) -> int:
    """Return the significant digits that keep a typical score's rounding error under 0.001.

    A feature such as a calendar year has a large term, which the intercept nearly cancels.
    """
    total = sum(_get_magnitude(term) * abs(term.mean or 0) for term in terms)
    return min(max(ceil(log10(max(total, 1))) + 4, _MIN_DIGITS), 17)
