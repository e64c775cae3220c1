"""Measure how well the risks in a user's table hold."""

from smalln.pipeline.job import this_job
from smalln.validation.api import record_of
from smalln.validation.record import to_dict

with this_job() as job:
    record = record_of(**job.with_files(job.settings, ("path", "labels")))
    job.log([*record.notes, *record.findings, *record.warnings])
    job.write(validation=to_dict(record))
