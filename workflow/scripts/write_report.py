"""Assemble the report."""

from smalln.pipeline.job import this_job
from smalln.report.page import pages

with this_job() as job:
    results = job.read_each("studies", folders=1)
    results |= job.read_each("datasets", "experiments", "plans", folders=2)
    written = pages(job.read("provenance"), job.read("claims"), **results)
    job.write(page=written.pop("index"), **written)
