"""Which classifier to recommend, and how much its figures gain from its having been chosen."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from smalln.arrays import Floats
from smalln.assessment.cross_validation import Fitted
from smalln.assessment.record import CLEAR_LEVEL, RESAMPLES, Lead
from smalln.resampling.estimate import Estimate
from smalln.resampling.measures import Loss, losses
from smalln.resampling.sample import Sample
from smalln.resampling.uncertainty import PAIRS_FACTOR, paired
from smalln.streams import stream


class Choice(NamedTuple):
    """The headline classifier.

    Attributes
    ----------
    lead : How it compares with its chief rival, if it had one to beat.
    corrections : By loss, what is added to its cross-validated one for its having been chosen.
    """

    name: str
    lead: Lead | None
    corrections: dict[str, float]


class _Rule(NamedTuple):
    """The least loss among the default and those that lead it by more than their `margins`."""

    default: int | None
    margins: Floats

    def winner(self, values: Floats) -> int:
        if self.default is None:
            return int(values.argmin())
        is_clear = values[self.default] - values > self.margins
        return int(np.where(is_clear, values, np.inf).argmin()) if is_clear.any() else self.default


def choose(
    shared: Mapping[str, Fitted], leading: Loss, signal: bool, n_rows: int, seed: int
) -> Choice:
    """The classifiers `shared` their splits, which may be of fewer than the table's `n_rows`.

    Without a `signal` a lead is most likely luck, so its level gets Bonferroni's correction.
    """
    estimates = {
        loss.name: {
            name: estimate
            for name, fitted in shared.items()
            if (estimate := loss.of(fitted.scores.held_out, fitted.sample)) is not None
        }
        for loss in losses().values()
    }
    ranked = estimates[leading.name]
    names = list(ranked)
    if len(names) == 1:
        return Choice(names[0], None, {})
    sample = shared[names[0]].sample
    n_folds = shared[names[0]].scores.n_folds
    default = next((name for name in names if shared[name].classifier.safe), None)
    level = CLEAR_LEVEL if signal else round(1 - (1 - CLEAR_LEVEL) / (len(names) - 1), 4)

    def lead_interval(name: str, rival: str) -> tuple[float, float]:
        lead = ranked[rival].less(ranked[name])
        return paired(lead, sample, n_folds).interval(lead.value, level)

    rule = _Rule(None, np.zeros(len(names)))
    if default is not None:
        margins = [np.ptp(lead_interval(name, default)) / 2 for name in names]
        rule = _Rule(names.index(default), np.array(margins))
    winner = names[rule.winner(np.array([ranked[name].value for name in names]))]

    runner_up = min((name for name in names if name != winner), key=lambda name: ranked[name].value)
    rival = runner_up if default in (None, winner) else default
    lead = Lead(
        default=default,
        rival=rival,
        rows=len(sample.y),
        values=(leading.shown(ranked[winner].value), leading.shown(ranked[rival].value)),
        interval=lead_interval(winner, rival),
        level=level,
    )
    if winner == default:
        return Choice(winner, lead, {})
    # The bootstrap takes the rows for independent. Scores that are all noise vary twice as much.
    spread = 1 if signal else np.sqrt(PAIRS_FACTOR)
    corrections = _corrections(estimates, leading.name, rule, winner, sample, spread, seed)
    # The rows that played no part in the choice have none in its luck.
    share = len(sample.y) / n_rows
    return Choice(winner, lead, {name: share * value for name, value in corrections.items()})


def _corrections(
    estimates: Mapping[str, Mapping[str, Estimate]],
    leading: str,
    rule: _Rule,
    winner: str,
    sample: Sample,
    spread: float,
    seed: int,
) -> dict[str, float]:
    """Bootstrap bias-corrected cross-validation (Tsamardinos, Greasidou and Borboudakis 2018).

    The rule chooses again on each resample of the groups, and its pick is scored on the groups that
    were left out. The default was left, so only the resamples that leave it too are counted.
    """
    names = list(estimates[leading])
    values = {}
    parts = {}
    for loss, by_name in estimates.items():
        if winner in by_name:  # a pick that lacks this loss counts as the winner
            ordered = [by_name.get(name, by_name[winner]) for name in names]
            values[loss] = np.array([estimate.value for estimate in ordered])
            parts[loss] = spread * np.array([estimate.group_parts(sample) for estimate in ordered])

    rng = stream(seed, "choice")
    n_groups = sample.n_groups
    picks: list[int] = []
    out_of_bag: dict[str, list[Floats]] = {loss: [] for loss in values}
    while len(picks) < RESAMPLES:
        drawn = np.bincount(rng.integers(n_groups, size=n_groups), minlength=n_groups)
        if drawn.all():
            continue
        picks.append(rule.winner(values[leading] + parts[leading] @ drawn))
        left_out = (drawn == 0) / np.mean(drawn == 0)
        for loss in values:
            out_of_bag[loss].append(values[loss] + parts[loss] @ left_out)

    counted = np.flatnonzero([pick != rule.default for pick in picks])
    corrections = {}
    for loss, by_resample in out_of_bag.items():
        table = np.array(by_resample)
        of_picks = table[counted, np.array(picks)[counted]].mean()
        # This stands for the winner's measured loss, and shares the resamples' noise.
        of_winner = table[:, names.index(winner)].mean()
        corrections[loss] = max(round(float(of_picks - of_winner), 12), 0)
    return corrections
