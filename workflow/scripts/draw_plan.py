"""Draw a plan's learning curves, and put it on a page of its own."""

from smalln.pipeline.figures import files_of
from smalln.pipeline.job import this_job
from smalln.planning.display import as_page
from smalln.planning.plot import figure_of, points_of

with this_job() as job:
    plan = job.read("plan")
    job.write(page=as_page(plan), **files_of(lambda: figure_of(plan), points_of(plan)))
