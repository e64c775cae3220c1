"""Measure how two linear rules' errors on a table fall with the sample size."""

from smalln.pipeline.job import this_job
from smalln.searches.learning import learning_quantities

with this_job() as job:
    job.write(learning=learning_quantities(job.read("table"), **job.settings))
