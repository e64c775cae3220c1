import os
import subprocess
import sys
import threading
import time
from contextlib import nullcontext
from dataclasses import asdict, replace

import numpy as np
import psutil
import pytest
from samples import as_sample, blobs
from sklearn.base import BaseEstimator, ClassifierMixin
from workflows import is_alive, wait_until

from smalln.classifiers.menu import menu, own_entry
from smalln.resampling import fitting
from smalln.resampling.procedure import Procedure


def procedures(names):
    return [Procedure(each) for each in menu(names).values()]


@pytest.fixture
def forced_workers(monkeypatch):
    monkeypatch.setattr(fitting, "_STARTING_SECONDS", 0)
    monkeypatch.setattr(fitting, "_BATCH_SECONDS", 0.02)


@pytest.mark.filterwarnings("error:The fits go on")
def test_the_scores_are_the_same_in_other_processes(forced_workers):
    sample = as_sample(*blobs((14, 10), 40))
    entries = [
        Procedure(replace(each, effort=min(each.effort, 0.1))) for each in menu(None).values()
    ]
    one, two = (fitting.resampled(sample, entries, seed=3, threads=n) for n in (1, 2))
    np.testing.assert_equal([*map(asdict, one)], [*map(asdict, two)])
    # No fit waits for a worker, so one takes part only once it has started.
    assert any(len(fitting_processes(sample)) == 2 for _ in range(100))


def fitting_processes(sample, lock=None):
    """A class that is defined here goes to other processes by value. A `lock` cannot go."""

    class Process(ClassifierMixin, BaseEstimator):
        def __sklearn_clone__(self):
            return Process()

        def fit(self, X, y):
            with lock or nullcontext():
                self.classes_, self.process_ = np.unique(y), os.getpid()
            time.sleep(0.005)
            return self

        def decision_function(self, X):
            return np.full(len(X), float(self.process_))

        def predict(self, X):
            return np.zeros(len(X), dtype=int)

    procedure = Procedure(own_entry("own", Process(), np.arange(2), False))
    [scores] = fitting.resampled(sample, [procedure], threads=2, folds_only=True)
    return set(scores.held_out.ranking[:, 1].tolist())


def test_an_estimator_that_cannot_be_sent_is_fitted_here_with_a_warning(forced_workers):
    with pytest.warns(UserWarning, match="in this process alone"):
        processes = fitting_processes(as_sample(*blobs((14, 10), 2)), threading.Lock())
    assert processes == {os.getpid()}


BUSY_PARENT = """
import os, time
from smalln.resampling.parallel import imap_unordered

PARENT = os.getpid()

def work(directory):
    open(f"{directory}/{os.getpid()}", "w").close()
    time.sleep(0.1 if os.getpid() == PARENT else 100)

list(imap_unordered(work, ["."] * 1000, worker_count=1))
"""


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_no_process_outlives_a_killed_parent(tmp_path):
    command = [sys.executable, "-c", BUSY_PARENT]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) as parent:
        try:
            wait_until(lambda: len(list(tmp_path.iterdir())) == 2)
            children = psutil.Process(parent.pid).children(recursive=True)
        finally:
            parent.kill()
    assert {int(path.name) for path in tmp_path.iterdir()} & {child.pid for child in children}
    wait_until(lambda: not any(map(is_alive, children)), timeout=20)


def test_a_classifiers_scores_do_not_depend_on_the_rest_of_the_menu():
    sample = as_sample(*blobs((14, 10, 9), 4))
    [alone], [_, among] = (
        fitting.resampled(sample, procedures(names)) for names in ("svm", "knn,svm")
    )
    np.testing.assert_equal(asdict(alone), asdict(among))


def test_probabilities_are_for_the_samples_priors_whatever_the_decisions_are_for():
    sample, entries = as_sample(*blobs((30, 10), 3)), procedures("regularised")
    [usual], [even] = (
        fitting.resampled(sample, entries, priors=p) for p in (None, np.full(2, 0.5))
    )
    assert even.training.probabilities == pytest.approx(usual.training.probabilities, abs=1e-6)
    assert even.training.decided.sum() > usual.training.decided.sum()
