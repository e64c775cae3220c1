"""What the names of classes mean: which spell one class, and which class is the event."""

import re
from collections.abc import Collection, Mapping

from smalln.tables.column_map import Key

_NO = {"no", "n", "false", "f", "negative", "neg", "-", "absent", "0"}
_YES = {"yes", "y", "true", "t", "positive", "pos", "+", "present", "1"}
_REFERENCES = {
    *("no", "false", "negative", "neg", "absent", "none", "normal", "control", "ctrl", "ctl"),
    *("healthy", "hc", "benign", "alive", "living", "survived", "survivor", "censored", "well"),
    *("unaffected", "wt", "wildtype", "sham", "placebo", "untreated", "reference", "clear"),
}
_EVENTS = {
    *("yes", "true", "positive", "pos", "present", "case", "disease", "diseased", "ill", "sick"),
    *("tumour", "cancer", "malignant", "abnormal", "dead", "died", "death", "deceased", "event"),
    *("affected", "relapse", "recurrence", "infected", "patient"),
}
_OTHER_WORDS = {"male", "female", "responder", "nonresponder"}  # that are often cut short
_VARIANTS = {"tumor": "tumour", "ctrl": "control", "ctl": "control", "cntrl": "control"}
_LETTER_PAIRS = [("n", "y"), ("f", "t"), ("b", "m"), ("n", "t"), ("n", "p"), ("-", "+")]
_FILLERS = {"tissue", "sample", "donor", "subject", "volunteer", "group", "adjacent"}
_NEGATIONS = ("not", "non", "no", "without")


def words_of(name: str) -> list[str]:
    """In lower case. A word also ends where a capital or a digit follows a small letter."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", name)
    return re.findall(r"[^\W_]+", parted.casefold())


def one_spelling(keys: Collection[Key]) -> dict[Key, str]:
    """For each class, a text that it shares with the classes that are other spellings of it."""
    plain = {key: _plain(key) for key in keys}
    forms = set(plain.values())
    # Beside positive and negative, a 0 alone is more likely a third, neutral class.
    if forms <= _NO | _YES and forms & _NO and forms & _YES and ("0" in forms) <= ("1" in forms):
        return {key: "yes" if form in _YES else "no" for key, form in plain.items()}
    whole_words = forms & (_REFERENCES | _EVENTS | _OTHER_WORDS)
    meant = {}
    for key, form in plain.items():
        longer = [other for other in forms if other != form and other.startswith(form)]
        is_cut_short = len(longer) == 1 and longer[0] in whole_words
        meant[key] = longer[0] if is_cut_short else form
    return meant


def _plain(key: Key) -> str:
    """Without what joins or ends words, and in the singular. A sign at the end stays: ER-."""
    if not isinstance(key, str):
        return repr(key).removesuffix(".0")
    form = re.sub(r"(?<=[^\W\d_])([_-](?=[^\W\d_])|\.$)", "", key)
    singular = _VARIANTS.get(form.removesuffix("s"), form.removesuffix("s"))
    if len(singular) > 3 and singular in _REFERENCES | _EVENTS | _OTHER_WORDS:
        return singular
    return _VARIANTS.get(form, form)


def event_class(names: Collection[str]) -> str | None:
    """Of two classes, the one that a test is meant to find, if their names tell."""
    if len(names) != 2:
        return None
    first, second = names
    leaning = _leaning(first, second) - _leaning(second, first)
    if leaning == 0:
        return None
    return first if leaning > 0 else second


def _leaning(name: str, other: str) -> int:
    """1 for the name of an event, -1 for that of a reference class, and 0 for neither."""
    pair = (name.casefold(), other.casefold())
    if pair in _LETTER_PAIRS or _numbers(pair) in [(0, 1), (-1, 1)]:
        return -1
    words = _telling_words(name)
    other_words = _telling_words(other)
    if any("".join(words) == negation + "".join(other_words) for negation in _NEGATIONS):
        return 1 if set(other_words) <= _REFERENCES else -1
    if words[:1] and words[0] in _NEGATIONS and len(words) > 1:
        return 1 if set(words[1:]) <= _REFERENCES else -1
    distinctive = set(words) - set(other_words)
    if "".join(words) in _REFERENCES or (distinctive and distinctive <= _REFERENCES):
        return -1
    return int(bool(distinctive) and distinctive <= _EVENTS)


def _telling_words(name: str) -> list[str]:
    """A code before the name, as in '1: yes', tells nothing."""
    words = [_plain(word) for word in words_of(name) if not word.isdecimal()]
    return [word for word in words if word not in _FILLERS]


def _numbers(names: tuple[str, str]) -> tuple[float, ...]:
    try:
        return tuple(map(float, names))
    except ValueError:
        return ()


def usual_positive(shares: Mapping[str, float]) -> str:
    """The event, if the names tell it; otherwise the rarest class."""
    return event_class(shares) or min(sorted(shares, reverse=True), key=shares.__getitem__)
