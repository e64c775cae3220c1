# snakemake --profile workflow/profiles/slurm --config precision=publication
# It needs snakemake-executor-plugin-slurm. Each rule declares its own threads, memory and runtime.
executor: slurm
jobs: 256           # in the queue at once
cores: 4            # for one job or group
local-cores: 2      # for the ledger and the report, which run where Snakemake does
latency-wait: 60    # seconds for a file to appear on a shared disk
keep-going: true
rerun-incomplete: true
show-failed-logs: true

# Jobs of a few seconds share an allocation. Those of data sets and experiments do not.
groups:
  draw_points: points
  evaluate_theory: theory
  tabulate: summaries
  draw_figure: summaries
group-components:
  points: 20
  theory: 4
  summaries: 4

# Your site may need these:
# default-resources:
#   slurm_account: my_project
#   slurm_partition: short
