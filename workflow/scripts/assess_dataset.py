"""Answer the four questions for a table."""

from smalln.assessment.run import record_of
from smalln.assessment.serialise import to_dict
from smalln.pipeline.job import this_job

with this_job() as job:
    table, rows = job.read("table"), job.read("rows")
    record = record_of(table, rows, job.threads, **job.settings)
    job.log(record.warnings)
    job.write(assessment=to_dict(record))
