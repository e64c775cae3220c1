"""Run one step of a study of the texts."""

from smalln.pipeline.job import named, this_job

with this_job() as job:
    step, inputs = named(job.settings["function"]), job.read_each("inputs")
    job.write(result=step(**job.settings["arguments"], **inputs))
