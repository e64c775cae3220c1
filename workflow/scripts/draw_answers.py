"""Draw a table's assessment."""

from smalln.assessment.display.plot import figure_of
from smalln.assessment.serialise import from_dict
from smalln.pipeline.figures import drawn
from smalln.pipeline.job import this_job

with this_job() as job:
    job.write(**drawn(figure_of, {"assessment": from_dict(job.read("assessment"))}))
