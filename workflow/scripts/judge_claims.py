"""Set every printed number beside the computed one."""

from smalln.pipeline.job import this_job
from smalln.studies.ledger import claims

with this_job() as job:
    job.write(claims=claims(**job.settings, **job.read_each("tables", folders=1)))
