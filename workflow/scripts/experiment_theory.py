"""Evaluate the formulas for the cells of an experiment."""

from smalln.experiments.design import FILE_KEYS, Design
from smalln.experiments.theory import theory
from smalln.pipeline.job import this_job

with this_job() as job:
    design = Design(job.settings)
    populations = [job.with_files(spec, FILE_KEYS) for spec, _ in design.populations]
    job.write(theory=theory(job.read_each("tables"), design, populations))
