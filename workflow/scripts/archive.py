"""Pack the report, its results and its provenance."""

from smalln.pipeline.archive import packed
from smalln.pipeline.job import this_job

with this_job() as job:
    results = dict(zip(job.settings["results"], job.paths["results"], strict=True))
    files = {name: job.located(path) for name, path in job.settings["files"].items()}
    job.write(archive=packed(results | files))
