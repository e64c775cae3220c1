"""Read a user's table, or one that ships with scikit-learn."""

from smalln.pipeline.job import this_job
from smalln.tables.read import read_bundled, read_file

with this_job() as job:
    options = job.with_files(job.settings, ("path", "labels"))
    name = options.pop("bundled", None)
    table = read_bundled(name, **options) if name else read_file(**options)
    job.log(table.remarks)
    job.write(table=table)
