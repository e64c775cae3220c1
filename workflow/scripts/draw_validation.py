"""Draw a validation of given risks, and put it on a page of its own."""

from smalln.pipeline.figures import files_of
from smalln.pipeline.job import this_job
from smalln.validation.display import figure_of, page_for, points_of
from smalln.validation.record import from_dict

with this_job() as job:
    result = from_dict(job.read("validation"))
    job.write(**files_of(lambda: figure_of(result), points_of(result)))
    job.write(page=page_for(result, job.settings["source"], job.settings["options"]))
