"""A process that has imported the libraries, and forks for each job of a local run.

Importing them takes longer than most jobs do. `workflow/scripts/launch.py` hands a job over, or
runs it as usual if there is no such process, as on a cluster. It ends when Snakemake does.
"""

import atexit
import gc
import json
import os
import runpy
import select
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from importlib import import_module
from pathlib import Path
from typing import Any

_PRELOADED = (
    "sklearn.datasets",
    "smalln.experiments.fit",
    "smalln.pipeline.job",
    "smalln.report.page",
    "smalln.studies.raudys.formulas",
    "smalln.studies.trials",
)
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
_started: list[Any] = []  # while its pipe is open, the process lives
_job_succeeded = threading.Event()


def start() -> None:
    """Only on Linux, since elsewhere the numerical libraries may not survive a fork."""
    if sys.platform != "linux" or os.environ.get("SMALLN_COLD"):
        return
    address = Path(tempfile.mkdtemp(prefix="smalln"), "jobs")  # which only this user can open
    with socket.socket(socket.AF_UNIX) as listener:
        try:
            listener.bind(str(address))
        except OSError:  # the path is too long for a socket
            address.parent.rmdir()
            return
        listener.listen(socket.SOMAXCONN)
        command = [sys.executable, "-P", "-m", __name__, str(listener.fileno())]
        quiet: dict[str, Any] = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        more = {"pass_fds": [listener.fileno()], "env": os.environ | _ONE_THREAD, **quiet}
        _started.append(subprocess.Popen(command, stdin=subprocess.PIPE, **more))
    os.environ["SMALLN_SOCKET"] = str(address)


def _next_job(listener: socket.socket) -> socket.socket | None:
    """It returns in a new process for each job, and at last in this one, with None."""
    server = os.getpid()
    # Handlers run in reverse order, so this follows those of the libraries, which free semaphores.
    atexit.register(_leave_at_once)
    try:
        for name in _PRELOADED:
            import_module(name)
        import_module("smalln.pipeline.figures").rehearse()
        gc.freeze()
        gc.set_threshold(50_000)  # jobs are short, and mostly make objects that last
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
            client = listener.accept()[0]
            if not os.fork():
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                return client
            client.close()
        return None
    finally:
        if os.getpid() == server:
            shutil.rmtree(Path(listener.getsockname()).parent)
        listener.close()


def _leave_at_once() -> None:
    """Skip the libraries' teardown, which costs more than most jobs, unless the job failed."""
    if _job_succeeded.is_set():
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(0)


def _run(client: socket.socket) -> None:
    """Fork the job, so that this process can report its status, and kill it if the run ends."""
    client.sendall(b"\n")
    streams = socket.recv_fds(client, 1, 3)[1]
    arguments, folder, environment = json.loads(client.makefile().readline())
    worker = os.fork()
    if not worker:
        client.close()
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
            os.close(stream)
        os.chdir(folder)
        os.environ.clear()
        os.environ.update(environment)
        sys.argv = arguments
        tempfile.tempdir = None
        runpy.run_path(arguments[0], run_name="__main__")
        _job_succeeded.set()
        return

    def watch() -> None:
        select.select([client, sys.stdin], [], [])  # the latter closes when Snakemake ends
        os.kill(worker, signal.SIGKILL)

    threading.Thread(target=watch, daemon=True).start()
    try:
        client.sendall(b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(worker, 0)[1]))
    finally:
        os._exit(0)


if __name__ == "__main__" and (job := _next_job(socket.socket(fileno=int(sys.argv[1])))):
    _run(job)
