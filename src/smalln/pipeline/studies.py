"""The files and settings of the steps of the texts' studies."""

from collections.abc import Callable
from typing import Any

from smalln.pipeline.config import Config
from smalln.pipeline.layout import STUDY_FILES
from smalln.pipeline.stage import Call
from smalln.studies import STUDIES
from smalln.studies.declaration import Step, Study


class Studies:
    """The wildcards are `study`, `step` and, for a step in blocks, `block`."""

    def __init__(self, config: Config) -> None:
        self._config = config

    def call(self, wildcards: Any) -> Call:
        study, step = _found(wildcards.study, wildcards.step)
        given = self._config["studies"][study.name] | {"seed": self._config["seed"]}
        arguments = {key: given[key] for key in step.settings}
        blocks = self._blocks(study, step)
        number = int(wildcards.get("block", 0))
        if number >= len(blocks):
            raise ValueError(f"The config has no block {number} of {study.name}/{step.name}.")
        function = study.function_of(step)
        settings = {"function": function, "arguments": arguments | blocks[number]}
        return Call(f"study {study.name}", settings, [function.partition(":")[0]])

    def earlier(self, stage: str) -> Callable[[Any], list[str]]:
        """The files of that stage which a step needs. One in blocks gets its own block."""

        def files(wildcards: Any) -> list[str]:
            found = []
            block = wildcards.get("block")
            for study, step in _needs(*_found(wildcards.study, wildcards.step)):
                paths = self._files(study, step) if step.stage == stage else []
                in_blocks = block is not None and stage in ("data", "fit")
                found += paths[int(block) : int(block) + 1] if in_blocks else paths
            return found

        return files

    def shown(self, *stages: str) -> list[str]:
        """The files of those stages, of the studies that the config runs."""
        studies = (STUDIES[name] for name in self._config["run"])
        steps = ((study, step) for study in studies for step in study.steps)
        return [
            p for study, step in steps if step.stage in stages for p in self._files(study, step)
        ]

    def used(self) -> set[str]:
        """Those that the config runs, and those whose results they need."""
        studies = [STUDIES[name] for name in self._config["run"]]
        needs = (need for study in studies for step in study.steps for need in _needs(study, step))
        return {study.name for study in studies} | {study.name for study, _ in needs}

    def _blocks(self, study: Study, step: Step) -> list[dict[str, int]]:
        if step.stage not in ("data", "fit"):
            return [{}]
        total = self._config["studies"][study.name]["replicates"][self._config["precision"]]
        return [
            {"seed": self._config["seed"], "block": n, "size": min(study.block_size, total - start)}
            for n, start in enumerate(range(0, total, study.block_size))
        ]

    def _files(self, study: Study, step: Step) -> list[str]:
        pattern = STUDY_FILES[step.stage]
        blocks = self._blocks(study, step)
        return [pattern.format(study=study.name, step=step.name, **block) for block in blocks]


def _found(name: str, step_name: str) -> tuple[Study, Step]:
    for step in STUDIES[name].steps if name in STUDIES else ():
        if step.name == step_name:
            return STUDIES[name], step
    raise ValueError(f"No study has the step {name}/{step_name}.")


def _needs(study: Study, step: Step) -> list[tuple[Study, Step]]:
    names = (need.rpartition("/") for need in step.needs)
    return [_found(owner or study.name, name) for owner, _, name in names]
