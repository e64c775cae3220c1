"""All that the rules ask of Snakemake's `workflow` object, which is no public interface of it."""

from pathlib import Path
from typing import Any


class Host:
    """It must be made while the Snakefile is read, when a module's own settings are in force.

    Attributes
    ----------
    prefix : What a module's outputs start with.
    has_own_config : Whether the config comes from the user, and not from smalln's config.yaml.
    """

    def __init__(self, workflow: Any) -> None:
        self._workflow = workflow
        prefixed: str = workflow.modifier.path_modifier.replace_prefix("results")
        self.prefix = prefixed.removesuffix("results")
        self.has_own_config = bool(workflow.configfiles or workflow.modifier.skip_configfile)

    @property
    def snakefile(self) -> Path:
        """The one that the user runs."""
        return Path(self._workflow.main_snakefile)

    @property
    def is_main_process(self) -> bool:
        """A cluster's job reads the Snakefile again."""
        return bool(self._workflow.is_main_process)

    @property
    def runs_locally(self) -> bool:
        return bool(self._workflow.local_exec)

    @property
    def keeps_going(self) -> bool:
        """A command that runs no job, such as --rulegraph, has no such setting."""
        return bool(getattr(self._workflow.execution_settings, "keep_going", False))

    @property
    def has_storage(self) -> bool:
        return self._workflow.storage_settings.default_storage_provider is not None

    @property
    def deploys_conda(self) -> bool:
        return "conda" in map(str, self._workflow.deployment_settings.deployment_method)

    @property
    def rerun_triggers(self) -> set[str]:
        return set(map(str, self._workflow.dag_settings.rerun_triggers))

    def makes(self, path: str) -> bool:
        return any(rule.is_producer(path) for rule in self._workflow.rules)

    def list_pending_outputs(self) -> list[str]:
        """Return the outputs of the jobs that this run will execute."""
        return [str(path) for job in self._workflow.dag.needrun_jobs() for path in job.output]

    def has_job_of(self, rule: str) -> bool:
        return any(job.rule.name == rule for job in self._workflow.dag.jobs)
