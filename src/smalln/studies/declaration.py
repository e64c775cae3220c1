"""How a study tells the pipeline what it computes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

Stage = Literal["data", "fit", "theory", "tables", "figures"]

RAUDYS, NEDELKO = "Raudys", "Nedel'ko"
_PACKAGES = {RAUDYS: "raudys", NEDELKO: "nedelko"}


@dataclass(frozen=True)
class Step:
    """One function and the file that it makes.

    Attributes
    ----------
    stage : A `data` step returns named arrays, a `figures` step a figure, and the others a data
        frame. `data` and `fit` steps run once for each block of replicates, and also get the
        arguments `seed`, `block` and `size`.
    name : The file's name, unique within the study.
    function : "module:function", within the study's package.
    settings : The keys of the study's config that it gets as arguments, and "seed" for the root
        seed. No others rerun it.
    needs : The steps whose results it gets as arguments: "name", or "study/name" for another
        study's. A step in blocks gets its own block; any other gets all blocks, joined.
    """

    stage: Stage
    name: str
    function: str
    settings: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()


@dataclass(frozen=True)
class Study:
    """An experiment. Its package holds `finding.html`, `section.html` and any `printed.csv`.

    Attributes
    ----------
    name : Its key in the config, and the name of its package and of its result folders.
    question : What it asks, in plain words. `finding.html` is the answer.
    source : The author of the text that it belongs to.
    covers : The tables, figures and examples of that text which it recomputes.
    symbols : Those that its section uses. The report explains them, from `report/notation.py`.
    block_size : The replicates in one job. It is part of the seeding: changing it changes results.
    check : Says what is wrong with settings that the schema accepts one by one, or returns None.
    """

    name: str
    title: str
    question: str
    source: str
    steps: tuple[Step, ...]
    covers: tuple[str, ...] = ()
    symbols: tuple[str, ...] = ()
    block_size: int = 1000
    check: Callable[[Mapping[str, Any]], str | None] = lambda settings: None

    @property
    def path(self) -> str:
        """Of its package, from smalln's own."""
        return f"studies/{_PACKAGES[self.source]}/{self.name}"

    def function_of(self, step: Step) -> str:
        """The step's "module:function" in full."""
        return f"smalln.{self.path.replace('/', '.')}.{step.function}"
