# The config, and the functions that the rules share.

import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

from snakemake.exceptions import WorkflowError
from snakemake.logging import logger

from smalln.migrations import rename_result_folders
from smalln.pipeline import captions, warm
from smalln.pipeline.config import checked, completed
from smalln.pipeline.datasets import ASKING, FITTING, NEW_ROWS, READING, VALIDATING
from smalln.pipeline.fingerprint import checksum_of
from smalln.pipeline.host import Host
from smalln.pipeline.layout import EDITED_NOTICE, report_line
from smalln.pipeline.own_files import back_up_edited_outputs, check_study_folder
from smalln.pipeline.results import Results
from smalln.pipeline.stage import Call, Stage

SCRIPTS = HOME / "workflow" / "scripts"
# In the commands themselves, these paths would rerun every job when the installation moves.
os.environ.update(SMALLN_PYTHON=sys.executable, SMALLN_SCRIPTS=str(SCRIPTS))
HOST = Host(workflow)
FAILED = os.environ.get("SMALLN_FAILED", "").split()  # set by scripts/rescue.py
SPEAKS = HOST.is_main_process and not FAILED


def checked_config():
    given = completed(config, HOME, HOST.has_own_config)
    snakefile = HOST.snakefile.read_text(errors="replace") if HOST.snakefile.is_file() else ""
    try:
        home.check_platform()
        ours = checked(given, HOME, snakefile)
        check_study_folder(Path(HOST.prefix))
    except ValueError as error:
        raise WorkflowError(str(error)) from None
    if SPEAKS and (others := [key for key in given if key not in ours]):
        logger.warning(f"These config keys are not smalln's, and are left to you: {others}.")
    config.update(given)
    return ours


CONFIG = checked_config()
RESULTS = Results(CONFIG, FAILED)
STUDIES, DATASETS, EXPERIMENTS = RESULTS.studies, RESULTS.datasets, RESULTS.experiments
for line in EXPERIMENTS.work() if SPEAKS else []:
    logger.info(line)


class Script(Stage):
    """A rule's script, with its settings and its stamp."""

    def __init__(self, name, call=lambda wildcards: Call("the report")):
        stamps = Path(".snakemake", "smalln", "+".join(Path(HOST.prefix).parts))
        super().__init__(SCRIPTS / name, call, stamps, own_checksum, HOST.is_main_process)

    def stamp(self, wildcards):
        check_triggers()
        return local(self.stamp_path(wildcards))


@cache
def check_triggers():
    if not HOST.rerun_triggers & {"mtime", "params"}:
        logger.warning(
            "WARNING: RESULTS MAY BE STALE. Without mtime or params among the --rerun-triggers, "
            "Snakemake cannot see a changed setting, table or program."
        )


def this_environment(wildcards):
    """Nothing is deployed: jobs run beside Snakemake, whose versions the provenance records."""
    return None


if SPEAKS and HOST.deploys_conda:
    logger.warning(
        "smalln's own jobs get no conda environment. They run in the one that Snakemake runs in."
    )


@cache
def found_at(path):
    """A path of the config starts from the working directory, or else from a module's prefix."""
    places = dict.fromkeys([path, os.path.join(HOST.prefix, path)])
    return next((p for p in places if os.path.isfile(p) or HOST.makes(p)), None)


@cache
def own_checksum(path):
    """Snakemake watches a file that a job makes. Any other may be replaced by an older one."""
    place = found_at(path)
    return "" if place is None or HOST.makes(place) else checksum_of(place)


@cache
def user_file(path):
    """A list of the one input, or of none if it is left to the job to open the file or to fail."""
    if (place := found_at(path)) is not None:
        if "{" in place:  # which Snakemake would take for a wildcard
            return []
        return [local(place if HOST.makes(place) else ancient(place))]
    if HOST.has_storage:
        return [path]
    if HOST.keeps_going:
        return []
    logger.error(f"The config names {path}, but there is no file {os.path.abspath(path)}.")
    return [local(path)]


def user_files(paths):
    """`paths` is a function of the wildcards."""
    return lambda wildcards: [each for path in paths(wildcards) for each in user_file(path)]


def dataset_file(key):
    return user_files(lambda wildcards: filter(None, [DATASETS.entry(wildcards).get(key)]))


def new_rows(wildcards):
    wanted = "predict" in DATASETS.entry(wildcards)
    return [f"results/datasets/{wildcards.dataset}/new_table.npz"] * wanted


def memory_for_table(copies, processes=1):
    """In MB, for a job of so many processes, which hold this many copies of its inputs."""
    return lambda wildcards, input: 500 + 300 * processes + int(copies * input.size_mb)


def memory_for_files(wildcards, input):
    """In MB. A packed file can hold far more than its size; the reader's limits cap that."""
    return min(800 + int(100 * input.size_mb), 8000)


def prepare_the_run():
    for output, backup in back_up_edited_outputs(HOST.list_pending_outputs()):
        logger.warning(f"{output} {EDITED_NOTICE} {backup}")
    for folder in rename_result_folders(Path(HOST.prefix)):
        logger.warning(f"{folder} now has its study's present name.")
    if HOST.runs_locally:
        warm.start()


def say_where_the_report_is():
    if HOST.has_job_of("write_report"):
        print(report_line(Path(HOST.prefix)), file=sys.stderr)


def report_without_failed_datasets():
    wanted = HOST.has_job_of("write_report")
    if wanted and HOST.keeps_going and (failed := RESULTS.failed_datasets()):
        rescue = [sys.executable, SCRIPTS / "rescue.py", HOST.snakefile, *failed]
        text = json.dumps(config | CONFIG, default=str)
        subprocess.run(rescue, input=text, text=True, check=False)
