"""Store the config, the versions and the inputs' checksums."""

from smalln.pipeline.fingerprint import checksum_of
from smalln.pipeline.job import this_job

with this_job() as job:
    inputs = {name: checksum_of(job.located(path)) for name, path in job.settings["inputs"].items()}
    job.write(provenance=job.settings | {"inputs": inputs})
