"""Which experiments of a stranger's config can be run without running that stranger's code."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from sklearn.utils import all_estimators

from smalln import classifiers

# These make an estimator read or write files, among them pickles.
_FILE_SETTINGS = {"memory", "input"}


def untrusted(spec: Any) -> Iterator[str]:
    """What `spec` names beside estimators of scikit-learn and smalln that are given plain values.

    Nothing that it names is imported.
    """
    if isinstance(spec, list):
        for item in spec:
            yield from untrusted(item)
    if not isinstance(spec, Mapping):
        return
    if "function" in spec:
        yield str(spec["function"])
    if "class" in spec and str(spec["class"]).replace(":", ".") not in _estimators():
        yield str(spec["class"])
    for key, value in spec.items():
        if str(key).rpartition("__")[2] in _FILE_SETTINGS and value is not None:
            yield f"the setting {key}"
        yield from untrusted(value)


@cache
def _estimators() -> set[str]:
    """By their public import paths."""
    ours = {f"smalln.classifiers.{name}" for name in classifiers.__all__}
    theirs = {f"{kind.__module__.partition('._')[0]}.{name}" for name, kind in all_estimators()}
    return ours | theirs
