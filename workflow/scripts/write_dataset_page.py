"""Put a table's answers on a page of their own."""

from smalln.assessment.display.html import page_for
from smalln.assessment.serialise import from_dict
from smalln.pipeline.job import this_job

with this_job() as job:
    job.write(page=page_for(from_dict(job.read("assessment")), **job.settings))
