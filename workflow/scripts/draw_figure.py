"""Draw one figure of a study of the texts."""

from smalln.pipeline.figures import drawn
from smalln.pipeline.job import named, this_job

with this_job() as job:
    plot, inputs = named(job.settings["function"]), job.read_each("tables")
    job.write(**drawn(plot, inputs, **job.settings["arguments"]))
