"""Find the sample size that an entry of `plans:` asks for."""

from smalln.pipeline.job import this_job
from smalln.planning.record import planned

with this_job() as job:
    job.write(plan=planned(job.threads, **job.settings))
