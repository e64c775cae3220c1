"""Every sentence of the text and of the methods is true of its numbers, over random tables."""

import re
from decimal import Decimal

import numpy as np
import pytest

import smalln
from smalln.assessment.display.wording import summary
from smalln.display.numbers import written
from smalln.resampling.measures import MEASURES

NUMBER = r"(-?\d+(?:\.\d+)?)"
QUICK = ["euclidean", "fisher", "quadratic", "knn"]


def random_assessment(seed):
    """Two or three classes of any balance, with no signal, a linear one or a curved one."""
    rng = np.random.default_rng(seed)
    sizes = rng.integers(8, 45, size=3 if seed % 5 == 0 else 2)
    y = np.repeat(np.arange(len(sizes)), sizes)
    X = rng.normal(size=(len(y), rng.choice([2, 6, 30])))
    X[:, 0] += rng.choice([0, 1, 3]) * y
    X[:, :2] *= 1 + rng.choice([0, 5]) * y[:, None]
    measure = ["error", "balanced_error", "auc"][seed % 3]
    target = round(rng.uniform(0.02, 0.4), 2)
    options = {"measure": measure, "target": 1 - target if measure == "auc" else target}
    options["classifiers"] = QUICK if seed % 4 == 1 else ["regularised", *QUICK]
    options["primary"] = "euclidean" if seed % 7 == 0 else None
    return smalln.assess(X, y, seed=seed, threads=1, **options), (X, y, options)


def numbers(pattern, text):
    found = re.search(pattern.replace("#", NUMBER), text)
    return found and [Decimal(each) for each in found.groups()]


def check_the_subtractions(result, truth, more_rows):
    measure = MEASURES["auc" if "AUC is about" in truth else result.measure]
    if measure.name != result.measure:
        assert result.headline.measures["sensitivity"].estimate < 0.1
    own = result.classifiers[result.recommended].measures[measure.name]
    sign = -1 if measure.of_pairs else 1
    [headline] = numbers(r"is about #%? \(95% interval", truth)
    assert written(own.estimate, measure).removesuffix("%") == str(headline)
    if found := numbers(r"fitted to, is #%?, which is #(?: points?)? too", truth):
        assert 0 < found[1] == sign * (headline - found[0])
    else:
        assert sign * (headline - numbers(r"fitted to, is #%?, which is no", truth)[0]) <= 0
    if found := numbers(r"It measured #%? in", truth):
        assert written(own.cross_validated, measure).removesuffix("%") == str(found[0])
        [correction] = numbers(r"(?:adds|takes off) #", truth) or [0]
        assert headline == found[0] + sign * correction
    else:
        assert "That was measured by" in truth
        assert own.estimate == own.cross_validated
    gains = numbers(r"About #(?: points?)? at twice the rows, # at four times", more_rows)
    if later := numbers(r"would be about #", more_rows):
        assert later[0] == headline - sign * (gains[1] if gains else 0)
    if found := numbers(r"#%?,? against #%?.*lead: #", result.reason):
        assert found[2] == abs(found[0] - found[1])


def check_the_choice(result, X, y, options):
    said = f"{result.reason} {result.methods()}"
    if result.primary:
        assert "corrected for" not in said
        return
    lead = result.lead
    paired = smalln.assess(
        X, y, seed=result.seed, level=lead.level, **options | {"primary": lead.rival}
    )
    ends = paired.classifiers[result.recommended].differences[result.measure].interval
    ends = ends if result.measure == "auc" else (-ends[1], -ends[0])
    assert lead.interval == pytest.approx(ends)
    assert ("is a clear lead" in said) == (
        lead.interval[0] > 0 and result.recommended != lead.default
    )
    assert ("with such a lead" in said) == (lead.default not in (None, result.recommended))
    assert ("Tsamardinos" in said) == (result.recommended != lead.default)
    if "with such a lead" in said:
        assert "is a clear lead" in said
    if printed := numbers(r"paired interval # to #", result.reason):
        assert (printed[0] > 0) == ("is a clear lead" in said)
    measured = [
        rule.measures[result.measure].cross_validated for rule in result.classifiers.values()
    ]
    best = max(measured) if result.measure == "auc" else min(measured)
    if "no other did better" in said or "chosen for its best" in said:
        assert lead.values[0] == best


def check_the_target(result, more_rows):
    chances = {each["rows"]: each["chance"] for each in result.target["chances"]}
    text = more_rows.replace(",", "")
    for pattern, chance in [
        (r"about # rows for one chance in four", 0.25),
        (r"about # rows \d+ of them \S+ for an even chance", 0.5),
        (r"# rows would give three chances in four", 0.75),
    ]:
        if size := numbers(pattern, text):
            assert all(each < chance for rows, each in chances.items() if rows < size[0])
    if "less than one chance in four" in text:
        assert max(chances.values()) < 0.25
    if "no size up to" in text:
        assert max(chances.values()) < 0.75
    assert ("probably reached already" in text) == (chances[result.rows] >= 0.75)
    if "may be reached already" in text:
        assert chances[result.rows] >= 0.25


@pytest.mark.usefixtures("few_splits")
@pytest.mark.parametrize("seed", range(40))
def test_the_sentences_are_true(seed):
    result, inputs = random_assessment(seed)
    truth, *_, more_rows = (answer for _, answer in summary(result))
    check_the_subtractions(result, truth, more_rows)
    check_the_choice(result, *inputs)
    check_the_target(result, more_rows)
    n_folds = min(10, *result.classes.values())
    assert f"{n_folds}-fold cross-validation" in truth
    assert f"stratified {n_folds}-fold cross-validation" in result.methods()
    aucs = [rule.measures["auc"].estimate for rule in result.classifiers.values()]
    if result.measure == "auc" or not result.primary:
        assert ("AUC under one half" in " ".join(str(result).split())) == (min(aucs) < 0.5)


def test_matched_pairs_get_the_auc_between_subjects_too():
    rng, y = np.random.default_rng(0), np.arange(60) % 2
    subjects = np.arange(60) // 2
    X = 2 * rng.normal(size=(30, 1))[subjects] + y[:, None] + 0.1 * rng.normal(size=(60, 1))
    result = smalln.assess(X, y, groups=subjects, classifiers="euclidean", measure="auc")
    wins = X[y == 1] > X[y == 0].T
    assert result.auc_between_groups == pytest.approx(
        wins[~np.eye(30, dtype=bool)].mean(), abs=0.05
    )
    auc = result.headline.measures["auc"]
    assert result.auc_between_groups == auc.estimate < auc.cross_validated - 0.05
    assert f"AUC is about {auc.estimate:.2f}" in summary(result)[0][1]
    assert f"mean over the folds is {auc.cross_validated:.2f}" in summary(result)[0][1]
    assert "corrected" not in result.to_text(details=True)
