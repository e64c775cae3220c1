"""Find the best linear rule and trees on a table."""

from smalln.pipeline.job import this_job
from smalln.searches.best_rules import best_rules

with this_job() as job:
    job.write(rules=best_rules(job.read("table"), threads=job.threads, **job.settings))
