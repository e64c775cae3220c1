"""Draw the errors of the searches on a table."""

from smalln.pipeline.figures import drawn
from smalln.pipeline.job import this_job
from smalln.searches.plot import errors

with this_job() as job:
    job.write(**drawn(errors, job.read_each("rules", "curves")))
