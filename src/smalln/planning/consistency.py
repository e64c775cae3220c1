"""Whether the inputs of a validation's plan can all be true of one model."""

from math import log

from scipy.special import logit

from smalln.errors import PlanError
from smalln.planning.request import Request
from smalln.planning.risks import NODES, WEIGHTS, Risks, logistic_risks

# Published summaries of skewed risks are rough, so a moderate gap gets only a warning.
_ODDS_GAPS = (log(1.25), log(4))
_AUC_GAPS = (0.05, 0.15)


def checked_together(request: Request) -> list[str]:
    """The warnings. Inputs that contradict each other are refused."""
    if request.purpose != "validate":
        return []
    auc = logistic_risks(request).auc
    if request.sensitivity and request.specificity:
        least = request.sensitivity * request.specificity
        most = 1 - (1 - request.sensitivity) * (1 - request.specificity)
        if not least <= auc <= most:
            raise PlanError(
                f"That `sensitivity` and `specificity` contradict an AUC of {auc:.3g}: they allow "
                f"only one from {least:.3g} to {most:.3g}."
            )
    if request.logit_mean is None or request.logit_sd is None:
        return []
    risks = Risks(request.logit_mean, request.logit_sd, NODES, WEIGHTS)
    prevalence = float(risks.weights @ risks.values)
    odds_gap = abs(logit(prevalence) - logit(request.prevalence))
    auc_gap = abs(risks.auc - auc)
    found = (
        f"Well calibrated risks with that `logit_mean` and `logit_sd` have a prevalence of "
        f"{prevalence:.2g} and an AUC of {risks.auc:.2f}, but you gave a `prevalence` of "
        f"{request.prevalence:g} and an AUC of {auc:.2f}."
    )
    if odds_gap > _ODDS_GAPS[1] or auc_gap > _AUC_GAPS[1]:
        raise PlanError(f"The inputs contradict each other. {found} Mend them, or omit the logits.")
    if odds_gap > _ODDS_GAPS[0] or auc_gap > _AUC_GAPS[0]:
        return [f"{found} The size for the slope rests on the logits, so it is doubtful."]
    return []
