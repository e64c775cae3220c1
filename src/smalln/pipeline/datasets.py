"""The files and settings of the user's tables."""

import re
from collections.abc import Callable
from pathlib import PurePath
from typing import Any

from smalln.assessment.options import of_step
from smalln.pipeline.config import Config
from smalln.pipeline.stage import Call
from smalln.pipeline.user_files import FILE_KEYS
from smalln.validation import options as validate_options

VALIDATING = tuple(validate_options.OPTIONS)
READING = of_step("reading")
FITTING = of_step("fitting")
ASKING = of_step("asking")
NEW_ROWS = of_step("new rows")


class Datasets:
    """The wildcard is `dataset`."""

    def __init__(self, config: Config) -> None:
        shared = {"seed": config["seed"]}
        shared["replicates"] = config["dataset_replicates"][config["precision"]]
        self._entries = {each["name"]: each | shared for each in config["datasets"]}

    def entry(self, wildcards: Any) -> Config:
        if wildcards.dataset not in self._entries:
            raise ValueError(f"The config has no data set {wildcards.dataset!r}.")
        return dict(self._entries[wildcards.dataset])

    def call(self, *keys: str) -> Callable[[Any], Call]:
        """A job gets these keys of its entry, and no other reruns it."""

        def call(wildcards: Any) -> Call:
            entry = self.entry(wildcards)
            settings = {key: entry[key] for key in keys if key in entry}
            files = [settings[key] for key in FILE_KEYS if key in settings]
            return Call(settings.get("path", f"data set {entry['name']}"), settings, files=files)

        return call

    def page_call(self, wildcards: Any) -> Call:
        """As in the provenance, a file goes by its name alone."""
        call = self.call("path", *READING, *FITTING, *ASKING, *NEW_ROWS, "risk")(wildcards)
        files = {
            key: PurePath(call.settings[key]).name for key in FILE_KEYS if key in call.settings
        }
        options = call.settings | files
        if "risk" in options:
            del options["seed"]
        bundled = self.entry(wildcards).get("bundled")
        settings = {"source": options.pop("path", None), "bundled": bundled, "options": options}
        return Call(f"data set {wildcards.dataset}", settings)

    def pattern(self, having: str) -> str:
        """Matches the names of the data sets that have that key, and nothing if there are none."""
        return "|".join(map(re.escape, self.each("{dataset}", having=having))) or "(?!)"

    def each(self, *patterns: str, having: str = "name", lacking: str = "") -> list[str]:
        """The patterns for every data set that has the one key, and not the other."""
        entries = self._entries.items()
        names = [name for name, entry in entries if having in entry and lacking not in entry]
        return [pattern.format(dataset=name) for name in names for pattern in patterns]
