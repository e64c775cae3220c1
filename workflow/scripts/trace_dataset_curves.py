"""Measure Parzen and nearest-neighbour errors on a table."""

from smalln.pipeline.job import this_job
from smalln.searches.curves import error_curves

with this_job() as job:
    job.write(curves=error_curves(job.read("table"), **job.settings))
