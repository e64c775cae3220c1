"""Run one block of the replicates of one cell of an experiment."""

from smalln.experiments.design import FILE_KEYS
from smalln.experiments.fit import replicates
from smalln.pipeline.job import this_job

with this_job() as job:
    population = job.with_files(job.settings.pop("population"), FILE_KEYS)
    job.write(replicates=replicates(job.read("table"), population, **job.settings))
