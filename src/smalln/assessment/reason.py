"""Why a classifier is recommended, in the words that are stored with the answers."""

from collections.abc import Mapping

from smalln.assessment.model_choice import Choice
from smalln.assessment.record import RuleAssessment
from smalln.display.numbers import apart, finely, percent, signed_span
from smalln.display.sentences import joined
from smalln.resampling.measures import Loss


def reason(
    choice: Choice, labels: Mapping[str, str], measure: Loss, signal: bool, n_rows: int
) -> str:
    lead = choice.lead
    if lead is None:
        return "It is the only one that could be ranked."
    own_value, rival_value = lead.values
    winner = finely(own_value, measure)
    other = finely(rival_value, measure)
    rival = f"the {labels[lead.rival]} classifier"
    gap = apart(winner, other, measure)
    paired = f"{percent(lead.level)} paired interval"
    sentences = []
    if lead.rows < n_rows:
        sentences.append(f"The classifiers were compared on a random {lead.rows:,} of the rows.")

    if choice.name != lead.default:
        low, high = lead.interval
        if lead.default is not None:
            rival += ", the default"
        sentences.append(
            f"Its cross-validated {measure.label} was {winner}, against {other} for {rival}. "
            f"That is {'a clear lead' if low > 0 else 'no clear lead'}: {gap} ({paired} "
            f"{signed_span(low, high, measure)})."
        )
        if not signal and not measure.balanced:
            sentences.append("Without a signal, a lead may come from naming the likeliest class.")
    elif measure.shown(own_value) <= measure.shown(rival_value):
        sentences.append("It is a safe default with few rows, and no other did better here.")
    else:
        low, high = lead.interval
        sentences.append(
            f"It is a safe default with few rows. The best {measure.label} was that of {rival}, "
            f"{other} against {winner}. That is no clear lead: {gap} ({paired} "
            f"{signed_span(-high, -low, measure)})."
        )
    return " ".join(sentences)


def compared(rules: Mapping[str, RuleAssessment], measure: Loss) -> str:
    """For a prespecified classifier: those whose paired intervals lie wholly on the better side."""
    opening = "It was prespecified, so its figures need no correction for a choice."
    gaps = {
        rule.label: rule.differences[measure.name].interval
        for rule in rules.values()
        if rule.differences and measure.name in rule.differences
    }
    ahead = [
        name
        for name, (low, high) in gaps.items()
        if (low > 0 if measure.is_higher_better else high < 0)
    ]
    if not gaps:
        return opening
    if not ahead:
        return f"{opening} No other classifier is clearly better."
    several = len(ahead) > 1
    return (
        f"{opening} By the paired interval{'s' if several else ''}, the {joined(ahead)} "
        f"classifier{'s are' if several else ' is'} better"
        + (f", though with {len(gaps)} comparisons that may be luck" if len(gaps) > 1 else "")
        + "."
    )
