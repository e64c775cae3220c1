"""Mapping a function over batches of work, in this process and in worker processes.

A worker takes about two seconds to import the libraries, so this process works meanwhile.
`joblib.Parallel` waits instead, which made a default `assess` on two cores 25 to 50% slower.
Threads would change results, since the fits of libsvm and of liblinear share one random state.
"""

import gc
import os
import sys
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, wait
from importlib import import_module
from pickle import PicklingError
from typing import Any

from joblib import cpu_count
from joblib.externals.loky import get_reusable_executor
from threadpoolctl import threadpool_limits
lazy import sklearn  # so that `start_workers_early` runs before this import

_IDLE_TIMEOUT_SECONDS = 60
_POLL_SECONDS = 0.2
_WORKER_ENVIRONMENT = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
_QUEUE_LENGTH = 3  # batches for each worker, so that it is busy while this process runs one
_MAX_EARLY_WORKERS = 3  # since the table may turn out to need none
_startup_futures: dict[Future[Any], int] = {}  # with the size of their pool


def start_workers_early() -> None:
    """Let the workers import their libraries while this process does, if it has not yet."""
    worker_count = min(cpu_count() - 1, _MAX_EARLY_WORKERS)
    if worker_count and "sklearn" not in sys.modules:
        pool = _get_pool(worker_count)
        for _ in range(worker_count):
            _startup_futures[pool.submit(_import_libraries)] = worker_count


def imap_unordered[Batch, Result](
    function: Callable[[Batch], Result], batches: Sequence[Batch], worker_count: int
) -> Iterator[tuple[int, Result]]:
    """Yield (index, function(batch)) in completion order, using `worker_count` extra processes.

    If the workers fail, the remaining `batches` run in this process, with a warning.
    """
    pending = deque(range(len(batches)))
    submitted: dict[Future[Result], int] = {}
    if worker_count:
        try:
            yield from _map_with_workers(function, batches, worker_count, pending, submitted)
        except (BrokenExecutor, PicklingError) as error:
            warnings.warn(
                f"The fits go on in this process alone, since the workers failed "
                f"({type(error).__name__}). An estimator may not be importable there, or memory "
                "may have run out. The results are the same.",
                stacklevel=1,
            )
    for index in [*pending, *submitted.values()]:
        yield index, function(batches[index])


def _map_with_workers[Batch, Result](
    function: Callable[[Batch], Result],
    batches: Sequence[Batch],
    worker_count: int,
    pending: deque[int],
    submitted: dict[Future[Result], int],
) -> Iterator[tuple[int, Result]]:
    """Yield results. A batch's index stays in `pending` or `submitted` until then."""
    pool = _get_pool(worker_count)
    config = sklearn.get_config()
    startup = pool.submit(_run_batch, function, config, None)
    _startup_futures[startup] = worker_count
    while pending or submitted:
        if startup.done():
            startup.result()
            while pending and len(submitted) < min(_QUEUE_LENGTH * worker_count, len(pending)):
                future = pool.submit(_run_batch, function, config, batches[pending[-1]])
                submitted[future] = pending.pop()
        if pending:
            result = function(batches[pending[0]])
            yield pending.popleft(), result
        for future in [each for each in submitted if each.done() or not pending]:
            result = future.result()
            yield submitted.pop(future), result


def _get_pool(worker_count: int) -> Any:
    """Return the reusable pool, which can be resized only while it is idle."""
    wait([future for future, size in _startup_futures.items() if size != worker_count])
    for future in [each for each in _startup_futures if each.done()]:
        del _startup_futures[future]
    return get_reusable_executor(
        worker_count,
        timeout=_IDLE_TIMEOUT_SECONDS,
        initializer=_exit_with_parent,
        initargs=(os.getpid(),),
        env=_WORKER_ENVIRONMENT,
    )


def _import_libraries() -> None:
    import_module("smalln.resampling.fitting")
    import_module("smalln.classifiers.registry")
    gc.freeze()  # so that the worker exits quickly, and the command with it


def _run_batch(function: Callable[[Any], Any], config: dict[str, Any], batch: Any) -> Any:
    """Apply `function` to `batch`. With no batch, unpickling `function` imports its libraries."""
    if batch is None:
        return None
    with threadpool_limits(1), sklearn.config_context(**config):
        return function(batch)


def _exit_with_parent(parent_pid: int) -> None:
    """Start a thread that ends this worker once process `parent_pid` is gone, as after SIGKILL."""

    def poll_parent() -> None:
        while os.getppid() == parent_pid:
            time.sleep(_POLL_SECONDS)
        os._exit(1)

    if os.name == "posix":  # on Windows the parent's ID outlives it, and the idle timeout applies
        threading.Thread(target=poll_parent, daemon=True).start()
