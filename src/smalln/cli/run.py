"""`smalln run`: Snakemake, with one line of progress in place of its output."""

import argparse
import ctypes
import re
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from smalln.pipeline.home import check_platform
from smalln.pipeline.layout import EDITED_NOTICE, REPORT, RUN_LOG, report_line

_STEPS = re.compile(r"(\d+) of (\d+) steps")
_FAILED_LOG = re.compile(r"(?m)^ +log: (.+) \(check log file")
_START = re.compile(r"(?m)^(?:SNAKEMAKE$|Building DAG)")  # before it, the workflow speaks
_ROUTINE = ("Assuming ", "Config file ", "host: ", "Using workflow specific")
_BAR = "{n_fmt} of {total_fmt} jobs |{bar}| {elapsed} gone, about {remaining} left"
_PR_SET_PDEATHSIG = 1  # from <linux/prctl.h>
_MOST_LOGS, _MOST_LINES = 3, 6  # that are quoted after a failure


def declare(commands: Any) -> None:
    text = "run the pipeline in this folder, with one line of progress"
    parser = commands.add_parser(
        "run",
        help=text,
        description=text.capitalize() + ".",
        epilog="Any other argument goes to Snakemake.",
        allow_abbrev=False,
    )
    parser.add_argument("-c", "--cores", default="all", metavar="N", help="by default all")
    parser.add_argument("-d", "--directory", type=Path, default=Path(), help=argparse.SUPPRESS)


def run(options: dict[str, Any]) -> int:
    check_platform()
    folder: Path = options["directory"]
    command = [sys.executable, "-m", "snakemake", *options["others"]]
    command += ["--cores", options["cores"], "--directory", str(folder)]
    with _open_log_exclusively(folder / RUN_LOG) as log:
        status = _run_snakemake(command, log)
        log.seek(0)
        output = log.read()
    for line in output.splitlines():
        if EDITED_NOTICE in line:
            print(line, file=sys.stderr)
    has_worked = bool(_STEPS.search(output)) or "Nothing to be done" in output
    if status and _FAILED_LOG.search(output):
        print(_failures(output, folder), file=sys.stderr)
    elif status and has_worked:
        print(_end_of(folder / RUN_LOG), file=sys.stderr)
    elif not has_worked:  # a dry run, or a config that was refused
        print(output, end="", file=sys.stderr if status else sys.stdout)
    else:
        for line in _START.split(output)[0].strip().splitlines():
            if not line.startswith(_ROUTINE):
                print(line)
        has_report = (folder / REPORT).exists()
        print(report_line(folder) if has_report else f"The run's log is {folder / RUN_LOG}")
    return status


@contextmanager
def _open_log_exclusively(path: Path) -> Iterator[TextIO]:
    """Lock the log at `path`, and only then empty it. The lock ends with this process."""
    import fcntl  # which Windows lacks

    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a+", encoding="utf-8", buffering=1) as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise ValueError(
                f"{path.parents[1].absolute()} is locked by another run, whose log is {path}. "
                "Wait until that ends. Nothing was changed."
            ) from None
        except OSError:
            pass  # a file system without locks, where Snakemake's own lock still applies
        file.truncate(0)
        yield file


def _run_snakemake(command: list[str], file: TextIO) -> int:
    """Run `command` with its output in `file` and a progress bar, and return its exit status."""
    from tqdm import tqdm

    with (
        subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
            preexec_fn=_request_kill_with_parent if sys.platform == "linux" else None,
        ) as snakemake,
        tqdm(bar_format=_BAR, smoothing=0, leave=False, disable=None) as bar,
    ):
        assert snakemake.stdout is not None
        try:
            for line in snakemake.stdout:
                file.write(line)
                if steps := _STEPS.match(line):
                    bar.total = int(steps[2])
                    bar.update(int(steps[1]) - bar.n)
        except KeyboardInterrupt:
            file.write(snakemake.stdout.read())  # it got the signal too, and must clean up
            raise
    return snakemake.returncode


def _request_kill_with_parent() -> None:
    """Ask Linux to kill this process when its parent ends, which a killed parent cannot do."""
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def _failures(output: str, folder: Path) -> str:
    logs = list(dict.fromkeys(_FAILED_LOG.findall(output)))
    parts = [_end_of(folder / log) for log in logs[:_MOST_LOGS] if (folder / log).is_file()]
    if rescued := re.search(r"(?m)^.* holds everything else\.$", output):
        parts.append(rescued[0])
    return "\n".join(
        [*parts, f"Jobs that failed: {len(logs)}. The run's log is {folder / RUN_LOG}"]
    )


def _end_of(log: Path) -> str:
    lines = log.read_text("utf-8", errors="replace").strip().splitlines()
    return "\n".join([*lines[-_MOST_LINES:], f"That is the end of {log}"])
