"""The workflow's own rules and scripts, run in this process, which saves their start-up costs."""

import contextlib
import io
import runpy
import shlex
import sys
from pathlib import Path
from unittest.mock import patch

import yaml
from samples import ROOT
from snakemake import api
from snakemake.settings.enums import Quietness

from smalln.pipeline.files import load


def _jobs(configfile, targets):
    """Each one's outputs and command, after those that it needs."""
    with api.SnakemakeApi(api.OutputSettings(quiet={Quietness.ALL})) as snakemake:
        planner = snakemake.workflow(
            api.ResourceSettings(cores=1),
            api.ConfigSettings(configfiles=[configfile]),
            snakefile=ROOT / "Snakefile",
        )
        planner.dag(api.DAGSettings(targets=set(targets)))
        workflow = planner._workflow
        workflow._prepare_dag(forceall=False, ignore_incomplete=True, lock_warn_only=True)
        workflow._build_dag()
        jobs = [job for level in workflow.dag.toposorted() for job in level]
        return [(list(map(str, job.output)), job.shellcmd) for job in jobs]


def _run(command):
    words = shlex.split(command)
    end = words.index("<<<")
    script, *arguments = words[3:end]
    told = io.StringIO(words[end + 1])
    with patch.object(sys, "argv", [script, *arguments]), patch.object(sys, "stdin", told):
        runpy.run_path(str(ROOT / "workflow" / "scripts" / script))


def planned(folder, changes):
    """The jobs of a dry run."""
    with contextlib.chdir(folder):
        Path("changes.yaml").write_text(yaml.safe_dump(changes, sort_keys=False))
        return _jobs(Path("changes.yaml").absolute(), ["reports/index.html"])


def make(folder, changes, *targets, read=True):
    """Make the targets under the default config with `changes`, and return their contents."""
    with contextlib.chdir(folder), patch.object(sys, "path", list(sys.path)):
        if not all(Path(target).exists() for target in targets):
            Path("changes.yaml").write_text(yaml.safe_dump(changes, sort_keys=False))
            for outputs, command in _jobs(Path("changes.yaml").absolute(), targets):
                if not Path(outputs[0]).exists():
                    for output in outputs:
                        Path(output).parent.mkdir(parents=True, exist_ok=True)
                    _run(command)
        return [load([target]) for target in targets if read]
