"""What all six kernels promise: clear errors, one answer on any hardware, and no hanging."""

import os
import platform
import re
import signal
import subprocess
import sys
import threading

import numpy as np
import pandas as pd
import pytest
from samples import ROOT, random_problem

import smalln

LABELLED = [smalln.best_linear, smalln.best_tree, smalln.parzen_errors, smalln.knn_errors]
KERNELS = [
    *LABELLED,
    lambda X, y, **options: smalln.count_linear(X, **options),
    lambda X, y, **options: smalln.count_trees(X, **options),
]
X, Y = random_problem(8, 2)


def spoiled(value):
    table = X.copy()
    table[5, 1] = value
    return table


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize(
    ("table", "message"),
    [
        (spoiled(np.nan), "NaN at row 5, column 1"),
        (spoiled(-np.inf), "infinity at row 5, column 1"),
        (np.zeros((0, 2)), "empty"),
        (np.zeros((8, 0)), "empty"),
        (X[:, 0], "2-D"),
        ([["a", "b"]] * 8, "real numbers"),
        (X + 1j, "real numbers"),
        (np.ma.masked_less(X, 0.5), "masked"),
        (np.full((8, 2), 2**53 + 1), "cannot hold exactly"),
    ],
)
def test_bad_features_are_named(kernel, table, message):
    with pytest.raises(ValueError, match=message):
        kernel(table, Y)


@pytest.mark.parametrize("kernel", LABELLED)
@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (Y[:7], "8 rows but y has 7"),
        ([0, 1] * 3 + [np.nan, 1], "no label at row 6"),
        (["a"] * 7 + [np.nan], "no label at row 7"),
        (pd.Series(["a", "b", None, "b"] * 2, dtype="string"), "no label at row 2"),
    ],
)
def test_bad_labels_are_named(kernel, labels, message):
    with pytest.raises(ValueError, match=message):
        kernel(X, labels)


@pytest.mark.parametrize("kernel", LABELLED)
def test_too_many_classes_are_refused(kernel):
    limit = "1000" if kernel is smalln.best_tree else "two"
    with pytest.raises(ValueError, match=f"at most {limit} classes, got 1001"):
        kernel(np.ones((1001, 1)), np.arange(1001))


@pytest.mark.parametrize(
    ("kernel", "options", "message"),
    [
        *[(kernel, {"threads": 0}, "threads") for kernel in KERNELS],
        (smalln.best_tree, {"leaves": 2.5}, "leaves"),
        (smalln.best_tree, {"max_depth": -1}, "max_depth"),
        (smalln.best_linear, {"time_limit": 0}, "time_limit"),
        (smalln.knn_errors, {"k": [8]}, "7 rows that can vote"),
        (smalln.knn_errors, {"k": []}, "non-empty"),
        (smalln.knn_errors, {"metric": "cosine"}, "metric"),
        (smalln.knn_errors, {"X_test": X}, "together"),
        (smalln.knn_errors, {"X_test": X[:, :1], "y_test": Y}, "1 features"),
        (smalln.knn_errors, {"X_test": X, "y_test": ["a"] * 8}, "two classes"),
        (smalln.parzen_errors, {"smoothing": [1, 0]}, "positive"),
        (smalln.parzen_errors, {"priors": [0.5, 0.6]}, "sum to 1"),
    ],
)
def test_bad_options_are_named(kernel, options, message):
    with pytest.raises(ValueError, match=message):
        kernel(X, Y, **options)


