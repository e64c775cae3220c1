"""Read the rows to predict, by the columns of a table."""

from smalln.pipeline.job import this_job
from smalln.tables.new_table import read_new

with this_job() as job:
    options = job.with_files(job.settings, ("predict", "predict_labels", "labels"))
    rows = read_new(job.read("table"), **options)
    job.log(rows.remarks)
    job.write(rows=rows)
