"""What a config asks for: the files of the report, and of its archive."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from smalln.pipeline import provenance
from smalln.pipeline.config import Config
from smalln.pipeline.datasets import Datasets
from smalln.pipeline.experiments import Experiments, code_of, specs_of
from smalln.pipeline.layout import CLAIMS, FURTHER_PAGES, PROVENANCE, REPORT, with_siblings
from smalln.pipeline.stage import Call
from smalln.pipeline.studies import Studies
from smalln.pipeline.user_files import input_files
from smalln.studies import STUDIES

_DATASET = ("table.npz", "assessment.json", "rules.csv", "curves.csv", "learning.csv")
_VALIDATION = (
    "results/datasets/{dataset}/validation.json",
    "reports/figures/datasets/{dataset}/risks.png",
)
_PLAN = ("results/plans/{}/plan.json", "reports/figures/plans/{}/curves.png")
EXPERIMENT_TABLES = ("summary", "differences", "estimates", "winners", "optima", "theory")
_TABLE_FILES = "reports/tables/{}/{}.{}"


class Results:
    """The data sets in `failed` are left out, and the report says so.

    Attributes
    ----------
    of_studies, of_datasets, of_experiments, of_plans : What the report shows.
    pages : The report's files, by their names as outputs.
    targets, packed : What a run makes by default, and those of them that an archive holds.
    data, code : The user's files, by their names in an archive.
    """

    def __init__(self, config: Config, failed: Collection[str] = ()) -> None:
        config = config | {"datasets": [d for d in config["datasets"] if d["name"] not in failed]}
        self._config = config
        self._failed = failed
        self.studies = Studies(config)
        self.datasets = Datasets(config)
        self.experiments = experiments = Experiments(config)
        self.of_studies = self.studies.shown("theory", "tables", "figures")
        self.of_datasets = self.datasets.each(
            *(f"results/datasets/{{dataset}}/{name}" for name in _DATASET),
            *(f"reports/figures/datasets/{{dataset}}/{name}.png" for name in ("answers", "errors")),
            lacking="risk",
        )
        self.of_datasets += self.datasets.each(*_VALIDATION, having="risk")
        tables = (f"results/experiments/{{experiment}}/{name}.csv" for name in EXPERIMENT_TABLES)
        self.of_experiments = [*experiments.each(*tables), *experiments.figures()]
        self._plans = {plan["name"]: plan for plan in config["plans"]}
        self.of_plans = [each.format(name) for name in self._plans for each in _PLAN]
        shown = [*self.of_studies, *self.of_datasets, *self.of_experiments, *self.of_plans]
        texts = {STUDIES[name].path.split("/")[1] for name in config["run"]}
        further = {*texts, "ledger"} if texts else set()
        self.pages = {"page": REPORT} | {name: FURTHER_PAGES[name] for name in sorted(further)}
        published = [*self.pages.values(), PROVENANCE, CLAIMS, *with_siblings(shown)]
        published += [f"reports/plans/{name}.html" for name in self._plans]
        published += self.datasets.each("reports/datasets/{dataset}.html")
        published += [
            _TABLE_FILES.format(kind, entry["name"], ending)
            for kind in ("datasets", "plans", "experiments")
            for entry in config[kind]
            for ending in ("md", "tex", "xlsx")
        ]
        # Nothing that holds a user's rows is packed.
        self.packed = [path for path in published if not path.endswith(".npz")]
        predictions = "results/datasets/{dataset}/predictions.csv"
        self.targets = [*published, *self.datasets.each(predictions, having="predict")]
        specs = [spec for design in experiments.designs.values() for spec in specs_of(design)]
        files, self._versions = code_of(specs)
        self.code = {f"code/{path}": path for path in files if not Path(path).is_absolute()}
        self.data = input_files(config)

    def plan_call(self, wildcards: Any) -> Call:
        settings = {"seed": self._config["seed"]} | self._plans[wildcards.plan]
        return Call(f"plan {settings.pop('name')}", settings)

    def tabulated(self, wildcards: Any) -> list[str]:
        """The results that a set of tables is made from. The wildcards are `kind` and `name`."""
        folder = f"results/{wildcards.kind}/{wildcards.name}"
        if wildcards.kind == "experiments":
            return [f"{folder}/{name}.csv" for name in EXPERIMENT_TABLES]
        if wildcards.kind == "plans":
            return [f"{folder}/plan.json"]
        has_risks = wildcards.name in self.datasets.each("{dataset}", having="risk")
        return [f"{folder}/{'validation' if has_risks else 'assessment'}.json"]

    def tables_call(self, wildcards: Any) -> Call:
        design = self.experiments.designs.get(wildcards.name)
        entry = design.entry if design and wildcards.kind == "experiments" else {}
        return Call(f"the tables of {wildcards.name}", entry)

    def provenance_call(self, wildcards: Any) -> Call:
        used = self.studies.used()
        studies = {name: own for name, own in self._config["studies"].items() if name in used}
        record = provenance.gathered(self._config | {"studies": studies}, self._failed)
        record["packages"] |= self._versions
        files = self.data | self.code
        return Call("the provenance", record | {"inputs": files}, files=list(files.values()))

    @property
    def archived_files(self) -> dict[str, str]:
        """A change to these changes the provenance."""
        return self.code | (self.data if self._config["archive_data"] else {})

    def archive_call(self, wildcards: Any) -> Call:
        return Call("the archive", {"results": self.packed, "files": self.archived_files})

    def failed_datasets(self) -> list[str]:
        """After a run that kept going: the data sets that failed, if nothing else did."""
        last = [*self.pages.values(), PROVENANCE]
        wanted = (Path(path) for path in self.targets if path not in last)
        missing = [path for path in wanted if not path.exists()]
        ours = [path.parent.name for path in missing if path.parent.parent.name == "datasets"]
        ours += [path.stem for path in missing if path.parent.name == "datasets"]
        return sorted(set(ours)) if len(ours) == len(missing) else []
