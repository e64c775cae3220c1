"""Reduce an experiment's replicates to means, differences and scores of the estimates."""

from smalln.experiments.compare import compared
from smalln.experiments.design import Design
from smalln.pipeline.job import this_job

with this_job() as job:
    results = compared(Design(job.settings), job.read_each("blocks"), job.read("theory"))
    job.write(**results._asdict())