def answers(threads):
    """Inputs large enough that every kernel starts its threads."""
    X, y = random_problem(1500, 5)
    X[:, 4] = np.floor(X[:, 4] * 5)
    grid = np.column_stack([X[:300, :2] < 0.2, X[:300, 2:4]])
    return repr(
        [
            smalln.best_linear(X[:120, 1:], y[:120], threads=threads).weights.tolist(),
            smalln.best_linear(grid, y[:300], threads=threads).weights.tolist(),
            str(smalln.best_tree(X[:150], y[:150], 5, threads=threads)),
            str(smalln.best_tree(X[:200, 1:], X[:200, 0] // 0.25, max_depth=4, threads=threads)),
            smalln.count_linear(X[:60, 2:], threads=threads),
            smalln.count_trees(X[:22, 2:], 4, threads=threads),
            smalln.count_trees(X[:30, 2:], 4, threads=threads),
            smalln.parzen_errors(X, y, [1e-4, 0.1, 100], threads=threads).tolist(),
            smalln.knn_errors(X, y, [1, 4, 51], threads=threads).tolist(),
        ]
    )


def test_answers_do_not_depend_on_threads():
    assert answers(1) == answers(2) == answers(7)


@pytest.mark.parametrize("bits", ["128", "256"])
@pytest.mark.skipif(platform.machine() in ("aarch64", "arm64"), reason="ARM has one width")
def test_answers_do_not_depend_on_vector_width(bits):
    code = "from kernels.test_conduct import answers; print(answers(1))"
    env = {**os.environ, "SMALLN_VECTOR_BITS": bits, "PYTHONPATH": str(ROOT / "tests")}
    output = subprocess.check_output([sys.executable, "-c", code], env=env, text=True, timeout=120)
    assert output.strip() == answers(1)


HARD = random_problem(2000, 6)
SEARCHES = {
    "best_linear": lambda **options: smalln.best_linear(*HARD, **options),
    "best_tree": lambda **options: smalln.best_tree(*HARD, 7, **options),
    "count_linear": lambda **options: smalln.count_linear(HARD[0][:, :3], **options),
    "count_trees": lambda **options: smalln.count_trees(HARD[0][:26], 9, **options),
}


@pytest.mark.parametrize("name", SEARCHES)
def test_a_search_past_its_budget_says_what_size_would_work(name):
    with pytest.raises(
        smalln.BudgetExceededError, match=r"50,000,000 steps.*about \d.* should work"
    ):
        SEARCHES[name](max_steps=50_000_000)


@pytest.mark.parametrize(
    ("search", "limit"),
    [
        (smalln.best_linear, {}),
        (smalln.best_tree, {"leaves": 6}),
        (smalln.best_tree, {"max_depth": 4}),
    ],
)
def test_a_refusal_holds_a_rule_and_a_bound_and_its_advice_works(search, limit):
    X, y = random_problem(330, 4)
    X[:, 0] = X[:, 0] < 0.3
    fewest = search(X, y, **limit).errors
    refusals = []
    for threads in (1, 2):
        with pytest.raises(smalln.BudgetExceededError) as refusal:
            search(X, y, max_steps=15_000_000, threads=threads, **limit)
        refusals.append(refusal.value)
    error = refusals[0]
    assert str(error) == str(refusals[1])
    assert error.lower_bound <= fewest <= error.best.errors == (error.best.predict(X) != y).sum()
    assert not error.best.proven
    advice = re.findall(r"(\d+) (row|feature|lea|level)", str(error).partition("Cutting down")[2])
    assert len(advice) == 2 + len(limit)
    for value, name in advice:
        size = {"row": None, "feature": None, name: int(value)}
        smaller = dict.fromkeys(limit, int(value)) if name in ("lea", "level") else limit
        table = X[::-1, ::-1][: size["row"], : size["feature"]]
        assert search(table, y[::-1][: size["row"]], max_steps=15_000_000, **smaller).proven


@pytest.mark.parametrize("search", [smalln.best_linear, smalln.best_tree])
def test_parts_of_the_rows_give_a_lower_bound(search):
    X, y = random_problem(4000, 3)
    with pytest.raises(smalln.BudgetExceededError) as refusal:
        search(X, y, max_steps=30_000_000)
    assert 0 < refusal.value.lower_bound <= search(X, y).errors


@pytest.mark.parametrize("name", ["best_linear", "best_tree"])
def test_a_time_limit_returns_an_unproven_rule(name):
    rule = SEARCHES[name](time_limit=0.2)
    assert not rule.proven
    assert rule.lower_bound < rule.errors == (rule.predict(HARD[0]) != HARD[1]).sum() <= 1000


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("name", [*SEARCHES, "parzen_errors"])
def test_ctrl_c_stops_a_kernel(name, threads):
    # The timer's thread can fire only if the kernel has released the GIL.
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    table = random_problem(300_000, 2)
    run = SEARCHES.get(name, lambda threads: smalln.parzen_errors(*table, threads=threads))
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            run(threads=threads)
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, previous)
