"""The time of follow-up in a survival study, which is a part of the outcome and no predictor."""

import re

import numpy as np

from smalln.arrays import Flags
from smalln.tables.labels.class_names import words_of
from smalln.tables.labels.guess import LABEL_NAMES
from smalln.tables.screening.draft import Draft

_UNIT = r"(times?|days?|weeks?|months?|mos?|years?|yrs?|duration|length|period)"
_ENDPOINT = r"(os|pfs|dfs|rfs|efs|dss|dmfs|pfi|dfi|fu|fup|surv|event|death|relapse|recurrence)"
_SURVIVAL = r"((overall|(progression|disease|relapse|recurrence|event)free)?survival|followup)"
# These are matched to a name's words, joined without their spaces.
_FOLLOW_UP = re.compile(
    rf"({_ENDPOINT}|{_SURVIVAL})(in)?{_UNIT}+|{_UNIT}(of)?({_ENDPOINT}|{_SURVIVAL})|{_SURVIVAL}"
    rf"|({_UNIT}|t)(to|until)(last)?({_ENDPOINT}|{_SURVIVAL}|progression|contact)"
    r"|os|pfs|dfs|rfs|tte|ttp|stime|lenfol"
)
_ANY_TIME = re.compile(rf"time(in)?{_UNIT}?|n?(days|weeks|months)")
_EVENT = re.compile(
    rf"{_ENDPOINT}|status|fustat|fstat|cens(or(ed|ing)?)?|dead|died|deceased|alive|living|vital"
    r"|surviv\w+|mortality|progress\w+|relapsed|recurred"
)


def follow_up_times(draft: Draft) -> Flags:
    """Flags for the `sources`. A plain name such as time counts only beside an event's label."""
    label_words = words_of(draft.label)
    class_words = [word for name in set(draft.classes) for word in words_of(name)]
    is_event = any(map(_EVENT.fullmatch, label_words + class_words))
    is_follow_up = np.zeros(len(draft.sources), dtype=bool)
    if not is_event and not LABEL_NAMES.intersection(label_words):
        return is_follow_up
    for column, place in enumerate(draft.sources):
        name = "".join(words_of(draft.sheet.names[place]))
        if _FOLLOW_UP.fullmatch(name) or (is_event and _ANY_TIME.fullmatch(name)):
            times = draft.values[~np.isnan(draft.values[:, column]), column]
            is_amount = not draft.is_text[column] and len(np.unique(times)) > 5
            is_follow_up[column] = is_amount and times.min() >= 0
    return is_follow_up
