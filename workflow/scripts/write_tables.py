"""Write the tables of a data set, a plan or an experiment for a paper."""

from smalln.display.table_files import WRITERS
from smalln.pipeline.job import this_job
from smalln.report.tables import tables_in

with this_job() as job:
    tables = tables_in(job.read_each("results"), job.settings)
    job.write(**{ending: write(tables) for ending, write in WRITERS.items()})
