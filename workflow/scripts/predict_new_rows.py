"""Classify new rows by the recommended classifier."""

from smalln.assessment.model.prediction import predictions_for
from smalln.pipeline.job import this_job

with this_job() as job:
    inputs = map(job.read, ["table", "rows", "assessment"])
    job.write(predictions=predictions_for(*inputs, **job.settings))
